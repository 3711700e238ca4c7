//! A copy of the bodies, sorted by cell, so that neighbours lie side by side in memory.
//!
//! The sort is two stable counting sorts. Each chunk of the caller's slice files its bodies by band,
//! a run of cells; then each band collects its bodies from all the chunks and files them by cell.
//! Both halves are parallel, and neither writes at random to more memory than a cache holds.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{Vec2, Vec4};

use super::survey::Survey;
use crate::crowd::solids::Solids;
use crate::crowd::solids::moves::{BLOCK, Kind, Moves};
use crate::crowd::workers::{Workers, at_least, bytes, chunk_len, fit};
use crate::crowd::{Step, bounding_radius, differs, is_placed};
use crate::pairs::cells::{Layout, claim, counts_to_starts};
use crate::{Body, Layers, Neighbour, Shape, Status};

/// So many counters, and a band of so many cells, each fit the first-level cache.
const MOST_BANDS: usize = 256;
const FEWEST_BAND_CELLS: usize = 4096;

/// Discs past the last, so that four can be read from any slot.
pub const PADDING: usize = 4;

/// The little of a body that the inner loops need.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub struct Disc {
    /// Where it would like to be. The walls have not had their say yet.
    pub centre: Vec2,
    /// Of the circle round its shape.
    pub radius: f32,
    /// One over its weight.
    pub mobility: f32,
}

