//! The same map, however Tiled saved it.

use std::path::PathBuf;

use sidle_levels::{Level, LoadOptions, Units};

use crate::support::*;

const GIDS: [u32; 8] = [1, 0, 0, 0x8000_0002, 0, 1, 1, 0];
const CSV: &str = "1,0,0,2147483650,\n0,1,1,0";
const ROWS: &str = "#..#/.##.";

#[test]
fn every_encoding_gives_the_same_tiles() {
    let in_xml =
        |data: String| tmx(&format!(r#"<layer name="Collision" visible="0">{data}</layer>"#));
    let in_json =
        |data: String| tmj("", &format!(r#"{{"type":"tilelayer","name":"Collision",{data}}}"#));
    let elements =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) });
    let mut maps = vec![
        in_xml(format!("<data>{}</data>", elements.concat())),
        in_xml(format!("<data encoding=\"csv\">\n{CSV}\n</data>")),
        in_json(format!(r#""data":[{CSV}]"#)),
        in_json(format!(r#""data":[{}]"#, CSV.replace("2147483650", "-2147483646"))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = pack(&GIDS, compression);
        maps.push(in_xml(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n </data>"
        )));
        maps.push(in_json(format!(
            r#""data":"{data}","compression":"{compression}","encoding":"base64""#
        )));
    }
    for map in maps {
        assert_eq!(rows(&load(&map)), ROWS, "{map}");
    }
}

#[test]
fn ordinary_differences_between_saves_change_nothing() {
    let map = tmx(&format!("\n{}\n", layer("Colisión collision", CSV)));
    let declared = format!("<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n{map}");
    for text in [
        format!("\u{feff}{declared}"),
        format!("\n  {declared}"),
        map.replace('\n', "\r\n\t"),
        map.replace(",\n", ",<!-- row -->"),
    ] {
        assert_eq!(rows(&load(&text)), ROWS, "{text}");
    }
    let utf16: Vec<u8> = declared.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(&Level::from_bytes("map", &utf16, &LoadOptions::default()).unwrap()), ROWS);
}

const TSX: &str = r#"<tileset tilewidth="16" tileheight="16"><tile id="1"><properties>
    <property name="collides" value="true"/></properties></tile></tileset>"#;
const TSJ: &str = r#"{"tilewidth":16,"tileheight":16,"tiles":[{"id":1,"properties":[{"name":"collides","value":true}]}]}"#;
const OLD_TSJ: &str = r#"{"tilewidth":16,"tileheight":16,"tiles":{"0":{"terrain":[0]}},"tileproperties":{"1":{"collides":"true"}}}"#;

#[test]
fn either_form_of_map_uses_either_form_of_tileset() {
    let maps = [
        tmx(&format!(
            r#"<tileset firstgid="1" source="..\art\forêt set.ts"/>{}"#,
            layer("World", CSV)
        )),
        tmj(
            r#"{"firstgid":1,"source":"..\\art\\forêt set.ts"}"#,
            &format!(r#"{{"type":"tilelayer","data":[{CSV}]}}"#),
        ),
    ];
    for map in &maps {
        for tileset in [TSX, TSJ, OLD_TSJ] {
            let level =
                load_files(&[("maps/a", map), ("art/forêt set.ts", tileset)], &rules(&[])).unwrap();
            assert_eq!(rows(&level), "...#/....");
            assert_eq!(level.files(), ["maps/a", "art/forêt set.ts"].map(PathBuf::from));
        }
    }
}

#[test]
fn a_map_on_disk_finds_its_tileset_and_one_in_memory_does_not_look() {
    let folder = tempfile::tempdir().unwrap();
    let (path, tileset) = (folder.path().join("a.tmx"), folder.path().join("a.tsx"));
    let map = tmx(&format!(r#"<tileset firstgid="1" source="a.tsx"/>{}"#, layer("World", CSV)));
    std::fs::write(&path, &map).and_then(|()| std::fs::write(tileset, TSX)).unwrap();
    assert_eq!(rows(&Level::load(&path, &rules(&[])).unwrap()), "...#/....");
    let error = Level::from_bytes(path.to_str().unwrap(), map.as_bytes(), &rules(&[])).unwrap_err();
    assert_mentions(&error.to_string(), &["a.tsx", "load_with"]);
}

#[test]
fn an_instance_overrides_its_template() {
    let map = tmx(
        r#"<objectgroup><object template="t/wall" x="16"/><object template="t/wall" y="16" width="8" height="8"/>
        <object template="t/wall" type="rug"/></objectgroup>"#,
    );
    for template in [
        r#"<template><object type="wall" width="32" height="16"/></template>"#,
        r#"{"type":"template","object":{"type":"wall","width":32,"height":16}}"#,
    ] {
        let level = load_files(&[("a.tmx", &map), ("t/wall", template)], &rules(&[])).unwrap();
        assert_eq!(boxes(&level), [[1.0, 0.0, 3.0, 1.0], [0.0, 1.0, 0.5, 1.5]]);
        assert_eq!(level.files().len(), 2);
    }
}

#[test]
fn a_templates_tile_comes_from_the_templates_own_tileset() {
    let map = tmx(
        r#"<tileset firstgid="1"/><objectgroup><object template="t/crate.tx" x="16" y="32"/></objectgroup>"#,
    );
    let template =
        r#"<template><tileset firstgid="1" source="../a.tsx"/><object gid="2"/></template>"#;
    let level =
        load_files(&[("a.tmx", &map), ("t/crate.tx", template), ("a.tsx", TSX)], &rules(&[]))
            .unwrap();
    assert_eq!(boxes(&level), [[1.0, 1.0, 2.0, 2.0]]);
}

#[test]
fn an_infinite_map_covers_its_chunks_and_shapes() {
    let xml = tmx(
        r#"<layer name="Collision"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="0" y="0" width="2" height="1">0,1</chunk></data></layer><layer name="Empty"><data encoding="csv"/></layer>
        <objectgroup><object name="wall" x="32" y="0" width="8" height="8"/></objectgroup>"#,
    );
    let json = tmj(
        "",
        r#"{"type":"tilelayer","name":"Collision","chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[1,0]},
        {"x":0,"y":0,"width":2,"height":1,"data":[0,1]}]},{"type":"tilelayer","chunks":[]},
        {"type":"objectgroup","objects":[{"name":"wall","x":32,"y":0,"width":8,"height":8}]}"#,
    );
    for map in
        [xml.replace("<map", "<map infinite=\"1\""), json.replacen('{', "{\"infinite\":true,", 1)]
    {
        let level = load(&map);
        assert_eq!((level.world().origin().to_array(), &*rows(&level)), ([-2, -1], "#..../...#."));
    }
}

#[test]
fn offsets_add_up_through_groups_and_nothing_is_clipped() {
    let shifted = |inner: i32| {
        let layer = layer("Collision", "1,1,0,1,0,0,0,0")
            .replace("<layer", &format!("<layer offsetx=\"{inner}\""));
        load(&tmx(&format!(r#"<group offsetx="8"><group offsety="16">{layer}</group></group>"#)))
    };
    assert_eq!(
        (&*rows(&shifted(8)), boxes(&shifted(8))),
        ("..../.##.", vec![[4.0, 1.0, 5.0, 2.0]])
    );
    assert_eq!(boxes(&shifted(-4)), [[0.25, 1.0, 2.25, 2.0], [3.25, 1.0, 4.25, 2.0]]);
}

#[test]
fn tiles_that_are_not_square_keep_their_proportions_in_either_unit() {
    let body = r#"<objectgroup offsetx="16"><object name="wall" y="12" width="8" height="12"/>
        <object name="Player" x="8" y="6"><point/></object></objectgroup>"#;
    let map = tmx(body).replace("tileheight=\"16\"", "tileheight=\"12\"");
    let tiles = load(&map);
    assert_eq!(
        (tiles.world().tile_size().to_array(), tiles.spawn().to_array()),
        ([1.0, 0.75], [1.5, 0.375])
    );
    assert_eq!(boxes(&tiles), [[1.0, 0.75, 1.5, 1.5]]);
    let pixels = load_files(&[("a.tmx", &map)], &rules(&[]).with_units(Units::Pixels)).unwrap();
    assert_eq!(
        (pixels.world().tile_size().to_array(), pixels.spawn().to_array()),
        ([16.0, 12.0], [24.0, 6.0])
    );
    assert_eq!(boxes(&pixels), [[16.0, 12.0, 24.0, 24.0]]);
}

#[test]
fn the_spawn_is_the_middle_of_the_player_start() {
    let objects = r#"<objectgroup><object name="Bat" type="spawn" x="1" y="1"/><object name="spawn" x="2" y="2"/>
        <object type="PlayerStart" x="16" y="0" width="16" height="16"/></objectgroup>"#;
    assert_eq!(load(&tmx(&(layer("Collision", CSV) + objects))).spawn().to_array(), [1.5, 0.5]);
}
