//! The pictures of many moves side by side, as triangles to draw and as pixels to average.

use sidle::Move;
use sidle::classic::CentroidRaster;
use sidle::glam::{DVec2, U64Vec2, UVec2, Vec2};

/// An atlas takes no more pictures once it has this many, which take 48 MB.
const MANY_TRIANGLES: usize = 1 << 20;

/// A place in the atlas, then a colour. Both are in pixels.
pub type Vertex = [[f32; 2]; 2];

/// A pixel's column and row in its picture, counted from 1 so that black is none of them.
pub type Colour = [u16; 2];

/// What is left of one picture.
#[derive(Clone, Copy, Debug)]
pub struct FreePixels {
    pub count: u32,
    /// Of their centres, in pixels from the picture's corner.
    pub sum: DVec2,
}

pub struct Atlas {
    raster: CentroidRaster,
    /// The most pictures across, and down.
    columns: u32,
    pictures: u32,
    triangles: Vec<[Vertex; 3]>,
}

impl Atlas {
    /// `longest_side` is in pixels.
    pub fn new(raster: CentroidRaster, longest_side: u32) -> Self {
        let columns = longest_side / raster.resolution();
        Self { raster, columns, pictures: 0, triangles: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.pictures == self.columns * self.columns || self.triangles.len() > MANY_TRIANGLES
    }

    /// In pixels, of the part that is in use.
    pub fn size(&self) -> UVec2 {
        let rows = self.pictures.div_ceil(self.columns);
        UVec2::new(self.pictures.min(self.columns), rows) * self.raster.resolution()
    }

    /// Adds the picture of a move, unless nothing is solid in it. Says whether it did.
    pub fn add(&mut self, request: &Move<'_>) -> bool {
        let (raster, corner) = (self.raster, self.corner(self.pictures).as_vec2());
        let mut is_begun = false;
        raster.for_each_solid(request, |solid| {
            if !std::mem::replace(&mut is_begun, true) {
                let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
                let places = square.map(|place| place * raster.resolution() as f32);
                self.fill(&places, |&place| [(corner + place).into(), place.into()]);
            }
            self.fill(solid, |place| [(corner + place.as_vec2()).into(), [0.0; 2]]);
        });
        self.pictures += u32::from(is_begun);
        is_begun
    }

    /// The triangles in drawing order, with their places in clip space.
    pub fn vertices(&self) -> Vec<Vertex> {
        let scale = Vec2::new(2.0, -2.0) / self.size().as_vec2();
        let to_clip = |place| Vec2::from(place) * scale + Vec2::new(-1.0, 1.0);
        let vertices = self.triangles.as_flattened().iter();
        vertices.map(|&[place, colour]| [to_clip(place).into(), colour]).collect()
    }

    /// A picture with nothing solid in it.
    pub fn untouched(&self) -> FreePixels {
        let side = self.raster.resolution();
        FreePixels { count: side * side, sum: DVec2::splat(0.5 * f64::from(side).powi(3)) }
    }

    /// Sums the colours of each picture. `stride` is the number of pixels from row to row.
    pub fn average(&self, pixels: &[Colour], stride: usize) -> Vec<FreePixels> {
        let side = self.raster.resolution() as usize;
        let picture = |index| {
            let corner = self.corner(index).as_usizevec2();
            let (mut count, mut sum) = (0, U64Vec2::ZERO);
            for row in corner.y..corner.y + side {
                // A row's sums fit 32 bits, which lets the compiler add many pixels at once.
                let (mut across, mut down) = (0, 0);
                for &[red, green] in &pixels[row * stride + corner.x..][..side] {
                    count += u32::from(red != 0);
                    across += u32::from(red);
                    down += u32::from(green);
                }
                sum += UVec2::new(across, down).as_u64vec2();
            }
            FreePixels { count, sum: sum.as_dvec2() - 0.5 * f64::from(count) }
        };
        (0..self.pictures).map(picture).collect()
    }

    fn corner(&self, picture: u32) -> UVec2 {
        UVec2::new(picture % self.columns, picture / self.columns) * self.raster.resolution()
    }

    /// Adds a convex polygon, as a fan.
    fn fill<T>(&mut self, corners: &[T], vertex: impl Fn(&T) -> Vertex) {
        if let Some((first, rest)) = corners.split_first() {
            let fan = rest.windows(2).map(|side| [first, &side[0], &side[1]].map(&vertex));
            self.triangles.extend(fan);
        }
    }
}
