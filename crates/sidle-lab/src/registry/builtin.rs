//! The built-in resolvers. To add one, add its entry here.

use sidle::Sweep;
use sidle::classic::{
    AabbScan, CentroidDisk, CentroidRaster, CentroidSlice, ClampCircle, ExtractSlide, TileEdge,
    TilePoint,
};

use crate::{Choice, Colour, Entry, Setting};

#[rustfmt::skip]
pub(super) fn entries() -> Vec<Entry> {
    let classic = |colour, entry: Entry| entry.classic().with_colour(Colour::hex(colour));
    vec![
        classic(0xfca80c, Entry::new("clamp-circle", "Pushes a circle away from the nearest point of each wall", ClampCircle::new())),
        classic(0xcc240c, Entry::new("aabb-scan", "Tests a box against every tile of the map, and cancels the move on a hit", AabbScan::new()).scanning()),
        classic(0x9c60f0, Entry::new("tile-point", "Looks up the tile under one corner, and cancels the move if it is solid", TilePoint::new())),
        classic(0x849cfc, Entry::new("tile-edge", "Tests the tiles under a box's leading edge, one axis at a time", TileEdge::new())),
        classic(0xb48400, Entry::new("extract-slide", "Drops the part of the motion that points into the deepest overlap", ExtractSlide::new())),
        classic(0x3c9c78, centroid_disk()),
        classic(0x9ccc84, centroid_slice()),
        classic(0x846054, centroid_raster()),
        sweep().with_colour(Colour::hex(0x30ccfc)),
        super::platformer::entry(),
        #[cfg(feature = "rapier")]
        super::engines::rapier().with_colour(Colour::hex(0xe460c0)),
        #[cfg(feature = "box2d")]
        super::engines::box2d().with_colour(Colour::hex(0x2460c0)),
    ]
}

fn centroid_disk() -> Entry {
    let summary = "Moves to the centre of mass of the free part of a disc";
    Entry::configurable("centroid-disk", summary, [softness()], |choice| {
        Ok(tune(CentroidDisk::new(), choice, "softness", CentroidDisk::with_softness)?)
    })
}

fn centroid_slice() -> Entry {
    let summary = "Moves to the centre of mass of the free part of a square";
    Entry::configurable("centroid-slice", summary, [softness()], |choice| {
        Ok(tune(CentroidSlice::new(), choice, "softness", CentroidSlice::with_softness)?)
    })
}

fn centroid_raster() -> Entry {
    let summary = "Moves to the mean of the free pixels of a square";
    let resolution = Setting::new("resolution", "Pixels along the square's side", 1.0..=1024.0)
        .with_default(CentroidRaster::new().resolution().into())
        .whole();
    Entry::configurable("centroid-raster", summary, [resolution, softness()], |choice| {
        let raster =
            tune(CentroidRaster::new(), choice, "softness", CentroidRaster::with_softness)?;
        Ok(tune(raster, choice, "resolution", |raster, side| raster.with_resolution(side as u32))?)
    })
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
