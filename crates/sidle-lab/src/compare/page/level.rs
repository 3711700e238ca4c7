//! A picture of a whole level, under its name and a key.

use sidle::{Material, Shape, Vec2};
use sidle_levels::Level;
use sidle_text::escape::markup;

use super::canvas::{Canvas, INK};
use super::walls::{Detail, ONE_WAY, THIN_WALL, TRIGGER};

const SPAWN: &str = "#d55e00";
/// In pixels: the most that the map and one of its tiles take across or down.
const MAP_SIDE: f32 = 1024.0;
const TILE_SIDE: f32 = 32.0;
const MARGIN: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 48.0;
const CAPTION_WIDTH: f32 = 560.0;

/// An SVG document of the level's walls, one-way edges, triggers and spawn.
pub fn level_picture(level: &Level) -> String {
    let world = level.world();
    let tile = world.tile_size();
    let area = world.shapes().fold(world.bounds(), |area, shape| area.union(shape.bounds()));
    // A rim of the outside shows whether that is solid.
    let area = area.grown(Vec2::splat((0.25 * tile.x).max(0.005 * area.size().max_element())));
    let scale = (MAP_SIDE / area.size().max_element()).min(TILE_SIDE / tile.x);
    let map = (area.size() * scale).ceil();

    let mut canvas = Canvas::new(area, map.x);
    canvas.walls_in(world, Detail::WHOLE);
    if let Ok(dot) = Shape::circle((0.4 * tile.min_element()).max(5.0 / scale)) {
        canvas.figure(dot, level.spawn(), &format!("fill=\"{SPAWN}\""));
    }
    let canvas = canvas.finish(level.name());

    let has = |test: fn(Material) -> bool| {
        world.obstacles_near(area).any(|obstacle| test(obstacle.material()))
    };
    let entries = [
        (true, THIN_WALL, "■ solid"),
        (has(|material| material.facing().is_some()), ONE_WAY, "▬ one-way, from this side"),
        (has(|material| material.is_trigger()), TRIGGER, "□ trigger"),
        (true, SPAWN, "● spawn"),
    ];
    let key: String = (entries.iter().filter(|(is_shown, ..)| *is_shown))
        .map(|(_, colour, text)| format!("<tspan fill=\"{colour}\">{text}\u{2003}</tspan>"))
        .collect();
    let rules: Vec<_> = level.report().rules().iter().map(ToString::to_string).collect();
    let rules =
        if rules.is_empty() { String::new() } else { format!("rules: {}", rules.join(", ")) };
    let (name, rules) = (markup(level.name()), markup(&rules));
    let top = MARGIN + CAPTION_HEIGHT;
    let (width, height) = (map.x.max(CAPTION_WIDTH) + 2.0 * MARGIN, top + map.y + MARGIN);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">
<title>{name}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{MARGIN}" y="30" font-size="16" font-weight="bold" fill="{INK}">{name}</text>
<text x="{MARGIN}" y="51" font-size="13" fill="{INK}">{key}{rules}</text>
<g transform="translate({MARGIN} {top})">
{canvas}</g>
</svg>
"##
    )
}
