//! The keyboard. One table serves the keys, the tooltips and the help.

use egui::{Event, Key, Modifiers, RawInput, RichText, Ui};
use sidle::Vec2;

use super::App;
use super::action::Action;
use super::dialog::Dialog;
use super::pointer::Tool;
use super::saving::Saved;
use crate::host::Host;
use crate::theme;

#[derive(Clone, Copy, PartialEq)]
enum With {
    Nothing,
    Shift,
    Command,
}

struct Binding(With, Key, Action, &'static str);

use With::{Command, Nothing, Shift};

const BINDINGS: &[Binding] = &[
    Binding(Nothing, Key::Space, Action::Follow, "Follow the body, or not"),
    Binding(Nothing, Key::V, Action::ShowAll, "View the whole level"),
    Binding(Nothing, Key::R, Action::Restart, "Put all bodies back at the start"),
    Binding(Nothing, Key::G, Action::Gather, "Gather them at the selected one"),
    Binding(Nothing, Key::P, Action::Pause, "Pause or play"),
    Binding(Nothing, Key::Comma, Action::StepBack, "One step back"),
    Binding(Nothing, Key::Period, Action::StepForward, "One step on"),
    Binding(Nothing, Key::Home, Action::ToStart, "To the first step"),
    Binding(Nothing, Key::End, Action::ToEnd, "To the last step"),
    Binding(Nothing, Key::F, Action::NextFault, "Next fault"),
    Binding(Shift, Key::F, Action::PreviousFault, "Previous fault"),
    Binding(Nothing, Key::OpenBracket, Action::Slower, "Slower motion"),
    Binding(Nothing, Key::CloseBracket, Action::Faster, "Faster motion"),
    Binding(Nothing, Key::L, Action::Spike, "Lag spike"),
    Binding(Nothing, Key::N, Action::NextScenario, "Next scenario"),
    Binding(Shift, Key::N, Action::PreviousScenario, "Previous scenario"),
    Binding(Nothing, Key::Tab, Action::NextResolver, "Next resolver in the pane"),
    Binding(Shift, Key::Tab, Action::PreviousResolver, "Previous resolver in the pane"),
    Binding(Nothing, Key::Plus, Action::AddPane, "Add a pane"),
    Binding(Nothing, Key::Minus, Action::RemovePane, "Remove the selected pane"),
    Binding(Nothing, Key::O, Action::Overlay, "Overlay all the panes"),
    Binding(Nothing, Key::M, Action::Marks, "Show how each resolver decided"),
    Binding(Nothing, Key::T, Action::Art, "Show the level's tile art"),
    Binding(Nothing, Key::J, Action::SideView, "Side view, with gravity and jumps"),
    Binding(Nothing, Key::I, Action::Manual, "Read about the pane's method"),
    Binding(Nothing, Key::C, Action::Controls, "Show the controls"),
    Binding(Nothing, Key::B, Action::Use(Tool::Paint), "Paint walls with the mouse"),
    Binding(Nothing, Key::E, Action::Use(Tool::Erase), "Erase walls with the mouse"),
    Binding(Nothing, Key::Escape, Action::Use(Tool::Move), "Drag the body with the mouse"),
    Binding(Command, Key::Z, Action::Undo, "Undo the last stroke"),
    Binding(Command, Key::O, Action::Open, "Open a level"),
    Binding(Nothing, Key::K, Action::Choose, "Choose what is solid"),
    Binding(Command, Key::S, Action::Save(Saved::Level), "Save the level as a text grid"),
    Binding(Command, Key::T, Action::Save(Saved::Trace), "Save the pane's run as a trace"),
    Binding(Command, Key::Plus, Action::Scale(1), "Larger interface"),
    Binding(Command, Key::Minus, Action::Scale(-1), "Smaller interface"),
    Binding(Command, Key::Num0, Action::Scale(0), "Interface at its usual size"),
    Binding(Nothing, Key::H, Action::Help, "List every key"),
    Binding(Command, Key::Q, Action::Close, "Quit"),
];

const UNBOUND_HELP: [(&str, &str); 6] = [
    ("WASD, arrows", "Move; take over from a script"),
    ("W, Space; S", "In a side view: jump; drop"),
    ("Shift", "Run"),
    ("Right drag", "Pan (middle drag too)"),
    ("Wheel", "Zoom"),
    ("1 to 9", "Select a pane"),
];

/// Along the foot of the window, the most needed first: as many are shown as fit.
const HINTS_FROM_ABOVE: &[(&str, &str)] =
    &[("H", "all keys"), ("WASD", "move"), ("Shift", "run"), ("Space", "follow")];
const HINTS_FROM_THE_SIDE: &[(&str, &str)] =
    &[("H", "all keys"), ("A D", "walk"), ("W", "jump"), ("S", "drop"), ("Shift", "run")];
const HINTS_FOR_TOUCH: &[(&str, &str)] =
    &[("Drag", "steer, in any pane"), ("Pinch", "zoom and pan")];
const HINTS: &[(&str, &str)] = &[
    ("R", "reset"),
    ("1-9", "select a pane"),
    ("Tab", "switch its resolver"),
    ("N", "scenario"),
    ("P", "pause"),
    ("F", "next fault"),
    (", .", "step"),
    ("Right drag", "pan"),
    ("Wheel", "zoom"),
];

#[derive(Default)]
pub(super) struct Keys {
    /// The movement keys that are down, by their place on the keyboard.
    held: Vec<Key>,
    /// The one that would repeat. No host says when it does.
    last_down: Option<Key>,
}

impl Keys {
    fn direction(&self) -> Vec2 {
        // D and the right arrow together are no more rightward than one of them.
        let is_held = |way: &Vec2| self.held.iter().any(|&key| direction_of(key) == Some(*way));
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter(is_held).sum()
    }
}

fn direction_of(key: Key) -> Option<Vec2> {
    match key {
        Key::W | Key::ArrowUp | Key::Space => Some(Vec2::NEG_Y),
        Key::A | Key::ArrowLeft => Some(Vec2::NEG_X),
        Key::S | Key::ArrowDown => Some(Vec2::Y),
        Key::D | Key::ArrowRight => Some(Vec2::X),
        _ => None,
    }
}

fn action_of(key: Key, modifiers: Modifiers) -> Option<Action> {
    let key = match key {
        Key::Equals => Key::Plus,
        Key::F1 | Key::Questionmark => Key::H,
        other => other,
    };
    let bound = |with: With| {
        BINDINGS.iter().find(|binding| binding.0 == with && binding.1 == key).map(|b| b.2)
    };
    let pane = || Some(Action::Select(key.name().parse::<usize>().ok()?.checked_sub(1)?));
    if modifiers.command {
        bound(Command)
    } else if modifiers.alt && key == Key::Tab {
        None
    } else {
        // Shift may be down only for running.
        bound(Shift).filter(|_| modifiers.shift).or_else(|| bound(Nothing)).or_else(pane)
    }
}

impl Binding {
    fn keys(&self) -> String {
        let name = match self.1 {
            Key::Escape => "Esc",
            Key::Minus => "-",
            key => key.symbol_or_name(),
        };
        match self.0 {
            Nothing => name.into(),
            Shift => format!("Shift+{name}"),
            Command if cfg!(target_os = "macos") => format!("Cmd+{name}"),
            Command => format!("Ctrl+{name}"),
        }
    }
}

/// Whether a browser keeps this action's key for itself.
fn is_kept(host: Host, action: Action) -> bool {
    host == Host::Browser && matches!(action, Action::Close | Action::Save(Saved::Trace))
}

/// What an action does, and its key.
pub(super) fn hint(host: Host, action: Action) -> Option<String> {
    let binding = BINDINGS.iter().find(|binding| binding.2 == action && !is_kept(host, action))?;
    Some(format!("{} ({})", binding.3, binding.keys()))
}

/// Every key, and what it does.
pub(super) fn help(host: Host) -> Vec<(String, &'static str)> {
    let unbound = UNBOUND_HELP.iter().map(|&(keys, what)| (keys.to_owned(), what));
    let bound = BINDINGS.iter().filter(|binding| !is_kept(host, binding.2));
    unbound.chain(bound.map(|binding| (binding.keys(), binding.3))).collect()
}

impl App {
    /// Takes the keys that are the viewer's out of `input`, and leaves egui the rest.
    pub(super) fn read_keys(&mut self, input: &mut RawInput) {
        for event in &mut input.events {
            if let Event::Key { key, pressed, repeat, .. } = event {
                let last = std::mem::replace(&mut self.keys.last_down, pressed.then_some(*key));
                *repeat = *pressed && last == Some(*key);
            }
        }
        if self.dialog.is_some() || self.egui.text_edit_focused() {
            self.keys.held.clear();
            let asks_help = |event: &Event| {
                matches!(*event, Event::Key { key, modifiers, pressed: true, repeat: false, .. }
                    if action_of(key, modifiers) == Some(Action::Help))
            };
            if matches!(self.dialog, Some(Dialog::Help)) && input.events.iter().any(asks_help) {
                self.dialog = None;
            }
        } else {
            input.events.retain(|event| self.dialog.is_some() || !self.take_key(event));
        }
        if !input.focused {
            self.keys = Keys::default();
        }
        self.session.clock.steer(self.keys.direction(), input.modifiers.shift);
    }

    fn take_key(&mut self, event: &Event) -> bool {
        let Event::Key { key, physical_key, pressed, repeat, modifiers } = *event else {
            return false;
        };
        let place = physical_key.unwrap_or(key);
        let is_follow = place == Key::Space && pressed && self.session.stage().side_view.is_none();
        if direction_of(place).is_some() && !(pressed && modifiers.command) && !is_follow {
            self.keys.held.retain(|&held| held != place);
            self.keys.held.extend(pressed.then_some(place));
            self.session.clock.steer(self.keys.direction(), modifiers.shift);
            if pressed && !repeat {
                self.session.clock.tap();
                if self.session.clock.is_paused {
                    self.say("Paused: P plays, and . takes one step with the keys that are down");
                }
            }
        } else if key == Key::Escape && egui::Popup::is_any_open(&self.egui) {
            return false;
        } else if pressed
            && let Some(action) = action_of(key, modifiers)
            // A browser scales the page itself.
            && !(self.session.setup().host == Host::Browser && matches!(action, Action::Scale(_) | Action::Close))
            && (!repeat || matches!(action, Action::StepBack | Action::StepForward | Action::Undo))
        {
            self.act(action);
        }
        true
    }

    pub(super) fn key_hints(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if self.note.is_some() {
                ui.set_invisible();
            }
            ui.spacing_mut().item_spacing.x = 4.0;
            let (first, rest) = match self.session.stage().side_view {
                _ if self.is_touched => (HINTS_FOR_TOUCH, &[][..]),
                Some(_) => (HINTS_FROM_THE_SIDE, HINTS),
                None => (HINTS_FROM_ABOVE, HINTS),
            };
            for &(keys, what) in first.iter().chain(rest) {
                if ui.available_width() < (keys.len() + what.len()) as f32 * 6.5 + 8.0 {
                    break;
                }
                ui.label(RichText::new(keys).font(theme::SMALL_CODE));
                ui.label(RichText::new(what).small().weak());
                ui.add_space(8.0);
            }
        });
    }
}
