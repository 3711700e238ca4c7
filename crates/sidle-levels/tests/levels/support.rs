use std::io::{ErrorKind, Write};

use base64::Engine;
use sidle::{Layers, Material, Rect, Shape, Vec2};
use sidle_levels::{Error, Level, LoadOptions, tile_rows};

pub fn rules(rules: &[&str]) -> LoadOptions {
    LoadOptions::default().with_solid(rules.iter().map(|rule| rule.parse().unwrap()))
}

/// Loads the first of `files`, which are paths and contents.
pub fn load_files(files: &[(&str, &str)], options: &LoadOptions) -> Result<Level, Error> {
    Level::load_with(files[0].0, options, |path| {
        let file = files.iter().find(|(name, _)| path == *name).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.as_bytes().to_vec())
    })
}

pub fn load_by(text: &str, given: &[&str]) -> Result<Level, Error> {
    Level::from_bytes("level", text.as_bytes(), &rules(given))
}

#[track_caller]
pub fn load(text: &str) -> Level {
    load_by(text, &[]).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn refusal(text: &str) -> String {
    load_by(text, &[]).expect_err("the level is refused").to_string()
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The tiles, with `/` between rows.
pub fn rows(level: &Level) -> String {
    tile_rows(level.world()).collect::<Vec<_>>().join("/")
}

/// The same, with `^`, `v`, `<` and `>` for the way a one-way tile faces, and `!` for a trigger.
pub fn picture(level: &Level) -> String {
    let world = level.world();
    let symbol = |tile: Material| match tile.facing().map(|facing| facing.as_ivec2().to_array()) {
        Some([0, -1]) => '^',
        Some([0, 1]) => 'v',
        Some([-1, 0]) => '<',
        Some([1, 0]) => '>',
        Some(_) => '?',
        None if tile.is_trigger() => '!',
        None if tile == Material::EMPTY => '.',
        None => '#',
    };
    let row = |y| (0..world.columns() as i32).map(|x| symbol(world.tile([x, y]))).collect();
    (0..world.rows() as i32).map(row).collect::<Vec<String>>().join("/")
}

/// The way each shape faces, if it is one-way.
pub fn facings(level: &Level) -> Vec<Option<[f32; 2]>> {
    level.world().shapes().map(|shape| shape.material().facing().map(Into::into)).collect()
}

/// Loads with flags as the command takes them: `--solid RULE` and the like.
pub fn load_as(text: &str, flags: &str) -> Result<Level, Error> {
    let add = |options: LoadOptions, flag: &str| {
        let (name, rule) = flag.trim().split_once(' ').unwrap();
        let rule = [rule.trim_matches('\'').parse().unwrap()];
        match name {
            "solid" => options.with_solid(rule),
            "one-way" => options.with_one_way(rule),
            "trigger" => options.with_trigger(rule),
            other => panic!("no flag {other}"),
        }
    };
    let options = flags.split("--").skip(1).fold(LoadOptions::default(), add);
    Level::from_bytes("level", text.as_bytes(), &options)
}

/// The flags that the level's refusal suggests, which are seen to load it.
#[track_caller]
pub fn suggestion(text: &str) -> String {
    let message = refusal(text);
    let (_, flags) =
        message.split_once("sidle level level ").unwrap_or_else(|| panic!("{message}"));
    assert_eq!(load_as(text, flags).unwrap().report().warnings(), [""; 0]);
    flags.to_owned()
}

/// A tileset whose tiles, from id 1 on, have these classes and contents.
pub fn tileset_of(tiles: &[(&str, &str)]) -> String {
    let tile = |(id, (class, inner))| format!(r#"<tile id="{id}" type="{class}">{inner}</tile>"#);
    let tiles: String = tiles.iter().copied().enumerate().map(tile).collect();
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

/// Properties from `name=value` pairs with spaces between.
pub fn properties(pairs: &str) -> String {
    let property = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap();
        format!(r#"<property name="{name}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", pairs.split(' ').map(property).collect::<String>())
}

pub fn rules_used(level: &Level) -> Vec<String> {
    level.report().rules().iter().map(ToString::to_string).collect()
}

pub fn left_out(level: &Level) -> String {
    level.report().left_out().iter().map(|finding| format!("{finding}\n")).collect()
}

/// Each shape's corners, sorted.
pub fn shapes(level: &Level) -> Vec<Vec<[f32; 2]>> {
    let sorted = |mut corners: Vec<[f32; 2]>| {
        corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
        corners
    };
    level.world().shapes().map(|shape| sorted(shape.vertices().map(Into::into).collect())).collect()
}

/// Each shape's left, top, right and bottom.
pub fn boxes(level: &Level) -> Vec<[f32; 4]> {
    let sides = |Rect { min, max }| [min.x, min.y, max.x, max.y];
    level.world().shapes().map(|shape| sides(shape.bounds())).collect()
}

/// The sum of the shapes' areas, so any overlap counts twice.
pub fn shape_area(level: &Level) -> f32 {
    let area = |ring: Vec<Vec2>| {
        ring.windows(2).map(|p| (p[0] - ring[0]).perp_dot(p[1] - ring[0])).sum::<f32>() / 2.0
    };
    level.world().shapes().map(|shape| area(shape.vertices().collect())).sum()
}

pub fn is_free(level: &Level, position: impl Into<Vec2>, radius: f32) -> bool {
    let (position, body) = (position.into(), Shape::circle(radius).unwrap());
    let mut near = level.world().obstacles_near(body.bounds_at(position));
    !near.any(|obstacle| {
        obstacle.material().blocks(Layers::ALL) && obstacle.overlap(body, position).is_some()
    })
}

/// A map of 4 x 2 tiles of 16 pixels.
pub fn tmx(body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">{body}</map>"#
    )
}

/// The same in JSON.
pub fn tmj(tilesets: &str, layers: &str) -> String {
    format!(
        r#"{{"width":4,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[{tilesets}],"layers":[{layers}]}}"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn flag(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn pack(gids: &[u32], compression: &str) -> String {
    use flate2::write::{GzEncoder, ZlibEncoder};
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    base64(&match compression {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => bytes,
    })
}
