//! A world being drawn, with its source of chance.

use std::f32::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Convex, Error, IVec2, Material, Rect, Vec2, World, glam::FloatExt};

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: usize = 16;

/// Tries at finding an empty place, before a crowded one is taken.
const TRIES: usize = 500;

pub struct Canvas {
    pub world: World,
    pub size: IVec2,
    random: Pcg32,
}

impl Canvas {
    pub fn new(size: IVec2, seed: u64) -> Result<Self, Error> {
        let world = World::new(size.x as u32, size.y as u32)?;
        Ok(Self { world, size, random: Pcg32::seed_from_u64(seed) })
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    /// Both ends included.
    pub fn cell_between(&mut self, min: IVec2, max: IVec2) -> IVec2 {
        [0, 1].map(|axis| self.random.random_range(min[axis]..=max[axis])).into()
    }

    pub fn point_between(&mut self, min: f32, max: f32) -> Vec2 {
        [(); 2].map(|()| self.random.random_range(min..max)).into()
    }

    /// The corner of an area of this size that has nothing in it yet.
    pub fn clearing(&mut self, size: IVec2) -> IVec2 {
        let mut corner = IVec2::ZERO;
        for _ in 0..TRIES {
            corner = self.cell_between(IVec2::ZERO, self.size - size);
            let area = Rect::new(corner.as_vec2(), (corner + size).as_vec2());
            if !self.world.obstacles_near(area).any(|obstacle| obstacle.bounds().overlaps(area)) {
                break;
            }
        }
        corner
    }

    /// Smooth patches about `width` tiles across: the cells where value noise is under `level`.
    pub fn blobs(&mut self, width: i32, level: f32) -> impl Fn(IVec2) -> bool + use<> {
        let (size, knots) = (self.size, self.size / width + 2);
        let heights: Vec<f32> =
            (0..knots.element_product()).map(|_| self.random.random()).collect();
        move |cell| {
            let cell = cell.clamp(IVec2::ZERO, size - 1);
            let (knot, along) = (cell / width, (cell % width).as_vec2() / width as f32);
            let height = |x, y| heights[((knot.y + y) * knots.x + knot.x + x) as usize];
            let row = |y| height(0, y).lerp(height(1, y), along.x);
            row(0).lerp(row(1), along.y) < level
        }
    }

    pub fn fill(&mut self, corner: IVec2, size: IVec2, material: Material) -> Result<(), Error> {
        cells(corner, size).try_for_each(|cell| self.world.set_tile(cell, material))
    }

    pub fn rect(&mut self, a: Vec2, b: Vec2) -> Result<(), Error> {
        self.world.add_shape(Convex::rect_between(a, b)?, Material::SOLID).map(drop)
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>) -> Result<(), Error> {
        self.world.add_shape(Convex::polygon(corners)?, Material::SOLID).map(drop)
    }

    pub fn turned_rect(&mut self, centre: Vec2, half_size: Vec2) -> Result<(), Error> {
        let turn = Vec2::from_angle(self.random.random_range(0.0..TAU));
        self.polygon(
            Rect::around(Vec2::ZERO, half_size).corners().map(|at| centre + turn.rotate(at)),
        )
    }

    pub fn ellipse(&mut self, centre: Vec2, half_size: Vec2) -> Result<(), Error> {
        let spoke = |index| Vec2::from_angle(TAU * index as f32 / ELLIPSE_CORNERS as f32);
        self.polygon((0..ELLIPSE_CORNERS).map(|index| centre + spoke(index) * half_size))
    }

    pub fn polyline(&mut self, points: &[Vec2], material: Material) -> Result<(), Error> {
        for ends in points.windows(2) {
            self.world.add_shape(Convex::segment(ends[0], ends[1])?, material)?;
        }
        Ok(())
    }
}

/// Row by row from the top.
pub fn cells(corner: IVec2, size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |row| (0..size.x).map(move |column| corner + IVec2::new(column, row)))
}
