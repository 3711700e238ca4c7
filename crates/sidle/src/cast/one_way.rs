//! When a one-way obstacle blocks.
//!
//! It blocks a body that is not in it, where its normal is within 60 degrees of the way it faces,
//! unless that part of it is buried in a neighbour. So pieces that join make one platform.

use glam::{DVec2, IVec2};

use super::{Caster, Collider, Filter};
use crate::geometry::{
    Corner, EdgeBuffer, Extent, Face, Feature, MinkowskiSum, PARALLEL, Ray, is_along_axis,
};
use crate::{Body, Layers, Obstacle, ObstacleId, Rect, World};

/// The cosine and sine of the most that a blocking normal leans from the facing.
pub(crate) const LEAN: DVec2 = DVec2::new(0.5, 0.866_025_403_784_438_6);

/// Whether a surface with this normal looks the way that blocks.
#[inline(always)]
pub(crate) fn faces(facing: DVec2, normal: DVec2) -> bool {
    normal.dot(facing) > LEAN.x
}

/// Whether a body is in front of a one-way obstacle, for a resolver that casts nothing.
#[cold]
pub(crate) fn is_facing(world: &World, body: Body, obstacle: Obstacle<'_>) -> bool {
    let position = body.position.as_dvec2();
    let apart = obstacle.separation(&Extent::of(body.shape()), position);
    apart.distance >= -world.tolerance_at(position).touching()
        && Collider::new(obstacle).facing().is_some_and(|facing| faces(facing, apart.normal))
}

/// Whether a one-way collider blocks a body at `position` with an edge that has this normal.
#[inline(never)]
pub(crate) fn is_exposed_edge(
    world: &World,
    mask: Layers,
    collider: &Collider<'_>,
    position: DVec2,
    normal: DVec2,
) -> bool {
    collider.facing().is_some_and(|facing| faces(facing, normal))
        && is_edge(collider, normal)
        && !is_covered_by_tile(world, &Filter::of_mask(mask), collider, position, normal)
}

#[inline]
pub(super) fn is_edge(Collider { obstacle, .. }: &Collider<'_>, normal: DVec2) -> bool {
    obstacle.is_rect() && is_along_axis(normal)
        || obstacle.edges().iter().any(|edge| edge.normal == normal)
}

/// Whether a tile that faces the same way lies across a side that the normal leans to.
#[inline]
fn is_covered_by_tile(
    world: &World,
    filter: &Filter<'_>,
    collider: &Collider<'_>,
    position: DVec2,
    normal: DVec2,
) -> bool {
    let Some(cell) = collider.cell_nearest(world, position) else { return false };
    (0..2).filter(|&axis| normal[axis] != 0.0).any(|axis| {
        let step = if normal[axis] > 0.0 { IVec2::AXES[axis] } else { -IVec2::AXES[axis] };
        let other = world.grid.material(cell + step);
        other.blocks(filter.mask)
            && other.facing() == collider.obstacle.material().facing()
            && !filter.ignored.contains(&ObstacleId::Tile(cell + step))
    })
}

impl<'a> Caster<'a> {
    /// The feature of `sum` that stops a body which has come from outside it and met it at `met`.
    /// For a wall that is `met`.
    #[inline(always)]
    pub(super) fn blocking(
        &self,
        collider: &Collider<'_>,
        sum: &MinkowskiSum<'_>,
        met: Feature,
        arrival: &Ray,
    ) -> Option<Feature> {
        match collider.facing() {
            None => Some(met),
            Some(facing) => self.one_way_feature(collider, facing, sum, met, arrival),
        }
    }

    #[inline(never)]
    fn one_way_feature(
        &self,
        collider: &Collider<'_>,
        facing: DVec2,
        sum: &MinkowskiSum<'_>,
        met: Feature,
        arrival: &Ray,
    ) -> Option<Feature> {
        let (position, normal) = (arrival.origin, met.normal_at(arrival.origin));
        // A body that rounding has sunk into one piece meets the next just below its top.
        let is_level = |face: &Face| {
            face.height(position) >= -self.one_way_depth
                && self.is_exposed(collider, position, face.normal)
        };
        if faces(facing, normal)
            && (self.is_exposed(collider, position, normal) || sum.faces().any(|it| is_level(&it)))
        {
            return Some(match met {
                Feature::Corner(corner) => Feature::Corner(within_lean(corner, facing)),
                face => face,
            });
        }
        let descent = |face: &Face| -arrival.direction.dot(face.normal);
        let catching = sum.faces().filter(|face| descent(face) > PARALLEL && is_level(face));
        catching.max_by(|a, b| descent(a).total_cmp(&descent(b))).map(Feature::Face)
    }

