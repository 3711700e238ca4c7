//! The walls and triggers that each body met, worked out after the step and only on request.
//!
//! The solver's moves are tries: a body in a queue steps forward and is put back on every step. So
//! they are not listened to. A body's own move is made again with a probe, and counts as far as the
//! body really went along it.

use glam::Vec2;
use smallvec::SmallVec;

use super::solids::Solids;
use super::workers::{at_least, bytes, chunk_len};
use super::{Step, is_placed};
use crate::cast::report_triggers;
use crate::geometry::Extent;
use crate::{Body, Contact, Move, Neighbour, ObstacleId, Probe, Resolver, World, pairs};

/// Two normals whose cosine is over this are of one surface: within a degree.
const SAME_SURFACE: f32 = 0.9999;

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    starts: Vec<Vec2>,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    /// With the index of the body, in the order of those.
    contacts: Vec<(usize, Contact)>,
    neighbours: Vec<Neighbour>,
}

/// One body's step.
struct Trip<'a> {
    world: &'a World,
    index: usize,
    start: Body,
    end: Body,
    motion: Vec2,
}

type Path = SmallVec<[Vec2; 32]>;
type Walls = SmallVec<[Contact; 8]>;

impl Contacts {
    pub fn note_starts(&mut self, bodies: &[Body]) {
        self.starts.clear();
        self.starts.extend(bodies.iter().map(|body| body.position));
    }

    pub fn collect(&mut self, step: Step<'_>, solids: &Solids, bodies: &[Body]) {
        let Step { world, motions, workers } = step;
        self.chunks.iter_mut().for_each(|chunk| chunk.contacts.clear());
        let (starts, len) = (&self.starts, chunk_len(bodies.len()));
        let chunks = at_least(&mut self.chunks, bodies.len().div_ceil(len));
        workers.each(
            bodies.chunks(len).zip(chunks).enumerate(),
            |resolver, (rank, (ends, chunk))| {
                for (index, &end) in (rank * len..).zip(ends).filter(|(_, end)| is_placed(end)) {
                    let start = end.with_position(starts[index]);
                    Trip { world, index, start, end, motion: motions[index] }
                        .report(resolver, solids, chunk);
                }
            },
        );
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, Contact)> {
        self.chunks.iter().flat_map(|chunk| chunk.contacts.iter().copied())
    }

    pub fn memory(&self) -> usize {
        let of_chunk = |chunk: &Chunk| bytes(&chunk.contacts) + bytes(&chunk.neighbours);
        bytes(&self.starts) + bytes(&self.chunks) + self.chunks.iter().map(of_chunk).sum::<usize>()
    }
}

impl Trip<'_> {
    fn report(&self, resolver: &dyn Resolver, solids: &Solids, chunk: &mut Chunk) {
        let (mut walls, mut path) = (Walls::new(), Path::from_slice(&[self.start.position]));
        let (mut on_contact, mut on_waypoint) = (|wall| walls.push(wall), |point| path.push(point));
        let mut probe = Probe::off().with_contacts(&mut on_contact);
        probe.on_waypoint = Some(&mut on_waypoint);
        let own_move = Move::new(self.world, self.start, self.motion).among(self.index, &[]);
        let own_end =
            solids.move_one(resolver, own_move, &mut chunk.neighbours, &mut probe).position();
        path.push(own_end);
        if own_end != self.end.position {
            walls.clear();
            divert(&mut path, self.end.position);
        }
        solids.search(
            resolver,
            Move::new(self.world, self.end, Vec2::ZERO).among(self.index, &[]),
            &mut chunk.neighbours,
        );
        self.add_walls_at_end(&chunk.neighbours, &mut walls);

        let mut report = |contact| chunk.contacts.push((self.index, contact));
        walls.into_iter().for_each(&mut report);
        if self.world.has_triggers() {
            report_triggers(self.world, self.start, &path, &mut report);
        }
    }

    /// A short cast at each thing that the body touches tells a surface from a seam between tiles.
    fn add_walls_at_end(&self, neighbours: &[Neighbour], walls: &mut Walls) {
        let Self { world, end, .. } = *self;
        let reach = 2.0 * world.tolerance_at(end.position.as_dvec2()).touching() as f32;
        let mut feel = |normal: Vec2, neighbour: Option<&Neighbour>| {
            let others = neighbour.map(|it| it.body);
            let hit = world.cast_body_among(end, normal * (-2.0 * reach), others.as_slice())?;
            let obstacle = match hit.obstacle {
                ObstacleId::Body(_) => ObstacleId::Body(neighbour?.index),
                wall => wall,
            };
            let is_new = walls.iter().all(|wall| wall.normal.dot(hit.normal) < SAME_SURFACE);
            is_new.then(|| walls.push(Contact::new(obstacle, hit.point, hit.normal)))
        };
        let (extent, centre) = (Extent::of(end.shape()), end.position.as_dvec2());
        let standing = Move::new(world, end, Vec2::ZERO);
        for obstacle in standing.obstacles_near(end.bounds().grown([reach; 2])) {
            let gap = obstacle.separation(&extent, centre);
            if gap.distance <= reach.into() {
                feel(gap.normal.as_vec2(), None);
            }
        }
        for neighbour @ Neighbour { body, .. } in neighbours {
            let gap = pairs::separation(end.shape(), end.position, body.shape(), body.position);
            if gap.distance <= reach.into() {
                feel(gap.normal.as_vec2(), Some(neighbour));
            }
        }
    }
}

/// Keeps the path up to the leg that passes nearest to `end`, and goes straight there from it.
fn divert(path: &mut Path, end: Vec2) {
    let miss = |leg: &usize| {
        let (from, along) = (path[*leg], path[leg + 1] - path[*leg]);
        let share = (end - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        end.distance_squared(from + along * share.clamp(0.0, 1.0))
    };
    let nearest = (0..path.len() - 1).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    path.truncate(nearest.unwrap_or(0) + 1);
    path.push(end);
}
