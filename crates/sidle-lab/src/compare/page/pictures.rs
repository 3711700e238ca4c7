//! Maps of where a resolver fails, and pictures of single cases.

use sidle::{Body, Mark, Probe, Rect, Status, Vec2};
use sidle_judge::{Fault, FaultKind};

use super::canvas::{Canvas, INK};
use crate::compare::case::{Case, Ground};
use crate::compare::{Comparison, Finding, Report, Verdict};
use crate::scatter::extent;
use crate::{Choice, Error, Scenario, SideView};

/// In pixels.
const CASE_WIDTH: f32 = 300.0;
const SCENARIO_WIDTH: f32 = 640.0;
/// The floor shown round a case, as a part of the body's size.
const MARGIN: f32 = 0.8;

impl Report {
    /// An SVG picture of one of this report's cases: the body at its start and at the fault, its
    /// path, and dashed, where the last step asked it to go.
    pub fn picture(&self, verdict: &Verdict, finding: &Finding) -> String {
        let Ground { world, shape, .. } = &self.courses[finding.course].ground;
        let (trail, colour) = (&finding.trail, verdict.colour);
        let [before, end] = [2, 1].map(|back| trail[trail.len() - back]);
        let motion = finding.moves.last().map_or(Vec2::ZERO, |leg| leg.motion.into());

        // A body that was thrown far away would leave nothing else to see.
        let reach = 4.0 * (shape.size().max_element() + motion.length()) + 8.0;
        let shown =
            trail.iter().copied().chain([before + motion]).filter(|at| at.distance(before) < reach);
        let area =
            shown.fold(shape.bounds_at(trail[0]), |area, at| area.union(shape.bounds_at(at)));
        let size = area.grown(Vec2::splat(MARGIN * shape.size().max_element())).size();
        let half_width = size.x.max(size.y * 4.0 / 3.0) / 2.0;

        let mut canvas =
            Canvas::new(Rect::around(area.centre(), [half_width, half_width * 0.75]), CASE_WIDTH);
        canvas.walls(world);
        canvas.figure(
            *shape,
            trail[0],
            &format!("fill=\"none\" stroke=\"{colour}\" stroke-opacity=\".7\""),
        );
        canvas.figure(*shape, end, &solid(&colour.to_string()));
        let asked = format!("fill=\"none\" stroke=\"{INK}\" stroke-dasharray=\"4 3\"");
        canvas.figure(*shape, before + motion, &asked);
        canvas.trail(trail, &format!("stroke=\"{colour}\" stroke-width=\"2.5\""));
        canvas.heading(trail[0], finding.moves[0].motion.into());
        canvas.faults(finding.fault.kind, [place(&finding.fault)].into_iter(), 10.0);
        canvas.finish(&format!("{}: {finding}", verdict.id))
    }
}

/// The area of a whole level, with a little of its outside.
pub(super) fn overview(ground: &Ground) -> Rect {
    let area = extent(&ground.world);
    let margin = 0.01 * area.size().max_element();
    // A level of one long row still needs room for the symbols.
    area.grown(
        (0.05 * area.size().max_element() - area.size() / 2.0).max(Vec2::splat(margin.max(0.3))),
    )
}

/// Draws the faults, the gravest on top.
pub(super) fn spots(canvas: &mut Canvas, faults: impl Iterator<Item = Fault> + Clone, size: f32) {
    let (grave, light) = FaultKind::ALL.split_at(FaultKind::Snag.index());
    for &kind in light.iter().rev().chain(grave) {
        let of_kind = faults.clone().filter(|fault| fault.kind == kind);
        canvas.faults(kind, of_kind.map(|fault| place(&fault)), size);
    }
}

/// The symbol of a kind of fault, to stand in a line of text.
pub(super) fn legend_symbol(kind: FaultKind) -> String {
    let mut canvas = Canvas::new(Rect::around(Vec2::ZERO, Vec2::ONE), 16.0);
    canvas.faults(kind, [Vec2::ZERO].into_iter(), 10.0);
    canvas.finish(kind.name())
}

/// An SVG picture of a resolver playing a scenario: its path, the judge's faults, and its working
/// on the last step on which something was in its way.
pub fn illustrate(choice: &Choice, scenario: &Scenario) -> Result<String, Error> {
    let stage = scenario.stage(None, Some(1))?;
    let (player, colour) = (stage.bodies[0], choice.entry().colour().to_string());
    let view = scenario.is_side_view().then(SideView::default);
    let scripted = if view.is_some() { Case::scripted_keys } else { Case::scripted };
    let case = scripted(0, player, &stage.script, Comparison::FPS);
    let ground = Ground::new(stage.world, player.shape(), view)?;
    let mover = choice.clone().in_view(view).build(&ground.world)?;
    let run = ground.run(&mover, &case);
    let case = case.with_input(case.start, run.inputs.iter().copied());

    let working = |(motion, &from): (Vec2, &Vec2)| {
        let mut marks: Vec<Mark> = Vec::new();
        let mut listen = |_: &'static str, mark| marks.push(mark);
        let mut probe = Probe::off().with_marks(&mut listen);
        let body = Body::new(from, ground.shape);
        let outcome = ground.world.move_body_probed(&mover, body, motion, &mut probe);
        let is_telling = outcome.status() != Status::Clear && motion != Vec2::ZERO;
        is_telling.then_some((outcome.position(), marks))
    };
    let working = case.motions().zip(&run.trail).filter_map(working).last();

    let mut canvas = Canvas::new(extent(&ground.world), SCENARIO_WIDTH);
    canvas.walls(&ground.world);
    let outline = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.5\"");
    canvas.figure(ground.shape, case.start, &outline);
    canvas.figure(ground.shape, run.trail[run.trail.len() - 1], &solid(&colour));
    canvas.trail(&run.trail, &format!("stroke=\"{colour}\" stroke-width=\"3\""));
    canvas.heading(
        case.start,
        case.motions().find(|motion| *motion != Vec2::ZERO).unwrap_or_default(),
    );
    if let Some((position, marks)) = working {
        canvas.figure(ground.shape, position, &outline);
        marks.iter().for_each(|mark| canvas.mark(mark, &colour));
    }
    spots(&mut canvas, run.faults.iter().copied(), 10.0);
    Ok(canvas.finish(&format!("{choice} in the scenario {}", scenario.name())))
}

fn solid(colour: &str) -> String {
    format!("fill=\"{colour}\" fill-opacity=\".35\" stroke=\"{colour}\" stroke-width=\"2\"")
}

fn place(fault: &Fault) -> Vec2 {
    Vec2::new(fault.x as f32, fault.y as f32)
}
