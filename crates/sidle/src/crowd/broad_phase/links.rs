//! The pairs that are near enough to touch in this step.

use std::ops::Range;

use glam::{Mat4, UVec4, Vec4};

use super::sorted::{Disc, Sorted};
use crate::crowd::meets;
use crate::crowd::solver::Gap;
use crate::crowd::workers::bytes;
use crate::pairs::cells::RunVisitor;

/// Two bodies are linked when their gap is under this share of the smaller one's radius. That is
/// the room they have to be pushed together in.
const MARGIN: f32 = 0.4;

/// Linked bodies are nearer than this many times the sum of their radii.
pub const GROWTH: f32 = 1.0 + MARGIN / 2.0;

/// Bounds on one run of cells, which only a heap on one spot reaches. They keep its time and memory
/// in proportion to its size. It spreads all the same, and is linked in full once it has.
const MOST_LINKS_IN_RUN: usize = 24;
const MOST_TESTS_IN_RUN: usize = 512;

/// Discs packed as tightly as they go have three links each.
const USUAL_LINKS_PER_BODY: usize = 3;

/// Two slots of one chunk, counted from its first, and whether their bodies have touched.
#[derive(Clone, Copy, Debug, Default)]
pub struct InnerLink(u32);

/// Two slots of different chunks.
#[derive(Clone, Copy, Debug)]
pub struct OuterLink(u32, u32);

pub trait Link: Copy {
    fn slots(self) -> (usize, usize);
    fn has_touched(self) -> bool;
    fn note(&mut self, has_touched: bool);
}

const TOUCHED: u32 = 1 << 31;

impl Link for InnerLink {
    #[inline(always)]
    fn slots(self) -> (usize, usize) {
        ((self.0 & !TOUCHED) as usize >> 16, self.0 as usize & 0xFFFF)
    }

    fn has_touched(self) -> bool {
        self.0 & TOUCHED != 0
    }

    #[inline(always)]
    fn note(&mut self, has_touched: bool) {
        self.0 |= u32::from(has_touched) * TOUCHED;
    }
}

impl Link for OuterLink {
    #[inline(always)]
    fn slots(self) -> (usize, usize) {
        ((self.0 & !TOUCHED) as usize, self.1 as usize)
    }

    fn has_touched(self) -> bool {
        self.0 & TOUCHED != 0
    }

    #[inline(always)]
    fn note(&mut self, has_touched: bool) {
        self.0 |= u32::from(has_touched) * TOUCHED;
    }
}

/// The links that start in one chunk of slots.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// Longer than `inner_len`: links are written four at a time, and counted afterwards.
    inner: Vec<InnerLink>,
    inner_len: usize,
    pub outer: Vec<OuterLink>,
    first_slot: usize,
}

impl Links {
    pub fn find<const PLAIN: bool>(&mut self, sorted: &Sorted, chunk: Range<usize>) {
        self.clear();
        self.first_slot = chunk.start;
        let room = USUAL_LINKS_PER_BODY * chunk.len() + 4;
        self.inner.resize(self.inner.len().max(room), InnerLink(0));
        // Bodies of different levels are seldom in one chunk.
        self.outer.reserve(chunk.len() / if sorted.layout.levels() > 1 { 1 } else { 4 });
        let (discs, starts) = (&sorted.discs[..], &sorted.starts[..]);
        let mut search =
            Search::<PLAIN> { sorted, discs, chunk: chunk.clone(), slot: 0, len: 0, links: self };
        let mut slot = chunk.start;
        while slot < chunk.end {
            if PLAIN {
                slot += search.link_usual(slot);
            }
            if let Some(disc) = discs[..chunk.end].get(slot) {
                search.slot = slot;
                let centre = disc.centre.as_dvec2();
                sorted.layout.visit_runs(starts, slot, centre, disc.radius, &mut search);
                slot += 1;
            }
        }
        self.inner_len = search.len;
    }

