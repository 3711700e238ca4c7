//! The built-in resolvers. To add one, add its entry here.

use sidle::Sweep;
use sidle::classic::{
    AabbScan, CentroidDisk, CentroidRaster, CentroidSlice, ClampCircle, ExtractSlide, TileEdge,
    TilePoint,
};

use super::classics::listing;
use crate::{Choice, Colour, Entry, Setting};

const SWEEP_ADVICE: &str = "It is for games in Rust, in the crate sidle. In another language, start \
                            from demos/ports/swept.py, which sweeps a body among whole tiles.";

#[rustfmt::skip]
pub(super) fn entries() -> Vec<Entry> {
    let classic = |colour, listing, entry: Entry| entry.with_listing(listing).with_colour(Colour::hex(colour));
    vec![
        classic(0xfca80c, listing!("clamp_circle.py"), Entry::method("clamp-circle", "Pushes a circle away from the nearest point of each wall", [], |_| Ok(ClampCircle::new()))),
        classic(0xcc240c, listing!("aabb_scan.py"), Entry::method("aabb-scan", "Tests a box against every tile of the map, and cancels the move on a hit", [], |_| Ok(AabbScan::new())).scanning()),
        classic(0x9c60f0, listing!("tile_point.py"), Entry::method("tile-point", "Looks up the tile under one corner, and cancels the move if it is solid", [], |_| Ok(TilePoint::new()))),
        classic(0x849cfc, listing!("tile_edge.py"), Entry::method("tile-edge", "Tests the tiles under a box's leading edge, one axis at a time", [], |_| Ok(TileEdge::new()))),
        classic(0xb48400, listing!("extract_slide.py"), Entry::method("extract-slide", "Drops the part of the motion that points into the deepest overlap", [], |_| Ok(ExtractSlide::new()))),
        classic(0x3c9c78, listing!("centroid_disk.py"), centroid_disk()),
        classic(0x9ccc84, listing!("centroid_slice.py"), centroid_slice()),
        classic(0x846054, listing!("centroid_raster.py"), centroid_raster()),
        #[cfg(feature = "gpu")]
        classic(0x9ca860, listing!("centroid_raster.py"), centroid_gpu()),
        sweep().with_advice(SWEEP_ADVICE).with_colour(Colour::hex(0x30ccfc)),
        super::platformer::entry(),
        #[cfg(feature = "rapier")]
        super::engines::rapier().with_colour(Colour::hex(0xe460c0)),
        #[cfg(feature = "box2d")]
        super::engines::box2d().with_colour(Colour::hex(0x2460c0)),
    ]
}

fn centroid_disk() -> Entry {
    let summary = "Moves to the centre of mass of the free part of a disc";
    Entry::method("centroid-disk", summary, [softness()], |choice| {
        Ok(tune(CentroidDisk::new(), choice, "softness", CentroidDisk::with_softness)?)
    })
}

fn centroid_slice() -> Entry {
    let summary = "Moves to the centre of mass of the free part of a square";
    Entry::method("centroid-slice", summary, [softness()], |choice| {
        Ok(tune(CentroidSlice::new(), choice, "softness", CentroidSlice::with_softness)?)
    })
}

fn centroid_raster() -> Entry {
    let summary = "Moves to the mean of the free pixels of a square";
    Entry::method("centroid-raster", summary, [resolution(), softness()], |choice| {
        Ok(raster(choice)?)
    })
}

#[cfg(feature = "gpu")]
fn centroid_gpu() -> Entry {
    const ID: &str = "centroid-gpu";
    let summary = "centroid-raster, drawn by a graphics card and read back; runs only when named";
    let mut entry = Entry::method(ID, summary, [resolution(), softness()], |choice| {
        sidle_gpu::CentroidGpu::new(raster(choice)?).map_err(|cause| crate::Error::Unavailable {
            resolver: ID.into(),
            cause: cause.to_string(),
        })
    });
    (entry.needs_naming, entry.gives_way) = (true, true);
    entry
}

fn raster(choice: &Choice) -> Result<CentroidRaster, sidle::Error> {
    let raster = tune(CentroidRaster::new(), choice, "softness", CentroidRaster::with_softness)?;
    tune(raster, choice, "resolution", |raster, side| raster.with_resolution(side as u32))
}

fn resolution() -> Setting {
    Setting::new("resolution", "Pixels along the square's side", 1.0..=1024.0)
        .with_default(CentroidRaster::new().resolution().into())
        .whole()
}

fn softness() -> Setting {
    Setting::new("softness", "The region's size, in body sizes", 0.01..=100.0).with_default(1.0)
}

fn sweep() -> Entry {
    let summary = "Sweeps the body's true shape along its path, and slides along what it meets";
    let nudge =
        Setting::new("nudge", "How far it may ease past a corner that it just hit", 0.0..=4.0)
            .with_default(0.0);
    let reach = "How far it seeks a way out of a wall; unset, its size plus a tile";
    let settings = [nudge, Setting::new("reach", reach, 0.0..=64.0)];
    Entry::configurable("sweep", summary, settings, |choice| {
        let sweep = tune(Sweep::new(), choice, "nudge", Sweep::with_nudge)?;
        Ok(tune(sweep, choice, "reach", Sweep::with_reach)?)
    })
}

/// Passes a setting to the resolver, if it has a value.
pub(super) fn tune<R>(
    resolver: R,
    choice: &Choice,
    name: &str,
    with: impl FnOnce(R, f32) -> Result<R, sidle::Error>,
) -> Result<R, sidle::Error> {
    match choice.value(name) {
        Some(value) => with(resolver, value as f32),
        None => Ok(resolver),
    }
}
