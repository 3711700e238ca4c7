//! The `platformer` workload: storeys of hills, blocks and ledges, and keys to cross them with.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Convex, Material, Shape, Vec2, World};

use crate::scenario::walled;
use crate::{Error, Keys};

/// The rows from one floor to the next.
const STOREY: u32 = 8;

/// The most columns that one feature takes.
const WIDEST: i32 = 10;

/// A player of 12 x 24 pixels among tiles of 16. It is a capsule so that Box2D can take part.
pub(super) fn shape() -> Result<Shape, Error> {
    Ok(Shape::capsule([0.75, 1.5])?)
}

/// Along each floor, features follow one another with 2 to 6 tiles of level ground between.
pub(super) fn map(side: u32, seed: u64) -> Result<World, Error> {
    let mut world = walled(side, side, |_, row| row % STOREY == STOREY - 1)?;
    let mut random = Pcg32::seed_from_u64(seed);
    for floor in (STOREY - 1..side).step_by(STOREY as usize) {
        let mut builder = Builder { world: &mut world, floor: floor as i32, column: 1 };
        loop {
            builder.column += random.random_range(2..=6);
            if builder.column + WIDEST >= side as i32 {
                break;
            }
            let (height, width) = (random.random_range(1..=2), random.random_range(2..=4));
            match random.random_range(0..6) {
                0 | 1 => builder.hill(height, 1, width)?,
                2 => builder.hill(1, 3, width)?,
                3 => builder.block(height, width)?,
                4 => builder.ledge(height + 1, width + 2)?,
                _ => builder.ledge(0, width)?,
            }
        }
    }
    Ok(world)
}

/// A fifth of the bodies stand and the rest run. A fifth hold jump, and a twentieth drop.
pub(super) fn keys(speed: f32, random: &mut Pcg32) -> Keys {
    let way = [-1.0, -1.0, 0.0, 1.0, 1.0][random.random_range(0..5_u32) as usize];
    let chance = random.random_range(0..20);
    Keys { run: way * speed, jump: chance < 4, drop: chance == 4 }
}

/// Builds along one floor, from left to right.
struct Builder<'a> {
    world: &'a mut World,
    floor: i32,
    column: i32,
}

impl Builder<'_> {
    /// Its sides have one triangle for each row, `run` columns long, as a tile set's slopes do.
    fn hill(&mut self, height: i32, run: i32, top: i32) -> Result<(), Error> {
        let (left, right) = (self.column, self.column + 2 * height * run + top);
        for level in 0..height {
            let row = self.floor - 1 - level;
            for (foot, way) in [(left + level * run, run), (right - level * run, -run)] {
                let corners = [[foot, row + 1], [foot + way, row], [foot + way, row + 1]];
                let triangle = Convex::polygon(corners.map(|at| at.map(|n| n as f32)))?;
                self.world.add_shape(triangle, Material::SOLID)?;
            }
            self.fill(left + (level + 1) * run..right - (level + 1) * run, row, Material::SOLID)?;
        }
        self.column = right;
        Ok(())
    }

    fn block(&mut self, height: i32, width: i32) -> Result<(), Error> {
        for row in self.floor - height..self.floor {
            self.fill(self.column..self.column + width, row, Material::SOLID)?;
        }
        self.column += width;
        Ok(())
    }

    /// With no height, it is a trapdoor in the floor.
    fn ledge(&mut self, height: i32, width: i32) -> Result<(), Error> {
        let columns = self.column..self.column + width;
        self.column += width;
        self.fill(columns, self.floor - height, Material::one_way(Vec2::NEG_Y))
    }

    fn fill(
        &mut self,
        columns: std::ops::Range<i32>,
        row: i32,
        material: Material,
    ) -> Result<(), Error> {
        for column in columns {
            self.world.set_tile([column, row], material)?;
        }
        Ok(())
    }
}
