use glam::{DVec2, IVec2};

use crate::geometry::{EdgeBuffer, Extent, Face, MinkowskiSum, RoundBox, Separation};
use crate::world::Cells;
use crate::{Contact, Material, Neighbour, Obstacle, ObstacleId, Rect, World};

/// A convex piece of the world: a rectangle of tiles, a shape, a side of the outside, or a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider<'a> {
    /// A rectangle of tiles has the id of its top-left one.
    pub obstacle: Obstacle<'a>,
    /// Only a body is round.
    pub radius: f32,
}

impl<'a> Collider<'a> {
    #[inline(always)]
    pub fn new(obstacle: Obstacle<'a>) -> Self {
        Self { obstacle, radius: 0.0 }
    }

    #[inline(always)]
    pub fn of_tiles(world: &World, Cells { min, max }: Cells, material: &'a Material) -> Self {
        let tile = world.tile_size();
        let bounds = Rect { min: min.as_vec2() * tile, max: (max + 1).as_vec2() * tile };
        Self::new(Obstacle::rect(ObstacleId::Tile(min), bounds, material))
    }

    #[inline]
    pub fn of_body(Neighbour { index, body, .. }: &Neighbour) -> Self {
        let inner = Rect::around(body.position, body.shape().inner_half_size());
        let obstacle = Obstacle::rect(ObstacleId::Body(*index), inner, &Material::SOLID);
        Self { obstacle, radius: body.shape().radius() }
    }

    #[inline]
    pub fn sum<'b>(&self, body: &Extent, buffer: &'b mut EdgeBuffer) -> MinkowskiSum<'b>
    where
        'a: 'b,
    {
        self.obstacle.grown(&self.rounded(body), buffer)
    }

    /// The [`sum`](Self::sum) of one that is no polygon.
    #[inline(always)]
    pub fn box_sum(&self, body: &Extent) -> RoundBox {
        self.obstacle.grown_bounds(&self.rounded(body))
    }

    #[inline]
    pub fn separation(&self, body: &Extent, position: DVec2) -> Separation {
        self.obstacle.separation(&self.rounded(body), position)
    }

    /// A line that has the whole sum behind it, as near to `position` as there is.
    #[inline(always)]
    pub fn separating_line(&self, body: &Extent, position: DVec2) -> Face {
        self.obstacle.separating_line(&self.rounded(body), position)
    }

    #[inline(always)]
    fn rounded(&self, body: &Extent) -> Extent {
        Extent { radius: body.radius + f64::from(self.radius), ..*body }
    }

    /// The point of its sum that is furthest in a unit direction.
    pub fn support(&self, body: &Extent, direction: DVec2) -> DVec2 {
        let vertices = self.obstacle.vertices().map(DVec2::from);
        let furthest = vertices.max_by(|a, b| (*a - *b).dot(direction).total_cmp(&0.0));
        furthest.unwrap_or_default()
            + body.half.copysign(direction)
            + direction * self.rounded(body).radius
    }

    /// The side on which it blocks, if it is one-way.
    #[inline]
    pub fn facing(&self) -> Option<DVec2> {
        self.obstacle.material().facing().map(|facing| facing.as_dvec2())
    }

    #[inline]
    pub fn is(&self, other: &Collider<'_>) -> bool {
        self.obstacle.is(&other.obstacle)
    }

    /// If it is a rectangle of tiles, the one of them that is nearest to `position`.
    #[inline]
    pub fn cell_nearest(&self, world: &World, position: DVec2) -> Option<IVec2> {
        let ObstacleId::Tile(first) = self.obstacle.id() else { return None };
        let tile = world.tile_size().as_dvec2();
        let count = (self.obstacle.bounds().size().as_dvec2() / tile + 0.5).as_ivec2();
        let past_first = (position / tile - first.as_dvec2()).as_ivec2();
        Some(first + past_first.min(count - 1).max(IVec2::ZERO))
    }

    /// The contact of a body at `position` with it. Of tiles, that names the nearest.
    #[inline(always)]
    pub fn contact(&self, world: &World, body: &Extent, position: DVec2, normal: DVec2) -> Contact {
        let obstacle = self.cell_nearest(world, position).map_or(self.obstacle, |cell| {
            Obstacle::rect(ObstacleId::Tile(cell), world.cell_bounds(cell), &Material::SOLID)
        });
        let point = obstacle.touch_point(body, position, normal, self.radius.into());
        Contact::new(obstacle.id(), point, normal.as_vec2())
    }
}