    pub fn inner(&mut self) -> &mut [InnerLink] {
        &mut self.inner[..self.inner_len]
    }

    pub fn clear(&mut self) {
        self.inner_len = 0;
        self.outer.clear();
    }

    /// The slots of the pairs that touched.
    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        fn touched(links: &[impl Link], first: usize) -> impl Iterator<Item = (usize, usize)> {
            let slots = links.iter().filter(|link| link.has_touched()).map(|link| link.slots());
            slots.map(move |(a, b)| (first + a, first + b))
        }
        touched(&self.inner[..self.inner_len], self.first_slot).chain(touched(&self.outer, 0))
    }

    pub fn memory(&self) -> usize {
        bytes(&self.inner) + bytes(&self.outer)
    }
}

struct Search<'a, const PLAIN: bool> {
    sorted: &'a Sorted,
    discs: &'a [Disc],
    chunk: Range<usize>,
    slot: usize,
    len: usize,
    links: &'a mut Links,
}

impl<const PLAIN: bool> RunVisitor for Search<'_, PLAIN> {
    /// Most runs hold up to four bodies, and how many is past guessing. So four are tested whatever
    /// the number, with no branch on the result.
    #[inline(always)]
    fn visit(&mut self, Range { start, end }: Range<usize>) {
        if end - start > MOST_LINKS_IN_RUN {
            return self.link_some(start..end);
        }
        let mut from = start;
        loop {
            self.link_four(from, end);
            from += 4;
            if from >= end {
                break;
            }
        }
    }
}

impl<const PLAIN: bool> Search<'_, PLAIN> {
    /// Links the bodies from `first` on, for as long as each has two runs of up to four, both inside
    /// the chunk, and returns how many those are. It makes the links that [`Self::visit`] would, in
    /// half the time.
    #[inline(never)]
    fn link_usual(&mut self, first: usize) -> usize {
        let Some(level) = self.sorted.layout.only_level() else { return 0 };
        let (discs, starts, origin) = (self.discs, &self.sorted.starts[..], self.chunk.start);
        let discs = &discs[..self.chunk.end];
        let (mut found, mut count) = ([(0, 0); 64], 0);
        while count < found.len()
            && let Some(disc) = discs.get(first + count)
            && let Some([own, below]) =
                level.two_runs(starts, first + count, disc.centre.as_dvec2())
            && let (beside, under) = (own.end - own.start, below.end - below.start)
            && beside <= 4
            && under <= 4
            && let (Some(own_four), Some(four_below)) =
                (four_at(discs, own.start), four_at(discs, below.start))
        {
            let near =
                near_lanes(disc, own_four, beside) | near_lanes(disc, four_below, under) << 4;
            found[count] = (near as u32, below.start as u32);
            count += 1;
        }
        while self.links.inner.len() < self.len + 8 * count {
            grow(&mut self.links.inner);
        }
        let (links, mut len) = (&mut self.links.inner[..], self.len);
        for (own, &(near, below)) in ((first - origin) as u32..).zip(&found[..count]) {
            for (near, from) in [(near & 15, own + 1), (near >> 4 & 15, below - origin as u32)] {
                let (lanes, count) = SET_LANES[near as usize];
                links[len..][..4]
                    .copy_from_slice(&(lanes + (own << 16 | from)).to_array().map(InnerLink));
                len += count;
            }
        }
        self.len = len;
        count
    }

    /// Each body starts at another place in a crowded run. If all were linked to the same few, those
    /// could not give way as far as they pushed, and the heap would drive itself along.
    #[cold]
    fn link_some(&mut self, run: Range<usize>) {
        let fours = run.len().div_ceil(4);
        let first = ((u64::from((self.slot as u32).wrapping_mul(0x9E37_79B9)) * fours as u64) >> 32)
            as usize;
        let mut linked = 0;
        for four in (first..fours).chain(0..first).take(MOST_TESTS_IN_RUN / 4) {
            linked += self.link_four(run.start + 4 * four, run.end);
            if linked >= MOST_LINKS_IN_RUN {
                break;
            }
        }
    }

    #[inline(always)]
    fn link_four(&mut self, from: usize, end: usize) -> usize {
        let others = four_at(self.discs, from).expect("the discs are padded");
        let mut near = near_lanes(&self.discs[self.slot], others, (end - from).min(4));
        if !PLAIN && near != 0 {
            near = sift(self.sorted, self.slot, from, near);
        }
        let (lanes, count) = SET_LANES[near & 15];
        if self.links.inner.len() < self.len + 4 {
            grow(&mut self.links.inner);
        }
        if from >= self.chunk.start && from + 4 <= self.chunk.end {
            let first = (self.slot - self.chunk.start) << 16 | (from - self.chunk.start);
            let links = (lanes + first as u32).to_array().map(InnerLink);
            self.links.inner[self.len..][..4].copy_from_slice(&links);
            self.len += count;
        } else {
            for other in lanes.to_array()[..count].iter().map(|&lane| from + lane as usize) {
                if self.chunk.contains(&other) {
                    let link = (self.slot - self.chunk.start) << 16 | (other - self.chunk.start);
                    self.links.inner[self.len] = InnerLink(link as u32);
                    self.len += 1;
                } else {
                    self.links.outer.push(OuterLink(self.slot as u32, other as u32));
                }
            }
        }
        count
    }
}

