//! What the benchmarks run.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use sidle::{Body, Shape, Vec2, World, limits::MAX_TILES_PER_SIDE};
use sidle_judge::Scene;

use super::mixed::{self, Ways};
use super::{door, maps, storeys};
use crate::scatter::scatter_in;
use crate::scenario::random_heading;
use crate::{Choice, Error, Keys, Mover, Runner, SideView, bridge, limits, scatter};

/// Of a body, unless another shape is given, in tiles. A box has the same width.
const RADIUS: f32 = 0.4;

/// The part of the floor that a crowd covers.
const CROWD_COVER: f64 = 0.3;

const SEED: u64 = 7;

/// A map, bodies and input for timing a resolver, the same on every run and every machine.
#[derive(Clone, Debug)]
pub struct Workload {
    name: &'static str,
    summary: &'static str,
    pub(super) call: Call,
    map: Map,
    side: u32,
    /// In tiles.
    step: f32,
    /// Steps a second.
    pub(super) fps: f64,
    /// Whether the length of its step is what defines it.
    has_own_pace: bool,
    is_box: bool,
    /// In place of the usual disc or box.
    shape: Option<Shape>,
    bodies: Option<usize>,
    pub(super) has_right_of_way: bool,
    /// In a side view, keys and gravity move the bodies.
    pub(super) view: Option<SideView>,
}

/// How the bodies are handed to the resolver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Call {
    Each,
    Batch,
    Crowd,
}

#[derive(Clone, Debug)]
enum Map {
    Random,
    /// The random map, in a corner of a much larger one.
    Padded,
    /// The random map, with every other wall on a second layer.
    Layered,
    /// The random map, with the walls inside its border one-way.
    OneWay,
    Shapes,
    Open,
    /// The open map, with the bodies pressed along its bottom wall.
    Wall,
    /// The same, and that wall is one-way.
    Platform,
    /// Rooms with ponds, and bodies of all kinds making for the middle.
    Rooms,
    /// A room, with the bodies making for its door.
    Door,
    /// Floors with hills, blocks and one-way ledges, for a side view.
    Storeys,
    Level(Arc<World>),
}

const WALK: Workload = Workload {
    name: "walk",
    summary: "Discs that ignore each other on 256 x 256 tiles, 20% solid; one call for each",
    call: Call::Each,
    map: Map::Random,
    side: 256,
    step: 5.0 / 60.0,
    fps: 60.0,
    has_own_pace: false,
    is_box: false,
    shape: None,
    bodies: None,
    has_right_of_way: false,
    view: None,
};

impl Workload {
    const USUAL_BODIES: usize = 10_000;

    /// The five that `sidle bench` runs by default.
    pub fn standard() -> Vec<Self> {
        vec![
            WALK,
            Self { call: Call::Batch, ..WALK }
                .called("walk-batch", "The walk, through one call for all the bodies"),
            Self { step: 3.0, has_own_pace: true, ..WALK }
                .called("dash", "The walk, at 3 tiles a step"),
            Self { map: Map::Shapes, ..WALK }
                .called("shapes", "The walk, among 5,000 off-grid rectangles and polygons"),
            Self { call: Call::Crowd, ..WALK }
                .called("crowd", "The walk, with discs that collide and cover 30% of the floor"),
        ]
    }

    /// The standard ones, then those that each change one thing about the walk, then other crowds,
    /// then the side view.
    pub fn all() -> Vec<Self> {
        let variations = [
            Self { is_box: true, ..WALK }.called("walk-box", "The walk, with boxes of 0.8 x 0.8"),
            Self { is_box: true, call: Call::Batch, ..WALK }
                .called("walk-batch-box", "The walk, with those boxes, through one call"),
            Self { map: Map::Padded, ..WALK }
                .called("walk-large", "The walk, in one corner of 4096 x 4096 tiles"),
            Self { map: Map::Open, ..WALK }.called("open", "The walk, on open floor"),
            Self { map: Map::Wall, ..WALK }
                .called("wall", "Discs pressed at 45 degrees along a flat wall of tiles"),
            Self { map: Map::Platform, ..WALK }
                .called("wall-one-way", "The same, along a row of one-way tiles"),
            Self { map: Map::OneWay, ..WALK }
                .called("walk-one-way", "The walk, with one-way tiles inside the border"),
            Self { map: Map::Layered, ..WALK }
                .called("walk-layered", "The walk, with half of the walls on a second layer"),
            Self { call: Call::Crowd, map: Map::Rooms, ..WALK }.called(
                "crowd-mixed",
                "A crowd of mixed shapes, sizes and weights that chases one point through rooms",
            ),
            Self { call: Call::Crowd, map: Map::Door, has_right_of_way: true, ..WALK }
                .called("door", "150 discs leave a room by a one-tile door, with right of way"),
            WALK.in_view(Some(SideView::default())).called(
                "platformer",
                "A side view: capsules run, jump and drop over hills, blocks and one-way ledges",
            ),
        ];
        Self::standard().into_iter().chain(variations).collect()
    }

