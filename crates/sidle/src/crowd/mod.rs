//! Bodies against bodies.
//!
//! [`Crowd::run`] is one step from top to bottom. Under most resolvers its main part is [`step`]:
//! the [`broad_phase`], then the [`solver`], with every move made among the
//! [`solids`]. A resolver that meets its neighbours itself gets the [`resolver_step`].

mod broad_phase;
mod contacts;
mod dash;
mod form;
mod index;
mod neighbours;
mod resolver_step;
mod right_of_way;
mod solids;
mod solver;
mod step;
mod workers;

use glam::Vec2;

use crate::limits::is_within_limits;
use crate::{Body, Contact, Crowding, Error, Probe, Resolver, Status, World};
use contacts::Contacts;
use dash::Dashes;
pub use index::BodyIndex;
use resolver_step::ResolverStep;
use right_of_way::RightOfWay;
use step::Separation;
use workers::{Workers, bytes, fit};

/// Moves bodies that bump into each other, with any resolver.
///
/// The bodies stay in your own slice. A crowd holds only working memory, so keep one between steps
/// to save allocating it. No step depends on an earlier one: to roll back, restore the bodies.
///
/// ```
/// use sidle::{Body, Crowd, Sweep, Vec2, World};
///
/// let world = World::from_rows(["......#"])?;
/// let player = Body::circle([0.5, 0.5], 0.5)?.with_weight(10.0)?;
/// let zombie = Body::circle([2.5, 0.5], 0.5)?;
/// let mut bodies = [player, zombie];
///
/// let mut crowd = Crowd::new();
/// for _ in 0..60 {
///     crowd.step(&world, &Sweep::new(), &mut bodies, &[Vec2::new(0.1, 0.0), Vec2::ZERO])?;
/// }
/// // The player has shoved the zombie to the wall, and not into it.
/// assert_eq!(bodies[1].position.x, 5.5);
/// assert_eq!(crowd.touching().collect::<Vec<_>>(), [(0, 1)]);
/// # Ok::<(), sidle::Error>(())
/// ```
///
/// A body gives way to those whose [layers](Body::with_layers) are in its [mask](Body::with_mask),
/// the lighter one more. An [immovable](Body::immovable) body is a wall to the others. Bodies are a
/// little soft to each other under pressure, but every push is a move among the walls, so with
/// [`Sweep`](crate::Sweep) none is ever pushed into a wall.
#[derive(Clone, Default)]
pub struct Crowd {
    statuses: Vec<Status>,
    dashes: Dashes,
    separation: Separation,
    resolver_step: ResolverStep,
    right_of_way: Option<RightOfWay>,
    contacts: Option<Contacts>,
}

#[derive(Clone, Copy)]
struct Step<'a> {
    world: &'a World,
    motions: &'a [Vec2],
    workers: Workers<'a>,
}

/// The body whose own move is reported.
struct Watch<'a, 'p> {
    index: usize,
    probe: &'a mut Probe<'p>,
}

impl Crowd {
    /// A crowd that has not stepped yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same crowd, with or without right of way, which keeps doors from clogging and lets
    /// streams pass through each other. Off by default.
    ///
    /// Of two walking bodies that touch, the one that is behind waits for a step, and two that meet
    /// head-on step aside, keep right, or take turns at a door. A body that gives way is
    /// [blocked](Status::Blocked). It still shoves one that stands still, or that comes at it with
    /// under a quarter of its weight and has room to be shoved.
    ///
    /// If the resolver [only slides](Resolver::only_slides), a body that creeps along a wall towards
    /// an opening also goes there at full speed.
    #[must_use]
    pub fn with_right_of_way(self, is_on: bool) -> Self {
        Self { right_of_way: is_on.then(RightOfWay::default), ..self }
    }

    /// The same crowd, with or without a record of [`contacts`](Self::contacts). Off by default,
    /// when it costs nothing. It never changes where a body ends.
    #[must_use]
    pub fn with_contacts(self, is_on: bool) -> Self {
        Self { contacts: is_on.then(Contacts::default), ..self }
    }

