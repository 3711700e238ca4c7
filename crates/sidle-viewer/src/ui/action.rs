//! What a key or a button asks for.

use sidle_judge::FaultKind;
use sidle_lab::Scenario;

use super::dialog::Dialog;
use super::opening::Departure;
use super::pointer::Tool;
use super::saving::Saved;
use super::{App, Request, manual};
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
    Art,
    SideView,
    Controls,
    Scale(isize),
    Use(Tool),
    Undo,
    Save(Saved),
    Open,
    Choose,
    CopyLink,
    Manual,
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
            Action::Art => self.shows_art ^= true,
            Action::SideView => {
                let is_on = session.stage().side_view.is_none();
                let result = session.set_side_view(is_on, session.setup().side_view);
                self.report(result);
            }
            Action::Scale(by) => self.shift_scale(by),
            Action::Controls => self.shows_controls = Some(!self.shows_controls()),
            Action::Use(tool) => self.tool = if self.tool == tool { Tool::Move } else { tool },
            Action::Undo => {
                let undone = session.undo_stroke();
                self.report(undone);
            }
            Action::Save(saved) => self.ask_to_save(saved),
            Action::Open => self.ask_for_file(),
            Action::Choose => match self.choosable().cloned() {
                Some(origin) => {
                    let options = self.session.setup().opened.options.clone();
                    self.choose(origin, &options, None, true);
                }
                None => self.say("Only a level from a file has anything to choose"),
            },
            Action::CopyLink => {
                let link = session.link();
                self.requests.push(Request::CopyLink(link.address));
                self.say(match link.lacks {
                    Some(what) => format!("Copied a link. It does not hold {what}"),
                    None => "Copied a link to this moment".into(),
                });
            }
            Action::Manual => self.open_manual(self.session.selected(), false),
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
        let next = sources[(now as isize + by).rem_euclid(sources.len() as isize) as usize];
        self.depart(Departure::Source(next));
    }

    fn seek_fault(&mut self, is_later: bool) {
        let Some(kind) = self.session.seek_fault(is_later) else {
            return self.say("No pane has had a fault");
        };
        let pane = self.session.selected();
        let fault = self.session.frame(pane).faults.iter().find(|fault| fault.kind == kind);
        if let Some(fault) = fault {
            self.camera.reveal(sidle::Vec2::new(fault.x as f32, fault.y as f32));
        }
        let (driver, step) = (self.session.panes()[pane].driver(), self.session.cursor());
        self.say(format!("{driver}, step {step}: {kind} ({})", kind.meaning()));
    }

    pub(super) fn open_manual(&mut self, pane: usize, goes_to_faults: bool) {
        let id = self.session.panes()[pane].driver().id();
        match manual::page(id) {
            Some(page) => self.dialog = Some(Dialog::Manual { page, goes_to_faults }),
            None => self.say(format!("The manual has no page on {id}")),
        }
        self.egui.request_repaint();
    }

    /// Why a pane's method made a fault in the step on show, or else what the fault is.
    pub(super) fn why(&self, pane: usize, kind: FaultKind) -> &'static str {
        let (id, stage) = (self.session.panes()[pane].driver().id(), self.session.stage());
        let motion = self.session.frame(pane).motion();
        // In a crowd, a neighbour may be the cause.
        let cause = crate::why::cause(id, kind, stage.bodies[0].shape(), motion)
            .filter(|_| !stage.is_crowd());
        cause.unwrap_or(kind.meaning())
    }
}
