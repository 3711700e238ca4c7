//! Which obstacles one move can meet at all.

use glam::Vec2;

use super::one_way;
use crate::{Body, Layers, Material, Obstacle, ObstacleId};

/// The way that is up, unless a [`Platformer`](crate::Platformer) has another.
pub(crate) const UP: Vec2 = Vec2::NEG_Y;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter<'a> {
    pub mask: Layers,
    /// On a drop, the way that is up. One-way obstacles that face it are passed.
    pub drop: Option<Vec2>,
    pub ignored: &'a [ObstacleId],
}

impl<'a> Filter<'a> {
    #[inline(always)]
    pub fn of_mask(mask: Layers) -> Self {
        Self { mask, drop: None, ignored: &[] }
    }

    #[inline(always)]
    pub fn of_body(body: &Body, ignored: &'a [ObstacleId]) -> Self {
        Self { mask: body.mask(), drop: body.is_dropping().then_some(UP), ignored }
    }

    /// Whether the mask says it all.
    #[inline(always)]
    pub fn is_mask_only(&self) -> bool {
        self.drop.is_none() & self.ignored.is_empty()
    }

    /// Whether the obstacle can block the move, from one side or all.
    #[inline(always)]
    pub fn blocks(&self, obstacle: &Obstacle<'_>) -> bool {
        obstacle.material().blocks(self.mask)
            && (self.is_mask_only() || !self.passes(obstacle.id(), obstacle.material()))
    }

    /// Whether the move passes the obstacle, though it is in the mask.
    #[cold]
    pub fn passes(&self, id: ObstacleId, material: Material) -> bool {
        let faces_up = |(facing, up): (Vec2, Vec2)| one_way::faces(facing.into(), up.into());
        self.ignored.contains(&id) || material.facing().zip(self.drop).is_some_and(faces_up)
    }
}
