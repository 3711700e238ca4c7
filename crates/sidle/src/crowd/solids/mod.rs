//! What no body may be pushed into: the world, and the immovable bodies.
//!
//! Every change of a body's position goes through here, as one of its [`own_moves`] or when its
//! pushes [`settle`]. That is why walls win. Short moves are made in bulk, and checked against the
//! immovable bodies by the [`guards`]. The rest are made singly, among those that a tree finds.

mod deflect;
pub(super) mod guards;
mod near;
pub(super) mod own_moves;
pub(super) mod settle;

use glam::Vec2;

use crate::crowd::form::size_of_shape;
use crate::crowd::neighbours::{Neighbours, USUAL_NEIGHBOURS};
use crate::crowd::workers::bytes;
use crate::crowd::{Step, Watch, is_placed};
use crate::geometry::max;
use crate::pairs::overlap;
use crate::{Body, Move, Neighbour, Outcome, Probe, Rect, Resolver, Status, World};

/// A slide can run a little further than the motion, and a nudge further still.
const PATH_PER_MOTION: f32 = 1.5;

/// The leeway, against the longest move: room for it, and for the pushes of a usual step.
const LEEWAY_PER_MOTION: f32 = 2.0;

/// Bounds on it, against the mean size of the bodies. An idle crowd is still pushed, and with more
/// than the most, each immovable body would have many guards that never act.
const LEAST_LEEWAY: f32 = 0.4;
const MOST_LEEWAY: f32 = 2.0;

/// The bodies whose sizes and detours stand for all.
const SAMPLE: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Solids {
    immovables: Neighbours,
    /// How far from the end of its own move a body can go, and meet no immovable body that it has
    /// no guard for.
    leeway: f32,
    /// Whether some move is too long for that, or is an immovable body's.
    has_single_moves: bool,
    found: Vec<Neighbour>,
}

impl Solids {
    /// Moves the immovable bodies, in index order, each stopped by the others where they then stand.
    pub fn move_immovables(
        &mut self,
        step: Step<'_>,
        bodies: &[Body],
        statuses: &mut [Status],
        watch: &mut Option<Watch<'_, '_>>,
    ) {
        let Step { world, motions, workers } = step;
        let (immovables, mut found) = (&mut self.immovables, std::mem::take(&mut self.found));
        found.reserve(USUAL_NEIGHBOURS);
        let is_moving = |index: usize| motions[index] != Vec2::ZERO && motions[index].is_finite();
        let members =
            bodies.iter().enumerate().filter(|(_, it)| it.is_immovable() && is_placed(it));
        immovables.members.clear();
        immovables.members.extend(members.map(|(index, &body)| Neighbour::standing(index, body)));
        let has_moving = immovables.members.iter().any(|member| is_moving(member.index));
        if has_moving {
            immovables.index(|Neighbour { index, body, .. }| match is_moving(*index) {
                true => range_of(workers.resolver(), &Move::new(world, *body, motions[*index])),
                false => body.bounds(),
            });
        }
        for rank in 0..self.immovables.members.len() {
            let Neighbour { index, body, .. } = self.immovables.members[rank];
            let request = Move::new(world, body, motions[index]).among(index, &[]);
            let outcome = match watch.take_if(|watch| watch.index == index) {
                Some(watch) => self.move_one(workers.resolver(), request, &mut found, watch.probe),
                None if !is_moving(index) => request.run(workers.resolver(), &mut Probe::off()),
                None => self.move_one(workers.resolver(), request, &mut found, &mut Probe::off()),
            };
            self.immovables.members[rank] =
                Neighbour::standing(index, body.with_position(outcome.position()));
            statuses[index] = outcome.status();
        }
        self.immovables.index(|member| member.body.bounds());
        let longest = longest_of(motions);
        self.leeway = leeway_for(step, bodies, longest);
        let are_short = workers.resolver().only_slides() && self.is_short_slide(Vec2::X * longest);
        self.has_single_moves = has_moving || !are_short;
        self.found = found;
    }

    /// Moves one movable body, and reports to the probe.
    pub fn watch(
        &mut self,
        step: Step<'_>,
        bodies: &[Body],
        Watch { index, probe }: Watch<'_, '_>,
    ) {
        let mut found = std::mem::take(&mut self.found);
        let request = Move::new(step.world, bodies[index], step.motions[index]).among(index, &[]);
        let _ = self.move_one(step.workers.resolver(), request, &mut found, probe);
        self.found = found;
    }

    pub fn has_immovables(&self) -> bool {
        !self.immovables.members.is_empty()
    }

