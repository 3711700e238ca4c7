//! Short moves of small circles and boxes among plain tiles.
//!
//! Such a body can touch only the four tiles round one vertex of the grid, and the grid keeps a
//! byte for each vertex that says which of them are walls. So a move is one or two loads and some
//! arithmetic, with no loop. It is written without branches: the compiler turns these same
//! functions into vector code for [`lanes`](super::lanes), which is why both give the same bits.

use glam::{IVec2, Vec2, Vec4};

use super::tolerance::slop;

use crate::world::grid::{Grid, vertex};
use crate::{Body, Layers, Move, World};

/// Adding this to an `f32` under 2²² rounds it to a whole number, which is then in its low bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// A body has to reach this many slops from its centre, or rounding could carry it over an edge.
pub(super) const LEAST_SLOPS: f32 = 8.0;

/// One axis of the grid.
#[derive(Clone, Copy)]
struct Axis {
    tile: f32,
    tiles_per_unit: f32,
    /// The bits of the first vertex's number plus [`ROUNDER`].
    first: u32,
    tiles: u32,
}

impl Axis {
    /// The nearest grid line: its number from the map's edge, and its coordinate.
    #[inline(always)]
    fn nearest(&self, coordinate: f32) -> (u32, f32) {
        let rounded = coordinate * self.tiles_per_unit + ROUNDER;
        (rounded.to_bits().wrapping_sub(self.first), (rounded - ROUNDER) * self.tile)
    }
}

/// What the kernels need to know of the grid.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    x: Axis,
    y: Axis,
    shorter_side: f32,
}

/// The index that [`Frame::index`] gives off the map.
const NOWHERE: u32 = u32::MAX;

impl Frame {
    /// `None` if the vertices' bytes do not tell the whole truth about the world.
    #[inline(always)]
    pub fn of(world: &World) -> Option<Self> {
        let Grid { tile_size, tiles_per_unit, origin, size, .. } = world.grid;
        let axis = |i: usize| Axis {
            tile: tile_size[i],
            tiles_per_unit: tiles_per_unit[i],
            first: ROUNDER.to_bits().wrapping_add_signed(origin[i]),
            tiles: size[i] as u32,
        };
        let shorter_side = pick(tile_size.x < tile_size.y, tile_size.x, tile_size.y);
        (world.shapes.unmarked == 0).then(|| Self { x: axis(0), y: axis(1), shorter_side })
    }

    #[inline(always)]
    pub fn index(&self, point: Vec2) -> u32 {
        self.index_from_edge(self.x.nearest(point.x).0, self.y.nearest(point.y).0)
    }

    /// The index of the vertex at the top left of a cell.
    #[inline(always)]
    pub fn index_of(&self, cell: IVec2) -> u32 {
        let from_edge = |line: i32, axis: &Axis| {
            ROUNDER.to_bits().wrapping_add_signed(line).wrapping_sub(axis.first)
        };
        self.index_from_edge(from_edge(cell.x, &self.x), from_edge(cell.y, &self.y))
    }

    #[inline(always)]
    fn index_from_edge(&self, column: u32, row: u32) -> u32 {
        let index = row.wrapping_mul(self.x.tiles + 1).wrapping_add(column);
        pick((column <= self.x.tiles) & (row <= self.y.tiles), index, NOWHERE)
    }

    /// [`Self::index`] and [`Self::vertex`] of two points at once.
    #[inline(always)]
    pub fn locate(&self, points: Vec4) -> ([u32; 2], Vec4) {
        let both = |x: f32, y: f32| Vec4::new(x, y, x, y);
        let rounded = points * both(self.x.tiles_per_unit, self.y.tiles_per_unit) + ROUNDER;
        let index = |x: f32, y: f32| {
            self.index_from_edge(
                x.to_bits().wrapping_sub(self.x.first),
                y.to_bits().wrapping_sub(self.y.first),
            )
        };
        (
            [index(rounded.x, rounded.y), index(rounded.z, rounded.w)],
            (rounded - ROUNDER) * both(self.x.tile, self.y.tile),
        )
    }

    #[inline(always)]
    pub fn vertex(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.x.nearest(point.x).1, self.y.nearest(point.y).1)
    }

    #[inline(always)]
    pub fn tile_size(&self) -> Vec2 {
        Vec2::new(self.x.tile, self.y.tile)
    }

    #[inline(always)]
    pub fn slop(&self, point: Vec2) -> f32 {
        // The larger magnitude has the larger bits, and comparing those takes no branch.
        slop(
            self.shorter_side,
            f32::from_bits(point.x.abs().to_bits().max(point.y.abs().to_bits())),
        )
    }
}

/// A vertex's byte. Off the map, one that no kernel accepts.
#[inline(always)]
pub(super) fn code_at(vertices: &[u8], index: u32) -> u32 {
    vertices.get(index as usize).map_or(vertex::SPECIAL, |code| *code).into()
}

#[inline(always)]
pub(super) fn pick<T>(condition: bool, yes: T, no: T) -> T {
    std::hint::select_unpredictable(condition, yes, no)
}

/// A kernel's answer, which means nothing unless `is_valid`.
pub(super) struct Answer {
    pub is_valid: bool,
    pub position: Vec2,
    pub normals: [Vec2; 2],
}

