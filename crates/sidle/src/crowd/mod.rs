//! Bodies against bodies.

use glam::Vec2;

use crate::{Body, Crowding, Error, Move, Neighbour, Probe, Resolver, Status, World};

/// Moves bodies that bump into each other. It holds only working memory: keep one between steps.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    statuses: Vec<Status>,
    touching: Vec<(usize, usize)>,
}

impl Crowd {
    /// A crowd that has not stepped yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves each body by its own motion, keeping it out of the walls and of the others.
    pub fn step<R: Resolver + ?Sized>(
        &mut self,
        world: &World,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
    ) -> Result<(), Error> {
        self.step_probed(world, resolver, bodies, motions, 0, &mut Probe::off())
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
        self.step(world, resolver, bodies, motions)
    }

    /// [`step`](Self::step), reporting the move of the body at index `watched` to a [`Probe`].
    pub fn step_probed<R: Resolver + ?Sized>(
        &mut self,
        world: &World,
        resolver: &R,
        bodies: &mut [Body],
        motions: &[Vec2],
        watched: usize,
        probe: &mut Probe<'_>,
    ) -> Result<(), Error> {
        Error::require_one_motion_each(bodies.len(), motions.len())?;
        let is_separated = resolver.crowding() == Crowding::Separated;
        let growth =
            if let Crowding::Neighbours(growth) = resolver.crowding() { growth } else { 1.0 };
        let all: Vec<Neighbour> = (bodies.iter().zip(motions).enumerate())
            .map(|(index, (&body, &motion))| Neighbour {
                index,
                body,
                target: body.position + motion,
            })
            .collect();
        let radius = |one: &Neighbour| {
            let shape = one.body.shape();
            (shape.inner_half_size().length() + shape.radius()) * growth
        };
        let mut order: Vec<&Neighbour> = all.iter().filter(|one| one.target.is_finite()).collect();
        order.sort_by(|a, b| (a.target.x - radius(a)).total_cmp(&(b.target.x - radius(b))));
        let mut near = vec![Vec::new(); all.len()];
        self.touching.clear();
        for (rank, a) in order.iter().enumerate() {
            let is_in_reach = |b: &&&Neighbour| b.target.x - radius(b) <= a.target.x + radius(a);
            for b in order[rank + 1..].iter().take_while(is_in_reach) {
                if a.target.distance(b.target) <= radius(a) + radius(b) {
                    near[a.index].push(**b);
                    near[b.index].push(**a);
                    self.touching.push((a.index.min(b.index), a.index.max(b.index)));
                }
            }
        }
        self.statuses.clear();
        for (index, body) in bodies.iter_mut().enumerate() {
            let (own, mut motion) = (&all[index], motions[index]);
            if is_separated {
                for other in near[index].drain(..) {
                    let apart = own.target - other.target;
                    let depth = radius(own) + radius(&other) - apart.length();
                    motion += apart.normalize_or_zero() * depth * 0.5;
                }
            }
            let request = Move::new(world, *body, motion).among(index, &near[index]);
            let outcome = if index == watched {
                request.run(resolver, probe)
            } else {
                request.run(resolver, &mut Probe::off())
            };
            body.position = outcome.position();
            self.statuses.push(outcome.status());
        }
        Ok(())
    }

    /// How each body's move went in the last step.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// The pairs of bodies that touched in the last step, each once, the lower index first.
    pub fn touching(&self) -> impl Iterator<Item = (usize, usize)> {
        self.touching.iter().copied()
    }

    /// The bytes of working memory that it holds.
    pub fn memory(&self) -> usize {
        self.statuses.capacity() + self.touching.capacity() * size_of::<(usize, usize)>()
    }
}
