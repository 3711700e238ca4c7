use std::rc::Rc;

use sidle::{Body, Convex, Material, Move, Outcome, Probe, Resolver, Shape, Status, Vec2, World};
use sidle_lab::{Choice, Entry, Error, OwnCrowd, Registry, Runner, Scenario, bridge};

/// An engine in miniature: bound to its thread, for circles only, and with its own idea of where
/// the world ends.
struct Toy {
    right_edge: Rc<f32>,
}

impl Resolver for Toy {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        if !request.shape().is_circle() {
            return Outcome::new(request.position(), Status::Unsupported);
        }
        Outcome::clear(request.target().min(Vec2::new(*self.right_edge, f32::MAX)))
    }
}

/// Moves its bodies along x alone.
struct Rails;

impl OwnCrowd for Rails {
    fn step(&mut self, bodies: &mut [Body], motions: &[Vec2]) -> Result<(), Error> {
        bodies.iter_mut().zip(motions).for_each(|(body, motion)| body.position.x += motion.x);
        Ok(())
    }
}

fn toy() -> Choice {
    let build = |_: &Choice, world: &World| Ok(Toy { right_edge: Rc::new(world.bounds().max.x) });
    Entry::engine("toy", "", [], build).with_own_crowd(|_, _, _| Ok(Rails)).choice()
}

fn disc() -> Body {
    Body::circle([1.0, 1.0], 0.4).unwrap()
}

#[test]
fn an_engine_mirrors_the_world_again_after_an_edit() {
    let (narrow, wide) = (World::new(3, 3).unwrap(), World::new(5, 3).unwrap());
    let mut runner = Runner::new(&toy(), &narrow, vec![disc()]).unwrap();
    runner.step(&narrow, &[Vec2::X * 9.0]).unwrap();
    assert_eq!(runner.bodies()[0].position.x, 3.0);
    runner.set_world(&wide).unwrap();
    runner.step(&wide, &[Vec2::X * 9.0]).unwrap();
    assert_eq!(runner.bodies()[0].position.x, 5.0);
}

#[test]
fn a_shape_that_is_not_supported_is_refused_and_changes_nothing() {
    let world = World::new(3, 3).unwrap();
    let square = disc().with_shape(Shape::rect([0.5, 0.5]).unwrap());
    assert!(matches!(Runner::new(&toy(), &world, vec![square]), Err(Error::Unsupported(_))));
    let mut runner = Runner::new(&toy(), &world, vec![disc()]).unwrap();
    assert!(runner.set_bodies(&world, &[square]).is_err());
    assert_eq!(runner.bodies(), [disc()]);
}

#[test]
fn an_engine_steps_a_crowd_in_its_own_way_and_never_sees_a_bad_motion() {
    let world = World::new(3, 3).unwrap();
    let mut runner = Runner::new(&toy(), &world, vec![disc()]).unwrap().with_parallel(true);
    runner.set_bodies(&world, &[disc(); 3]).unwrap();
    runner.step(&world, &[Vec2::X, Vec2::ONE, Vec2::NAN]).unwrap();
    assert_eq!(runner.statuses(), [Status::Clear, Status::Blocked, Status::Rejected]);
    assert_eq!(runner.bodies()[2], disc());
    assert!(!runner.is_parallel());
    assert!(runner.step(&world, &[Vec2::X]).is_err());
}

#[test]
fn threads_and_probes_leave_a_crowd_the_same() {
    let stage = Scenario::named("pile").unwrap().stage(None, Some(40)).unwrap();
    let sweep = Registry::builtin().choose("sweep").unwrap();
    let runner = || Runner::new(&sweep, &stage.world, stage.bodies.clone()).unwrap();
    let (mut serial, mut parallel, mut probed) = (runner(), runner().with_parallel(true), runner());
    let (mut motions, mut marks) = (Vec::new(), 0);
    for step in 0..200 {
        stage.script.motions(step, 60, serial.bodies(), &mut motions);
        serial.step(&stage.world, &motions).unwrap();
        parallel.step(&stage.world, &motions).unwrap();
        let mut count = |_, _| marks += 1;
        probed
            .step_probed(&stage.world, &motions, &mut Probe::off().with_marks(&mut count))
            .unwrap();
    }
    assert!(marks > 0 && parallel.is_parallel());
    assert_eq!(serial.bodies(), parallel.bodies());
    assert_eq!(serial.bodies(), probed.bodies());
}

#[test]
fn the_judge_sees_the_walls_where_the_world_has_them() {
    let world = World::from_rows([".#", ".."]).unwrap().with_tile_size([4.0, 2.0]).unwrap();
    let mut world = world.with_origin([-1, 3]).unwrap().with_open(true);
    world.add_shape(Convex::segment([20.0, 0.0], [20.0, 9.0]).unwrap(), Material::SOLID).unwrap();
    world.set_tile([-1, 4], Material::TRIGGER).unwrap();
    let scene = bridge::scene(&world).unwrap();
    let shape = bridge::shape(Shape::rounded([1.0, 2.0], 0.25).unwrap()).unwrap();
    let clearance = |position| scene.clearance(shape, position, 3.0);
    assert_eq!(clearance([-1.0, 7.0]), 0.5);
    assert_eq!(clearance([2.0, 9.25]), 0.25);
    assert_eq!(clearance([18.0, 4.0]), 1.5);
    assert!(clearance([-2.0, 9.0]) > 1.0);
}
