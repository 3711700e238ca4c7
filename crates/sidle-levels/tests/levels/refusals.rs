//! When the guess gives up, and what it suggests then.

use crate::support::*;

const COIN: &str = r#"<objectgroup><object x="4" y="4" width="8" height="8"/></objectgroup>"#;
const WHOLE: &str = r#"<objectgroup><object width="16" height="16"/></objectgroup>"#;
const FLOOR: &str = "....../....../....../111111/111111";
const EVERYWHERE: &str = "111111/111111/111111/111111/111111";
const TWO_IN_THE_AIR: &str = "....../.2..2./....../....../......";

/// A map of 6 x 5 tiles. Each layer is drawn with a digit to a tile, and `/` between rows.
fn map(head: &str, layers: &[(&str, &str)]) -> String {
    let layer = |(name, drawing): &(&str, &str)| {
        let cells: Vec<_> =
            drawing.replace('/', "").replace('.', "0").chars().map(String::from).collect();
        format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, cells.join(","))
    };
    let layers: String = layers.iter().map(layer).collect();
    format!(r#"<map width="6" height="5" tilewidth="16" tileheight="16">{head}{layers}</map>"#)
}

#[test]
fn a_few_stray_things_without_the_floor_are_no_guess() {
    let coins = tileset_of(&[("", ""), ("", COIN)]);
    for floor in ["Platforms", "Terrain", "Tile Layer 1"] {
        let flags = suggestion(&map(&coins, &[(floor, FLOOR), ("Stuff", TWO_IN_THE_AIR)]));
        assert_eq!(flags.replace('\'', ""), format!("--solid layer:{floor}"));
    }
    let one_layer = map(&coins, &[("Level", "....../.2..2./....../111111/111111")]);
    assert_eq!(suggestion(&one_layer), "--solid value:1");

    let door = format!(
        r#"<objectgroup><object name="door" width="16" height="16">{}</object></objectgroup>"#,
        flag("solid", "true")
    );
    let keep = map(&door, &[("Ground", EVERYWHERE), ("Walls", FLOOR)]);
    assert_eq!(suggestion(&keep), "--solid layer:Walls --solid property:solid");
}

#[test]
fn a_few_trees_on_ground_seen_from_above_are_a_guess() {
    let island = "....../111111/111111/111111/......";
    for (shape, ground) in [(COIN, EVERYWHERE), (COIN, island), (WHOLE, island)] {
        let trees = tileset_of(&[("", ""), ("", shape)]);
        let level = load(&map(&trees, &[("Ground", ground), ("Trees", TWO_IN_THE_AIR)]));
        assert_eq!(rules_used(&level), ["shapes"]);
    }
}

#[test]
fn the_likeliest_layer_is_suggested() {
    let cases: [(&[(&str, &str)], _); 5] = [
        (
            &[("Platforms", TWO_IN_THE_AIR), ("Terrain", FLOOR)],
            "layer:Terrain --one-way layer:Platforms",
        ),
        (&[("BG", FLOOR), ("Coins", FLOOR), ("Front", TWO_IN_THE_AIR)], "layer:Front"),
        (&[("Ground", EVERYWHERE), ("Trees", TWO_IN_THE_AIR)], "layer:Trees"),
        (&[("Ground", FLOOR), ("Obstacles", FLOOR)], "layer:Obstacles"),
        (&[("Tufts", TWO_IN_THE_AIR), ("Main", FLOOR)], "layer:Main"),
    ];
    for (layers, rules) in cases {
        assert_eq!(suggestion(&map("", layers)), format!("--solid {rules}"));
    }
    let player = r#"<objectgroup><object name="Player" x="8" y="56"/></objectgroup>"#;
    let island = map(player, &[("Ground", FLOOR), ("Trees", TWO_IN_THE_AIR)]);
    assert_eq!(suggestion(&island), "--solid layer:Trees");
}

#[test]
fn a_suggestion_keeps_what_the_marks_say() {
    let main = [("Main", "....../.2..2./....../111111/111111")];
    let suggested = |class: &str, inner: &str| {
        suggestion(&map(&tileset_of(&[("", ""), (class, inner)]), &main))
    };
    assert_eq!(suggested("jumpthrough", ""), "--solid layer:Main");
    assert_eq!(suggested("spikes", ""), "--solid layer:Main --trigger tiles:spikes");
    assert_eq!(suggested("", &flag("collides", "false")), "--solid value:1");
    let apart = map("", &[("Main", FLOOR), ("OneWay", TWO_IN_THE_AIR)]);
    assert_eq!(suggestion(&apart), "--solid layer:Main --one-way layer:OneWay");
    let given = load_as(&apart, "--trigger layer:OneWay").unwrap_err().to_string();
    assert_mentions(&given, &["level --solid layer:Main --trigger layer:OneWay"]);
}

#[test]
fn where_only_ids_can_say_it_the_common_ones_are_listed() {
    let room = map("", &[("Ground", "777777/711117/713117/711117/777777")]);
    assert_mentions(&refusal(&room), &["value:7", "18 tiles of id 7", "value:1", "value:3"]);
    assert_eq!(suggestion(&room), "--solid value:7");
    assert_eq!(
        suggestion(&map("", &[("Sand", "111111/111441/113111/111111/111111")])),
        "--solid value:4"
    );
    let blank = map("", &[("Ground", EVERYWHERE)]);
    assert!(!refusal(&blank).contains("sidle level"));
    assert!(!rows(&load_as(&blank, "--solid none").unwrap()).contains('#'));
}

#[test]
fn a_level_of_one_way_platforms_alone_loads() {
    let level = load(&map("", &[("Sky", EVERYWHERE), ("OneWay", TWO_IN_THE_AIR)]));
    assert_eq!(picture(&level), TWO_IN_THE_AIR.replace('2', "^"));
}
