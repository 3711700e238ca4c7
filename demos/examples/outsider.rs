//! A resolver of your own, with all of `sidle` round it. Registering it is all that it takes:
//!
//! ```text
//! cargo run --release -p sidle-demos --example outsider -- view -r substeps,clamp-circle,sweep
//! cargo run --release -p sidle-demos --example outsider -- compare playground
//! cargo run --release -p sidle-demos --example outsider -- bench -r substeps,sweep
//! ```

use std::process::ExitCode;

use sidle::{Mark, Move, Outcome, Overlap, Probe, Resolver, Status, Vec2};
use sidle_cli::{Entry, Error, Registry};

/// Takes short steps, and after each pushes the body out of its deepest overlap.
struct Substeps;

impl Resolver for Substeps {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let longest = request.shape().half_size().min_element() / 8.0;
        let count = (request.motion().length() / longest).ceil().clamp(1.0, 64.0);
        let (mut position, mut normal) = (request.position(), Vec2::ZERO);
        for _ in 0..count as u32 {
            position += request.motion() / count;
            for _ in 0..4 {
                let Some(overlap) = deepest_overlap(request, position) else { break };
                let freed = position + overlap.normal * overlap.depth;
                probe.mark("push", || Mark::Arrow(position, freed));
                (position, normal) = (freed, overlap.normal);
            }
        }
        let status = if normal == Vec2::ZERO { Status::Clear } else { Status::Blocked };
        Outcome::new(position, status).with_normal(normal)
    }
}

fn deepest_overlap(request: &Move<'_>, position: Vec2) -> Option<Overlap> {
    (request.obstacles_near(request.shape().bounds_at(position)))
        .filter_map(|obstacle| obstacle.overlap(request.shape(), position))
        .max_by(|a, b| a.depth.total_cmp(&b.depth))
}

fn main() -> Result<ExitCode, Error> {
    let entry = Entry::new("substeps", "Takes short steps, pushing out after each", Substeps);
    Ok(sidle_cli::run(Registry::builtin().with(entry)?))
}

#[test]
fn it_walks_a_room_without_a_fault() -> Result<(), sidle::Error> {
    let room = sidle::World::from_rows(["...#....", "...#..#.", "........", "...#...."])?;
    sidle_lab::assert_no_faults(Substeps, &room, sidle::Shape::circle(0.4)?);
    Ok(())
}
