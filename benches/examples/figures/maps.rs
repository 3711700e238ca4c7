//! A picture of the matrix's levels.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use sidle::{Layers, Material, Vec2, World};
use sidle_benches::LEVELS;

use crate::charts::text;

const PANEL: (u32, u32) = (450, 360);
const MARGIN: f32 = 12.0;
const HEADING: f32 = 30.0;

const FLOOR: RGBColor = RGBColor(0xf1, 0xef, 0xe9);
const TILE: RGBColor = RGBColor(0x3d, 0x46, 0x57);
const SHAPE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const LAYERED: RGBColor = RGBColor(0x8f, 0xd0, 0xf5);
const ONE_WAY: RGBColor = RGBColor(0xd5, 0x5e, 0x00);
const TRIGGER: RGBColor = RGBColor(0xe6, 0xc2, 0x00);
const KEY: [(RGBColor, &str); 5] = [
    (TILE, "tile"),
    (SHAPE, "shape"),
    (LAYERED, "tile on a second layer"),
    (ONE_WAY, "one-way"),
    (TRIGGER, "trigger"),
];

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A panel for each level, and one for the key.
pub fn draw(path: &Path) -> anyhow::Result<()> {
    // The last level is a strip, so its row is a low one.
    let root = SVGBackend::new(path, (2 * PANEL.0, 2 * PANEL.1 + 180)).into_drawing_area();
    root.fill(&WHITE)?;
    let panels = root.split_by_breakpoints([PANEL.0], [PANEL.1, 2 * PANEL.1]);
    for (panel, level) in panels.iter().zip(LEVELS) {
        panel.draw_text(level.name, &text(HPos::Left), (MARGIN as i32, 18))?;
        draw_world(panel, &(level.build)()?)?;
    }
    for ((colour, meaning), y) in KEY.into_iter().zip((40..).step_by(24)) {
        let key = &panels[LEVELS.len()];
        key.draw(&Rectangle::new([(12, y - 7), (26, y + 7)], colour.filled()))?;
        key.draw_text(meaning, &text(HPos::Left), (34, y))?;
    }
    Ok(root.present()?)
}

fn draw_world(panel: &Panel<'_>, world: &World) -> anyhow::Result<()> {
    let room = Vec2::new(PANEL.0 as f32 - 2.0 * MARGIN, PANEL.1 as f32 - HEADING - MARGIN);
    let scale = (room / world.bounds().size()).min_element();
    let pixel = |point: Vec2| -> (i32, i32) {
        (point * scale + Vec2::new(MARGIN, HEADING)).round().as_ivec2().into()
    };
    panel.draw(&Rectangle::new([Vec2::ZERO, world.bounds().max].map(pixel), FLOOR.filled()))?;
    for row in 0..world.rows() as i32 {
        let cells: Vec<_> = (0..world.columns() as i32).map(|column| [column, row]).collect();
        for run in cells.chunk_by(|a, b| world.tile(*a) == world.tile(*b)) {
            let material = world.tile(run[0]);
            if material != Material::EMPTY {
                let ends =
                    [world.cell_bounds(run[0]).min, world.cell_bounds(run[run.len() - 1]).max];
                panel.draw(&Rectangle::new(ends.map(pixel), colour(material, TILE).filled()))?;
            }
        }
    }
    for shape in world.shapes() {
        let corners: Vec<_> = shape.vertices().map(pixel).collect();
        let colour = colour(shape.material(), SHAPE);
        match corners.len() {
            2 => panel.draw(&PathElement::new(corners, colour.stroke_width(2)))?,
            _ => panel.draw(&Polygon::new(corners, colour.filled()))?,
        }
    }
    Ok(())
}

fn colour(material: Material, plain: RGBColor) -> RGBColor {
    match material {
        _ if material.is_trigger() => TRIGGER,
        _ if material.facing().is_some() => ONE_WAY,
        _ if material.layers() != Layers::DEFAULT => LAYERED,
        _ => plain,
    }
}
