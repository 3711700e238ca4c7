use serde_json::{Value, json};
use sidle_levels::{ErrorKind, LoadOptions};

use crate::support::*;

const CELLS: [u32; 8] = [1, 0, 0, 2, 0, 3, 1, 0];

/// A layer of 4 x 2 cells of 16 pixels, with `fields` laid over it.
fn instance(name: &str, kind: &str, fields: Value) -> Value {
    let mut layer =
        json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 16});
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn grid(name: &str, cells: &[u32]) -> Value {
    instance(name, "IntGrid", json!({"intGridCsv": cells}))
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "pxWid": 64, "pxHei": 32, "layerInstances": layers})
}

fn definition(name: &str, values: &[&str]) -> Value {
    let value = |(number, name): (i32, &&str)| json!({"value": number, "identifier": Some(name).filter(|name| !name.is_empty())});
    // LDtk lets the values be listed in any order.
    let mut values: Vec<_> = (1..).zip(values).map(value).collect();
    values.reverse();
    json!({"identifier": name, "intGridValues": values})
}

fn project(definitions: &[Value], layers: &[Value]) -> Value {
    json!({"defs": {"layers": definitions}, "levels": [level("Cave", layers)]})
}

fn one_grid(name: &str, values: &[&str], cells: &[u32]) -> String {
    project(&[definition(name, values)], &[grid(name, cells)]).to_string()
}

#[test]
fn values_named_as_walls_are_solid_and_the_rest_are_listed() {
    let level = load(&one_grid("Terrain", &["stone_walls", "ladder", "wallpaper"], &CELLS));
    assert_eq!((level.name(), &*rows(&level)), ("level: Cave", "#.../..#."));
    assert_eq!(rules_used(&level), ["value:1"]);
    assert_mentions(&left_out(&level), &["ladder", "wallpaper"]);
}

