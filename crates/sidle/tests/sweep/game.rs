//! Contacts, responses, masks, one-way obstacles and triggers.

use sidle::{
    Body, Contact, Convex, Layers, Material, ObstacleId, Resolver, Shape, Status, Sweep, Vec2,
    World,
};

fn tile(x: i32, y: i32) -> ObstacleId {
    ObstacleId::Tile([x, y].into())
}

fn contacts(world: &World, resolver: &dyn Resolver, body: Body, motion: [f32; 2]) -> Vec<Contact> {
    let mut met = Vec::new();
    let _ = world.move_body_with_contacts(resolver, body, motion, |contact| met.push(contact));
    met
}

fn both_shapes(position: [f32; 2], size: f32) -> [Body; 2] {
    [Body::circle(position, 0.5 * size), Body::rect(position, [size; 2])].map(Result::unwrap)
}

#[test]
fn contacts_name_the_floor_and_the_wall_of_a_corner() {
    let world = World::from_rows(["..#", "..#", "###"]).unwrap();
    for body in both_shapes([1.75, 1.75], 0.5) {
        for step in [0.01, 5.0] {
            let mut met = contacts(&world, &Sweep::new(), body, [step, step]);
            met.sort_by(|a, b| a.normal.x.total_cmp(&b.normal.x));
            let wall = Contact::new(tile(2, 1), Vec2::new(2.0, 1.75), Vec2::NEG_X);
            assert_eq!(met, [wall, Contact::new(tile(1, 2), Vec2::new(1.75, 2.0), Vec2::NEG_Y)]);
            let outcome = world.move_body(&Sweep::new(), body, [step, step]);
            assert_eq!(outcome.clip_velocity([3.0, 2.0]), Vec2::ZERO);
            assert_eq!(outcome.clip_velocity([-3.0, 2.0]), Vec2::new(-3.0, 0.0));
        }
    }
}

#[test]
fn seams_give_no_sideways_contact_or_bounce() {
    for (rows, turn) in [(["......"; 2].join(" ") + " ######", false), ("..# ".repeat(6), true)] {
        let world = World::from_rows(rows.split_whitespace()).unwrap();
        let flip = |[x, y]: [f32; 2]| if turn { [y, x] } else { [x, y] };
        for body in both_shapes(flip([0.5, 0.5]), 1.0) {
            let met = contacts(&world, &Sweep::new(), body, flip([4.0, 4.0]));
            assert!(
                met.len() >= 3
                    && met.iter().all(|c| c.normal.abs_diff_eq(flip([0.0, -1.0]).into(), 1e-6)),
                "{met:?}"
            );
            let bounced = world.move_body(&Sweep::bouncing(1.0).unwrap(), body, flip([2.0, 2.0]));
            assert_eq!(bounced.position().to_array(), flip([2.5, 0.5]));
        }
    }
}

#[test]
fn stopping_body_ends_where_it_first_touches() {
    let world = World::from_rows(["....", "....", "####"]).unwrap();
    for body in both_shapes([0.5, 0.5], 1.0) {
        assert_eq!(
            world.move_body(&Sweep::stopping(), body, [3.0, 3.0]).position(),
            Vec2::splat(1.5)
        );
    }
}

#[test]
fn ball_bounces_off_both_walls_of_a_corner_in_one_step() {
    let (world, ball) = (World::new(4, 4).unwrap(), Body::circle([2.5, 3.0], 0.5).unwrap());
    let outcome = world.move_body(&Sweep::bouncing(1.0).unwrap(), ball, [2.0, 2.0]);
    assert_eq!(outcome.position(), Vec2::new(2.5, 2.0));
    assert_eq!(outcome.clip_velocity([7.0, 7.0]), Vec2::splat(-7.0));
}

#[test]
fn mask_lets_a_short_move_through_walls_too() {
    let mut world = World::from_rows([".#.."]).unwrap();
    world.set_tile([3, 0], Material::SOLID.with_layers(Layers::from_bits(2))).unwrap();
    for mut ghost in both_shapes([0.5, 0.5], 0.5).map(|body| body.with_mask(!Layers::DEFAULT)) {
        for _ in 0..100 {
            ghost.position = world.move_body(&Sweep::new(), ghost, [0.05, 0.0]).position();
        }
        assert_eq!(ghost.position.x, 2.75);
    }
}

