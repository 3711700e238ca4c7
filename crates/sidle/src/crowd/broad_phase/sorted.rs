//! A copy of the bodies, sorted by cell, so that neighbours lie side by side in memory.
//!
//! The sort is two stable counting sorts. Each chunk of the caller's slice files its bodies by band,
//! a run of cells; then each band collects its bodies from all the chunks and files them by cell.
//! Both halves are parallel, and neither writes at random to more memory than a cache holds.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::Vec2;

use super::search::GROWTH;
use super::survey::Survey;
use crate::crowd::form::{Filter, Form, size_of_shape};
use crate::crowd::solids::Solids;
use crate::crowd::solids::own_moves::OwnMoves;
use crate::crowd::workers::{Workers, at_least, bytes, chunk_len, fit, take};
use crate::crowd::{Step, differs, is_placed};
use crate::pairs::cells::{Layout, claim, counts_to_starts};
use crate::{Body, Neighbour, Status};

/// So many counters, and a band of so many cells, each fit the first-level cache.
const MOST_BANDS: usize = 256;
const FEWEST_BAND_CELLS: usize = 4096;

/// Blank slots past the last, so that eight can be read from any.
const PADDING: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Sorted {
    pub layout: Layout,
    /// The first slot of each cell.
    pub starts: Vec<u32>,
    pub slots: Slots,
    /// Whether every body meets every other, so that masks need no checking.
    pub all_meet: bool,
    chunks: Vec<Chunk>,
    entries: Vec<Entry>,
}

