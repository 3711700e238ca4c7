//! Running a face on over the colliders that lie flush with it.
//!
//! A finely cut outline would otherwise take a leg for each piece, and each leg a look at them all.

use glam::DVec2;
use smallvec::SmallVec;

use super::caster::MANY_CANDIDATES;
use super::{Caster, Collider, one_way};
use crate::ObstacleId;
use crate::geometry::{Edge, Face, Slide};

/// Vertices this near to a face's line, in slops, are on it.
const FLUSH_SLOPS: f64 = 0.25;

impl Caster<'_> {
    /// How far a body at `position` can slide before `face` and all that is flush with it end.
    #[inline(always)]
    pub fn room_along(&self, face: &Face, position: DVec2, slide: &Slide) -> f64 {
        if self.candidates.len() > MANY_CANDIDATES {
            self.room_along_many(*face, position, *slide)
        } else {
            slide.room
        }
    }

    #[cold]
    fn room_along_many(&self, face: Face, position: DVec2, slide: Slide) -> f64 {
        let (here, way) = (face.along(position), face.along(slide.direction).signum());
        let flush = self.candidates.iter().filter_map(|it| self.flush_part(&it.collider, &face));
        let ahead = |part: Face| [part.from, part.to].map(|end| (end - here) * way);
        let mut parts: SmallVec<[[f64; 2]; 16]> = flush
            .map(ahead)
            .map(|[a, b]| [a.min(b), a.max(b)])
            .filter(|part| part[1] > slide.room)
            .collect();
        parts.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let noise = self.tolerance.negligible();
        parts.into_iter().fold(
            slide.room,
            |room, [from, to]| if from <= room + noise { room.max(to) } else { room },
        )
    }

    /// The part of a shape's Minkowski sum that lies along the line of `face`.
    fn flush_part(&self, collider: &Collider<'_>, face: &Face) -> Option<Face> {
        let is_shape = matches!(collider.obstacle.id(), ObstacleId::Shape(_));
        if !(is_shape && collider.facing().is_none_or(|facing| one_way::faces(facing, face.normal)))
        {
            return None;
        }
        let (near, extent) = (FLUSH_SLOPS * self.tolerance.slop, &self.extent);
        let reach = extent.half.dot(face.normal.abs()) + extent.radius;
        let (mut first, mut last): (Option<DVec2>, f64) = (None, f64::NEG_INFINITY);
        for vertex in collider.obstacle.vertices().map(|vertex| vertex.as_dvec2()) {
            let height = face.height(vertex) + reach;
            if height > near {
                return None;
            }
            if height >= -near {
                first =
                    first.filter(|first| face.along(*first) <= face.along(vertex)).or(Some(vertex));
                last = last.max(face.along(vertex));
            }
        }
        let start = first?;
        Some(Edge { start, normal: face.normal, length: last - face.along(start) }.grown(extent))
    }
}
