//! What is on show, as the [address](crate::address) that opens it again.

use sidle::{Shape, Vec2};
use sidle_lab::SideView;

use super::tape::{Input, Script};
use super::{Driver, Session, Source, Timing};

/// A stretch of steps with the same input on the keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Held {
    /// `None` leaves the player to the script.
    pub steering: Option<Vec2>,
    pub steps: u64,
    /// More than 1 in a lag spike.
    pub stretch: f32,
}

/// Changes of the keys. A longer link would be cut short by whatever carries it.
const MAX_HELD: usize = 300;

pub(crate) struct Link {
    pub address: String,
    /// What is on show and is not in the address.
    pub lacks: Option<&'static str>,
}

impl Session {
    pub fn link(&self) -> Link {
        let (changes, usual) = (self.setup.changes(), Timing::default());
        let mut parts = Vec::new();
        let mut add = |name: &str, value: String| parts.push(format!("{name}={value}"));
        let level = match self.setup.source {
            Source::Scenario(scenario) => Some(("scenario", scenario.name())),
            _ => self.setup.opened.builtin_name().map(|name| ("level", name)),
        };
        level.iter().for_each(|(kind, name)| add(kind, (*name).into()));
        if !self.has_usual_panes {
            let drivers =
                self.panes.iter().map(|pane| pane.driver()).filter(|d| **d != Driver::Trace);
            add("r", drivers.map(ToString::to_string).collect::<Vec<_>>().join(","));
        }
        changes.shape.into_iter().flat_map(shape_flags).for_each(|(name, value)| add(name, value));
        let view = self.setup.side_view;
        let settings = [
            ("bodies", changes.bodies.map(|count| count.to_string())),
            ("right-of-way", self.setup.has_right_of_way.then(|| "1".into())),
            ("side-view", changes.is_side_view.map(|is_on| u8::from(is_on).to_string())),
            ("slope", unless(view.slope(), SideView::SLOPE)),
            ("gravity", unless(view.gravity(), SideView::GRAVITY)),
            ("jump", unless(view.jump(), SideView::JUMP)),
            ("fps", unless(self.timing.fps, usual.fps)),
            ("speed", unless(self.timing.speed, usual.speed)),
            ("pace", unless(self.timing.pace, usual.pace)),
        ];
        settings
            .into_iter()
            .for_each(|(name, value)| value.into_iter().for_each(|value| add(name, value)));
        if level.is_none() {
            return Link { address: parts.join("&"), lacks: Some("your own level") };
        }

        let held = self.held();
        let start = self.panes[0].history().first().player();
        let start = if held.is_some() && start != self.stage.bodies[0].position {
            Some(start)
        } else {
            changes.start
        };
        match &self.stage.script {
            Script::Replay(replay) if !replay.starts.is_empty() => {
                let starts =
                    start.into_iter().chain(replay.starts.iter().copied().skip(start.iter().len()));
                starts.for_each(|start| add("start", pair(start)));
            }
            _ => start.into_iter().for_each(|start| add("start", pair(start))),
        }
        if let Script::Replay(replay) = &self.stage.script {
            for leg in replay.legs() {
                let drop = if leg.is_dropping { ",1" } else { "" };
                add("move", format!("{},{}{drop}", pair(leg.motion), leg.steps));
            }
        }
        for Held { steering, steps, stretch } in held.iter().flatten() {
            let keys = steering.map_or("script".into(), pair);
            add(
                "keys",
                format!(
                    "{keys},{steps}{}",
                    unless(*stretch, 1.0).map_or(String::new(), |by| format!(",{by}"))
                ),
            );
        }
        // A script that has been left to play should play for whoever opens the link.
        if held.as_ref().is_some_and(|held| self.clock.is_paused || !held.is_empty()) {
            add("step", self.cursor.to_string());
        }
        let lacks = match held {
            _ if !changes.edits.is_empty() => Some("the painted tiles"),
            None => Some("this run, which is too long or was changed on the way"),
            Some(_) => None,
        };
        Link { address: parts.join("&"), lacks }
    }

    /// Replaces the input with this.
    pub fn play(&mut self, held: &[Held]) {
        self.tape.forget_after(self.tape.first());
        for &Held { steering, steps, stretch } in held {
            self.is_steered |= steering.is_some();
            for _ in 0..steps {
                self.tape.push(self.timing.fps, self.timing.pace, steering);
                self.tape
                    .get_mut(self.tape.end())
                    .into_iter()
                    .for_each(|input| input.stretch = stretch);
            }
        }
    }

    /// The input that makes this run from a fresh start, unless none does. It is empty for a script
    /// that has not been touched.
    fn held(&self) -> Option<Vec<Held>> {
        let inputs: Vec<_> =
            (1..=self.tape.end()).map(|step| self.tape.get(step)).collect::<Option<_>>()?;
        let is_plain = |(cue, input): (u64, &Input)| {
            (input.cue, input.fps, input.pace) == (cue, self.timing.fps, self.timing.pace)
        };
        let first = self.panes[0].history().first();
        let others = self.stage.bodies.iter().map(|body| body.position).skip(1);
        let is_fresh = (0..).zip(&inputs).all(is_plain)
            && first.lift_time == 0.0
            && first.gaits.iter().all(|gait| gait.velocity().y == 0.0)
            && first.positions[1..].iter().copied().eq(others)
            && self.panes.iter().all(|pane| pane.history().first().positions == first.positions);
        let runs = inputs.chunk_by(|a, b| (a.steering, a.stretch) == (b.steering, b.stretch));
        let mut held: Vec<_> = runs
            .map(|run| Held {
                steering: run[0].steering,
                steps: run.len() as u64,
                stretch: run[0].stretch,
            })
            .collect();
        // Standing still where it started is no run either.
        let is_idle = |run: &Held| {
            run.steering.is_none_or(|keys| keys == Vec2::ZERO && !self.clock.is_paused)
        };
        if matches!(&held[..], [only] if is_idle(only) && only.stretch == 1.0) {
            held.clear();
        }
        (is_fresh && held.len() <= MAX_HELD).then_some(held)
    }
}

/// The shape as the command line gives it, without the dashes.
pub(crate) fn shape_flags(shape: Shape) -> impl Iterator<Item = (&'static str, String)> {
    let size = (!shape.is_circle()).then(|| ("size", pair(shape.size())));
    size.into_iter().chain((shape.radius() > 0.0).then(|| ("radius", shape.radius().to_string())))
}

fn pair(point: Vec2) -> String {
    format!("{},{}", point.x, point.y)
}

fn unless<T: PartialEq + ToString>(value: T, usual: T) -> Option<String> {
    (value != usual).then(|| value.to_string())
}