    /// A one-way collider that the body would pass into from its front, within `length`.
    pub fn one_way_passed(&mut self, ray: &Ray, length: f64) -> Option<Collider<'a>> {
        self.march(ray, length, |caster, covered| {
            (0..caster.candidates.len()).find_map(|index| {
                let collider = caster.candidates[index].collider;
                collider.facing()?;
                (caster.time_of_impact(index, *ray, covered)?.slop < length).then_some(collider)
            })
        })
    }

    /// Whether the body, at `position`, is on a one-way collider or straight in front of it.
    pub(super) fn stands_on(&self, collider: &Collider<'_>, position: DVec2) -> bool {
        let Some(facing) = collider.facing() else { return false };
        if collider.separating_line(&self.extent, position).height(position) < -self.one_way_depth {
            return false;
        }
        let mut buffer = EdgeBuffer::new();
        let sum = collider.sum(&self.extent, &mut buffer);
        let pressing = Ray { origin: position, direction: -facing };
        self.blocking(collider, &sum, sum.nearest_feature(position), &pressing).is_some()
    }

    /// Whether a one-way collider blocks the body at `position`, where it has this normal.
    #[inline(never)]
    pub(super) fn is_exposed(
        &self,
        collider: &Collider<'_>,
        position: DVec2,
        normal: DVec2,
    ) -> bool {
        collider.facing().is_some_and(|facing| faces(facing, normal))
            && !is_covered_by_tile(self.world, &self.filter, collider, position, normal)
            && !self.is_at_buried_vertex(collider, normal)
    }

    /// Whether the normal is that of a vertex from which the surface only goes on upwards. A body
    /// can reach such a vertex only from inside the piece that goes on.
    #[inline]
    fn is_at_buried_vertex(&self, collider: &Collider<'_>, normal: DVec2) -> bool {
        if is_edge(collider, normal) {
            return false;
        }
        let noise = self.tolerance.negligible();
        let vertices = collider.obstacle.vertices().map(|vertex| vertex.as_dvec2());
        let top = vertices.clone().map(|vertex| vertex.dot(normal)).fold(f64::MIN, f64::max);
        let mut highest = vertices.filter(|vertex| vertex.dot(normal) >= top - noise);
        let (Some(vertex), None) = (highest.next(), highest.next()) else { return false };

        let is_tile = |it: &Collider<'_>| matches!(it.obstacle.id(), ObstacleId::Tile(_));
        let mut is_joined = false;
        for other in self.candidates.iter().map(|candidate| &candidate.collider) {
            if other.is(collider) || is_tile(other) && is_tile(collider) {
                continue;
            }
            match self.rise_from(other, vertex, normal) {
                Some(rise) if rise <= noise => return false,
                rise => is_joined |= rise.is_some(),
            }
        }
        is_joined
    }

    /// How far the blocking sides of `other` that pass through `vertex` rise above it along
    /// `normal`. `None` if there are none.
    fn rise_from(&self, other: &Collider<'_>, vertex: DVec2, normal: DVec2) -> Option<f64> {
        let (facing, near) = (other.facing()?, self.one_way_depth);
        let Rect { min, max } = other.obstacle.bounds();
        if (vertex.cmplt(min.as_dvec2() - near) | vertex.cmpgt(max.as_dvec2() + near)).any() {
            return None;
        }
        let mut buffer = EdgeBuffer::new();
        let outline = other.sum(&Extent::POINT, &mut buffer);
        let joins = |side: &Face| {
            side.height(vertex).abs() <= near
                && (side.from - near..=side.to + near).contains(&side.along(vertex))
                && faces(facing, side.normal)
        };
        let ends =
            outline.faces().filter(joins).flat_map(|it| [it.point(it.from), it.point(it.to)]);
        ends.map(|end| (end - vertex).dot(normal)).reduce(f64::max)
    }
}

/// The part of a round corner that blocks, so that a body which slides round it drops off there.
fn within_lean(corner: Corner, facing: DVec2) -> Corner {
    let limit = |normal: DVec2, turn: f64| {
        if faces(facing, normal) { normal } else { LEAN.with_y(turn * LEAN.y).rotate(facing) }
    };
    Corner { before: limit(corner.before, -1.0), after: limit(corner.after, 1.0), ..corner }
}
