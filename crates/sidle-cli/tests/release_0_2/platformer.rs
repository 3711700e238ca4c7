//! The core's calls for side views and things that move.

use sidle::{
    Body, Convex, Error, Hit, Layers, Material, Move, ObstacleId, Outcome, PlatformMove,
    Platformer, Probe, Resolver, Sensor, SensorEvent, Shape, Status, Surface, Sweep, Vec2, Walk,
    World,
};

#[test]
fn a_body_walks_reports_and_drops() -> Result<(), Error> {
    let mut world = World::from_rows(["....#", "....#", ".....", "....."])?;
    let planks = Material::one_way([0.0, -1.0]).with_tag(7);
    (0..4).try_for_each(|x| world.set_tile([x, 2], planks))?;
    let platformer = Platformer::default().with_up([0.0, -2.0])?.with_horizontal_speed(false);
    let platformer =
        platformer.with_slope(45.0)?.with_step(0.25)?.with_snap(0.25)?.with_corner(0.25)?;
    let mut body = Body::rect([0.5, 1.5], [1.0, 1.0])?;
    assert!(!platformer.is_ledge_ahead(&world, body, 1.0));
    let crouched = platformer.resized(&world, body, Shape::rect([1.0, 0.5])?);
    assert_eq!(crouched.map(|it| it.position.y), Some(1.75));

    let walk: Walk = platformer.walk(&world, &mut body, [9.0, 0.5]);
    let Surface { obstacle, normal, material, .. } = walk.ground().unwrap();
    assert_eq!(
        (obstacle, normal, material.tag()),
        (ObstacleId::Tile([3, 2].into()), Vec2::NEG_Y, 7)
    );
    assert_eq!((walk.wall().map(|it| it.normal), walk.ceiling()), (Some(Vec2::NEG_X), None));
    assert_eq!(
        (walk.outcome().status(), walk.clip_velocity([9.0, 9.0])),
        (Status::Blocked, Vec2::ZERO)
    );

    assert!(body.with_drop(true).is_dropping());
    assert_eq!(world.move_body(&platformer, body.with_drop(true), [0.0, 0.5]).position().y, 2.0);
    platformer.drop_through(&world, &mut body, [0.0, 0.5]);
    assert_eq!(body.position, Vec2::new(3.5, 2.0));
    Ok(())
}

#[test]
fn shapes_carry_push_and_crush_and_sensors_tell() -> Result<(), Error> {
    let mut world = World::new(8, 8)?;
    world.set_tile([2, 2], Material::TRIGGER)?;
    let block = world.add_shape(Convex::rect_between([2.0, 6.0], [3.0, 7.0])?, Material::SOLID)?;
    let mut bodies = [Body::rect([2.5, 5.5], [1.0, 1.0])?];
    let mut sensor = Sensor::new();
    assert_eq!(sensor.update(&world, bodies[0]).count(), 0);

    let moved: PlatformMove = world.move_platform(block, [0.0, -3.0], &mut bodies)?;
    assert!(moved.carried().eq([0]) && moved.motion() == Vec2::new(0.0, -3.0));
    let tile = ObstacleId::Tile([2, 2].into());
    assert!(sensor.update(&world, bodies[0]).eq([SensorEvent::Entered(tile, Material::TRIGGER)]));
    assert!(sensor.inside().eq([(tile, Material::TRIGGER)]));

    assert!(world.move_wall(block, [0.0, -1.5], &mut bodies)?.pushed().eq([0]));
    sensor.teleport();
    assert!(sensor.update(&world, bodies[0]).eq([SensorEvent::Left(tile, Material::TRIGGER)]));
    let moved = Platformer::new().move_platform(&mut world, block, [0.0, -1.0], &mut bodies)?;
    assert!(moved.crushed().eq([0]));
    Ok(())
}

#[test]
fn casts_list_everything_and_moves_ignore_what_they_are_told_to() -> Result<(), Error> {
    struct Nosy;
    impl Resolver for Nosy {
        fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
            assert_eq!((request.ignored().len(), request.is_dropping()), (1, false));
            Outcome::clear(request.target() + self.detour(request))
        }
    }

    let world = World::from_rows([".#.#."])?;
    let body = Body::circle([0.5, 0.5], 0.25)?;
    let hits: Vec<Hit> = world.cast_body_all(body, [4.0, 0.0]);
    assert!(
        hits.iter().map(|hit| (hit.distance, hit.is_trigger)).eq([(0.25, false), (2.25, false)])
    );
    assert_eq!(world.cast_ray_all([0.5, 0.5], [4.0, 0.0], Layers::ALL).len(), 2);
    let first = [hits[0].obstacle];
    assert_eq!(
        world.move_body_ignoring(&Sweep::new(), body, [4.0, 0.0], &first).position().x,
        2.75
    );
    assert_eq!(world.move_body_ignoring(&Nosy, body, [4.0, 0.0], &first).position().x, 4.5);
    Ok(())
}
