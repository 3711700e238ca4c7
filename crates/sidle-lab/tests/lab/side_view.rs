//! The game round a resolver in a side view, and the scenarios, hunt and workload that use it.

use std::collections::BTreeSet;

use sidle::{Body, Probe, Shape, Vec2, World};
use sidle_judge::FaultKind::{self, Climb, Creep, Hop, Invalid, Penetration, Tunnel};
use sidle_judge::Judge;
use sidle_lab::bench::{Trial, Workload};
use sidle_lab::compare::{Comparison, Report, Source};
use sidle_lab::{Choice, Entry, Keys, Registry, Runner, Scenario, SideView, bridge};
use sidle_levels::{Level, LoadOptions};

use crate::Ghost;

fn view() -> Option<SideView> {
    Some(SideView::default())
}

fn choose(id: &str) -> Choice {
    Registry::builtin().choose(id).unwrap().in_view(view())
}

fn those(test: fn(&Entry) -> bool) -> Vec<Choice> {
    let all = Registry::builtin().choices_in(view()).into_iter();
    all.filter(|choice| test(choice.entry())).collect()
}

fn hills() -> World {
    Level::builtin("hills", &LoadOptions::default()).unwrap().into_world()
}

fn shapes() -> [Shape; 3] {
    [Shape::circle(0.4), Shape::rect([0.75, 1.5]), Shape::capsule([0.75, 1.5])].map(Result::unwrap)
}

fn hunt(choices: Vec<Choice>, shape: Shape) -> Comparison {
    Comparison::new(choices).in_view(view()).with_shape(shape).with_effort(6_000).with_seconds(0.0)
}

fn report(comparison: &Comparison) -> Report {
    comparison.run(&hills(), Source::new("hills"), |_, _| ()).unwrap()
}

#[derive(Default)]
struct Played {
    faults: BTreeSet<FaultKind>,
    trail: Vec<Vec2>,
    crushes: usize,
}

fn play(scenario: &str, choice: &Choice, fps: u32) -> Played {
    let stage = Scenario::named(scenario).unwrap().stage(None, None).unwrap();
    let mut runner = Runner::new(choice, &stage.world, stage.bodies.clone()).unwrap();
    let at = |runner: &Runner| bridge::point(runner.bodies()[0].position);
    let mut judge = Judge::new(bridge::shape(stage.bodies[0].shape()).unwrap(), at(&runner));
    let (mut played, mut keys) = (Played::default(), Vec::new());
    for step in 0..stage.script.steps(fps) {
        let time = |step| step as f64 / f64::from(fps);
        let mut world = stage.world.clone();
        if !stage.lifts.is_empty() {
            let ride = runner.ride(&world, &stage.lifts, time(step)..time(step + 1)).unwrap();
            (world, played.crushes) = (ride.world, played.crushes + ride.crushed.len());
            judge.place(at(&runner));
        }
        stage.script.keys(step, fps, runner.bodies(), &mut keys);
        let motions = runner.step_keys(&world, &keys, time(1) as f32, &mut Probe::off()).unwrap();
        judge.set_dropping(keys[0].drop);
        let scene = bridge::scene_in(&world, view()).unwrap();
        let faults = judge.step(&scene, bridge::point(motions[0]), at(&runner));
        played.faults.extend(faults.map(|fault| fault.kind));
        played.trail.push(runner.bodies()[0].position);
    }
    played
}

#[test]
fn a_jump_is_as_high_as_asked_at_any_frame_rate_and_needs_the_ground() {
    let world = World::new(3, 12).unwrap();
    for (id, fps) in [("platformer", 240), ("sweep", 30), ("tile-edge", 60)] {
        let choice = choose(id).in_view(SideView::new(50.0, 25.0, 2.0).ok());
        let body = Body::rect([1.5, 11.5], [1.0; 2]).unwrap();
        let mut runner = Runner::new(&choice, &world, vec![body]).unwrap();
        let mut top = f32::INFINITY;
        for _ in 0..3 * fps {
            let (keys, seconds) = ([Keys::default().jumping()], 1.0 / fps as f32);
            runner.step_keys(&world, &keys, seconds, &mut Probe::off()).unwrap();
            top = top.min(runner.bodies()[0].position.y);
        }
        assert!((top - 9.5).abs() < 0.01, "{id}: {top}");
    }
}

#[test]
fn a_setting_out_of_range_is_named() {
    for (view, name) in [
        (SideView::new(90.0, 40.0, 3.0), "slope"),
        (SideView::new(50.0, 0.0, 3.0), "gravity"),
        (SideView::new(50.0, 40.0, f64::NAN), "jump"),
    ] {
        assert!(view.unwrap_err().to_string().contains(name));
    }
}

#[test]
fn platformer_is_a_default_only_in_a_side_view_whose_slope_it_follows() {
    let has_it = |all: Vec<Choice>| all.iter().any(|one| one.entry().id() == "platformer");
    assert!(!has_it(Registry::builtin().choices()) && has_it(those(|_| true)));
    for (id, slope) in [("platformer", 30.0), ("platformer:slope=50", 50.0)] {
        let choice = choose(id).in_view(SideView::new(30.0, 40.0, 3.0).ok());
        assert_eq!((choice.to_string().as_str(), choice.value("slope")), (id, Some(slope)));
    }
}

