//! Changing a world while bodies move through it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sidle::{Body, Convex, Error, Layers, Material, ObstacleId, Rect, Status, Sweep, Vec2, World};

use crate::soak::generate::{direction, magnitude};

fn walk_right(world: &World) -> f32 {
    let mut body = Body::circle([1.5, 1.5], 0.5).unwrap();
    for _ in 0..80 {
        body.position = world.move_body(&Sweep::new(), body, [0.125, 0.0]).position();
    }
    body.position.x
}

#[test]
fn short_moves_see_each_edit_at_once() {
    let mut world = World::new(400, 400).unwrap();
    world.set_tile([6, 1], Material::SOLID).unwrap();
    assert_eq!(walk_right(&world), 5.5);
    world.set_tile([6, 1], Material::EMPTY).unwrap();
    assert_eq!(walk_right(&world), 11.5);
    for far_corner in [[5.0, 3.0], [399.0, 399.0]] {
        let door = world
            .add_shape(Convex::rect_between([4.0, 0.0], far_corner).unwrap(), Material::SOLID)
            .unwrap();
        assert_eq!(walk_right(&world), 3.5);
        world.move_shape(door, [3.25, 0.0]).unwrap();
        assert_eq!(walk_right(&world), 6.75);
        world.remove_shape(door).unwrap();
        assert_eq!(walk_right(&world), 11.5);
        assert_eq!(world.move_shape(door, Vec2::X), Err(Error::UnknownShape));
    }
}

#[test]
fn last_of_many_shapes_in_one_place_still_blocks() {
    let mut world = World::new(20, 3).unwrap();
    let post = Convex::segment([5.0, 0.0], [5.0, 3.0]).unwrap();
    let ids: Vec<_> =
        (0..20).map(|_| world.add_shape(post.clone(), Material::SOLID).unwrap()).collect();
    for id in ids {
        assert_eq!(walk_right(&world), 4.5);
        world.remove_shape(id).unwrap();
    }
    assert_eq!(walk_right(&world), 11.5);
}

#[test]
fn moving_door_pushes_a_body_that_keeps_walking() {
    let mut world = World::new(10, 10).unwrap();
    let door = world
        .add_shape(Convex::rect_between([0.0, 0.0], [1.0, 10.0]).unwrap(), Material::SOLID)
        .unwrap();
    let mut body = Body::circle([1.5, 1.0], 0.5).unwrap();
    for _ in 0..16 {
        world.move_shape(door, [0.125, 0.0]).unwrap();
        let outcome = world.move_body(&Sweep::new(), body, [0.0, 0.25]);
        assert_eq!(outcome.status(), Status::Freed);
        body.position = outcome.position();
    }
    assert_eq!(body.position, Vec2::new(3.5, 5.0));
}

#[test]
fn edits_that_cannot_be_made_change_nothing() {
    let mut world = World::new(256, 1).unwrap();
    assert_eq!(world.set_tile([0, 1], Material::SOLID), Err(Error::OffMap([0, 1].into())));
    let on_layers = |bits: i32| Material::SOLID.with_layers(Layers::from_bits(bits as u32));
    (0..=255).for_each(|x| world.set_tile([x, 0], on_layers(x.max(2))).unwrap());
    assert_eq!(world.set_tile([0, 0], on_layers(256)), Err(Error::TooManyMaterials));
    assert_eq!(world.tile([0, 0]), on_layers(2));
    // The last tile of a material takes it along, which makes room for its own new one.
    world.set_tile([9, 0], on_layers(256)).unwrap();
    assert!((2..=255).all(|x| world.tile([x, 0]) == on_layers(if x == 9 { 256 } else { x })));
}

#[test]
fn only_the_materials_in_use_count_against_the_limit() {
    let mut world = World::new(2, 2).unwrap();
    for turn in 0..1000 {
        let material = Material::one_way(Vec2::from_angle(turn as f32));
        world.set_tile([0, 0], material).unwrap();
        assert_eq!(world.tile([0, 0]), material);
    }
}

#[test]
fn index_finds_what_a_scan_finds_through_any_edits() {
    let rng = &mut Pcg64Mcg::seed_from_u64(1);
    let area = |rng: &mut Pcg64Mcg| {
        let corner = direction(rng) * magnitude(rng, 1.0, 3000.0);
        Rect::new(corner, corner + direction(rng) * magnitude(rng, 0.1, 2000.0))
    };
    let (mut world, mut ids) = (World::new(30, 30).unwrap().with_open(true), Vec::new());
    for round in 0..3000 {
        let Rect { min, max } = area(rng);
        ids.push(
            world.add_shape(Convex::rect_between(min, max).unwrap(), Material::SOLID).unwrap(),
        );
        let chosen = rng.random_range(0..ids.len());
        match round % 4 {
            0 => drop(world.remove_shape(ids.swap_remove(chosen)).unwrap()),
            1 => world.move_shape(ids[chosen], direction(rng) * 9.0).unwrap(),
            _ if round == 1502 => world = world.with_tile_size([3.0, 2.0]).unwrap(),
            _ => {}
        }
        let area = area(rng);
        let scanned: Vec<ObstacleId> =
            world.shapes().filter(|s| s.bounds().touches(area)).map(|s| s.id()).collect();
        assert!(world.obstacles_near(area).map(|shape| shape.id()).eq(scanned), "round {round}");
    }
}

#[test]
fn a_shape_that_changes_is_met_as_it_now_is() {
    let mut world = World::new(10, 10).unwrap();
    let wall = Convex::rect_between([5.25, 2.0], [6.0, 8.0]).unwrap();
    let id = world.add_shape(wall.clone(), Material::SOLID).unwrap();
    let end_x = |world: &World, mask: Layers| {
        let mut body = Body::circle([3.5, 5.5], 0.25).unwrap().with_mask(mask);
        (0..64).for_each(|_| _ = world.slide(&mut body, [0.0625, 0.0]));
        body.position.x
    };
    assert_eq!((end_x(&world, Layers::ALL), end_x(&world, !Layers::DEFAULT)), (5.0, 7.5));
    world.move_shape(id, [0.5, 0.0]).unwrap();
    assert_eq!(end_x(&world, Layers::ALL), 5.5);
    for (material, end) in
        [(Material::one_way(Vec2::X), 7.5), (Material::TRIGGER, 7.5), (Material::SOLID, 5.0)]
    {
        world.set_shape(id, wall.clone(), material).unwrap();
        assert_eq!(end_x(&world, Layers::ALL), end, "{material:?}");
    }
    world.remove_shape(id).unwrap();
    assert_eq!(end_x(&world, Layers::ALL), 7.5);
}
