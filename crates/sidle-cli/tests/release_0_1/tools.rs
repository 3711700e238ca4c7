//! The tool crates, as the author of a resolver or of other movement code uses them.

use std::process::ExitCode;

use sidle::{Body, Contact, Mark, Move, Outcome, Probe, Resolver, Shape, Status, Sweep, Vec2};
use sidle_judge::{CrowdJudge, FaultKind, Judge, Row, Scene, Tiles, Trace, TraceWriter};
use sidle_lab::{Choice, Colour, Comparison, Entry, Error, OwnCrowd, Registry, Setting};

use crate::{FAULTS, IDS, ROOM, Result, assert_near, room, saved};

/// Refuses any move that would end in a wall.
struct Timid;

impl Resolver for Timid {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let (shape, target) = (request.shape(), request.target());
        probe.mark("search", || Mark::Area(shape.bounds_at(target)));
        for obstacle in request.obstacles_near(shape.bounds_at(target)) {
            if let Some(overlap) = obstacle.overlap(shape, target) {
                let point = obstacle.nearest_point(target);
                probe.contact(|| Contact::new(obstacle.id(), point, overlap.normal));
                return Outcome::new(request.position(), Status::Blocked)
                    .with_normal(overlap.normal);
            }
        }
        Outcome::clear(request.position() + request.motion())
    }
}

impl OwnCrowd for Timid {
    fn step(&mut self, _: &mut [Body], _: &[Vec2]) -> std::result::Result<(), Error> {
        Err(Error::other("it avoids crowds"))
    }
}

#[test]
fn a_resolver_from_outside_runs_and_is_registered() -> Result {
    let (body, mut labels) = (Body::circle([6.5, 1.5], 0.4)?, Vec::new());
    let mut on_mark = |label, _| labels.push(label);
    let mut probe = Probe::off().with_marks(&mut on_mark);
    let outcome = room().move_body_probed(&Timid, body, [0.2, 0.0], &mut probe);
    assert_near(outcome.position(), [6.5, 1.5]);
    assert!(labels.contains(&"search"));

    let care = Setting::new("care", "How much", 0.0..=9.0).with_default(1.0).whole();
    let plain = Entry::new("timid", "Stays put", Timid).with_colour(Colour::hex(0x102030));
    let engine = Entry::engine("mirror", "Has its own world", [], |_, _| Ok(Timid));
    let registry = Registry::builtin()
        .with(plain.classic().scanning())?
        .with(Entry::configurable("tuned", "Has a setting", [care], |_: &Choice| Ok(Timid)))?
        .with(engine.with_own_crowd(|_, _, _| Ok(Timid)))?;
    let chosen = registry.choose_list("timid,tuned:care=3,mirror")?;
    assert_eq!(chosen[0].entry().colour().rgb(), [0x10, 0x20, 0x30]);
    assert_eq!((chosen[1].value("care"), chosen[2].entry().is_engine()), (Some(3.0), true));
    for id in IDS {
        assert_eq!(registry.choose(id)?.entry().id(), *id);
    }
    assert!(matches!(registry.choose("nobody"), Err(Error::Unknown { .. })));

    // It reads this process's arguments, so only its type can be held here.
    let _: fn(sidle_cli::Registry) -> ExitCode = sidle_cli::run;
    let _: Option<(sidle_cli::Entry, sidle_cli::Setting, sidle_cli::Error)> = None;
    Ok(())
}

#[test]
fn the_hunt_passes_a_sound_resolver() -> Result {
    sidle_lab::assert_no_faults(Sweep::new(), &room(), Shape::circle(0.4)?);
    Ok(())
}

#[test]
fn the_hunt_fails_a_resolver_that_tunnels() -> Result {
    let hunt = Comparison::new([Entry::new("timid", "Stays put", Timid).choice()]);
    let hunt = hunt.with_shape(Shape::circle(0.2)?).with_speed(60.0).with_fps(30.0);
    let hunt = hunt.with_seed(1).with_effort(2_000);
    hunt.assert_none(&[FaultKind::Penetration], &room());
    let tunnels = std::panic::AssertUnwindSafe(|| {
        let world = sidle::World::from_rows(["....#...."; 4]).unwrap();
        hunt.assert_none(&[FaultKind::Tunnel], &world);
    });
    assert!(std::panic::catch_unwind(tunnels).is_err());
    Ok(())
}

#[test]
fn the_judge_finds_a_tunnel_in_steps_crowds_and_traces() -> Result {
    let tiles = Tiles::from_fn([5, 1], |column, _| column == 2)?.with_tile_size([1.0, 1.0])?;
    let scene = Scene::new(tiles.with_origin([0, 0]).with_open(true), [[[9.0, 0.0], [9.0, 1.0]]])?;
    let shape = sidle_judge::Shape::rounded([0.8, 0.8], 0.1)?;
    let (start, motion, end) = ([1.5, 0.5], [2.0, 0.0], [3.5, 0.5]);
    assert!((scene.clearance(shape, start, 1.0) - 0.1).abs() < 1e-6);
    assert!(scene.penetration(sidle_judge::Shape::rect([0.8, 0.8])?, [9.0, 0.5]) > 0.3);

    let mut judge = Judge::new(shape, start);
    assert!(judge.step(&scene, motion, [1.6, 0.5]).is_empty());
    judge.place(start);
    assert!(judge.step(&scene, motion, end).contains(FaultKind::Tunnel));

    let mut csv = Vec::new();
    let mut writer = TraceWriter::new(&mut csv)?;
    writer.row(0, 0, [0.0; 2], start, "")?;
    writer.row(1, 0, motion, end, "")?;
    writer.finish()?;
    let trace =
        Trace::from_rows(vec![Row::new(0, 0, [0.0; 2], start), Row::new(1, 0, motion, end)])?;
    assert_eq!(Trace::from_csv(&csv)?.rows(), trace.rows());

    let in_crowd = CrowdJudge::new([(shape, start)]).step(&scene, &[motion], &[end]);
    for fault in [in_crowd[0], trace.judge(&scene, shape)[0]] {
        assert_eq!((fault.kind, fault.body, fault.step), (FaultKind::Tunnel, 0, 1));
        assert!([fault.x, fault.y] == end && fault.amount > 0.0);
    }
    assert!(FAULTS.iter().all(|&name| FaultKind::ALL.iter().any(|kind| kind.name() == name)));
    Ok(())
}

#[test]
fn saved_traces_load() -> Result {
    let scene = Scene::from(Tiles::from_rows(&ROOM)?);
    for name in ["trace.csv", "viewer.csv", "late_start.csv"] {
        let trace = Trace::load(saved(name))?;
        assert!(trace.rows().iter().any(|row| row.status() == "blocked"), "{name}");
        assert!(trace.judge(&scene, sidle_judge::Shape::circle(0.4)?).is_empty(), "{name}");
    }
    Ok(())
}

#[test]
#[cfg(feature = "viewer")]
fn the_viewer_is_set_up_and_checks_its_input_before_it_opens() -> Result {
    use sidle_levels::{Level, LoadOptions};

    let registry = Registry::builtin();
    let viewer = sidle_viewer::Viewer::new(registry.clone())
        .with_level(Level::new("room", room()).with_spawn([2.5, 2.5]), LoadOptions::default())
        .with_resolvers(registry.choose_list("sweep")?)
        .with_shape(Shape::circle(0.4)?)
        .with_bodies(1)
        .with_replay(&Trace::load(saved("viewer.csv"))?);
    assert!(matches!(viewer.with_fps(f64::NAN).run(), Err(sidle_viewer::Error::Input(_))));
    Ok(())
}