#[test]
fn each_scenario_provokes_its_fault_in_a_classic_and_none_in_platformer() {
    for scenario in Scenario::all().iter().filter(|scenario| scenario.is_side_view()) {
        let name = scenario.name();
        let has_it = |classic| {
            let faults = play(name, classic, 60).faults;
            scenario.fault().map_or(!faults.is_empty(), |kind| faults.contains(&kind))
        };
        assert!(those(Entry::is_classic).iter().any(has_it), "{name}");
        for fps in [10, 60, 240] {
            assert_eq!(play(name, &choose("platformer"), fps).faults, [].into(), "{name} {fps}");
        }
    }
}

#[test]
fn whatever_knows_ground_plays_each_scenario_as_it_is_meant() {
    for choice in those(|entry| entry.is_engine() || entry.id() == "platformer") {
        let played = |name| {
            let played = play(name, &choice, 60);
            let grave = [Invalid, Penetration, Tunnel, Creep, Hop, Climb];
            assert!(!grave.iter().any(|kind| played.faults.contains(kind)), "{choice} in {name}");
            let top = played.trail.iter().map(|at| at.y).fold(f32::INFINITY, f32::min);
            (top, played.trail[played.trail.len() - 1], played.crushes)
        };
        assert!((played("hillside").1.x - 7.0).abs() < 0.05, "{choice}");
        assert!(played("brow").1.x > 9.5 && played("cliff").0 > 6.5, "{choice}");
        let (top, end, _) = played("ledges");
        assert!(top < 5.0 && end.x > 8.5 && end.y > 7.5, "{choice}: {end}");
        let (top, end, crushes) = played("lift");
        assert!(top < 2.7 && end.x > 8.0 && crushes == 0, "{choice}: {top} {end}");
        assert_eq!(played("crusher").2, 1, "{choice}");
    }
}

#[test]
fn no_setting_of_platformer_is_accused() {
    let ids = ["platformer", "platformer:step=0.3,corner=0.25", "platformer:step=1,snap=1"];
    for shape in shapes() {
        for (speed, fps) in [(5.0, 60.0), (12.0, 15.0), (2.0, 240.0)] {
            let hunt = hunt(ids.map(choose).into(), shape).with_speed(speed).with_fps(fps);
            hunt.assert_none(FaultKind::ALL, &hills());
        }
    }
}

#[test]
fn the_hunt_finds_each_new_fault_in_a_slider_and_recommends_platformer() {
    let ghost = Entry::new("ghost", "", Ghost).choice();
    let report = report(&hunt(vec![ghost, choose("sweep"), choose("platformer")], shapes()[0]));
    let figures = |id| report.resolver(id).unwrap().figures.as_ref().unwrap();
    let found = figures("sweep").faults.iter().filter(|(_, count)| **count > 0);
    assert_eq!(Vec::from_iter(found.map(|(kind, _)| *kind)), [Creep, Hop, Climb]);
    assert!(figures("sweep").cases.iter().all(|case| case.command().contains("--side-view")));
    assert!(figures("ghost").faults[&Tunnel] > 20);
    assert_eq!(report.recommended.as_deref(), Some("platformer"));
}

#[test]
fn the_engines_are_not_handicapped_in_either_direction() {
    for shape in shapes() {
        for verdict in report(&hunt(those(Entry::is_engine), shape)).resolvers {
            // Box2D's mover takes no box.
            assert!(verdict.figures.is_some() || shape.radius() == 0.0);
            let harm = verdict.figures.map_or(0.0, |figures| figures.harm);
            assert!(harm < 0.05, "{}: {harm}", verdict.id);
        }
    }
}

#[test]
fn an_engines_skin_is_no_fault_for_a_small_body() {
    let (world, shape) = (World::new(4, 4).unwrap(), Shape::circle(0.02).unwrap());
    let (scene, motion) = (bridge::scene(&world).unwrap(), Vec2::new(0.08, 0.0));
    for engine in those(Entry::is_engine) {
        let body = Body::new([3.5, 1.5], shape);
        let mut runner = Runner::new(&engine.in_view(None), &world, vec![body]).unwrap();
        let mut judge = Judge::new(bridge::shape(shape).unwrap(), bridge::point(body.position));
        for _ in 0..20 {
            runner.step(&world, &[motion]).unwrap();
            let end = bridge::point(runner.bodies()[0].position);
            assert!(judge.step(&scene, bridge::point(motion), end).is_empty(), "{runner:?}");
        }
    }
}

#[test]
fn the_workload_keeps_its_bodies_moving_and_platformer_has_no_fault_on_it() {
    let course = Workload::named("platformer").unwrap().with_bodies(100).course().unwrap();
    let answers = |is_parallel| {
        Trial::new(&course, &choose("platformer"), is_parallel).unwrap().check().unwrap()
    };
    assert!(answers(false).covered > 0.7 && answers(false).penetration < 1e-4);
    assert_eq!(answers(true).hash, answers(false).hash);
    assert_eq!(course.faults(&choose("platformer")).unwrap(), [].into());
    assert!(course.faults(&choose("sweep")).unwrap().contains_key(&Hop));
}

#[test]
fn a_crowd_falls_and_stands_on_the_floor_and_on_itself() {
    let world = World::new(1, 8).unwrap();
    let bodies = [2.0, 4.0, 6.0].map(|y| Body::rect([0.5, y], [1.0; 2]).unwrap());
    let mut runner = Runner::new(&choose("platformer"), &world, bodies.into()).unwrap();
    for _ in 0..120 {
        runner.step_keys(&world, &[Keys::default(); 3], 1.0 / 60.0, &mut Probe::off()).unwrap();
    }
    for (body, y) in runner.bodies().iter().zip([5.5, 6.5, 7.5]) {
        assert!((body.position.y - y).abs() < 0.05, "{body:?}");
    }
    assert!(runner.gaits().iter().all(|gait| gait.velocity().y < 2.0));
}