    /// Moves each body by its own motion, keeping it out of the walls and of the others.
    ///
    /// A body whose position is not finite is [rejected](Status::Rejected), and the others move as
    /// if it were not there. One whose motion is not finite is rejected and stands still.
    ///
    /// # Errors
    /// If there is not one motion for each body, or the bodies are past
    /// [`MAX_BODIES`](crate::limits::MAX_BODIES). Nothing moves then.
    pub fn step<R: Resolver + ?Sized>(
        &mut self,
        world: &World,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        self.run(Step { world, motions, workers: Workers::Serial(&resolver) }, bodies, None)
    }

    /// [`step`](Self::step) on rayon's threads, with the same result to the bit.
    #[cfg(feature = "rayon")]
    pub fn par_step<R: Resolver + Sync + ?Sized>(
        &mut self,
        world: &World,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        if bodies.len() <= workers::chunk_len(bodies.len()) {
            return self.step(world, resolver, bodies, motions);
        }
        // From inside the pool, the stages of a step hand over work without waking any thread.
        rayon::scope(|_| {
            self.run(Step { world, motions, workers: Workers::Parallel(&resolver) }, bodies, None)
        })
    }

    /// [`step`](Self::step), reporting the own move of the body at index `watched` to a [`Probe`].
    /// The pushes that follow it are not reported, nor is anything if there is no such body.
    pub fn step_probed<R: Resolver + ?Sized>(
        &mut self,
        world: &World,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
        watched: usize,
        probe: &mut Probe<'_>,
    ) -> Result<(), Error> {
        let watch = (watched < bodies.len()).then_some(Watch { index: watched, probe });
        self.run(Step { world, motions, workers: Workers::Serial(&resolver) }, bodies, watch)
    }

    /// How each body's move went in the last step. One that others pushed off its course is
    /// [blocked](Status::Blocked).
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// The pairs of bodies that touched in the last step, by index: each once, the lower first.
    ///
    /// Where dozens of bodies lie on top of each other, only some of their pairs are listed.
    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        self.dashes.touching_with(self.separation.touching()).chain(self.resolver_step.touching())
    }

    /// What each body met in the last step, with its index and in the order of those. There is
    /// nothing unless the crowd was made [`with_contacts`](Self::with_contacts).
    ///
    /// A body has first the walls and immovable bodies that it ends against, and any others that it
    /// met on a move that nobody disturbed. Then come the triggers that it entered, whether it
    /// walked or was pushed.
    ///
    /// ```
    /// use sidle::{Body, Crowd, Material, Sweep, Vec2, World};
    ///
    /// let mut world = World::new(8, 3)?;
    /// world.set_tile([2, 1], Material::TRIGGER)?;
    /// let mut bodies = [Body::circle([0.5, 1.5], 0.5)?, Body::circle([1.5, 1.5], 0.5)?];
    /// let mut crowd = Crowd::new().with_contacts(true);
    /// crowd.step(&world, &Sweep::new(), &mut bodies, &[Vec2::new(0.1, 0.0), Vec2::ZERO])?;
    /// let (shoved, contact) = crowd.contacts().next().unwrap();
    /// assert!(shoved == 1 && contact.is_trigger);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn contacts(&self) -> impl Iterator<Item = (usize, Contact)> {
        self.contacts.iter().flat_map(Contacts::iter)
    }

    /// The bytes of working memory that it holds.
    pub fn memory(&self) -> usize {
        bytes(&self.statuses)
            + self.dashes.memory()
            + self.separation.memory()
            + self.resolver_step.memory()
            + self.right_of_way.as_ref().map_or(0, RightOfWay::memory)
            + self.contacts.as_ref().map_or(0, Contacts::memory)
    }

    fn run(
        &mut self,
        step: Step<'_>,
        bodies: &mut [Body],
        watch: Option<Watch<'_, '_>>,
    ) -> Result<(), Error> {
        Error::require_one_motion_each(bodies.len(), step.motions.len())?;
        self.statuses.clear();
        fit(&mut self.statuses, bodies.len(), || Status::Clear);
        self.dashes.clear();
        self.separation.clear();
        self.resolver_step.clear();
        if let Some(contacts) = &mut self.contacts {
            contacts.note_starts(bodies);
        }
        let asked = step.motions;
        let motions = self.right_of_way.as_mut().map_or(asked, |rule| rule.decide(step, bodies));
        let step = Step { motions, ..step };
        match step.workers.resolver().crowding() {
            Crowding::Separated => {
                let motions = self.dashes.run(step, bodies);
                self.separation.step(Step { motions, ..step }, bodies, &mut self.statuses, watch);
                self.dashes.merge_statuses(&mut self.statuses);
            }
            Crowding::Neighbours(growth) => {
                self.resolver_step.step(step, growth, bodies, &mut self.statuses, watch);
            }
        }
        if let Some(contacts) = &mut self.contacts {
            contacts.collect(step, self.separation.solids(), bodies);
        }
        if let Some(rule) = &self.right_of_way {
            rule.mark_blocked(asked, &mut self.statuses);
        }
        Ok(())
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Crowd").field("bodies", &self.statuses.len()).finish_non_exhaustive()
    }
}

