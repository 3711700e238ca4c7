//! What is shown has to fit, in a small window as in a large one.

use egui::{Event, Key, Modifiers, Rect, Vec2, vec2};
use sidle_lab::{Registry, Scenario};

use super::Screen;
use crate::Viewer;

const SMALL: Vec2 = vec2(640.0, 480.0);

/// Paused where four of the five panes have had faults, with each body in its pane's middle.
fn at_a_fault(size: Vec2) -> Screen {
    let address = "start=12.6,7.9&move=-0.06,0,58&move=0.055,-0.055,170&step=139";
    let mut screen = Screen::new(crate::address::read(&Registry::builtin(), address).unwrap());
    screen.size = size;
    screen.settle();
    screen
}

fn body_in(screen: &Screen, pane: usize) -> Rect {
    let session = &screen.app.session;
    let body = session.stage().bodies[0].with_position(session.frame(pane).player());
    screen.app.views[pane].0.rect(body.bounds())
}

#[track_caller]
fn assert_fits(screen: &mut Screen) {
    let texts = screen.texts();
    for (view, _) in screen.app.views.iter().filter(|(_, owner)| owner.is_some()) {
        let own: Vec<_> = texts.iter().filter(|(_, at)| at.intersects(view.screen)).collect();
        assert!(!own.is_empty());
        for (index, (text, at)) in own.iter().enumerate() {
            assert!(view.screen.contains_rect(*at), "{text:?} is cut off");
            let other = own[..index].iter().find(|(_, other)| other.intersects(*at));
            assert!(other.is_none(), "{text:?} overlaps {other:?}");
        }
    }
}

#[test]
fn nothing_in_a_pane_is_cut_off_or_written_over() {
    for size in [SMALL, vec2(480.0, 360.0), vec2(360.0, 640.0), vec2(1920.0, 1200.0)] {
        let mut screen = at_a_fault(size);
        for key in [Key::F, Key::Num3, Key::Num4, Key::Plus, Key::Plus, Key::Plus, Key::Plus] {
            screen.press(Modifiers::NONE, key);
            assert_fits(&mut screen);
        }
    }
}

#[test]
fn in_a_small_window_a_fault_is_explained_with_every_body_in_sight() {
    let mut screen = at_a_fault(SMALL);
    screen.press(Modifiers::NONE, Key::Num4);
    assert!(screen.shows("penetration: the centre of mass"));
    for (text, at) in screen.texts() {
        assert!((0..5).all(|pane| !at.intersects(body_in(&screen, pane))), "{text:?}");
    }
}

#[test]
fn a_folded_key_opens_under_the_pointer() {
    let mut screen = at_a_fault(SMALL);
    screen.press(Modifiers::NONE, Key::C);
    assert!(!screen.shows("probed corner"));
    let pane = screen.app.views[2].0.screen;
    let texts = screen.texts();
    let (_, at) = texts.iter().find(|(text, at)| text == "?" && pane.contains_rect(*at)).unwrap();
    screen.frame(vec![Event::PointerMoved(at.center())]);
    assert!(screen.shows("probed corner"));
}

#[test]
fn the_interface_grows_only_while_the_panes_have_room() {
    let mut screen = at_a_fault(SMALL);
    (0..6).for_each(|_| _ = screen.press(Modifiers::COMMAND, Key::Equals));
    assert!(screen.shows("needs a larger window"));
    assert_eq!((screen.app.egui.zoom_factor(), screen.app.views.len()), (1.25, 6));
}

#[test]
fn the_timeline_can_be_scrubbed_on_a_phone() {
    let mut screen = at_a_fault(vec2(360.0, 640.0));
    let track = screen.app.timeline;
    assert!(track.width() > 200.0 && track.right() < 360.0, "{track}");
    screen.click(track.center());
    assert_eq!(screen.app.session.cursor(), 114);
}

#[test]
fn a_tall_window_shows_every_scenario_at_once() {
    let mut screen = Screen::new(Viewer::new(Registry::builtin()));
    screen.size = vec2(1400.0, 880.0);
    let last = Scenario::all().last().unwrap().name();
    screen.click_on("Scenario", 0);
    screen.click_on(last, 0);
    assert_eq!(screen.app.level_name(), last);
}
