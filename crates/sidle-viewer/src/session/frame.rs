//! What a pane keeps of one step.

use sidle::{Mark, Status, Vec2};
use sidle_judge::{Fault, FaultKind};

/// A number for each kind of fault, in the order of [`FaultKind::ALL`].
pub(crate) type Tally = [u64; FaultKind::ALL.len()];

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub step: u64,
    pub positions: Vec<Vec2>,
    /// Empty at the start of a run, as `statuses` is.
    pub motions: Vec<Vec2>,
    pub statuses: Vec<Status>,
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

    pub fn player(&self) -> Vec2 {
        self.positions[0]
    }

    /// What the player was asked.
    pub fn motion(&self) -> Vec2 {
        self.motions.first().copied().unwrap_or_default()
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
            + self.marks.capacity() * size_of::<(&str, Mark)>()
            + self.faults.capacity() * size_of::<Fault>()
    }
}
