//! `clamp-circle` as a game would write it with no library, to show what the trait costs.

use sidle::{Layers, Vec2, World};

use super::maps;

pub(super) const ID: &str = "plain-loop";

/// A map of unit tiles with its corner at zero, a solid border and no shapes.
pub(super) struct PlainLoop {
    solid: Vec<bool>,
    columns: i32,
    rows: i32,
    radius: f32,
}

impl PlainLoop {
    pub fn new(world: &World, radius: f32) -> Self {
        let solid = maps::cells(world).map(|cell| world.tile(cell).blocks(Layers::ALL)).collect();
        Self { solid, columns: world.columns() as i32, rows: world.rows() as i32, radius }
    }

    pub fn step(&self, positions: &mut [Vec2], motions: &[Vec2]) {
        let reach = self.radius.ceil() as i32;
        for (position, &motion) in positions.iter_mut().zip(motions) {
            let mut target = *position + motion;
            // Truncation rounds down here, and `floor` is a library call on plain x86-64.
            let first = position.min(target).as_ivec2() - reach;
            let last = position.max(target).as_ivec2() + reach;
            for row in first.y.max(0)..last.y.min(self.rows - 1) + 1 {
                for column in first.x.max(0)..last.x.min(self.columns - 1) + 1 {
                    if !self.solid[(row * self.columns + column) as usize] {
                        continue;
                    }
                    let corner = Vec2::new(column as f32, row as f32);
                    let away = target - target.max(corner).min(corner + 1.0);
                    let squared = away.length_squared();
                    if squared > 0.0 && squared < self.radius * self.radius {
                        let distance = squared.sqrt();
                        target += away / distance * (self.radius - distance);
                    }
                }
            }
            *position = target;
        }
    }
}
