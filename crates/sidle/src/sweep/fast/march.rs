//! A long move of a small circle among walls of tiles, one cell at a time.
//!
//! The path is the one that the general route finds, but here nothing is gathered or cast.
//! The world is mirrored so that the motion points right and down. A circle no wider than a tile
//! can then meet only five things from its cell: the tile to the right, the one below, and the
//! corners of three diagonal tiles.

use glam::{BVec2, DVec2, IVec2, Vec2};

use super::circles::Circles;
use super::kernel::seen_in;
use super::{materials, nudge};
use crate::geometry::{Arc, Corner, Tolerance, min};
use crate::sweep::NUDGE_COSINE;
use crate::{Mark, Move, Outcome, Probe, Status};

/// The diagonal tiles, and the normals between which the corner of each turns.
const DIAGONALS: [(IVec2, DVec2, DVec2); 3] = [
    (IVec2::new(1, 1), DVec2::NEG_X, DVec2::NEG_Y),
    (IVec2::new(1, -1), DVec2::Y, DVec2::NEG_X),
    (IVec2::new(-1, 1), DVec2::NEG_Y, DVec2::X),
];

/// All coordinates are mirrored.
struct March<'r, 'a> {
    request: &'r Move<'a>,
    /// The axes on which a wall would be met so nearly head-on that it could nudge the body.
    nudging: BVec2,
    nudge: f32,
    mirror: IVec2,
    tolerance: Tolerance,
    radius: f64,
    heading: DVec2,
    cell: IVec2,
    position: DVec2,
    left: f64,
    normals: [DVec2; 2],
    is_blocked: bool,
}

/// The outcome of a slide, unless it comes near anything but walls of tiles, or may be nudged.
#[inline]
pub(in crate::sweep) fn tile_march(
    request: &Move<'_>,
    nudge: Option<f32>,
    probe: &mut Probe<'_>,
) -> Option<Outcome> {
    let (mask, shape) = (request.body.mask(), request.shape());
    let suits = shape.is_circle()
        && shape.radius() <= request.world.grid.lattice.widest_radius
        && request.motion() != Vec2::ZERO
        && Circles::is_clear(request.world, mask, shape.radius(), request.position());
    if !suits {
        return None;
    }
    // A listener must not hear the first half of a move that is then given up.
    let outcome = March::new(request, nudge).run(None)?;
    if probe.is_on() {
        March::new(request, nudge).run(Some(probe));
    }
    Some(outcome)
}

impl<'r, 'a> March<'r, 'a> {
    #[inline(always)]
    fn new(request: &'r Move<'a>, nudge: Option<f32>) -> Self {
        let (start, motion) = (request.position().as_dvec2(), request.motion().as_dvec2());
        let mirror = IVec2::select(motion.cmplt(DVec2::ZERO), IVec2::NEG_ONE, IVec2::ONE);
        let (position, left) = (start * mirror.as_dvec2(), motion.length());
        let tiles = position / request.tile_size().as_dvec2();
        let (cell, heading) = (tiles.as_ivec2(), motion.abs() / left);
        Self {
            request,
            nudging: heading.cmpge(DVec2::splat(NUDGE_COSINE)) & BVec2::splat(nudge.is_some()),
            nudge: nudge.unwrap_or(0.0),
            mirror,
            tolerance: request.world.tolerance_at(start),
            radius: request.shape().radius().into(),
            heading,
            cell: cell - IVec2::from(tiles.cmplt(cell.as_dvec2())),
            position,
            left,
            normals: [DVec2::ZERO; 2],
            is_blocked: false,
        }
    }

