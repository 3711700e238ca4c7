//! One-way platforms and slopes in a Tiled map.

use sidle::{Body, Sweep};

use crate::support::*;

const UP: Option<[f32; 2]> = Some([0.0, -1.0]);
const FLOOR: &str = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;

/// A floor under the second tile of the tileset, flipped by `flips`.
fn ledge(class: &str, inner: &str, flips: u32) -> String {
    let tiles = format!("0,{},0,0,1,1,1,1", 2 | flips << 29);
    tmx(&(tileset_of(&[("", FLOOR), (class, inner)]) + &layer("Main", &tiles)))
}

#[test]
fn a_tile_faces_the_way_that_its_mark_says() {
    for (pairs, symbol) in [
        ("oneway=true", '^'),
        ("oneWay=1", '^'),
        ("one_way_collision=true", '^'),
        ("nez:isOneWayPlatform=true", '^'),
        ("one_way=left", '<'),
        ("collide_top=true", '^'),
        ("ge_collide=false ge_collide_down=true ge_collide_up=false", 'v'),
        ("collides=true collideRight=true", '>'),
        ("collision=top", '^'),
        ("type=jumpthrough", '^'),
        ("solid=false oneway=true", '^'),
        ("collides=false oneway=true", '.'),
        ("collides=true oneway=false", '#'),
        ("collide_up=1 collide_down=1 collide_left=1 collide_right=1", '#'),
        ("boundary_left=128 one_way_margin=1", '.'),
    ] {
        let level = load(&ledge("", &properties(pairs), 0));
        assert_eq!(picture(&level), format!(".{symbol}../####"), "{pairs}");
    }
    assert_eq!(left_out(&load(&ledge("", &properties("boundary_left=128"), 0))), "");
}

#[test]
fn the_facing_turns_with_flips_and_rotation() {
    // The bits are x, y and diagonal. Tiled writes a clockwise quarter turn as x and diagonal.
    for (flips, symbol) in [(0b100, '^'), (0b010, 'v'), (0b101, '>'), (0b011, '<'), (0b110, 'v')] {
        assert_eq!(picture(&load(&ledge("jumpthrough", "", flips))), format!(".{symbol}../####"));
    }
    let objects = r#"<objectgroup name="One way"><object x="32" width="16" height="4" rotation="90"/>
        <object gid="1073741826" y="16" width="32" height="8"/></objectgroup></map>"#;
    let level = load(&ledge("", "", 0).replace("</map>", objects));
    assert_eq!(facings(&level), [Some([1.0, 0.0]), Some([0.0, 1.0])]);
}

#[test]
fn a_tile_that_blocks_from_two_sides_lets_a_body_in_by_the_others() {
    let level = load(&ledge("", &properties("collide_left=true collide_right=true"), 0));
    let walk = |x: f32, dx: f32| {
        let body = Body::circle([x, 0.5], 0.25).unwrap();
        level.world().move_body(&Sweep::new(), body, [dx, 0.0]).position().x
    };
    assert_eq!([walk(0.5, 2.0), walk(2.5, -2.0), walk(1.5, 1.0)], [0.75, 2.25, 2.5]);
}

#[test]
fn each_shape_of_a_tile_has_its_own_marks() {
    let shape = |y: u32, pairs: &str| {
        format!(r#"<object y="{y}" width="16" height="4">{}</object>"#, properties(pairs))
    };
    let shapes = [(0, "one_way=true"), (4, "solid=false"), (8, "sensor=true"), (12, "note=stone")];
    let shapes = shapes.map(|(y, pairs)| shape(y, pairs)).concat();
    let level = load(&ledge("", &format!("<objectgroup>{shapes}</objectgroup>"), 0));
    assert_eq!(boxes(&level), [[1.0, 0.0, 2.0, 0.25], [1.0, 0.75, 2.0, 1.0]]);
    assert_eq!(facings(&level), [UP, None]);
    assert_mentions(&left_out(&level), &["\"solid\" = \"false\"", "\"sensor\""]);
}

#[test]
fn a_platform_is_one_way_only_among_walls() {
    let platform = r#"<object type="Platform"><polyline points="0,8 32,8"/></object>"#;
    let floor = r#"<object y="16" width="64" height="16"/>"#;
    let map =
        |objects: &str| tmx(&format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#));
    assert_eq!(facings(&load(&map(&[platform, floor].concat()))), [UP, None]);
    assert_eq!(facings(&load(&map(platform))), [None]);
    assert_eq!(picture(&load(&ledge("platform", FLOOR, 0))), ".#../####");
    assert_eq!(picture(&load(&ledge("platform", "", 0).replace("Main", "Solid"))), ".^../####");
}

#[test]
fn each_flag_replaces_only_its_own_guess() {
    let tiles = tileset_of(&[("", ""), ("jumpthrough", ""), ("plank", "")]);
    let map =
        tmx(&[tiles, layer("Solid", "0,2,3,0,1,1,1,1"), layer("Far", "2,0,0,0,0,0,0,0")].concat());
    for (flags, expected) in [
        ("", "^^#./####"),
        ("--solid layer:Solid", ".^#./####"),
        ("--one-way tiles:plank", ".#^./####"),
        ("--one-way none", ".##./####"),
        ("--trigger value:3", "^^!./####"),
        ("--solid layer:* --one-way value:2,3 --trigger tiles:plank", "^^!./####"),
    ] {
        assert_eq!(picture(&load_as(&map, flags).unwrap()), expected, "{flags}");
    }
    assert_eq!(rules_used(&load_as(&map, "--one-way tiles:plank").unwrap()), ["layer:Solid"]);
    let mistyped = load_as(&map, "--one-way tiles:plonk").unwrap_err().to_string();
    assert_mentions(&mistyped, &["--one-way tiles:plonk matches nothing"]);
}

#[test]
fn a_slope_comes_from_its_heights_and_turns_with_its_flips() {
    let slope = properties("nez:isSlope=true nez:slopeTopLeft=8 nez:slopeTopRight=15");
    assert_eq!(shapes(&load(&ledge("", &slope, 0))), [[[1.0, 0.5], [1.0, 1.0], [2.0, 1.0]]]);
    assert_eq!(shapes(&load(&ledge("", &slope, 0b100))), [[[1.0, 1.0], [2.0, 0.5], [2.0, 1.0]]]);
    let square = load(&ledge("slope", "", 0).replace("Main", "Solid"));
    assert_mentions(&square.report().warnings()[0], &["slopes", "whole tiles"]);
}
