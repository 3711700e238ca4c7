//! Body queries, and the options of a crowd.

use std::process::Command;

use serde_json::Value;
use sidle::{
    Body, BodyIndex, Crowd, Error, Hit, Layers, ObstacleId, Rect, Status, Sweep, Vec2, World,
};

fn sidle(line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    let output = command.args(line.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&sidle(line)).unwrap()
}

#[test]
fn an_index_finds_bodies() -> Result<(), Error> {
    let world = World::from_rows(["........#..."])?;
    let zombie = Body::circle([0.0, 0.0], 0.4)?;
    let mut index = BodyIndex::new();
    index.update(&[5.5, 2.5, 10.5].map(|x| zombie.with_position([x, 0.5])));

    assert!(index.in_area(Rect::new([5.0, 0.0], [11.0, 1.0]), Layers::ALL).eq([0, 2]));
    assert!(index.overlapping(zombie.with_position([2.0, 0.5])).eq([1]));
    assert_eq!(index.nearest([9.0, 0.5], f32::INFINITY, Layers::ALL), Some(2));

    let bullet = Body::circle([0.5, 0.5], 0.1)?;
    let first: Option<Hit> = index.cast_body(&world, bullet, [50.0, 0.0]);
    assert_eq!(first.map(|hit| hit.obstacle), Some(ObstacleId::Body(1)));
    let each = index.cast_bodies(&world, [(bullet, Vec2::X), (bullet, Vec2::X * 50.0)]);
    assert!(each.eq([None, first]));
    let all = index.cast_body_through(&world, bullet, [50.0, 0.0]).map(|hit| hit.obstacle);
    assert!(all.eq([ObstacleId::Body(1), ObstacleId::Body(0), ObstacleId::Tile([8, 0].into())]));
    Ok(())
}

#[test]
fn with_right_of_way_the_body_behind_waits() -> Result<(), Error> {
    let mut bodies = [Body::circle([0.5, 0.5], 0.5)?, Body::circle([1.5, 0.5], 0.5)?];
    let mut crowd = Crowd::new().with_right_of_way(true);
    crowd.step(&World::new(4, 1)?, &Sweep::new(), &mut bodies, &[Vec2::X * 0.25; 2])?;
    assert_eq!(bodies.map(|body| body.position.x), [0.5, 1.75]);
    assert_eq!(crowd.statuses(), [Status::Blocked, Status::Clear]);
    Ok(())
}

#[test]
fn a_crowd_reports_contacts_on_request() -> Result<(), Error> {
    let mut bodies = [Body::circle([0.5, 1.5], 0.5)?, Body::circle([3.0, 1.5], 0.5)?];
    let mut crowd = Crowd::new().with_contacts(true);
    crowd.step(&World::new(4, 3)?, &Sweep::new(), &mut bodies, &[Vec2::X; 2])?;
    let contacts: Vec<(usize, sidle::Contact)> = crowd.contacts().collect();
    assert!(matches!(contacts[..], [(1, contact)] if contact.normal == Vec2::NEG_X));
    Ok(())
}

#[test]
fn trace_and_compare_take_right_of_way() {
    let folder = tempfile::tempdir().unwrap();
    let [level, moves] = ["level.txt", "moves.csv"].map(|name| folder.path().join(name));
    std::fs::write(&level, "########\n#......#\n#......#\n#......#\n########\n").unwrap();
    std::fs::write(&moves, "0.25,0\n").unwrap();
    let (level, moves) = (level.display(), moves.display());

    let trace =
        format!("trace {level} -r sweep --radius 0.5 --start 2,2 --start 3.2,2 --moves {moves}");
    assert!(sidle(&trace).contains("1,0,0.25,0,2.25,2,clear"));
    assert!(sidle(&format!("{trace} --right-of-way")).contains("1,0,0.25,0,2,2,blocked"));

    let hash = |flag| {
        let report =
            json(&format!("compare {level} -r sweep --bodies 12 --effort 100 --json {flag}"));
        report["resolvers"][0]["crowd"]["hash"].as_str().unwrap().to_owned()
    };
    assert_ne!(hash(""), hash("--right-of-way"));
}

#[test]
fn the_door_workload_counts_exits() {
    let result = &json("bench -w door -r sweep --json")["results"][0];
    assert!(
        result["bodies"] == 150 && result["exits_per_second"].as_f64() >= Some(3.0),
        "{result}"
    );
    let result = &json("bench -w door -r sweep --radius 0.6 --bodies 5 --json")["results"][0];
    assert_eq!(result["exits_per_second"], 0.0);
}

#[test]
fn the_mixed_crowd_runs_under_sweep_and_the_engines() {
    let engines = cfg!(all(feature = "rapier", feature = "box2d"));
    let resolvers = if engines { "sweep,rapier,box2d" } else { "sweep" };
    let report = json(&format!("bench -w crowd-mixed -r {resolvers} --bodies 200 --json"));
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), resolvers.split(',').count());
    for result in results {
        assert!((0.3..1.1).contains(&result["covered"].as_f64().unwrap()), "{result}");
    }
    assert!(results[0]["penetration"].as_f64().unwrap() < 1e-4);
}

#[test]
fn a_resolver_says_whether_it_only_slides() -> Result<(), Error> {
    use sidle::{Platformer, Resolver};

    assert!(Sweep::new().only_slides());
    assert!(!Sweep::new().with_nudge(0.3)?.only_slides());
    assert!(!Platformer::new().only_slides());
    Ok(())
}
