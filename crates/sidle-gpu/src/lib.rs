//! The raster centre-of-mass method as it was devised: drawn by a graphics card, and read back.
//!
//! ```no_run
//! use sidle::classic::CentroidRaster;
//! use sidle::{Body, World};
//! use sidle_gpu::CentroidGpu;
//!
//! let resolver = CentroidGpu::new(CentroidRaster::new())?;
//! let world = World::from_rows(["..#"])?;
//! let body = Body::rect([1.5, 0.5], [1.0, 1.0])?;
//! assert_eq!(world.move_body(&resolver, body, [0.5, 0.0]).position().x, 1.75);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod card;
mod target;

use std::sync::{Mutex, PoisonError};

use sidle::classic::CentroidRaster;
use sidle::{Batch, Crowding, Move, Outcome, Probe, Resolver, Status};

use atlas::{Atlas, FreePixels};
use card::Card;
pub use card::NoAdapter;
use target::Target;

/// Draws the region round the target with each pixel's place as its colour, draws the obstacles
/// over it in black, reads the picture back, and moves to the mean of the colours that are left.
///
/// It needs no window. It has the settings and the faults of [`CentroidRaster`], and ends within a
/// pixel of it. A move with nothing near draws nothing, and any other waits for the card. So move
/// many bodies at once, with [`World::move_bodies`](sidle::World::move_bodies): they share one pass
/// and one read-back. A [`Crowd`](sidle::Crowd) asks for its bodies one by one.
///
/// If the card is lost, moves that need it are [unsupported](Status::Unsupported).
#[derive(Debug)]
pub struct CentroidGpu {
    raster: CentroidRaster,
    card: &'static Card,
    /// Kept between calls, and made anew when it is too small.
    target: Mutex<Option<Target>>,
}

impl CentroidGpu {
    /// The resolver, with the settings of `raster`. The first call opens the adapter that wgpu
    /// finds fastest, and all resolvers share it.
    pub fn new(raster: CentroidRaster) -> Result<Self, NoAdapter> {
        Ok(Self { raster, card: Card::shared()?, target: Mutex::default() })
    }

    /// The adapter's name, its kind and its driver, for a report.
    pub fn adapter(&self) -> &str {
        &self.card.description
    }

    fn new_atlas(&self) -> Atlas {
        Atlas::new(self.raster, self.card.longest_side)
    }

    /// The free pixels of each picture, or `None` if the card failed.
    fn read(&self, atlas: &Atlas) -> Option<Vec<FreePixels>> {
        let mut kept = self.target.lock().unwrap_or_else(PoisonError::into_inner);
        let target = Target::at_least(self.card, atlas.size(), kept.take());
        // One that failed may be left half mapped, so it is not kept.
        let pictures = target.draw_and_read(self.card, atlas)?;
        *kept = Some(target);
        Some(pictures)
    }

    fn outcome(&self, request: &Move<'_>, probe: &mut Probe<'_>, free: FreePixels) -> Outcome {
        self.raster.outcome(request, probe, free.count, free.sum)
    }
}

impl Resolver for CentroidGpu {
    fn resolve(&self, request: &Move<'_>, probe: &mut Probe<'_>) -> Outcome {
        let mut atlas = self.new_atlas();
        if !atlas.add(request) {
            return self.outcome(request, probe, atlas.untouched());
        }
        match self.read(&atlas) {
            Some(pictures) => self.outcome(request, probe, pictures[0]),
            None => Outcome::new(request.position(), Status::Unsupported),
        }
    }

    fn resolve_batch(&self, batch: &mut Batch<'_>) {
        let mut indices = 0..batch.len();
        // More than one round only when the pictures do not all fit in a texture.
        while !indices.is_empty() {
            let (mut atlas, mut drawn) = (self.new_atlas(), Vec::new());
            while !atlas.is_full()
                && let Some(index) = indices.next()
            {
                let Some(request) = batch.request(index) else { continue };
                if atlas.add(&request) {
                    drawn.push((index, request));
                } else {
                    let outcome = self.outcome(&request, &mut Probe::off(), atlas.untouched());
                    batch.set_position(index, outcome.position());
                }
            }
            let pictures = if drawn.is_empty() { None } else { self.read(&atlas) };
            for ((index, request), free) in drawn.into_iter().zip(pictures.unwrap_or_default()) {
                let outcome = self.outcome(&request, &mut Probe::off(), free);
                batch.set_position(index, outcome.position());
            }
        }
    }

    fn crowding(&self) -> Crowding {
        self.raster.crowding()
    }
}
