//! The calls of [`World`] that move bodies with [`Sweep`].

use glam::Vec2;

use crate::geometry::Extent;
use crate::{Body, Error, Obstacle, Outcome, ShapeId, Sweep, World};

/// Sliding and carrying bodies.
impl World {
    /// Moves `body` by `motion`, sliding along what it meets: [`move_body`](Self::move_body) with
    /// [`Sweep::new`], and the position stored.
    ///
    /// ```
    /// use sidle::{Body, World};
    ///
    /// let world = World::from_rows(["...#"])?;
    /// let mut player = Body::circle([0.5, 0.5], 0.5)?;
    /// world.slide(&mut player, [9.0, 0.0]);
    /// assert_eq!(player.position.x, 2.5);
    /// # Ok::<(), sidle::Error>(())
    /// ```
    #[inline]
    pub fn slide(&self, body: &mut Body, motion: impl Into<Vec2>) -> Outcome {
        let outcome = self.move_body(&Sweep::new(), *body, motion);
        body.position = outcome.position();
        outcome
    }

    /// Moves a shape by `offset` together with the bodies that ride on it, as on a lift. Everything
    /// else still blocks them.
    pub fn carry<'b>(
        &mut self,
        id: ShapeId,
        offset: impl Into<Vec2>,
        riders: impl IntoIterator<Item = &'b mut Body>,
    ) -> Result<(), Error> {
        let offset = offset.into();
        let (outline, material) = self.stored(id)?;
        let (moved, material) = (outline.translated(offset)?, *material);
        self.without_shape(id, |world, outline| {
            let [before, after] = [outline, &moved].map(|it| Obstacle::shape(id, it, &material));
            for rider in riders {
                let motion = world.motion_of_rider(rider, &before, &after, offset);
                world.slide(rider, motion);
            }
        });
        self.set_shape(id, moved, material)
    }

    /// A lift and its rider are rounded to `f32` apart. Left to add up, that would sink the rider
    /// through a one-way lift, so one that touches the lift is put flush with it on each move.
    fn motion_of_rider(
        &self,
        rider: &Body,
        before: &Obstacle<'_>,
        after: &Obstacle<'_>,
        offset: Vec2,
    ) -> Vec2 {
        let start = rider.position.as_dvec2();
        let tolerance = self.tolerance_at(start);
        let extent = tolerance.thick_enough(Extent::of(rider.shape()));
        if before.separation(&extent, start).distance.abs() <= tolerance.touching() {
            let gap = after.separation(&extent, start + offset.as_dvec2());
            (offset.as_dvec2() - gap.normal * gap.distance).as_vec2()
        } else {
            offset
        }
    }
}
