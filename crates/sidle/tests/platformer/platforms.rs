//! Shapes that move, in pixels: tiles of 16 and a body of 12 x 24.

use sidle::{Body, Convex, Material, Platformer, Shape, ShapeId, Vec2, World};

fn up() -> Material {
    Material::one_way([0.0, -1.0])
}

/// A floor at y = 256, a wall at x = 320, and a rectangle that moves.
fn level(from: [f32; 2], to: [f32; 2], material: Material) -> (World, ShapeId) {
    let mut world = World::new(20, 16).unwrap().with_tile_size([16.0; 2]).unwrap();
    let id = world.add_shape(Convex::rect_between(from, to).unwrap(), material).unwrap();
    (world, id)
}

fn bodies(at: [f32; 2]) -> [Body; 3] {
    [0.0, 2.0, 6.0].map(|radius| Body::new(at, Shape::rounded([12.0, 24.0], radius).unwrap()))
}

#[test]
fn a_rising_lift_catches_a_falling_body_whichever_moves_first() {
    for mut body in bodies([132.0, 187.5]) {
        let (mut world, lift) = level([100.0, 200.0], [164.0, 204.0], up());
        assert!(world.move_platform(lift, [0.0, -1.0], [&mut body]).unwrap().carried().eq([0]));
        assert!(Platformer::new().walk(&world, &mut body, [0.0, 4.0]).ground().is_some());
        assert_eq!(body.position, Vec2::new(132.0, 187.0));
    }
    for start in 0..200 {
        let (mut world, lift) = level([100.0, 200.0], [164.0, 204.0], up());
        let mut body = bodies([132.0, 100.0 + 0.37 * start as f32])[start % 3];
        for frame in 0..40 {
            if (frame + start) % 3 > 0 {
                Platformer::new().walk(&world, &mut body, [0.0, 4.1]);
            }
            world.move_platform(lift, [0.1, -1.3], [&mut body]).unwrap();
        }
        let top = world.shape(lift).unwrap().bounds().min.y;
        assert!((body.position.y + 12.0 - top).abs() < 1e-3, "{body:?}");
    }
}

#[test]
fn a_rider_stays_in_its_place_on_any_platform_for_ever() {
    let ramp = Convex::polygon([[1000.0, 1060.0], [1100.0, 1020.0], [1100.0, 1060.0]]).unwrap();
    let deck = Convex::rect_between([1000.0, 1040.0], [1100.0, 1048.0]).unwrap();
    for (outline, material) in [(&ramp, up()), (&deck, up()), (&deck, Material::SOLID)] {
        for mut body in bodies([1050.0, 1000.0]) {
            let mut world = World::new(200, 200).unwrap().with_tile_size([16.0; 2]).unwrap();
            let lift = world.add_shape(outline.clone(), material).unwrap();
            Platformer::new().walk(&world, &mut body, [0.0, 50.0]);
            let place =
                |world: &World, body: Body| body.position - world.shape(lift).unwrap().bounds().min;
            let start = place(&world, body);
            for frame in 0..3000 {
                let offset =
                    Vec2::from_angle(frame as f32 * 0.02) * if frame < 2000 { 0.3 } else { 9.0 };
                let moved = world.move_platform(lift, offset, [&mut body]).unwrap();
                assert!(moved.carried().eq([0]) && moved.motion().distance(offset) < 1e-3);
                assert!(Platformer::new().walk(&world, &mut body, [0.0, 0.3]).ground().is_some());
            }
            assert!(place(&world, body).distance(start) < 0.05, "{body:?}");
        }
    }
}

#[test]
fn a_wall_pushes_at_any_speed() {
    for (mut body, speed) in bodies([114.0, 244.0]).into_iter().zip([11.0, 0.01, 150.0]) {
        let (mut world, wall) = level([100.0, 200.0], [108.0, 256.0], Material::SOLID);
        assert!(world.move_platform(wall, [speed, 0.0], [&mut body]).unwrap().pushed().eq([0]));
        assert!(body.position.distance(Vec2::new(114.0 + speed, 244.0)) < 1e-4, "{body:?}");
    }
}

#[test]
fn a_wall_pushes_a_body_up_a_slope_and_crushes_it_at_the_end() {
    for mut body in bodies([114.0, 244.0]) {
        let (mut world, wall) = level([100.0, 0.0], [108.0, 256.0], Material::SOLID);
        let ramp = Convex::polygon([[200.0, 256.0], [320.0, 136.0], [320.0, 256.0]]).unwrap();
        world.add_shape(ramp, Material::SOLID).unwrap();
        assert!(world.move_platform(wall, [150.0, 0.0], [&mut body]).unwrap().pushed().eq([0]));
        assert!(body.position.x == 264.0 && world.overlapping(body).count() == 0, "{body:?}");
        assert!(world.move_platform(wall, [150.0, 0.0], [&mut body]).unwrap().crushed().eq([0]));
        assert_eq!(body.position.x, 314.0);
    }
}

#[test]
fn a_press_crushes_a_body_where_it_is() {
    for (left, right) in [(100.0, 132.0), (0.0, 300.0), (117.0, 150.0)] {
        for (mut body, speed) in bodies([116.0, 244.0]).into_iter().zip([1.0, 30.0, 1.0]) {
            let (mut world, press) = level([left, 180.0], [right, 212.0], Material::SOLID);
            while world.move_platform(press, [0.0, speed], [&mut body]).unwrap().crushed().count()
                == 0
            {
                assert!(world.shape(press).unwrap().bounds().max.y < 233.0, "{body:?}");
            }
            assert_eq!(body.position, Vec2::new(116.0, 244.0));
        }
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_and_crushes_nobody() {
    for mut body in bodies([300.0, 188.0]) {
        let (mut world, lift) = level([250.0, 200.0], [314.0, 204.0], Material::SOLID);
        assert!(world.move_platform(lift, [40.0, -10.0], [&mut body]).unwrap().carried().eq([0]));
        assert_eq!(body.position, Vec2::new(314.0, 178.0));
    }
}

#[test]
fn a_platform_leaves_alone_those_that_it_does_not_hold() {
    let (mut world, lift) = level([100.0, 200.0], [164.0, 204.0], up());
    let [inside, above, rider] = [195.0, 100.0, 188.0].map(|y| bodies([132.0, y])[0]);
    let all = [inside, above, rider.with_drop(true), rider.with_mask(sidle::Layers::NONE), rider];
    let mut moved = all;
    assert!(world.move_platform(lift, [3.0, -3.0], &mut moved).unwrap().carried().eq([4]));
    assert_eq!(moved[..4], all[..4]);
}

#[test]
fn from_above_a_wall_carries_no_one() {
    let (mut world, wall) = level([100.0, 100.0], [132.0, 132.0], Material::SOLID);
    let mut all = [[116.0, 94.0], [138.0, 116.0]].map(|at| Body::circle(at, 6.0).unwrap());
    let moved = world.move_wall(wall, [20.0, 0.0], &mut all).unwrap();
    assert!(moved.pushed().eq([1]) && moved.carried().count() == 0);
    assert_eq!(all.map(|body| body.position.x), [116.0, 158.0]);
}

#[test]
fn a_bad_offset_moves_nothing() {
    let (mut world, lift) = level([100.0, 200.0], [164.0, 204.0], up());
    let mut all = bodies([132.0, 188.0]);
    assert!(world.move_platform(lift, [f32::NAN, 0.0], &mut all).is_err());
    world.remove_shape(lift).unwrap();
    assert!(world.move_platform(lift, [1.0, 0.0], &mut all).is_err());
    assert_eq!(all, bodies([132.0, 188.0]));
}