/// The bodies in order. All but `indices` end in blank slots.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// Where each is in the caller's slice.
    pub indices: Vec<u32>,
    /// Where the walls last let each be.
    pub positions: Vec<Vec2>,
    /// Where each would like to be. The walls have not had their say yet.
    pub centres: Vec<Vec2>,
    pub forms: Vec<Form>,
    /// One over the weight.
    pub mobilities: Vec<f32>,
    pub filters: Vec<Filter>,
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
    /// Where its own move began.
    start: Vec2,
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
    /// Plans the cells, and says what it found.
    pub fn plan(&mut self, workers: Workers<'_>, bodies: &[Body]) -> Survey {
        let len = chunk_len(bodies.len());
        let chunks = at_least(&mut self.chunks, bodies.len().div_ceil(len));
        workers.each(bodies.chunks(len).zip(chunks.iter_mut()), |_, (part, chunk)| {
            chunk.survey = Survey::of(part);
        });
        let mut all = Survey::default();
        chunks.iter().for_each(|chunk| all.merge(&chunk.survey));
        self.layout.plan(&all.census, GROWTH);
        self.all_meet = all.all_meet();
        all
    }

    /// Makes each body's own move, and sorts the bodies by where they end. A slot's position is
    /// then the start of its move, and its centre the end.
    pub fn move_and_sort(
        &mut self,
        step: Step<'_>,
        solids: &Solids,
        bodies: &mut [Body],
        statuses: &mut [Status],
    ) {
        let (count, len) = (bodies.len(), chunk_len(bodies.len()));
        let band_cells = self.layout.cells().div_ceil(MOST_BANDS).next_power_of_two();
        let band_shift = band_cells.max(FEWEST_BAND_CELLS).ilog2();
        let bands = self.layout.cells().div_ceil(1 << band_shift);
        fit(&mut self.entries, count, Entry::default);
        self.slots.resize(count);

        // The slots are not needed yet, so they lend their room to the starts and the cells.
        let lent = self.slots.positions.chunks_mut(len).zip(self.slots.indices.chunks_mut(len));
        let jobs = (bodies.chunks_mut(len).zip(statuses.chunks_mut(len)))
            .zip(self.entries.chunks_mut(len).zip(&mut self.chunks))
            .zip(lent.enumerate());
        let (layout, Step { world, motions, workers }) = (&self.layout, step);
        workers.each(jobs, |resolver, (((bodies, statuses), (entries, chunk)), lent)| {
            let (rank, (starts, cells)) = lent;
            let first = rank * len;
            let (motions, starts) =
                (&motions[first..][..bodies.len()], &mut starts[..bodies.len()]);
            OwnMoves { world, resolver, solids, first, motions }.make(
                bodies,
                starts,
                statuses,
                &mut chunk.found,
            );

            let mut counts = [0; MOST_BANDS];
            let moves = bodies.iter().zip(motions).zip(statuses.iter_mut().zip(&mut *cells));
            for ((body, motion), (status, cell)) in moves {
                if !is_placed(body) || !motion.is_finite() {
                    *status = Status::Rejected;
                }
                if is_placed(body) {
                    let size = size_of_shape(body.shape());
                    *cell = layout.cell_of(body.position.as_dvec2(), size) as u32;
                    counts[(*cell >> band_shift) as usize] += 1;
                }
            }
            let total = counts_to_starts(&mut counts[..bands], 0);
            chunk.band_starts.clear();
            chunk.band_starts.extend(counts[..bands].iter().chain([&total]));
            let is_whole = total as usize == bodies.len();
            for (at, (&start, &cell)) in starts.iter().zip(&*cells).enumerate() {
                if is_whole || is_placed(&bodies[at]) {
                    let entry = Entry { start, index: (first + at) as u32, place: cell.into() };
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
        fit(&mut self.starts, self.layout.cells() + 1, || 0);
        self.slots.resize(chunks.iter().map(Chunk::entries).sum());

        let Slots { indices, positions, centres, forms, mobilities, filters } = &mut self.slots;
        let (mut indices, mut positions) = (&mut indices[..], &mut positions[..]);
        let mut copies = (&mut centres[..], &mut forms[..], &mut mobilities[..], &mut filters[..]);
        let mut next_slot = 0;
        // Each cell's counter ends on the start of the next cell.
        let jobs =
            self.starts[1..].chunks_mut(1 << band_shift).enumerate().map(|(band, counters)| {
                let count: usize = entries_of(band).map(<[_]>::len).sum();
                let filed = (take(&mut indices, count), take(&mut positions, count));
                let (centres, forms, mobilities, filters) = &mut copies;
                let copies = (
                    take(centres, count),
                    take(forms, count),
                    take(mobilities, count),
                    take(filters, count),
                );
                next_slot += count;
                (band, counters, next_slot - count, filed, copies)
            });
        let has_rejected = statuses.iter().fold(false, |any, it| any | (*it == Status::Rejected));
        workers.each(jobs, |_, (band, counters, first_slot, (indices, positions), copies)| {
            let cell_of = |entry: &Entry| entry.place.load(Relaxed) as usize - (band << band_shift);
            counters.fill(0);
            entries_of(band).flatten().for_each(|entry| counters[cell_of(entry)] += 1);
            counts_to_starts(counters, first_slot as u32);
            entries_of(band).flatten().for_each(|entry| {
                let slot = claim(&mut counters[cell_of(entry)]);
                entry.place.store(slot as u32, Relaxed);
                (indices[slot - first_slot], positions[slot - first_slot]) =
                    (entry.index, entry.start);
            });
            let (centres, forms, mobilities, filters) = copies;
            let copies = centres.iter_mut().zip(forms).zip(mobilities.iter_mut().zip(filters));
            for (((centre, form), (mobility, filter)), &index) in copies.zip(&*indices) {
                let body = &bodies[index as usize];
                (*centre, *form, *filter) = (body.position, Form::of(body), Filter::of(body));
                let stays_put = has_rejected && statuses[index as usize] == Status::Rejected;
                *mobility = if stays_put { 0.0 } else { body.weight().recip() };
            }
        });
    }

    /// Gives the caller's bodies their slots' positions. A clear move that ends off its course was
    /// blocked.
    pub fn write_back(&self, step: Step<'_>, bodies: &mut [Body], statuses: &mut [Status]) {
        let Step { motions, workers, .. } = step;
        let len = chunk_len(bodies.len());
        let entries = self.entries.chunks(len).zip(&self.chunks);
        let jobs = bodies.chunks_mut(len).zip(statuses.chunks_mut(len)).zip(entries).enumerate();
        workers.each(jobs, |_, (rank, ((bodies, statuses), (entries, chunk)))| {
            for entry in &entries[..chunk.entries()] {
                let at = entry.index as usize - rank * len;
                let position = self.slots.positions[entry.place.load(Relaxed) as usize];
                bodies[at].position = position;
                let is_off_course = differs(position, entry.start + motions[entry.index as usize]);
                // An index, since the compiler makes a branch of any choice, and none is predicted.
                let is_news = is_off_course & (statuses[at] == Status::Clear);
                statuses[at] = [statuses[at], Status::Blocked][usize::from(is_news)];
            }
        });
    }

    pub fn memory(&self) -> usize {
        let Slots { indices, positions, centres, forms, mobilities, filters } = &self.slots;
        let slots = bytes(indices)
            + bytes(positions)
            + bytes(centres)
            + bytes(forms)
            + bytes(mobilities)
            + bytes(filters);
        let of_chunk = |chunk: &Chunk| bytes(&chunk.band_starts) + bytes(&chunk.found);
        let chunks = bytes(&self.chunks) + self.chunks.iter().map(of_chunk).sum::<usize>();
        self.layout.memory() + slots + chunks + bytes(&self.starts) + bytes(&self.entries)
    }
}

impl Slots {
    /// Without the blank ones.
    pub fn count(&self) -> usize {
        self.indices.len()
    }

    fn resize(&mut self, count: usize) {
        fn pad<T: Copy>(items: &mut Vec<T>, count: usize, blank: T) {
            fit(items, count + PADDING, || blank);
            items[count..].fill(blank);
        }
        fit(&mut self.indices, count, || 0);
        pad(&mut self.positions, count, Vec2::ZERO);
        pad(&mut self.centres, count, Vec2::ZERO);
        pad(&mut self.forms, count, Form::default());
        pad(&mut self.mobilities, count, 0.0);
        pad(&mut self.filters, count, Filter::NONE);
    }
}

impl Chunk {
    fn entries(&self) -> usize {
        self.band_starts.last().map_or(0, |&end| end as usize)
    }
}
