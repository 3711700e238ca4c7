//! Standing and walking.

use sidle::{Body, Error, Material, ObstacleId, Platformer, Vec2, World};

use crate::scene::{RATES, every_way, ground, rect};

/// Level ground at y = 10, then from x = 0 a slope up to the right.
fn ramp(degrees: f32) -> Vec<Vec<[f32; 2]>> {
    let top = Vec2::from_angle(-degrees.to_radians()) * 25.0 + Vec2::Y * 10.0;
    ground(&[[-20.0, 10.0], [0.0, 10.0], top.to_array()])
}

#[test]
fn stands_still_on_any_slope_that_it_can_walk() {
    for degrees in [1.0, 20.0, 45.0, 50.0] {
        for scene in every_way(&ramp(degrees), &[]) {
            let mut player = scene.landed([5.0, 2.0], 60.0);
            let start = player.body.position;
            player.run_grounded(0.0, 2.0);
            assert_eq!((player.body.position, player.velocity), (start, Vec2::ZERO), "{player}");
        }
    }
}

#[test]
fn keeps_its_speed_along_a_slope_both_ways() {
    for scene in every_way(&ramp(45.0), &[]) {
        for (rate, run) in RATES.into_iter().flat_map(|rate| [(rate, 7.5), (rate, -7.5)]) {
            let mut player = scene.landed([8.0, 0.0], rate);
            let start = player.feet();
            player.run_grounded(run, 1.0);
            player.assert_at(start + Vec2::new(run, -run) * 0.5_f32.sqrt(), 1e-3);
            assert_eq!(player.velocity, Vec2::new(run, 0.0));
        }
    }
}

#[test]
fn keeps_its_horizontal_speed_if_asked() {
    let hill = ground(&[[-20.0, 10.0], [0.0, 10.0], [3.0, 7.0], [5.0, 9.0], [20.0, 9.0]]);
    for mut scene in every_way(&hill, &[]) {
        scene.platformer = scene.platformer.with_horizontal_speed(true);
        for rate in RATES {
            let mut player = scene.landed([-2.0, 10.0], rate);
            player.run_grounded(5.0, 2.0);
            player.assert_at([8.0, 9.0], 0.01);
        }
    }
}

#[test]
fn follows_hills_to_the_same_place_at_any_rate() {
    let line = [
        [-20.0, 10.0],
        [0.0, 10.0],
        [2.0, 8.0],
        [4.0, 10.0],
        [5.0, 9.5],
        [6.0, 9.5],
        [9.0, 13.0],
        [20.0, 13.0],
    ];
    let segments: Vec<_> = line.windows(2).map(<[_]>::to_vec).collect();
    let scenes =
        [every_way(&ground(&line), &[]), every_way(&segments, &[]), every_way(&[], &segments)];
    for scene in scenes.iter().flatten() {
        let ends = RATES.map(|rate| {
            let mut player = scene.landed([-2.0, 10.0], rate);
            player.run_grounded(8.0, 2.0);
            let end = player.feet();
            player.run_grounded(-8.0, 2.0);
            player.assert_at([-2.0, 10.0], 0.01);
            end
        });
        assert!(ends.iter().all(|end| end.x > 10.0 && end.distance(ends[0]) < 0.01), "{ends:?}");
    }
}

#[test]
fn runs_off_a_brow_with_no_snap() {
    for mut scene in every_way(&ground(&[[-20.0, 10.0], [0.0, 10.0], [10.0, 20.0]]), &[]) {
        scene.platformer = scene.platformer.with_snap(0.0).unwrap();
        let mut player = scene.landed([-1.0, 10.0], 60.0);
        assert!(player.play(8.0, 0.5).iter().any(|walk| walk.ground().is_none()), "{player}");
    }
}

#[test]
fn is_on_the_ground_at_the_foot_of_a_steep_slope_and_cannot_climb_it() {
    for degrees in [51.0, 60.0, 80.0, 90.0] {
        let mut solids = ramp(f32::min(degrees, 89.0));
        solids.extend((degrees == 90.0).then(|| rect(0.0, 0.0, 5.0, 10.0)));
        for scene in every_way(&solids, &[]) {
            let scene = scene.with_step(0.3);
            for rate in RATES {
                let mut player = scene.landed([-2.0, 10.0], rate);
                player.run_grounded(6.0, 1.0);
                let (end, walk) = (player.body.position, player.frame(6.0));
                assert!(walk.wall().is_some() && walk.ground().is_some(), "{player}");
                assert_eq!((player.body.position, player.velocity), (end, Vec2::ZERO), "{player}");
                assert!((player.feet().y - 10.0).abs() < 1e-3, "{player}");
                player.run_grounded(0.0, 0.2);
                player.run_grounded(-6.0, 0.2);
            }
        }
    }
}

