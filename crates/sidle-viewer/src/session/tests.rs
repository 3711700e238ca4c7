use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sidle::{Material, Move, Outcome, Probe, Resolver, Shape, Vec2, World};
use sidle_judge::{FaultKind, Trace};
use sidle_lab::{Entry, Registry, Scenario, SideView, bridge};
use sidle_levels::{Level, LoadOptions};

use super::history::MAX_BYTES;
use super::*;
use crate::Viewer;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The start is (1.5, 1.5), and a body of the usual size is flush with the far wall at x = 6.6.
fn room() -> Level {
    let rows = ["########", "#......#", "#......#", "#......#", "########"];
    Level::new("room", World::from_rows(rows).unwrap()).with_spawn([1.5, 1.5])
}

fn viewer_of(registry: Registry, resolvers: &str) -> Viewer {
    let choices = registry.choose_list(resolvers).unwrap();
    Viewer::new(registry).with_level(room(), LoadOptions::default()).with_resolvers(choices)
}

fn viewer(resolvers: &str) -> Viewer {
    viewer_of(Registry::builtin(), resolvers)
}

fn open(viewer: Viewer) -> Session {
    let mut session = viewer.into_session(Host::Desktop).unwrap();
    session.wait(PATIENCE);
    session
}

fn scenario(name: &str, resolvers: &str) -> Session {
    open(viewer(resolvers).with_scenario(Scenario::named(name).unwrap()))
}

fn leg(motion: Vec2, steps: u64) -> Leg {
    Leg { motion, steps, is_dropping: false }
}

fn ids(session: &Session) -> Vec<&str> {
    session.panes().iter().map(|pane| pane.driver().id()).collect()
}

/// Holds a direction for so many sixtieths of a second, and lets go.
fn hold(session: &mut Session, direction: [f32; 2], frames: u32) {
    session.clock.steer(direction.into(), false);
    (0..frames).for_each(|_| session.advance(1.0 / 60.0));
    session.clock.steer(Vec2::ZERO, false);
    session.wait(PATIENCE);
}

#[track_caller]
fn assert_at(session: &mut Session, pane: usize, expected: [f32; 2]) {
    session.wait(PATIENCE);
    let found = session.frame(pane).player();
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} is not {expected:?}");
}

fn faults(session: &Session, pane: usize, kind: FaultKind) -> u64 {
    session.frame(pane).tally[kind.index()]
}

#[test]
fn the_player_walks_at_2_tiles_a_second_and_runs_at_5_at_any_frame_rate() {
    for fps in [10.0, 60.0, 240.0] {
        let mut session = open(viewer("sweep").with_fps(fps));
        hold(&mut session, [1.0, 1.0], 60);
        assert_at(&mut session, 0, [1.5 + 2.0_f32.sqrt(); 2]);
        assert_eq!(session.cursor(), fps as u64);

        session.restart();
        session.clock.steer(Vec2::X, true);
        (0..5).for_each(|_| session.advance(0.2));
        assert_at(&mut session, 0, [6.5, 1.5]);
    }
}

#[test]
fn a_tap_between_two_steps_still_takes_one() {
    let mut session = open(viewer("sweep"));
    session.clock.steer(Vec2::X, false);
    session.clock.tap();
    hold(&mut session, [0.0, 0.0], 30);
    assert_at(&mut session, 0, [1.5 + 2.0 / 60.0, 1.5]);
}

#[test]
fn time_stops_while_nothing_moves_but_not_while_a_body_drifts() {
    let mut session = open(viewer("sweep,centroid-disk"));
    hold(&mut session, [-1.0, 0.0], 60);
    let pressed = session.frame(1).player().x;
    (0..5000).for_each(|_| hold(&mut session, [0.0, 0.0], 1));
    assert!(!session.is_playing() && session.cursor() < 5000);
    assert!(pressed < 1.35 && session.frame(1).player().x > 1.39);
    assert!(faults(&session, 1, FaultKind::Drift) > 0);
    assert_eq!(session.frame(0).tally, frame::Tally::default());
}

