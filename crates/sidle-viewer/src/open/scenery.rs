//! A level's art with its images, ready to be painted at any scale.

use std::sync::Arc;

use egui::Color32;
use glam::{Affine2, UVec2};
use image::RgbaImage;
use sidle::{Rect, Vec2};
use sidle_levels::art::{Art, Sprite, Stamp};
use sidle_text::escape;

use super::{Images, Origin};
use crate::terrain::Raster;

/// So many stamps in a row share a box. They are mostly neighbours, so that is index enough.
const BATCH: usize = 64;

/// A sprite's mean colour is that of this many samples each way.
const SAMPLES: u32 = 8;

/// A raster stops taking art once it has been covered this often, so no level can stall a frame.
const MAX_OVERDRAW: usize = 256;

/// Lengths are in the art's pixels.
#[derive(Debug)]
pub(crate) struct Scenery {
    art: Arc<Art>,
    /// For each of the art's sprites, unless it cannot be shown.
    cutouts: Vec<Option<Cutout>>,
    batches: Vec<Option<Rect>>,
    /// Why some of the art is missing.
    pub notes: Vec<String>,
}

#[derive(Debug)]
struct Cutout {
    image: Arc<RgbaImage>,
    corner: UVec2,
    size: UVec2,
    /// From an offset from the stamp to the unit square.
    inverse: Affine2,
    /// From the stamp.
    bounds: Rect,
    opacity: u8,
    mean: Color32,
}

impl Scenery {
    pub fn new(art: Arc<Art>, origin: &Origin, images: &mut Images) -> Self {
        let mut notes: Vec<_> = art.note.iter().cloned().collect();
        let mut note = |image: usize, why: &str| {
            let name = art.images[image].path.file_name().unwrap_or_default().to_string_lossy();
            notes.push(escape::terminal(&format!("{name}: {why}")));
        };
        let decoded = art.images.iter().enumerate();
        let decoded: Vec<_> = decoded
            .map(|(at, image)| images.get(image, origin).inspect_err(|why| note(at, why)).ok())
            .collect();
        let mut is_short = vec![false; decoded.len()];
        let cutout = |sprite: &Sprite| {
            let image = decoded[sprite.image].as_ref()?;
            let source = sprite.source(image.dimensions().into());
            if source.is_none() && !std::mem::replace(&mut is_short[sprite.image], true) {
                note(sprite.image, "some tiles lie outside it");
            }
            Cutout::new(sprite, image, source?)
        };
        let cutouts = art.sprites.iter().map(cutout).collect();
        let mut scenery = Self { art, cutouts, batches: Vec::new(), notes };
        let bounds = |batch: &[Stamp]| {
            let boxes = batch.iter().filter_map(|stamp| Some(scenery.place(stamp)?.1));
            boxes.reduce(|all, one| all.union(one))
        };
        scenery.batches = scenery.art.stamps.chunks(BATCH).map(bounds).collect();
        scenery
    }

    pub fn is_blank(&self) -> bool {
        self.batches.iter().all(Option::is_none)
    }

    pub fn images(&self) -> impl Iterator<Item = &std::path::PathBuf> {
        self.art.images.iter().map(|image| &image.path)
    }

    /// The side of one of its pixels, in a world whose tiles are this wide.
    pub fn pixel(&self, tile_width: f32) -> f32 {
        tile_width / self.art.tile_width
    }

    /// The raster's lengths must be in the art's pixels.
    pub fn paint(&self, raster: &mut Raster) {
        let (area, texel) = (raster.area(), raster.texel);
        let batches = self.art.stamps.chunks(BATCH).zip(&self.batches);
        let near = batches.filter(|(_, bounds)| bounds.is_some_and(|bounds| bounds.touches(area)));
        let mut allowance = MAX_OVERDRAW * raster.image.pixels.len();
        for stamp in near.flat_map(|(batch, _)| batch) {
            let Some((cutout, bounds)) = self.place(stamp) else { continue };
            // One sample of a sprite so small would be the same corner of every tile.
            let is_speck = bounds.size().cmple(texel * 2.01).all();
            let painted = raster.paint(bounds, |point| match is_speck {
                true => cutout.mean,
                false => cutout.sample(cutout.inverse.transform_point2(point - stamp.at)),
            });
            let Some(left) = allowance.checked_sub(painted) else { return };
            allowance = left;
        }
    }

    fn place(&self, stamp: &Stamp) -> Option<(&Cutout, Rect)> {
        let cutout = self.cutouts[stamp.sprite as usize].as_ref()?;
        let Rect { min, max } = cutout.bounds;
        Some((cutout, Rect { min: min + stamp.at, max: max + stamp.at }))
    }
}

impl Cutout {
    fn new(sprite: &Sprite, image: &Arc<RgbaImage>, [corner, size]: [UVec2; 2]) -> Option<Self> {
        let inverse = Some(sprite.placement.inverse()).filter(Affine2::is_finite)?;
        let [a, b, c, d] = Rect::new(Vec2::ZERO, Vec2::ONE)
            .corners()
            .map(|at| sprite.placement.transform_point2(at));
        let (bounds, opacity) =
            (Rect::new(a, c).union(Rect::new(b, d)), (sprite.opacity * 255.0) as u8);
        let mean = Color32::TRANSPARENT;
        let cutout = Self { image: image.clone(), corner, size, inverse, bounds, opacity, mean };
        let mut sums = [0; 4];
        for index in 0..SAMPLES * SAMPLES {
            let at =
                (UVec2::new(index % SAMPLES, index / SAMPLES).as_vec2() + 0.5) / SAMPLES as f32;
            let sample = cutout.sample(at).to_array();
            sums = std::array::from_fn(|channel| sums[channel] + u32::from(sample[channel]));
        }
        let [r, g, b, a] = sums.map(|sum| (sum / (SAMPLES * SAMPLES)) as u8);
        Some(Self { mean: Color32::from_rgba_premultiplied(r, g, b, a), ..cutout })
    }

    /// At a point of the unit square.
    fn sample(&self, at: Vec2) -> Color32 {
        if !(at.cmpge(Vec2::ZERO) & at.cmple(Vec2::ONE)).all() {
            return Color32::TRANSPARENT;
        }
        let pixel = self.corner + (at * self.size.as_vec2()).as_uvec2().min(self.size - 1);
        let [r, g, b, a] = self.image.get_pixel(pixel.x, pixel.y).0;
        let times = |a: u8, b: u8| (u32::from(a) * u32::from(b) / 255) as u8;
        let a = times(a, self.opacity);
        Color32::from_rgba_premultiplied(times(r, a), times(g, a), times(b, a), a)
    }
}
