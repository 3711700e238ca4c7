//! The screen and its controls, in egui. Input goes in and triangles come out, with no window here.

mod action;
mod chooser;
mod controls;
mod dialog;
mod header;
mod keys;
mod layout;
mod manual;
mod opening;
mod panes;
mod picker;
mod pointer;
mod remarks;
mod saving;
mod scale;
mod status;
#[cfg(test)]
mod tests;
mod timeline;
mod toolbar;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Frame, Margin, Panel, RawInput, TextureHandle, TextureOptions, Ui};
use sidle_text::escape;

use crate::camera::{CLOSE_UP, Camera, View};
use crate::host::Host;
use crate::open::{Origin, Scenery};
use crate::session::{Session, Source};
use crate::terrain::Terrain;
use crate::{draw, theme};
use action::Action;
use dialog::Dialog;
use keys::Keys;
use opening::Departure;
use pointer::{Gesture, Tool};

/// How long a frame waits for the panes to reach the cursor.
const LOCKSTEP_PATIENCE: Duration = Duration::from_millis(8);

/// Slow motion is drawn more often than it steps, or its frames would count as too long.
const LONGEST_WAIT_IN_PLAY: Duration = Duration::from_millis(200);

/// How long a note stays up, in seconds, and how much longer for each character of it.
const NOTE_SECONDS: (f64, f64) = (2.0, 0.06);

/// In tiles. A level no larger is shown whole at about the scale of a close-up.
const SMALL_LEVEL: sidle::Vec2 = sidle::Vec2::new(14.0, 10.0);

/// The side panel opens by itself in a window of this many points across.
const WIDE: f32 = 1100.0;

/// One frame, ready for the GPU.
pub(crate) struct Picture {
    pub platform: egui::PlatformOutput,
    pub triangles: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
    /// How long it stays true if nothing happens.
    pub redraw_after: Duration,
}

/// What only the page round the viewer can do.
#[derive(Debug)]
pub enum Request {
    /// Show the browser's file picker.
    PickFiles,
    /// Hand the user a file.
    Download {
        /// Its name.
        name: String,
        /// Its content.
        bytes: Vec<u8>,
    },
    /// Put the page's address, with this after the `#`, on the clipboard.
    CopyLink(String),
}

pub(crate) struct App {
    egui: egui::Context,
    disc: TextureHandle,
    session: Session,
    terrain: Terrain,
    camera: Camera,
    keys: Keys,
    tool: Tool,
    gesture: Option<Gesture>,
    dialog: Option<Dialog>,
    /// What to do once the painted tiles are saved or given up.
    departure: Option<Departure>,
    /// The last level that was asked for, while it is not the one on show.
    wanted: Option<PathBuf>,
    requests: Vec<Request>,
    /// The user's own, on top of the desktop's and the window's.
    scale: f32,
    had_menu: bool,
    is_touched: bool,
    /// The text, and the time at which it goes, once it has been drawn.
    note: Option<(String, Option<f64>)>,
    is_overlaid: bool,
    shows_marks: bool,
    shows_art: bool,
    /// `None` leaves it to the window's width.
    shows_controls: Option<bool>,
    /// Where each view was drawn, and whose it is. The overlay is nobody's.
    views: Vec<(View, Option<usize>)>,
    timeline: egui::Rect,
    time: f64,
    was_playing: bool,
    has_clock: bool,
    is_closed: bool,
    /// The last status line, if they are being printed.
    status: Option<String>,
}

impl App {
    pub fn new(session: Session, egui: egui::Context, is_reporting: bool) -> Self {
        theme::apply(&egui);
        let mut app = Self {
            disc: egui.load_texture("disc", draw::disc_image(), TextureOptions::LINEAR),
            egui,
            session,
            terrain: Terrain::default(),
            camera: Camera::following(CLOSE_UP),
            keys: Keys::default(),
            tool: Tool::Move,
            gesture: None,
            dialog: None,
            departure: None,
            wanted: None,
            requests: Vec::new(),
            scale: 1.0,
            had_menu: false,
            is_touched: false,
            note: None,
            is_overlaid: false,
            shows_marks: true,
            shows_art: true,
            shows_controls: None,
            views: Vec::new(),
            timeline: egui::Rect::ZERO,
            time: 0.0,
            was_playing: false,
            has_clock: true,
            is_closed: false,
            status: is_reporting.then(String::new),
        };
        app.aim_camera();
        app
    }