#[test]
fn switching_a_resolver_plays_the_same_input_again() {
    let mut session = open(viewer("sweep,aabb-scan"));
    hold(&mut session, [1.0, -1.0], 60);
    let slid = session.frame(0).player();
    assert!(slid.x - session.frame(1).player().x > 1.0);

    session.set_driver(1, session.panes()[0].driver().clone());
    assert_at(&mut session, 1, slid.to_array());
    assert_eq!(session.frame(1).tally, frame::Tally::default());
}

#[test]
fn scrubbing_keeps_the_future_until_a_key_takes_over() {
    let mut session = open(viewer("sweep"));
    hold(&mut session, [1.0, 0.0], 90);
    session.seek(30);
    assert_at(&mut session, 0, [2.5, 1.5]);
    session.toggle_pause();
    hold(&mut session, [0.0, 0.0], 30);
    assert_at(&mut session, 0, [3.5, 1.5]);

    hold(&mut session, [0.0, 1.0], 15);
    assert_at(&mut session, 0, [3.5, 2.0]);
    assert_eq!(session.span(), 0..=75);
}

#[test]
fn a_pause_holds_against_the_keys_and_a_single_step_uses_them() {
    let mut session = open(viewer("sweep").with_fps(10.0));
    session.toggle_pause();
    hold(&mut session, [1.0, 0.0], 60);
    assert_at(&mut session, 0, [1.5, 1.5]);
    session.clock.steer(Vec2::X, false);
    session.step_forward();
    assert_at(&mut session, 0, [1.7, 1.5]);
}

#[test]
fn a_lag_spike_takes_a_classic_through_a_thin_wall() {
    let mut session = scenario("thin-wall", "clamp-circle,sweep");
    session.seek(50);
    session.spike();
    session.seek(u64::MAX);
    assert_at(&mut session, 1, [4.95, 2.5]);
    assert_eq!(faults(&session, 0, FaultKind::Tunnel), 1);

    session.seek(0);
    assert!(session.seek_fault(true).is_some());
    assert_eq!((session.cursor(), session.selected()), (51, 0));
}

#[test]
fn every_scenario_plays_and_gives_way_to_the_keys() {
    let mut session = open(viewer("tile-edge,sweep"));
    for scenario in Scenario::all() {
        session.set_source(Source::Scenario(scenario)).unwrap();
        hold(&mut session, [0.0, 0.0], 5);
        assert!(!session.is_steered() && session.frame(1).step == 5, "{}", scenario.name());
        hold(&mut session, [-1.0, 0.0], 1);
        assert!(session.is_steered());
        assert!((session.frame(1).motion().x + 2.0 / 60.0).abs() < 1e-7);
    }
}

#[test]
fn a_change_to_a_scenario_shows_the_same_moment_again() {
    let mut session = scenario("thin-wall", "sweep");
    session.seek(90);
    session.set_shape(Shape::circle(0.25).unwrap()).unwrap();
    assert_at(&mut session, 0, [5.2, 2.5]);
    session.set_timing(Timing { fps: 20.0, ..session.timing() });
    session.paint(Vec2::new(4.5, 1.5), Vec2::new(4.5, 3.5), Material::SOLID);
    assert_at(&mut session, 0, [3.75, 2.5]);
    assert_eq!(session.cursor(), 30);
}

#[test]
fn painted_walls_block_have_no_pinch_and_can_be_undone() {
    let mut session = open(viewer("sweep"));
    session.paint(Vec2::new(3.5, 1.5), Vec2::new(5.5, 3.5), Material::SOLID);
    session.end_stroke();
    let rows: Vec<_> = sidle_levels::tile_rows(&session.stage().world).collect();
    assert_eq!(rows[1..4], ["#..##..#", "#...##.#", "#....#.#"]);
    hold(&mut session, [1.0, 0.0], 60);
    assert_at(&mut session, 0, [2.6, 1.5]);
    assert!(session.has_unsaved_edits());

    session.undo_stroke().unwrap();
    hold(&mut session, [1.0, 0.0], 30);
    assert_at(&mut session, 0, [3.6, 1.5]);
    assert!(!session.has_unsaved_edits());
}

