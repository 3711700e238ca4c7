//! What is to be run: a level or a scenario, and the user's changes to it.

use std::sync::{Arc, OnceLock};

use sidle::{Body, Rect, Shape, Vec2, World};
use sidle_judge::Scene;
use sidle_lab::{Lifts, Scenario, SideView, bridge};

use super::edits::Edits;
use super::replay::Replay;
use super::tape::Script;
use crate::Error;
use crate::host::Host;
use crate::open::Opened;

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
    pub is_side_view: Option<bool>,
    pub edits: Edits,
}

#[derive(Debug)]
pub(crate) struct Setup {
    pub host: Host,
    pub opened: Opened,
    pub replay: Option<Arc<Replay>>,
    pub source: Source,
    /// A visit to a scenario leaves these as they were.
    pub level_changes: Changes,
    pub scenario_changes: Changes,
    pub has_right_of_way: bool,
    /// Kept while the view is from above.
    pub side_view: SideView,
}

/// All that the panes of a run share. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub host: Host,
    pub side_view: Option<SideView>,
    pub world: Arc<World>,
    /// Where they start. The first is the player.
    pub bodies: Arc<[Body]>,
    pub script: Script,
    pub lifts: Lifts,
    pub has_right_of_way: bool,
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
        let Changes { shape, bodies: count, start, is_side_view, ref edits } = *self.changes();
        let (level, most) = (&self.opened.level, self.host.max_bodies());
        if let Some(count) = count.filter(|count| !(1..=most).contains(count)) {
            return Err(Error::input(format!("the viewer shows 1 to {most} bodies, not {count}")));
        }
        let edited = |mut world| {
            edits.apply(&mut world);
            world
        };
        let body_shape = shape.map_or(Shape::circle(USUAL_RADIUS), Ok).map_err(Error::input)?;
        let mut lifts = Lifts::default();
        let (world, mut bodies, script) = match (self.source, &self.replay) {
            (Source::Scenario(scenario), _) => {
                let stage = scenario.stage(shape, count).map_err(Error::input)?;
                lifts = stage.lifts;
                (edited(stage.world), stage.bodies, Script::Scenario(stage.script))
            }
            (Source::Replay, Some(replay)) => {
                let spawn = replay.starts.is_empty().then(|| level.spawn());
                let starts = replay.starts.iter().copied().chain(spawn);
                let bodies = starts.map(|start| Body::new(start, body_shape));
                (edited(level.world().clone()), bodies.collect(), Script::Replay(replay.clone()))
            }
            _ => {
                let player = Body::new(start.unwrap_or(level.spawn()), body_shape);
                let world = edited(level.world().clone());
                let stage = sidle_lab::Stage::scattered(world, player, count.unwrap_or(1), 0)
                    .map_err(Error::input)?;
                (stage.world, stage.bodies, Script::Scenario(stage.script))
            }
        };
        bodies[0].position = start.unwrap_or(bodies[0].position);
        let is_made_so =
            matches!(self.source, Source::Scenario(scenario) if scenario.is_side_view());
        Ok(Stage {
            host: self.host,
            side_view: is_side_view.unwrap_or(is_made_so).then_some(self.side_view),
            extent: extent_of(&world),
            world: Arc::new(world),
            bodies: bodies.into(),
            script,
            lifts,
            has_right_of_way: self.has_right_of_way,
            scene: Arc::default(),
        })
    }
}

/// What the tiles, and any shapes that a body can reach, cover.
pub(crate) fn extent_of(world: &World) -> Rect {
    let reachable = world.shapes().filter(|_| world.is_open());
    reachable.fold(world.bounds(), |all, shape| all.union(shape.bounds()))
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
        let build =
            || bridge::scene_in(&self.world, self.side_view).map_err(|error| error.to_string());
        self.scene.get_or_init(build).as_ref().map_err(|cause| sidle_lab::Error::other(&**cause))
    }
}
