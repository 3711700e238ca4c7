//! Where the viewer is told to draw a level's tiles.

use glam::{UVec2, Vec2};
use sidle_levels::LoadOptions;

use crate::support::{load_files, rules};

/// For each stamp: its image, its corner in one of 64 x 64, where that corner lands, and its opacity.
fn stamps(files: &[(&str, &str)], options: LoadOptions) -> Vec<String> {
    let level = load_files(files, &options.with_art()).unwrap_or_else(|error| panic!("{error}"));
    let art = level.art().unwrap();
    assert_eq!(art.note, None);
    let stamps = art.stamps.iter().map(|stamp| {
        let sprite = art.sprites[stamp.sprite as usize];
        let image = art.images[sprite.image].path.to_str().unwrap().replace('\\', "/");
        let from = sprite.source(UVec2::splat(64)).map_or("none".into(), |[at, _]| at.to_string());
        let to = stamp.at + sprite.placement.transform_point2(Vec2::ZERO);
        format!("{image} {from} {to} {}", sprite.opacity)
    });
    stamps.collect()
}

#[test]
fn tiled_art_follows_flips_margins_groups_and_objects_in_both_forms() {
    let tileset = r#"<tileset tilewidth="16" tileheight="16" margin="1" spacing="2">
        <image source="../art/sheet.png"/></tileset>"#;
    let xml = r#"<map width="3" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="sets/a.tsx"/>
        <tileset firstgid="100"><tile id="0"><image source="tree.png" width="20" height="40"/></tile></tileset>
        <group opacity="0.5" offsetx="3"><layer name="Walls"><data encoding="csv">5,2147483649,99</data></layer></group>
        <layer name="Notes" visible="0"><data encoding="csv">1,1,1</data></layer>
        <objectgroup opacity="junk"><object gid="100" x="8" y="50"/><object gid="100" visible="0"/></objectgroup>
    </map>"#;
    let json = r#"{"width":3,"height":1,"tilewidth":16,"tileheight":16,
        "tilesets":[{"firstgid":1,"source":"sets/a.tsx"},
            {"firstgid":100,"tiles":[{"id":0,"image":"tree.png","imagewidth":20,"imageheight":40}]}],
        "layers":[{"opacity":0.5,"offsetx":3,"layers":[{"name":"Walls","data":[5,2147483649,99]}]},
            {"name":"Notes","visible":false,"data":[1,1,1]},
            {"opacity":"junk","objects":[{"gid":100,"x":8,"y":50},{"gid":100,"visible":false}]}]}"#;
    for map in [xml, json] {
        assert_eq!(
            stamps(&[("maps/map", map), ("maps/sets/a.tsx", tileset)], rules(&["layer:Walls"])),
            [
                "maps/art/sheet.png [19, 19] [3, 0] 0.5",
                "maps/art/sheet.png [1, 1] [35, 0] 0.5",
                "maps/art/sheet.png none [35, 0] 0.5",
                "maps/tree.png [0, 0] [8, 10] 1",
            ]
        );
    }
}

#[test]
fn ldtk_art_is_back_to_front_and_named_from_the_project() {
    let project = r#"{"defs":{"tilesets":[{"uid":1,"tileGridSize":8}]},"levels":[
        {"identifier":"Cave","pxWid":16,"pxHei":8,"externalRelPath":"game/Cave.ldtkl"}]}"#;
    let common =
        r#""__cWid":2,"__cHei":1,"__gridSize":8,"__tilesetDefUid":1,"__tilesetRelPath":"art.png""#;
    let level = format!(
        r#"{{"identifier":"Cave","pxWid":16,"pxHei":8,"layerInstances":[
        {{"__identifier":"Walls","__type":"IntGrid",{common},"intGridCsv":[1,0],
          "autoLayerTiles":[{{"px":[8,0],"src":[16,8],"f":1,"a":0.5}}]}},
        {{"__identifier":"Off","__type":"Tiles",{common},"visible":false,"gridTiles":[{{"px":[0,0],"src":[0,0]}}]}},
        {{"__identifier":"Sky","__type":"Tiles",{common},"__pxTotalOffsetY":2,"gridTiles":[{{"px":[0,0],"src":[8,0]}}]}}]}}"#
    );
    let (project, level) = (("maps/game.ldtk", project), ("maps/game/Cave.ldtkl", &*level));
    for files in [[project, level], [level, project]] {
        assert_eq!(
            stamps(&files, rules(&["value:1"])),
            ["maps/art.png [8, 0] [0, 2] 1", "maps/art.png [16, 8] [16, 0] 0.5"]
        );
    }
}