#[test]
fn placing_and_gathering_bodies_is_no_fault() {
    let mut session = open(viewer("sweep,aabb-scan"));
    hold(&mut session, [1.0, -1.0], 60);
    let selected = session.frame(0).player();
    session.gather();
    assert_at(&mut session, 1, selected.to_array());
    session.place(Vec2::new(5.5, 2.5));
    hold(&mut session, [-1.0, 0.0], 30);
    assert_eq!(session.frame(1).tally, frame::Tally::default());
    session.restart();
    assert_at(&mut session, 1, [5.5, 2.5]);
}

#[test]
fn a_saved_trace_has_the_faults_of_its_pane_and_replays_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.csv");
    let mut session = open(viewer("aabb-scan"));
    hold(&mut session, [1.0, -1.0], 40);
    std::fs::write(&path, session.trace_csv().unwrap()).unwrap();

    let trace = Trace::load(&path).unwrap();
    assert_eq!(trace.rows().len(), 41);
    let shape = bridge::shape(session.stage().bodies[0].shape()).unwrap();
    let judged = trace.judge(session.stage().scene().unwrap(), shape).len() as u64;
    assert!(judged > 0);
    assert_eq!(judged, session.frame(0).tally.iter().sum::<u64>());

    let replay = open(viewer("aabb-scan,sweep").with_replay(&trace).with_step(40));
    assert_eq!(*replay.panes()[0].driver(), Driver::Trace);
    assert_eq!(replay.frame(0).tally, session.frame(0).tally);
    assert_eq!([0, 1].map(|pane| replay.frame(pane).player()), [session.frame(0).player(); 2]);
    assert!(replay.frame(2).player().x > 2.0 && replay.clock.is_paused);
}

#[test]
fn a_level_is_read_again_when_saved_and_a_broken_save_keeps_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    std::fs::write(&path, "#P..#").unwrap();
    let level = Level::load(&path, &LoadOptions::default()).unwrap();
    let mut session = open(viewer("sweep").with_level(level, LoadOptions::default()));
    session.paint(Vec2::new(3.5, 0.5), Vec2::new(3.5, 0.5), Material::SOLID);
    let mut save = |text: &str| {
        std::fs::write(&path, text).unwrap();
        let began = Instant::now();
        while !session.reload() {
            assert!(began.elapsed() < PATIENCE);
            std::thread::sleep(Duration::from_millis(20));
        }
        let rows: String = sidle_levels::tile_rows(&session.stage().world).collect();
        (rows, session.level_error().is_some())
    };
    assert_eq!(save("#P....#"), ("#..#..#".into(), false));
    assert_eq!(save("#P.?...#"), ("#..#..#".into(), true));
    assert_eq!(save("#P.......#"), ("#..#.....#".into(), false));
}

/// Moves only while the test does not hold its lock, and panics on a move to the left.
struct Gated(Arc<Mutex<()>>);

impl Resolver for Gated {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        drop(self.0.lock());
        assert!(request.motion().x >= 0.0, "this panic is part of the test");
        Outcome::clear(request.target())
    }
}

#[test]
fn a_stalled_or_crashed_resolver_holds_up_no_other_pane() {
    let gate = Arc::new(Mutex::new(()));
    let registry = Registry::builtin().with(Entry::new("gated", "Waits", Gated(gate.clone())));
    let shut = gate.lock();
    let mut session =
        viewer_of(registry.unwrap(), "gated,sweep").into_session(Host::Desktop).unwrap();
    session.clock.steer(Vec2::X, false);
    (0..4).for_each(|_| session.advance(0.25));
    session.wait_for(PATIENCE, |pane| pane.driver().id() == "sweep" && pane.is_working());
    assert_eq!([0, 1].map(|pane| session.panes()[pane].lag(60)), [60, 0]);
    let began = Instant::now();
    while !session.panes()[0].is_slower_than(60.0) {
        assert!(began.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(20));
    }

    drop(shut);
    assert_at(&mut session, 0, [3.5, 1.5]);
    hold(&mut session, [-1.0, 0.0], 30);
    assert!(session.panes()[0].failure().is_some());
    assert_at(&mut session, 1, [2.5, 1.5]);
}

