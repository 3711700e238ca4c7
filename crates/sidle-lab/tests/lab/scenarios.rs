use std::collections::BTreeSet;

use sidle::{Body, Shape, World};
use sidle_judge::{FaultKind, Judge};
use sidle_lab::{Choice, Error, Registry, Runner, Scenario, Stage, bridge, scatter};

/// Plays a stage, showing each step's motions and bodies to `watch`.
fn play(stage: &Stage, choice: &Choice, fps: u32, mut watch: impl FnMut(&[sidle::Vec2], &[Body])) {
    let mut runner = Runner::new(choice, &stage.world, stage.bodies.clone()).unwrap();
    let mut motions = Vec::new();
    for step in 0..stage.script.steps(fps) {
        stage.script.motions(step, fps, runner.bodies(), &mut motions);
        runner.step(&stage.world, &motions).unwrap();
        watch(&motions, runner.bodies());
    }
}

fn faults(scenario: &Scenario, choice: &Choice) -> BTreeSet<FaultKind> {
    let stage = scenario.stage(None, None).unwrap();
    let (scene, body) = (bridge::scene(&stage.world).unwrap(), stage.bodies[0]);
    let mut judge = Judge::new(bridge::shape(body.shape()).unwrap(), bridge::point(body.position));
    let mut found = BTreeSet::new();
    play(&stage, choice, 60, |motions, bodies| {
        let (motion, end) = (bridge::point(motions[0]), bridge::point(bodies[0].position));
        found.extend(judge.step(&scene, motion, end).into_iter().map(|fault| fault.kind));
    });
    found
}

/// The deepest that one of the bodies is in a wall.
fn penetration(world: &World, bodies: &[Body]) -> f64 {
    let scene = bridge::scene(world).unwrap();
    let depth = |body: &Body| {
        scene.penetration(bridge::shape(body.shape()).unwrap(), bridge::point(body.position))
    };
    bodies.iter().map(depth).fold(0.0, f64::max)
}

fn sweep() -> Choice {
    Registry::builtin().choose("sweep").unwrap()
}

#[test]
fn each_provokes_its_fault_in_a_classic_and_none_in_sweep() {
    let mut classics = Registry::builtin().choices();
    classics.retain(|choice| choice.entry().is_classic());
    for scenario in Scenario::all().iter().filter(|it| !it.is_crowd() && !it.is_side_view()) {
        let (name, kind) = (scenario.name(), scenario.fault().unwrap());
        assert!(classics.iter().any(|one| faults(scenario, one).contains(&kind)), "{name}");
        assert_eq!(faults(scenario, &sweep()), BTreeSet::new(), "{name}");
    }
}

#[test]
fn there_is_one_for_each_kind_of_fault() {
    let kinds: BTreeSet<_> = Scenario::all().iter().filter_map(Scenario::fault).collect();
    assert_eq!(kinds, FaultKind::ALL.iter().copied().collect());
}

#[test]
fn the_script_asks_for_the_same_distance_at_any_frame_rate() {
    for scenario in Scenario::all().iter().filter(|it| !it.is_crowd() && !it.is_side_view()) {
        let stage = scenario.stage(None, None).unwrap();
        let [slow, fast] = [10, 240].map(|fps| {
            let mut asked = 0.0;
            play(&stage, &sweep(), fps, |motions, _| asked += motions[0].length());
            asked
        });
        assert!((slow - fast).abs() < 1e-3, "{}: {slow} and {fast}", scenario.name());
    }
}

#[test]
fn a_crowd_of_any_size_and_shape_starts_clear_of_the_walls() {
    let shapes = [None, Shape::circle(0.1).ok(), Shape::rect([1.5, 0.7]).ok()];
    for scenario in Scenario::all().iter().filter(|scenario| scenario.is_crowd()) {
        for (count, shape) in [1, 2, 77, 2000].into_iter().flat_map(|n| shapes.map(|one| (n, one)))
        {
            let stage = scenario.stage(shape, Some(count)).unwrap();
            assert_eq!(stage.bodies.len(), count);
            assert!(penetration(&stage.world, &stage.bodies) < 1e-4, "{}", scenario.name());
        }
        assert!(scenario.stage(None, Some(usize::MAX)).is_err());
        assert!(scenario.stage(Shape::circle(1e9).ok(), None).is_err());
    }
}

#[test]
fn the_crowds_get_where_they_are_going() {
    let ends = |name| {
        let stage = Scenario::named(name).unwrap().stage(None, Some(20)).unwrap();
        let mut last = Vec::new();
        play(&stage, &sweep(), 30, |_, bodies| bodies.clone_into(&mut last));
        assert!(penetration(&stage.world, &last) < 1e-4, "{name}");
        (stage.world.bounds(), Vec::from_iter(last.iter().map(|body| body.position)))
    };
    let (map, funnel) = ends("funnel");
    assert!(funnel.iter().filter(|end| end.x > map.max.x - 6.0).count() >= 10);
    let (map, streams) = ends("streams");
    assert!(streams.iter().step_by(2).filter(|end| end.x > map.centre().x).count() >= 6);
    let (map, pile) = ends("pile");
    assert!(pile.iter().all(|end| end.distance(map.max) < 7.0));
    let (_, horde) = ends("horde");
    assert!(horde.iter().filter(|end| end.distance(horde[0]) < 8.0).count() >= 10);
}

#[test]
fn scattered_bodies_keep_apart_until_the_level_is_full() {
    let world = World::from_rows(["#.#.", "#...", "##.#"]).unwrap();
    let shape = Shape::rect([1.0, 1.0]).unwrap();
    let cells = |count| {
        let places = scatter(&world, shape, count, 5).unwrap();
        assert_eq!(places.len(), count);
        assert!(places.iter().all(|&at| world.tile(world.cell_at(at)) == sidle::Material::EMPTY));
        BTreeSet::from_iter(places.iter().map(|&at| world.cell_at(at).to_array())).len()
    };
    assert_eq!([cells(0), cells(4), cells(6), cells(20)], [0, 4, 6, 6]);
    assert!(matches!(scatter(&world, Shape::circle(1.0).unwrap(), 1, 5), Err(Error::NoRoom)));
}

#[test]
fn a_crowd_on_a_large_level_gathers_round_the_player() {
    let player = Body::circle([900.0, 20.0], 0.4).unwrap();
    let stage = Stage::scattered(World::new(1024, 1024).unwrap(), player, 100, 1).unwrap();
    assert_eq!((stage.bodies.len(), stage.bodies[0]), (100, player));
    let distance = |body: &Body| body.position.distance(player.position);
    assert!(stage.bodies[1..].iter().all(|body| (0.8..20.0).contains(&distance(body))));
}
