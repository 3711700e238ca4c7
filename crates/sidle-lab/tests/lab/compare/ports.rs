//! External code in a comparison, and the report's words and order.

use sidle::classic::{ClampCircle, Substeps, TileEdge, TilePoint};
use sidle::{Body, Move, Outcome, Probe, Resolver, Shape, Sweep, Vec2, World};
use sidle_judge::FaultKind;
use sidle_lab::compare::{Figures, Place, Source};
use sidle_lab::{Choice, Entry, Error, External, Keys, Runner, SideView};

use super::{choose, quick, room, run};

struct Port<F>(World, F);

impl<F: Fn(&World, Body, Vec2) -> Result<Vec2, Error>> External for Port<F> {
    fn ask(&mut self, body: Body, motion: Vec2) -> Result<Vec2, Error> {
        self.1(&self.0, body, motion)
    }
}

fn port(ask: fn(&World, Body, Vec2) -> Result<Vec2, Error>) -> Choice {
    let start = move |world: &World| Ok(Port(world.clone(), ask));
    Entry::external("port", "", ["--program", "my port"], start).choice()
}

fn first_figures(resolvers: Vec<Choice>) -> Figures {
    run(&quick(resolvers).with_effort(3_000), &room()).resolvers.remove(0).figures.unwrap()
}

#[test]
fn a_faithful_port_of_a_faulty_method_reads_as_faithful() {
    let faithful =
        port(|world, body, by| Ok(world.move_body(&TilePoint::new(), body, by).position()));
    let figures = first_figures(vec![faithful]);
    let likeness = figures.likeness.unwrap();
    assert_eq!((&*likeness.most_like, likeness.moves_differing), ("tile-point", 0));
    assert!(likeness.moves_compared == figures.moves && figures.harm > 1.0);
    assert!(figures.ns_per_step.is_nan());
    assert!(figures.cases[0].command().contains("-r port --program 'my port'"));
}

#[test]
fn a_port_with_a_mistake_shows_a_move_on_which_it_differs() {
    let sticky = port(|world, body, by| {
        let end = world.move_body(&ClampCircle::new(), body, by).position();
        Ok(if body.position.x > 15.0 { body.position } else { end })
    });
    let likeness = first_figures(vec![sticky]).likeness.unwrap();
    assert_eq!(likeness.most_like, "clamp-circle");
    let first = likeness.first_difference.unwrap();
    assert!(first.start[0] > 15.0 && first.end == first.start && first.expected != first.end);
    assert!(first.command_pieces().any(|piece| piece == "-r port,clamp-circle"));
}

#[test]
fn a_method_that_was_named_with_settings_can_be_the_most_like() {
    let careful = port(|world, body, by| {
        Ok(world.move_body(&Substeps::new(TileEdge::new(), 3)?, body, by).position())
    });
    let figures = first_figures([vec![careful], choose("tile-edge:substeps=3")].concat());
    assert_eq!(figures.likeness.unwrap().most_like, "tile-edge:substeps=3");
}

#[test]
fn a_port_that_fails_only_at_speed_fails_the_comparison() {
    let frail = port(|world, body, by| match by.length() > 1.0 {
        true => Err(Error::other("too fast")),
        false => Ok(world.move_body(&Sweep::new(), body, by).position()),
    });
    let result = quick(vec![frail]).with_effort(500).run(&room(), Source::new("room"), |_, _| ());
    assert_eq!(result.unwrap_err().to_string(), "too fast");
}

#[test]
fn a_port_lands_in_a_side_view() {
    let edge = port(|world, body, by| Ok(world.move_body(&TileEdge::new(), body, by).position()));
    let body = Body::rect([2.5, 5.0], [0.8, 0.8]).unwrap();
    let mut runner =
        Runner::new(&edge.in_view(Some(SideView::default())), &room(), vec![body]).unwrap();
    for _ in 0..60 {
        runner.step_keys(&room(), &[Keys::running(-5.0)], 1.0 / 60.0, &mut Probe::off()).unwrap();
    }
    assert!(runner.gaits()[0].is_grounded() && runner.gaits()[0].velocity().y == 0.0);
}

/// Moves as `sweep` does, but is thrown round the top left corner of the room's block.
struct Thrown;

impl Resolver for Thrown {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        if request.position().distance(Vec2::new(5.6, 2.3)) < 0.2 && request.motion().x > 0.0 {
            return Outcome::clear(Vec2::new(5.99, 1.6));
        }
        Sweep::new().resolve(request, probe)
    }
}

#[test]
fn a_throw_round_a_corner_is_a_tunnel_but_no_leak() {
    let report = run(&quick(vec![Entry::new("thrown", "", Thrown).choice()]), &room());
    let figures = report.resolvers[0].figures.as_ref().unwrap();
    assert!(figures.faults[&FaultKind::Tunnel] > 0 && figures.unsafe_speed.is_some());
    assert_eq!(figures.leak_speed, None);
    let mut tunnels = figures.cases.iter().filter(|case| case.fault.kind == FaultKind::Tunnel);
    assert!(tunnels.all(|case| case.place == Place::RoundCorner));

    let jumper = first_figures(choose("tile-edge"));
    assert!(jumper.cases.iter().any(|case| case.place == Place::Through));
}

#[test]
fn the_report_is_sorted_by_harm_and_holds_the_best_classic_s_listing() {
    let comparison = quick(choose("tile-point,tile-edge,sweep")).with_effort(2_000);
    let report = run(&comparison.with_shape(Shape::rect([0.8, 0.8]).unwrap()), &room());
    let order: Vec<_> = report.sheets()[0].rows.iter().map(|row| row[0].clone()).collect();
    assert_eq!(order, ["sweep", "tile-edge", "tile-point"]);
    assert_eq!(report.resolvers[0].id, "tile-point", "the JSON keeps the order asked for");
    assert!(report.reason.as_ref().unwrap().contains("Rust"));
    assert!(report.html().unwrap().contains("def move_along(level: Level, start: Point"));
}
