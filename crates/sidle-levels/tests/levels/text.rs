use sidle_levels::{ErrorKind, Format, Level, LoadOptions, Units, text_grid};

use crate::support::*;

const CHARACTERS: &str = "#####\n#.P.#\n##..#\n";
const NUMBERS: &str = "04 04 04 04 04\n04 01 01 01 04\n04 04 01 01 04\n";
const MOVING_AI: &str = "type octile\nheight 3\nwidth 5\nmap\n@OT@@\n@.GS@\nWT..@\n";
const ROWS: &str = "#####/#...#/##..#";

#[test]
fn each_kind_of_grid_is_told_by_its_content() {
    for (text, format) in [
        (CHARACTERS, Format::Characters),
        (NUMBERS, Format::Numbers),
        (MOVING_AI, Format::MovingAi),
    ] {
        let level = load(text);
        assert_eq!((level.format(), &*rows(&level)), (format, ROWS));
    }
    assert_eq!(load(CHARACTERS).spawn().to_array(), [2.5, 1.5]);
    assert_eq!(rules_used(&load(NUMBERS)), ["value:4"]);
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    for clean in [CHARACTERS, NUMBERS, MOVING_AI] {
        let endings = ["\r\n", "\r", "\r\r\n", "  \n", ",,\n", ";\r\n", "\t\n"];
        let mut saves: Vec<Vec<u8>> =
            endings.map(|ending| clean.replace('\n', ending).into()).into();
        saves.extend([
            format!("\u{feff}{clean}").into(),
            format!("\n \n{clean}\n\n,,,\n\u{1a}").into(),
            clean.trim_end().into(),
            format!("The cellar, level 2\n\n{clean}").into(),
            [b"Caf\xe9\n", clean.as_bytes()].concat(),
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ]);
        for bytes in saves {
            let level = Level::from_bytes("level", &bytes, &LoadOptions::default());
            assert_eq!(
                level.as_ref().map(rows).ok().as_deref(),
                Some(ROWS),
                "{}",
                bytes.escape_ascii()
            );
        }
    }
}

#[test]
fn a_title_is_skipped_and_reported() {
    for grid in [CHARACTERS, NUMBERS] {
        for title in ["Level 1", "# Cellar", "<Cellar>", "{draft}", "Crypt"] {
            let level = load(&format!("{title}\n{grid}"));
            assert_eq!(rows(&level), ROWS);
            assert_mentions(&left_out(&level), &["title", title]);
        }
    }
}

#[test]
fn a_size_line_must_agree_with_the_grid() {
    for grid in [CHARACTERS, NUMBERS] {
        for heading in ["5 3", "5,3", "5x3", "3 5", "Cellar\n5 3"] {
            assert_eq!(rows(&load(&format!("{heading}\n{grid}"))), ROWS, "{heading}");
        }
        assert_mentions(&refusal(&format!("5 4\n{grid}")), &["level:1:1", "5 x 4", "5 x 3"]);
    }
    assert_eq!(rows(&load("2 3\n1 0\n0 1\n1 1")), "#./.#/##");
    assert_eq!(rows(&load("2 1\n1 2")), "#./.#");
}

#[test]
fn short_rows_are_padded_only_where_spaces_are_floor() {
    assert_eq!(rows(&load("#####\n#  P\n\n  ###")), "#####/#..../...../..###");
    assert_eq!(rows(&load("####\n#   \n####")), "####/#.../####");
    assert_eq!(rows(&load("####\n#.. \n####")), "####/#.../####");
    assert_eq!(rows(&load("  ###\n###.#\n#..#")), "..###/###.#/#..#.");
    assert_mentions(&refusal("#####\n#..#\n#####"), &["level:2:5", "4 cells"]);
    assert_mentions(&refusal("####\n#...#\n#####"), &["level:1:5"]);
    assert_mentions(&refusal("####\n##\n####"), &["level:2:3"]);
    assert_mentions(&refusal("####\n\n#..#"), &["level:2:1"]);
    assert_mentions(&refusal("####\n #..#\n####"), &["level:2:5"]);
}

#[test]
fn a_first_row_with_a_mistake_is_not_a_title() {
    assert_mentions(&refusal("##x##\n#...#\n#####"), &["level:1:3", "\"x\""]);
    assert_mentions(&refusal("WWWWW\n#...#\n#####"), &["level:1:1", "\"W\""]);
    assert_mentions(&refusal("1|1|1|1\n1 0 0 1"), &["level:1:1", "1|1"]);
    assert_mentions(&refusal("1 1 l 1\n1 0 0 1"), &["level:1:5", "\"l\""]);
    assert_mentions(&refusal("1 1 1\n1 0 0 1\n1 1 1 1"), &["level:1:6", "3 cells"]);
}

#[test]
fn other_mistakes_give_line_and_column() {
    assert_mentions(&refusal("\n###\n#é#"), &["level:3:2", "\"é\""]);
    assert_mentions(&refusal("#P#\n#.P"), &["level:2:3", "second spawn"]);
    assert_mentions(&refusal("1,1,1\n1,,1"), &["level:2:3", "empty cell"]);
    assert_mentions(&refusal("1\t1\t1\n\t0\t1\n1\t1\t1"), &["level:2:"]);
    assert_mentions(&refusal("1 1 1\n1 0.5 1"), &["level:2:3", "0.5"]);
    assert_mentions(&refusal("1 1 1\n1 0 1 1\n1 1 1"), &["level:2:7", "4 cells"]);
    assert_mentions(&refusal(&MOVING_AI.replace('G', "x")), &["level:6:3", "\"x\""]);
    assert_mentions(&refusal(&MOVING_AI.replace("WT..@\n", "")), &["3 rows", "cut off"]);
    assert_mentions(&refusal(&MOVING_AI.replace("WT..@\n", "WT")), &["level:7:3"]);
    assert_mentions(&refusal(&format!("{MOVING_AI}@@@@@")), &["level:8:1"]);
}

