//! Crouching, ledges, and casts that list everything.

use sidle::{Body, Convex, Layers, Material, ObstacleId, Vec2, World};

use crate::scene::{SIZE, every_way, ground, rect};

#[test]
fn crouches_and_stands_again_on_slopes_and_platforms() {
    let slope = [vec![[-9.0, 13.0], [9.0, 7.0]]];
    let [solid, one_way] = [every_way(&slope, &[]), every_way(&[], &slope)];
    for scene in solid.iter().chain(&one_way) {
        let mut player = scene.landed([0.0, 8.0], 60.0);
        let start = player.feet();
        for size in [Vec2::new(1.1, 0.8), SIZE].repeat(200) {
            player.body =
                scene.platformer.resized(&scene.world, player.body, scene.shape(size)).unwrap();
            player.run_grounded(0.0, 1.0 / 60.0);
        }
        player.assert_at(start, 1e-3);
    }
}

#[test]
fn may_not_stand_up_under_a_ceiling_but_may_under_a_platform() {
    let (floor, roof) = (rect(-9.0, 10.0, 9.0, 11.0), vec![[-2.0, 9.0], [2.0, 9.0]]);
    let cases = [
        (every_way(&[floor.clone(), roof.clone()], &[]), false),
        (every_way(std::slice::from_ref(&floor), &[roof]), true),
        (every_way(&[floor, rect(-2.0, 8.0, 2.0, 8.5)], &[]), true),
    ];
    for (scenes, may_stand) in cases {
        for scene in scenes {
            let crouched = Body::new(scene.real([0.0, 9.6]), scene.shape(Vec2::new(0.75, 0.8)));
            let stood = scene.platformer.resized(&scene.world, crouched, scene.shape(SIZE));
            assert_eq!(stood.is_some(), may_stand);
        }
    }
}

#[test]
fn a_ledge_is_ahead_only_where_the_body_would_fall() {
    let line = [
        [-9.0, 5.0],
        [-5.0, 5.0],
        [-5.0, 10.0],
        [0.0, 10.0],
        [2.0, 12.0],
        [4.0, 12.0],
        [4.0, 12.25],
        [6.0, 12.25],
    ];
    for scene in every_way(&ground(&line), &[]) {
        let scene = scene.with_step(0.25);
        let (player, ahead) = (scene.landed([-1.0, 10.0], 60.0), scene.real([1.0, 0.0]));
        // The drawing's right is the body's left in a mirrored scene.
        let tile = ahead.dot((-scene.real([0.0, 1.0])).perp()).signum() * scene.tile;
        let is_ledge =
            |body, tiles: f32| scene.platformer.is_ledge_ahead(&scene.world, body, tiles * tile);
        assert_eq!(
            [-9.0, 3.0, 6.55, 6.7].map(|it| is_ledge(player.body, it)),
            [false, false, false, true]
        );
        assert!(!is_ledge(scene.player([-1.0, 8.0], 60.0).body, 9.0));
        assert!(!is_ledge(player.body, f32::NAN));
    }
}

#[test]
fn a_cast_lists_all_along_its_path_in_order() {
    let mut world = World::from_rows(["..##....#...", "############"]).unwrap().with_open(true);
    world.set_tile([5, 0], Material::TRIGGER).unwrap();
    world.set_tile([6, 0], Material::one_way([-1.0, 0.0])).unwrap();
    world.set_tile([7, 0], Material::one_way([1.0, 0.0])).unwrap();
    let far =
        world.add_shape(Convex::segment([500.0, 0.0], [501.0, 1.0]).unwrap(), Material::SOLID);
    let tiles = [2, 3, 5, 6, 8].map(|x| ObstacleId::Tile([x, 0].into()));
    let expected = [&tiles[..], &[ObstacleId::Shape(far.unwrap())]].concat();

    let body = Body::rect([0.5, 0.5], [1.0, 1.0]).unwrap();
    let by_ray = world.cast_ray_all([0.5, 0.5], [1e6, 0.0], Layers::ALL);
    for hits in [&world.cast_body_all(body, [1e6, 0.0]), &by_ray] {
        assert_eq!(hits.iter().map(|hit| hit.obstacle).collect::<Vec<_>>(), expected);
        assert!(hits.iter().all(|hit| hit.is_trigger == (hit.obstacle == tiles[2])));
    }
    assert_eq!(Some(by_ray[0]), world.cast_ray([0.5, 0.5], [1e6, 0.0], Layers::ALL));
    let from_inside = world.cast_ray_all([2.5, 0.5], [1.0, 0.0], Layers::ALL);
    assert_eq!(from_inside.iter().map(|hit| hit.distance).collect::<Vec<_>>(), [0.0, 0.5]);
    assert_eq!(world.cast_body_all(body, [f32::NAN, 0.0]), []);
}
