//! Moves many bodies at once: by the [block](super::block), and one by one those that are declined.

use std::ops::Range;

use glam::Vec2;

use super::block::{BLOCK, Staging};
use super::bounds::Bounds;
use super::boxes::Boxes;
use super::circles::Circles;
use super::kernel::Kernel;
use crate::resolve::Members;
use crate::simd::{Job, Lanes, run_widest};
use crate::world::Lattice;
use crate::{Batch, Body, Shape, Sweep};

/// Moves a batch of sliding bodies on the widest lanes that the processor has.
pub(in crate::sweep) fn resolve_batch(sweep: &Sweep, batch: &mut Batch<'_>) {
    run_widest(BatchJob(sweep, batch));
}

struct BatchJob<'r, 'a>(&'r Sweep, &'r mut Batch<'a>);

impl Job for BatchJob<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(sweep, batch) = self;
        let mut done = 0;
        if batch.len() >= L::COUNT {
            let (lattice, mut buffers) = (&batch.world.grid.lattice, Buffers::EMPTY);
            while done + L::COUNT <= batch.len() {
                let block = done..done + (batch.len() - done).min(BLOCK) / L::COUNT * L::COUNT;
                let bodies = match &batch.members {
                    Members::Bodies(bodies) => &bodies[block.clone()],
                    Members::Copies(body, _) => std::slice::from_ref(body),
                };
                let mut declined = if are_mostly(bodies, |shape| shape.is_circle()) {
                    buffers.move_block::<Circles, L>(lattice, batch, block.clone())
                } else if are_mostly(bodies, |shape| shape.radius() == 0.0) {
                    buffers.move_block::<Boxes, L>(lattice, batch, block.clone())
                } else {
                    buffers.move_block::<Bounds, L>(lattice, batch, block.clone())
                };
                while declined != 0 {
                    let bit = declined.trailing_zeros() as usize;
                    let (group, lane) = (bit / L::COUNT, bit % L::COUNT);
                    resolve_one(sweep, batch, done + group * L::COUNT + L::ORDER[lane]);
                    declined &= declined - 1;
                }
                done = block.end;
            }
        }
        (done..batch.len()).for_each(|index| resolve_one(sweep, batch, index));
    }
}

/// Judges by the first few. A wrong guess costs only time.
#[inline(never)]
fn are_mostly(bodies: &[Body], is_of_kind: impl Fn(Shape) -> bool) -> bool {
    let sample = &bodies[..bodies.len().min(8)];
    4 * sample.iter().filter(|body| is_of_kind(body.shape())).count() >= 3 * sample.len()
}

#[inline(never)]
fn resolve_one(sweep: &Sweep, batch: &mut Batch<'_>, index: usize) {
    batch.resolve_one(sweep, index);
}

/// The working memory for one block.
struct Buffers {
    positions: [Vec2; BLOCK],
    half_sizes: [Vec2; BLOCK],
    staging: Staging,
}

impl Buffers {
    const EMPTY: Self = Self {
        positions: [Vec2::ZERO; BLOCK],
        half_sizes: [Vec2::ZERO; BLOCK],
        staging: Staging::BLANK,
    };

    /// Moves the bodies that the kernel accepts, and returns a bit for each other lane.
    #[inline(always)]
    fn move_block<K: Kernel, L: Lanes>(
        &mut self,
        lattice: &Lattice,
        batch: &mut Batch<'_>,
        block: Range<usize>,
    ) -> u128 {
        let (vertices, motions) = (&batch.world.grid.vertices[..], &batch.motions[block.clone()]);
        let (one_size, positions) = match &mut batch.members {
            Members::Copies(body, all) => (Some(K::half_size(body)), &mut all[block.clone()]),
            Members::Bodies(all) => {
                (self.take_apart::<K>(&all[block.clone()]), &mut self.positions[..block.len()])
            }
        };
        let declined = if let Some(half_size) = one_size.filter(|_| lattice.has_one_slop) {
            let sizes = (half_size, lattice.least_slop);
            self.staging.run::<K, L>(*lattice, vertices, sizes, positions, motions)
        } else {
            if let Some(half_size) = one_size {
                self.half_sizes.fill(half_size);
            }
            self.staging.run::<K, L>(*lattice, vertices, &self.half_sizes, positions, motions)
        };
        if let Members::Bodies(all) = &mut batch.members {
            self.put_back(&mut all[block]);
        }
        declined
    }

