//! What immovable bodies add to the cost of a step.

use std::f32::consts::TAU;
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Body, Crowd, Sweep, Vec2, World};
use sidle_benches::{rounded, table as markdown};
use sidle_lab::bench::Workload;

/// In tiles, as in the `crowd` workload.
const STEP: f32 = 5.0 / 60.0;

/// The steps for which a wanderer keeps its heading.
const ROUND: usize = 30;

/// The steps before the timed ones, and those.
const WARM_UP: usize = 4 * ROUND;
const TIMED: usize = 2 * ROUND;

/// The runs of each scene, in turns. Each step counts at its best of them.
const PASSES: usize = 5;

const PACKED_BODIES: u32 = 5000;

struct Scene {
    world: World,
    bodies: Vec<Body>,
    /// Where all make for. Without one, they wander.
    goal: Option<Vec2>,
}

pub fn table() -> anyhow::Result<String> {
    eprintln!("timing crowds with immovable bodies");
    let mut rows = Vec::new();
    for (name, scene) in [("The `crowd` workload", wandering()?), ("Packed", packed()?)] {
        let mut with_immovables = scene.bodies.clone();
        with_immovables.iter_mut().step_by(10).for_each(|body| *body = body.immovable());
        let mut best = [[f64::MAX; TIMED]; 2];
        for _ in 0..PASSES {
            for (bodies, best) in [&scene.bodies, &with_immovables].into_iter().zip(&mut best) {
                scene.time(bodies.clone(), best)?;
            }
        }
        let body_steps = (TIMED * scene.bodies.len()) as f64;
        let [none, tenth] = best.map(|steps| steps.iter().sum::<f64>() * 1e9 / body_steps);
        rows.push(vec![
            name.into(),
            rounded(none),
            rounded(tenth),
            format!("{:.2}x", tenth / none),
        ]);
    }
    let header = ["None immovable", "A tenth immovable", "Cost"];
    Ok(markdown("Nanoseconds a body", header.map(String::from), rows))
}

fn wandering() -> anyhow::Result<Scene> {
    let course = Workload::named("crowd")?.course()?;
    Ok(Scene { world: course.world().clone(), bodies: course.bodies().to_vec(), goal: None })
}

/// A disc on each tile of a room, in a random order.
fn packed() -> anyhow::Result<Scene> {
    let side = PACKED_BODIES.isqrt() + 1;
    let disc = Body::circle(Vec2::ZERO, 0.4)?;
    let place = |at: u32| Vec2::new((at % side) as f32, (at / side) as f32) + 0.5;
    let mut bodies: Vec<_> = (0..PACKED_BODIES).map(|at| disc.with_position(place(at))).collect();
    let mut random = Pcg32::seed_from_u64(1);
    bodies.sort_by_cached_key(|_| random.random::<u32>());
    Ok(Scene { world: World::new(side, side)?, bodies, goal: Some(Vec2::splat(side as f32 / 2.0)) })
}

impl Scene {
    /// Lowers each of `best` to the seconds that its step took.
    fn time(&self, mut bodies: Vec<Body>, best: &mut [f64; TIMED]) -> anyhow::Result<()> {
        let (mut crowd, mut random) = (Crowd::new(), Pcg32::seed_from_u64(7));
        let mut motions = vec![Vec2::ZERO; bodies.len()];
        for step in 0..WARM_UP + TIMED {
            for (body, motion) in bodies.iter().zip(&mut motions) {
                let heading = match self.goal {
                    Some(goal) => (goal - body.position).normalize_or_zero(),
                    None if step % ROUND == 0 => Vec2::from_angle(random.random_range(0.0..TAU)),
                    None => continue,
                };
                *motion = if body.is_immovable() { Vec2::ZERO } else { heading * STEP };
            }
            let start = Instant::now();
            crowd.step(&self.world, &Sweep::new(), &mut bodies, &motions)?;
            if let Some(timed) = step.checked_sub(WARM_UP) {
                best[timed] = best[timed].min(start.elapsed().as_secs_f64());
            }
        }
        Ok(())
    }
}
