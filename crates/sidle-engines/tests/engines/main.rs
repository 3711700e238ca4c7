//! The same checks for both engines. Run with `--features rapier,box2d`, and also with `CFLAGS`
//! set but empty, which leaves Box2D's assertions on as they are in an installed program.
#![cfg(any(feature = "rapier", feature = "box2d"))]

mod crowds;
mod movers;
mod odd;

/// Makes a test of each check, which takes a way to build the engine.
macro_rules! checks {
    ($module:ident, $build:expr, [$($check:ident),* $(,)?]) => {$(
        #[test]
        fn $check() {
            crate::$module::$check($build);
        }
    )*};
}

macro_rules! engine {
    ($mover:ident, $crowd:ident) => {
        checks!(
            movers,
            sidle_engines::$mover::new,
            [
                clear_move_arrives_exactly,
                slides_along_every_side_of_a_room_in_any_units,
                stops_at_every_kind_of_shape,
                walks_a_cluttered_level_almost_without_fault,
                obeys_masks_and_ignores_triggers,
                one_way_platform_blocks_only_from_above,
                wedge_presses_no_body_through_a_one_way_floor,
                reports_the_tile_that_it_met,
                survives_wild_input,
                survives_odd_worlds,
                refuses_what_it_cannot_hold,
                runs_on_many_threads_at_once,
            ]
        );
        checks!(
            crowds,
            |world, bodies| {
                let mut crowd = sidle_engines::$crowd::new(world, bodies)?;
                Ok(Box::new(move |bodies, motions| crowd.step(bodies, motions)))
            },
            [
                free_bodies_of_every_shape_make_their_motions,
                row_pushed_at_a_wall_stays_in_the_room,
                weight_and_masks_decide_who_gives_way,
                one_way_platform_holds_a_pile_and_lets_others_through,
                bad_body_harms_no_other,
                survives_a_riot_in_odd_worlds,
            ]
        );
    };
}

#[cfg(feature = "rapier")]
mod rapier {
    engine!(Rapier, RapierCrowd);

    #[test]
    fn moves_every_shape() {
        let moved = crate::movers::shapes_that_stop_at_a_wall(sidle_engines::Rapier::new);
        assert_eq!(moved, ["circle", "capsule", "box", "rounded"]);
    }
}

#[cfg(feature = "box2d")]
mod box2d {
    engine!(Box2d, Box2dCrowd);

    #[test]
    fn moves_only_circles_and_capsules() {
        let moved = crate::movers::shapes_that_stop_at_a_wall(sidle_engines::Box2d::new);
        assert_eq!(moved, ["circle", "capsule"]);
    }

    #[test]
    fn dropping_a_world_frees_its_place() {
        let world = sidle::World::from_rows([".#"]).unwrap();
        assert!((0..200).all(|_| sidle_engines::Box2d::new(&world).is_ok()));
    }
}

fn shapes() -> [(&'static str, sidle::Shape); 4] {
    use sidle::Shape;
    [
        ("circle", Shape::circle(0.4)),
        ("capsule", Shape::capsule([0.8, 1.2])),
        ("box", Shape::rect([0.8, 0.6])),
        ("rounded", Shape::rounded([0.8, 0.6], 0.1)),
    ]
    .map(|(name, shape)| (name, shape.unwrap()))
}

fn ball(position: impl Into<sidle::Vec2>) -> sidle::Body {
    sidle::Body::circle(position, 0.4).unwrap()
}