    #[inline(always)]
    fn run(mut self, mut probe: Option<&mut Probe<'_>>) -> Option<Outcome> {
        let per_unit = self.heading.recip();
        // Bit `i` is set for each of `DIAGONALS` that has been rounded in this cell.
        let mut rounded = 0;
        while self.left > 0.0 {
            let (walls, corners) = self.look_ahead()?;
            let edges = self.vertex(self.cell + 1);
            let exits = (edges - self.position).max(DVec2::splat(f64::MIN_POSITIVE)) * per_unit;
            let exits = DVec2::select(walls, DVec2::INFINITY, exits);
            let stay = exits.min_element().min(self.left);
            let (distance, corner) = self.first_corner(corners & !rounded, stay);

            let wanted = self.position + self.heading * distance;
            let limits =
                DVec2::select(walls, (edges - self.radius).max(self.position), DVec2::INFINITY);
            let held = wanted.cmpgt(limits);
            if (held & self.nudging).any() && !self.wall_goes_on(wanted.min(limits)) {
                return None;
            }
            if let Some(probe) = &mut probe {
                self.report_walls(probe, DVec2::select(held, limits, DVec2::INFINITY), distance);
            }
            let normal = DVec2::select(held, DVec2::NEG_ONE, DVec2::ZERO);
            self.normals = [normal.with_y(0.0), normal.with_x(0.0)];
            self.is_blocked |= held.any();
            self.position = wanted.min(limits);
            self.left -= distance;

            if let Some(corner) = corner {
                self.go_round(corner, probe.as_deref_mut());
                rounded |= 1 << corner;
            } else {
                self.cell += IVec2::select(BVec2::splat(exits.x <= exits.y), IVec2::X, IVec2::Y);
                rounded = 0;
            }
        }
        self.outcome()
    }

    /// Whether no nudge can act on a leg that ends at `end`, nearly head-on against a wall.
    #[inline(always)]
    fn wall_goes_on(&self, end: DVec2) -> bool {
        let normal = self.unmirrored(-DVec2::from(self.nudging));
        let leg = [self.position, end].map(|point| self.unmirrored(point));
        let (world, body) = (self.request.world, self.request.body);
        nudge::wall_goes_on(world, body.mask(), body.shape().half_size(), normal, leg, self.nudge)
    }

    /// Which of the tiles right and below are walls, and a bit for each corner that stands out.
    #[inline(always)]
    fn look_ahead(&self) -> Option<(BVec2, u32)> {
        let (world, mask) = (self.request.world, self.request.body.mask());
        let lattice = &world.grid.lattice;
        let vertices = [IVec2::ONE, IVec2::X, IVec2::Y]
            .map(|to| lattice.local((self.cell + to) * self.mirror));
        let mut codes = vertices.map(|local| lattice.code(&world.grid.vertices, local));
        if !materials::is_plain(codes[0] | codes[1] | codes[2], mask) {
            for (code, local) in codes.iter_mut().zip(vertices) {
                *code = materials::walls(world, mask, *code, local)?;
            }
        }
        let behind = -self.mirror.as_vec2();
        let [_, right, below, diagonal] = seen_in(codes[0], behind);
        let (right_above, left_below) =
            (seen_in(codes[1], behind)[1], seen_in(codes[2], behind)[2]);
        let corners = u32::from(diagonal & !right & !below)
            | u32::from(right_above & !right) << 1
            | u32::from(left_below & !below) << 2;
        Some((BVec2::new(right, below), corners))
    }

    #[inline(always)]
    fn vertex(&self, at: IVec2) -> DVec2 {
        (at.as_vec2() * self.request.tile_size()).as_dvec2()
    }

    #[inline(always)]
    fn corner(&self, which: usize) -> Corner {
        let (offset, before, after) = DIAGONALS[which];
        Corner {
            centre: self.vertex(self.cell + offset.max(IVec2::ZERO)),
            radius: self.radius,
            before,
            after,
        }
    }

