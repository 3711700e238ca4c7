use sidle::{Move, Outcome, Probe, Resolver};
use sidle_judge::FaultKind;
use sidle_lab::bench::{Answers, Bench, Trial, Workload};
use sidle_lab::{Choice, Entry, Registry};

use crate::Ghost;

fn workload(name: &str, bodies: usize) -> Workload {
    Workload::named(name).unwrap().with_bodies(bodies)
}

fn sweep() -> Choice {
    Registry::builtin().choose("sweep").unwrap()
}

fn answers(workload: Workload, choice: &Choice, is_parallel: bool) -> Answers {
    Trial::new(&workload.course().unwrap(), choice, is_parallel).unwrap().check().unwrap()
}

#[test]
fn a_sound_mover_covers_three_quarters_of_the_walk() {
    let walk = answers(workload("walk", 1000), &sweep(), false);
    assert!((0.755..0.775).contains(&walk.covered) && walk.penetration < 1e-4, "{walk:?}");
    let wall = answers(workload("wall", 50), &sweep(), false);
    assert!((0.69..0.71).contains(&wall.covered), "{wall:?}");
}

#[test]
fn the_hash_is_the_same_by_any_call_on_any_threads_and_on_a_larger_map() {
    let hash =
        |name, is_parallel| answers(workload(name, 1100).with_side(48), &sweep(), is_parallel).hash;
    let walk = hash("walk", false);
    for (name, is_parallel) in [("walk", true), ("walk-batch", true), ("walk-large", false)] {
        assert_eq!(hash(name, is_parallel), walk, "{name}");
    }
    assert_ne!(hash("walk-box", false), walk);
}

#[test]
fn other_kinds_of_tile_make_the_same_work_where_they_block_alike() {
    let covered = |name| answers(workload(name, 200).with_side(48), &sweep(), false).covered;
    assert!((covered("walk-layered") - covered("walk")).abs() < 0.005);
    assert!((covered("wall-one-way") - covered("wall")).abs() < 0.005);
    assert!(covered("walk-one-way") > covered("walk") + 0.1);
}

#[test]
fn the_judge_counts_the_faults_of_a_workload() {
    let ghost = Entry::new("ghost", "", Ghost).choice();
    let [walk, one_way] = ["walk", "wall-one-way"].map(|name| workload(name, 20).course().unwrap());
    assert_eq!(walk.faults(&sweep()).unwrap(), [].into());
    assert_eq!(one_way.faults(&sweep()).unwrap(), [].into());
    assert_eq!(one_way.faults(&ghost).unwrap()[&FaultKind::Tunnel], 20);
}

#[test]
fn the_maps_are_as_described() {
    let shapes = workload("shapes", 1).course().unwrap();
    assert_eq!(shapes.world().shapes().count(), 5000);
    let crowd = workload("crowd", 10_000).course().unwrap();
    let side = crowd.world().columns() as i32;
    let is_floor = |at: &i32| crowd.world().tile([at % side, at / side]) == sidle::Material::EMPTY;
    let cover =
        10_000.0 * std::f64::consts::PI * 0.16 / (0..side * side).filter(is_floor).count() as f64;
    assert!((cover - 0.3).abs() < 0.005, "{cover}");
}

#[test]
fn the_check_catches_a_resolver_that_is_fast_because_it_is_wrong() {
    struct Statue;
    impl Resolver for Statue {
        fn resolve(&self, request: &Move<'_>, _: &mut Probe<'_>) -> Outcome {
            Outcome::clear(request.position())
        }
    }
    let doubt = |entry: Entry| answers(workload("walk", 20), &entry.choice(), false).doubt();
    assert_eq!(doubt(Entry::new("ghost", "", Ghost)), Some("enters walls"));
    assert_eq!(doubt(Entry::new("statue", "", Statue)), Some("barely moves"));
    assert_eq!(doubt(sweep().entry().clone()), None);
}

#[test]
fn ratios_are_to_the_faster_engine() {
    let engine = |id| Entry::engine(id, "", [], |_, _| Ok(Ghost)).choice();
    let bench = Bench::new(&[workload("walk", 20)], &[sweep(), engine("a"), engine("b")]);
    let results = bench.run(|_, _| ()).unwrap().results;
    let fastest = results[1].ns_per_body_step.min(results[2].ns_per_body_step);
    for result in &results {
        assert_eq!(result.versus_engine, Some(fastest / result.ns_per_body_step));
    }
}

#[test]
fn with_no_time_a_resolver_gets_the_fewest_bodies_and_the_report_says_so() {
    let bench = Bench::new(&[workload("walk", 64), workload("crowd", 64)], &[sweep()]);
    let results = bench.with_seconds(0.0).run(|_, _| ()).unwrap().results;
    let counts = Vec::from_iter(results.iter().map(|one| (one.bodies, one.workload_bodies)));
    assert_eq!(counts, [(1, 64), (16, 64)]);
    assert!(results[0].answers.overlap.is_none() && results[1].answers.overlap.is_some());
}
