//! The mouse and fingers in the panes. Events are taken one by one, so that a stroke made within one slow frame
//! is still painted where it went.

use egui::{Event, MouseWheelUnit, PointerButton, Pos2, RawInput, TouchPhase};
use sidle::{Material, Vec2};

use super::App;
use crate::camera::View;

/// How much one notch of the wheel magnifies.
const NOTCH: f32 = 1.15;
const POINTS_A_NOTCH: f32 = 40.0;

/// How far from a body, in points, the mouse can still pick it up.
const GRAB_MARGIN: f32 = 5.0;

/// How far it has to be dragged, in points, so that a click on it loses no run.
const LEAST_DRAG: f32 = 4.0;

/// How far a finger goes from where it came down, in points, to walk and to run.
pub(super) const STICK: [f32; 2] = [10.0, 60.0];

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Move,
    Paint,
    Erase,
}

/// What the button that is down is doing. `view` is an index into the app's views.
#[derive(Clone, Copy, Debug)]
pub(super) enum Gesture {
    Pan {
        view: usize,
        last: Pos2,
    },
    Stroke {
        view: usize,
        last: Vec2,
        material: Material,
    },
    Hold {
        from: Pos2,
        drag: Drag,
    },
    Drag(Drag),
    /// A finger, as a joystick.
    Steer {
        from: Pos2,
        to: Pos2,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    /// As it was when the body was picked up. A camera that followed would run from the mouse.
    pub view: View,
    /// From the mouse to the body's centre.
    offset: Vec2,
}

impl App {
    pub(super) fn read_pointer(&mut self, input: &RawInput) {
        let mut pointer = self.egui.pointer_latest_pos();
        let is_finger =
            |event: &Event| matches!(event, Event::Touch { phase: TouchPhase::Start, .. });
        let is_finger = input.events.iter().any(is_finger);
        self.is_touched |= is_finger;
        for event in &input.events {
            match *event {
                Event::PointerMoved(at) => {
                    pointer = Some(at);
                    self.go_on_to(at);
                }
                Event::PointerButton { pos, button, pressed: true, .. } => {
                    self.press(pos, button, is_finger)
                }
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                    self.gesture = None;
                    self.session.end_stroke();
                }
                Event::MouseWheel { unit, delta, .. } => {
                    let is_fine = unit == MouseWheelUnit::Point;
                    self.zoom(
                        pointer,
                        NOTCH.powf(delta.y / if is_fine { POINTS_A_NOTCH } else { 1.0 }),
                    );
                }
                Event::Zoom(factor) => self.zoom(pointer, factor),
                _ => {}
            }
        }
        if let Some(Gesture::Steer { from, to }) = self.gesture {
            // Eight ways, as on the keys, so that a run stays short enough for a link.
            let (way, reach) = ((to - from).normalized(), from.distance(to));
            let along =
                |part: f32| if part.abs() > 0.38 && reach > STICK[0] { part.signum() } else { 0.0 };
            self.session.clock.steer(Vec2::new(along(way.x), along(way.y)), reach > STICK[1]);
            self.session.clock.is_paused &= reach <= STICK[0];
        }
    }

    /// Two fingers zoom and pan.
    pub(super) fn read_pinch(&mut self) {
        let Some(pinch) = self.egui.multi_touch() else { return };
        self.gesture = None;
        self.zoom(Some(pinch.center_pos), pinch.zoom_delta);
        if let Some(view) =
            self.view_under(pinch.center_pos).filter(|_| pinch.translation_delta.length() > 1.0)
        {
            let before = self.camera_view(view);
            self.camera.pan(&before, pinch.translation_delta);
        }
    }

    /// The index in `views` of the one that is under this point, with nothing over it.
    pub(super) fn view_under(&self, at: Pos2) -> Option<usize> {
        let is_covered =
            self.egui.layer_id_at(at).is_some_and(|l| l.order != egui::Order::Background);
        let is_free = !is_covered && self.dialog.is_none() && !egui::Popup::is_any_open(&self.egui);
        self.views.iter().position(|(view, _)| is_free && view.screen.contains(at))
    }

    fn zoom(&mut self, pointer: Option<Pos2>, factor: f32) {
        let Some((at, index)) = pointer.and_then(|at| Some((at, self.view_under(at)?))) else {
            return;
        };
        let view = self.camera_view(index);
        self.camera.zoom(&view, at, factor);
    }

    /// A view as the camera has it now, which may be newer than what was last drawn.
    fn camera_view(&self, index: usize) -> View {
        let (view, pane) = self.views[index];
        let pane = pane.filter(|&pane| pane < self.session.panes().len());
        self.camera
            .view(view.screen, self.session.frame(pane.unwrap_or(self.session.selected())).player())
    }

    fn press(&mut self, at: Pos2, button: PointerButton, is_finger: bool) {
        let Some(index) = self.view_under(at) else { return };
        let (view, owner) = self.views[index];
        let stroke = |material| Gesture::Stroke { view: index, last: view.to_world(at), material };
        self.gesture = match (button, self.tool) {
            (PointerButton::Primary, Tool::Move) => {
                self.session.select(owner.unwrap_or(self.session.selected()));
                self.pick_up(view, owner, at)
                    .or(is_finger.then_some(Gesture::Steer { from: at, to: at }))
            }
            (PointerButton::Primary, Tool::Paint) => Some(stroke(Material::SOLID)),
            (PointerButton::Primary, Tool::Erase) => Some(stroke(Material::EMPTY)),
            _ => Some(Gesture::Pan { view: index, last: at }),
        };
        self.go_on_to(at);
    }

    fn pick_up(&self, view: View, owner: Option<usize>, at: Pos2) -> Option<Gesture> {
        let (shape, point) = (self.session.stage().bodies[0].shape(), view.to_world(at));
        let panes =
            (0..self.session.panes().len()).filter(|&pane| owner.is_none_or(|own| own == pane));
        let is_under = |body: &Vec2| {
            shape.bounds_at(*body).grown(Vec2::splat(GRAB_MARGIN / view.scale)).contains(point)
        };
        let body = panes.map(|pane| self.session.frame(pane).player()).find(is_under)?;
        Some(Gesture::Hold { from: at, drag: Drag { view, offset: body - point } })
    }

    fn go_on_to(&mut self, at: Pos2) {
        match self.gesture {
            Some(Gesture::Pan { view, last }) if view < self.views.len() && at != last => {
                if self.camera.is_following() {
                    self.say("The camera stays put: Space follows the body again");
                }
                let before = self.camera_view(view);
                self.camera.pan(&before, at - last);
                self.gesture = Some(Gesture::Pan { view, last: at });
            }
            Some(Gesture::Stroke { view, last, material }) if view < self.views.len() => {
                let shown = self.views[view].0;
                let point = shown.to_world(shown.screen.clamp(at));
                self.session.paint(last, point, material);
                self.gesture = Some(Gesture::Stroke { view, last: point, material });
            }
            Some(Gesture::Hold { from, drag }) if from.distance(at) >= LEAST_DRAG => {
                self.gesture = Some(Gesture::Drag(drag));
                self.go_on_to(at);
            }
            Some(Gesture::Steer { from, .. }) => {
                self.gesture = Some(Gesture::Steer { from, to: at })
            }
            Some(Gesture::Drag(Drag { view, offset })) => {
                self.session.place(view.to_world(view.screen.clamp(at)) + offset);
            }
            _ => {}
        }
    }
}
