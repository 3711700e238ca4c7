//! Shots and the bodies near them, which wait to be marked eight pairs at a time.

use std::ops::Range;

use glam::Vec2;

use super::shot::Shot;
use crate::Body;
use crate::crowd::index::lanes::{Bodies, inner_box};
use crate::simd::{Eight, EightJob, Xy, each_lane, first_lanes, list_lanes, pick, run_on_eight};

/// More would be no faster, and a cast on its own has to clear them.
const MOST: usize = 128;

/// Each is a shot's number and a body's index. Those past `len` are stale but valid, so that
/// whole lanes can be read.
pub struct Pairs {
    shots: [u32; MOST],
    bodies: [u32; MOST],
    len: usize,
}

impl Pairs {
    pub const EMPTY: Self = Self { shots: [0; MOST], bodies: [0; MOST], len: 0 };

    /// Adds a short run of `slots`, which go on for eight past it, if there is room.
    #[inline(always)]
    pub fn try_add(&mut self, shot: usize, slots: &[u32], run: Range<usize>) -> bool {
        let (at, count) = (self.len, run.end.wrapping_sub(run.start));
        if at > MOST - 8 || count > 8 {
            return false;
        }
        // A copy of a fixed length has no branches.
        self.shots[at..at + 8].fill(shot as u32);
        self.bodies[at..at + 8].copy_from_slice(&slots[run.start..run.start + 8]);
        self.len = at + count;
        true
    }

    /// Adds any number, and enters them as it needs room.
    #[cold]
    pub fn add(&mut self, shot: usize, indices: &[u32], bodies: &[Body], shots: &mut [Shot]) {
        for &index in indices {
            if self.len >= MOST - 8 {
                self.enter(bodies, shots);
            }
            (self.shots[self.len], self.bodies[self.len]) = (shot as u32, index);
            self.len += 1;
        }
    }

    /// Enters each body that is on its shot's path, and forgets them all.
    #[inline]
    pub fn enter(&mut self, bodies: &[Body], shots: &mut [Shot]) {
        if self.len > 0 {
            run_on_eight(Marking { pairs: self, bodies, shots });
            self.len = 0;
        }
    }

    /// Eight at a time, with the place of the first.
    #[inline(always)]
    fn eights(&self) -> impl Iterator<Item = (usize, &[u32; 8], &[u32; 8])> {
        let eights = self.shots.as_chunks().0.iter().zip(self.bodies.as_chunks().0);
        (0..self.len.div_ceil(8))
            .zip(eights)
            .map(|(rank, (shots, bodies))| (8 * rank, shots, bodies))
    }
}

struct Marking<'a> {
    pairs: &'a mut Pairs,
    bodies: &'a [Body],
    shots: &'a mut [Shot],
}

impl EightJob for Marking<'_> {
    #[inline(always)]
    fn run<L: Eight>(self) {
        let Self { pairs, bodies, shots } = self;
        // Four pairs in five fail a test that takes a third as long as a mark.
        let (mut kept, mut count) = ([0; MOST], 0);
        for (first, numbers, indices) in pairs.eights() {
            let lanes = L::bits(is_in_leg::<L>(pick(shots, numbers), pick(bodies, indices)));
            let (list, len) = list_lanes(lanes & first_lanes(pairs.len - first), first as u32);
            kept[count..count + 8].copy_from_slice(&list);
            count += len;
        }
        for (to, &from) in kept[..count].iter().enumerate() {
            let from = from as usize;
            (pairs.shots[to], pairs.bodies[to]) = (pairs.shots[from], pairs.bodies[from]);
        }
        pairs.len = count;

        let mut all = [0.0; MOST];
        for (first, numbers, indices) in pairs.eights() {
            marks::<L>(pick(shots, numbers), pick(bodies, indices)).store_flat(&mut all[first..]);
        }
        for ((&number, &index), &mark) in pairs.shots[..count].iter().zip(&pairs.bodies).zip(&all) {
            shots[number as usize].enter(index, mark);
        }
    }
}

#[inline(always)]
fn is_in_leg<L: Eight>(shots: [&Shot; 8], bodies: [&Body; 8]) -> L::Mask {
    let [x, y, way_x, way_y] = L::from_rows(each_lane!(it in shots => &it.leg.axis));
    let centre = L::from_points(each_lane!(it in bodies => &it.position)) - Xy { x, y };
    let way = Xy { x: way_x, y: way_y };
    let turned = Xy { x: centre.dot(way), y: centre.perp_dot(way) };
    turned.abs().is_within(L::from_points(each_lane!(it in shots => &it.leg.half_size)))
}

/// An endless ray against each Minkowski sum. Infinite for a body that is missed, or not in the mask.
#[inline(always)]
fn marks<L: Eight>(shots: [&Shot; 8], bodies: [&Body; 8]) -> L {
    let [x, y, half_x, half_y] =
        L::from_rows(each_lane!(it in shots => inner_box(&it.path.body)).each_ref());
    let [way_x, way_y, radius, mask] = L::from_rows(each_lane!(it in shots => &it.ray));
    let (bodies, way) = (Bodies::<L>::new(bodies), Xy { x: way_x, y: way_y });
    let half = bodies.inner_half_size + Xy { x: half_x, y: half_y };
    let radius = bodies.radius + radius;
    // Mirrored so that the ray heads right and down, from zero.
    let (centre, way) = ((bodies.position - Xy { x, y }).mirrored(way.signs()), way.abs());
    let gap = (centre.abs() - half).distance_to_corner().0 - radius;

    // Against a tiny speed the distances grow huge, where against none they would be NaN.
    let pace = Xy::splat(Vec2::ONE) / way.greater(Xy::splat(Vec2::splat(1e-20)));
    let (low, high) = (centre - half, centre + half);
    let (enter, leave) = ((low - Xy::both(radius)) * pace, (high + Xy::both(radius)) * pace);
    let (enter, leave) = (enter.x.greater(enter.y).at_least(0.0), leave.x.lesser(leave.y));

    // Where it enters the bounds beside no face, it meets the nearest corner or nothing.
    let arrival = way.scaled(enter);
    let corner = arrival.greater(low).lesser(high);
    let beyond = (arrival - corner).abs();
    let is_at_corner = beyond.x.lesser(beyond.y).is_positive();
    let (along, miss) = (corner.dot(way), corner.perp_dot(way));
    let half_chord_squared = radius * radius - miss * miss;
    let meets_corner = half_chord_squared.lesser(along).is_positive();
    let entry = L::select(is_at_corner, along - half_chord_squared.at_least(0.0).root(), enter);

    let meets = enter.is_at_most(leave) & (meets_corner | !is_at_corner);
    let (is_apart, never) = (gap.is_positive(), L::splat(f32::INFINITY));
    let mark = L::select(is_apart, L::select(meets, entry, never), gap);
    L::select(bodies.layers.shares_bits(mask), mark, never)
}
