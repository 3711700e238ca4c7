//! Why a method makes a fault, in its own terms. The pages in `docs/methods` have the long form.

use sidle::{Shape, Vec2};
use sidle_judge::FaultKind::{self, *};

/// What has to hold of a step for a cause to be the likely one.
#[derive(Clone, Copy)]
enum When {
    Always,
    Round,
    Square,
    /// The step is at least half the body's width.
    Fast,
    /// Nothing was asked.
    Idle,
}

use When::{Always, Fast, Idle, Round, Square};

const SOFT: &str = "centroid-disk centroid-slice centroid-raster centroid-gpu";
const SLIDERS: &str = "sweep clamp-circle extract-slide";
const BLIND: &str = "aabb-scan tile-point";
const PASSES: &[FaultKind] = &[Invalid, Tunnel];

/// The methods, the kinds, and the cause. The first row that fits is taken.
#[rustfmt::skip]
const CAUSES: &[(&str, &[FaultKind], When, &str)] = &[
    ("clamp-circle", PASSES, Fast, "the step took its centre past the wall, so nothing pushed it back"),
    ("clamp-circle", &[Penetration, Snag], Fast, "its centre is in the wall, where the nearest point gives no direction"),
    ("clamp-circle", &[Penetration, Gap], Square, "it treats the box as a circle, which has no corners"),
    ("clamp-circle", &[Penetration, Drift, Jitter], Always, "each wall pushes once, and one push ended inside another wall"),
    ("clamp-circle", &[Bump, Snag], Always, "the next tile's corner pushed first"),
    ("aabb-scan", PASSES, Always, "only the target is tested, and it lay beyond the wall"),
    ("aabb-scan", &[Penetration], Always, "it only cancels moves, and never pushes a body out"),
    ("aabb-scan", &[Gap], Round, "the circle's box would have hit, so the whole move was cancelled"),
    ("tile-point", &[Invalid, Tunnel, Penetration], Fast, "its one probed corner landed beyond the wall"),
    ("tile-point", &[Invalid, Tunnel, Penetration], Always, "it looks under one corner only, and the wall is under another"),
    (BLIND, &[Gap], Always, "the whole move was cancelled, not cut short at the wall"),
    (BLIND, &[Snag, Bump], Always, "the whole move was cancelled, the part along the wall too"),
    ("tile-edge", &[Invalid, Tunnel, Penetration], Fast, "its leading edge landed beyond the wall"),
    ("tile-edge", &[Penetration], Always, "it tests only its leading edge, so it never leaves a wall that it is in"),
    ("tile-edge", &[Gap, Snag, Bump], Round, "it moves the circle's box, one axis at a time, and takes a slope as a box too"),
    ("tile-edge", &[Gap, Snag, Bump, Drift], Always, "it moves one axis at a time, and takes a slope as a box"),
    ("extract-slide", PASSES, Always, "past the middle of a wall, the shortest way out is ahead"),
    ("extract-slide", &[Penetration], Always, "it slides along the deepest wall only, and never pushes out"),
    ("extract-slide", &[Gap, Snag, Bump], Always, "all the motion towards the wall was dropped, even the part that had room"),
    (SOFT, PASSES, Always, "the floor beyond the wall counts too, and drew the centre of mass across"),
    (SOFT, &[Drift], Idle, "part of its region is still wall, so the centre of mass lies further out"),
    (SOFT, &[Penetration], Always, "the centre of mass moves only once some of the region is in the wall"),
    ("centroid-raster centroid-gpu", &[Jitter, Bump], Always, "the mean jumps as whole pixels come and go"),
    (SOFT, &[Gap, Snag, Bump, Drift, Jitter], Always, "a wall cut its region, and moved the centre of mass off the path"),
    ("rapier", &[Gap, Snag], Always, "it keeps a skin of air between the body and every wall"),
    ("box2d", &[Penetration], Always, "it rests a hair inside walls, and a long step presses it further"),
    (SLIDERS, &[Creep], Always, "sliding has no friction, so the slope turns gravity into motion along it"),
    (SLIDERS, &[Climb], Always, "it slides along any slope, and knows of none too steep"),
    (SOFT, &[Creep, Climb], Always, "the free part of its region lies along the slope's normal, not straight up"),
];

/// The usual cause of this fault under this resolver, for a body alone, if one is known.
pub(crate) fn cause(id: &str, kind: FaultKind, shape: Shape, motion: Vec2) -> Option<&'static str> {
    if kind == Hop && !["platformer", "rapier", "box2d"].contains(&id) && has_causes(id) {
        return Some("nothing snaps it down, and the ground fell away faster than it did");
    }
    let holds = |when| match when {
        Always => true,
        Round => shape.radius() > 0.0,
        Square => !shape.is_circle(),
        Fast => motion.length() >= shape.half_size().min_element(),
        Idle => motion == Vec2::ZERO,
    };
    let row = CAUSES.iter().find(|(ids, kinds, when, _)| {
        ids.split(' ').any(|own| own == id) && kinds.contains(&kind) && holds(*when)
    });
    row.map(|row| row.3)
}

fn has_causes(id: &str) -> bool {
    CAUSES.iter().any(|row| row.0.split(' ').any(|own| own == id))
}
