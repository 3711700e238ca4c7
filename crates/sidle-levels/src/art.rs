//! Where a level's tile art goes, for the viewer. The images are named here, and never read.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{Affine2, DAffine2, DVec2, UVec2, Vec2};

/// About 100 MB of stamps.
const MAX_STAMPS: usize = 8 << 20;

/// Lengths are in the file's pixels.
#[derive(Clone, Debug, Default)]
pub struct Art {
    /// Pixels across one of the world's tiles.
    pub tile_width: f32,
    /// Each once.
    pub images: Vec<Image>,
    /// What the stamps show.
    pub sprites: Vec<Sprite>,
    /// From the back to the front.
    pub stamps: Vec<Stamp>,
    /// Why some or all of the art is not here.
    pub note: Option<String>,
    image_places: HashMap<Image, usize>,
}

/// An image file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// As the level's other files are named.
    pub path: PathBuf,
    /// A colour that stands for nothing, in an image with no alpha.
    pub transparent: Option<[u8; 3]>,
}

/// A part of an image, turned and stretched in one way.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// An index into [`Art::images`].
    pub image: usize,
    /// From the unit square, which stands for the part, to an offset from the stamp.
    pub placement: Affine2,
    /// From 0 to 1.
    pub opacity: f32,
    cut: Cut,
}

/// Which part of an image a sprite is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cut {
    /// A size of zero reaches the image's edge.
    Rect { corner: DVec2, size: DVec2 },
    /// A tile of a sheet, counted along its rows. Old files leave the columns to the image's width.
    Tile { index: u32, size: DVec2, margin: f64, spacing: f64, columns: Option<f64> },
}

/// One use of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// An index into [`Art::sprites`].
    pub sprite: u32,
    /// What the sprite's placement is measured from.
    pub at: Vec2,
}

impl Sprite {
    /// Its corner and size in an image of this size, unless it does not lie within it.
    pub fn source(&self, image: UVec2) -> Option<[UVec2; 2]> {
        let image = image.as_dvec2();
        let (corner, size) = match self.cut {
            Cut::Rect { corner, size } => {
                (corner, DVec2::select(size.cmpeq(DVec2::ZERO), image - corner, size))
            }
            Cut::Tile { index, size, margin, spacing, columns } => {
                let (index, pitch) = (f64::from(index), size + spacing);
                let columns = columns.unwrap_or((image.x - margin + spacing) / pitch.x).floor();
                (DVec2::new(index % columns, (index / columns).floor()) * pitch + margin, size)
            }
        };
        let is_within =
            corner.cmpge(DVec2::ZERO) & size.cmpge(DVec2::ONE) & (corner + size).cmple(image);
        is_within.all().then(|| [corner.as_uvec2(), size.as_uvec2()])
    }
}

impl Art {
    pub(crate) fn new(tile_width: f64) -> Self {
        Self { tile_width: tile_width as f32, ..Self::default() }
    }

    pub(crate) fn left_out(why: String) -> Self {
        Self { note: Some(why), ..Self::new(1.0) }
    }

    /// The note for a level with this many tiles, if they are too many to keep.
    pub(crate) fn check_size(stamps: u64) -> Result<(), String> {
        if stamps > MAX_STAMPS as u64 {
            return Err(format!("its {stamps} tiles are past the limit of {MAX_STAMPS}"));
        }
        Ok(())
    }

    /// Returns the sprite's index.
    pub(crate) fn add_sprite(
        &mut self,
        image: Image,
        cut: Cut,
        placement: DAffine2,
        opacity: f64,
    ) -> u32 {
        let image = *self.image_places.entry(image).or_insert_with_key(|image| {
            self.images.push(image.clone());
            self.images.len() - 1
        });
        let (placement, opacity) = (placement.as_affine2(), opacity.clamp(0.0, 1.0) as f32);
        self.sprites.push(Sprite { image, cut, placement, opacity });
        self.sprites.len() as u32 - 1
    }

    pub(crate) fn stamp(&mut self, sprite: u32, at: DVec2) {
        self.stamps.push(Stamp { sprite, at: at.as_vec2() });
    }
}
