//! The whole screen, driven as a window would drive it.

mod browser;
mod levels;
mod room;

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use sidle_lab::{Registry, Scenario};
use sidle_levels::{Level, LoadOptions};

use super::{App, Dialog, Picture};
use crate::Viewer;
use crate::host::Host;

struct Screen {
    app: App,
    size: Vec2,
    time: f64,
}

impl Screen {
    fn new(viewer: Viewer) -> Self {
        Self::of(viewer.into_app(Host::Desktop, egui::Context::default()).unwrap())
    }

    fn of(app: App) -> Self {
        let mut screen = Self { app, size: vec2(1280.0, 720.0), time: 0.0 };
        screen.settle();
        screen
    }

    fn frame(&mut self, events: Vec<Event>) -> Picture {
        let input = self.input(events);
        self.app.frame(input)
    }

    fn input(&mut self, events: Vec<Event>) -> RawInput {
        self.time += 1.0 / 60.0;
        self.app.session.wait(Duration::from_secs(120));
        let screen_rect =
            Some(Rect::from_min_size(Pos2::ZERO, self.size / self.app.egui.zoom_factor()));
        RawInput { screen_rect, time: Some(self.time), events, ..RawInput::default() }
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

    /// All the text of the next frame, in the order drawn, and where each piece is.
    fn texts(&mut self) -> Vec<(String, Rect)> {
        let mut input = self.input(Vec::new());
        self.app.read_input(&mut input);
        let output = self.app.egui.clone().run_ui(input, |ui| self.app.show(ui));
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            egui::Shape::Text(text) => {
                Some((text.galley.text().into(), text.visual_bounding_rect()))
            }
            _ => None,
        });
        texts.collect()
    }

    fn shows(&mut self, part: &str) -> bool {
        self.settle();
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// Clicks the `nth` text that begins so.
    #[track_caller]
    fn click_on(&mut self, start: &str, nth: usize) {
        self.settle();
        let texts = self.texts();
        let found = texts.iter().filter(|(text, _)| text.starts_with(start)).nth(nth);
        self.click(found.unwrap_or_else(|| panic!("no {start:?} in {texts:?}")).1.center());
        self.settle();
    }

    fn dialog(&self) -> Option<&'static str> {
        self.app.dialog.as_ref().map(Dialog::name)
    }

    fn paint(&mut self, at: [f32; 2]) {
        self.app.tool = super::Tool::Paint;
        self.click(self.app.views[0].0.to_screen(at.into()));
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
        for name in
            "D Space V G P , . Home End F [ ] L N Tab + 2 - O M C B E R T J W J K I Escape H Escape"
                .split(' ')
        {
            let picture = screen.press(Modifiers::NONE, Key::from_name(name).unwrap());
            assert!(is_drawable(&picture), "{name} at {size}");
        }
    }
    assert_eq!(screen.app.views.len(), 6);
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
        let asked = screen.dialog();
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

#[test]
fn every_button_of_the_toolbar_shows_in_a_small_window() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    for width in [360.0, 640.0, 870.0, 890.0] {
        screen.size = vec2(width, 480.0);
        screen.settle();
        let texts = screen.texts();
        let names = "Open,Save,Drag,Paint,Erase,Side view,Follow,Marks,Overlay,Controls,Keys";
        let place = |name| texts.iter().find(|(text, _)| text == name).unwrap().1;
        let places: Vec<_> = names.split(',').map(place).collect();
        for (index, place) in places.iter().enumerate() {
            assert!(place.left() >= 0.0 && place.right() <= width, "{index} at {width}");
            assert!(
                places[..index].iter().all(|other| !other.intersects(*place)),
                "{index} at {width}"
            );
        }
    }
}

#[test]
fn the_interface_scales_by_key_and_with_a_large_window() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    assert_eq!(screen.press(Modifiers::COMMAND, Key::Equals).pixels_per_point, 1.25);
    assert_eq!(screen.app.session.panes().len(), 5);
    assert_eq!(screen.press(Modifiers::COMMAND, Key::Minus).pixels_per_point, 1.0);
    screen.size = vec2(3200.0, 1800.0);
    assert_eq!(screen.press(Modifiers::COMMAND, Key::Num0).pixels_per_point, 2.0);
}

#[test]
fn a_fault_says_why_and_leads_to_its_method_s_page() {
    let registry = Registry::builtin();
    let viewer = Viewer::new(registry.clone()).with_resolvers(registry.choose("clamp-circle"));
    let mut screen = Screen::new(viewer.with_scenario(Scenario::named("seam-slide").unwrap()));
    screen.press(Modifiers::NONE, Key::F);
    screen.click_on("bump: the next tile's corner pushed first", 0);
    assert!(screen.dialog() == Some("manual") && screen.shows("Seams bump"));
}

#[test]
fn a_body_with_no_room_is_not_said_to_have_no_faults_and_a_trace_off_the_map_suggests_pixels() {
    let rock = Level::new("rock", sidle::World::from_rows(["###"; 3]).unwrap());
    let mut screen =
        Screen::new(Viewer::new(Registry::builtin()).with_level(rock, LoadOptions::default()));
    assert!(screen.shows("inside a wall") && !screen.shows("no faults"));

    let trace =
        sidle_judge::Trace::from_csv(b"step,dx,dy,x,y\n0,0,0,240,96\n1,1,0,241,96\n").unwrap();
    assert!(Screen::new(Viewer::new(Registry::builtin()).with_replay(&trace)).shows("--pixels"));
}

#[test]
fn the_controls_switch_a_side_view_and_right_of_way_on() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()).with_bodies(3));
    screen.click_on("Right of way", 0);
    screen.click_on("Side view", 0);
    let stage = screen.app.session.stage();
    assert!(stage.has_right_of_way && stage.side_view.is_some() && screen.shows("Gravity"));
}