    pub fn clear(&mut self) {
        self.has_single_moves = false;
        self.immovables.members.clear();
        self.immovables.index(|member| member.body.bounds());
    }

    pub fn memory(&self) -> usize {
        self.immovables.memory() + bytes(&self.found)
    }

    fn position_of(&self, index: usize) -> Option<Vec2> {
        let members = &self.immovables.members;
        let rank = members.binary_search_by_key(&index, |member| member.index).ok()?;
        Some(members[rank].target)
    }

    /// Makes one move among the immovable bodies that it can meet.
    #[inline]
    pub fn move_one(
        &self,
        resolver: &dyn Resolver,
        request: Move<'_>,
        found: &mut Vec<Neighbour>,
        probe: &mut Probe<'_>,
    ) -> Outcome {
        self.search(resolver, request, found);
        let outcome = self.move_among_found(resolver, request, found);
        if probe.is_on() {
            request.among(request.index(), found).run(resolver, probe)
        } else {
            outcome
        }
    }

    /// How far a body is moved to free it is for the resolver to say. If that takes it to immovable
    /// bodies that it was not shown, the move is made again with those too.
    fn move_among_found(
        &self,
        resolver: &dyn Resolver,
        request: Move<'_>,
        found: &mut Vec<Neighbour>,
    ) -> Outcome {
        loop {
            let outcome = request.among(request.index(), found).run(resolver, &mut Probe::off());
            if outcome.status() != Status::Freed {
                return outcome;
            }
            let (shown, end) = (found.len(), request.body().with_position(outcome.position()));
            let range = range_of(resolver, &request.with_body(end));
            self.immovables.add_found(&end, range, found, |other| is_in_way(&request, other));
            if found.len() == shown {
                return outcome;
            }
        }
    }

    /// Replaces `found` with the immovable bodies that a move can meet.
    #[inline]
    pub fn search(&self, resolver: &dyn Resolver, request: Move<'_>, found: &mut Vec<Neighbour>) {
        let range = range_of(resolver, &request);
        self.immovables.search(&request.body, range, found, |other| is_in_way(&request, other));
    }
}

fn leeway_for(Step { world, motions, workers }: Step<'_>, bodies: &[Body], longest: f32) -> f32 {
    let (mut sizes, mut count, mut detour) = (0.0, 0.0, 0.0);
    for (body, &motion) in bodies.iter().zip(motions).step_by(bodies.len().div_ceil(SAMPLE)) {
        let request = Move::new(world, *body, motion);
        if request.is_valid() && !body.is_immovable() {
            (sizes, count) = (sizes + size_of_shape(body.shape()), count + 1.0);
            detour = max(workers.resolver().detour(&request), detour);
        }
    }
    let size = sizes / max(count, 1.0);
    (LEEWAY_PER_MOTION * longest + 2.0 * detour).min(MOST_LEEWAY * size).max(LEAST_LEEWAY * size)
}

/// A little over the longest, for rounding. Four at a time, since one maximum would wait for the last.
fn longest_of(motions: &[Vec2]) -> f32 {
    let mut longest = [0.0; 4];
    for four in motions.chunks(4) {
        for (longest, motion) in longest.iter_mut().zip(four) {
            *longest = max(motion.length_squared(), *longest);
        }
    }
    longest.into_iter().fold(0.0, max).sqrt() * 1.001
}

/// The longest that the path of a move can be.
#[inline]
fn path_of(resolver: &dyn Resolver, request: &Move<'_>) -> f32 {
    request.motion().length() * PATH_PER_MOTION + resolver.detour(request)
}

/// An immovable body passes one that it is already inside, which would otherwise push it out.
#[inline]
fn is_in_way(request: &Move<'_>, other: &Neighbour) -> bool {
    let Move { world, body, .. } = request;
    other.index != request.index()
        && !(body.is_immovable()
            && (request.motion() == Vec2::ZERO || is_inside(world, body, other)))
}

/// All that a body can cover on a move, whichever way it is turned.
#[inline]
fn range_of(resolver: &dyn Resolver, request: &Move<'_>) -> Rect {
    let Move { world, body, .. } = request;
    let rounding = world.tolerance_at(body.position.as_dvec2()).touching() as f32;
    body.bounds().grown([path_of(resolver, request).min(1e30) + rounding; 2])
}

fn is_inside(world: &World, body: &Body, other: &Neighbour) -> bool {
    let touching = world.tolerance_at(body.position.as_dvec2()).touching() as f32;
    overlap(*body, other.body).is_some_and(|overlap| overlap.depth > touching)
}
