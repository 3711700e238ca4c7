//! Where Tiled draws each object and each tile's shapes.

use std::f32::consts::PI;

use sidle_levels::Level;

use crate::support::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

fn object(attributes: &str, inner: &str) -> Level {
    load(&tmx(&format!(
        r#"<objectgroup name="Collision"><object {attributes}>{inner}</object></objectgroup>"#
    )))
}

fn polygon(points: &str) -> Level {
    object("", &format!(r#"<polygon points="{points}"/>"#))
}

/// Tile 1 has a shape 8 wide and 4 high in its top left corner. Tile 2 has none.
fn tileset(attributes: &str, inner: &str) -> String {
    format!(
        r#"<tileset firstgid="1" {attributes}>{inner}<tile id="0"><objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>"#
    )
}

const SQUARE: &str = r#"tilewidth="16" tileheight="16""#;

/// The box of a tile's shape, with the tile in cell 1, 1.
fn on_layer(tileset: &str, gid: u32) -> [f32; 4] {
    boxes(&load(&tmx(&format!("{tileset}{}", layer("World", &format!("0,0,0,0,0,{gid},0,0"))))))[0]
}

/// The same, for an object at 1, 2.
fn as_object(tileset: &str, gid: u32, attributes: &str) -> [f32; 4] {
    let object = format!(r#"<object name="wall" gid="{gid}" x="16" y="32" {attributes}/>"#);
    boxes(&load(&tmx(&format!("{tileset}<objectgroup>{object}</objectgroup>"))))[0]
}

#[test]
fn an_object_turns_clockwise_about_its_position() {
    let turned = |degrees| {
        object(&format!(r#"x="16" y="16" width="32" height="16" rotation="{degrees}""#), "")
    };
    assert_eq!(boxes(&turned(90)), [[0.0, 1.0, 1.0, 3.0]]);
    assert_eq!(boxes(&turned(-180)), [[-1.0, 0.0, 1.0, 1.0]]);
    assert!(turned(270).world().shapes().all(|shape| shape.is_rect()));
    let [left, top, right, _] = boxes(&turned(30))[0];
    assert_eq!([left, top], [0.5, 1.0]);
    assert!((right - (1.0 + 3f32.sqrt())).abs() < 1e-6);
}

#[test]
fn ellipses_and_capsules_fill_their_boxes() {
    for (inner, area) in [("<ellipse/>", PI * 5.0 * 2.0), ("<capsule/>", PI * 4.0 + 6.0 * 4.0)] {
        let level = object(r#"x="16" width="160" height="64""#, inner);
        assert_eq!(boxes(&level), [[1.0, 0.0, 11.0, 4.0]]);
        assert!((shape_area(&level) - area).abs() < 0.05, "{inner}: {}", shape_area(&level));
    }
}

#[test]
fn a_concave_polygon_is_split_whichever_way_it_winds() {
    let corners = ["0,0", "16,0", "16,16", "48,16", "48,0", "64,0", "64,32", "0,32", "0,0"];
    let reversed: Vec<_> = corners.into_iter().rev().collect();
    for level in [polygon(&corners.join(" ")), polygon(&reversed.join(" "))] {
        assert_eq!(shape_area(&level), 6.0);
        assert!(is_free(&level, [2.0, 0.5], 0.5) && !is_free(&level, [2.0, 1.5], 0.01));
    }
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_as_it_is_drawn() {
    assert_eq!(shape_area(&polygon("0,0 64,32 64,0 0,32")), 4.0);
    let star = polygon("32,0 41,29 17,11 47,11 23,29");
    assert!(is_free(&star, [2.0, 1.0], 0.1) && !is_free(&star, [2.0, 0.4], 0.01));
}

#[test]
fn polylines_and_flat_figures_are_walls_of_no_width() {
    let corner = object(r#"x="16""#, r#"<polyline points="0,0 0,0 16,0 16,16"/>"#);
    assert_eq!(shapes(&corner), [[[1.0, 0.0], [2.0, 0.0]], [[2.0, 0.0], [2.0, 1.0]]]);
    assert_eq!(shapes(&object(r#"x="16" height="16""#, "")), [[[1.0, 0.0], [1.0, 1.0]]]);
    assert_eq!(boxes(&polygon("0,0 16,16 32,32")), [[0.0, 0.0, 1.0, 1.0], [1.0, 1.0, 2.0, 2.0]]);
}

#[test]
fn json_objects_are_the_same_shapes() {
    let xml = tmx(
        r#"<objectgroup name="Collision"><object x="3" width="20" height="9" rotation="10"><ellipse/></object>
        <object width="9" height="20"><capsule/></object><object y="2"><polygon points="0,0 9,1 3,3 1,9"/></object>
        <object><polyline points="0,0 5,5"/></object><object width="9" height="9"><text>Hi</text></object></objectgroup>"#,
    );
    let json = tmj(
        "",
        r#"{"type":"objectgroup","name":"Collision","objects":[{"x":3,"width":20,"height":9,"rotation":10,"ellipse":true},
        {"width":9,"height":20,"capsule":true,"ellipse":false},{"y":2,"polygon":[{"x":0,"y":0},{"x":9,"y":1},{"x":3,"y":3},{"x":1,"y":9}]},
        {"polyline":[{"x":0,"y":0},{"x":5,"y":5}]},{"width":9,"height":9,"text":{"text":"Hi"}}]}"#,
    );
    assert_eq!(shapes(&load(&xml)).len(), 5);
    assert_eq!(shapes(&load(&xml)), shapes(&load(&json)));
}

#[test]
fn a_tiles_shape_follows_all_eight_flips() {
    let cases = [
        (0, [1.0, 1.0, 1.5, 1.25]),
        (FLIP_X, [1.5, 1.0, 2.0, 1.25]),
        (FLIP_Y, [1.0, 1.75, 1.5, 2.0]),
        (FLIP_X | FLIP_Y, [1.5, 1.75, 2.0, 2.0]),
        (FLIP_DIAGONAL, [1.0, 1.0, 1.25, 1.5]),
        (FLIP_DIAGONAL | FLIP_X, [1.75, 1.0, 2.0, 1.5]),
        (FLIP_DIAGONAL | FLIP_Y, [1.0, 1.5, 1.25, 2.0]),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, [1.75, 1.5, 2.0, 2.0]),
    ];
    for (flips, expected) in cases {
        assert_eq!(on_layer(&tileset(SQUARE, ""), 1 | flips), expected, "{flips:x}");
        assert_eq!(as_object(&tileset(SQUARE, ""), 1 | flips, ""), expected, "{flips:x}");
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_cell() {
    let tall = r#"tilewidth="16" tileheight="32""#;
    assert_eq!(on_layer(&tileset(tall, ""), 1), [1.0, 0.0, 1.5, 0.25]);
    assert_eq!(on_layer(&tileset(tall, ""), 1 | FLIP_DIAGONAL | FLIP_X), [2.75, 1.0, 3.0, 1.5]);
    assert_eq!(
        on_layer(&tileset(tall, r#"<tileoffset x="4" y="8"/>"#), 1),
        [1.25, 0.5, 1.75, 0.75]
    );
    let fitted = format!(r#"{tall} tilerendersize="grid""#);
    assert_eq!(on_layer(&tileset(&fitted, ""), 1), [1.0, 1.0, 1.5, 1.125]);
    let kept = format!(r#"{fitted} fillmode="preserve-aspect-fit""#);
    assert_eq!(on_layer(&tileset(&kept, ""), 1), [1.25, 1.0, 1.5, 1.125]);
    let own_image = tileset(SQUARE, "")
        .replace("<objectgroup>", r#"<image width="16" height="48"/><objectgroup>"#);
    assert_eq!(on_layer(&own_image, 1), [1.0, -1.0, 1.5, -0.75]);
}

#[test]
fn a_tile_object_is_scaled_aligned_and_turned() {
    let plain = tileset(SQUARE, "");
    assert_eq!(as_object(&plain, 2, ""), [1.0, 1.0, 2.0, 2.0]);
    assert_eq!(as_object(&plain, 1, r#"width="32" height="32""#), [1.0, 0.0, 2.0, 0.5]);
    assert_eq!(as_object(&plain, 1, r#"rotation="90""#), [1.75, 2.0, 2.0, 2.5]);
    for (alignment, expected) in [
        ("center", [0.5, 1.5, 1.5, 2.5]),
        ("topright", [0.0, 2.0, 1.0, 3.0]),
        ("bottom", [0.5, 1.0, 1.5, 2.0]),
    ] {
        assert_eq!(
            as_object(&tileset(&format!(r#"{SQUARE} objectalignment="{alignment}""#), ""), 2, ""),
            expected
        );
    }
}

#[test]
fn a_shape_over_the_whole_tile_is_a_tile() {
    let full = tileset(SQUARE, "").replace(r#"width="8" height="4""#, r#"width="16" height="16""#);
    let level = load(&tmx(&(full + &layer("World", "1,2,0,0,0,0,0,2684354561"))));
    assert_eq!((&*rows(&level), shapes(&level).len()), ("#.../...#", 0));
}
