//! What is not a wall, materials, and what a game can read from a level.

use sidle::{Layers, Material};
use sidle_levels::{Level, LoadOptions, Role, Units};

use crate::support::*;

const SHAPE: &str = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;
const FLOOR: &str = "0,0,0,0,1,1,1,1";
const SECOND: &str = "0,2,0,0,0,0,0,0";

fn with_objects(layer_name: &str, objects: &str) -> String {
    tmx(&format!(
        r#"{}<objectgroup name="{layer_name}">{objects}</objectgroup>"#,
        layer("Solid", FLOOR)
    ))
}

#[test]
fn an_explicit_no_wins_over_shapes_layers_and_other_flags() {
    for pairs in ["collides=false", "nocollide=true", "isSolid=0", "collides=true solid=false"] {
        let tiles = tileset_of(&[("", ""), ("wall", &(properties(pairs) + SHAPE))]);
        let object = r#"<objectgroup><object gid="2" y="16"/></objectgroup>"#;
        let level = load(&tmx(&(tiles + &layer("Solid", "0,2,0,0,1,1,1,1") + object)));
        assert_eq!((&*rows(&level), shapes(&level).len()), ("..../####", 0), "{pairs}");
        assert_eq!(level.report().left_out().len(), 2);
    }
    let fence = properties("collides=true bullet_collision=false");
    assert_eq!(rows(&load(&tmx(&(tileset_of(&[("", &fence)]) + &layer("A", FLOOR))))), "..../####");
}

#[test]
fn hazards_ladders_pickups_and_backgrounds_are_listed_with_a_rule_that_takes_them() {
    for (name, class, role) in [
        ("Walls", "spikes", Role::Trigger),
        ("Collision", "saw", Role::Trigger),
        ("Things", "Ladder", Role::Trigger),
        ("Coins", "", Role::Trigger),
        ("Hazard collisions", "", Role::Trigger),
        ("Background", "", Role::Solid),
        ("nocollide", "", Role::Solid),
    ] {
        let tiles = tileset_of(&[("", SHAPE), (class, SHAPE)]);
        let map = tmx(&[tiles, layer("Ground", FLOOR), layer(name, SECOND)].concat());
        let level = load(&map);
        assert_eq!(picture(&level), "..../####", "{name}");
        let [finding] = level.report().left_out() else { panic!("{}", left_out(&level)) };
        assert_eq!(finding.role(), role);
        let taken = load_as(&map, &format!("--trigger {}", finding.rule().unwrap())).unwrap();
        assert_eq!(picture(&taken), ".!../####", "{name}");
    }
}

#[test]
fn spikes_that_collide_are_no_wall_unless_they_are_solid() {
    for (name, expected) in [("collides", "..../####"), ("solid", ".#../####")] {
        for (class, layer_name) in [("spikes", "Art"), ("", "Spikes")] {
            let tiles = tileset_of(&[("", ""), (class, &flag(name, "true"))]);
            let map = tmx(&[tiles, layer("Solid", FLOOR), layer(layer_name, SECOND)].concat());
            assert_eq!(rows(&load(&map)), expected, "{name} {class}");
        }
    }
}

#[test]
fn a_background_is_solid_if_there_is_nothing_else() {
    let map = tmx(&(tileset_of(&[("", SHAPE)]) + &layer("Background", "1,2,2,2,1,1,1,1")));
    assert_eq!(rows(&load(&map)), "#.../####");
}

#[test]
fn a_trigger_over_a_wall_leaves_the_wall() {
    let map = tmx(&(layer("Water", "0,0,0,1,0,0,0,1") + &layer("Solid", FLOOR)));
    let level = load_as(&map, "--trigger layer:Water").unwrap();
    assert_eq!((&*picture(&level), boxes(&level)), ("...!/####", vec![[3.0, 1.0, 4.0, 2.0]]));
    assert!(level.world().shapes().all(|shape| shape.material().is_trigger()));
}

#[test]
fn any_rule_gives_any_material_and_the_first_wins() {
    let water = Material::SOLID.with_layers(Layers::from_bits(2));
    let options = LoadOptions::default()
        .with_material("value:3".parse().unwrap(), Material::EMPTY)
        .with_material("tiles:water".parse().unwrap(), water)
        .with_trigger(["tiles:water".parse().unwrap()]);
    let tiles = tileset_of(&[("", ""), ("water", ""), ("water", "")]);
    let map = tmx(&(tiles + &layer("Solid", "0,0,0,0,1,2,3,0")));
    let level = load_files(&[("a.tmx", &map)], &options).unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| level.world().tile([x, 1])),
        [Material::SOLID, water, Material::EMPTY]
    );
    assert_eq!(level.report().taken_as(Role::Material).len(), 2);
}