/// Whether a body is anywhere at all.
#[inline]
fn is_placed(body: &Body) -> bool {
    is_within_limits(body.position)
}

/// `a != b`, without its branches.
#[inline]
fn differs(a: Vec2, b: Vec2) -> bool {
    (a - b).abs().element_sum() > 0.0
}

#[inline]
fn meets(body: &Body, other: &Body) -> bool {
    body.mask().intersects(other.layers())
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::simd::IS_PORTABLE;
    use crate::{Shape, Sweep};

    /// The public calls reach only the widest lanes that this processor has.
    #[test]
    fn the_portable_lanes_give_the_same_bits() {
        let run = |is_portable: bool| {
            IS_PORTABLE.set(is_portable);
            let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(3);
            let world = World::from_fn(40, 40, |_, _| rng.random_bool(0.1)).unwrap();
            let mut vector = || Vec2::new(rng.random(), rng.random());
            let mut body = |at: usize| {
                let size = 0.2 + 0.7 * vector();
                let shape = Shape::rounded(size, [0.0, 0.2, 0.5][at % 3] * size.min_element());
                let body = Body::new(
                    if at < 50 { Vec2::splat(9.0) } else { 40.0 * vector() },
                    shape.unwrap(),
                );
                if at % 20 == 19 {
                    body.immovable()
                } else {
                    body.with_weight([1.0, 3.0, 9.0, 99.0][at % 4]).unwrap()
                }
            };
            let mut bodies: Vec<_> = (0..2000).map(&mut body).collect();
            let motions: Vec<_> =
                (0..2000).map(|at| (vector() - 0.5) * 0.1 * f32::from(at % 7 != 0)).collect();
            let mut crowd = Crowd::new();
            for _ in 0..20 {
                crowd.step(&world, &Sweep::new(), &mut bodies, &motions).unwrap();
            }
            let bits: Vec<_> =
                bodies.iter().map(|it| it.position.to_array().map(f32::to_bits)).collect();
            let mut index = BodyIndex::new();
            index.update(&bodies);
            let shot = |(body, motion): (&Body, &Vec2)| {
                (Body::circle(body.position + 20.0 * motion, 0.1).unwrap(), 50.0 * motion)
            };
            let hits: Vec<_> =
                index.cast_bodies(&world, bodies.iter().zip(&motions).map(shot)).collect();
            (bits, crowd.touching().collect::<Vec<_>>(), hits)
        };
        assert!(run(true) == run(false));
    }
}
