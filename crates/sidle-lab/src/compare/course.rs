//! A level made ready for the hunt, and the runs that are planned on it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use sidle::{Shape, Vec2, World};

use super::aiming::{Aiming, Pace, wander};
use super::case::{Case, Ground};
use super::site::{self, Site};
use super::{Aim, Source};
use crate::scatter::{extent, free_places};
use crate::scenario::random_heading;
use crate::{Error, SideView};

/// Places that walkers start from.
const WALKERS: usize = 512;
/// The steps of one walk.
const WALK_STEPS: usize = 120;
/// Tries at aiming for a site before its turn is given up: many have no room on some sides.
const TRIES: usize = 4;

#[derive(Debug)]
pub(super) struct Course {
    pub source: Source,
    pub ground: Ground,
    /// Free places all over the level.
    pub places: Vec<Vec2>,
    /// One list for each kind of site that the level has.
    sites: Vec<Vec<Site>>,
}

impl Course {
    pub fn new(
        source: Source,
        world: World,
        shape: Shape,
        view: Option<SideView>,
        seed: u64,
    ) -> Result<Self, Error> {
        let places = free_places(&world, extent(&world), shape, WALKERS, seed);
        let sites = site::find(&world, shape, view.is_some(), &mut Pcg32::seed_from_u64(seed));
        Ok(Self { source, ground: Ground::new(world, shape, view)?, places, sites })
    }

    /// The run for one turn. Turns go round the kinds of site, then to a walker.
    fn case(&self, index: usize, turn: usize, pace: Pace, random: &mut Pcg32) -> Option<Case> {
        let kinds = self.sites.len() + 1;
        let (round, kind) = (turn / kinds, turn % kinds);
        let Some(sites) = self.sites.get(kind) else {
            let start = *self.places.get(round % self.places.len().max(1))?;
            let steps = WALK_STEPS.min(2 * pace.longest_leg).min((64.0 / pace.step) as usize + 8);
            return Some(match self.ground.view {
                Some(_) => {
                    Case::keyed(index, Aim::Walk, start, wander(pace, steps, random), pace.seconds)
                }
                None => Case::new(index, Aim::Walk, start, walk(pace, steps, random).into_iter()),
            });
        };
        let site = sites[round % sites.len()];
        let mut aiming = Aiming::new(&self.ground, site, pace, random);
        if let Some(view) = &self.ground.view {
            let (start, keys) = (0..TRIES).find_map(|_| aiming.aim_keys(view))?;
            return Some(Case::keyed(index, site.aim, start, keys, pace.seconds));
        }
        let (start, motions) = (0..TRIES).find_map(|_| aiming.aim())?;
        Some(Case::new(index, site.aim, start, motions.into_iter()))
    }
}

/// An endless series of runs, unless no course has room for the body. Any first part of it is an
/// even sample of the whole, which lets a slow resolver stop early.
pub(super) fn plan(courses: &[Course], pace: Pace, seed: u64) -> impl Iterator<Item = Case> {
    const MISSES: usize = 10_000;
    let mut random = Pcg32::seed_from_u64(seed);
    let mut turns = (0..).map(move |turn: usize| {
        let (round, index) = (turn / courses.len(), turn % courses.len());
        // Courses start at different kinds of site, so that one round of them has all kinds.
        courses[index].case(index, round + index, pace, &mut random)
    });
    std::iter::from_fn(move || turns.by_ref().take(MISSES).flatten().next())
}

/// Input as a player gives it: held keys or a stick, changing every second or less, with pauses.
fn walk(pace: Pace, steps: usize, random: &mut Pcg32) -> Vec<Vec2> {
    let mut motions = Vec::new();
    while motions.len() < steps {
        let (heading, count) = match random.random_range(0..8) {
            0 => (Vec2::ZERO, 4..12),
            1..4 => (super::aiming::key_heading(random), 10..60),
            _ => (random_heading(random), 10..60),
        };
        motions.extend(std::iter::repeat_n(heading * pace.step, random.random_range(count)));
    }
    motions.truncate(steps);
    motions
}