    /// The workload of this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        (Self::all().into_iter().find(|workload| workload.name == name))
            .ok_or_else(|| Error::unknown("workload", name, Self::all().iter().map(Self::name)))
    }

    fn called(self, name: &'static str, summary: &'static str) -> Self {
        Self { name, summary, ..self }
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it runs, in one line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The same workload with this many bodies, and at least one. The default is 10,000, or 150
    /// for `door`.
    #[must_use]
    pub fn with_bodies(self, bodies: usize) -> Self {
        Self { bodies: Some(bodies.max(1)), ..self }
    }

    /// The same workload on a map of this many tiles a side, and at least 8. A crowd's map is
    /// sized by its bodies, whatever this says.
    #[must_use]
    pub fn with_side(self, side: u32) -> Self {
        Self { side: side.max(8), ..self }
    }

    /// The same workload with bodies of this shape.
    pub fn with_shape(self, shape: Shape) -> Result<Self, Error> {
        Ok(Self { shape: Some(limits::require_shape(shape)?), ..self })
    }

    /// The same workload at this many tiles and steps a second, unless it
    /// [has its own pace](Self::has_own_pace).
    pub fn with_pace(self, speed: f64, fps: f64) -> Result<Self, Error> {
        let step = limits::require_pace(speed, fps)?;
        Ok(if self.has_own_pace { self } else { Self { step, fps, ..self } })
    }

    /// The same workload, with or without right of way if it is a crowd.
    pub(crate) fn with_right_of_way(self, has_right_of_way: bool) -> Self {
        Self { has_right_of_way, ..self }
    }

    /// The same workload in a side view, if one is given. Its own random map becomes storeys.
    pub(crate) fn in_view(self, view: Option<SideView>) -> Self {
        let has_storeys = view.is_some() && matches!(self.map, Map::Random);
        Self { view, map: if has_storeys { Map::Storeys } else { self.map }, ..self }
    }

    pub(super) fn is_door(&self) -> bool {
        matches!(self.map, Map::Door)
    }

    /// Whether the length of its step is what defines it.
    pub fn has_own_pace(&self) -> bool {
        self.has_own_pace
    }

    /// The same workload on a level of your own, in tiles. `None` if its map is what defines it.
    pub fn on_level(&self, world: Arc<World>) -> Option<Self> {
        matches!(self.map, Map::Random | Map::Storeys | Map::Level(_))
            .then(|| Self { map: Map::Level(world), ..self.clone() })
    }

    /// Builds the map and places the bodies.
    pub fn course(&self) -> Result<Course, Error> {
        let usual = match self.map {
            Map::Rooms => mixed::average()?,
            _ if self.view.is_some() => storeys::shape()?,
            _ if self.is_box => Shape::rect([2.0 * RADIUS; 2])?,
            _ => Shape::circle(RADIUS)?,
        };
        let shape = self.shape.unwrap_or(usual);
        let count =
            Error::require_body_count(self.bodies.unwrap_or_else(|| self.usual_bodies(shape)))?;
        let side = if self.call == Call::Crowd { crowd_side(count, shape) } else { self.side };
        if side > MAX_TILES_PER_SIDE && self.is_sized_by_crowd() {
            return Err(Error::other(format!(
                "a crowd of {count} bodies of this size needs a map of {side} x {side} tiles, \
                 and the most is {MAX_TILES_PER_SIDE} x {MAX_TILES_PER_SIDE}"
            )));
        }
        let mut world = match &self.map {
            Map::Random | Map::Padded => Arc::new(maps::random(side, SEED)?),
            Map::Layered => Arc::new(maps::layered(side, SEED)?),
            Map::OneWay => Arc::new(maps::one_way(side, SEED)?),
            Map::Platform => Arc::new(maps::platform(side)?),
            Map::Shapes => Arc::new(maps::shapes(side, SEED)?),
            Map::Open | Map::Wall => Arc::new(maps::open(side)?),
            Map::Rooms => return self.mixed_course(side, count),
            Map::Door => Arc::new(door::map(count, shape)?),
            Map::Storeys => Arc::new(storeys::map(side, SEED)?),
            Map::Level(world) => world.clone(),
        };
        let mut places = match self.map {
            Map::Door => scatter_in(&world, door::room(&world), shape, count, SEED)?,
            _ => scatter(&world, shape, count, SEED)?,
        };
        match self.map {
            Map::Wall | Map::Platform => {
                let level = side as f32 - 1.0 - shape.half_size().y - 0.01;
                places.iter_mut().for_each(|at| at.y = level);
            }
            Map::Padded => world = Arc::new(maps::padded(&world, 16 * side.min(1024), SEED)?),
            _ => {}
        }
        Ok(Course {
            workload: self.clone(),
            scene: Arc::new(bridge::scene_in(&world, self.view)?),
            bodies: places.into_iter().map(|place| Body::new(place, shape)).collect(),
            world,
            ways: None,
        })
    }

    /// The judge's scene has no layers, so depths are measured against the walls and not the water.
    fn mixed_course(&self, side: u32, count: usize) -> Result<Course, Error> {
        let dry = mixed::rooms(side)?;
        let scene = Arc::new(bridge::scene(&dry)?);
        let world = mixed::with_ponds(dry)?;
        let places = scatter(&world, self.shape.unwrap_or(mixed::largest()?), count, SEED)?;
        let body = |(index, place)| mixed::body(index, place, self.shape);
        Ok(Course {
            workload: self.clone(),
            scene,
            bodies: places.into_iter().enumerate().map(body).collect::<Result<_, _>>()?,
            ways: Some(Arc::new(Ways::new(&world))),
            world: Arc::new(world),
        })
    }

    fn is_sized_by_crowd(&self) -> bool {
        self.call == Call::Crowd && matches!(self.map, Map::Random | Map::Storeys | Map::Rooms)
    }

    /// A small level holds a smaller crowd.
    fn usual_bodies(&self, shape: Shape) -> usize {
        let (Map::Level(world), Call::Crowd) = (&self.map, self.call) else {
            return if self.is_door() { door::BODIES } else { Self::USUAL_BODIES };
        };
        let fitting = maps::floor_area(world) * CROWD_COVER / area(shape);
        (fitting as usize).clamp(2, Self::USUAL_BODIES)
    }

    /// Each body's keys for the steps of one round, in a side view.
    pub(super) fn keys(&self, round: u64, keys: &mut [Keys]) {
        let mut random = Pcg32::seed_from_u64(SEED << 32 | round);
        keys.fill_with(|| storeys::keys(self.step * self.fps as f32, &mut random));
    }

    /// The length of a step.
    pub(super) fn seconds(&self) -> f32 {
        self.fps.recip() as f32
    }

    /// Each body's motion for the steps of one round. A body's does not depend on how many follow.
    pub(super) fn motions(&self, round: u64, motions: &mut [Vec2]) {
        let mut random = Pcg32::seed_from_u64(SEED << 32 | round);
        for motion in motions {
            let heading = random_heading(&mut random);
            *motion = match self.map {
                Map::Wall | Map::Platform => {
                    Vec2::new(heading.x.signum(), 1.0).normalize() * self.step
                }
                _ => heading * self.step,
            };
        }
    }
}

