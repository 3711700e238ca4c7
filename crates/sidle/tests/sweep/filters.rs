//! Drops, ignored obstacles and tags, under `Sweep` and a classic alike.

use sidle::classic::ClampCircle;
use sidle::{Body, Convex, Material, ObstacleId, Resolver, Status, Sweep, Vec2, World};

fn resolvers() -> [Box<dyn Resolver>; 2] {
    [Box::new(Sweep::new()), Box::new(ClampCircle::default())]
}

fn floor_of(material: impl Fn(i32) -> Material) -> World {
    let mut world = World::new(12, 6).unwrap();
    (0..12).for_each(|x| world.set_tile([x, 3], material(x)).unwrap());
    world
}

#[test]
fn a_drop_passes_platforms_and_nothing_else() {
    let body = Body::circle([4.5, 2.75], 0.25).unwrap();
    let end = |world: &World, resolver: &dyn Resolver, body: Body| {
        world.move_body(resolver, body, [0.0, 0.125]).position().y
    };
    let platform = floor_of(|_| Material::one_way([0.0, -1.0]));
    for resolver in resolvers() {
        assert_eq!(end(&platform, &resolver, body), 2.75);
        assert_eq!(end(&platform, &resolver, body.with_drop(true)), 2.875);
        assert_eq!(end(&floor_of(|_| Material::SOLID), &resolver, body.with_drop(true)), 2.75);
    }
    let mut gate = floor_of(|_| Material::SOLID);
    gate.set_tile([5, 2], Material::one_way([-1.0, 0.0])).unwrap();
    assert_eq!(gate.move_body(&Sweep::new(), body.with_drop(true), [2.0, 0.0]).position().x, 4.75);
}

#[test]
fn a_batch_drops_only_the_bodies_that_ask() {
    let world = floor_of(|_| Material::one_way([0.0, -1.0]));
    let body = Body::circle([4.5, 2.75], 0.25).unwrap();
    let mut bodies: Vec<Body> = (0..32).map(|index| body.with_drop(index % 3 == 0)).collect();
    world.move_bodies(&Sweep::new(), &mut bodies, &[Vec2::new(0.0, 0.03125); 32]).unwrap();
    assert!(bodies.iter().all(|body| (body.position.y > 2.75) == body.is_dropping()));
}

#[test]
fn a_move_passes_what_it_ignores() {
    let mut world = floor_of(|_| Material::SOLID);
    let crate_ = Convex::rect_between([7.0, 2.0], [8.0, 3.0]).unwrap();
    let crate_ = ObstacleId::Shape(world.add_shape(crate_, Material::SOLID).unwrap());
    let ignored = [crate_, ObstacleId::Tile([4, 3].into())];
    for resolver in resolvers() {
        let end = |at: [f32; 2], motion: [f32; 2]| {
            let body = Body::circle(at, 0.25).unwrap();
            world.move_body_ignoring(&resolver, body, motion, &ignored).position()
        };
        assert_eq!(end([4.5, 2.75], [0.0, 0.125]), Vec2::new(4.5, 2.875));
        assert_eq!(end([3.5, 2.75], [0.0, 0.125]), Vec2::new(3.5, 2.75));
        assert_eq!(end([6.75, 2.75], [0.125, 0.125]), Vec2::new(6.875, 2.75));
    }
    let inside = Body::rect([7.5, 2.5], [1.0, 1.0]).unwrap();
    let outcome = world.move_body_ignoring(&Sweep::new(), inside, [9.0, 1.0], &ignored);
    assert_eq!((outcome.position(), outcome.status()), (Vec2::new(11.5, 2.5), Status::Blocked));
}

#[test]
fn tags_come_back_and_change_no_move() {
    for plain in [Material::SOLID, Material::one_way([0.0, -1.0])] {
        let (world, tagged) = (floor_of(|_| plain), floor_of(|x| plain.with_tag(x as u32 % 3)));
        assert_eq!(tagged.tile([5, 3]).tag(), 2);
        for body in [Body::circle([1.0, 2.0], 0.4), Body::rect([1.0, 2.0], [0.7, 1.3])] {
            let [mut a, mut b] = [body.unwrap(); 2];
            for _ in 0..200 {
                world.slide(&mut a, [0.05, 0.03]);
                tagged.slide(&mut b, [0.05, 0.03]);
                assert!(a.position.distance(b.position) < 1e-6, "{a:?} and {b:?}");
            }
        }
    }
}
