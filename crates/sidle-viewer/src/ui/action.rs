//! What a key or a button asks for.

use sidle_lab::Scenario;

use super::App;
use super::dialog::{Dialog, Saved};
use super::pointer::Tool;
use crate::session::Source;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Follow,
    ShowAll,
    Restart,
    Gather,
    Pause,
    StepBack,
    StepForward,
    ToStart,
    ToEnd,
    PreviousFault,
    NextFault,
    Slower,
    Faster,
    Spike,
    PreviousScenario,
    NextScenario,
    Select(usize),
    PreviousResolver,
    NextResolver,
    AddPane,
    RemovePane,
    Overlay,
    Marks,
    Controls,
    Use(Tool),
    Undo,
    Save(Saved),
    Help,
    Close,
}

impl App {
    pub(super) fn act(&mut self, action: Action) {
        self.egui.request_repaint();
        let session = &mut self.session;
        match action {
            Action::Follow => {
                let is_following = !self.camera.is_following();
                self.camera.set_following(is_following, session.frame(session.selected()).player());
                self.say(if is_following {
                    "The camera follows the body"
                } else {
                    "The camera stays put"
                });
            }
            Action::ShowAll => self.camera = self.whole_level(),
            Action::Restart => {
                session.restart();
                self.camera.reveal(session.frame(0).player());
            }
            Action::Gather => session.gather(),
            Action::Pause => session.toggle_pause(),
            Action::StepBack => session.seek(session.cursor().saturating_sub(1)),
            Action::StepForward => session.step_forward(),
            Action::ToStart => session.seek(0),
            Action::ToEnd => session.seek(u64::MAX),
            Action::PreviousFault => self.seek_fault(false),
            Action::NextFault => self.seek_fault(true),
            Action::Slower => session.clock.shift_rate(-1),
            Action::Faster => session.clock.shift_rate(1),
            Action::Spike => {
                session.spike();
                let milliseconds = session.clock.spike * 1000.0;
                self.say(format!("Lag spike: the next move takes {milliseconds:.0} ms"));
            }
            Action::PreviousScenario => self.cycle_source(-1),
            Action::NextScenario => self.cycle_source(1),
            Action::Select(pane) => session.select(pane),
            Action::PreviousResolver => session.cycle_driver(-1),
            Action::NextResolver => session.cycle_driver(1),
            Action::AddPane => session.add_pane(),
            Action::RemovePane => session.remove_pane(session.selected()),
            Action::Overlay => self.is_overlaid ^= true,
            Action::Marks => self.shows_marks ^= true,
            Action::Controls => self.shows_controls = Some(!self.shows_controls()),
            Action::Use(tool) => self.tool = if self.tool == tool { Tool::Move } else { tool },
            Action::Undo => {
                let undone = session.undo_stroke();
                self.report(undone);
            }
            Action::Save(saved) => self.ask_to_save(saved),
            Action::Help => self.dialog = Some(Dialog::Help),
            Action::Close => self.ask_to_close(),
        }
    }

    /// What the scenario menu offers.
    pub(super) fn sources(&self) -> Vec<Source> {
        let replay = self.session.setup().replay.is_some().then_some(Source::Replay);
        let scenarios = Scenario::all().iter().map(Source::Scenario);
        [Source::Keys].into_iter().chain(replay).chain(scenarios).collect()
    }

    pub(super) fn set_source(&mut self, source: Source) {
        let result = self.session.set_source(source);
        self.report(result);
        self.aim_camera();
    }

    fn cycle_source(&mut self, by: isize) {
        let (sources, name) = (self.sources(), self.session.setup().source.name());
        let now = sources.iter().position(|source| source.name() == name).unwrap_or(0);
        self.set_source(sources[(now as isize + by).rem_euclid(sources.len() as isize) as usize]);
    }

    fn seek_fault(&mut self, is_later: bool) {
        let Some(kind) = self.session.seek_fault(is_later) else {
            return self.say(if is_later { "No later fault" } else { "No earlier fault" });
        };
        let pane = self.session.selected();
        let fault = self.session.frame(pane).faults.iter().find(|fault| fault.kind == kind);
        if let Some(fault) = fault {
            self.camera.reveal(sidle::Vec2::new(fault.x as f32, fault.y as f32));
        }
        let (driver, step) = (self.session.panes()[pane].driver(), self.session.cursor());
        self.say(format!("{driver}, step {step}: {kind} ({})", kind.meaning()));
    }
}
