use serde_json::json;
use sidle::Rect;
use sidle_levels::{Level, LoadOptions, Object, Units};

use crate::support::*;

fn sides(object: &Object) -> [f32; 4] {
    let Rect { min, max } = object.bounds();
    [min.x, min.y, max.x, max.y]
}

fn remove(level: &mut Level, name: &str) {
    for shape in level.object(name).unwrap().shapes().to_vec() {
        level.world_mut().remove_shape(shape).unwrap();
    }
}

#[test]
fn each_tiled_object_is_listed_with_its_own_shapes() {
    let mut level = load(&tmx(r#"<objectgroup name="Things" offsetx="16">
        <object id="7" name="bend" type="wall"><polygon points="0,0 16,0 16,8 8,8 8,16 0,16"/></object>
        <object name="switch" x="8" y="24"><point/></object>
        <object name="door" type="wall" x="32" width="32" height="16" rotation="90"/>
        </objectgroup>"#));
    let [bend, switch, door] = level.objects() else { panic!("{:?}", level.objects()) };
    assert_eq!(
        [bend.id(), bend.name(), bend.class(), bend.layer()],
        ["7", "bend", "wall", "Things"]
    );
    assert_eq!(sides(bend), [1.0, 0.0, 2.0, 1.0]);
    assert_eq!(sides(switch), [1.5, 1.5, 1.5, 1.5]);
    assert_eq!(sides(door), [2.0, 0.0, 3.0, 2.0]);
    assert!(bend.shapes().len() > 1 && switch.shapes().is_empty());
    assert!(level.object("window").is_none());
    remove(&mut level, "bend");
    assert_eq!(boxes(&level), [[2.0, 0.0, 3.0, 2.0]]);
}

#[test]
fn a_door_is_not_joined_to_the_tiles_beside_it() {
    let mut level = load(&tmx(r#"<objectgroup name="Collision">
        <object name="door" x="4" width="16" height="16"/></objectgroup>
        <layer name="Collision" width="4" height="2" offsetx="4">
        <data encoding="csv">0,1,1,0,0,0,0,0</data></layer>"#));
    remove(&mut level, "door");
    assert_eq!(boxes(&level), [[1.25, 0.0, 3.25, 1.0]]);
}

#[test]
fn a_tile_object_that_fills_a_cell_is_still_a_shape() {
    let door = json!({"id": 3, "name": "door", "gid": 1, "x": 16, "y": 16});
    let layer = json!({"type": "objectgroup", "name": "Collision", "objects": [door]});
    let map = tmj(r#"{"firstgid":1,"tilewidth":16,"tileheight":16}"#, &layer.to_string());
    let options = LoadOptions::default().with_units(Units::Pixels);
    let level = load_files(&[("map.tmj", &map)], &options).unwrap();
    let door = level.object("door").unwrap();
    assert_eq!((door.id(), sides(door), door.shapes().len()), ("3", [16.0, 0.0, 32.0, 16.0], 1));
    assert_eq!(rows(&level), "..../....");
}

#[test]
fn objects_share_their_templates_properties_and_may_override_them() {
    let template = r#"<template><object name="door" type="wall" width="8" height="8">
        <properties><property name="Key" value="red"/></properties></object></template>"#;
    let map = tmx(r#"<objectgroup><object template="door.tx"/><object template="door.tx" x="16"/>
        <object template="door.tx"><properties><property name="Key" value="blue"/></properties></object>
        </objectgroup>"#);
    let level = load_files(&[("map.tmx", &map), ("door.tx", template)], &rules(&[])).unwrap();
    let keys: Vec<_> = level.objects().iter().map(|door| door.property("key").unwrap()).collect();
    assert_eq!(keys, ["red", "red", "blue"]);
    assert!(std::ptr::eq(keys[0], keys[1]));
    assert_eq!(level.objects()[2].properties().collect::<Vec<_>>(), [("Key", "blue")]);
    assert_eq!(sides(level.object("door").unwrap()), [0.0, 0.0, 0.5, 0.5]);
}

#[test]
fn an_ldtk_switch_leads_to_its_door() {
    let entities = json!([
        {"__identifier": "Switch", "iid": "s", "px": [8, 32], "fieldInstances": [
            {"__identifier": "opens", "__value": {"entityIid": "d", "layerIid": "l"}},
            {"__identifier": "delay", "__value": 3}]},
        {"__identifier": "Door", "iid": "d", "px": [24, 16], "__tags": ["solid"]},
        {"__identifier": "Wall", "px": [56, 16]},
    ]);
    let layer = json!({"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 2,
        "__gridSize": 16, "entityInstances": entities});
    let cave = json!({"identifier": "Cave", "pxWid": 64, "pxHei": 32, "layerInstances": [layer]});
    let mut level = load(&json!({"defs": {}, "levels": [cave]}).to_string());
    let [switch, door, _] = level.objects() else { panic!("{:?}", level.objects()) };
    assert_eq!(switch.properties().collect::<Vec<_>>(), [("delay", "3"), ("opens", door.id())]);
    assert_eq!((sides(switch), switch.shapes().len()), ([0.0, 1.0, 1.0, 2.0], 0));
    assert_eq!([door.name(), door.class(), door.layer()], ["Door", "Door", "Things"]);
    remove(&mut level, "Door");
    assert_eq!(boxes(&level), [[3.0, 0.0, 4.0, 1.0]]);
}

#[test]
fn a_level_can_be_loaded_on_another_thread() {
    let level = std::thread::spawn(|| load("#P.#")).join().unwrap();
    assert!(level.objects().is_empty());
}
