//! What no body may be pushed into: the world, and the immovable bodies.
//!
//! Every change of a body's position goes through here to the resolver. That is why walls win.

use glam::Vec2;
use smallvec::SmallVec;

use super::roster::{Roster, USUAL_NEIGHBOURS};
use super::{Step, Watch, is_placed, meets};
use crate::pairs::overlap;
use crate::{Batch, Body, Move, Neighbour, Outcome, Probe, Rect, Resolver, Status, World};

/// The bodies handed to the resolver at once: few enough to stay in the first-level cache.
pub(super) const BLOCK: usize = 256;

/// A slide can run a little further than the motion, and a nudge further still.
const PATH_PER_MOTION: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    immovables: Roster,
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
        let Self { immovables, found } = self;
        found.reserve(USUAL_NEIGHBOURS);
        let is_moving = |index: usize| motions[index] != Vec2::ZERO && motions[index].is_finite();
        let members =
            bodies.iter().enumerate().filter(|(_, it)| it.is_immovable() && is_placed(it));
        immovables.members.clear();
        immovables.members.extend(members.map(|(index, &body)| standing(index, body)));
        if immovables.members.iter().any(|member| is_moving(member.index)) {
            immovables.index(|Neighbour { index, body, .. }| match is_moving(*index) {
                true => range_of(world, body, motions[*index]),
                false => body.bounds(),
            });
        }
        for rank in 0..immovables.members.len() {
            let Neighbour { index, body, .. } = immovables.members[rank];
            found.clear();
            if is_moving(index) {
                // One that it is already inside would push it out, and nothing may push it.
                immovables.search(&body, range_of(world, &body, motions[index]), found, |other| {
                    other.index != index
                        && meets(&body, &other.body)
                        && !is_inside(world, &body, other)
                });
            }
            let request = Move::new(world, body, motions[index]).among(index, found);
            let outcome = match watch.take_if(|watch| watch.index == index) {
                Some(watch) => request.run(workers.resolver(), watch.probe),
                None => request.run(workers.resolver(), &mut Probe::off()),
            };
            immovables.members[rank] = standing(index, body.with_position(outcome.position()));
            statuses[index] = outcome.status();
        }
        immovables.index(|member| member.body.bounds());
    }

    /// Moves one movable body, and reports to the probe.
    pub fn watch(
        &mut self,
        step: Step<'_>,
        bodies: &[Body],
        Watch { index, probe }: Watch<'_, '_>,
    ) {
        let mut found = std::mem::take(&mut self.found);
        self.search(step.world, &bodies[index], step.motions[index], &mut found);
        let request = Move::new(step.world, bodies[index], step.motions[index]);
        let _ = request.among(index, &found).run(step.workers.resolver(), probe);
        self.found = found;
    }

    /// Moves up to [`BLOCK`] bodies. An immovable one is put where it has already moved to.
    #[inline]
    pub fn move_block(
        &self,
        world: &World,
        resolver: &dyn Resolver,
        block: Block<'_, impl Fn(usize) -> (usize, Body)>,
        found: &mut Vec<Neighbour>,
    ) {
        let Block { positions, motions, mut statuses, model, member } = block;
        if let Some(model) = model {
            let batch = Batch::of_positions(world, model, positions, motions);
            return resolver.resolve_batch(&mut batch.with_statuses(statuses));
        }
        let placed = |(rank, position): (usize, &Vec2)| member(rank).1.with_position(*position);
        let mut bodies = SmallVec::<[Body; BLOCK]>::new();
        bodies.extend(positions.iter().enumerate().map(placed));
        let index_of = |rank: usize| member(rank).0;
        let mut left;
        let mut motions = motions;
        if !self.immovables.members.is_empty() {
            found.reserve(USUAL_NEIGHBOURS);
            left = [Vec2::NAN; BLOCK];
            // Those near an immovable body move here. The batch passes over their NaN motions.
            for (rank, (body, &motion)) in bodies.iter_mut().zip(motions).enumerate() {
                if body.is_immovable() {
                    body.position = self.position_of(index_of(rank)).unwrap_or(body.position);
                    continue;
                }
                self.search(world, body, motion, found);
                if found.is_empty() {
                    left[rank] = motion;
                    continue;
                }
                let request = Move::new(world, *body, motion).among(index_of(rank), found);
                let outcome: Outcome = request.run(resolver, &mut Probe::off());
                body.position = outcome.position();
                if let Some(statuses) = &mut statuses {
                    statuses[rank] = outcome.status();
                }
            }
            motions = &left[..bodies.len()];
        }
        resolver.resolve_batch(
            &mut Batch::of_bodies(world, &mut bodies, motions).with_statuses(statuses),
        );
        positions.iter_mut().zip(&bodies).for_each(|(position, body)| *position = body.position);
    }

    pub fn clear(&mut self) {
        self.immovables.members.clear();
        self.immovables.index(|member| member.body.bounds());
    }

    pub fn memory(&self) -> usize {
        self.immovables.memory() + super::workers::bytes(&self.found)
    }

    fn position_of(&self, index: usize) -> Option<Vec2> {
        let members = &self.immovables.members;
        let rank = members.binary_search_by_key(&index, |member| member.index).ok()?;
        Some(members[rank].target)
    }

    /// The immovable bodies that a move can meet.
    #[inline]
    fn search(&self, world: &World, body: &Body, motion: Vec2, found: &mut Vec<Neighbour>) {
        let accept = |other: &Neighbour| meets(body, &other.body);
        let range = range_of(world, body, motion);
        self.immovables.search(body, range, found, accept);
        if found.iter().any(|other| is_inside(world, body, other)) {
            // It will be put out first, as far away as its own size and a tile.
            let reach = body.shape().size().max_element() + world.tile_size().max_element();
            self.immovables.search(body, range.grown([reach; 2]), found, accept);
        }
    }
}

/// Bodies to move.
pub(super) struct Block<'a, F> {
    pub positions: &'a mut [Vec2],
    pub motions: &'a [Vec2],
    pub statuses: Option<&'a mut [Status]>,
    /// What all are but for their positions, if they are alike and movable.
    pub model: Option<Body>,
    /// Otherwise, gives each one's place in the caller's slice, and all of it but its position.
    pub member: F,
}

fn standing(index: usize, body: Body) -> Neighbour {
    Neighbour { index, body, target: body.position }
}

/// All that a body can cover on a move, whichever way it is turned.
#[inline]
fn range_of(world: &World, body: &Body, motion: Vec2) -> Rect {
    let rounding = world.tolerance_at(body.position.as_dvec2()).touching() as f32;
    let path = motion.abs().element_sum() * PATH_PER_MOTION;
    body.bounds().grown([path.min(1e30) + rounding; 2])
}

fn is_inside(world: &World, body: &Body, other: &Neighbour) -> bool {
    let touching = world.tolerance_at(body.position.as_dvec2()).touching() as f32;
    overlap(*body, other.body).is_some_and(|overlap| overlap.depth > touching)
}
