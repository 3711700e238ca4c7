//! Broken and oversized files are refused, with their cause.

use sidle_levels::{ErrorKind, Level, LoadOptions};

use crate::support::*;

const CSV: &str = "1,0,0,1,0,1,1,0";

#[track_caller]
fn assert_too_large(text: &str, cause: &str) {
    let error = load_by(text, &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    assert_mentions(&error.to_string(), &["limit", cause]);
}

fn packed_map(side: usize, compression: &str, data: &str) -> String {
    let layer = format!(
        r#"<layer name="Solid"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
    );
    tmx(&layer).replace(r#"width="4" height="2""#, &format!(r#"width="{side}" height="{side}""#))
}

#[test]
fn a_map_cut_off_anywhere_says_so() {
    for whole in
        [tmx(&layer("Solid", CSV)), tmj("", &format!(r#"{{"name":"Solid","data":[{CSV}]}}"#))]
    {
        for end in 5..whole.len() {
            assert_mentions(&refusal(&whole[..end]), &["level:1:", "cut off"]);
        }
    }
}

#[test]
fn files_of_other_kinds_are_named_for_what_they_are() {
    let cases = [
        (" \n", "empty"),
        ("\u{89}PNG\r\n\u{1a}\n\0\0", "not a text file"),
        (r#"<tileset tilewidth="16"/>"#, "Tiled tileset"),
        (r#"{"tilewidth":16}"#, "Tiled tileset"),
        (r#"<?xml version="1.0"?><svg/>"#, "not a Tiled map"),
        (r#"{"name":"package"}"#, "neither"),
    ];
    for (text, cause) in cases {
        assert_mentions(&refusal(text), &["level: ", cause]);
    }
}

#[test]
fn only_orthogonal_maps_are_read() {
    for (orientation, cause) in
        [("isometric", "isometric"), ("staggered", "isometric"), ("hexagonal", "hexagonal")]
    {
        assert_mentions(&refusal(&tmx("").replace("orthogonal", orientation)), &[cause]);
        assert_mentions(
            &refusal(&format!(r#"{{"layers":[],"orientation":"{orientation}"}}"#)),
            &[cause],
        );
    }
}

#[test]
fn a_missing_or_broken_tileset_is_named() {
    let map =
        tmx(&(r#"<tileset firstgid="1" source="art/a.tsx"/>"#.to_owned() + &layer("Solid", CSV)));
    let missing = load_files(&[("a.tmx", &map)], &rules(&[])).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Unreadable);
    assert_mentions(&missing.to_string(), &["a.tmx: ", "tileset", "a.tsx"]);
    let broken = load_files(
        &[("a.tmx", &map), ("art/a.tsx", "<tileset>\n<tile id=\"x\"/></tileset>")],
        &rules(&[]),
    )
    .unwrap_err();
    assert_eq!((broken.file(), broken.position()), (Some("art/a.tsx".as_ref()), Some((2, 1))));
}

#[test]
fn a_wrong_tile_count_is_refused_on_any_layer() {
    assert_mentions(
        &refusal(&tmx(&(layer("Solid", CSV) + &layer("Art", "1,1,1")))),
        &["\"Art\"", "3 tiles", "needs 8"],
    );
    for compression in ["", "zlib", "gzip", "zstd"] {
        for count in [0, 3, 5] {
            assert_mentions(
                &refusal(&packed_map(2, compression, &pack(&vec![1; count], compression))),
                &["wrong tile count"],
            );
        }
    }
}

#[test]
fn damaged_values_are_refused() {
    assert_mentions(
        &refusal(&tmx(&layer("Solid", "1,0,0,x,0,1,1,0"))),
        &["\"x\" is not a tile id"],
    );
    assert_mentions(&refusal(&packed_map(2, "zlib", "!!")), &["base64"]);
    assert_mentions(&refusal(&packed_map(2, "zlib", &base64(b"not zlib"))), &["damaged"]);
    assert_mentions(&refusal(&packed_map(2, "lzma", "")), &["\"lzma\""]);
    assert_mentions(
        &refusal(&tmx(r#"<objectgroup><object name="wall" x="NaN"/></objectgroup>"#)),
        &["x=\"NaN\""],
    );
    assert_mentions(
        &refusal(&tmx(&layer("Solid", CSV)).replace("tilewidth=\"16\"", "tilewidth=\"0\"")),
        &["size of a tile"],
    );
}

#[test]
fn a_grid_past_the_limit_is_refused_by_its_stated_size() {
    assert_too_large(&packed_map(16_385, "zlib", ""), "16384");
    assert_too_large("type octile\nheight 4000000000\nwidth 4000000000\nmap\n@", "16384");
    assert_too_large(&"#".repeat(16_385), "16384");
    assert_too_large(&"#\n".repeat(20_000), "16384");
    assert_too_large(&"1 0 ".repeat(8_193), "16384");
    assert_too_large(
        r#"{"defs":{},"levels":[{"identifier":"A","pxWid":1e12,"pxHei":16,"layerInstances":[
        {"__identifier":"Solid","__type":"IntGrid","__cWid":1,"__cHei":1,"__gridSize":16,"intGridCsv":[1]}]}]}"#,
        "16384",
    );
    let far_apart = r#"<layer name="Solid"><data encoding="csv"><chunk x="-20000" y="0" width="1" height="1">1</chunk>
        <chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>"#;
    assert_too_large(&tmx(far_apart).replace("<map", "<map infinite=\"1\""), "16384");
    assert_too_large(
        &tmx(r#"<objectgroup><object name="wall" x="1e30" width="1" height="1"/></objectgroup>"#),
        "origin",
    );
}

#[test]
fn data_that_is_huge_once_unpacked_is_never_unpacked() {
    assert_too_large(&packed_map(16_384, "zlib", &pack(&[1], "zlib")), "512 MiB");
    // 25 GiB of zeros in run-length blocks, under a header that asks for a window of 2 TiB.
    let header = [0x28, 0xb5, 0x2f, 0xfd, 0x00, 0xf8];
    let bomb = [&header[..], &[0x02, 0x00, 0x10, 0x00].repeat(200_000)].concat();
    assert_mentions(&refusal(&packed_map(2, "zstd", &base64(&bomb))), &["too many"]);
    let entities = r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>"#.to_owned() + &tmx(&layer("&a;", CSV));
    assert_mentions(&refusal(&entities), &["entities"]);
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((512 << 20) + 1).unwrap();
    assert_eq!(
        Level::load(file.path(), &LoadOptions::default()).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
}

#[test]
fn too_many_shapes_are_refused_before_any_is_made() {
    let shapes = r#"<object width="1" height="1"/>"#.repeat(101);
    let tileset = format!(
        r#"<tileset firstgid="1"><tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset><layer"#
    );
    assert_too_large(
        &packed_map(100, "zlib", &pack(&[1; 10_000], "zlib")).replacen("<layer", &tileset, 1),
        "1000000 shapes",
    );
}

#[test]
fn a_scribble_is_refused_and_a_long_coast_is_not() {
    let map = |point: fn(u32) -> (u32, u32)| {
        let points: String = (0..3_000).map(point).map(|(x, y)| format!("{x},{y} ")).collect();
        tmx(&format!(
            r#"<objectgroup><object name="wall"><polygon points="{points} 2999,-16 0,-16"/></object></objectgroup>"#
        ))
    };
    assert_too_large(&map(|i| (i * i % 1009, i * 7919 % 997)), "crosses itself");
    let area = shape_area(&load(&map(|i| (i, i % 2 * 32))));
    assert!((area - 2999.0 * 32.0 / 256.0).abs() < 0.01, "{area}");
}

#[test]
fn groups_nest_only_so_deep() {
    let xml =
        |depth| tmx(&("<group>".repeat(depth) + &layer("Solid", CSV) + &"</group>".repeat(depth)));
    let json = |depth| {
        tmj(
            "",
            &(r#"{"layers":["#.repeat(depth)
                + &format!(r#"{{"name":"Solid","data":[{CSV}]}}"#)
                + &"]}".repeat(depth)),
        )
    };
    assert_eq!(rows(&load(&xml(64))), rows(&load(&json(60))));
    for text in [xml(65), xml(50_000), json(65), json(50_000)] {
        assert_too_large(&text, "64");
    }
}

#[test]
fn templates_in_a_loop_are_refused() {
    let uses = |name: &str| format!(r#"<object template="{name}"/>"#);
    let template = |inner: &str| format!("<template>{inner}</template>");
    let map = tmx(&format!("<objectgroup>{}</objectgroup>", uses("a.tx")));
    let tileset = format!(
        r#"<tileset><tile id="0"><objectgroup>{}</objectgroup></tile></tileset>"#,
        uses("a.tx")
    );
    let loops = [
        [template(&uses("b")), template(&uses("./x/../a.tx"))],
        [template(r#"<tileset source="b"/><object gid="1"/>"#), tileset],
    ];
    for [a, b] in loops {
        let error =
            load_files(&[("a.tmx", &map), ("a.tx", &a), ("b", &b)], &rules(&[])).unwrap_err();
        assert_mentions(&error.to_string(), &["loop", "a.tx -> b -> a.tx"]);
    }
    let endless = Level::load_with("a.tmx", &rules(&[]), |path| {
        Ok(if path == "a.tmx" { map.clone() } else { template(&uses("more/a.tx")) }.into())
    });
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn names_cannot_drive_a_terminal() {
    let map =
        |name: &str| tmj("", &format!(r#"{{"name":"\u001b[2J\u202e{name}","data":[{CSV}]}}"#));
    let taken = load(&map(" solid")).report().taken()[0].to_string();
    let lost = tmj(r#"{"source":"\u001b[2J\u202e"}"#, &format!(r#"{{"name":"A","data":[{CSV}]}}"#));
    let warning = load_by(&lost, &["layer:A"]).unwrap().report().warnings()[0].clone();
    for text in [taken, refusal(&map("")), refusal(&lost), warning] {
        assert!(!text.contains(['\u{1b}', '\u{202e}']), "{text:?}");
        assert_mentions(&text, &[r"\u{1b}[2J"]);
    }
}