fn area(shape: Shape) -> f64 {
    let corners = (4.0 - std::f64::consts::PI) * f64::from(shape.radius()).powi(2);
    shape.size().as_dvec2().element_product() - corners
}

fn crowd_side(bodies: usize, shape: Shape) -> u32 {
    let inside = bodies as f64 * area(shape) / CROWD_COVER / (1.0 - maps::SOLID_SHARE);
    (inside.sqrt().round() as u32).max(3) + 2
}

/// A [`Workload`] laid out: its map, and its bodies where they start. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Course {
    pub(super) workload: Workload,
    pub(super) world: Arc<World>,
    pub(super) scene: Arc<Scene>,
    pub(super) bodies: Arc<[Body]>,
    /// For `crowd-mixed`.
    ways: Option<Arc<Ways>>,
}

impl Course {
    /// The map.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The bodies, where they start.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// Whether its bodies make for a goal, and so need new motions on every step.
    pub(super) fn has_goal(&self) -> bool {
        matches!(self.workload.map, Map::Door | Map::Rooms)
    }

    /// Readies such a crowd for one step. Doing so twice changes nothing.
    pub(super) fn steer(
        &self,
        step: u64,
        runner: &mut Runner,
        motions: &mut [Vec2],
    ) -> Result<(), Error> {
        if self.ways.is_some() {
            let replaced = mixed::replaced(step, self.bodies.len());
            runner
                .place(&self.world, replaced.map(|index| (index, self.bodies[index].position)))?;
        }
        for (body, motion) in runner.bodies().iter().zip(motions) {
            let to_door = || door::heading(&self.world, body.position);
            *motion = self.ways.as_ref().map_or_else(to_door, |ways| ways.heading(body))
                * self.workload.step;
        }
        Ok(())
    }

    /// The resolver, built for the map, if it can move these bodies.
    pub(super) fn mover(&self, choice: &Choice) -> Result<Mover, Error> {
        let mover = choice.clone().in_view(self.workload.view).build(&self.world)?;
        if !mover.supports(&self.world, self.bodies[0].shape()) {
            return Err(Error::Unsupported(choice.entry().id().into()));
        }
        Ok(mover)
    }

    /// The course for a resolver too slow for all the bodies. A crowd's map shrinks with it.
    pub(super) fn with_fewer(&self, count: usize) -> Result<Self, Error> {
        if count >= self.bodies.len() {
            Ok(self.clone())
        } else if self.workload.is_sized_by_crowd() {
            self.workload.clone().with_bodies(count).course()
        } else {
            Ok(Self { bodies: self.bodies[..count].into(), ..self.clone() })
        }
    }
}