#[test]
fn history_is_bounded_and_a_late_step_can_still_be_opened() {
    let moves = [leg(Vec2::new(1e-5, 0.0), 200_000)];
    let mut session =
        open(viewer("sweep").with_moves(&[Vec2::splat(1.5)], &moves).with_step(199_999));
    assert_eq!(session.frame(0).step, 199_999);
    assert!(session.panes()[0].history().bytes() <= MAX_BYTES);
    let first = *session.span().start();
    assert!(first > 0 && session.tape.first() == first);
    session.seek(0);
    assert_eq!(session.frame(0).step, first);
}

#[test]
fn there_are_always_one_to_nine_panes() {
    let mut session = open(viewer("sweep"));
    hold(&mut session, [1.0, 0.0], 30);
    (0..20).for_each(|_| session.add_pane());
    assert_eq!(session.panes().len(), 9);
    assert_at(&mut session, 8, [2.5, 1.5]);
    (0..20).for_each(|_| session.remove_pane(session.selected()));
    assert_eq!((session.panes().len(), session.selected()), (1, 0));
}

#[test]
fn what_cannot_be_shown_is_refused_with_its_cause() {
    let leaver = b"step,body,dx,dy,x,y\n0,0,0,0,2,2\n0,1,0,0,4,2\n1,0,0,0,2,2\n";
    let moves = |count| viewer("sweep").with_moves(&[Vec2::ONE], &[leg(Vec2::X, count)]);
    for (viewer, cause) in [
        (viewer(&["sweep"; 10].join(",")), "1 to 9 panes"),
        (viewer("sweep").with_bodies(100_001), "1 to 100000 bodies"),
        (viewer("sweep").with_fps(f64::NAN), "steps a second"),
        (
            viewer("sweep").with_replay(&Trace::from_csv(leaver).unwrap()),
            "leaves the trace at step 1",
        ),
        (viewer("sweep").with_speed(0.0), "the speed"),
        (moves(u64::MAX), "up to 1000000 steps"),
        (moves(3).with_step(4), "no step 4"),
    ] {
        let error = viewer.into_session(Host::Desktop).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn right_of_way_changes_a_crowd_and_can_be_switched() {
    let funnel =
        || viewer("sweep").with_scenario(Scenario::named("funnel").unwrap()).with_bodies(40);
    let end = |mut session: Session| {
        session.seek(300);
        session.wait(PATIENCE);
        session.frame(0).positions.clone()
    };
    let polite = end(open(funnel().with_right_of_way(true)));
    assert_ne!(polite, end(open(funnel())));
    let mut switched = open(funnel());
    switched.set_right_of_way(true);
    assert_eq!(polite, end(switched));
}

#[test]
fn the_usual_panes_show_each_scenario_s_fault_and_suit_the_body() {
    let mut session = open(Viewer::new(Registry::builtin()));
    for scenario in Scenario::all() {
        session.set_source(Source::Scenario(scenario)).unwrap();
        // Lifts are the world's work, and the same under every resolver.
        let Some(kind) = scenario.fault().filter(|_| session.stage().lifts.is_empty()) else {
            continue;
        };
        session.seek(u64::MAX);
        session.wait(PATIENCE);
        let is_shown = (0..session.panes().len()).any(|pane| faults(&session, pane, kind) > 0);
        assert!(is_shown, "no pane has {kind} in {}", scenario.name());
    }
    session.set_source(Source::Keys).unwrap();
    session.set_shape(Shape::rect([0.8, 0.8]).unwrap()).unwrap();
    assert_eq!(ids(&session)[0], "tile-edge");
    session.remove_pane(4);
    session.set_shape(Shape::circle(0.4).unwrap()).unwrap();
    assert_eq!(ids(&session), ["tile-edge", "aabb-scan", "tile-point", "centroid-disk"]);
}

#[test]
fn the_next_fault_is_found_after_making_it_on_the_keys() {
    let mut session = open(viewer("aabb-scan"));
    hold(&mut session, [1.0, -1.0], 40);
    assert!(session.seek_fault(true).is_some());
    assert!(session.cursor() < 40 && !session.frame(0).faults.is_empty());
}

#[test]
fn the_eraser_takes_away_a_slope_but_not_its_neighbour() {
    let level = Level::from_bytes("hill", b"#P./\\.#", &LoadOptions::default()).unwrap();
    let mut session = open(viewer("sweep").with_level(level, LoadOptions::default()));
    session.paint([3.1, 0.1].into(), [3.1, 0.1].into(), Material::EMPTY);
    assert_eq!(session.level_text(), "#P..\\.#\n");
    session.undo_stroke().unwrap();
    assert_eq!(session.level_text(), "#P./\\.#\n");
}

#[test]
fn in_a_side_view_every_pane_falls_jumps_on_to_a_ledge_and_drops_off() {
    let rows = "#####\n#...#\n#...#\n#...#\n#---#\n#.P.#\n#...#\n#####";
    let level = Level::from_bytes("ledge", rows.as_bytes(), &LoadOptions::default()).unwrap();
    let viewer = viewer("sweep,tile-edge").with_shape(Shape::rect([0.8, 0.8]).unwrap());
    let mut session = open(viewer.with_level(level, LoadOptions::default()));
    session.set_side_view(true, SideView::new(50.0, 40.0, 3.5).unwrap()).unwrap();
    let mut play = |keys, frames, height| {
        hold(&mut session, keys, frames);
        // Frame by frame, since time stops once every pane is seen to be still.
        (0..120).for_each(|_| hold(&mut session, [0.0, 0.0], 1));
        assert!(!session.is_playing());
        (0..2).for_each(|pane| assert_at(&mut session, pane, [2.5, height]));
    };
    play([0.0, 0.0], 1, 6.6);
    play([0.0, -1.0], 1, 3.6);
    play([0.0, 1.0], 6, 6.6);
    assert_eq!(session.frame(0).tally.iter().sum::<u64>(), 0);

    // The drop is in the trace, so a replay goes down too.
    let trace = Trace::from_csv(&session.trace_csv().unwrap()).unwrap();
    let level = session.setup().opened.level.clone();
    let replay =
        self::viewer("sweep").with_level(level, LoadOptions::default()).with_replay(&trace);
    let mut replay =
        open(replay.with_shape(Shape::rect([0.8, 0.8]).unwrap()).with_step(session.cursor()));
    assert_at(&mut replay, 1, [2.5, 6.6]);
}

#[test]
fn a_lift_carries_the_body_and_a_press_crushes_it() {
    let end = |name| {
        let mut session = scenario(name, "platformer");
        session.seek(u64::MAX);
        session.wait(PATIENCE);
        session.frame(0).clone()
    };
    let (lifted, crushed) = (end("lift"), end("crusher"));
    assert!((lifted.player().y - 2.6).abs() < 1e-3 && lifted.crushes == 0, "{lifted:?}");
    assert_eq!((crushed.crushes, crushed.tally.iter().sum::<u64>()), (1, 0));
}

#[test]
fn a_trace_in_pixels_is_scaled_to_tiles() {
    let trace = Trace::from_csv(b"step,dx,dy,x,y\n0,0,0,24,24\n1,8,0,32,24\n").unwrap();
    let mut session = open(viewer("sweep").with_replay_in_pixels(&trace, 16.0).with_step(1));
    (0..2).for_each(|pane| assert_at(&mut session, pane, [2.0, 1.5]));
}

#[test]
fn with_no_threads_a_pane_that_would_freeze_the_page_stops_and_the_others_go_on() {
    let field = Level::new("field", World::new(4096, 4096).unwrap());
    let viewer = viewer("aabb-scan,sweep").with_level(field, LoadOptions::default());
    let mut session = viewer.with_bodies(10_000).into_session(Host::Browser).unwrap();
    hold(&mut session, [1.0, 0.0], 1);
    assert!(session.panes()[0].failure().unwrap().contains("too slow for a browser"));
    assert_eq!([0, 1].map(|pane| session.frame(pane).step), [0, 1]);
}
