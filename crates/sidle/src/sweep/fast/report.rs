//! Telling a listener about a quick move, working back from its outcome.

use glam::Vec2;

use crate::cast::UP;
use crate::{Contact, Mark, Move, Outcome, Probe};

#[inline(always)]
pub(in crate::sweep) fn reported(
    request: &Move<'_>,
    outcome: Outcome,
    probe: &mut Probe<'_>,
) -> Outcome {
    if probe.is_on() {
        // Copies, so that the originals can stay in registers.
        report(&{ *request }, &{ outcome }, probe);
    }
    outcome
}

/// [`reported`] for a move that bends where the first of its axes is blocked.
#[inline(always)]
pub(super) fn reported_by_axes(
    request: &Move<'_>,
    outcome: Outcome,
    probe: &mut Probe<'_>,
) -> Outcome {
    if probe.is_on() {
        report_by_axes(request, &{ outcome }, probe);
    }
    outcome
}

#[cold]
fn report_by_axes(request: &Move<'_>, outcome: &Outcome, probe: &mut Probe<'_>) {
    let (start, motion, end) = (request.position(), request.motion(), outcome.position());
    // Rounding can put the end a little past the target.
    let share = |normal: &Vec2| ((end - start).dot(*normal) / motion.dot(*normal)).min(1.0);
    let Some(first) = outcome.normals().min_by(|a, b| share(a).total_cmp(&share(b))) else {
        return report(request, outcome, probe);
    };
    let bend = Vec2::select(first.cmpne(Vec2::ZERO), end, start + motion * share(&first));
    report_path(request, &[start, bend, end], probe);
    let mut contacts = [bend, end].map(|at| contact(request, at, first));
    if contacts[0].map(|it| it.obstacle) == contacts[1].map(|it| it.obstacle) {
        contacts[1] = None;
    }
    let others = outcome.normals().filter(|it| *it != first).map(|it| contact(request, end, it));
    report_contacts(request, contacts.into_iter().chain(others), probe);
}

#[cold]
fn report(request: &Move<'_>, outcome: &Outcome, probe: &mut Probe<'_>) {
    let end = outcome.position();
    report_path(request, &[request.position(), end], probe);
    report_contacts(request, outcome.normals().map(|normal| contact(request, end, normal)), probe);
}

fn report_path(request: &Move<'_>, points: &[Vec2], probe: &mut Probe<'_>) {
    let world = request.world;
    probe.mark("searched area", || {
        let swept = request.body.swept_bounds(request.motion());
        let [first, last] = [swept.min, swept.max].map(|at| world.cell_bounds(world.cell_at(at)));
        Mark::Area(first.union(last))
    });
    for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
        probe.mark("path", || Mark::Arrow(leg[0], leg[1]));
        probe.waypoint(leg[1]);
    }
}

fn report_contacts(
    request: &Move<'_>,
    contacts: impl Iterator<Item = Option<Contact>>,
    probe: &mut Probe<'_>,
) {
    for contact in contacts.flatten() {
        probe.report_contact(contact, request.shape().half_size().min_element());
    }
}

fn contact(request: &Move<'_>, position: Vec2, normal: Vec2) -> Option<Contact> {
    request.contact_at(position, normal, UP)
}