#[test]
fn tiles_are_read_by_cell_through_flips_offsets_and_compression() {
    let tiles = tileset_of(&[("", ""), ("ice", &properties("Friction=0.1")), ("moss", "")]);
    let packed = pack(&[0, 3, 3, 0, 0, 0, 0, 0], "zlib");
    let art = format!(
        r#"<layer name="Art" offsetx="16" offsety="16"><data encoding="base64" compression="zlib">{packed}</data></layer>"#
    );
    let level = load(&tmx(&(tiles + &layer("Solid", "0,0,0,0,1,2,2147483650,0") + &art)));
    let classes =
        |cell: [i32; 2]| level.tiles_at(cell).map(|tile| tile.class()).collect::<Vec<_>>();
    assert_eq!([0, 1, 2, 3].map(|x| classes([x, 1]).join("+")), ["", "ice", "ice+moss", "moss"]);
    assert!(classes([1, 0]).is_empty() && classes([i32::MAX, i32::MIN]).is_empty());
    let ice = level.tiles_at([2, 1]).next().unwrap();
    assert_eq!((ice.layer(), ice.id(), ice.property("friction")), ("Solid", 2, Some("0.1")));
}

#[test]
fn a_polyline_is_given_in_the_levels_units() {
    let map = with_objects(
        "Lifts",
        r#"<object x="16" y="8" rotation="90"><polyline points="0,0 8,0 8,-32"/></object>
        <object><polygon points="0,0 16,0 0,8"/></object><object width="4" height="4"/>"#,
    );
    let lines = |level: Level| -> Vec<Vec<[f32; 2]>> {
        level.objects().iter().map(|object| object.polyline().map(Into::into).collect()).collect()
    };
    let ring = vec![[0.0, 0.0], [1.0, 0.0], [0.0, 0.5], [0.0, 0.0]];
    assert_eq!(lines(load(&map)), [vec![[1.0, 0.5], [1.0, 1.0], [3.0, 1.0]], ring, vec![]]);
    let in_pixels = load_files(&[("a.tmx", &map)], &rules(&[]).with_units(Units::Pixels));
    assert_eq!(lines(in_pixels.unwrap())[0][2], [48.0, 16.0]);
}

#[test]
fn the_spawn_is_the_players_and_not_an_enemys() {
    let spawn = |layer: &str, attributes: &str, pairs: &str| {
        let object = format!(r#"<object {attributes} x="56" y="8">{}</object>"#, properties(pairs));
        load(&with_objects(layer, &object)).spawn().x == 3.5
    };
    for name in ["Player", "mainPlayer", "PlayerStart", "Start", "spawn", "spawnpoint"] {
        assert!(spawn("Things", &format!(r#"name="{name}""#), "facing=left"), "{name}");
    }
    assert!(spawn("Things", r#"type="spawn""#, "entity=player"));
    for (layer, pairs) in [("Things", "enemytype=bat"), ("Things", "type=bat"), ("Enemies", "a=b")]
    {
        assert!(!spawn(layer, r#"type="spawn""#, pairs), "{layer} {pairs}");
    }
    let both = r#"<object x="56" y="8"/><object name="mainPlayer" x="8" y="8"/>"#;
    assert_eq!(load(&with_objects("Player", both)).spawn().x, 0.5);
}

#[test]
fn a_spawn_in_a_wall_or_a_level_with_no_room_is_a_warning() {
    let warnings = |y: u32| {
        let map = with_objects("Things", &format!(r#"<object name="Player" x="16" y="{y}"/>"#));
        load(&map).report().warnings().join("\n")
    };
    assert_eq!([warnings(8), warnings(16)], ["", ""]);
    assert_mentions(&warnings(24), &["\"Player\" at 1,1.5", "inside a wall"]);
    assert_mentions(&load("###\n###").report().warnings()[0], &["no room"]);
}

#[test]
fn marks_on_an_image_layer_or_a_whole_tileset_are_listed() {
    let tileset = format!(r#"<tileset name="Rock">{}</tileset>"#, flag("solid", "true"));
    let xml = tmx(&(tileset + &layer("Solid", FLOOR) + r#"<imagelayer name="Collision mask"/>"#));
    let json = tmj(
        r#"{"name":"Rock","properties":[{"name":"solid","value":true}]}"#,
        &format!(
            r#"{{"name":"Solid","data":[{FLOOR}]}},{{"type":"imagelayer","name":"Collision mask"}}"#
        ),
    );
    for map in [xml, json] {
        assert_mentions(&left_out(&load(&map)), &["\"Collision mask\"", "tileset called \"Rock\""]);
    }
}
