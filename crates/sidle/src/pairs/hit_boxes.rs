use glam::Vec2;

use crate::Rect;

/// A character as named boxes, behind one box that encloses them all.
///
/// The parts are tested only after the enclosing boxes hit, so a miss costs one test. A name can be
/// a string, or an enum of your own.
///
/// ```
/// use sidle::Rect;
/// use sidle::pairs::HitBoxes;
///
/// let boxer = HitBoxes::new()
///     .with_part("head", Rect::new([-1.0, -6.0], [1.0, -4.0]))
///     .with_part("torso", Rect::new([-2.0, -4.0], [2.0, 0.0]));
/// let punching = boxer.clone().with_part("fist", Rect::new([4.0, -5.5], [5.0, -4.5]));
///
/// let hits: Vec<_> = punching.hits([0.0, 0.0], &boxer, [5.0, 0.0]).collect();
/// assert_eq!(hits, [(&"fist", &"head")]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HitBoxes<Name = &'static str> {
    parts: Vec<(Name, Rect)>,
    bounds: Rect,
}

impl<Name> Default for HitBoxes<Name> {
    fn default() -> Self {
        Self { parts: Vec::new(), bounds: Rect::default() }
    }
}

impl<Name> HitBoxes<Name> {
    /// A character with no parts, which hits nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same with one more part, whose area is measured from the character's position.
    #[must_use]
    pub fn with_part(mut self, name: Name, area: Rect) -> Self {
        self.bounds = if self.parts.is_empty() { area } else { self.bounds.union(area) };
        self.parts.push((name, area));
        self
    }

    /// The enclosing box when the character is at `position`.
    pub fn bounds_at(&self, position: impl Into<Vec2>) -> Rect {
        placed(self.bounds, position.into())
    }

    /// Each part when the character is at `position`, in the order they were added.
    pub fn parts_at(&self, position: impl Into<Vec2>) -> impl Iterator<Item = (&Name, Rect)> {
        let position = position.into();
        self.parts.iter().map(move |(name, area)| (name, placed(*area, position)))
    }

    /// The parts that overlap an area, such as a bullet's.
    pub fn parts_in(&self, position: impl Into<Vec2>, area: Rect) -> impl Iterator<Item = &Name> {
        let position = position.into();
        self.parts_near(position, area).map(|(name, _)| name)
    }

    /// Every two parts that overlap: one of this character's, then one of the other's.
    pub fn hits<'a, Other>(
        &'a self,
        position: impl Into<Vec2>,
        other: &'a HitBoxes<Other>,
        other_position: impl Into<Vec2>,
    ) -> impl Iterator<Item = (&'a Name, &'a Other)> {
        let other_position = other_position.into();
        self.parts_near(position.into(), other.bounds_at(other_position)).flat_map(
            move |(name, area)| other.parts_in(other_position, area).map(move |met| (name, met)),
        )
    }

    fn parts_near(&self, position: Vec2, area: Rect) -> impl Iterator<Item = (&Name, Rect)> {
        let count = if self.bounds_at(position).overlaps(area) { self.parts.len() } else { 0 };
        self.parts_at(position).take(count).filter(move |(_, part)| part.overlaps(area))
    }
}

fn placed(area: Rect, position: Vec2) -> Rect {
    Rect { min: area.min + position, max: area.max + position }
}
