//! What a pane keeps of one step.

use sidle::{Mark, Status, Vec2};
use sidle_judge::{Fault, FaultKind};
use sidle_lab::Gait;

/// A number for each kind of fault, in the order of [`FaultKind::ALL`].
pub(crate) type Tally = [u64; FaultKind::ALL.len()];

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub step: u64,
    pub positions: Vec<Vec2>,
    /// Empty at the start of a run, as `statuses` is.
    pub motions: Vec<Vec2>,
    pub statuses: Vec<Status>,
    /// Which bodies passed down through one-way edges. Empty if none did.
    pub drops: Vec<bool>,
    /// Empty but in a side view.
    pub gaits: Vec<Gait>,
    /// Where the lifts are: seconds since they set off.
    pub lift_time: f64,
    /// How often a lift has crushed a body since the run began.
    pub crushes: u32,
    /// How the resolver decided the player's move.
    pub marks: Vec<(&'static str, Mark)>,
    /// The first few of this step.
    pub faults: Vec<Fault>,
    /// Every fault since the run began.
    pub tally: Tally,
    /// The resolver's time for one body's move.
    pub nanoseconds: Option<f32>,
    /// The whole step's time, the judge's included.
    pub seconds: f32,
}

impl Frame {
    pub fn start(step: u64, positions: Vec<Vec2>) -> Self {
        Self { step, positions, ..Self::default() }
    }

    /// The start of a run that goes on from here.
    pub fn as_start(&self, step: u64) -> Self {
        let (gaits, lift_time) = (self.gaits.clone(), self.lift_time);
        Self { gaits, lift_time, ..Self::start(step, self.positions.clone()) }
    }

    /// Only what the judge reads.
    pub fn for_judge(&self) -> Self {
        let (motions, drops) = (self.motions.clone(), self.drops.clone());
        Self { motions, drops, ..Self::start(self.step, self.positions.clone()) }
    }

    pub fn player(&self) -> Vec2 {
        self.positions[0]
    }

    /// What the player was asked.
    pub fn motion(&self) -> Vec2 {
        self.motions.first().copied().unwrap_or_default()
    }

    pub fn is_dropping(&self, body: usize) -> bool {
        self.drops.get(body) == Some(&true)
    }

    pub fn bytes(&self) -> usize {
        let corners = |(_, mark): &(_, Mark)| match mark {
            Mark::Outline(corners) | Mark::Region(corners) => corners.capacity(),
            _ => 0,
        };
        let points = self.positions.capacity()
            + self.motions.capacity()
            + self.marks.iter().map(corners).sum::<usize>();
        size_of::<Self>()
            + points * size_of::<Vec2>()
            + self.statuses.capacity() * size_of::<Status>()
            + self.drops.capacity()
            + self.gaits.capacity() * size_of::<Gait>()
            + self.marks.capacity() * size_of::<(&str, Mark)>()
            + self.faults.capacity() * size_of::<Fault>()
    }
}
