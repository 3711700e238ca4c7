//! What a resolver really did on a workload, measured in `f64` with none of the core's geometry.

use serde::Serialize;
use sidle::glam::DVec2;
use sidle::{Body, Vec2};

/// How well a resolver moved the bodies. A time means little without this.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answers {
    /// The distance moved, as a part of the distance asked.
    pub covered: f64,
    /// The deepest that a body was seen inside a wall, in tiles. Infinite if one left the numbers.
    pub penetration: f64,
    /// In a crowd, how deep bodies were in each other.
    pub overlap: Option<Overlap>,
    /// In the `door` workload, the bodies that left for each second of the game's time.
    pub exits_per_second: Option<f64>,
    /// Of the bits of every body's last position, as 16 hexadecimal digits.
    pub hash: String,
}

impl Answers {
    /// In tiles: an eighth of a workload's body, and more than any engine's skin or slop.
    const DEEP: f64 = 0.1;
    const STUCK: f64 = 0.05;

    /// Why the time that goes with these answers should not be taken at its face value.
    pub fn doubt(&self) -> Option<&'static str> {
        if !self.penetration.is_finite() {
            Some("loses bodies")
        } else if self.covered < Self::STUCK {
            Some("barely moves")
        } else if self.penetration > Self::DEEP {
            Some("enters walls")
        } else {
            None
        }
    }
}

/// How deep bodies were in each other, in tiles, over the pairs that overlapped by 0.0001 or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The mean.
    pub mean: f64,
    /// The 99th percentile, rounded up to 0.0001.
    pub p99: f64,
    /// The deepest.
    pub worst: f64,
}

/// Gathers an [`Overlap`] over many steps.
#[derive(Debug, Default)]
pub(super) struct Overlaps {
    /// How many pairs there were of each depth, in steps of [`Self::GRAIN`].
    counts: Vec<u64>,
    sum: f64,
    worst: f64,
}

impl Overlaps {
    /// Shallower pairs only touch. Counting them would make the mean look better than it is.
    const GRAIN: f64 = 1e-4;
    const MAX_GRAINS: usize = 1_000_000;

    /// Counts the pairs that overlap now.
    pub fn add(&mut self, bodies: &[Body]) {
        let widest =
            bodies.iter().map(|body| body.shape().size().max_element()).fold(0.0, f32::max);
        // Sorted by row and then by column, a body's neighbours lie in two runs after it.
        let mut sorted: Vec<([i64; 2], &Body)> = (bodies.iter())
            .filter(|body| body.position.is_finite())
            .map(|body| {
                let cell = (body.position / widest).floor().as_ivec2();
                ([cell.y.into(), cell.x.into()], body)
            })
            .collect();
        sorted.sort_unstable_by_key(|(cell, _)| *cell);

        let mut below = 0;
        for (index, &([row, column], body)) in sorted.iter().enumerate() {
            while sorted.get(below).is_some_and(|(cell, _)| *cell < [row + 1, column - 1]) {
                below += 1;
            }
            for (start, last) in [(index + 1, [row, column + 1]), (below, [row + 1, column + 1])] {
                for (_, other) in sorted[start..].iter().take_while(|(cell, _)| *cell <= last) {
                    self.count(depth(body, other));
                }
            }
        }
    }

    fn count(&mut self, depth: f64) {
        if depth >= Self::GRAIN {
            let grains = ((depth / Self::GRAIN).ceil() as usize).min(Self::MAX_GRAINS);
            self.counts.resize(self.counts.len().max(grains + 1), 0);
            self.counts[grains] += 1;
            self.sum += depth;
            self.worst = self.worst.max(depth);
        }
    }

    pub fn summary(&self) -> Overlap {
        let pairs = self.counts.iter().sum::<u64>();
        let mut seen = 0;
        let grains = self.counts.iter().position(|count| {
            seen += count;
            seen * 100 >= pairs * 99
        });
        grains.map_or(Overlap::default(), |grains| Overlap {
            mean: self.sum / pairs as f64,
            p99: (grains as f64 * Self::GRAIN).min(self.worst),
            worst: self.worst,
        })
    }
}

/// How far two bodies have to part: negative if they are clear.
fn depth(a: &Body, b: &Body) -> f64 {
    let boxes = a.shape().inner_half_size().as_dvec2() + b.shape().inner_half_size().as_dvec2();
    let gaps = (a.position.as_dvec2() - b.position.as_dvec2()).abs() - boxes;
    let apart = gaps.max(DVec2::ZERO).length() + gaps.max_element().min(0.0);
    f64::from(a.shape().radius()) + f64::from(b.shape().radius()) - apart
}

/// FNV-1a, which unlike the standard library's hashers is the same in every release.
pub(super) fn hash(positions: &[Vec2]) -> String {
    let bytes = positions.iter().flat_map(Vec2::to_array).flat_map(f32::to_le_bytes);
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use sidle::Shape;

    use super::*;

    #[test]
    fn depths_are_those_of_the_true_shapes() {
        let circle = Body::circle([0.0, 0.0], 0.5).unwrap();
        let square = Body::rect([0.0, 0.0], [1.0, 1.0]).unwrap();
        assert_eq!(depth(&circle, &circle.with_position([0.75, 0.0])), 0.25);
        assert_eq!(depth(&square, &square.with_position([0.75, 0.875])), 0.125);
        assert_eq!(depth(&circle, &square.with_position([0.875, 1.0])), -0.125);
    }

    #[test]
    fn the_grid_finds_what_testing_all_pairs_does() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(3);
        let shapes = [Shape::circle(0.4).unwrap(), Shape::rounded([1.2, 0.5], 0.1).unwrap()];
        let mut place = || Vec2::new(random.random(), random.random()) * 20.0 - 10.0;
        let bodies: Vec<_> = (0..400).map(|index| Body::new(place(), shapes[index % 2])).collect();

        let (mut grid, mut all) = (Overlaps::default(), Overlaps::default());
        grid.add(&bodies);
        for (index, body) in bodies.iter().enumerate() {
            bodies[..index].iter().for_each(|other| all.count(depth(body, other)));
        }
        assert!(all.counts.iter().sum::<u64>() > 100);
        assert_eq!(grid.counts, all.counts);
    }

    #[test]
    fn the_percentile_leaves_out_one_pair_in_a_hundred() {
        let mut overlaps = Overlaps::default();
        [0.01995; 99].into_iter().chain([0.5, 0.0, -1.0]).for_each(|depth| overlaps.count(depth));
        let Overlap { mean, p99, worst } = overlaps.summary();
        assert!((mean - 0.02475).abs() < 1e-6 && (p99 - 0.02).abs() < 1e-9 && worst == 0.5);
    }
}
