use glam::Vec2;

/// An axis-aligned area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// The area between two opposite corners, given in any order.
    #[inline]
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The area that reaches `half_size` each way from `centre`.
    #[inline]
    pub fn around(centre: impl Into<Vec2>, half_size: impl Into<Vec2>) -> Self {
        let (centre, half_size) = (centre.into(), half_size.into());
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Its corners, clockwise on screen from the top left.
    #[inline]
    pub fn corners(&self) -> [Vec2; 4] {
        let Self { min, max } = *self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether the point is inside or on the edge.
    #[inline]
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.touches(Self { min: point, max: point })
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn touches(&self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether the two overlap. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    /// The smallest area that holds both.
    #[must_use]
    #[inline]
    pub fn union(&self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The area with each side moved out by `margin`.
    #[must_use]
    #[inline]
    pub fn grown(&self, margin: impl Into<Vec2>) -> Self {
        let margin = margin.into();
        Self { min: self.min - margin, max: self.max + margin }
    }
}
