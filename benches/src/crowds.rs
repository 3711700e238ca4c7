//! What the benchmarks of pair finders and crowds run.

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::pairs::{AllPairs, BspTree, PairFinder, SpatialHash};
use sidle::{Rect, Vec2};
use sidle_lab::bench::{Trial, Workload};
use sidle_lab::{Error, Registry};

/// The sizes of the crowds.
pub const CROWD_SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];

/// The numbers of boxes that the finders are given.
pub const BOX_COUNTS: [usize; 7] = [10, 30, 100, 1000, 10_000, 100_000, 1_000_000];

/// The `crowd` workload under `sweep`.
pub fn crowd_trial(bodies: usize, is_parallel: bool) -> Result<Trial, Error> {
    let course = Workload::named("crowd")?.with_bodies(bodies).course()?;
    Trial::new(&course, &Registry::builtin().choose("sweep")?, is_parallel)
}

/// Each pair finder, with its name and the most boxes that it can bear.
pub fn finders() -> [(&'static str, Box<dyn PairFinder>, usize); 3] {
    [
        ("all-pairs", Box::new(AllPairs::new()), 10_000),
        ("spatial-hash", Box::new(SpatialHash::new()), usize::MAX),
        ("bsp-tree", Box::new(BspTree::new()), usize::MAX),
    ]
}

/// How boxes lie, in a square with two units of area for each.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// Boxes of 0.8 x 0.8, anywhere.
    Even,
    /// The same boxes in eight clusters that are twice as dense, up to 20 sides of the square away.
    Clustered,
    /// Squares from 0.1 to 20 wide, with about the same area in each doubling of the width.
    MixedSizes,
    /// Bars of 32 x 0.02, lying flat.
    LongAndThin,
}

impl Spread {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Even, Self::Clustered, Self::MixedSizes, Self::LongAndThin];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Clustered => "clustered",
            Self::MixedSizes => "mixed-sizes",
            Self::LongAndThin => "long-and-thin",
        }
    }

    fn boxes(self, count: usize, random: &mut Pcg32) -> Vec<Rect> {
        let side = (2.0 * count as f32).sqrt();
        let point = |random: &mut Pcg32| Vec2::new(random.random(), random.random()) * side;
        let clusters = [(); 8].map(|()| point(random) * 20.0);
        let one = |index: usize| match self {
            Self::Even => Rect::around(point(random), [0.4, 0.4]),
            Self::Clustered => Rect::around(clusters[index % 8] + point(random) * 0.25, [0.4, 0.4]),
            Self::MixedSizes => {
                let half = 0.05 / random.random_range(2.5e-5_f32..1.0).sqrt();
                Rect::around(point(random), [half, half])
            }
            Self::LongAndThin => Rect::around(point(random), [16.0, 0.01]),
        };
        (0..count).map(one).collect()
    }
}

/// Sets of boxes that a finder is given in turn, so that the processor cannot learn one by heart.
#[derive(Debug)]
pub struct Frames {
    frames: Vec<Vec<Rect>>,
    next: usize,
    pairs: Vec<(usize, usize)>,
}

impl Frames {
    const FEWEST_BOXES_IN_ALL: usize = 50_000;

    /// Sets of `count` boxes, the same on every run.
    pub fn new(spread: Spread, count: usize) -> Self {
        let mut random = Pcg32::seed_from_u64(count as u64);
        let frames = 0..Self::FEWEST_BOXES_IN_ALL.div_ceil(count);
        let frames = frames.map(|_| spread.boxes(count, &mut random)).collect();
        Self { frames, next: 0, pairs: Vec::new() }
    }

    /// Finds the pairs of the next set, and returns the number of tests.
    pub fn find_next(&mut self, finder: &mut dyn PairFinder) -> u64 {
        self.next = (self.next + 1) % self.frames.len();
        black_box(finder.find(&self.frames[self.next], &mut self.pairs))
    }

    /// The pairs of the first set, sorted: what all finders must agree on.
    pub fn answer(&self, finder: &mut dyn PairFinder) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        finder.find(&self.frames[0], &mut pairs);
        pairs.sort_unstable();
        pairs
    }
}
