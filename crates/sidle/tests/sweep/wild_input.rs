//! Numbers that no game means to send.

use sidle::{Body, Convex, Error, Layers, Material, Shape, Status, Sweep, Vec2, World};

const WILD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e15,
    -1e12,
    1e-45,
    -1e-38,
    -0.0,
    1.5,
    3.0,
];

fn level(is_open: bool) -> World {
    let mut world = World::from_rows(["....", "..#.", "...."]).unwrap().with_open(is_open);
    world.add_shape(Convex::segment([0.2, 2.0], [1.0, 2.9]).unwrap(), Material::SOLID).unwrap();
    world
        .add_shape(Convex::rect_between([1e9, -1e14], [2e9, 1e14]).unwrap(), Material::SOLID)
        .unwrap();
    world.set_tile([3, 0], Material::TRIGGER).unwrap();
    world
}

fn vectors() -> impl Iterator<Item = Vec2> + Clone {
    WILD.into_iter().flat_map(|x| WILD.map(|y| Vec2::new(x, y)))
}

#[test]
fn no_motion_corrupts_a_body_or_gets_it_out_of_a_closed_map() {
    let (world, nudging) = (level(false), Sweep::new().with_nudge(1e15).unwrap());
    for sweep in [Sweep::new(), Sweep::stopping(), Sweep::bouncing(1.0).unwrap(), nudging] {
        for shape in [Shape::circle(0.4), Shape::circle(0.0), Shape::rect([0.8, 1e-40])] {
            let body = Body::new([1.5, 0.5], shape.unwrap());
            for motion in vectors() {
                let outcome = world.move_body_with_contacts(&sweep, body, motion, |_| {});
                assert!(world.bounds().contains(outcome.position()), "{motion}: {outcome:?}");
                assert_eq!(outcome.status() == Status::Rejected, !motion.is_finite(), "{motion}");
                assert!(motion.is_finite() || outcome.position() == body.position);
            }
        }
    }
}

#[test]
fn no_position_or_size_panics_or_hangs() {
    for world in [level(false), level(true)] {
        for shape in [Shape::circle(0.4), Shape::rect([1e15, 1e-40]), Shape::circle(1e15)] {
            for (position, motion) in
                vectors().flat_map(|p| vectors().step_by(5).map(move |m| (p, m)))
            {
                let body = Body::new(position, shape.clone().unwrap());
                let end =
                    world.move_body_with_contacts(&Sweep::new(), body, motion, |_| {}).position();
                assert_eq!(end.is_finite(), position.is_finite(), "{position} by {motion}");
                let hits =
                    [world.cast_body(body, motion), world.cast_ray(position, motion, Layers::ALL)];
                assert!(
                    hits.iter()
                        .flatten()
                        .all(|hit| hit.position.is_finite() && hit.normal.is_finite())
                );
                assert!(
                    world.overlapping(body).count()
                        + world.obstacles_at(position, Layers::ALL).count()
                        < 20
                );
            }
        }
    }
}

#[test]
fn bad_values_are_refused_by_name() {
    let message = |error: Error| error.to_string();
    assert_eq!(
        Shape::circle(-1.0).map_err(message),
        Err("a radius must be from 0 to 1e15, but is -1.0".into())
    );
    assert!(message(Shape::rect([1.0, f32::NAN]).unwrap_err()).contains("height"));
    assert!(message(Shape::rounded([1.0, 1.0], 0.6).unwrap_err()).contains("corner radius"));
    assert!(message(Sweep::bouncing(1.5).unwrap_err()).contains("restitution"));
    assert!(message(World::new(16_385, 1).unwrap_err()).contains("16384"));
    assert!(
        message(World::new(1, 1).unwrap().with_tile_size([0.0, 1.0]).unwrap_err()).contains("tile")
    );
    assert!(matches!(World::from_rows(["..", "."]), Err(Error::RaggedRow { row: 1, .. })));
    assert!(matches!(World::from_rows([".x"]), Err(Error::UnknownTile { found: 'x', .. })));
    assert!(matches!(
        level(true).move_bodies(&Sweep::new(), &mut [], &[Vec2::X]),
        Err(Error::MotionCount { .. })
    ));

    assert_eq!(Convex::segment([1.0, 1.0], [1.0, 1.0]), Err(Error::NoExtent));
    assert!(
        message(Convex::rect_between([0.0, 0.0], [f32::INFINITY, 1.0]).unwrap_err())
            .contains("coordinate")
    );
    let (dented, crossed) = ([[0, 0], [4, 0], [1, 1], [0, 4]], [[0, 0], [4, 4], [4, 0], [0, 4]]);
    for corners in [dented, crossed] {
        assert_eq!(
            Convex::polygon(corners.map(|[x, y]| [x as f32, y as f32])),
            Err(Error::NotConvex)
        );
    }
}
