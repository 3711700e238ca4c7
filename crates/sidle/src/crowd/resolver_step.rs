//! The step for a resolver that meets its neighbours in its own way: one call for each body.

use glam::Vec2;

use super::neighbours::{Neighbours, USUAL_NEIGHBOURS};
use super::workers::{at_least, bytes, chunk_len};
use super::{Step, Watch, is_placed, meets};
use crate::limits::MAX_COORDINATE;
use crate::pairs::{ordered, separation};
use crate::{Body, Move, Neighbour, Probe, Rect, Shape, Status};

#[derive(Clone, Debug, Default)]
pub(super) struct ResolverStep {
    everyone: Neighbours,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    found: Vec<Neighbour>,
    touching: Vec<(usize, usize)>,
}

impl ResolverStep {
    pub fn step(
        &mut self,
        step: Step<'_>,
        growth: f32,
        bodies: &mut [Body],
        statuses: &mut [Status],
        watch: Option<Watch<'_, '_>>,
    ) {
        let Step { world, motions, workers } = step;
        let reach = |body: &Body| (bounding_radius(body.shape()) * growth).clamp(0.0, f32::MAX);
        let member = |index: usize, body: Body| {
            let motion = if motions[index].is_finite() { motions[index] } else { Vec2::ZERO };
            let limit = Vec2::splat(MAX_COORDINATE);
            Neighbour { index, body, target: (body.position + motion).clamp(-limit, limit) }
        };
        let placed = bodies.iter().enumerate().filter(|(_, body)| is_placed(body));
        self.everyone.members.clear();
        self.everyone.members.extend(placed.map(|(index, &body)| member(index, body)));
        self.everyone
            .index(|one| Rect::new(one.body.position, one.target).grown([reach(&one.body); 2]));

        let everyone = &self.everyone;
        let search = |own: &Neighbour, found: &mut Vec<Neighbour>| {
            let own_reach = reach(&own.body);
            everyone.search(&own.body, Rect::around(own.target, [own_reach; 2]), found, |other| {
                let reach = own_reach + reach(&other.body);
                let is_near = |at: Vec2| own.target.distance_squared(at) <= reach * reach;
                other.index != own.index
                    && heeds(own, other)
                    && (is_near(other.target) || is_near(other.body.position))
            });
        };

        let len = chunk_len(bodies.len());
        let chunks = at_least(&mut self.chunks, bodies.len().div_ceil(len));
        if let Some(Watch { index, probe }) = watch {
            search(&member(index, bodies[index]), &mut chunks[0].found);
            let request = Move::new(world, bodies[index], motions[index]);
            let _ = request.among(index, &chunks[0].found).run(workers.resolver(), probe);
        }
        let jobs = bodies.chunks_mut(len).zip(statuses.chunks_mut(len)).zip(chunks).enumerate();
        workers.each(jobs, |resolver, (rank, ((bodies, statuses), chunk))| {
            chunk.found.reserve(USUAL_NEIGHBOURS);
            chunk.touching.reserve(2 * bodies.len());
            for (index, (body, status)) in (rank * len..).zip(bodies.iter_mut().zip(statuses)) {
                let own = member(index, *body);
                chunk.found.clear();
                if is_placed(body) {
                    search(&own, &mut chunk.found);
                }
                chunk.note_touches(&own);
                let request = Move::new(world, *body, motions[index]).among(index, &chunk.found);
                let outcome = request.run(resolver, &mut Probe::off());
                (body.position, *status) = (outcome.position(), outcome.status());
            }
        });
    }

    pub fn clear(&mut self) {
        self.chunks.iter_mut().for_each(|chunk| chunk.touching.clear());
    }

    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        self.chunks.iter().flat_map(|chunk| chunk.touching.iter().copied())
    }

    pub fn memory(&self) -> usize {
        let of_chunk = |chunk: &Chunk| bytes(&chunk.found) + bytes(&chunk.touching);
        self.everyone.memory()
            + bytes(&self.chunks)
            + self.chunks.iter().map(of_chunk).sum::<usize>()
    }
}

impl Chunk {
    fn note_touches(&mut self, own: &Neighbour) {
        for other in &self.found {
            let is_ours_to_note = own.index < other.index || !heeds(other, own);
            let gap = || separation(own.body.shape(), own.target, other.body.shape(), other.target);
            if is_ours_to_note && gap().distance <= 0.0 {
                self.touching.push(ordered(own.index, other.index));
            }
        }
    }
}

/// Nothing pushes an immovable body, but another of its kind can stop it.
fn heeds(own: &Neighbour, other: &Neighbour) -> bool {
    let is_moving = own.target != own.body.position;
    meets(&own.body, &other.body)
        && (!own.body.is_immovable() || (is_moving && other.body.is_immovable()))
}

#[inline]
fn bounding_radius(shape: Shape) -> f32 {
    if shape.is_circle() {
        shape.radius()
    } else {
        shape.inner_half_size().length() + shape.radius()
    }
}
