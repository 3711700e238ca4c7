use glam::Vec2;

use crate::{Body, Move, Probe, Resolver, Status, World};

/// Many bodies to move at once, each by its own motion. See [`Resolver::resolve_batch`].
#[derive(Debug)]
pub struct Batch<'a> {
    pub(crate) world: &'a World,
    pub(crate) members: Members<'a>,
    pub(crate) motions: &'a [Vec2],
    /// For a crowd: filled in for the bodies that are resolved one by one.
    statuses: Option<&'a mut [Status]>,
}

#[derive(Debug)]
pub(crate) enum Members<'a> {
    Bodies(&'a mut [Body]),
    Copies(Body, &'a mut [Vec2]),
}

impl<'a> Batch<'a> {
    pub(crate) fn of_bodies(world: &'a World, bodies: &'a mut [Body], motions: &'a [Vec2]) -> Self {
        Self { world, members: Members::Bodies(bodies), motions, statuses: None }
    }

    pub(crate) fn of_positions(
        world: &'a World,
        body: Body,
        positions: &'a mut [Vec2],
        motions: &'a [Vec2],
    ) -> Self {
        Self { world, members: Members::Copies(body, positions), motions, statuses: None }
    }

    pub(crate) fn with_statuses(self, statuses: &'a mut [Status]) -> Self {
        Self { statuses: Some(statuses), ..self }
    }

    /// The number of bodies.
    #[inline]
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.motions.is_empty()
    }

    /// One body's move, or `None` if it is rejected and the body must stay put.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn request(&self, index: usize) -> Option<Move<'a>> {
        let body = match &self.members {
            Members::Bodies(bodies) => bodies[index],
            Members::Copies(body, positions) => body.with_position(positions[index]),
        };
        Some(Move::new(self.world, body, self.motions[index])).filter(Move::is_valid)
    }

    /// Records where one body ends.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn set_position(&mut self, index: usize, position: Vec2) {
        match &mut self.members {
            Members::Bodies(bodies) => bodies[index].position = position,
            Members::Copies(_, positions) => positions[index] = position,
        }
    }

    #[inline]
    pub(crate) fn resolve_one<R: Resolver + ?Sized>(&mut self, resolver: &R, index: usize) {
        if let Some(request) = self.request(index) {
            let outcome = resolver.resolve(&request, &mut Probe::off());
            self.set_position(index, outcome.position());
            if let Some(statuses) = &mut self.statuses {
                statuses[index] = outcome.status();
            }
        }
    }
}
