//! Opening levels, choosing what is solid in them, and their art.

use std::path::Path;

use egui::{Color32, DroppedFile, Event, Key, Modifiers};
use sidle::{IVec2, Material, Vec2};
use sidle_lab::Registry;
use sidle_levels::{Level, LoadOptions};

use super::Screen;
use crate::Viewer;
use crate::terrain::Raster;

/// No name says which layer is the walls. The sheet has two tiles of 2 x 2 pixels.
pub const MAP: &str = r#"<map width="4" height="2" tilewidth="2" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/sheet.png" trans="0000ff"/></tileset>
    <layer name="Grass"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
    <layer name="Rocks"><data encoding="csv">2,0,0,0,0,0,0,2147483650</data></layer>
</map>"#;

/// A green tile, then one that is red on the left and blue on the right.
pub fn sheet() -> Vec<u8> {
    let colours = [[0, 255, 0], [0, 255, 0], [255, 0, 0], [0, 0, 255]];
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbImage::from_fn(4, 2, |x, _| image::Rgb(colours[x as usize]));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn folder(sheet: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    std::fs::write(folder.path().join("art/sheet.png"), sheet).unwrap();
    std::fs::write(folder.path().join("map.tmx"), MAP).unwrap();
    folder
}

fn drop_on(screen: &mut Screen, paths: &[&Path]) {
    let mut input = screen.input(Vec::new());
    let file = |path: &&Path| DroppedFile { path: Some(path.into()), ..DroppedFile::default() };
    input.dropped_files = paths.iter().map(file).collect();
    screen.app.frame(input);
    screen.settle();
}

fn on_rocks(folder: &Path) -> Screen {
    let options = LoadOptions::default().with_solid("layer:Rocks".parse());
    let level = Level::load(folder.join("map.tmx"), &options).unwrap();
    Screen::new(Viewer::new(Registry::builtin()).with_level(level, options))
}

#[test]
fn a_refused_level_opens_the_chooser_whose_flags_load_the_same() {
    let folder = folder(&sheet());
    let (path, options) = (folder.path().join("map.tmx"), LoadOptions::default());
    let refusal = Level::load(&path, &options).unwrap_err();
    let mut screen =
        Screen::new(Viewer::new(Registry::builtin()).with_refused_level(path, options, refusal));
    assert!(screen.dialog() == Some("choose") && screen.shows("--solid layer:Rocks"));

    screen.click_on("Solid", 0);
    assert!(screen.shows("leaves a body no room"));
    screen.click_on("Nothing", 0);
    screen.click_on("One-way", 1);
    assert!(screen.shows("--solid none --one-way layer:Rocks"));
    screen.click_on("Use this", 0);
    assert_eq!(screen.app.session.stage().world.tile([0, 0]), Material::one_way(Vec2::NEG_Y));

    // It opens again on what was chosen, and keeps what was painted.
    screen.paint([2.5, 1.5]);
    screen.press(Modifiers::NONE, Key::K);
    assert!(screen.shows("--one-way layer:Rocks"));
    screen.click_on("Solid", 1);
    screen.click_on("Use this", 0);
    let world = &screen.app.session.stage().world;
    assert_eq!([[0, 0], [2, 1]].map(|cell| world.tile(cell)), [Material::SOLID; 2]);
}

#[test]
fn the_chooser_begins_from_the_guess_itself() {
    let folder = folder(&sheet());
    let path = folder.path().join("walls.tmx");
    std::fs::write(&path, MAP.replace("Rocks", "Walls")).unwrap();
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    drop_on(&mut screen, &[&path]);
    assert!(screen.shows("Solid: layer:Walls (K to change)"));
    screen.press(Modifiers::NONE, Key::K);
    assert!(screen.shows("this is the guess"));
    screen.click_on("Trigger", 0);
    assert!(screen.shows("--solid layer:Walls --trigger layer:Grass"));
}

#[test]
fn no_way_to_another_level_loses_painted_tiles_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let [other, saved] = ["other.txt", "saved.txt"].map(|name| folder.path().join(name));
    std::fs::write(&other, "#P.#\n").unwrap();
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    screen.press(Modifiers::NONE, Key::N);
    screen.paint([7.5, 2.5]);
    screen.press(Modifiers::NONE, Key::N);
    screen.click_on("Cancel", 0);
    screen.click_on("Open", 0);
    screen.click_on("maze", 0);
    screen.click_on("Cancel", 0);
    assert_eq!(screen.app.title(), "seam-slide* - Sidle");

    drop_on(&mut screen, &[&other]);
    screen.click_on("Save the level", 0);
    screen.frame(vec![Event::Text(saved.to_str().unwrap().into())]);
    screen.press(Modifiers::NONE, Key::Enter);
    assert_eq!(std::fs::read_to_string(saved).unwrap().lines().nth(2), Some("#......#.....#"));
    assert_eq!(screen.app.title(), "other.txt - Sidle");
}

#[test]
fn the_picker_walks_folders_and_a_broken_file_is_a_message() {
    let folder = folder(&sheet());
    std::fs::write(folder.path().join("art/cut.tmx"), &MAP[..60]).unwrap();
    let mut screen = on_rocks(folder.path());
    screen.press(Modifiers::COMMAND, Key::O);
    screen.click_on("art", 0);
    assert!(!screen.shows("sheet.png"));
    screen.click_on("cut.tmx", 0);
    assert!(screen.shows("cut off"));
    assert_eq!(screen.app.title(), "map.tmx - Sidle");
}

#[test]
fn art_is_painted_in_layers_with_its_flips_and_its_transparent_colour() {
    let folder = folder(&sheet());
    let mut screen = on_rocks(folder.path());
    let mut raster = Raster::new(Vec2::ZERO, Vec2::splat(0.5), IVec2::new(16, 8));
    screen.app.art().unwrap().paint(&mut raster);
    let at = |x: usize, y: usize| raster.image[(2 * x, 2 * y)];
    let (red, green) = (Color32::RED, Color32::GREEN);
    assert_eq!([at(0, 0), at(1, 0), at(2, 0), at(6, 3), at(7, 3)], [red, green, green, green, red]);
    screen.press(Modifiers::NONE, Key::T);
    assert!(screen.app.art().is_none());
}

#[test]
fn a_missing_broken_or_oversized_image_is_a_note() {
    // A BMP's header alone, which claims 30,000 pixels each way.
    let mut huge =
        b"BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x30\x75\0\0\x30\x75\0\0\x01\0\x18\0".to_vec();
    huge.resize(54, 0);
    for (bytes, note) in [(&sheet()[..50], "damaged"), (b"text", "not a PNG"), (&huge, "too large")]
    {
        let mut screen = on_rocks(folder(bytes).path());
        assert!(screen.shows(note) && screen.app.art().is_none(), "{note}");
    }
    let folder = folder(b"");
    std::fs::remove_dir_all(folder.path().join("art")).unwrap();
    assert!(on_rocks(folder.path()).shows("Art not shown: sheet.png: it is missing"));
}
