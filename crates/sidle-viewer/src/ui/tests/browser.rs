//! What differs in a browser: the address, files with no disk, downloads and touch.

use egui::{Event, Key, Modifiers, PointerButton, TouchDeviceId, TouchId, TouchPhase, vec2};
use sidle::Vec2;
use sidle_lab::Registry;

use super::Screen;
use super::levels::{MAP, sheet};
use crate::open::{Origin, Shelf};
use crate::{Page, Request};

fn at(address: &str) -> Screen {
    Screen::of(Page::new(&Registry::builtin(), address, &egui::Context::default()).unwrap().app)
}

/// Each pane's resolver, step, player and faults.
fn state(screen: &mut Screen) -> Vec<(String, u64, Vec2, u64)> {
    screen.settle();
    let session = &screen.app.session;
    let panes = session.panes().iter().enumerate().map(|(index, pane)| {
        let frame = session.frame(index);
        (pane.driver().to_string(), frame.step, frame.player(), frame.tally.iter().sum())
    });
    panes.collect()
}

fn hold(screen: &mut Screen, key: Key, frames: u32) {
    let modifiers = Modifiers::NONE;
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    screen.frame(vec![event(true)]);
    (0..frames).for_each(|_| _ = screen.frame(Vec::new()));
    screen.frame(vec![event(false)]);
}

#[test]
fn the_address_opens_the_same_moment_after_any_kind_of_run() {
    for address in [
        "level=maze&r=aabb-scan,sweep:nudge=0.3&size=0.7,0.6&radius=0.1&fps=30&speed=7",
        "level=hills&side-view=1&gravity=25&jump=2&r=sweep,tile-edge",
        "scenario=lift&r=platformer",
        "scenario=doorway&r=tile-point,centroid-disk",
        "scenario=funnel&bodies=12&right-of-way&r=sweep",
        "level=playground&r=tile-point&start=12.6,7.9&move=-0.06,0,40&move=0,0.1,3,1",
    ] {
        let mut screen = at(address);
        assert_eq!(screen.dialog(), None, "{address}");
        screen.press(Modifiers::NONE, Key::L);
        hold(&mut screen, Key::D, 20);
        hold(&mut screen, Key::W, 9);
        screen.press(Modifiers::NONE, Key::Comma);
        let link = screen.app.address().unwrap();
        assert!(screen.app.session.cursor() > 10);
        assert_eq!(state(&mut at(&link)), state(&mut screen), "{link}");
        assert_eq!(at(&link).app.address().unwrap(), link);
    }
}

#[test]
fn a_bad_address_gives_a_message_and_the_playground() {
    for (address, cause) in [
        ("level=/etc/passwd", "no built-in level"),
        ("scenario=dor", "doorway"),
        ("r=program", "program"),
        ("program=sh", "not something that an address can set"),
        ("radius=NaN", "radius"),
        ("size=1", "not X,Y"),
        ("scenario=doorway&step=99999", "no step 99999"),
        ("bodies=20000", "1 to 10000 bodies"),
        ("keys=1,0,18446744073709551615&keys=1,0,9", "up to 1000000 steps"),
        ("fps=%ff%", "not a number"),
    ] {
        let mut screen = at(address);
        assert!(screen.dialog() == Some("message") && screen.shows(cause), "{address}");
        assert_eq!(screen.app.title(), "playground - Sidle");
    }
}

#[test]
fn a_level_s_files_can_come_in_any_folder_and_one_after_another() {
    let (mut screen, mut shelf) = (at(""), Shelf::default());
    let mut give = |screen: &mut Screen, name: &str, bytes: &[u8]| {
        shelf.add(name.into(), bytes.into());
        screen.app.open_among(vec![name.into()], |path| Origin::Shelf(shelf.clone(), path));
    };
    let tileset = MAP.lines().nth(1).unwrap();
    let map = MAP.replace(tileset, r#"<tileset firstgid="1" source="../sets/Sheet.tsx"/>"#);
    give(&mut screen, "map.tmx", map.as_bytes());
    assert!(screen.shows("pick or drop that file too"));
    give(&mut screen, "sheet.tsx", tileset.as_bytes());
    screen.click_on("Use this", 0);
    assert!(screen.app.title() == "map.tmx - Sidle" && screen.shows("Art not shown"));

    screen.paint([2.5, 1.5]);
    give(&mut screen, "sheet.png", &sheet());
    assert!(screen.app.art().is_some());
    screen.press(Modifiers::COMMAND, Key::S);
    screen.press(Modifiers::NONE, Key::Enter);
    let [Request::Download { name, bytes }] = &screen.app.take_requests()[..] else {
        panic!("no download")
    };
    assert!(name == "map-edited.txt" && bytes.ends_with(b"##\n"), "{name} {bytes:?}");
    assert!(!screen.app.session.has_unsaved_edits());
}

#[test]
fn a_map_dropped_beside_a_folder_opens_rather_than_one_inside_it() {
    let mut page = Page::new(&Registry::builtin(), "", &egui::Context::default()).unwrap();
    let map = MAP.replace("Rocks", "Walls").into_bytes();
    let names = ["assets/cave.tmx", "world.tmx", "LICENCE.txt"];
    page.add_files(names.map(|name| (name.into(), map.clone())).into());
    assert_eq!(page.title(), "world.tmx - Sidle");
}

#[test]
fn a_finger_steers_every_pane_until_it_lifts() {
    let mut screen = at("level=arena&r=sweep,tile-edge");
    let start = screen.app.session.frame(0).player();
    let pos = screen.app.views[0].0.screen.center() + vec2(0.0, 150.0);
    let touch = |phase, pressed| {
        vec![
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            },
            Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None },
        ]
    };
    screen.frame(touch(TouchPhase::Start, true));
    screen.frame(vec![Event::PointerMoved(pos + vec2(-30.0, 4.0))]);
    (0..14).for_each(|_| _ = screen.frame(Vec::new()));
    screen.frame(touch(TouchPhase::End, false));
    for (_, _, position, _) in state(&mut screen) {
        assert!(position.abs_diff_eq(start - Vec2::X * 0.5, 0.04), "{position} from {start}");
    }
    assert!(!screen.app.session.is_playing());
}
