//! Named scenes that play themselves, for the tests, the viewer and the reports alike.

mod crowds;
mod faults;
mod script;
mod side;

use sidle::{Body, Rect, Shape, World};
use sidle_judge::FaultKind;

pub(crate) use faults::walled;
pub use script::Script;
use script::Steering;
pub(crate) use script::random_heading;

use crate::scatter::{extent, free_places, scatter_in};
use crate::{Error, Lifts};

/// A level, bodies and scripted input that show one thing.
#[derive(Debug)]
pub struct Scenario {
    name: &'static str,
    watch: &'static str,
    cast: Cast,
}

#[derive(Debug)]
enum Cast {
    /// The fault that it provokes, and the stage for its usual body.
    Alone(FaultKind, fn() -> Result<Stage, Error>),
    /// The same, in a side view. What goes wrong with a lift is no kind of fault.
    Side(Option<FaultKind>, fn() -> Result<Stage, Error>),
    /// The usual number of bodies, and the stage for any number.
    Crowd(usize, fn(Shape, usize) -> Result<Stage, Error>),
}

/// A scenario made ready to run. The first body is the player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The level.
    pub world: World,
    /// The bodies, where they start.
    pub bodies: Vec<Body>,
    /// Their input.
    pub script: Script,
    /// What moves in it.
    pub lifts: Lifts,
}

/// Of the bodies in a crowd scenario, in tiles: one fits a one-tile door, and two do not.
const CROWD_RADIUS: f32 = 0.4;

impl Scenario {
    /// Every scenario: those for one body, from above and from the side, then the crowds.
    pub fn all() -> &'static [Self] {
        static ALL: std::sync::LazyLock<Vec<Scenario>> = std::sync::LazyLock::new(|| {
            faults::SCENARIOS.into_iter().chain(side::SCENARIOS).chain(crowds::SCENARIOS).collect()
        });
        &ALL
    }

    /// The scenario of this name.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        (Self::all().iter().find(|scenario| scenario.name == name))
            .ok_or_else(|| Error::unknown("scenario", name, Self::all().iter().map(Self::name)))
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence on what to watch.
    pub fn watch(&self) -> &'static str {
        self.watch
    }

    /// The kind of fault that it is made to provoke. The crowds and the lifts have none.
    pub fn fault(&self) -> Option<FaultKind> {
        match self.cast {
            Cast::Alone(fault, _) => Some(fault),
            Cast::Side(fault, _) => fault,
            Cast::Crowd(..) => None,
        }
    }

    /// Whether it is made for many bodies.
    pub fn is_crowd(&self) -> bool {
        matches!(self.cast, Cast::Crowd(..))
    }

    /// Whether it is made for a side view, and so is played by [keys](Script::keys).
    pub fn is_side_view(&self) -> bool {
        matches!(self.cast, Cast::Side(..))
    }

    /// Makes it ready to run, with its own shape and number of bodies unless others are given.
    ///
    /// A crowd's level grows to fit. In a scenario for one body, the others wander about.
    pub fn stage(&self, shape: Option<Shape>, bodies: Option<usize>) -> Result<Stage, Error> {
        let bodies = bodies.map(|count| Error::require_body_count(count.max(1))).transpose()?;
        match self.cast {
            Cast::Crowd(usual, stage) => {
                stage(shape.unwrap_or(Shape::circle(CROWD_RADIUS)?), bodies.unwrap_or(usual))
            }
            Cast::Alone(_, stage) | Cast::Side(_, stage) => {
                let Stage { world, bodies: cast, script, lifts } = stage()?;
                let player = shape.map_or(cast[0], |shape| cast[0].with_shape(shape));
                let stage = Stage::scattered(world, player, bodies.unwrap_or(1), 0)?;
                Ok(Stage {
                    script: Script { others: stage.script.others, ..script },
                    lifts,
                    ..stage
                })
            }
        }
    }
}

impl Stage {
    fn new(world: World, bodies: Vec<Body>, script: Script) -> Self {
        Self { world, bodies, script, lifts: Lifts::default() }
    }

    /// A crowd on any level: the player, standing still, and copies of it that wander nearby, for
    /// `count` bodies in all.
    pub fn scattered(world: World, player: Body, count: usize, seed: u64) -> Result<Self, Error> {
        let others = Error::require_body_count(count)?.saturating_sub(1);
        let (shape, level) = (player.shape(), extent(&world));
        let holds_level = |area: Rect| area.contains(level.min) && area.contains(level.max);

        // Widen the area until it has two places for each body, so that they meet but can move.
        let mut reach = shape.size().max(world.tile_size() / 8.0) * (count as f32).sqrt().max(1.0);
        let area = loop {
            let area = Rect::around(player.position, reach);
            if holds_level(area) || !reach.is_finite() {
                break if world.is_open() { area } else { level };
            }
            if free_places(&world, area, shape, 2 * others, seed).len() == 2 * others {
                break area;
            }
            reach *= 1.5;
        };

        let mut places = scatter_in(&world, area, shape, if others > 0 { count } else { 0 }, seed)?;
        let is_on_player = |place: &_| shape.bounds_at(*place).overlaps(player.bounds());
        places.sort_by_key(is_on_player);
        let crowd = places.into_iter().take(others).map(|place| player.with_position(place));
        let bodies = [player].into_iter().chain(crowd).collect();
        let script = Script::player([([0.0, 0.0], 10.0)]).with_others(Steering::Wander { seed });
        Ok(Self::new(world, bodies, script))
    }
}
