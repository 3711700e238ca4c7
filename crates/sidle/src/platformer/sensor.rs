//! Entries into triggers and exits from them, whatever moved.

use glam::{DVec2, Vec2};

use crate::cast::{Caster, Filter};
use crate::geometry::{EdgeBuffer, Extent, Ray, Tolerance};
use crate::limits::is_within_limits;
use crate::{Body, Material, Obstacle, ObstacleId, World};

/// A trigger that passes right through the body in one update is seen if it began within this many
/// tiles of it.
const WATCHED_TILES: f32 = 16.0;

/// Something that happened between a body and a trigger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SensorEvent {
    /// The body came to overlap this trigger, which is of this material.
    Entered(ObstacleId, Material),
    /// It stopped overlapping it, or the trigger is gone.
    Left(ObstacleId, Material),
}

/// Tells when one body enters and leaves triggers: once each, whether the body walked, was carried
/// or pushed, or the trigger moved. Each tile is a trigger of its own.
///
/// ```
/// use sidle::{Body, Material, ObstacleId, Sensor, SensorEvent, World};
///
/// let mut world = World::new(9, 1)?;
/// let spikes = Material::TRIGGER.with_tag(7);
/// world.set_tile([4, 0], spikes)?;
/// let (mut player, mut sensor) = (Body::circle([0.5, 0.5], 0.4)?, Sensor::new());
/// assert_eq!(sensor.update(&world, player).count(), 0);
///
/// world.slide(&mut player, [8.0, 0.0]);
/// let tile = ObstacleId::Tile([4, 0].into());
/// let events = [SensorEvent::Entered(tile, spikes), SensorEvent::Left(tile, spikes)];
/// assert!(sensor.update(&world, player).eq(events));
/// # Ok::<(), sidle::Error>(())
/// ```
///
/// It takes the body and each trigger to have gone straight since the last update. To roll a game
/// back, clone the sensor with the body.
#[derive(Clone, Debug, Default)]
pub struct Sensor {
    position: Option<Vec2>,
    inside: Vec<(ObstacleId, Material)>,
    /// Where the corner of each trigger shape near the body was.
    watched: Vec<(ObstacleId, Vec2)>,
    /// With the share of the way at which each happened.
    events: Vec<(f64, SensorEvent)>,
    /// Working memory: the triggers that the body was in.
    was_inside: Vec<(ObstacleId, Material)>,
}

impl Sensor {
    /// A sensor that has not seen its body yet. The first update enters all that the body is in.
    pub fn new() -> Self {
        Self::default()
    }

    /// The events since the last update, in the order in which they happened. A body whose position
    /// is not finite has none.
    pub fn update(
        &mut self,
        world: &World,
        body: Body,
    ) -> impl Iterator<Item = SensorEvent> + use<'_> {
        self.events.clear();
        if is_within_limits(body.position) {
            self.follow(world, body);
        }
        self.events.iter().map(|(_, event)| *event)
    }

    /// Has the next update take the body as put where it is, with no way there: for a respawn.
    pub fn teleport(&mut self) {
        self.position = None;
        self.watched.clear();
    }

    /// The triggers that the body was in at the last update.
    pub fn inside(&self) -> impl Iterator<Item = (ObstacleId, Material)> {
        self.inside.iter().copied()
    }

    fn follow(&mut self, world: &World, body: Body) {
        let end = body.position.as_dvec2();
        let start = self.position.replace(body.position).map_or(end, DVec2::from);
        let tolerance = world.tolerance_at(start.abs().max(end.abs()));
        let extent =
            Tolerance { slop: 2.0 * tolerance.touching() }.thick_enough(Extent::of(body.shape()));
        let way = Way { start, end, extent, tolerance };
        let is_sensed = |it: &Obstacle<'_>| {
            it.material().is_trigger() && it.material().layers().intersects(body.mask())
        };

        std::mem::swap(&mut self.inside, &mut self.was_inside);
        self.inside.clear();
        // Those that it was in, then those that may have moved, then the rest along its way.
        for rank in 0..self.was_inside.len() {
            let (id, material) = self.was_inside[rank];
            match world.obstacle(id).filter(|it| is_sensed(it) && it.material() == material) {
                Some(trigger) => self.pass(&way, &trigger, true),
                None => self.events.push((0.0, SensorEvent::Left(id, material))),
            }
        }
        let was_inside = std::mem::take(&mut self.was_inside);
        let is_new =
            |it: &Obstacle<'_>| is_sensed(it) && !was_inside.contains(&(it.id(), it.material()));
        for rank in 0..self.watched.len() {
            if let Some(trigger) = world.obstacle(self.watched[rank].0).filter(is_new) {
                self.pass(&way, &trigger, false);
            }
        }
        if world.has_triggers() {
            let (ray, length) = Ray::along(start, end - start);
            let mut caster =
                Caster::new(world, extent, tolerance, Filter::of_mask(body.mask()), &[]);
            caster.each_trigger_near(&ray, length, |trigger| {
                if is_new(trigger) && self.corner_of(trigger).is_none() {
                    self.pass(&way, trigger, false);
                }
            });
        }
        self.was_inside = was_inside;
        self.events.sort_by(|a, b| a.0.total_cmp(&b.0));

        self.watched.clear();
        if world.shapes.triggers > 0 {
            let area = body.bounds().grown(world.tile_size() * WATCHED_TILES);
            world.shapes.visit(area, |shape| {
                if is_sensed(&shape) {
                    self.watched.push((shape.id(), shape.bounds().min));
                }
            });
        }
    }

    /// Where the corner of a watched trigger was.
    fn corner_of(&self, trigger: &Obstacle<'_>) -> Option<Vec2> {
        let is_shape = matches!(trigger.id(), ObstacleId::Shape(_));
        is_shape.then(|| self.watched.iter().find(|it| it.0 == trigger.id()))?.map(|it| it.1)
    }

    /// Notes what happened with one trigger, which the body had or had not entered.
    fn pass(&mut self, way: &Way, trigger: &Obstacle<'_>, was_inside: bool) {
        let corner = trigger.bounds().min;
        let shift = corner.as_dvec2() - self.corner_of(trigger).unwrap_or(corner).as_dvec2();
        let (start, mut buffer) = (way.start + shift, EdgeBuffer::new());
        let sum = trigger.grown(&way.extent, &mut buffer);
        // It enters deeper than it leaves, so that rounding at the edge makes no events.
        let depth = way.tolerance.touching() * if was_inside { 1.0 } else { 2.0 };
        let is_inside = sum.separation(way.end).distance < -depth;
        let (ray, length) = Ray::along(start, way.end - start);
        let crossing = sum.span(&ray, length, depth).filter(|(enter, leave)| leave > enter);
        let (enter, leave) = crossing.map_or((1.0, 0.0), |(a, b)| (a / length, b / length));

        let (id, material) = (trigger.id(), trigger.material());
        let has_entered = !was_inside && (is_inside || crossing.is_some());
        if has_entered {
            self.events.push((enter, SensorEvent::Entered(id, material)));
        }
        if is_inside {
            self.inside.push((id, material));
        } else if was_inside || has_entered {
            self.events.push((leave, SensorEvent::Left(id, material)));
        }
    }
}

/// The body's way since the last update.
struct Way {
    start: DVec2,
    end: DVec2,
    extent: Extent,
    tolerance: Tolerance,
}
