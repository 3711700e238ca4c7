//! What the benchmarks of edits run.

use sidle::{Convex, Material, Vec2, World};
use sidle_lab::Error;
use sidle_lab::bench::Workload;

/// The sides of a small map and a large one.
pub const EDIT_SIDES: [u32; 2] = [64, 2048];

/// Tiles are set in a square of this side, which either map has room for.
const PATCH: u32 = 48;

/// Makes one edit on each call.
pub type Editor = Box<dyn FnMut() -> Result<(), sidle::Error>>;

/// A call that changes a world.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Opens and closes the tiles of a patch in turn, on the map of `walk`.
    SetTile,
    /// Moves a platform of 3 x 0.5 to and fro by 0.05 a call, on the map of `shapes`.
    MoveShape,
}

impl Edit {
    /// Both.
    pub const ALL: [Self; 2] = [Self::SetTile, Self::MoveShape];

    /// The method's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::SetTile => "set_tile",
            Self::MoveShape => "move_shape",
        }
    }

    /// Builds a map of this side to edit.
    pub fn on_map(self, side: u32) -> Result<Editor, Error> {
        let map = |name| -> Result<World, Error> {
            Ok(Workload::named(name)?.with_side(side).with_bodies(1).course()?.world().clone())
        };
        let mut turn = 0_u32;
        let mut next_turn = move || {
            turn = turn.wrapping_add(1);
            turn
        };
        Ok(match self {
            Self::SetTile => {
                let mut world = map("walk")?;
                Box::new(move || {
                    let turn = next_turn();
                    let cell = [turn, turn / PATCH].map(|place| (8 + place % PATCH) as i32);
                    let is_open = world.tile(cell) == Material::EMPTY;
                    world.set_tile(cell, if is_open { Material::SOLID } else { Material::EMPTY })
                })
            }
            Self::MoveShape => {
                let mut world = map("shapes")?;
                let platform = Convex::rect_between([20.0, 20.0], [23.0, 20.5])?;
                let platform = world.add_shape(platform, Material::SOLID)?;
                Box::new(move || {
                    let way = if (next_turn() / 256).is_multiple_of(2) { 0.05 } else { -0.05 };
                    world.move_shape(platform, Vec2::new(0.8, 0.6) * way)
                })
            }
        })
    }
}
