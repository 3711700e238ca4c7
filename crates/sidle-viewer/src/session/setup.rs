//! What is to be run: a level or a scenario, and the user's changes to it.

use std::sync::{Arc, OnceLock};

use sidle::{Body, Rect, Shape, Vec2, World};
use sidle_judge::Scene;
use sidle_lab::{Scenario, bridge};
use sidle_levels::Level;

use super::MAX_BODIES;
use super::edits::Edits;
use super::replay::Replay;
use super::tape::Script;
use crate::Error;

/// In tiles: it fits a one-tile door with a little to spare.
const USUAL_RADIUS: f32 = 0.4;

/// Where the input comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Keys,
    Scenario(&'static Scenario),
    Replay,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keys => "free play",
            Self::Scenario(scenario) => scenario.name(),
            Self::Replay => "replay",
        }
    }
}

/// What the user has changed. `None` leaves a thing as the level or scenario has it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub shape: Option<Shape>,
    pub bodies: Option<usize>,
    pub start: Option<Vec2>,
    pub edits: Edits,
}

#[derive(Debug)]
pub(crate) struct Setup {
    pub level: Level,
    pub replay: Option<Arc<Replay>>,
    pub source: Source,
    /// A visit to a scenario leaves these as they were.
    pub level_changes: Changes,
    pub scenario_changes: Changes,
    pub has_right_of_way: bool,
}

/// All that the panes of a run share. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub world: Arc<World>,
    /// Where they start. The first is the player.
    pub bodies: Arc<[Body]>,
    pub script: Script,
    pub has_right_of_way: bool,
    /// What the tiles, and any shapes that a body can reach, cover.
    pub extent: Rect,
    scene: Arc<OnceLock<Result<Scene, String>>>,
}

impl Setup {
    pub fn changes(&self) -> &Changes {
        match self.source {
            Source::Scenario(_) => &self.scenario_changes,
            _ => &self.level_changes,
        }
    }

    pub fn changes_mut(&mut self) -> &mut Changes {
        match self.source {
            Source::Scenario(_) => &mut self.scenario_changes,
            _ => &mut self.level_changes,
        }
    }

    pub fn stage(&self) -> Result<Stage, Error> {
        let Changes { shape, bodies: count, start, ref edits } = *self.changes();
        if let Some(count) = count.filter(|count| !(1..=MAX_BODIES).contains(count)) {
            return Err(Error::input(format!(
                "the viewer shows 1 to {MAX_BODIES} bodies, not {count}"
            )));
        }
        let edited = |mut world| {
            edits.apply(&mut world);
            world
        };
        let body_shape = shape.map_or(Shape::circle(USUAL_RADIUS), Ok).map_err(Error::input)?;
        let (world, mut bodies, script) = match (self.source, &self.replay) {
            (Source::Scenario(scenario), _) => {
                let stage = scenario.stage(shape, count).map_err(Error::input)?;
                (edited(stage.world), stage.bodies, Script::Scenario(stage.script))
            }
            (Source::Replay, Some(replay)) => {
                let bodies = replay.starts.iter().map(|&start| Body::new(start, body_shape));
                (
                    edited(self.level.world().clone()),
                    bodies.collect(),
                    Script::Replay(replay.clone()),
                )
            }
            _ => {
                let player = Body::new(start.unwrap_or(self.level.spawn()), body_shape);
                let world = edited(self.level.world().clone());
                let stage = sidle_lab::Stage::scattered(world, player, count.unwrap_or(1), 0)
                    .map_err(Error::input)?;
                (stage.world, stage.bodies, Script::Scenario(stage.script))
            }
        };
        bodies[0].position = start.unwrap_or(bodies[0].position);
        let reachable = world.shapes().filter(|_| world.is_open());
        let extent = reachable.fold(world.bounds(), |all, shape| all.union(shape.bounds()));
        Ok(Stage {
            world: Arc::new(world),
            bodies: bodies.into(),
            script,
            has_right_of_way: self.has_right_of_way,
            extent,
            scene: Arc::default(),
        })
    }
}

impl Stage {
    pub fn is_crowd(&self) -> bool {
        self.bodies.len() > 1
    }

    pub fn set_world(&mut self, world: World) {
        (self.world, self.scene) = (Arc::new(world), Arc::default());
    }

    pub fn set_start(&mut self, position: Vec2) {
        Arc::make_mut(&mut self.bodies)[0].position = position;
    }

    /// The world as the judge sees it. The first pane to ask builds it, off the window's thread.
    pub fn scene(&self) -> Result<&Scene, sidle_lab::Error> {
        let build = || bridge::scene(&self.world).map_err(|error| error.to_string());
        self.scene.get_or_init(build).as_ref().map_err(|cause| sidle_lab::Error::other(&**cause))
    }
}