#[test]
fn a_group_of_values_is_shown_but_settles_nothing() {
    let mut terrain = definition("Terrain", &["dirt", "ladder", "stone"]);
    terrain["intGridValuesGroups"] = json!([{"uid": 7, "identifier": "Walls"}]);
    terrain["intGridValues"][0]["groupUid"] = json!(7);
    let message = refusal(&project(&[terrain], &[grid("Terrain", &CELLS)]).to_string());
    assert_mentions(&message, &[r#"("stone", in group "Walls")"#, "--solid value:3"]);
}

#[test]
fn the_only_value_of_a_collision_layer_is_solid() {
    let cells = CELLS.map(|cell| cell.min(1));
    assert_eq!(rows(&load(&one_grid("Collisions", &[""], &cells))), "#..#/.##.");
    assert_eq!(rows(&load(&one_grid("Collisions", &[""], &[0; 8]))), "..../....");
    assert_eq!(rows(&load(&one_grid("Walls", &["brick", "wood", "ice"], &CELLS))), "#..#/.##.");
    assert_mentions(&refusal(&one_grid("IntGrid", &[""], &cells)), &["nothing", "--solid value:1"]);
}

#[test]
fn an_open_choice_is_left_to_the_user() {
    let text = one_grid("Collisions", &["dirt", "ladder", "stone"], &CELLS);
    let error = load_by(&text, &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert_mentions(&error.to_string(), &["dirt", "ladder", "stone", "--solid value:1"]);
    assert_eq!(rows(&load_by(&text, &["value:1,3"]).unwrap()), "#.../.##.");
}

#[test]
fn a_bare_value_means_the_collision_layer() {
    let text = project(&[], &[grid("Biome", &[1; 8]), grid("Collisions", &CELLS)]).to_string();
    assert_eq!(rows(&load_by(&text, &["value:1"]).unwrap()), "#.../..#.");
    assert_eq!(rows(&load_by(&text, &["value:Biome=1"]).unwrap()), "####/####");
}

#[test]
fn levels_are_picked_by_name_across_worlds() {
    let one = |name, at: usize| {
        level(name, &[grid("Solid", &std::array::from_fn::<_, 8, _>(|i| (i == at).into()))])
    };
    let worlds = json!([{"identifier": "Up", "levels": [one("Start", 0), one("Tower", 1)]}, {"identifier": "Down", "levels": [one("Start", 2)]}]);
    let text = json!({"defs": {}, "levels": [], "worlds": worlds}).to_string();
    let pick = |name| load_files(&[("a.ldtk", &text)], &LoadOptions::default().with_level(name));
    assert_eq!(rows(&load(&text)), "#.../....");
    assert_eq!(rows(&pick("tower").unwrap()), ".#../....");
    assert_eq!(rows(&pick("Down/Start").unwrap()), "..#./....");
    assert_mentions(&pick("Start").unwrap_err().to_string(), &["several", "Up/Start, Down/Start"]);
    assert_mentions(&pick("Moon").unwrap_err().to_string(), &["\"Moon\"", "Up/Tower"]);
}

#[test]
fn an_external_level_loads_through_its_project_or_by_itself() {
    let mut game = project(&[definition("Terrain", &["wall"])], &[]);
    game["levels"][0]["layerInstances"] = Value::Null;
    game["levels"][0]["externalRelPath"] = json!("game\\Cave.ldtkl");
    let (game, cave) = (game.to_string(), level("Cave", &[grid("Terrain", &CELLS)]).to_string());
    let (game, cave) = (("game.ldtk", &*game), ("game/Cave.ldtkl", &*cave));
    for files in [[game, cave], [cave, game]] {
        assert_eq!(rows(&load_files(&files, &rules(&[])).unwrap()), "#.../..#.");
    }
    assert_mentions(
        &load_files(&[game], &rules(&[])).unwrap_err().to_string(),
        &["game.ldtk", "Cave.ldtkl"],
    );
}

#[test]
fn old_versions_count_values_from_zero() {
    let definition = json!({"identifier": "Terrain", "intGridValues": [{"identifier": "water"}, {"identifier": "walls"}]});
    let cells =
        json!({"intGrid": [{"coordId": 0, "v": 0}, {"coordId": 5, "v": 1}], "pxOffsetX": 16});
    assert_eq!(
        rows(&load(&project(&[definition], &[instance("Terrain", "IntGrid", cells)]).to_string())),
        "..../..#."
    );
}

#[test]
fn offsets_and_coarser_grids_become_shapes() {
    let shifted = instance(
        "Solid",
        "IntGrid",
        json!({"intGridCsv": [1, 1, 0, 0, 0, 0, 0, 0], "__pxTotalOffsetY": 4}),
    );
    let coarse = instance(
        "Solid2",
        "IntGrid",
        json!({"intGridCsv": [0, 1], "__cWid": 2, "__cHei": 1, "__gridSize": 32}),
    );
    assert_eq!(
        boxes(&load(&project(&[], &[shifted, coarse]).to_string())),
        [[0.0, 0.25, 2.0, 1.25], [2.0, 0.0, 4.0, 2.0]]
    );
}

#[test]
fn entities_give_the_spawn_and_are_solid_only_when_marked() {
    let entity = |name: &str, x: i32| json!({"__identifier": name, "px": [x, 32], "__pivot": [0.5, 1], "width": 16, "height": 16});
    let entities = json!({"entityInstances": [entity("Player", 8), entity("SecretWall", 24), entity("Wall", 40)]});
    let text = project(&[], &[instance("Things", "Entities", entities)]).to_string();
    let level = load(&text);
    assert_eq!((level.spawn().to_array(), boxes(&level)), ([0.5, 1.5], vec![[2.0, 1.0, 3.0, 2.0]]));
    assert_mentions(&left_out(&level), &["SecretWall"]);
    assert_eq!(boxes(&load_by(&text, &["objects:SecretWall"]).unwrap()), [[1.0, 1.0, 2.0, 2.0]]);
}

#[test]
fn tiles_are_solid_by_their_layer_or_their_tag() {
    let tiles = json!({"__tilesetDefUid": 3, "gridTiles": [{"px": [16, 0], "t": 5}, {"px": [32, 16], "t": 6}]});
    assert_eq!(
        rows(&load(&project(&[], &[instance("Collision", "Tiles", tiles.clone())]).to_string())),
        ".#../..#."
    );
    let mut tagged = project(&[], &[instance("Art", "Tiles", tiles)]);
    tagged["defs"]["tilesets"] =
        json!([{"uid": 3, "enumTags": [{"enumValueId": "Solid", "tileIds": [6]}]}]);
    assert_eq!(rows(&load(&tagged.to_string())), "..../..#.");
}

#[test]
fn a_wrong_count_or_a_cut_off_project_is_refused() {
    assert_mentions(
        &refusal(&one_grid("Solid", &[""], &[1; 7])),
        &["layer \"Solid\"", "7 tiles", "needs 8"],
    );
    let whole = one_grid("Solid", &[""], &[1; 8]);
    for end in 2..whole.len() {
        assert_mentions(&refusal(&whole[..end]), &["level:1:", "cut off"]);
    }
}
