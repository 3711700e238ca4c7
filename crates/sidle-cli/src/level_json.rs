//! A level as JSON, for `sidle level --json` and for a program that is a resolver.

use serde::Serialize;
use sidle::{Obstacle, ObstacleId, World};
use sidle_levels::{Finding, Format, Level, Role, is_wall, tile_rows};

#[derive(Serialize)]
pub struct LevelJson<'a> {
    version: u32,
    name: &'a str,
    origin: [f32; 2],
    tile_size: [f32; 2],
    open: bool,
    spawn: [f32; 2],
    rules: Vec<String>,
    taken: Vec<JsonFinding>,
    taken_one_way: Vec<JsonFinding>,
    taken_triggers: Vec<JsonFinding>,
    left_out: Vec<JsonFinding>,
    warnings: &'a [String],
    rows: Vec<String>,
    shapes: Vec<Vec<[f32; 2]>>,
    one_way: Vec<JsonPiece>,
    triggers: Vec<JsonPiece>,
}

#[derive(Serialize)]
struct JsonPiece {
    points: Vec<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f32; 2]>,
}

#[derive(Serialize)]
struct JsonFinding {
    count: u64,
    text: String,
    rule: Option<String>,
    flag: &'static str,
}

impl<'a> LevelJson<'a> {
    pub fn of(level: &'a Level) -> Self {
        Self::of_edited(level, level.world())
    }

    /// The level's name and report, with the geometry of `world`.
    pub fn of_edited(level: &'a Level, world: &World) -> Self {
        let report = level.report();
        let finding = |finding: &Finding| JsonFinding {
            count: finding.count(),
            text: finding.to_string(),
            rule: finding.rule().map(ToString::to_string),
            flag: flag(finding.role()),
        };
        let points = |obstacle: Obstacle<'_>| obstacle.vertices().map(Into::into).collect();
        let piece = |obstacle: Obstacle<'_>| JsonPiece {
            normal: obstacle.material().facing().map(Into::into),
            points: points(obstacle),
        };
        Self {
            version: 1,
            name: level.name(),
            origin: world.bounds().min.into(),
            tile_size: world.tile_size().into(),
            open: world.is_open(),
            spawn: level.spawn().into(),
            rules: report.rules().iter().map(ToString::to_string).collect(),
            taken: report.taken().iter().map(finding).collect(),
            taken_one_way: report.taken_as(Role::OneWay).iter().map(finding).collect(),
            taken_triggers: report.taken_as(Role::Trigger).iter().map(finding).collect(),
            warnings: report.warnings(),
            left_out: report.left_out().iter().map(finding).collect(),
            rows: tile_rows(world).collect(),
            shapes: world.shapes().filter(|shape| is_wall(shape.material())).map(points).collect(),
            one_way: obstacles(level, world, Role::OneWay).map(piece).collect(),
            triggers: obstacles(level, world, Role::Trigger).map(piece).collect(),
        }
    }
}

pub fn flag(role: Role) -> &'static str {
    role.flag().unwrap_or("--solid")
}

pub fn is_tile(obstacle: &Obstacle<'_>) -> bool {
    matches!(obstacle.id(), ObstacleId::Tile(_))
}

/// The one-way or trigger tiles, then the shapes, of the level's world or of a copy of it.
pub fn obstacles<'a>(
    level: &Level,
    world: &'a World,
    role: Role,
) -> impl Iterator<Item = Obstacle<'a>> + use<'a> {
    // The report knows if the file had any, which spares a walk over a large map.
    let is_as_read = std::ptr::eq(world, level.world()) && level.format() != Format::Code;
    let may_have_any = !is_as_read || !level.report().taken_as(role).is_empty();
    let near = may_have_any.then(|| world.obstacles_near(world.bounds())).into_iter().flatten();
    near.filter(is_tile).chain(world.shapes()).filter(move |obstacle| match role {
        Role::Trigger => obstacle.material().is_trigger(),
        _ => obstacle.material().facing().is_some(),
    })
}
