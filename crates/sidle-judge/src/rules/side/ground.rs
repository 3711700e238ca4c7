//! What a body stands on in a side view, where up is -y.

use glam::DVec2;

use crate::Shape;
use crate::geometry::{Bounds, Obstacle, OneWay};
use crate::rules::{Step, one_way};

/// Within this of the steepest ground, in radians, sound movers may differ on what is ground.
const DOUBT: f64 = 1_f64.to_radians();

/// A surface whose normal rises by less than this is a wall, and holds nothing up.
const UPRIGHT: f64 = 1e-3;

/// Normals that differ by less than this are those of one straight slope.
const SAME_NORMAL: f64 = 1e-3;

/// Pieces of ground whose heights differ by less than this, in tiles, are flush.
const FLUSH: f64 = 1e-4;

/// The most strides in which ground is followed. A longer walk is acquitted.
const MAX_STRIDES: usize = 512;

/// A stride over which the normal turns by more than this, in radians, is halved. It could hide
/// the steep part of a round body's way off a stair.
const SHARP_TURN: f64 = 0.1;

/// The level as a walker meets it in one step.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    step: &'a Step<'a>,
    /// The steepest that can be walked, in radians.
    slope: f64,
}

/// Ground that every sound mover can stand on.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    /// Where the body's centre is when it stands there.
    pub centre: DVec2,
    pub normal: DVec2,
    /// How far from it the body was that looked for it.
    pub clearance: f64,
}

/// All that may be holding a body up. It errs towards yes, and so serves to acquit.
#[derive(Clone, Copy, Default)]
pub(super) struct Support {
    pub is_any: bool,
    pub may_be_ground: bool,
    /// The normal of a face that is too steep to walk on.
    steep_face: Option<DVec2>,
}

/// Walkable ground with no break in it.
pub(super) struct Stretch {
    pub end: Foothold,
    is_straight: bool,
}

impl Stretch {
    pub fn is_straight_along(&self, normal: DVec2) -> bool {
        self.is_straight && self.end.normal.abs_diff_eq(normal, SAME_NORMAL)
    }
}

impl Support {
    /// Whether a face that is too steep is among it. The body may not be down that yet.
    pub fn touches_steep(self) -> bool {
        self.steep_face.is_some()
    }

    /// The normal of the face that is too steep, if nothing else can be holding the body.
    pub fn steep_face(self) -> Option<DVec2> {
        self.steep_face.filter(|_| !self.may_be_ground)
    }
}

impl<'a> Ground<'a> {
    pub fn of(step: &'a Step<'a>) -> Option<Self> {
        Some(Self { step, slope: step.scene.slope()? })
    }

    /// How far the steepest ground rises or falls over this run.
    pub fn rise_over(&self, run: f64) -> f64 {
        run.abs() * self.slope.tan()
    }