    pub fn egui(&self) -> &egui::Context {
        &self.egui
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// What opens this again in a browser, unless it is changing from frame to frame.
    pub fn address(&self) -> Option<String> {
        let is_settled = !self.session.is_playing() || !self.session.is_steered();
        // An address that was refused stays for the user to mend.
        let is_free = self.dialog.is_none() && !self.egui.input(|input| input.pointer.any_down());
        (is_settled && is_free).then(|| self.session.link().address)
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// From now on, time passes only by [`Session::advance`].
    pub fn stop_clock(&mut self) {
        self.has_clock = false;
    }

    pub fn title(&self) -> String {
        let mark = if self.session.has_unsaved_edits() { "*" } else { "" };
        format!("{}{mark} - Sidle", self.level_name())
    }

    pub fn ask_to_close(&mut self) {
        self.depart(Departure::Close);
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Looks for news from the disk and the panes. Returns whether to draw again.
    pub fn poll(&mut self) -> bool {
        let is_reloaded = self.session.reload();
        if is_reloaded && self.session.level_error().is_none() {
            self.say(format!(
                "Reloaded {}",
                escape::terminal(self.session.setup().opened.level.name())
            ));
        }
        self.session.exchange() | is_reloaded
    }

    /// Takes out of the input what egui is not to see.
    pub fn read_input(&mut self, input: &mut RawInput) {
        let now = input.time.unwrap_or(self.time);
        let elapsed = now - std::mem::replace(&mut self.time, now);
        // The time that has passed belongs to the keys that were down while it did.
        if self.has_clock && self.was_playing && !matches!(self.gesture, Some(Gesture::Drag(_))) {
            self.session.advance(elapsed);
        }
        let had_dialog = self.dialog.is_some();
        self.read_keys(input);
        if self.dialog.is_some() && !had_dialog {
            // Or a tooltip that was up would stay, on top of the dialog.
            input.events.push(egui::Event::PointerGone);
        }
        self.read_pointer(input);
        let dropped: Vec<_> = input.dropped_files.drain(..).filter_map(|file| file.path).collect();
        if !dropped.is_empty() {
            // Reading a pipe would freeze the window.
            self.open_among(
                dropped.into_iter().filter(|path| path.is_file()).collect(),
                Origin::Disk,
            );
        }
        self.fit_scale(input);
        self.had_menu = egui::Popup::is_any_open(&self.egui);
    }

    /// A whole frame, for a host that leaves egui to the viewer.
    pub fn frame(&mut self, mut input: RawInput) -> Picture {
        self.read_input(&mut input);
        let egui = self.egui.clone();
        let output = egui.run_ui(input, |ui| self.show(ui));
        self.print_status();
        let asked = output.viewport_output.values().map(|viewport| viewport.repaint_delay);
        Picture {
            redraw_after: asked.min().unwrap_or(Duration::MAX),
            platform: output.platform_output,
            triangles: egui.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.terrain.begin_frame(self.has_clock);
        if self.is_settling() {
            ui.ctx().request_repaint();
        }
        let bar = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(8, 5));
        Panel::top("toolbar").resizable(false).frame(bar).show(ui, |ui| self.toolbar(ui));
        Panel::bottom("timeline").resizable(false).frame(bar).show(ui, |ui| {
            self.timeline(ui);
            self.key_hints(ui);
        });
        if self.shows_controls() {
            let panel = Panel::right("controls").resizable(false).exact_size(controls::WIDTH);
            panel.frame(bar).show(ui, |ui| self.controls(ui));
        }
        // After the controls, which may have set the panes to run again.
        self.session.keep_step(LOCKSTEP_PATIENCE);
        egui::CentralPanel::no_frame().show(ui, |ui| self.panes(ui));
        self.show_note(ui);
        self.show_dialog(ui.ctx());
        self.ask_for_next_frame();
    }

    fn ask_for_next_frame(&mut self) {
        self.was_playing = self.session.is_playing();
        if self.was_playing {
            let step = Duration::from_secs_f64(self.session.seconds_to_next_step());
            self.egui.request_repaint_after(step.min(LONGEST_WAIT_IN_PLAY));
        }
        if self.session.panes().iter().any(|pane| pane.is_working()) {
            self.egui.request_repaint_after(match self.session.setup().host {
                // A pane that stalls sends no news, and still has to say so.
                Host::Desktop => Duration::from_millis(500),
                // Its work is done between frames.
                Host::Browser => Duration::ZERO,
            });
        }
    }

    /// egui sizes a panel by the frame before, so the first few are not laid out as they will be.
    fn is_settling(&self) -> bool {
        self.egui.cumulative_frame_nr() < 3
    }

    fn shows_controls(&self) -> bool {
        self.shows_controls.unwrap_or_else(|| self.egui.content_rect().width() >= WIDE)
    }

    /// The art that the level on show has, whether or not it is switched on.
    fn art_of_level(&self) -> Option<&Arc<Scenery>> {
        let setup = self.session.setup();
        setup.opened.art().filter(|_| !matches!(setup.source, Source::Scenario(_)))
    }

    fn art(&self) -> Option<&Arc<Scenery>> {
        self.art_of_level().filter(|_| self.shows_art)
    }

    fn level_name(&self) -> String {
        match self.session.setup().source {
            Source::Scenario(scenario) => scenario.name().into(),
            _ => escape::terminal(self.session.setup().opened.level.name()),
        }
    }

    /// Shows a scenario or a small level whole, and a crowd where it stands. Otherwise, and for a
    /// replay that opens at a step, it stays close on the body.
    fn aim_camera(&mut self) {
        let stage = self.session.stage();
        let bodies =
            stage.bodies.iter().map(|body| body.bounds()).filter(|at| at.size().is_finite());
        let close_up = CLOSE_UP.max(stage.bodies[0].shape().size().max_element() * 4.0);
        let is_small = stage.extent.size().cmple(SMALL_LEVEL).all() && !stage.world.is_open();
        self.camera = match (self.session.setup().source, bodies.reduce(|a, b| a.union(b))) {
            (Source::Scenario(_), _) => self.whole_level(),
            _ if is_small && !self.session.clock.is_paused => self.whole_level(),
            (Source::Keys, Some(crowd)) if stage.is_crowd() => {
                Camera::following(close_up.max(crowd.size().min_element() + 2.0))
            }
            _ => Camera::following(close_up),
        };
    }

    fn whole_level(&self) -> Camera {
        Camera::showing(self.session.stage().extent)
    }

    fn say(&mut self, text: impl Into<String>) {
        self.note = Some((text.into(), None));
        self.egui.request_repaint();
    }

    fn report(&mut self, result: Result<(), crate::Error>) {
        if let Err(error) = result {
            self.say(error.to_string());
        }
    }

    /// In place of the key hints, since in the panes it would hide what it speaks of.
    fn show_note(&mut self, ui: &Ui) {
        let Some((text, until)) = &mut self.note else { return };
        let until =
            *until.get_or_insert(self.time + NOTE_SECONDS.0 + NOTE_SECONDS.1 * text.len() as f64);
        if self.time >= until {
            self.note = None;
            return ui.ctx().request_repaint();
        }
        ui.ctx().request_repaint_after_secs((until - self.time) as f32);
        let painter = ui.ctx().layer_painter(ui.layer_id());
        let foot = ui.ctx().content_rect().center_bottom() - egui::vec2(0.0, 4.0);
        let place = (foot, egui::Align2::CENTER_BOTTOM);
        let plate = draw::tag(&painter, place, text.as_str(), theme::BODY, theme::WARNING);
        painter.rect_stroke(plate, 4.0, (1.0, theme::WALL_EDGE), egui::StrokeKind::Outside);
    }

    /// A button for something that a key does too.
    fn button(&mut self, ui: &mut Ui, text: &str, is_on: bool, action: Action) {
        let button = ui.add(egui::Button::new(text).selected(is_on));
        let hint = keys::hint(self.session.setup().host, action);
        if hint.into_iter().fold(button, egui::Response::on_hover_text).clicked() {
            self.act(action);
        }
    }
}