#[inline(always)]
fn four_at(discs: &[Disc], from: usize) -> Option<&[Disc; 4]> {
    discs.get(from..)?.first_chunk()
}

/// A bit for each of the first `count` of the others that is near enough to link.
#[inline(always)]
fn near_lanes(own: &Disc, [a, b, c, d]: &[Disc; 4], count: usize) -> usize {
    let others = Mat4::from_cols(a.lanes(), b.lanes(), c.lanes(), d.lanes()).transpose();
    let (x, y) = (others.x_axis - own.centre.x, others.y_axis - own.centre.y);
    let radius = Vec4::splat(own.radius);
    let reach = others.z_axis + radius + others.z_axis.min(radius) * MARGIN;
    (x * x + y * y).cmplt(reach * reach).bitmask() as usize & FIRST_LANES[count]
}

#[cold]
fn grow(links: &mut Vec<InnerLink>) {
    links.resize(2 * links.len(), InnerLink(0));
}

/// Of the four slots from `from`, keeps those `near` whose masks and true shapes call for a link.
fn sift(sorted: &Sorted, slot: usize, from: usize, near: usize) -> usize {
    let is_linked = |other: usize| {
        let (a, b) = (&sorted.bodies[slot], &sorted.bodies[other]);
        let (disc_a, disc_b) = (&sorted.discs[slot], &sorted.discs[other]);
        let room = MARGIN * disc_a.radius.min(disc_b.radius);
        let gap = Gap::between(a.shape(), b.shape(), disc_a.centre - disc_b.centre);
        let are_circles = a.shape().is_circle() & b.shape().is_circle();
        (meets(a, b) | meets(b, a)) & (are_circles | (-gap.depth < room))
    };
    let (lanes, count) = SET_LANES[near];
    let kept = lanes.to_array().into_iter().take(count).filter(|&at| is_linked(from + at as usize));
    kept.map(|lane| 1 << lane).sum()
}

static FIRST_LANES: [usize; 5] = [0, 1, 3, 7, 15];

/// For each four bits, the places of those that are set, and how many they are.
const SET_LANES: [(UVec4, usize); 16] = {
    let mut table = [(UVec4::ZERO, 0); 16];
    let mut bits = 0_usize;
    while bits < 16 {
        let (mut lanes, mut count, mut left) = ([0; 4], 0, bits);
        while left != 0 {
            lanes[count] = left.trailing_zeros();
            (count, left) = (count + 1, left & (left - 1));
        }
        table[bits] = (UVec4::from_array(lanes), count);
        bits += 1;
    }
    table
};
