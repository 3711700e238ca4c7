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
fn a_values_group_counts_as_its_name() {
    let mut terrain = definition("Terrain", &["dirt", "ladder", "stone"]);
    terrain["intGridValuesGroups"] = json!([{"uid": 7, "identifier": "Walls"}]);
    terrain["intGridValues"][0]["groupUid"] = json!(7);
    terrain["intGridValues"][1]["groupUid"] = json!(7);
    let level = load(&project(&[terrain], &[grid("Terrain", &CELLS)]).to_string());
    assert_eq!(rows(&level), "..../.#..");
    assert_mentions(&left_out(&level), &[r#"("ladder", in group "Walls")"#, "dirt"]);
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

#[test]
fn values_are_one_way_by_name_and_platforms_only_beside_walls() {
    for (name, expected) in [
        ("OneWayUp", "#..^/..#."),
        ("semi_solid_platforms", "#..^/..#."),
        ("one_way_collision", "#..^/..#."),
        ("OneWayLeft", "#..</..#."),
        ("platform", "#..^/..#."),
        ("wall_spikes", "#.../..#."),
    ] {
        assert_eq!(
            picture(&load(&one_grid("Terrain", &["wall", name], &CELLS))),
            expected,
            "{name}"
        );
    }
    assert_eq!(picture(&load(&one_grid("Solid", &["platform"], &[1; 8]))), "####/####");
    assert_eq!(
        suggestion(&one_grid("Solid", &["dirt", "ladder", "ice"], &CELLS)),
        "--solid value:1,3"
    );
}

#[test]
fn a_backgrounds_walls_and_an_entity_that_says_no_are_left_out() {
    let fields = json!([{"__identifier": "solid", "__value": false}]);
    let entities = json!({"entityInstances": [{"__identifier": "Wall", "fieldInstances": fields}]});
    let definitions = ["Terrain", "Background"].map(|name| definition(name, &["Walls"]));
    let layers = [
        grid("Terrain", &CELLS),
        grid("Background", &[1; 8]),
        instance("Things", "Entities", entities),
    ];
    let level = load(&project(&definitions, &layers).to_string());
    assert_eq!((&*rows(&level), shapes(&level).len()), ("#.../..#.", 0));
    assert_mentions(&left_out(&level), &["\"Background\"", "\"solid\" = \"false\""]);
    let bare = [grid("Terrain", &[0; 8]), grid("Background", &CELLS)];
    assert_eq!(rows(&load(&project(&definitions, &bare).to_string())), "..../....");
}

#[test]
fn a_tagged_tile_turns_with_its_flip_and_is_read_by_cell() {
    let tiles = json!([{"px": [16, 0], "t": 5}, {"px": [32, 0], "t": 5, "f": 2}]);
    let art = instance("Art", "Tiles", json!({"__tilesetDefUid": 3, "gridTiles": tiles}));
    let mut game =
        project(&[definition("Terrain", &["wall", "ice"])], &[art, grid("Terrain", &CELLS)]);
    game["defs"]["tilesets"] = json!([{"uid": 3, "customData": [{"tileId": 5, "data": "creaks"}],
        "enumTags": [{"enumValueId": "OneWay", "tileIds": [5]}]}]);
    let level = load(&game.to_string());
    assert_eq!(picture(&level), "#^v./..#.");
    let at = |cell: [i32; 2]| level.tiles_at(cell).next().unwrap();
    assert_eq!((at([3, 0]).layer(), at([3, 0]).id(), at([3, 0]).class()), ("Terrain", 2, "ice"));
    assert_eq!(at([2, 0]).property("customData"), Some("creaks"));
}

#[test]
fn an_entitys_points_are_its_polyline() {
    let patrol = json!([{"__identifier": "patrol", "__value": [{"cx": 3, "cy": 0}]}]);
    let entities = json!({"entityInstances": [{"__identifier": "Lift", "px": [8, 32], "fieldInstances": patrol}]});
    let text = project(&[], &[instance("Things", "Entities", entities)]).to_string();
    let level = load_as(&text, "--one-way objects:Lift").unwrap();
    let points: Vec<_> = level.objects()[0].polyline().map(|point| point.to_array()).collect();
    assert_eq!((points, facings(&level)), (vec![[0.5, 1.5], [3.5, 0.5]], vec![Some([0.0, -1.0])]));
}

#[test]
fn an_external_level_finds_its_project_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = project(&[definition("Terrain", &["wall"])], &[]);
    game["levels"][0]["externalRelPath"] = json!("rooms/Cave.ldtkl");
    let cave = folder.path().join("rooms/Cave.ldtkl");
    std::fs::create_dir(cave.parent().unwrap()).unwrap();
    std::fs::write(&cave, level("Cave", &[grid("Terrain", &CELLS)]).to_string()).unwrap();
    let alone = sidle_levels::Level::load(&cave, &rules(&["value:1"])).unwrap();
    assert_mentions(&alone.report().warnings()[0], &["project was not found"]);

    std::fs::write(folder.path().join("another.ldtk"), one_grid("Terrain", &["", "wall"], &CELLS))
        .unwrap();
    std::fs::write(folder.path().join("game.ldtk"), game.to_string()).unwrap();
    assert_eq!(rows(&sidle_levels::Level::load(&cave, &rules(&[])).unwrap()), "#.../..#.");
}

#[test]
fn an_auto_layer_named_for_collision_is_listed() {
    let layers =
        [grid("Solid", &[1, 0, 0, 0, 0, 0, 0, 0]), instance("Colliders", "AutoLayer", json!({}))];
    assert_mentions(
        &left_out(&load(&project(&[], &layers).to_string())),
        &["Colliders", "auto-layer"],
    );
}
