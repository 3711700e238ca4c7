//! Times `centroid-gpu` against the CPU's raster, and rewrites `docs/methods/centroid-gpu.md`.
//!
//! Run it with `cargo run --profile gpu -p sidle-benches --features gpu --example gpu`.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use sidle::classic::CentroidRaster;
use sidle::{Body, Resolver, Status, Vec2, World};
use sidle_benches::{describe_build, describe_machine, rewrite_sections, rounded, table};
use sidle_gpu::CentroidGpu;
use sidle_levels::{Level, LoadOptions};

const BATCHES: [usize; 5] = [1, 10, 100, 1_000, 10_000];
const ROUNDS: usize = 15;
/// The moves in one round, or one batch if that has more.
const ROUND_MOVES: usize = 500;
const STEP: Vec2 = Vec2::new(0.06, 0.06);

fn main() -> anyhow::Result<()> {
    let (raster, gpu) = (CentroidRaster::new(), CentroidGpu::new(CentroidRaster::new())?);
    let world = Level::builtin("playground", &LoadOptions::default())?.into_world();
    let body = Body::circle(Vec2::ZERO, 0.4)?;
    let starts = at_walls(&world, body);

    let mut rows = Vec::new();
    for count in BATCHES {
        let batch = |resolver: &dyn Resolver| time(&world, resolver, body, &starts[..count]);
        let ((cpu_time, cpu_ends), (gpu_time, gpu_ends)) = (batch(&raster)?, batch(&gpu)?);
        let pixel = body.shape().size().x / raster.resolution() as f32;
        let apart =
            cpu_ends.iter().zip(gpu_ends).map(|(cpu, gpu)| (*cpu - gpu).abs().max_element());
        let apart = apart.fold(0.0, f32::max) / pixel;
        ensure!(apart <= 1.0, "the two end {apart} pixels apart");
        let figures = [cpu_time, gpu_time, gpu_time / cpu_time].map(rounded);
        rows.push([&[count.to_string()], &figures[..], &[format!("{apart:.2}")]].concat());
    }
    let columns = ["CPU, ns a body", "adapter, ns a body", "times as slow", "most pixels apart"];
    let text = format!(
        "{}\nThe adapter was {}. {} {}",
        table("bodies", columns.map(String::from), rows),
        gpu.adapter(),
        describe_machine(),
        describe_build()
    );
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/methods/centroid-gpu.md");
    rewrite_sections(&page, [("measured", text)])
}

/// Places from which a step meets a wall, since no other move is drawn.
fn at_walls(world: &World, body: Body) -> Vec<Vec2> {
    // Steps by two irrational shares of the map cover it evenly.
    let share =
        |index: u32| (sidle::glam::dvec2(0.754_877_666, 0.569_840_291) * f64::from(index)).fract();
    let places = (0..).map(|index| share(index).as_vec2() * world.bounds().size());
    let is_blocked = |&at: &Vec2| {
        world.move_body(&CentroidRaster::new(), body.with_position(at), STEP).status()
            == Status::Blocked
    };
    places.filter(is_blocked).take(BATCHES[BATCHES.len() - 1]).collect()
}

/// The median nanoseconds a body, and where the bodies end.
fn time(
    world: &World,
    resolver: &dyn Resolver,
    body: Body,
    starts: &[Vec2],
) -> anyhow::Result<(f64, Vec<Vec2>)> {
    let (motions, mut ends) = (vec![STEP; starts.len()], starts.to_vec());
    let (repeats, mut times) = (ROUND_MOVES.div_ceil(starts.len()), Vec::new());
    for _ in 0..ROUNDS {
        let began = Instant::now();
        for _ in 0..repeats {
            ends.copy_from_slice(starts);
            world.move_positions(resolver, body, black_box(&mut ends), &motions)?;
        }
        times.push(began.elapsed().as_nanos() as f64 / (repeats * starts.len()) as f64);
    }
    times.sort_by(f64::total_cmp);
    Ok((times[ROUNDS / 2], ends))
}
