//! What an edit costs, and how costs grow with what a world holds. Every time is for one call, but
//! that of `growth/remove` is for all of them.
//!
//! Pick a part by name: `cargo bench --bench world -- growth/polyline`.

mod common;

use std::f32::consts::TAU;
use std::hint::black_box;

use criterion::{BatchSize, Bencher, BenchmarkId, Criterion, SamplingMode, criterion_main};
use sidle::{Body, Convex, Error, Material, ShapeId, Status, Sweep, Vec2, World};
use sidle_benches::edits::{EDIT_SIDES, Edit};

/// Sets up a case of some size, checks it, and times it.
type Case = fn(&mut Bencher<'_>, usize) -> Result<(), Error>;

const GROWTH: [(&str, &[usize], Case); 4] = [
    ("polyline", &[10, 100, 1000], along_a_polyline),
    ("ring", &[100, 1000, 10_000], inside_a_ring),
    ("triggers", &[3000, 12_000, 48_000], across_triggers),
    ("remove", &[10_000, 100_000], remove_coincident_shapes),
];

fn main_group() {
    let mut criterion = common::criterion(10);
    edits(&mut criterion);
    growth(&mut criterion);
}

criterion_main!(main_group);

fn edits(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("edits");
    for edit in Edit::ALL {
        for side in EDIT_SIDES {
            // Set up on first use, so that a benchmark that is filtered out costs nothing.
            let mut editor = None;
            group.bench_function(BenchmarkId::new(edit.name(), side), |bencher| {
                let editor =
                    editor.get_or_insert_with(|| edit.on_map(side).expect("it is built in"));
                bencher.iter(|| editor().expect("the edit is on the map"));
            });
        }
    }
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    group.sampling_mode(SamplingMode::Flat);
    for (name, sizes, case) in GROWTH {
        for &size in sizes {
            group.bench_function(BenchmarkId::new(name, size), |bencher| {
                case(bencher, size).expect("it is built in");
            });
        }
    }
}

/// A step pressed along a flat floor, of this many segments a tile.
fn along_a_polyline(bencher: &mut Bencher<'_>, per_tile: usize) -> Result<(), Error> {
    let points = (0..=8 * per_tile).map(|index| Vec2::new(index as f32 / per_tile as f32, 16.0));
    slide_along(bencher, points.collect(), [4.0, 15.6])
}

/// A step pressed along the inside of a ring, 20 tiles across and of this many segments.
fn inside_a_ring(bencher: &mut Bencher<'_>, segments: usize) -> Result<(), Error> {
    let spoke = |index| Vec2::from_angle(TAU * (index % segments) as f32 / segments as f32);
    let points = (0..=segments).map(|index| 16.0 + 10.0 * spoke(index));
    slide_along(bencher, points.collect(), [16.0, 25.59])
}

fn slide_along(bencher: &mut Bencher<'_>, points: Vec<Vec2>, start: [f32; 2]) -> Result<(), Error> {
    let mut world = World::new(32, 32)?;
    for ends in points.windows(2) {
        world.add_shape(Convex::segment(ends[0], ends[1])?, Material::SOLID)?;
    }
    let body = Body::circle(start, 0.4)?;
    let step = || world.move_body(&Sweep::new(), black_box(body), [0.08, 0.03]);
    assert!(step().status() == Status::Blocked && step().position().x > start[0] + 0.07);
    bencher.iter(step);
    Ok(())
}

/// One move down a corridor of this many trigger tiles, three abreast.
fn across_triggers(bencher: &mut Bencher<'_>, triggers: usize) -> Result<(), Error> {
    let length = triggers as i32 / 3;
    let mut world = World::new(length as u32 + 6, 3)?;
    for index in 0..3 * length {
        world.set_tile([3 + index / 3, index % 3], Material::TRIGGER)?;
    }
    let body = Body::circle([1.5, 1.5], 1.0)?;
    let cross = || {
        let (mut entered, motion) = (0, [length as f32 + 3.0, 0.0]);
        let outcome = world.move_body_with_contacts(&Sweep::new(), body, motion, |_| entered += 1);
        (outcome, entered)
    };
    assert_eq!(cross().1, triggers);
    bencher.iter(cross);
    Ok(())
}

/// Removes this many shapes that lie in one place, in the order that they were added.
fn remove_coincident_shapes(bencher: &mut Bencher<'_>, shapes: usize) -> Result<(), Error> {
    let mut world = World::new(8, 8)?;
    let outline = Convex::rect_between([3.2, 3.2], [3.8, 3.8])?;
    let ids = (0..shapes).map(|_| world.add_shape(outline.clone(), Material::SOLID));
    let ids = ids.collect::<Result<Vec<ShapeId>, _>>()?;
    let remove_all =
        |world: &mut World| assert!(ids.iter().all(|&id| world.remove_shape(id).is_ok()));
    bencher.iter_batched_ref(|| world.clone(), remove_all, BatchSize::PerIteration);
    Ok(())
}