    /// The first of these corners that the body meets within `length`, and how far it gets.
    #[inline(always)]
    fn first_corner(&self, corners: u32, length: f64) -> (f64, Option<usize>) {
        let mut first = (length, None);
        for which in 0..DIAGONALS.len() {
            let to_centre = self.corner(which).centre - self.position;
            let (along, miss) =
                (to_centre.dot(self.heading), to_centre.perp_dot(self.heading).abs());
            if (corners >> which & 1 != 0)
                & (along > 0.0)
                & (miss < self.radius - self.tolerance.slop)
            {
                let distance = along - (self.radius * self.radius - miss * miss).sqrt();
                if distance < first.0 {
                    first = (distance.max(0.0), Some(which));
                }
            }
        }
        first
    }

    #[inline(always)]
    fn go_round(&mut self, which: usize, probe: Option<&mut Probe<'_>>) {
        let corner = self.corner(which);
        let normal = (self.position - corner.centre).normalize();
        let arc = Arc::round(&corner, normal, self.heading, self.tolerance);
        let (start, left) = (self.position, self.left);
        let (end, spent) = arc.as_ref().map_or((0.0, left), |arc| {
            let cost = arc.cost(arc.to);
            if cost < left { (arc.to, cost) } else { (min(arc.reach(left), arc.to), left) }
        });
        self.normals = [arc.as_ref().map_or(normal, |arc| arc.normal(end)), DVec2::ZERO];
        self.position = arc.as_ref().map_or(start, |arc| arc.point(end));
        self.left -= spent;
        self.is_blocked = true;
        if let Some(probe) = probe {
            self.report_contact(probe, DIAGONALS[which].0, start, normal);
            let pieces = arc.iter().flat_map(|arc| arc.pieces(end));
            pieces.fold(start, |from, to| self.report_leg(probe, from, to));
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let end =
            if self.is_blocked { self.unmirrored(self.position) } else { self.request.target() };
        let status = if self.is_blocked { Status::Blocked } else { Status::Clear };
        // A graze that was within the slop where the move began may be too deep for where it ends.
        (self.request.world.tolerance_at(end.as_dvec2()).slop >= self.tolerance.slop).then(|| {
            Outcome::new(end, status)
                .with_surfaces(self.normals.map(|normal| self.unmirrored(normal)))
        })
    }

    #[inline(always)]
    fn unmirrored(&self, vector: DVec2) -> Vec2 {
        vector.as_vec2() * self.mirror.as_vec2() + 0.0
    }

    /// Reports a leg of `length` that bends where it reaches each of `limits`.
    #[cold]
    fn report_walls(&self, probe: &mut Probe<'_>, limits: DVec2, length: f64) {
        let at = |distance: f64| (self.position + self.heading * distance).min(limits);
        let mut bends =
            [0, 1].map(|axis| ((limits[axis] - self.position[axis]) / self.heading[axis], axis));
        bends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut from = self.position;
        for (distance, axis) in bends.into_iter().filter(|(distance, _)| *distance < length) {
            from = self.report_leg(probe, from, at(distance));
            self.report_contact(probe, IVec2::AXES[axis], from, -DVec2::AXES[axis]);
        }
        self.report_leg(probe, from, at(length));
    }

    fn report_leg(&self, probe: &mut Probe<'_>, from: DVec2, to: DVec2) -> DVec2 {
        if from != to {
            probe.mark("path", || Mark::Arrow(self.unmirrored(from), self.unmirrored(to)));
            probe.waypoint(self.unmirrored(to));
        }
        to
    }

    fn report_contact(&self, probe: &mut Probe<'_>, offset: IVec2, position: DVec2, normal: DVec2) {
        let cell = (self.cell + offset) * self.mirror + self.mirror.min(IVec2::ZERO);
        let (position, normal) = (position * self.mirror.as_dvec2(), self.unmirrored(normal));
        if let Some(tile) = self.request.tile(cell) {
            probe.mark("searched area", || Mark::Area(tile.bounds()));
            probe.report_touch(self.request.shape(), &tile, position, normal.as_dvec2());
        }
    }
}
