//! One-way platforms, slopes, triggers, materials and tile data, from a level file.

use std::process::Command;

use serde_json::{Value, json};
use sidle::{Layers, Material, Vec2};
use sidle_levels::{Level, LoadOptions, Role, Tile};

use crate::{Result, saved};

fn report(arguments: &str) -> Result<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sidle"));
    command.current_dir(saved("")).args(["level", "--json"]).args(arguments.split(' '));
    Ok(serde_json::from_slice(&command.output()?.stdout)?)
}

#[test]
fn rules_give_roles_and_materials() -> Result {
    let guessed = Level::load(saved("cave.tmx"), &LoadOptions::default())?;
    assert_eq!(guessed.world().tile([1, 0]), Material::one_way([0.0, -1.0]));
    assert_eq!(guessed.report().taken_as(Role::OneWay)[0].count(), 1);
    let spikes = &guessed.report().left_out()[0];
    assert_eq!((spikes.role(), spikes.role().flag()), (Role::Trigger, Some("--trigger")));
    assert!(guessed.report().warnings().is_empty());

    let ice = Material::SOLID.with_layers(Layers::from_bits(2));
    let options = LoadOptions::default()
        .with_one_way(["none".parse()?])
        .with_trigger(spikes.rule().cloned())
        .with_material("tiles:ice".parse()?, ice);
    let level = Level::load(saved("cave.tmx"), &options)?;
    let tiles = [[1, 0], [3, 1], [1, 2]].map(|cell| level.world().tile(cell));
    assert_eq!(tiles, [Material::SOLID, Material::TRIGGER, ice]);
    assert_eq!(
        [Role::Solid, Role::Material].map(|role| level.report().taken_as(role)[0].count()),
        [4, 1]
    );
    Ok(())
}

#[test]
fn a_game_reads_tiles_paths_and_class_defaults() -> Result {
    let named = LoadOptions::default().with_project("game.tiled-project");
    let read = |path: &std::path::Path| std::fs::read(saved("").join(path));
    let on_disk = Level::load(saved("cave.tmx"), &LoadOptions::default())?;
    for level in [on_disk, Level::load_with("cave.tmx", &named, read)?] {
        let tile: Tile<'_> = level.tiles_at([1, 2]).next().ok_or("no tile")?;
        assert_eq!((tile.layer(), tile.id(), tile.class()), ("Collision", 4, "ice"));
        assert_eq!(tile.property("friction"), Some("0.25"));
        assert!(tile.properties().eq([("friction", "0.25")]));
        let lift = level.object("lift").ok_or("no lift")?;
        assert!(lift.polyline().eq([Vec2::new(2.0, 1.0), Vec2::new(3.0, 0.5)]));
    }
    Ok(())
}

#[test]
fn the_flags_and_the_json() -> Result {
    let flags = "--one-way objects:lift --trigger tiles:spikes --project game.tiled-project";
    let found = report(&format!("cave.tmx {flags}"))?;
    assert_eq!(found["rows"], json!([".#..", "....", "####"]));
    assert_eq!((&found["shapes"], &found["rules"]), (&json!([]), &json!(["layer:Collision"])));
    let corners = |field: &str| -> Result<Vec<[f64; 2]>> {
        let mut points: Vec<[f64; 2]> = serde_json::from_value(found[field][0]["points"].clone())?;
        points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        Ok(points)
    };
    assert_eq!(corners("one_way")?, [[2.0, 1.0], [3.0, 0.5]]);
    assert_eq!(found["one_way"][0]["normal"], json!([0.0, -1.0]));
    assert_eq!(corners("triggers")?, [[3.0, 1.0], [3.0, 2.0], [4.0, 1.0], [4.0, 2.0]]);
    assert_eq!(found["taken_one_way"][0]["rule"], "objects:lift");
    assert_eq!(found["taken_triggers"][0]["count"], 1);
    assert_eq!(found["warnings"], json!([]));
    assert_eq!(report("cave.tmx")?["left_out"][0]["flag"], "--trigger");
    Ok(())
}

#[test]
fn a_saved_grid_keeps_its_ledges_and_slopes() -> Result {
    let found = report("ledges.txt")?;
    assert_eq!(
        (&found["rows"], &found["spawn"]),
        (&json!(["....", "..#.", "####"]), &json!([0.5, 1.5]))
    );
    assert_eq!(
        ["one_way", "shapes"].map(|field| found[field].as_array().map(Vec::len)),
        [Some(3), Some(2)]
    );
    Ok(())
}
