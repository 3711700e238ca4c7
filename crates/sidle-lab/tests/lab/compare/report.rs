//! Repeatability, the recommendation, the page and the assertion.

use serde_json::Value;
use sidle::classic::{ClampCircle, TilePoint};
use sidle::{Move, Outcome, Probe, Resolver, Shape, Status, Sweep, Vec2, World};
use sidle_judge::FaultKind;
use sidle_lab::compare::{Comparison, Source};
use sidle_lab::{Choice, Entry, Error, assert_no_faults};

use super::{choose, quick, room, run};
use crate::Ghost;

/// A resolver that answers from the request alone.
struct Broken(fn(&Move<'_>) -> Outcome);

impl Resolver for Broken {
    fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
        self.0(request)
    }
}

fn named(id: &str, resolver: impl Resolver + Send + Sync + 'static) -> Choice {
    Entry::new(id, "", resolver).choice()
}

/// Every resolver's figures, but for the times.
fn untimed(comparison: &Comparison, threads: usize) -> Value {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut json =
        serde_json::to_value(pool.install(|| run(comparison, &room()).resolvers)).unwrap();
    for resolver in json.as_array_mut().unwrap() {
        assert!(resolver["ns_per_step"].take().is_number());
    }
    json
}

#[test]
fn the_faults_depend_on_the_seed_alone() {
    let comparison = quick(choose("tile-point,extract-slide")).with_effort(4_000);
    let first = untimed(&comparison, 1);
    assert_eq!(first, untimed(&comparison.clone().with_seconds(0.05), 5));
    assert_ne!(first, untimed(&comparison.with_seed(1), 1));
}

#[test]
fn the_recommendation_follows_the_figures_and_not_the_ids() {
    let swapped = vec![named("sweep", TilePoint::new()), named("tile-point", Sweep::new())];
    let report = run(&quick(swapped), &room());
    assert_eq!(report.recommended.as_deref(), Some("tile-point"));
    assert_eq!(report.recommended_classic, None);
}

#[test]
fn the_best_classic_depends_on_the_body() {
    let best = |shape| {
        let comparison = quick(choose("clamp-circle,tile-edge,sweep")).with_shape(shape);
        run(&comparison, &room()).recommended_classic.unwrap()
    };
    assert_eq!(best(Shape::circle(0.4).unwrap()), "clamp-circle");
    assert_eq!(best(Shape::rect([0.8, 0.8]).unwrap()), "tile-edge");
}

#[test]
fn a_resolver_that_never_moves_scores_worst() {
    let statue = named("statue", Broken(|request| Outcome::cancelled(request.position())));
    let report = run(&quick(vec![statue, named("ghost", Ghost)]), &room());
    assert_eq!(report.resolvers[0].figures.as_ref().unwrap().harm, 100.0);
    assert_eq!(report.recommended.as_deref(), Some("ghost"));
}

#[test]
fn a_resolver_that_returns_nan_is_reported_and_breaks_nothing() {
    let lost = named("lost", Broken(|_| Outcome::clear(Vec2::NAN)));
    let report = run(&quick(vec![lost]).with_effort(500), &room());
    assert!(report.resolvers[0].figures.as_ref().unwrap().faults[&FaultKind::Invalid] > 0);
    assert!(!report.html().unwrap().contains("NaN"));
}

#[test]
fn an_unsupported_body_is_not_taken_for_no_faults() {
    let picky = Broken(|request| Outcome::new(request.position(), Status::Unsupported));
    let report = run(&quick(vec![named("picky", picky), named("ghost", Ghost)]), &room());
    assert_eq!(report.recommended.as_deref(), Some("ghost"));
    assert_eq!(report.sheets()[0].rows[1], ["picky", "not supported"]);
    let json = serde_json::to_value(&report.resolvers[0]).unwrap();
    assert!(json["supported"] == false && json["faults"].is_null());
}

#[test]
fn an_engine_that_cannot_take_the_level_leaves_the_others_their_figures() {
    let refuse = |_: &Choice, _: &World| Err::<Ghost, _>(Error::other("too many walls"));
    let engine = Entry::engine("engine", "", [], refuse).choice();
    let report = run(&quick(vec![engine, named("ghost", Ghost)]), &room());
    assert!(report.resolvers[0].figures.is_none() && report.resolvers[1].figures.is_some());
    assert!(report.notes[0].contains("too many walls"));
}

#[test]
fn a_scanning_resolver_gets_fewer_moves_on_a_large_map_and_the_report_says_so() {
    let world = World::from_fn(128, 128, |x, y| x % 7 == 0 && y % 5 == 0).unwrap();
    let report = run(&quick(choose("aabb-scan,tile-edge")).with_effort(2_000), &world);
    let moves = |index: usize| report.resolvers[index].figures.as_ref().unwrap().moves;
    assert!(3 * moves(0) < moves(1));
    assert!(report.notes[0].starts_with("aabb-scan scans"), "{:?}", report.notes);
}

#[test]
fn a_crowd_adds_its_overlap_and_cost() {
    let report =
        run(&quick(choose("sweep")).with_effort(500).with_seconds(60.0).with_bodies(40), &room());
    let crowd = report.resolvers[0].crowd.as_ref().unwrap();
    assert!(crowd.bodies == 40 && crowd.ns_per_body_step > 0.0);
    assert!(crowd.answers.overlap.is_some() && crowd.answers.penetration < 0.001);
    assert_eq!(report.sheets().len(), 3);
}

#[test]
fn cases_are_short() {
    let report = run(&quick(choose("aabb-scan,clamp-circle")), &room());
    for verdict in &report.resolvers {
        let figures = verdict.figures.as_ref().unwrap();
        let hunted: Vec<_> = figures.cases.iter().filter(|case| case.at_speed.is_none()).collect();
        assert!(hunted.len() > 3 && hunted.iter().all(|case| case.fault.step <= 4), "{hunted:?}");
    }
}

#[test]
fn names_stay_text_on_the_page() {
    let source =
        Source::new("<script>alert(1)</script>.tmx").with_flag("--level", Some("\"><img src=x>"));
    let report = quick(choose("tile-point")).run(&room(), source, |_, _| ()).unwrap();
    let page = report.html().unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img src=x&gt;"));
    assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("<link"));
}

#[test]
fn bad_settings_and_a_level_with_no_room_are_refused() {
    let refusal = |comparison: Comparison, world: &World| {
        comparison.run(world, Source::new("room.txt"), |_, _| ()).unwrap_err()
    };
    let usual = || quick(choose("sweep"));
    for speed in [0.0, -1.0, f64::NAN, 1e30] {
        assert!(refusal(usual().with_speed(speed), &room()).to_string().contains("step's length"));
    }
    assert!(refusal(usual().with_fps(0.0), &room()).to_string().contains("steps a second"));
    assert!(matches!(refusal(usual(), &World::from_rows(["##"]).unwrap()), Error::NoRoom));
}

#[test]
#[should_panic(expected = "the resolver has bump")]
fn the_assertion_names_the_fault() {
    assert_no_faults(ClampCircle::new(), &room(), Shape::circle(0.4).unwrap());
}
