//! The files round a level: projects, worlds, exports and tilesets that are not there.

use std::fs;

use serde_json::json;
use sidle_levels::{ErrorKind, Level};

use crate::support::*;

/// The class `Stone` has a member of the class `Physics`, whose `solid` has this default.
fn project(solid: bool) -> String {
    let physics = json!({"name": "body", "type": "class", "propertyType": "Physics", "value": {}});
    let types = json!([
        {"name": "Stone", "type": "class", "useAs": ["tile"], "members": [physics]},
        {"name": "Physics", "type": "class", "useAs": ["property"],
         "members": [{"name": "solid", "type": "bool", "value": solid}, physics]},
        {"name": "Side", "type": "enum", "values": ["left"]},
    ]);
    json!({"folders": ["maps"], "propertyTypes": types}).to_string()
}

fn quarry() -> String {
    let [yes, no] = ["true", "false"].map(|value| flag("solid", value));
    let tiles = tileset_of(&[("", &yes), ("Stone", ""), ("Stone", &no)]);
    let object = r#"<objectgroup><object type="Stone" width="8" height="8"/></objectgroup>"#;
    tmx(&(tiles + &layer("Art", "0,2,3,0,1,1,1,1") + object))
}

#[test]
fn the_nearest_project_on_disk_gives_class_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir_all(path("game/maps")).unwrap();
    fs::write(path("game/maps/a.tmx"), quarry()).unwrap();
    fs::write(path("old.tiled-project"), project(false)).unwrap();
    fs::write(path("game/game.tiled-project"), project(true)).unwrap();
    let load = || Level::load(path("game/maps/a.tmx"), &rules(&[])).unwrap();
    assert_eq!((&*rows(&load()), shapes(&load()).len()), (".#../####", 0));
    assert!(load().files()[1].ends_with("game.tiled-project"));

    let error = Level::load(path("game/game.tiled-project"), &rules(&[])).unwrap_err();
    assert_mentions(&error.to_string(), &["a Tiled project", "sidle level ", "a.tmx"]);

    fs::write(path("game/game.tiled-project"), "{").unwrap();
    assert_eq!(rows(&load()), "..../####");
    assert_mentions(&load().report().warnings()[0], &["game.tiled-project", "cut off"]);
}

#[test]
fn without_a_disk_the_project_is_named() {
    let (map, project) = (quarry(), project(true));
    let files = [("a.tmx", &*map), ("game.tiled-project", &*project)];
    let load = |name: &str| load_files(&files, &rules(&[]).with_project(name));
    assert_eq!(rows(&load_files(&files, &rules(&[])).unwrap()), "..../####");
    assert_eq!(rows(&load("game.tiled-project").unwrap()), ".#../####");
    assert_eq!(load("lost.tiled-project").unwrap_err().kind(), ErrorKind::Unreadable);
}

#[test]
fn a_world_or_a_simple_export_says_which_file_to_open() {
    let export =
        r#"{"identifier":"Cave","uniqueIdentifer":"a","layers":["Walls.png"],"entities":{}}"#;
    for (file, advice) in [
        (("maps/all.world", r#"{"maps":[{"fileName":"a b.tmx"}]}"#), "sidle level 'maps/a b.tmx'"),
        (("all.world", r#"{"patterns":[{"regexp":"room-(\\d+)"}]}"#), r"named like room-(\d+)"),
        (("my/game/simplified/Cave/data.json", export), "sidle level my/game.ldtk --level Cave"),
        (("data.json", export), ".ldtk project"),
    ] {
        let error = load_files(&[file], &rules(&[])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert_mentions(&error.to_string(), &[advice]);
    }
}

#[test]
fn a_missing_tileset_is_an_error_only_if_it_is_needed() {
    let sets = tileset_of(&[]) + r#"<tileset firstgid="5" source="art.tsx"/>"#;
    let map =
        tmx(&[sets, layer("Solid", "0,0,0,0,1,1,1,1"), layer("Art", "5,0,0,0,0,0,0,0")].concat());
    for (flags, effect) in [
        ("", "None of its"),
        ("--solid layer:Solid", "None of its"),
        ("--solid layer:Art", "whole"),
    ] {
        assert_mentions(
            &load_as(&map, flags).unwrap().report().warnings()[0],
            &["art.tsx", effect],
        );
    }
    for (map, flags) in [(&map, "--solid shapes"), (&map.replace("Solid", "Main"), "")] {
        assert_eq!(load_as(map, flags).unwrap_err().kind(), ErrorKind::Unreadable);
    }
}