#[test]
fn one_way_platform_is_jumped_through_landed_on_and_walked_along() {
    let mut world = World::new(8, 8).unwrap();
    let platform = Material::one_way([0.0, -1.0]);
    (0..3).for_each(|x| world.set_tile([x, 4], platform).unwrap());
    world.add_shape(Convex::segment([3.0, 4.0], [8.0, 4.0]).unwrap(), platform).unwrap();
    for step in [0.05, 2.0] {
        for mut body in [1.0, 5.0].into_iter().flat_map(|x| both_shapes([x, 7.0], 0.8)) {
            let mut hold = |way: [f32; 2], distance: f32| {
                for _ in 0..(distance / step).round() as u32 {
                    body.position =
                        world.move_body(&Sweep::new(), body, Vec2::from(way) * step).position();
                }
                body.position
            };
            assert!((hold([0.0, -1.0], 6.0).y - 1.0).abs() < 1e-3);
            assert_eq!(hold([0.0, 1.0], 6.0).y, 3.6);
            assert_eq!(hold([1.0, 1.0], 8.0), Vec2::new(7.6, 3.6));
            assert_eq!(hold([-1.0, 1.0], 8.0), Vec2::new(0.4, 3.6));
        }
    }
    for half_through in both_shapes([5.0, 3.8], 0.8) {
        assert_eq!(
            world.move_body(&Sweep::new(), half_through, [0.0, 2.0]).status(),
            Status::Clear
        );
    }
}

#[test]
fn trigger_is_reported_once_at_any_speed_and_never_blocks() {
    let mut world = World::new(40, 1).unwrap();
    let line = world
        .add_shape(Convex::segment([9.0, 0.0], [9.0, 1.0]).unwrap(), Material::TRIGGER)
        .unwrap();
    world.set_tile([20, 0], Material::TRIGGER).unwrap();
    for step in [0.0625, 0.7, 39.0] {
        for mut body in both_shapes([0.5, 0.5], 1.0) {
            let mut entered = Vec::new();
            while body.position.x < 39.5 {
                let outcome =
                    world.move_body_with_contacts(&Sweep::new(), body, [step, 0.0], |contact| {
                        entered.extend(contact.is_trigger.then_some(contact.obstacle));
                    });
                assert!(outcome.position().x > body.position.x);
                body.position = outcome.position();
            }
            assert_eq!(entered, [ObstacleId::Shape(line), tile(20, 0)]);
        }
    }
}

#[test]
fn triggers_are_found_along_the_slide_and_not_along_its_chord() {
    let mut world = World::new(12, 6).unwrap();
    world.set_tile([5, 5], Material::TRIGGER).unwrap();
    world.set_tile([6, 3], Material::TRIGGER).unwrap();
    let body = Body::new([0.5, 0.5], Shape::circle(0.1).unwrap());
    let met = contacts(&world, &Sweep::new(), body, [11.0, 22.0]);
    let triggers: Vec<_> =
        met.iter().filter(|contact| contact.is_trigger).map(|c| c.obstacle).collect();
    assert_eq!(triggers, [tile(5, 5)]);
    assert!(contacts(&world, &Sweep::new(), body.with_mask(Layers::NONE), [11.0, 22.0]).is_empty());
}

#[test]
fn rider_stays_on_a_lift_that_goes_any_way() {
    let ways = [[0.0, -0.37], [0.0, 0.41], [0.23, -0.31], [-0.29, 0.0]].map(Vec2::from);
    for material in [Material::SOLID, Material::one_way([0.0, -1.0])] {
        for (way, mut rider) in ways
            .into_iter()
            .flat_map(|way| both_shapes([1030.0, 1019.3], 14.0).map(|body| (way, body)))
        {
            let mut world = World::new(200, 200).unwrap().with_tile_size([16.0; 2]).unwrap();
            let outline = Convex::rect_between([1000.0, 1026.3], [1060.0, 1030.0]).unwrap();
            let lift = world.add_shape(outline, material).unwrap();
            for _ in 0..2000 {
                world.carry(lift, way, [&mut rider]).unwrap();
                assert_eq!(
                    world.slide(&mut rider, [0.0, 0.2]).normals().next(),
                    Some(Vec2::NEG_Y),
                    "{way}"
                );
            }
            let top = world.shape(lift).unwrap().bounds().min;
            assert!(
                (rider.position - top).abs_diff_eq(Vec2::new(30.0, -7.0), 0.01),
                "{way}: {rider:?}"
            );
        }
    }
}