#[test]
fn slides_down_a_steep_slope_whichever_way_it_runs() {
    for scene in every_way(&ramp(60.0), &[]) {
        for (rate, run) in RATES.into_iter().flat_map(|rate| [(rate, 0.0), (rate, 9.0)]) {
            let mut player = scene.player([4.0, 1.0], rate);
            player.play(run, 1.5);
            assert!((player.feet().y - 10.0).abs() < 1e-3, "{player}");
        }
    }
}

#[test]
fn rests_on_the_ground_in_a_v() {
    for half_width in [5.77, 1.0] {
        let v = ground(&[[-half_width, 0.0], [0.0, 10.0], [half_width, 0.0]]);
        for scene in every_way(&v, &[]) {
            for run in [0.0, 5.0, -5.0] {
                let mut player = scene.landed([0.3, 0.0], 60.0);
                let start = player.body.position;
                player.run_grounded(run, 0.5);
                assert_eq!((player.body.position, player.velocity.y), (start, 0.0), "{player}");
                let normal = player.frame(run).ground().unwrap().normal;
                assert_eq!(scene.drawn(normal * scene.tile), Vec2::NEG_Y);
            }
        }
    }
}

#[test]
fn stays_on_a_ledge_by_its_toes() {
    for mut scene in every_way(&[rect(-5.0, 10.0, 0.0, 11.0)], &[]) {
        scene.platformer = scene.platformer.with_corner(0.4 * scene.tile).unwrap();
        let mut player = scene.landed([0.1875, 10.0], 60.0);
        player.run_grounded(0.0, 1.0);
        assert_eq!(player.feet().x, 0.1875);
    }
}

#[test]
fn the_ground_is_what_is_under_most_of_the_body() {
    for material in [Material::SOLID, Material::one_way([0.0, -1.0])] {
        let mut world = World::new(8, 8).unwrap().with_tile_size([16.0; 2]).unwrap();
        (2..4).for_each(|x| world.set_tile([x, 4], material.with_tag(x as u32)).unwrap());
        for (x, column) in [(42.1, 2), (47.0, 2), (49.0, 3), (53.9, 3)] {
            let mut body = Body::rect([x, 52.0], [12.0, 24.0]).unwrap();
            let ground = Platformer::new().walk(&world, &mut body, [0.0, 0.3]).ground().unwrap();
            assert_eq!(ground.obstacle, ObstacleId::Tile([column, 4].into()));
            assert_eq!((ground.material.tag(), ground.normal), (column as u32, Vec2::NEG_Y));
        }
    }
}

#[test]
fn ground_wall_and_ceiling_are_reported_together() {
    let world = World::from_rows(["####", "...#", "####"]).unwrap();
    let mut body = Body::rect([2.4, 1.5], [1.0, 1.0]).unwrap();
    let walk = Platformer::new().walk(&world, &mut body, [0.2, -0.2]);
    let met = [walk.ground(), walk.wall(), walk.ceiling()].map(|it| it.unwrap().obstacle);
    assert_eq!(met, [[2, 2], [3, 1], [2, 0]].map(|cell| ObstacleId::Tile(cell.into())));
    assert_eq!(walk.clip_velocity([5.0, -5.0]), Vec2::ZERO);
    assert_eq!(walk.clip_velocity([-5.0, 5.0]), Vec2::new(-5.0, 0.0));
}

#[test]
fn bad_settings_are_refused_by_name() {
    let name = |result: Result<Platformer, Error>| match result {
        Err(Error::OutOfRange { name, .. }) => name,
        other => panic!("{other:?}"),
    };
    let usual = Platformer::new();
    for value in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(name(usual.with_slope(value)), "slope");
        assert_eq!(name(usual.with_step(value)), "step");
        assert_eq!(name(usual.with_snap(value)), "snap");
        assert_eq!(name(usual.with_corner(value)), "corner");
    }
    assert_eq!(name(usual.with_slope(90.0)), "slope");
    for up in [[0.0, 0.0], [f32::NAN, 1.0], [f32::INFINITY, 0.0]] {
        assert_eq!(name(usual.with_up(up)), "up");
    }
}