    pub fn support(&self, centre: DVec2) -> Support {
        let Step { scene, shape, slack, noise, .. } = *self.step;
        // Lifted, a box that rests on a ledge by a hair is seen to be above it and not beside it.
        let (lifted, reach) = (centre - DVec2::Y * slack, 2.0 * slack + noise);
        let mut support = Support::default();
        let mut add = |obstacle: Obstacle<'_>, one_way: Option<&OneWay>| {
            let contact = obstacle.contact(shape, lifted);
            let blocks = one_way.is_none_or(|one_way| {
                contact.distance >= -noise && one_way.may_block.contains(contact.normal)
            });
            if blocks && contact.distance <= reach && contact.normal.y < -UPRIGHT {
                support.is_any = true;
                if lean(contact.normal) <= self.slope + DOUBT {
                    support.may_be_ground = true;
                } else if obstacle.corners().any(|corner| corner.normal == contact.normal) {
                    support.steep_face = Some(contact.normal);
                }
            }
        };
        let area = Bounds::of([lifted]).grown(shape.half_size() + reach);
        scene.for_each(area, |obstacle| add(obstacle, None));
        for one_way in one_way::within(self.step, area) {
            add(one_way.obstacle(), Some(one_way));
        }
        support
    }

    /// The ground under a body that touches it, or very nearly.
    pub fn foothold(&self, centre: DVec2) -> Option<Foothold> {
        let Step { shape, slack, .. } = *self.step;
        // A slimmer body misses the seams of a wall that the true one has sunk into.
        let slim = shape.shrunk(slack.min(shape.inradius() / 2.0));
        let below = self.below(slim, centre, self.play())?;
        (below.clearance <= 2.0 * slack).then_some(below)
    }

    /// The ground from under `centre` to `run` further along x, if the body can walk all of it.
    pub fn follow(&self, centre: DVec2, run: f64) -> Option<Stretch> {
        let (scene, hair) = (self.step.scene, self.step.hair());
        let flush = (FLUSH * scene.unit()).min(self.step.shape.inradius() / 8.0);
        let [shape, slim] = [2.0 * hair, 2.0 * flush].map(|peel| self.step.shape.shrunk(peel));
        let stand = |at: DVec2, lift: f64| {
            let foothold = self.below(shape, at - DVec2::Y * lift, 2.0 * lift)?;
            (scene.distance(slim, foothold.centre, 0.0) >= 0.0).then_some(foothold)
        };
        let longest = shape.inradius() / 4.0;

        let first = stand(centre, self.play())?;
        let mut stretch = Stretch { end: first, is_straight: true };
        let (mut left, mut length) = (run.abs(), longest);
        for _ in 0..MAX_STRIDES {
            if left <= 0.0 {
                return Some(stretch);
            }
            let (here, stride) = (stretch.end, length.min(left).copysign(run));
            let fall = |foothold: Foothold| -stride * foothold.normal.x / foothold.normal.y;
            let ahead = scene.cast(slim, here.centre, DVec2::new(stride, fall(here)));
            if ahead.is_some_and(|hit| !self.is_walkable(hit.normal)) {
                return None;
            }
            let next = stand(here.centre + DVec2::X * stride, self.rise_over(stride) + flush)?;
            if next.normal.distance(here.normal) > SHARP_TURN && stride.abs() > 4.0 * flush {
                length = stride.abs() / 2.0;
                continue;
            }
            // A fall that neither slope accounts for is a stair.
            let (least, most) = (fall(here).min(fall(next)), fall(here).max(fall(next)));
            if !(least - flush..=most + flush).contains(&(next.centre.y - here.centre.y)) {
                return None;
            }
            let is_straight =
                stretch.is_straight && next.normal.abs_diff_eq(first.normal, SAME_NORMAL);
            stretch = Stretch { end: next, is_straight };
            (left, length) = (left - stride.abs(), longest.min(2.0 * length));
        }
        None
    }

    /// Whether a ceiling is so near that a mover's skin may be wedged under it.
    pub fn is_cramped(&self, centre: DVec2) -> bool {
        let Step { scene, shape, slack, .. } = *self.step;
        let slim = shape.shrunk(slack.min(shape.inradius() / 2.0));
        scene.cast(slim, centre, DVec2::NEG_Y * self.play()).is_some()
    }

    /// How far above or below the steepest ground a body that touches it may be.
    fn play(&self) -> f64 {
        4.0 * self.step.slack / self.slope.cos()
    }

    /// The first thing that `shape` would fall on within `reach`, if that is walkable.
    fn below(&self, shape: Shape, from: DVec2, reach: f64) -> Option<Foothold> {
        let (step, down) = (self.step, DVec2::Y);
        let wall = step.scene.cast(shape, from, down * reach);
        let area = Bounds::of([from, from + down * reach]).grown(shape.half_size());
        let one_ways = one_way::within(step, area).into_iter().filter_map(|one_way| {
            let obstacle = one_way.obstacle();
            let (travel, normal) = obstacle.cast(shape, from, down, reach, step.hair())?;
            let is_in_front = obstacle.contact(shape, from).distance >= 0.0;
            (is_in_front && one_way.blocks.contains(normal)).then_some((travel, normal, obstacle))
        });
        let hits = one_ways.chain(wall.map(|hit| (hit.travel, hit.normal, hit.obstacle)));
        let (travel, normal, obstacle) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let clearance = obstacle.contact(step.shape, from).distance;
        let foothold = Foothold { centre: from + down * travel, normal, clearance };
        self.is_walkable(normal).then_some(foothold)
    }

    fn is_walkable(&self, normal: DVec2) -> bool {
        lean(normal) <= (self.slope - DOUBT).max(UPRIGHT)
    }
}

/// The angle between a normal and up.
fn lean(normal: DVec2) -> f64 {
    normal.x.abs().atan2(-normal.y)
}
