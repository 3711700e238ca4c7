//! Finding the pairs that are near enough to touch in this step.
//!
//! Each body has a few short runs of slots to be tested against, and how long they are is past
//! guessing. So the runs are queued first, and then tested eight at a time, one in each lane.

use std::ops::Range;

use super::links::Links;
use super::sorted::{Slots, Sorted};
use crate::crowd::form::Forms;
use crate::pairs::cells::RunVisitor;
use crate::simd::{Eight, EightJob, Xy, first_lanes, lanes_of, run_on_eight};

/// Two bodies are linked when their gap is under this share of the smaller one's size. That is
/// the room they have to be pushed together in.
const MARGIN: f32 = 0.4;

/// On each axis, linked bodies are nearer than this many times the sum of their sizes.
pub const GROWTH: f32 = 1.0 + MARGIN / 2.0;

/// A run of cells that holds more bodies than this is crowded.
const CROWDED: usize = 24;

/// Bounds on a crowded run, which only a heap on one spot reaches. They keep its time and memory in
/// proportion to its size. It spreads all the same, and is linked in full once it has.
const MOST_LINKS_IN_RUN: u32 = 16;
const MOST_TESTS_IN_RUN: usize = 512;

/// The runs that are queued before they are tested: few enough to stay in the first-level cache.
const QUEUE: usize = 256;

/// Replaces the links that start in one chunk of slots.
pub fn find_links(sorted: &Sorted, chunk: Range<usize>, links: &mut Links) {
    links.start(chunk.clone());
    let queue = &mut Queue { slots: [0; QUEUE], froms: [0; QUEUE], lens: [0; QUEUE] };
    let mut search = Search { sorted, links, slot: 0, queue, queued: 0 };
    let Sorted { layout, starts, slots, .. } = sorted;
    let bodies = slots.centres[chunk.clone()].iter().zip(&slots.forms[chunk.clone()]);
    for (slot, (centre, form)) in chunk.zip(bodies) {
        search.slot = slot;
        layout.visit_runs(starts, slot, centre.as_dvec2(), form.size, &mut search);
    }
    search.flush();
    links.bundle(sorted);
}

/// For each run of up to eight: whose it is, its first slot and its length.
struct Queue {
    slots: [u32; QUEUE],
    froms: [u32; QUEUE],
    lens: [u8; QUEUE],
}

struct Search<'a> {
    sorted: &'a Sorted,
    links: &'a mut Links,
    /// The body whose runs are being visited.
    slot: usize,
    queue: &'a mut Queue,
    queued: usize,
}

impl RunVisitor for Search<'_> {
    #[inline(always)]
    fn visit(&mut self, Range { start, end }: Range<usize>) {
        if end - start > CROWDED {
            let Self { sorted, slot, .. } = *self;
            return run_on_eight(CrowdedRun { sorted, links: self.links, slot, run: start..end });
        }
        let mut from = start;
        loop {
            let (at, len) = (self.queued % QUEUE, (end - from).min(8));
            (self.queue.slots[at], self.queue.froms[at]) = (self.slot as u32, from as u32);
            self.queue.lens[at] = len as u8;
            self.queued += usize::from(len > 0);
            if self.queued == QUEUE {
                self.flush();
            }
            from += 8;
            if from >= end {
                break;
            }
        }
    }
}

impl Search<'_> {
    #[inline(always)]
    fn flush(&mut self) {
        let count = std::mem::take(&mut self.queued);
        run_on_eight(QueuedRuns {
            sorted: self.sorted,
            links: self.links,
            queue: self.queue,
            count,
        });
    }
}

struct QueuedRuns<'a> {
    sorted: &'a Sorted,
    links: &'a mut Links,
    queue: &'a mut Queue,
    count: usize,
}

impl EightJob for QueuedRuns<'_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Self { sorted, links, queue, count } = self;
        let forms = &sorted.slots.forms[..];
        let centres = &sorted.slots.centres[..forms.len()];
        queue.lens[count..].fill(0);
        let runs = queue.slots.as_chunks().0.iter().zip(queue.froms.as_chunks().0);
        for ((slots, froms), lens) in
            runs.zip(queue.lens.as_chunks::<8>().0).take(count.div_ceil(8))
        {
            let (own, centre) =
                (Forms::new(L::rows_at(forms, slots)), L::points_at(centres, slots));
            // Each lane gathers a bit for each of its run that is near.
            let mut near = L::splat(0.0);
            for rank in 0..usize::from(lens.iter().fold(0, |longest, &len| len.max(longest))) {
                let others = Forms::new(L::rows_at(&forms[rank..], froms));
                let is_near =
                    is_near(&own, &others, L::points_at(&centres[rank..], froms) - centre);
                near = near.xor_bits(L::splat(f32::from_bits(1 << rank)).only(is_near));
            }
            let found = near.to_values();
            for lane in 0..8 {
                let near = found[lane].to_bits() as u8 & first_lanes(lens[lane].into());
                link(sorted, links, slots[lane] as usize, froms[lane] as usize, near);
            }
        }
    }
}

struct CrowdedRun<'a> {
    sorted: &'a Sorted,
    links: &'a mut Links,
    slot: usize,
    run: Range<usize>,
}

impl EightJob for CrowdedRun<'_> {
    /// Each body starts at another place in the run. If all were linked to the same few, those could
    /// not give way as far as they pushed, and the heap would drive itself along.
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Self { sorted, links, slot, run } = self;
        let Slots { forms, centres, .. } = &sorted.slots;
        let (own, centre) = (Forms::splat(forms[slot]), Xy::splat(centres[slot]));
        let (eights, mut linked) = (run.len().div_ceil(8), 0);
        let first =
            ((u64::from((slot as u32).wrapping_mul(0x9E37_79B9)) * eights as u64) >> 32) as usize;
        for eight in (first..eights).chain(0..first).take(MOST_TESTS_IN_RUN / 8) {
            let from = run.start + 8 * eight;
            let others = Forms::new(L::rows_from(forms, from));
            let near = L::bits(is_near(&own, &others, L::points_from(centres, from) - centre));
            linked +=
                link(sorted, links, slot, from, near & first_lanes(run.end - from)).count_ones();
            if linked >= MOST_LINKS_IN_RUN {
                break;
            }
        }
    }
}

#[inline(always)]
fn is_near<L: Eight>(own: &Forms<L>, others: &Forms<L>, apart: Xy<L>) -> L::Mask {
    own.is_near(others, apart, own.size.lesser(others.size).times(MARGIN))
}

/// Links a slot to the `near` ones of the eight from `from`, and says which it really did.
#[inline(always)]
fn link(sorted: &Sorted, links: &mut Links, slot: usize, from: usize, near: u8) -> u8 {
    let near = if sorted.all_meet { near } else { sift(sorted, slot, from, near) };
    links.add(slot, from, near);
    near
}

/// Of the eight slots from `from`, keeps those `near` whose masks call for a link.
#[inline(never)]
fn sift(sorted: &Sorted, slot: usize, from: usize, near: u8) -> u8 {
    let (own, others) = (sorted.slots.filters[slot], &sorted.slots.filters[from..]);
    let linked = lanes_of(near).filter(|&lane| own.meets(others[lane]) | others[lane].meets(own));
    linked.map(|lane| 1 << lane).sum()
}
