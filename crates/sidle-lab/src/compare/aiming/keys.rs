//! Keys that are aimed at one site of a side view.

use std::iter::repeat_n;

use rand::Rng;
use rand_pcg::Pcg32;
use sidle::{Body, Vec2};

use super::{Aiming, Pace};
use crate::compare::Aim;
use crate::compare::site::reach;
use crate::{Keys, SideView};

/// The highest that a fall starts above a site, in tiles.
const HIGHEST_FALL: f32 = 8.0;
/// How far below a start the ground is looked for, in tiles.
const GROUND_SEARCH: f32 = 3.0;
/// How long a body stands still, to show a creep, in seconds.
const STAND_SECONDS: f32 = 0.4;

type Keyed = (Vec2, Vec<Keys>);

impl Aiming<'_> {
    /// A start and keys, or `None` if the body has no room for the run that chance picked. A run
    /// may open with a jump wherever it starts, as if off a spring.
    pub fn aim_keys(&mut self, view: &SideView) -> Option<Keyed> {
        let is_one_way = matches!(self.site.aim, Aim::OneWaySeam | Aim::OneWayJoint);
        let facing = self.site.facing;
        let (start, mut keys) = match self.random.random_range(0..6) {
            0 if is_one_way => self.drop_through(),
            1 if is_one_way => self.jump_at(view),
            _ if facing.y > 0.3 && !is_one_way => self.jump_at(view),
            0..4 if facing.y > -0.3 => self.press_at_wall(view),
            2 => self.fall_on(view, HIGHEST_FALL),
            3 => self.fall_on(view, 0.0),
            _ => self.walk_across(),
        }?;
        keys.extend(repeat_n(Keys::default(), self.pace.rest));
        Some((start, keys))
    }

    /// From the ground on one side of the site to past it.
    fn walk_across(&mut self) -> Option<Keyed> {
        let (way, width) = (self.way(), self.ground.shape.size().x);
        let lead = (width * self.random.random_range(0.5..1.5)).min(self.longest_run() / 3.0)
            + self.pace.step * self.random.random::<f32>();
        let above = self.first_room(self.site.at - Vec2::X * way * lead, Vec2::NEG_Y)?;
        let steps = (2.0 * lead / self.pace.step).ceil() as usize + self.pace.hold;
        Some((self.on_ground(above), self.held(self.running(way), steps)))
    }

    /// From up to `height` above the site. With none, the body only stands there.
    fn fall_on(&mut self, view: &SideView, height: f32) -> Option<Keyed> {
        let beside = self.site.at + Vec2::X * self.offset();
        let above = self.first_room(beside, Vec2::NEG_Y)?;
        if height == 0.0 {
            let keys = self.held(Keys::default(), self.steps_in(STAND_SECONDS));
            return Some((self.on_ground(above), keys));
        }
        let height = height * self.random.random::<f32>().powi(2);
        let seconds = (2.0 * height / view.gravity() as f32).sqrt();
        let keys = self.any_run();
        let start = above - Vec2::new(keys.run * seconds, height);
        self.is_free(start)
            .then(|| (start, self.held(keys, self.steps_in(seconds) + self.pace.hold)))
    }

    /// From below, so that the head reaches the site at any point of the rise.
    fn jump_at(&mut self, view: &SideView) -> Option<Keyed> {
        let beside = self.site.at + Vec2::X * self.offset();
        let under = self.first_room(beside, Vec2::Y)?;
        let share: f32 = self.random.random();
        let in_the_air = view.seconds_in_the_air() as f32;
        let seconds = in_the_air / 2.0 * (1.0 - (1.0 - share).sqrt());
        let keys = self.any_run();
        let start = under + Vec2::new(-keys.run * seconds, share * view.jump() as f32);
        let mut keys = self.held(keys, self.steps_in(in_the_air));
        keys[0].jump = true;
        self.is_free(start).then_some((start, keys))
    }

    /// Running at a wall, in a jump or a fall.
    fn press_at_wall(&mut self, view: &SideView) -> Option<Keyed> {
        let back = Vec2::X * self.site.facing.x.signum();
        let jumps = self.random.random();
        let lead = reach(self.ground.shape, Vec2::Y) * self.random.random_range(0.0..2.0);
        let beside = self.site.at + Vec2::Y * if jumps { lead } else { -lead };
        let contact = self.first_room(beside, back)?;
        let steps = self.steps_in(view.seconds_in_the_air() as f32 / 2.0) + self.pace.hold;
        let mut keys = self.held(self.running(-back.x), steps);
        keys[0].jump = jumps;
        Some((self.with_run_up(contact, back), keys))
    }

    /// Standing on the site, then dropping for long enough that any skin has sunk in.
    fn drop_through(&mut self) -> Option<Keyed> {
        let (start, _) = self.fall_on(&SideView::default(), 0.0)?;
        let keys = self.any_run();
        let legs = [(Keys::default(), 0.05), (keys.dropping(), 0.1), (keys, STAND_SECONDS)];
        let legs = legs.map(|(keys, seconds)| self.held(keys, self.steps_in(seconds)));
        Some((start, legs.concat()))
    }

    fn on_ground(&self, above: Vec2) -> Vec2 {
        let body = Body::new(above, self.outline);
        self.ground.world.cast_body(body, Vec2::Y * GROUND_SEARCH).map_or(above, |hit| hit.position)
    }

    /// So that some part of the body is over the site.
    fn offset(&mut self) -> f32 {
        self.ground.shape.half_size().x * self.random.random_range(-1.0..1.0)
    }

    fn way(&mut self) -> f32 {
        if self.random.random() { 1.0 } else { -1.0 }
    }

    fn any_run(&mut self) -> Keys {
        let way = self.random.random_range(-1..=1_i8);
        self.running(way.into())
    }

    fn running(&self, way: f32) -> Keys {
        Keys::running(way * self.pace.speed())
    }

    fn steps_in(&self, seconds: f32) -> usize {
        (seconds / self.pace.seconds).ceil() as usize
    }

    fn held(&self, keys: Keys, steps: usize) -> Vec<Keys> {
        vec![keys; steps.clamp(2, self.pace.longest_leg)]
    }
}

/// Keys as a player holds them: running to and fro, with jumps, drops and pauses.
pub(in crate::compare) fn wander(pace: Pace, steps: usize, random: &mut Pcg32) -> Vec<Keys> {
    let mut all = Vec::new();
    while all.len() < steps {
        let way = [-1.0, -1.0, 0.0, 1.0, 1.0][random.random_range(0..5_u32) as usize];
        let keys = Keys::running(way * pace.speed());
        let opening = match random.random_range(0..6) {
            0..2 => keys.jumping(),
            2 => keys.dropping(),
            _ => keys,
        };
        all.extend(repeat_n(opening, 6).chain(repeat_n(keys, random.random_range(4..40))));
    }
    all.truncate(steps);
    all
}