    /// Copies the positions, and gives the half size if all are alike or else copies each.
    ///
    /// Kept out of the AVX2 code, where it would become gathers that are slower than plain loads.
    #[inline(never)]
    fn take_apart<K: Kernel>(&mut self, bodies: &[Body]) -> Option<Vec2> {
        let looks = |body: &Body| {
            let (half, radius) = (body.shape().inner_half_size(), body.shape().radius());
            let pair = |a: u32, b: u32| u64::from(a) | u64::from(b) << 32;
            (pair(half.x.to_bits(), half.y.to_bits()), pair(radius.to_bits(), body.mask().bits()))
        };
        let (first, mut differences) = (looks(&bodies[0]), 0);
        for (body, position) in bodies.iter().zip(&mut self.positions) {
            *position = body.position;
            differences |= looks(body).0 ^ first.0 | looks(body).1 ^ first.1;
        }
        if differences == 0 {
            return Some(K::half_size(&bodies[0]));
        }
        bodies.iter().zip(&mut self.half_sizes).for_each(|(body, half)| *half = K::half_size(body));
        None
    }

    #[inline(never)]
    fn put_back(&self, bodies: &mut [Body]) {
        bodies.iter_mut().zip(&self.positions).for_each(|(body, end)| body.position = *end);
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, Vec4};
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::World;

    fn bits(bodies: &[Body]) -> Vec<[u32; 2]> {
        bodies.iter().map(|body| body.position.to_array().map(f32::to_bits)).collect()
    }

    /// The public calls reach only the widest lanes that this processor has.
    #[test]
    fn lanes_of_every_width_give_the_bits_of_single_moves() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(3);
        let tiles = World::from_fn(16, 16, |_, _| rng.random_bool(0.2)).unwrap();
        let mut vector = |low: f32, high: f32| {
            Vec2::new(rng.random_range(low..high), rng.random_range(low..high))
        };
        let places = [([1.0, 1.0], 0), ([16.0, 12.0], -8), ([0.3, 0.3], 9000)];
        let kinds: [&[(f32, f32)]; 5] = [
            &[(0.8, 0.4)],
            &[(1.0, 0.5)],
            &[(0.8, 0.0)],
            &[(0.7, 0.2)],
            &[(0.6, 0.3), (0.9, 0.0), (0.9, 0.45)],
        ];
        for ((tile, origin), kinds) in places.into_iter().flat_map(|at| kinds.map(|it| (at, it))) {
            let world = tiles.clone().with_tile_size(tile).unwrap().with_open(origin < 0);
            let world = world.with_origin(IVec2::splat(origin)).unwrap();
            let (mut bodies, mut motions, unit) = (Vec::new(), Vec::new(), tile[1]);
            for &(size, radius) in kinds.iter().cycle().take(301) {
                let shape = Shape::rounded([size * unit; 2], radius * unit).unwrap();
                let position = world.bounds().min + vector(-1.0, 17.0) * world.tile_size();
                bodies.push(Body::new(position, shape));
                motions.push(vector(-0.08, 0.08) * unit);
            }
            (motions[5].x, motions[14].y, bodies[23].position.x) = (f32::NAN, 1e30, f32::INFINITY);
            for _ in 0..30 {
                let (mut four, mut widest) = (bodies.clone(), bodies.clone());
                let sweep = &Sweep::new();
                BatchJob(sweep, &mut Batch::of_bodies(&world, &mut four, &motions)).run::<Vec4>();
                run_widest(BatchJob(sweep, &mut Batch::of_bodies(&world, &mut widest, &motions)));
                for (body, motion) in bodies.iter_mut().zip(&motions) {
                    world.slide(body, *motion);
                }
                assert!(bits(&four) == bits(&bodies), "four lanes: {tile:?}, {kinds:?}");
                assert!(bits(&widest) == bits(&bodies), "the widest: {tile:?}, {kinds:?}");
            }
        }
    }
}
