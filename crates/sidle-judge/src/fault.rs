//! The kinds of fault, and a report of one.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way in which a step can be wrong.
///
/// The definitions use two thresholds. The *slack* is 0.01 tile, or a tenth of the body's width
/// if that is less; a body within the slack of an obstacle *touches* it. The *grain* is a tenth of
/// the slack. Neither is ever less than 0.0002 tile or four `f32` steps of the coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FaultKind {
    /// The position is not finite, or is off a map whose outside is solid.
    /// The amount is the distance from the map, and 0 for a position that is not finite.
    Invalid,
    /// The body ends more than the slack inside an obstacle. The amount is the depth.
    Penetration,
    /// No free path of about the step's length joins start and end, for the body shrunk by the
    /// slack. The amount is the distance from start to end.
    Tunnel,
    /// The body touches an obstacle and stopped where it could have slid, or failed a gap that it
    /// fits. A stop within 15 degrees of head-on is no snag. The amount is the distance lost.
    Snag,
    /// The body fell short and touches nothing. The amount is how much further it could have gone.
    Gap,
    /// The distance covered along a flat wall is off by more than 3% of the motion plus the grain.
    /// The amount is the difference.
    Bump,
    /// Under steady input, the body turned back by more than twice the grain for at least the
    /// third time in 16 steps. The amount is the size of the swing.
    Jitter,
    /// The body moved more than the slack with no input, strayed by as much from a clear path, or
    /// jumped further than it was asked to move. The amount is that distance.
    Drift,
    /// In a side view, the body slid more than the slack along walkable ground, with no wish to
    /// walk. The amount is that distance, along x.
    Creep,
    /// In a side view, the body walked off ground that goes on beneath it, with no wish to jump.
    /// The amount is its height above that ground.
    Hop,
    /// In a side view, the body gained more than the slack in height on a slope that is too steep,
    /// with no wish to jump. The amount is that height.
    Climb,
}

impl FaultKind {
    /// Every kind, in the order in which reports list them.
    pub const ALL: &[Self] = &[
        Self::Invalid,
        Self::Penetration,
        Self::Tunnel,
        Self::Snag,
        Self::Gap,
        Self::Bump,
        Self::Jitter,
        Self::Drift,
        Self::Creep,
        Self::Hop,
        Self::Climb,
    ];

    /// The kinds that can be found in a side view, or else in a view from above.
    #[doc(hidden)]
    pub fn in_view(is_side_view: bool) -> &'static [Self] {
        if is_side_view { Self::ALL } else { &Self::ALL[..Self::Creep.index()] }
    }

    /// This kind's place in [`ALL`](Self::ALL).
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The name used in reports and JSON, such as `"tunnel"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Penetration => "penetration",
            Self::Tunnel => "tunnel",
            Self::Snag => "snag",
            Self::Gap => "gap",
            Self::Bump => "bump",
            Self::Jitter => "jitter",
            Self::Drift => "drift",
            Self::Creep => "creep",
            Self::Hop => "hop",
            Self::Climb => "climb",
        }
    }

    /// What happened, in a few words.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Invalid => "its position is not finite, or is out of the world",
            Self::Penetration => "it ends inside something",
            Self::Tunnel => "no free path of about the step's length joins start and end",
            Self::Snag => "it stopped where it could have slid, or failed a gap that it fits",
            Self::Gap => "it stopped short of the wall, or against thin air",
            Self::Bump => "its speed along a flat wall changed",
            Self::Jitter => "it shakes under steady input",
            Self::Drift => "it moves or jumps with no input to explain it",
            Self::Creep => "it slides while standing on ground that it can walk",
            Self::Hop => "it leaves the ground on its way downhill",
            Self::Climb => "it walks up a slope that is too steep",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// One fault of one body in one step. All its numbers are finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The body's number; 0 for a body judged alone.
    pub body: usize,
    /// The step's number. The first move is step 1.
    pub step: u64,
    /// Where the step ended, or the last finite position if it ended nowhere.
    pub x: f64,
    /// See [`x`](Self::x).
    pub y: f64,
    /// How bad it was, as a distance. Each [`FaultKind`] says which.
    pub amount: f64,
}

/// The faults of one body in one step, at most one of each kind. It iterates over them.
#[derive(Clone, Copy, Debug)]
pub struct Faults {
    step: u64,
    position: [f64; 2],
    /// One bit for each kind, so that a sound step is cheap to make and to test.
    kinds: u16,
    amounts: [f64; FaultKind::ALL.len()],
}

impl Faults {
    pub(crate) fn none(step: u64, position: [f64; 2]) -> Self {
        Self { step, position, kinds: 0, amounts: Default::default() }
    }

    pub(crate) fn add(&mut self, kind: FaultKind, amount: f64) {
        self.kinds |= 1 << kind.index();
        self.amounts[kind.index()] = amount.min(f64::MAX);
    }

    /// Whether the step was sound.
    pub fn is_empty(&self) -> bool {
        self.kinds == 0
    }

    /// Whether the step has a fault of this kind.
    pub fn contains(&self, kind: FaultKind) -> bool {
        self.kinds & (1 << kind.index()) != 0
    }
}

impl Iterator for Faults {
    type Item = Fault;

    fn next(&mut self) -> Option<Fault> {
        let kind = *FaultKind::ALL.get(self.kinds.trailing_zeros() as usize)?;
        self.kinds &= self.kinds - 1;
        let [x, y] = self.position;
        Some(Fault { kind, body: 0, step: self.step, x, y, amount: self.amounts[kind.index()] })
    }
}
