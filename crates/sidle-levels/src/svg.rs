//! Draws a level as SVG: a whole [`picture`], or just its [`walls`] for a picture of your own.

use std::fmt::Write;

use sidle::{IVec2, Layers, Rect, World};

use crate::{Level, escape};

const PAPER: &str = "#ffffff";
const FLOOR: &str = "#f1efe9";
const TILES: &str = "#3d4657";
const SHAPES: &str = "#0072b2";
const SPAWN: &str = "#d55e00";
/// The most that the map takes across or down, in pixels.
const MAP_PIXELS: f32 = 1024.0;
const LARGEST_TILE_PIXELS: f32 = 32.0;
const MARGIN: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 48.0;
const CAPTION_WIDTH: f32 = 480.0;

/// SVG elements, in the world's units, for the tiles and shapes that block and that touch `area`.
///
/// The colours are any that SVG takes. Shapes are outlined `line_width` wide, so that a wall of
/// no width shows. Nothing is clipped to `area`: a `viewBox` does that.
pub fn walls(
    world: &World,
    area: Rect,
    tile_colour: &str,
    shape_colour: &str,
    line_width: f32,
) -> String {
    let (tile, shape) = (escape::markup(tile_colour), escape::markup(shape_colour));
    let size = world.tile_size();
    format!(
        "<path fill=\"{tile}\" transform=\"scale({} {})\" d=\"{}\"/>\n\
         <path fill=\"{shape}\" stroke=\"{shape}\" stroke-width=\"{line_width}\" stroke-linejoin=\"round\" d=\"{}\"/>\n",
        size.x,
        size.y,
        tile_path(world, area),
        shape_path(world, area),
    )
}

/// A whole SVG document: the level's walls and spawn under its name and rules.
pub fn picture(level: &Level) -> String {
    let world = level.world();
    let map = world.bounds();
    let area = world.shapes().fold(map, |area, shape| area.union(shape.bounds()));
    let scale =
        (MAP_PIXELS / area.size().max_element()).min(LARGEST_TILE_PIXELS / world.tile_size().x);
    let width = ((area.size().x * scale).max(CAPTION_WIDTH) + 2.0 * MARGIN).ceil();
    let height = (area.size().y * scale + CAPTION_HEIGHT + 2.0 * MARGIN).ceil();
    let corner = sidle::Vec2::new(MARGIN, MARGIN + CAPTION_HEIGHT) - area.min * scale;

    let name = escape::markup(level.name());
    let rules: Vec<_> = level.report().rules().iter().map(ToString::to_string).collect();
    let rules =
        if rules.is_empty() { String::new() } else { format!("rules: {}", rules.join(", ")) };
    let rules = escape::markup(&rules);
    let walls = walls(world, area, TILES, SHAPES, 1.5 / scale);
    let spawn_radius = (0.4 * world.tile_size().min_element()).max(5.0 / scale);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">
<title>{name}</title>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
<text x="{MARGIN}" y="30" font-size="16" font-weight="bold" fill="{TILES}">{name}</text>
<text x="{MARGIN}" y="51" font-size="13" fill="{TILES}">■ tiles <tspan dx="8" fill="{SHAPES}">■ shapes</tspan> <tspan dx="8" fill="{SPAWN}">● spawn</tspan> <tspan dx="16">{rules}</tspan></text>
<g transform="translate({} {}) scale({scale})">
<rect x="{}" y="{}" width="{}" height="{}" fill="{FLOOR}"/>
{walls}<circle cx="{}" cy="{}" r="{spawn_radius}" fill="{SPAWN}"/>
</g>
</svg>
"#,
        corner.x,
        corner.y,
        map.min.x,
        map.min.y,
        map.size().x,
        map.size().y,
        level.spawn().x,
        level.spawn().y,
    )
}

/// A box for each run of solid tiles in a row, in cells. One path leaves no hairlines between them.
fn tile_path(world: &World, area: Rect) -> String {
    let last = world.origin() + IVec2::new(world.columns() as i32, world.rows() as i32) - 1;
    let (min, max) =
        (world.cell_at(area.min).max(world.origin()), world.cell_at(area.max).min(last));
    let mut path = String::new();
    for y in min.y..=max.y {
        let mut x = min.x;
        while x <= max.x {
            let run =
                (x..=max.x).take_while(|&x| world.tile([x, y]).blocks(Layers::ALL)).count() as i32;
            if run > 0 {
                let _ = write!(path, "M{x} {y}h{run}v1h-{run}z");
            }
            x += run + 1;
        }
    }
    path
}

fn shape_path(world: &World, area: Rect) -> String {
    let mut path = String::new();
    for shape in
        world.shapes().filter(|s| s.material().blocks(Layers::ALL) && s.bounds().touches(area))
    {
        for (index, corner) in shape.vertices().enumerate() {
            let _ = write!(path, "{}{} {}", if index == 0 { 'M' } else { 'L' }, corner.x, corner.y);
        }
        path.push('z');
    }
    path
}
