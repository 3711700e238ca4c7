//! What is taken as solid in a Tiled map.

use sidle_levels::ErrorKind;

use crate::support::*;

const FIRST: &str = "1,0,0,0,0,0,0,0";
const LAST: &str = "0,0,0,0,0,0,0,1";
/// One of each tile of [`tileset`].
const EACH: &str = "1,2,3,4,5,6,0,0";

fn tileset() -> String {
    let flags = [
        ("collides", "true"),
        ("collides", "false"),
        ("collide_top", "true"),
        ("walkable", "false"),
    ];
    let tiles: String = (1..)
        .zip(flags)
        .map(|(id, (name, value))| format!(r#"<tile id="{id}">{}</tile>"#, flag(name, value)))
        .collect();
    let shaped = r#"<tile id="5"><objectgroup><object width="8" height="8"/></objectgroup></tile>"#;
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}{shaped}</tileset>"#)
}

fn flagged(name: &str, csv: &str, value: &str) -> String {
    layer(name, csv).replace("<data", &format!("{}<data", flag("solid", value)))
}

#[test]
fn a_layer_is_solid_by_name_class_property_or_group() {
    let marked = [
        layer("Collisions", FIRST),
        layer("trees_blocking", FIRST),
        layer("Trees", FIRST).replace("<layer", "<layer class=\"SolidLayer\""),
        flagged("Trees", FIRST, "true"),
        format!(
            r#"<group name="Collision">{}{}</group>"#,
            layer("Trees", FIRST),
            layer("no collision", LAST)
        ),
    ];
    for body in marked {
        let decoys = ["nonblocking", "non-blocking", "notSolid", "solidarity", "walls"]
            .map(|name| layer(name, LAST));
        assert_eq!(rows(&load(&tmx(&(body.clone() + &decoys.concat())))), "#.../....", "{body}");
    }
}

#[test]
fn a_layer_set_to_false_is_left_out_altogether() {
    let in_group = format!("<group>{}{}</group>", flag("solid", "false"), layer("Solid too", EACH));
    let level = load(&tmx(&[
        tileset(),
        flagged("Collision", EACH, "false"),
        in_group,
        layer("Solid", LAST),
    ]
    .concat()));
    assert_eq!((&*rows(&level), shapes(&level).len()), ("..../...#", 0));
    assert_mentions(
        &left_out(&level),
        &[r#"layer "Collision", which has property "solid" = "false""#],
    );
}

#[test]
fn tiles_are_solid_by_property_or_shape_and_near_misses_are_listed() {
    let level = load(&tmx(&(tileset() + &layer("World", EACH))));
    assert_eq!((&*rows(&level), boxes(&level)), (".#../....", vec![[1.0, 1.0, 1.5, 1.5]]));
    assert_eq!(rules_used(&level), ["property:collides", "shapes"]);
    assert_eq!(picture(&level), ".#.^/....");
    assert_mentions(&left_out(&level), &["\"walkable\" = \"false\""]);
    assert!(level.report().is_guessed());
}

#[test]
fn shapes_stand_in_for_a_tile_on_a_solid_layer() {
    let level = load(&tmx(&(tileset() + &layer("Collision", EACH))));
    assert_eq!((&*picture(&level), shapes(&level).len()), ("##.^/#...", 1));
}

#[test]
fn objects_are_solid_by_name_class_or_property() {
    let is_solid = |attributes: &str, inner: &str| {
        let object = format!(
            r#"<objectgroup><object {attributes} width="8" height="8">{inner}</object></objectgroup>"#
        );
        !shapes(&load(&tmx(&(layer("Solid", FIRST) + &object)))).is_empty()
    };
    for attributes in [r#"name="Wall 3""#, r#"type="collision-line""#, r#"class="stoneWalls""#] {
        assert!(is_solid(attributes, ""), "{attributes}");
    }
    for attributes in
        [r#"name="wallet""#, r#"name="no wall""#, r#"name="guards blocking the gate""#]
    {
        assert!(!is_solid(attributes, ""), "{attributes}");
    }
    assert!(is_solid("", &flag("isSolid", "true")));
    assert!(!is_solid(r#"name="fake wall""#, &flag("solid", "false")));
    assert!(!is_solid(r#"name="wall""#, "<point/>"));
}

#[test]
fn a_coin_with_a_shape_is_not_a_wall() {
    let objects = r#"<objectgroup><object name="coin" gid="6" y="16"/><object type="wall" gid="6" x="16" y="16"/>
        <object gid="2" x="32" y="16"/></objectgroup>"#;
    let level = load(&tmx(&(tileset() + objects)));
    assert_eq!(boxes(&level), [[1.0, 0.0, 1.5, 0.5], [2.0, 0.0, 3.0, 1.0]]);
    assert_mentions(&left_out(&level), &["\"coin\""]);
    let level = load(&tmx(&(tileset() + &objects.replace("coin", "arrow"))));
    assert_eq!(boxes(&level).len(), 2);
    assert_mentions(&left_out(&level), &["\"arrow\"", "collision shapes"]);
}

#[test]
fn a_walls_layer_counts_only_when_nothing_else_does() {
    let walls = layer("Walls", FIRST) + &layer("Wall shadows", LAST);
    assert_eq!(rows(&load(&tmx(&(layer("Collision", "0,0,0,0,0,0,0,0") + &walls)))), "#.../....");
    assert_eq!(rows(&load(&tmx(&layer("Outer walls", FIRST)))), "#.../....");
    let level = load(&tmx(
        &(walls + r#"<objectgroup><object name="wall" width="8" height="8"/></objectgroup>"#)
    ));
    assert_eq!(rows(&level), "..../....");
    assert_mentions(&left_out(&level), &["1 tile on layer \"Walls\""]);
}

#[test]
fn rules_replace_the_guess() {
    let objects = r#"<objectgroup><object name="Big Rocks" width="16" height="16"/></objectgroup>"#;
    let map =
        tmx(&[tileset(), layer("World", EACH), layer("Collision", LAST), objects.into()].concat());
    let cases: [(&[&str], _, _); 7] = [
        (&["layer:col*"], "..../...#", 0),
        (&["property:collide_top"], "...^/....", 0),
        (&["property:walkable=false"], "..../#...", 0),
        (&["objects:rock"], "..../....", 1),
        (&["shapes"], "..../....", 1),
        (&["value:World=1,3"], "#.#./....", 0),
        (&["property:Collides", "layer:Collision"], ".#../...#", 0),
    ];
    for (given, tiles, shape_count) in cases {
        let level = load_by(&map, given).unwrap();
        assert_eq!((&*picture(&level), shapes(&level).len()), (tiles, shape_count), "{given:?}");
        assert_eq!(rules_used(&level), given);
    }
}

#[test]
fn a_tiles_class_is_offered_as_a_rule() {
    let map = tmx(&(r#"<tileset firstgid="1"><tile id="1" type="Wall"/></tileset>"#.to_owned()
        + &layer("World", EACH)));
    assert_mentions(&refusal(&map), &["--solid tiles:Wall"]);
    assert_eq!(rows(&load_by(&map, &["tiles:wall"]).unwrap()), ".#../....");
}

#[test]
fn a_mistyped_rule_is_refused() {
    let error = load_by(&tmx(&layer("Rocks", FIRST)), &["layer:Rocks", "layer:Trees"]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadOption);
    assert_mentions(&error.to_string(), &["layer:Trees matches nothing", "layer:Rocks"]);
}

#[test]
fn an_unmarked_map_is_refused_with_a_command_that_works() {
    let map = tmx(&(layer("Ann's&#10;rocks", FIRST) + &layer("Sand", LAST)));
    let error = load_files(&[("my maps/a.tmx", &map)], &rules(&[])).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    let command = r"sidle level 'my maps/a.tmx' --solid 'layer:Ann'\''s?rocks'";
    assert_mentions(&error.to_string(), &["layer:Sand", r#""Ann's\nrocks""#, command]);
    assert_eq!(rows(&load_by(&map, &["layer:Ann's?rocks"]).unwrap()), "#.../....");
}
