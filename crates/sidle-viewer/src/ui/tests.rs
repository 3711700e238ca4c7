//! The whole screen, driven as a window would drive it.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use sidle_lab::Registry;
use sidle_levels::{Level, LoadOptions};

use super::{App, Dialog, Picture};
use crate::Viewer;

struct Screen {
    app: App,
    size: Vec2,
    time: f64,
}

impl Screen {
    fn new(viewer: Viewer) -> Self {
        let app = App::new(viewer.into_session().unwrap(), false);
        let mut screen = Self { app, size: vec2(1280.0, 720.0), time: 0.0 };
        screen.settle();
        screen
    }

    fn frame(&mut self, events: Vec<Event>) -> Picture {
        self.time += 1.0 / 60.0;
        self.app.session.wait(Duration::from_secs(120));
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        self.app.frame(RawInput {
            screen_rect,
            time: Some(self.time),
            events,
            ..RawInput::default()
        })
    }

    fn settle(&mut self) -> Picture {
        (0..5).map(|_| self.frame(Vec::new())).reduce(|_, later| later).unwrap()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> Picture {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.settle()
    }

    fn click(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::PointerMoved(pos), event(true), event(false)]);
    }
}

fn is_drawable(picture: &Picture) -> bool {
    picture.triangles.iter().all(|part| match &part.primitive {
        egui::epaint::Primitive::Mesh(mesh) => {
            mesh.vertices.iter().all(|vertex| vertex.pos.is_finite())
        }
        egui::epaint::Primitive::Callback(_) => false,
    })
}

#[test]
fn a_window_at_rest_asks_for_no_more_frames() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    assert!(screen.settle().redraw_after > Duration::from_secs(60));
}

#[test]
fn every_key_works_at_every_size() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    for size in [vec2(1.0, 1.0), vec2(90.0, 2000.0), vec2(2000.0, 130.0), vec2(800.0, 600.0)] {
        screen.size = size;
        for name in "D Space V G P , . Home End F [ ] L N Tab + 2 - O M C B E R H Escape".split(' ')
        {
            let picture = screen.press(Modifiers::NONE, Key::from_name(name).unwrap());
            assert!(is_drawable(&picture), "{name} at {size}");
        }
    }
    assert_eq!(screen.settle().views.len(), 6);
}

#[test]
fn a_trace_that_flies_off_to_nowhere_can_be_shown() {
    let csv = b"step,dx,dy,x,y\n0,0,0,2,7\n1,1,0,1e30,7\n2,1,0,NaN,7\n3,1e300,0,3,7\n";
    let trace = sidle_judge::Trace::from_csv(csv).unwrap();
    let mut screen = Screen::new(Viewer::new(Registry::builtin()).with_replay(&trace).with_step(0));
    for step in 1..=3 {
        assert!(is_drawable(&screen.press(Modifiers::NONE, Key::Period)), "step {step}");
    }
    assert!(screen.app.session.frame(0).tally.iter().sum::<u64>() >= 2);
}

#[test]
fn painted_tiles_are_neither_lost_nor_saved_over_the_level_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let [original, copy] = ["level.txt", "copy.txt"].map(|name| folder.path().join(name));
    std::fs::write(&original, "#P...#\n").unwrap();
    let level = Level::load(&original, &LoadOptions::default()).unwrap();
    let mut screen =
        Screen::new(Viewer::new(Registry::builtin()).with_level(level, LoadOptions::default()));
    screen.press(Modifiers::NONE, Key::B);
    screen.click(screen.app.views[0].0.to_screen([3.5, 0.5].into()));

    let mut answer = |path: &std::path::Path| {
        screen.press(Modifiers::COMMAND, Key::S);
        screen.frame(vec![Event::Text(path.to_str().unwrap().into())]);
        screen.press(Modifiers::NONE, Key::Enter);
        screen.press(Modifiers::NONE, Key::Enter);
        let asked = screen.app.dialog.as_ref().map(Dialog::name);
        screen.press(Modifiers::NONE, Key::Escape);
        screen.press(Modifiers::COMMAND, Key::Q);
        let is_closed = screen.app.is_closed();
        screen.press(Modifiers::NONE, Key::Escape);
        (asked, is_closed)
    };
    assert_eq!(answer(&original), (Some("replace"), false));
    assert_eq!(answer(&folder.path().join("missing/copy.txt")), (Some("save"), false));
    assert_eq!(answer(&copy), (None, true));
    assert_eq!(std::fs::read_to_string(original).unwrap(), "#P...#\n");
    assert_eq!(std::fs::read_to_string(copy).unwrap(), "#P.#.#\n");
}
