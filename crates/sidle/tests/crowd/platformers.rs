//! `Platformer` in a crowd.

use sidle::{Body, Convex, Crowd, Material, Platformer, Shape, Vec2, World};

const DT: f32 = 1.0 / 60.0;

/// Plays as a game would, ending each fall by the crowd's contacts. Gives who ends on the ground.
fn play(
    world: &World,
    bodies: &mut [Body],
    run: impl Fn(usize) -> f32,
    frames: usize,
) -> Vec<bool> {
    let platformer = Platformer::new().with_step(0.3).unwrap();
    let mut crowd = Crowd::new().with_contacts(true);
    let mut falls = vec![0.0; bodies.len()];
    for _ in 0..frames {
        falls.iter_mut().for_each(|fall| *fall = f32::min(*fall + 40.0 * DT, 15.0));
        let motion = |(index, fall): (usize, &f32)| match bodies[index].is_immovable() {
            true => Vec2::ZERO,
            false => Vec2::new(run(index), *fall) * DT,
        };
        let motions: Vec<Vec2> = falls.iter().enumerate().map(motion).collect();
        crowd.step(world, &platformer, bodies, &motions).unwrap();
        for (index, _) in crowd.contacts().filter(|(_, contact)| contact.normal.y < -0.6) {
            falls[index] = 0.0;
        }
        let is_in_wall =
            |body: &Body| world.overlapping(*body).any(|it| it.material().facing().is_none());
        assert!(!bodies.iter().any(is_in_wall));
    }
    falls.iter().map(|fall| *fall == 0.0).collect()
}

fn shapes() -> [Shape; 3] {
    [Shape::rect([0.75, 1.5]), Shape::capsule([0.75, 1.5]), Shape::circle(0.4)].map(Result::unwrap)
}

/// A one-way floor at y = 10, and a hill on it.
fn hill() -> World {
    let mut world = World::new(60, 20).unwrap();
    (0..60).for_each(|x| world.set_tile([x, 10], Material::one_way([0.0, -1.0])).unwrap());
    let hill = Convex::polygon([[20.0, 10.0], [28.0, 6.0], [36.0, 10.0]]).unwrap();
    world.add_shape(hill, Material::SOLID).unwrap();
    world
}

#[test]
fn bodies_stand_still_on_a_slope() {
    let mut bodies: Vec<Body> =
        (0..12).map(|i| Body::new([21.0 + 1.2 * i as f32, 4.0], shapes()[i % 3])).collect();
    play(&hill(), &mut bodies, |_| 0.0, 90);
    let landed = bodies.clone();
    assert!(play(&hill(), &mut bodies, |_| 0.0, 90).iter().all(|it| *it));
    assert_eq!(bodies, landed);
}

#[test]
fn a_heavy_body_shoves_a_row_over_a_hill_and_none_leaves_the_ground() {
    for shape in shapes() {
        let y = 10.0 - shape.half_size().y;
        let mut bodies: Vec<Body> =
            (0..4).map(|i| Body::new([14.0 + i as f32, y], shape)).collect();
        bodies[0] = bodies[0].with_weight(100.0).unwrap();
        let grounded = play(&hill(), &mut bodies, |index| if index == 0 { 4.0 } else { 0.0 }, 480);
        assert!(grounded.iter().all(|it| *it), "{bodies:?}");
        assert!(
            bodies.iter().all(|it| it.position.x > 37.0 && (it.position.y - y).abs() < 1e-3),
            "{bodies:?}"
        );
        assert!(
            bodies.windows(2).all(|pair| pair[1].position.x - pair[0].position.x > 0.6),
            "{bodies:?}"
        );
    }
}

#[test]
fn a_pressed_heap_stays_above_a_one_way_floor() {
    let at = |i: usize| [2.0 + (i % 10) as f32, 1.0 + 1.6 * (i / 10) as f32];
    let mut bodies: Vec<Body> = (0..50).map(|i| Body::new(at(i), shapes()[i % 3])).collect();
    play(&hill(), &mut bodies, |_| -4.0, 400);
    assert!(bodies.iter().all(|body| body.bounds().max.y < 10.001));
}

#[test]
fn immovable_bodies_are_ground_and_steps() {
    let slab = |x: f32, top: f32| Body::rect([x, top + 0.5], [2.0, 1.0]).unwrap().immovable();
    for shape in shapes() {
        let walker = Body::new([41.0, 5.0 - shape.half_size().y], shape);
        let mut bodies =
            [walker, slab(41.0, 5.0), slab(43.0, 4.75), slab(45.0, 5.0), slab(47.0, 5.25)];
        for _ in 0..90 {
            assert!(play(&hill(), &mut bodies, |_| 4.0, 1)[0], "{:?}", bodies[0]);
        }
        assert!(bodies[0].position.x > 46.8 && (bodies[0].bounds().max.y - 5.25).abs() < 1e-3);
    }
}
