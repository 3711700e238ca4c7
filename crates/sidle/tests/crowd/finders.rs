//! The three pair finders find the same pairs.

use rand::Rng;
use rand_pcg::Pcg32;
use sidle::pairs::{AllPairs, BspTree, PairFinder, SpatialHash};
use sidle::{Rect, Vec2};

use crate::scene::seeded;

type Spread = fn(&mut Pcg32, f32) -> Rect;

fn point(random: &mut Pcg32, side: f32) -> Vec2 {
    Vec2::new(random.random_range(-side..=side), random.random_range(-side..=side))
}

const EVEN: Spread = |random, side| Rect::around(point(random, side), [0.4, 0.4]);

const TWO_CLUSTERS: Spread = |random, side| {
    let corner = if random.random() { Vec2::new(-1e6, 3e5) } else { Vec2::ZERO };
    Rect::around(corner + point(random, side * 0.7), [0.4, 0.4])
};

const SPREADS: [(&str, Spread); 9] = [
    ("even", EVEN),
    ("two clusters", TWO_CLUSTERS),
    ("mixed sizes", |random, side| {
        Rect::around(point(random, side), Vec2::splat(0.01 / random.random_range(0.001..1.0)))
    }),
    ("long and thin", |random, side| {
        let size = Vec2::new(random.random_range(0.0..side), 0.01);
        Rect::around(point(random, side), if random.random() { size } else { size.perp().abs() })
    }),
    ("a row", |random, side| Rect::around(point(random, side * side) * Vec2::X, [0.4, 0.4])),
    ("a column", |random, side| Rect::around(point(random, side * side) * Vec2::Y, [0.4, 0.4])),
    ("touching exactly", |random, side| {
        let corner = point(random, side).round();
        Rect::new(corner, corner + point(random, 2.0).round())
    }),
    ("one point", |random, _| Rect::around([3.0, 3.0], point(random, 1.0).round().abs())),
    ("extremes", |random, _| {
        let values = [0.0, 1e-45, 3e-45, 1e-38, 1e-9, 1.0, 1e9, 1e9 + 64.0, 1e30, f32::MAX];
        let mut value =
            || values[random.random_range(0..10)] * if random.random() { 1.0 } else { -1.0 };
        Rect::new([value(), value()], [value(), value()])
    }),
];

fn boxes(spread: Spread, count: usize, seed: u64) -> Vec<Rect> {
    let mut random = seeded(seed);
    (0..count).map(|_| spread(&mut random, (count as f32).sqrt() * 0.6 + 0.1)).collect()
}

fn finders() -> [Box<dyn PairFinder>; 3] {
    [Box::new(AllPairs::new()), Box::new(SpatialHash::new()), Box::new(BspTree::new())]
}

fn sorted_pairs(finder: &mut impl PairFinder, boxes: &[Rect]) -> Vec<(usize, usize)> {
    let mut pairs = vec![(9, 9)];
    finder.find(boxes, &mut pairs);
    pairs.sort_unstable();
    pairs
}

#[test]
fn all_three_find_the_same_pairs() {
    let [mut all, mut hash, mut tree] = finders();
    for (name, spread) in SPREADS {
        let mut total = 0;
        for seed in 0..100 {
            let boxes =
                boxes(spread, [0, 1, 2, 7, 13, 33, 100, 31, 260, 600][seed % 10], seed as u64);
            let expected = sorted_pairs(&mut all, &boxes);
            assert_eq!(sorted_pairs(&mut hash, &boxes), expected, "the hash, {name}, seed {seed}");
            assert_eq!(sorted_pairs(&mut tree, &boxes), expected, "the tree, {name}, seed {seed}");
            total += expected.len();
        }
        assert!(total > 1000, "{name} has only {total} pairs");
    }
}

#[test]
fn touching_and_unsound_boxes_are_in_no_pair() {
    let boxes = [
        Rect::new([0.0, 0.0], [2.0, 2.0]),
        Rect::new([2.0, 0.0], [4.0, 2.0]),
        Rect { min: Vec2::new(f32::NAN, 0.0), max: Vec2::splat(9.0) },
        Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
        Rect { min: Vec2::splat(1.5), max: Vec2::splat(0.5) },
        Rect::new([1.0, 1.0], [3.0, 3.0]),
    ];
    for mut finder in finders() {
        assert_eq!(sorted_pairs(&mut finder, &boxes), [(0, 5), (1, 5)]);
    }
}

#[test]
fn all_pairs_tests_each_pair_once() {
    assert_eq!(AllPairs::new().find(&boxes(EVEN, 100, 1), &mut Vec::new()), 100 * 99 / 2);
}

#[test]
fn a_giant_or_a_far_cluster_does_not_multiply_the_tests() {
    let count = 20_000;
    let mut with_giant = boxes(EVEN, count, 2);
    with_giant[0] = Rect::around([0.0, 0.0], [1e4, 1e4]);
    for boxes in [boxes(EVEN, count, 2), with_giant, boxes(TWO_CLUSTERS, count, 2)] {
        for finder in &mut finders()[1..] {
            let mut pairs = Vec::new();
            let tests = finder.find(&boxes, &mut pairs) as usize;
            assert!((pairs.len()..20 * count).contains(&tests), "{tests} tests");
        }
    }
}
