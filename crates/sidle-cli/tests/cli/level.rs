use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{Run, command, run};

const MAP: &str = r#"<map infinite="1" tilewidth="16" tileheight="12">
  <layer name="Rocks"><data encoding="csv"><chunk x="-1" y="-1" width="3" height="2">1,0,0,0,0,1</chunk></data></layer>
  <objectgroup name="Things"><object name="fence"><polyline points="0,0 8,6"/></object></objectgroup>
</map>"#;

/// Runs `sidle level a.tmx` in a folder that holds this map.
fn level(map: &str, args: &[&str]) -> (Run, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.tmx"), map).unwrap();
    (run(command(["level", "a.tmx"]).args(args).current_dir(&folder), ""), folder)
}

#[test]
fn json_gives_the_tiles_and_shapes_in_tile_widths() {
    let found =
        level(MAP, &["--json", "--solid", "layer:Rocks", "--solid", "objects:fence"]).0.json();
    let expected = json!({
        "version": 1,
        "origin": [-1.0, -0.75],
        "tile_size": [1.0, 0.75],
        "rows": ["#..", "..#"],
        "shapes": [[[0.0, 0.0], [0.5, 0.375]]],
        "rules": ["layer:Rocks", "objects:fence"],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&found[field], value, "{field}");
    }
}

#[test]
fn text_gives_the_rules_the_counts_and_what_was_left_out() {
    let text = level(&MAP.replace("Rocks", "Solid").replace("fence", "barrier"), &[]).0.success();
    for part in ["layer:Solid (guessed", "2 tiles, 0 shapes", "Left out", "--solid objects:barrier"]
    {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn the_command_in_a_refusal_loads_the_map() {
    let (refused, folder) = level(MAP, &[]);
    let suggestion = refused.err.lines().last().unwrap().to_owned();
    refused.refuses("a.tmx: nothing in this map is marked as solid");
    let text =
        run(command(suggestion.split_whitespace().skip(1)).current_dir(&folder), "").success();
    assert!(text.contains("2 tiles on layer \"Rocks\""), "{text}");
}

#[test]
fn svg_is_drawn_but_never_over_the_level() {
    let (drawn, folder) = level(MAP, &["--solid", "layer:*", "--svg", "a.svg"]);
    drawn.success();
    // The first tile, 32 pixels wide, inside a rim of 8.
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(picture.contains("M8,8 40,8 40,32 8,32z"), "{picture}");

    let (refused, folder) = level(MAP, &["--solid", "layer:*", "--svg", "./a.tmx"]);
    refused.refuses("part of the level");
    assert_eq!(fs::read_to_string(folder.path().join("a.tmx")).unwrap(), MAP);
}

#[test]
fn the_picture_keeps_names_as_text_and_tells_one_way_edges_from_walls() {
    let map = MAP.replace("Rocks", "&lt;script>");
    let flags = ["--solid", "layer:<script>", "--one-way", "objects:fence", "--svg", "a.svg"];
    let (drawn, folder) = level(&map, &flags);
    drawn.success();
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(picture.contains("layer:&lt;script&gt;") && !picture.contains("<script"), "{picture}");
    assert!(picture.contains(r##"d="M40,32 56,44" stroke="#0072b2""##), "{picture}");
}

#[test]
fn every_command_with_a_level_gives_its_warnings() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("full.txt"), "###\n###").unwrap();
    for line in
        ["level full.txt", "trace full.txt -r sweep --radius 0.4", "judge full.txt - --radius 0.4"]
    {
        let found = run(command(line.split(' ')).current_dir(&folder), "");
        assert!(
            found.err.contains("warning: full.txt: the level leaves a body no room"),
            "{found:?}"
        );
    }
}
