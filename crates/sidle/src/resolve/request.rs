use glam::{IVec2, Vec2};

use crate::cast::{Caster, Filter, one_way};
use crate::limits::is_valid_move;
use crate::world::Cells;
use crate::{
    Body, Neighbour, Obstacle, ObstacleId, Outcome, Probe, Rect, Resolver, Shape, Status, World,
};

/// One body's wish to move, and all that a resolver may ask about its surroundings.
///
/// It shows only what can block this move: nothing outside the body's mask or ignored, no trigger,
/// and no one-way obstacle that the body is behind, inside or dropping through.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    pub(crate) world: &'a World,
    pub(crate) body: Body,
    motion: Vec2,
    index: usize,
    neighbours: &'a [Neighbour],
    ignored: &'a [ObstacleId],
}

impl<'a> Move<'a> {
    #[inline]
    pub(crate) fn new(world: &'a World, body: Body, motion: Vec2) -> Self {
        Self { world, body, motion, index: 0, neighbours: &[], ignored: &[] }
    }

    /// The same move, by the body at `index` of a crowd.
    #[inline]
    pub(crate) fn among(self, index: usize, neighbours: &'a [Neighbour]) -> Self {
        Self { index, neighbours, ..self }
    }

    /// Another move of the same body, in the same surroundings.
    #[inline]
    pub(crate) fn part(&self, position: Vec2, motion: Vec2) -> Self {
        Self { body: self.body.with_position(position), motion, ..*self }
    }

    #[inline]
    pub(crate) fn with_body(self, body: Body) -> Self {
        Self { body, ..self }
    }

    #[inline]
    pub(crate) fn ignoring(self, ignored: &'a [ObstacleId]) -> Self {
        Self { ignored, ..self }
    }

    #[inline(always)]
    pub(crate) fn filter(&self) -> Filter<'a> {
        Filter::of_body(&self.body, self.ignored)
    }

    /// Whether the body's mask alone says what it meets: no drop, no other body, nothing ignored.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.neighbours.is_empty() & self.filter().is_mask_only()
    }

    /// A caster for the body, were it at `position`.
    #[inline(always)]
    pub(crate) fn caster_at(&self, position: Vec2) -> Caster<'a> {
        let body = self.body.with_position(position);
        Caster::for_body(self.world, &body, self.neighbours, self.ignored)
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        is_valid_move(self.body.position, self.motion)
    }

    #[inline(always)]
    pub(crate) fn run<R: Resolver + ?Sized>(&self, resolver: &R, probe: &mut Probe<'_>) -> Outcome {
        if self.is_valid() {
            resolver.resolve(self, probe)
        } else {
            Outcome::new(self.position(), Status::Rejected)
        }
    }

    /// The body that moves.
    #[inline]
    pub fn body(&self) -> Body {
        self.body
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.body.shape()
    }

    /// Where its centre starts.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.body.position
    }

    /// The displacement asked for.
    #[inline]
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// Where it would end with nothing in the way.
    #[inline]
    pub fn target(&self) -> Vec2 {
        self.body.position + self.motion
    }

    /// Whether the body [drops](Body::with_drop) through one-way platforms on this move.
    #[inline]
    pub fn is_dropping(&self) -> bool {
        self.body.is_dropping()
    }

    /// The obstacles that this move [ignores](World::move_body_ignoring), for a resolver that keeps
    /// its own copy of the world. The other calls here leave them out already.
    #[inline]
    pub fn ignored(&self) -> &'a [ObstacleId] {
        self.ignored
    }

    /// Its index in its crowd: 0 when it is alone.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The bodies near it in its crowd. [`Resolver::crowding`] decides which.
    #[inline]
    pub fn neighbours(&self) -> &'a [Neighbour] {
        self.neighbours
    }

    /// A tile's width and height.
    #[inline]
    pub fn tile_size(&self) -> Vec2 {
        self.world.tile_size()
    }

    /// The cell that holds a point: the point divided by the tile size, rounded down.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.world.cell_at(point)
    }

    /// The blocking tile in a cell. Off the map that is a tile of the outside, unless the world is
    /// open.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Option<Obstacle<'a>> {
        let grid = &self.world.grid;
        let is_on_map = cell.cmpge(grid.origin).all() && cell.cmplt(grid.origin + grid.size).all();
        let id = if is_on_map { ObstacleId::Tile(cell) } else { ObstacleId::Outside };
        Some(Obstacle::rect(id, grid.cell_bounds(cell), grid.material(cell)))
            .filter(|tile| self.is_blocked_by(tile))
    }

    /// The blocking tiles of the map in the cells from `first` to `last`, both included, row by row
    /// from the top and left to right.
    #[inline]
    pub fn tiles_in(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = Obstacle<'a>> {
        let tiles = self.world.grid.tiles_in(Cells { min: first, max: last });
        Blocking { request: self, obstacles: tiles }
    }

    /// Whether [`others_near`](Self::others_near) may find anything: a far cheaper test than the
    /// search, for a resolver's inner loop.
    #[inline]
    pub fn may_have_others_near(&self, area: Rect) -> bool {
        !self.world.shapes.is_empty() || self.world.grid.is_outside_near(area)
    }

    /// The obstacles other than tiles whose bounds touch the area: shapes, then the outside.
    #[inline]
    pub fn others_near(&self, area: Rect) -> impl Iterator<Item = Obstacle<'a>> {
        let outside = self.world.grid.outside(area);
        self.world.shapes.near(area).chain(outside).filter(|other| self.is_blocked_by(other))
    }

    /// The obstacles whose bounds touch the area: tiles, then shapes, then the outside.
    #[inline]
    pub fn obstacles_near(&self, area: Rect) -> impl Iterator<Item = Obstacle<'a>> {
        self.world.obstacles_near(area).filter(|obstacle| self.is_blocked_by(obstacle))
    }

    /// Every obstacle in the world, found with no index: each tile of the map is visited in turn.
    pub fn every_obstacle(&self) -> impl Iterator<Item = Obstacle<'a>> {
        let everywhere = Rect { min: Vec2::MIN, max: Vec2::MAX };
        let outside = self.world.grid.outside(everywhere);
        let others = self.world.shapes.all().chain(outside);
        self.tiles_in(IVec2::MIN, IVec2::MAX)
            .chain(others.filter(|other| self.is_blocked_by(other)))
    }

    #[inline(always)]
    fn is_blocked_by(&self, obstacle: &Obstacle<'_>) -> bool {
        self.filter().blocks(obstacle)
            && (obstacle.material().facing().is_none()
                || one_way::is_facing(self.world, self.body, *obstacle))
    }
}

/// The obstacles that block a move. `Iterator::filter` is not inlined, which doubles a tile's cost.
struct Blocking<'r, 'a, I> {
    request: &'r Move<'a>,
    obstacles: I,
}

impl<'a, I: Iterator<Item = Obstacle<'a>>> Iterator for Blocking<'_, 'a, I> {
    type Item = Obstacle<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Obstacle<'a>> {
        loop {
            let obstacle = self.obstacles.next()?;
            if self.request.is_blocked_by(&obstacle) {
                return Some(obstacle);
            }
        }
    }
}
