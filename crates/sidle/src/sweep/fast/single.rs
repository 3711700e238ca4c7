//! The [kernels](super::kernel) for one body at a time.

use glam::{BVec2, Vec2, Vec4, Vec4Swizzles};

use super::circles::{Circles, view};
use super::kernel::{Kernel, LEAST_SLOPS, STRAIGHT_STEP};
use super::materials;
use crate::world::Lattice;
use crate::{Layers, Move, Outcome, Status, World};

/// For each [`view`] without trouble, 1 in the lanes in which its faces and its corner can push.
static LANES: [[Vec4; 2]; 8] = {
    const fn flag(seen: usize, place: i32) -> f32 {
        (seen >> (3 - place) & 1) as f32
    }
    let mut lanes = [[Vec4::ZERO; 2]; 8];
    let mut seen = 0;
    while flag(seen, view::TROUBLE) == 0.0 {
        let (x, y) = (flag(seen, view::WALL_ACROSS_X), flag(seen, view::WALL_ACROSS_Y));
        lanes[seen] = [Vec4::new(x, y, x, y), Vec4::splat(flag(seen, view::LONE_CORNER))];
        seen += 1;
    }
    lanes
};

/// Where a kernel's move ends, and the normals of what it ends against: zero for none.
type Ending = (Vec2, [Vec2; 2]);

/// The outcome of one slide, if a kernel can give it.
#[inline(always)]
pub(in crate::sweep) fn tile_kernel(request: &Move<'_>) -> Option<Outcome> {
    let (lattice, shape) = (&request.world.grid.lattice, request.shape());
    let (end, normals) = match () {
        () if shape.is_circle() => circle(request, lattice)?,
        () if shape.radius() == 0.0 => plain_box(request, lattice)?,
        () => return None,
    };
    let is_blocked = (normals[0] != Vec2::ZERO) | (normals[1] != Vec2::ZERO);
    let status = std::hint::select_unpredictable(is_blocked, Status::Blocked, Status::Clear);
    Some(Outcome::new(end, status).with_surfaces(normals))
}

/// [`Boxes`](super::boxes::Boxes) to the same bits. With only one body to fill them, the four lanes of a vector hold the
/// four sides of its box: left, top, right and bottom.
#[inline(always)]
fn plain_box(request: &Move<'_>, lattice: &Lattice) -> Option<Ending> {
    /// The tiles round a vertex that are in the columns, or rows, which those sides have passed.
    const COLUMNS: [u32; 4] = [0, 0b0101, 0b1010, 0b1111];
    const ROWS: [u32; 4] = [0, 0b0011, 0b1100, 0b1111];
    const HELD: [Vec4; 4] = [Vec4::ZERO, Vec4::X, Vec4::Y, Vec4::ONE];
    const OUTWARDS: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);
    let twice = |vector: Vec2| Vec4::from((vector, vector));
    let (half, position) = (twice(request.shape().inner_half_size()), twice(request.position()));
    let (motion, slop) = (twice(request.motion()), lattice.slop(request.position()));
    let suits = motion.abs().cmple(half)
        & half.cmple(lattice.tile_sizes)
        & half.cmpge(Vec4::splat(LEAST_SLOPS * slop));
    if !suits.all() {
        return None;
    }
    let nearest = lattice.nearest(&request.world.grid.vertices, (position + motion * 0.5).xy());
    let (vertex, target) = (nearest.position, position + motion);
    let (start, end) = (position - vertex, target - vertex);
    if !(start.abs().max(end.abs()) + half).cmple(lattice.tile_sizes).all() {
        return None;
    }
    let walls = materials::walls_for(request, nearest)?;
    // A side that grazes a face and is not heading into it is left alone.
    let grazing = half - slop;
    let limit = Vec4::select((motion * OUTWARDS).cmpgt(Vec4::ZERO), half, grazing);
    let [(columns, rows), (wanted_columns, wanted_rows)] =
        [(start, grazing), (end, limit)].map(|(at, limit)| {
            let past = (at * OUTWARDS).cmpgt(-limit).bitmask() as usize;
            (COLUMNS[past & 1 | past >> 1 & 2] & walls, ROWS[past >> 1 & 1 | past >> 2 & 2])
        });
    let held = BVec2::new(wanted_columns & rows != 0, columns & wanted_rows != 0);
    let order_matters = held.any() != (wanted_columns & wanted_rows != 0);
    let held = HELD[held.bitmask() as usize].cmpgt(Vec4::ZERO);
    let facing = Vec4::ONE.copysign(-motion);
    let normal = Vec4::select(held, facing, Vec4::ZERO).xy();
    let end = Vec4::select(held, vertex + half * facing, target).xy();
    ((columns & rows == 0) & !order_matters)
        .then_some((end, [normal.with_y(0.0), normal.with_x(0.0)]))
}

/// [`Circles`] in half the instructions, and to the same bits. With only one body to fill them, the
/// four lanes of a vector hold its start and its target.
#[inline(always)]
fn circle(request: &Move<'_>, lattice: &Lattice) -> Option<Ending> {
    let (world, position, radius) = (request.world, request.position(), request.shape().radius());
    let longest_squared = radius * radius * (STRAIGHT_STEP * STRAIGHT_STEP);
    if !(radius <= lattice.widest_radius && request.motion().length_squared() <= longest_squared) {
        return None;
    }
    let nearest = lattice.nearest(&world.grid.vertices, request.target());
    let (code, corner) = (materials::walls_for(request, nearest)?, nearest.position);
    let (radii, slops) = (Vec4::splat(radius), Vec4::splat(lattice.slop(position)));
    if radius < LEAST_SLOPS * slops.x {
        return None;
    }
    let points = Vec4::from((position, request.target()));
    let offsets = points - corner;
    let seen =
        Circles::CODES[code as usize % 256] << (8 * (offsets.is_negative_bitmask() >> 2)) >> 28;
    let [faces, lone_corner] = LANES.get(seen as usize)?.map(|lanes| lanes.cmpgt(Vec4::ZERO));

    let signs = Vec4::ONE.copysign(offsets.zwzw());
    let ends = (offsets * signs).max(Vec4::ZERO);
    let grazing = radii - slops;
    let squared = ends * ends + (ends * ends).yxwz();
    let mut in_doubt = faces & ends.cmplt(grazing) | ends.cmpgt(lattice.tile_sizes - radii);
    let (mut hits, mut flush) = (faces & ends.cmplt(ends.xyxy().max(grazing).min(radii)), radii);
    let normal = Vec4::select(hits, signs, Vec4::ZERO).zw();
    let mut normals = [normal.with_y(0.0), normal.with_x(0.0)];
    // Few bodies are at a corner, and the rest need not wait for a square root.
    if (lone_corner & squared.cmplt(radii * radii)).any() {
        in_doubt |= squared.cmplt(grazing * grazing);
        hits = squared.cmplt(squared.xyxy().max(grazing * grazing).min(radii * radii));
        flush = ends * (radius / squared.z.sqrt());
        normals[0] = Vec4::select(hits, flush * signs / radius, Vec4::ZERO).zw();
    }
    if in_doubt.bitmask() & 3 != 0
        && !starts_clear_after_all(world, request.body.mask(), radius, position)
    {
        return None;
    }
    Some(((corner + Vec4::select(hits, flush * signs, offsets)).zw(), normals))
}

#[cold]
#[inline(never)]
fn starts_clear_after_all(world: &World, mask: Layers, radius: f32, position: Vec2) -> bool {
    Circles::is_clear(world, mask, radius, position)
}
