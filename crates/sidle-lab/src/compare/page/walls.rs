//! A world's walls, one-way edges and triggers on a canvas. Every picture draws them this way.

use sidle::{Layers, Material, ObstacleId, Vec2, World};
use sidle_levels::blocking_sides;

use super::canvas::{Canvas, FLOOR};

const WALL: &str = "#c3c7cf";
const SEAM: &str = "#a9aeb8";
pub(super) const THIN_WALL: &str = "#5d6470";
pub(super) const ONE_WAY: &str = "#0072b2";
pub(super) const TRIGGER: &str = "#b8860b";

/// A wider view than this, in tiles, shows no seams.
const DETAILED_TILES: i32 = 64;

/// How much of a large level is drawn.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// A wider view than this, in tiles, shows a sample of them.
    samples: i32,
    shapes: usize,
}

impl Detail {
    /// For a page of many pictures.
    const SKETCH: Self = Self { samples: 320, shapes: 20_000 };
    pub const WHOLE: Self = Self { samples: 2048, shapes: usize::MAX };
}

/// Path data for each look.
#[derive(Default)]
struct Paths {
    tiles: String,
    shapes: String,
    one_way: String,
    blocking_sides: String,
    triggers: String,
}

impl Canvas {
    pub fn walls(&mut self, world: &World) {
        self.walls_in(world, Detail::SKETCH);
    }

    pub fn walls_in(&mut self, world: &World, detail: Detail) {
        self.path(&self.line(self.area.corners()), &format!("fill=\"{FLOOR}\""));
        let (first, last) = (world.cell_at(self.area.min), world.cell_at(self.area.max));
        let across = (last.as_vec2() - first.as_vec2()).max_element() as i32;
        let stride = across / detail.samples + 1;
        let is_detailed = across <= DETAILED_TILES;

        let mut paths = Paths::default();
        let columns: Vec<i32> = (first.x..=last.x).step_by(stride as usize).collect();
        for row in (first.y..=last.y).step_by(stride as usize) {
            let tile = |column: i32| world.tile([column, row]);
            // Joined to its neighbour, a tile that faces sideways would lose its blocking side.
            let is_joined = |a: Material, b| a == b && a.facing().is_none_or(|to| to.x == 0.0);
            for run in columns.chunk_by(|&a, &b| !is_detailed && is_joined(tile(a), tile(b))) {
                let far_cell = [run[run.len() - 1] + stride - 1, row + stride - 1];
                let block = world.cell_bounds([run[0], row]).union(world.cell_bounds(far_cell));
                self.outline(&block.corners(), tile(run[0]), true, &mut paths);
            }
        }
        let near = world.obstacles_near(self.area);
        for shape in
            near.filter(|near| matches!(near.id(), ObstacleId::Shape(_))).take(detail.shapes)
        {
            self.outline(
                &shape.vertices().collect::<Vec<_>>(),
                shape.material(),
                false,
                &mut paths,
            );
        }

        let (seams, width) = if is_detailed { (SEAM, 1.2) } else { ("none", 0.4) };
        self.path(&paths.tiles, &format!("fill=\"{WALL}\" stroke=\"{seams}\" stroke-width=\".6\""));
        let edge =
            |colour: &str, width: f32| format!("stroke=\"{colour}\" stroke-width=\"{width}\"");
        self.path(&paths.shapes, &format!("fill=\"{WALL}\" {}", edge(THIN_WALL, width)));
        let tint = |colour: &str| format!("fill=\"{colour}\" fill-opacity=\".15\"");
        self.path(&paths.triggers, &format!("{} {}", tint(TRIGGER), edge(TRIGGER, width)));
        self.path(&paths.one_way, &tint(ONE_WAY));
        self.path(&paths.blocking_sides, &edge(ONE_WAY, if is_detailed { 2.5 } else { 1.2 }));
    }

    /// `corners` go clockwise on screen.
    fn outline(&self, corners: &[Vec2], material: Material, is_tile: bool, paths: &mut Paths) {
        let path = match material.facing() {
            _ if material.is_trigger() => &mut paths.triggers,
            _ if !material.blocks(Layers::ALL) => return,
            None if is_tile => &mut paths.tiles,
            None => &mut paths.shapes,
            Some(facing) => {
                for side in blocking_sides(corners, facing) {
                    paths.blocking_sides += &self.line(side);
                }
                &mut paths.one_way
            }
        };
        *path += &(self.line(corners.iter().copied()) + "z");
    }
}
