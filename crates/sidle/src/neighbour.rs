use glam::Vec2;

use crate::geometry::Separation;
use crate::pairs::separation;
use crate::{Body, Overlap, Shape};

/// Another body near the one that moves, in a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub(crate) index: usize,
    pub(crate) body: Body,
    pub(crate) target: Vec2,
}

impl Neighbour {
    /// One that stays where it is.
    #[inline]
    pub(crate) fn standing(index: usize, body: Body) -> Self {
        Self { index, body, target: body.position }
    }

    /// Its index in the crowd.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The body, where it stands.
    #[inline]
    pub fn body(&self) -> Body {
        self.body
    }

    /// Where its own motion would take it, fixed before any body is corrected.
    #[inline]
    pub fn target(&self) -> Vec2 {
        self.target
    }

    /// Its nearest point to `point` when it is at its target: `point` itself when that is inside.
    #[inline]
    pub fn nearest_point(&self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        let Separation { distance, normal } =
            separation(Shape::POINT, point, self.body.shape(), self.target);
        (point.as_dvec2() - normal * distance.max(0.0)).as_vec2()
    }

    /// How `shape`, centred on `position`, overlaps it at its target. Touching is not overlapping.
    #[inline]
    pub fn overlap(&self, shape: Shape, position: impl Into<Vec2>) -> Option<Overlap> {
        let apart = separation(shape, position.into(), self.body.shape(), self.target);
        (apart.distance < 0.0)
            .then(|| Overlap { depth: -apart.distance as f32, normal: apart.normal.as_vec2() })
    }
}