#[test]
fn numbers_may_be_written_in_many_ways() {
    for text in [
        "1,0,1\n0,0,1",
        "1; 0; 1\n0; 0; 1",
        "1\t0\t1\n0\t0\t1",
        "  7  -1   7\n -1  -1   7",
        "\"1\",\"0\",\"1\"\n0,0,1",
        "1.0 0.0 1.0\n0.0 0.0 1.0",
        "101\n001",
    ] {
        assert_eq!(rows(&load(text)), "#.#/..#", "{text}");
    }
}

#[test]
fn more_than_two_values_need_a_rule() {
    let text = "0 4 7\n0 0 2";
    let error = load_by(text, &[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undecided);
    assert_mentions(
        &error.to_string(),
        &["value:0", "value:2", "value:4", "value:7", "sidle level level --solid value:"],
    );
    assert_eq!(rows(&load_by(text, &["value:4,7"]).unwrap()), ".##/...");
    assert_eq!(load_by(text, &["value:9"]).unwrap_err().kind(), ErrorKind::BadOption);
    assert_eq!(load_by("3 3 3\n3 3 3", &[]).unwrap_err().kind(), ErrorKind::Undecided);
    assert_eq!(rows(&load("0 0 0\n0 0 0")), ".../...");
}

#[test]
fn options_that_cannot_apply_are_refused() {
    assert_eq!(load_by(CHARACTERS, &["shapes"]).unwrap_err().kind(), ErrorKind::BadOption);
    let named = LoadOptions::default().with_level("Cave");
    assert_eq!(load_files(&[("a.txt", NUMBERS)], &named).unwrap_err().kind(), ErrorKind::BadOption);
}

#[test]
fn a_grid_can_be_open_and_have_any_tile_width() {
    let options = LoadOptions::default().with_open(true).with_units(Units::TileWidth(64.0));
    let level = load_files(&[("a.txt", CHARACTERS)], &options).unwrap();
    assert_eq!(level.spawn().to_array(), [160.0, 96.0]);
    assert!(is_free(&level, [-100.0, 0.0], 8.0));
    assert!(!is_free(&load(CHARACTERS), [-2.0, 0.0], 0.1));
}

#[test]
fn a_written_grid_reads_back() {
    let level = load(CHARACTERS);
    assert_eq!(text_grid(level.world(), Some(level.spawn())), CHARACTERS);
    assert!(!text_grid(level.world(), Some([0.5, 0.5].into())).contains('P'));
}

#[test]
fn with_no_p_the_spawn_is_in_the_main_room() {
    let level = load("..........\n.#########\n.#.#.....#\n.###.....#\n..##.....#\n..########");
    assert_eq!((level.spawn().to_array(), level.report().spawn()), ([6.5, 3.5], None));
}

#[test]
fn ledges_and_slopes_are_read_and_written() {
    let text = "..--.\n.P/#\\\n#####\n";
    let level = load(text);
    assert_eq!(picture(&level), "..^^./...#./#####");
    let slopes = [[[2.0, 2.0], [3.0, 1.0], [3.0, 2.0]], [[4.0, 1.0], [4.0, 2.0], [5.0, 2.0]]];
    assert_eq!(shapes(&level), slopes);
    let wide = load_files(&[("a", text)], &rules(&[]).with_units(Units::TileWidth(0.3))).unwrap();
    for level in [level, wide] {
        assert_eq!(text_grid(level.world(), Some(level.spawn())), text);
    }
}

#[test]
fn a_top_row_that_could_pass_for_a_title_is_saved_under_its_size() {
    for rows in ["-----\n#####\n", ".---/\n-\\---\n#####\n", "---\n", "-\n/\n", "--\n..\n"] {
        let (width, height) = (rows.find('\n').unwrap(), rows.lines().count());
        let text = format!("{width} {height}\n{rows}");
        let level = load(&text);
        assert_eq!(text_grid(level.world(), None), text);
        assert_eq!(left_out(&level), "");
    }
}

#[test]
fn a_ruled_title_stays_a_title() {
    for title in ["Cellar\n------", "---", "// cellar", "5 3\n-----", "Crypt\n-----", ".---/"] {
        assert_eq!(picture(&load(&format!("{title}\n{CHARACTERS}"))), ROWS, "{title}");
    }
    let level = load(&format!(".---/\n{CHARACTERS}"));
    assert_mentions(&level.report().warnings()[0], &["line 1", "\"5 4\""]);
    assert_eq!(picture(&load(&format!("--.--\n{CHARACTERS}"))), format!("^^.^^/{ROWS}"));
}

#[test]
fn tileds_csv_export_has_minus_one_for_empty_and_no_flips() {
    assert_eq!(rows(&load("-1,3,-1\n-2147483645,1073741827,2147483651")), ".#./###");
    assert_eq!(rows(&load("-1,-1,-1\n-1,-1,-1")), ".../...");
    let several = "-1,3,-1\n0,-1,-2147483645";
    assert_eq!(suggestion(several), "--solid value:0,3");
    assert_eq!(rows(&load_by(several, &["value:-2147483645"]).unwrap()), ".#./..#");
}

#[test]
fn a_value_that_a_rule_takes_is_no_part_of_the_guess() {
    let level = load_as("0 2 3\n1 1 0", "--one-way value:2 --trigger value:3").unwrap();
    assert_eq!(picture(&level), ".^!/##.");
}
