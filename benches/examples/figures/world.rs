//! What a world costs to edit and to hold.

use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Convex, World, limits::MAX_TILES_PER_SIDE};
use sidle_benches::edits::{EDIT_SIDES, Edit};
use sidle_benches::{LEVELS, rounded, table};
use sidle_lab::bench::Workload;

use crate::heap::weigh;

/// The two maps take turns at this many edits, and the best turn counts.
const EDITS: u32 = 10_000;
const TURNS: usize = 30;

pub fn edits() -> anyhow::Result<String> {
    let mut rows = Vec::new();
    for edit in Edit::ALL {
        let [small, large] = EDIT_SIDES.map(|side| edit.on_map(side));
        let mut editors = [(small?, f64::INFINITY), (large?, f64::INFINITY)];
        for _ in 0..TURNS {
            for (editor, best) in &mut editors {
                let start = Instant::now();
                (0..EDITS).try_for_each(|_| editor())?;
                *best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(EDITS));
            }
        }
        let times = editors.map(|(_, ns)| rounded(ns));
        rows.push([format!("`{}`", edit.name())].into_iter().chain(times).collect());
    }
    Ok(table("Call", EDIT_SIDES.map(|side| format!("{side}², ns")), rows))
}

pub fn memory() -> anyhow::Result<String> {
    let mut rows = Vec::new();
    for level in LEVELS {
        rows.push(row(level.name, level.build)?);
    }
    let shapes = Workload::named("shapes")?.with_bodies(1).course()?;
    rows.push(row("the shapes of `shapes`", || with_the_shapes_of(shapes.world()))?);
    for side in [256, 4096, MAX_TILES_PER_SIDE] {
        let mut random = Pcg32::seed_from_u64(side.into());
        rows.push(row("20% solid", || World::from_fn(side, side, |_, _| random.random_bool(0.2)))?);
    }
    Ok(table("World", ["Tiles", "Shapes", "KiB"].map(String::from), rows))
}

fn row(
    name: &str,
    build: impl FnOnce() -> Result<World, sidle::Error>,
) -> anyhow::Result<Vec<String>> {
    let (world, bytes) = weigh(build);
    let world = world?;
    let tiles = format!("{} x {}", world.columns(), world.rows());
    Ok(vec![name.into(), tiles, world.shapes().count().to_string(), rounded(bytes as f64 / 1024.0)])
}

/// Built a shape at a time as a game would, since a clone has no spare capacity.
fn with_the_shapes_of(other: &World) -> Result<World, sidle::Error> {
    let mut world = World::new(other.columns(), other.rows())?;
    for shape in other.shapes() {
        let outline = match shape.is_rect() {
            true => Convex::rect_between(shape.bounds().min, shape.bounds().max),
            false => Convex::polygon(shape.vertices()),
        };
        world.add_shape(outline?, shape.material())?;
    }
    Ok(world)
}