impl Disc {
    #[inline]
    pub fn lanes(&self) -> Vec4 {
        Vec4::new(self.centre.x, self.centre.y, self.radius, self.mobility)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sorted {
    pub layout: Layout,
    /// The first slot of each cell.
    pub starts: Vec<u32>,
    /// By slot: where the resolver last put each body.
    pub positions: Vec<Vec2>,
    /// By slot, for all but their positions. Empty if there is a `model`.
    pub bodies: Vec<Body>,
    pub discs: Vec<Disc>,
    /// Where each slot's body is in the caller's slice.
    pub indices: Vec<u32>,
    /// Whether all are circles that meet each other, so that the discs tell the whole story.
    pub is_plain: bool,
    pub has_immovables: bool,
    pub has_weights: bool,
    /// What all are but for their positions, if they are alike, plain and movable.
    pub model: Option<Body>,
    chunks: Vec<Chunk>,
    entries: Vec<Entry>,
}

/// The working memory of one chunk of the caller's slice.
#[derive(Clone, Debug, Default)]
struct Chunk {
    survey: Survey,
    /// Each band's first entry, and the end of the last.
    band_starts: Vec<u32>,
    found: Vec<Neighbour>,
}

/// A body on its way to its slot, and later the way back.
#[derive(Debug, Default)]
struct Entry {
    /// Where its own move ended.
    end: Vec2,
    index: u32,
    /// Its cell at first, then its slot. The one band that holds it makes the change.
    place: AtomicU32,
}

impl Clone for Entry {
    fn clone(&self) -> Self {
        Self { place: self.place.load(Relaxed).into(), ..*self }
    }
}

impl Sorted {
    /// Plans cells for bodies that meet when nearer than `growth` times the sum of their radii.
    pub fn plan(&mut self, workers: Workers<'_>, bodies: &[Body], growth: f32) {
        let len = chunk_len(bodies.len());
        let chunks = at_least(&mut self.chunks, bodies.len().div_ceil(len));
        workers.each(bodies.chunks(len).zip(chunks.iter_mut()), |_, (part, chunk)| {
            chunk.survey = Survey::of(part, &bodies[0]);
        });
        let mut all = Survey::default();
        chunks.iter().for_each(|chunk| all.merge(&chunk.survey));
        self.layout.plan(&all.census, growth);
        self.is_plain = !all.has_corners && all.lacking != Layers::ALL.bits();
        self.has_immovables = all.has_immovables;
        self.has_weights = all.has_weights();
        let has_model = self.is_plain && !all.is_mixed && !all.has_immovables;
        self.model = bodies.first().copied().filter(|_| has_model);
    }

    /// Makes each body's own move, and sorts the bodies by where they end. A disc is then at the end
    /// of its body's move, and the body still at the start.
    pub fn move_and_sort(
        &mut self,
        step: Step<'_>,
        solids: &Solids,
        bodies: &[Body],
        statuses: &mut [Status],
    ) {
        let len = chunk_len(bodies.len());
        let band_cells = self.layout.cells().div_ceil(MOST_BANDS).next_power_of_two();
        let band_shift = band_cells.max(FEWEST_BAND_CELLS).ilog2();
        let bands = self.layout.cells().div_ceil(1 << band_shift);
        fit(&mut self.entries, bodies.len(), Entry::default);
        fit(&mut self.discs, bodies.len() + PADDING, Disc::default);

        // The discs are not needed yet, so they lend their room to the ends of the moves.
        let buffers = self.discs.chunks_mut(len).zip(self.entries.chunks_mut(len));
        let jobs = statuses.chunks_mut(len).zip(&mut self.chunks).zip(buffers).enumerate();
        let (layout, model) = (&self.layout, self.model);
        let cell_of = |disc: &Disc| layout.cell_of(disc.centre.as_dvec2(), disc.radius);
        let Step { world, motions, workers } = step;
        workers.each(jobs, |resolver, (rank, ((statuses, chunk), (ends, entries)))| {
            let first = rank * len;
            let bodies = &bodies[first..][..statuses.len()];
            let mut counts = [0; MOST_BANDS];
            let mut moved = [Vec2::ZERO; BLOCK];
            let mut cells = |at: usize, bodies: &[Body], statuses: &mut [Status]| {
                let (moved, motions) = (&mut moved[..bodies.len()], &motions[first + at..]);
                let motions = &motions[..bodies.len()];
                moved.iter_mut().zip(bodies).for_each(|(start, body)| *start = body.position);
                let member = |rank| (first + at + rank, bodies[rank]);
                let block = Moves {
                    positions: moved,
                    motions,
                    kind: Kind::OwnMoves(statuses),
                    model,
                    member,
                };
                block.run(world, resolver, solids, &mut chunk.found);
                for (rank, end) in ends[at..][..bodies.len()].iter_mut().enumerate() {
                    let (body, centre) = (&bodies[rank], moved[rank]);
                    if !is_placed(body) || !motions[rank].is_finite() {
                        statuses[rank] = Status::Rejected;
                    }
                    note_push(&mut statuses[rank], differs(centre, body.position + motions[rank]));
                    *end = Disc { centre, radius: bounding_radius(body.shape()), mobility: 0.0 };
                    if is_placed(body) {
                        counts[cell_of(end) >> band_shift] += 1;
                    }
                }
            };
            let blocks = bodies.chunks(BLOCK).zip(statuses.chunks_mut(BLOCK)).enumerate();
            blocks.for_each(|(rank, (bodies, statuses))| cells(rank * BLOCK, bodies, statuses));

            let total = counts_to_starts(&mut counts[..bands], 0);
            chunk.band_starts.clear();
            chunk.band_starts.extend(counts[..bands].iter().chain([&total]));
            for (index, (body, end)) in (first as u32..).zip(bodies.iter().zip(&*ends)) {
                if is_placed(body) {
                    let cell = cell_of(end) as u32;
                    let entry = Entry { end: end.centre, index, place: cell.into() };
                    entries[claim(&mut counts[(cell >> band_shift) as usize])] = entry;
                }
            }
        });
        self.collect_bands(workers, bodies, statuses, band_shift);
    }

    fn collect_bands(
        &mut self,
        workers: Workers<'_>,
        bodies: &[Body],
        statuses: &[Status],
        band_shift: u32,
    ) {
        let len = chunk_len(bodies.len());
        let (chunks, entries) = (&self.chunks[..bodies.len().div_ceil(len)], &self.entries);
        let entries_of = move |band: usize| {
            chunks.iter().zip(entries.chunks(len)).map(move |(chunk, entries)| {
                &entries[chunk.band_starts[band] as usize..chunk.band_starts[band + 1] as usize]
            })
        };
        let count = chunks.iter().map(Chunk::entries).sum();
        fit(&mut self.starts, self.layout.cells() + 1, || 0);
        let model = self.model;
        fit(&mut self.positions, count, Vec2::default);
        let copies = |count: usize| if model.is_some() { 0 } else { count };
        fit(&mut self.bodies, copies(count), || Body::new(Vec2::ZERO, Shape::POINT));
        fit(&mut self.indices, count, || 0);

        let mut rest = (
            &mut self.discs[..],
            &mut self.indices[..],
            &mut self.positions[..],
            &mut self.bodies[..],
        );
        let mut next_slot = 0;
        // Each cell's counter ends on the start of the next cell.
        let jobs =
            self.starts[1..].chunks_mut(1 << band_shift).enumerate().map(|(band, counters)| {
                let count: usize = entries_of(band).map(<[_]>::len).sum();
                let slots = (
                    take(&mut rest.0, count),
                    take(&mut rest.1, count),
                    take(&mut rest.2, count),
                    take(&mut rest.3, copies(count)),
                );
                next_slot += count;
                (band, counters, next_slot - count, slots)
            });
        let has_rejected = statuses.contains(&Status::Rejected);
        workers.each(jobs, |_, (band, counters, first_slot, slots)| {
            let (discs, indices, positions, sorted) = slots;
            let cell_of = |entry: &Entry| entry.place.load(Relaxed) as usize - (band << band_shift);
            counters.fill(0);
            entries_of(band).flatten().for_each(|entry| counters[cell_of(entry)] += 1);
            counts_to_starts(counters, first_slot as u32);
            entries_of(band).flatten().for_each(|entry| {
                let slot = claim(&mut counters[cell_of(entry)]);
                entry.place.store(slot as u32, Relaxed);
                indices[slot - first_slot] = entry.index;
                discs[slot - first_slot].centre = entry.end;
            });
            // On its own this loop is short enough to keep many cache misses in flight.
            sorted.iter_mut().zip(&*indices).for_each(|(to, &index)| *to = bodies[index as usize]);
            for (rank, ((disc, position), &index)) in
                discs.iter_mut().zip(positions).zip(&*indices).enumerate()
            {
                let body = sorted.get(rank).unwrap_or(&bodies[index as usize]);
                let stays_put = has_rejected && statuses[index as usize] == Status::Rejected;
                *position = body.position;
                disc.radius = bounding_radius(body.shape());
                disc.mobility = if stays_put { 0.0 } else { body.weight().recip() };
            }
        });
    }

    /// Gives the caller's bodies the positions of their discs.
    pub fn write_back(&self, workers: Workers<'_>, bodies: &mut [Body], statuses: &mut [Status]) {
        let len = chunk_len(bodies.len());
        let entries = self.entries.chunks(len).zip(&self.chunks);
        let jobs = bodies.chunks_mut(len).zip(statuses.chunks_mut(len)).zip(entries).enumerate();
        workers.each(jobs, |_, (rank, ((bodies, statuses), (entries, chunk)))| {
            for entry in &entries[..chunk.entries()] {
                let at = entry.index as usize - rank * len;
                let position = self.discs[entry.place.load(Relaxed) as usize].centre;
                bodies[at].position = position;
                note_push(&mut statuses[at], differs(position, entry.end));
            }
        });
    }

    pub fn memory(&self) -> usize {
        let of_chunk = |chunk: &Chunk| bytes(&chunk.band_starts) + bytes(&chunk.found);
        let by_slot = bytes(&self.positions)
            + bytes(&self.bodies)
            + bytes(&self.discs)
            + bytes(&self.indices);
        let chunks = bytes(&self.chunks) + self.chunks.iter().map(of_chunk).sum::<usize>();
        self.layout.memory() + by_slot + chunks + bytes(&self.starts) + bytes(&self.entries)
    }
}

impl Chunk {
    fn entries(&self) -> usize {
        self.band_starts.last().map_or(0, |&end| end as usize)
    }
}

#[inline]
fn note_push(status: &mut Status, is_off_course: bool) {
    let is_news = is_off_course & (*status == Status::Clear);
    *status = std::hint::select_unpredictable(is_news, Status::Blocked, *status);
}

fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (taken, left) = std::mem::take(rest).split_at_mut(count);
    *rest = left;
    taken
}