pub(super) trait Kernel {
    /// Half the body's size, or zero, which no kernel accepts, if the body is not of this kind.
    fn half_size(body: &Body) -> Vec2;

    /// The vertices whose bytes [`Self::answer`] needs.
    fn vertices(frame: &Frame, position: Vec2, motion: Vec2) -> [u32; 2];

    fn answer(
        frame: &Frame,
        codes: [u32; 2],
        half_size: Vec2,
        position: Vec2,
        motion: Vec2,
    ) -> Answer;
}

/// A circle no wider than a tile that moves at most a quarter of its radius.
///
/// It goes to the nearest free point to its target. Along faces and in inside corners that is
/// exact; round an outside corner it gains under 1% in speed.
pub(super) struct Circles;

/// The tiles round a vertex as a point sees them: its own, the one across x, across y, and opposite.
#[inline(always)]
pub(super) fn seen_from(offset: Vec2, code: u32) -> [bool; 4] {
    let own = (offset.x.to_bits() >> 31 | offset.y.to_bits() >> 31 << 1) ^ 3;
    [0, 1, 2, 3].map(|across| code >> (own ^ across) & 1 != 0)
}

impl Circles {
    #[inline(always)]
    pub fn suits(frame: &Frame, radius: f32, slop: f32) -> bool {
        (2.0 * radius <= frame.shorter_side) & (radius >= LEAST_SLOPS * slop)
    }

    #[inline(always)]
    pub fn is_short(radius: f32, motion: Vec2) -> bool {
        16.0 * motion.length_squared() <= radius * radius
    }

    /// Whether a circle of a size that suits the grid overlaps nothing, given its vertex's byte.
    #[inline(always)]
    fn is_clear(frame: &Frame, code: u32, radius: f32, position: Vec2) -> bool {
        let (slop, offset) = (frame.slop(position), position - frame.vertex(position));
        let grazing = radius - slop;
        let [own, across_x, across_y, opposite] = seen_from(offset, code);
        let is_inside = own
            | across_x & (offset.x.abs() < grazing)
            | across_y & (offset.y.abs() < grazing)
            | opposite & (offset.length_squared() < grazing * grazing);
        Self::suits(frame, radius, slop) & (code <= vertex::WALLS.into()) & !is_inside
    }
}

/// Whether the body is a circle that suits the grid, alone among plain tiles and clear of them.
#[inline(always)]
pub(super) fn starts_clear(request: &Move<'_>, frame: &Frame) -> bool {
    let code = code_at(&request.world.grid.vertices, frame.index(request.position()));
    code <= vertex::WALLS.into()
        && request.neighbours().is_empty()
        && Circles::is_clear(frame, code, Circles::half_size(&request.body).x, request.position())
}

impl Kernel for Circles {
    #[inline(always)]
    fn half_size(body: &Body) -> Vec2 {
        let is_circle = body.shape().is_circle() & body.mask().intersects(Layers::DEFAULT);
        Vec2::splat(pick(is_circle, body.shape().radius(), 0.0))
    }

    #[inline(always)]
    fn vertices(frame: &Frame, position: Vec2, motion: Vec2) -> [u32; 2] {
        [frame.index(position), frame.index(position + motion)]
    }

    #[inline(always)]
    fn answer(
        frame: &Frame,
        codes: [u32; 2],
        half_size: Vec2,
        position: Vec2,
        motion: Vec2,
    ) -> Answer {
        let radius = half_size.x;
        let grazing = radius - frame.slop(position);
        let is_valid = Self::is_clear(frame, codes[0], radius, position)
            & Self::is_short(radius, motion)
            & (codes[1] <= vertex::WALLS.into());

        let target = position + motion;
        let corner = frame.vertex(target);
        let offset = target - corner;
        let [_, across_x, across_y, opposite] = seen_from(offset, codes[1]);
        // A body that grazes a surface and is not heading into it is left alone.
        let limit = |approach: f32| pick(approach < 0.0, radius, grazing);
        let hits_x = across_x & (offset.x.abs() < limit(offset.x * motion.x));
        let hits_y = across_y & (offset.y.abs() < limit(offset.y * motion.y));
        let (squared, corner_limit) = (offset.length_squared(), limit(offset.dot(motion)));
        let hits_corner =
            opposite & !across_x & !across_y & (squared < corner_limit * corner_limit);

        let radial = offset * (1.0 / squared.sqrt());
        let normal_x = pick(hits_corner, radial.x, 1.0_f32.copysign(offset.x));
        let normal_y = pick(hits_corner, radial.y, 1.0_f32.copysign(offset.y));
        let (moves_x, moves_y) = (hits_x | hits_corner, hits_y | hits_corner);
        Answer {
            is_valid,
            position: Vec2::new(
                pick(moves_x, corner.x + normal_x * radius, target.x),
                pick(moves_y, corner.y + normal_y * radius, target.y),
            ),
            normals: [
                Vec2::new(pick(moves_x, normal_x, 0.0), pick(hits_corner, normal_y, 0.0)),
                Vec2::new(0.0, pick(hits_y, normal_y, 0.0)),
            ],
        }
    }
}
