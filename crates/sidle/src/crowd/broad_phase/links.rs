//! The pairs that are near enough to touch in this step, and their bundles of eight for the solver.

use std::ops::Range;

use super::sorted::Sorted;
use crate::crowd::form::Filter;
use crate::crowd::solver::weights::Shoves;
use crate::crowd::workers::{bytes, fit};
use crate::simd::{Eight, first_lanes, lanes_of, list_lanes};

/// Room is made at once for this many links for each body, so that a step seldom needs more. Discs
/// packed as tightly as they go have three.
const USUAL_LINKS_PER_BODY: f32 = 1.25;

/// The fewest links that are worth a lane. In a shorter list, the lanes would often share a body.
const SHORTEST_RUN: usize = 16;

/// Two slots of one chunk, counted from its first: one in each half.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link(u32);

impl Link {
    #[inline(always)]
    pub fn slots(self) -> [u32; 2] {
        [self.0 >> 16, self.0 & 0xFFFF]
    }
}

/// Up to eight links that the solver handles at once. Each `u8` has a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bundle {
    /// The slots of their first bodies, and of their second. A spare lane repeats a link.
    pub a: [u32; 8],
    pub b: [u32; 8],
    used: u8,
    /// Those whose first body has the second in its mask, and the other way round.
    a_heeds: u8,
    b_heeds: u8,
    /// The rest is the solver's.
    pub shoves: Shoves,
    /// Those of which one or both can give way.
    pub movable: u8,
    /// Those that have to be pushed singly.
    pub delicate: u8,
    pub touched: u8,
    /// Those that were far into each other at their last push.
    pub strained: u8,
}

/// The links that start in one chunk of slots.
#[derive(Clone, Debug, Default)]
pub struct Links {
    chunk: Range<usize>,
    /// Those inside the chunk, in the order of the cells. It is longer than `count`: links are
    /// written eight at a time, and counted afterwards.
    list: Vec<Link>,
    count: usize,
    /// Those that end in another chunk, by their slots in the whole crowd.
    crossing: Vec<[u32; 2]>,
    /// The bundles of each of the two.
    pub inner: Vec<Bundle>,
    pub outer: Vec<Bundle>,
}

impl Links {
    pub fn start(&mut self, chunk: Range<usize>) {
        self.clear();
        let usual = (USUAL_LINKS_PER_BODY * chunk.len() as f32) as usize;
        self.list.resize(self.list.len().max(usual + 8), Link(0));
        self.inner.reserve_exact(usual / 8);
        self.crossing.reserve_exact(usual / 8);
        self.outer.reserve_exact(2 * SHORTEST_RUN.min(usual));
        self.chunk = chunk;
    }

    /// Links a slot to those of the eight from `from` that are `near`.
    #[inline(always)]
    pub fn add(&mut self, slot: usize, from: usize, near: u8) {
        let Range { start, end } = self.chunk;
        match self.list.get_mut(self.count..self.count + 8) {
            Some(room) if from >= start && from + 8 <= end => {
                let (links, count) =
                    list_lanes(near, ((slot - start) << 16 | (from - start)) as u32);
                room.copy_from_slice(&links.map(Link));
                self.count += count;
            }
            _ => self.add_singly(slot, from, near),
        }
    }

    #[cold]
    #[inline(never)]
    fn add_singly(&mut self, slot: usize, from: usize, near: u8) {
        if self.list.len() < self.count + 8 {
            self.list.resize(2 * self.list.len(), Link(0));
        }
        let start = self.chunk.start;
        for other in lanes_of(near).map(|lane| from + lane) {
            if self.chunk.contains(&other) {
                self.list[self.count] = Link(((slot - start) << 16 | (other - start)) as u32);
                self.count += 1;
            } else {
                self.crossing.push([slot as u32, other as u32]);
            }
        }
    }

    #[inline(always)]
    pub fn bundle(&mut self, sorted: &Sorted) {
        deal(&self.list[..self.count], Link::slots, &mut self.inner);
        deal(&self.crossing, |slots| slots, &mut self.outer);
        if !sorted.all_meet {
            note_masks(&mut self.inner, &sorted.slots.filters[self.chunk.start..]);
            note_masks(&mut self.outer, &sorted.slots.filters);
        }
    }

    /// The links inside the chunk, in the order of the cells.
    pub fn list(&self) -> &[Link] {
        &self.list[..self.count]
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.crossing.clear();
        self.inner.clear();
        self.outer.clear();
    }

    /// The slots of the pairs that touched.
    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        fn touched(bundles: &[Bundle], first: usize) -> impl Iterator<Item = (usize, usize)> {
            bundles.iter().flat_map(move |bundle| {
                let slots = lanes_of(bundle.touched & bundle.used).map(|lane| bundle.slots(lane));
                slots.map(move |(a, b)| (first + a, first + b))
            })
        }
        touched(&self.inner, self.chunk.start).chain(touched(&self.outer, 0))
    }

    pub fn memory(&self) -> usize {
        bytes(&self.list) + bytes(&self.crossing) + bytes(&self.inner) + bytes(&self.outer)
    }
}

impl Bundle {
    /// The mobilities of its first and second bodies, with none for one that does not heed the other.
    #[inline(always)]
    pub fn heeded<L: Eight>(&self, [a, b]: [L; 2]) -> [L; 2] {
        [a.only(L::mask_of(self.a_heeds)), b.only(L::mask_of(self.b_heeds))]
    }

    #[inline(always)]
    pub fn slots(&self, lane: usize) -> (usize, usize) {
        (self.a[lane] as usize, self.b[lane] as usize)
    }
}

/// Cuts the list into a run for each lane. So each link still follows its neighbours and sees what
/// they did, while those of one bundle lie far apart.
#[inline(always)]
fn deal<T: Copy>(links: &[T], slots_of: impl Fn(T) -> [u32; 2], bundles: &mut Vec<Bundle>) {
    let lanes = (links.len() / SHORTEST_RUN).clamp(if links.len() > 2 { 2 } else { 1 }, 8);
    let run = links.len().div_ceil(lanes);
    fit(bundles, run, Bundle::default);
    for (rank, bundle) in bundles.iter_mut().enumerate() {
        let mut count = 0;
        for lane in 0..8 {
            let link = links.get(lane * run + rank);
            [bundle.a[lane], bundle.b[lane]] = slots_of(*link.unwrap_or(&links[rank]));
            count += usize::from(link.is_some());
        }
        let used = first_lanes(count);
        (bundle.used, bundle.a_heeds, bundle.b_heeds) = (used, used, used);
    }
}

#[inline(never)]
fn note_masks(bundles: &mut [Bundle], filters: &[Filter]) {
    for bundle in bundles {
        for lane in 0..8 {
            let (a, b) = bundle.slots(lane);
            bundle.a_heeds &= !(u8::from(!filters[a].meets(filters[b])) << lane);
            bundle.b_heeds &= !(u8::from(!filters[b].meets(filters[a])) << lane);
        }
    }
}
