use glam::{DVec2, Vec2};

use crate::geometry::Extent;
use crate::{Contact, Obstacle, Rect, Shape};

/// A piece of a resolver's working, for a viewer to draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// An area that it searched.
    Area(Rect),
    /// A point that it computed or tested.
    Point(Vec2),
    /// A displacement, from the first point to the second.
    Arrow(Vec2, Vec2),
    /// A closed outline, by its corners.
    Outline(Vec<Vec2>),
    /// A convex piece of a filled region, by its corners.
    Region(Vec<Vec2>),
}

type OnMark<'a> = &'a mut dyn FnMut(&'static str, Mark);

/// Where a resolver reports what it met and how it decided.
///
/// Reports are closures, run only if someone listens, so a probe that is off costs one branch.
/// Listening never changes where a move ends.
#[derive(Default)]
pub struct Probe<'a> {
    pub(crate) on_contact: Option<&'a mut dyn FnMut(Contact)>,
    pub(crate) on_mark: Option<OnMark<'a>>,
    pub(crate) on_waypoint: Option<&'a mut dyn FnMut(Vec2)>,
}

impl<'a> Probe<'a> {
    /// A probe that nobody listens to.
    #[inline]
    pub fn off() -> Self {
        Self::default()
    }

    /// Sends each contact to `listener`.
    #[must_use]
    pub fn with_contacts(self, listener: &'a mut dyn FnMut(Contact)) -> Self {
        Self { on_contact: Some(listener), ..self }
    }

    /// Sends each mark to `listener`, with a label of a few words.
    #[must_use]
    pub fn with_marks(self, listener: &'a mut dyn FnMut(&'static str, Mark)) -> Self {
        Self { on_mark: Some(listener), ..self }
    }

    /// Whether anyone listens for anything.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.on_contact.is_some() | self.on_mark.is_some() | self.on_waypoint.is_some()
    }

    /// Reports something that blocked the body.
    #[inline]
    pub fn contact(&mut self, contact: impl FnOnce() -> Contact) {
        if let Some(listener) = &mut self.on_contact {
            listener(contact());
        }
    }

    /// Reports a piece of working, with a label such as "nearest point".
    #[inline]
    pub fn mark(&mut self, label: &'static str, mark: impl FnOnce() -> Mark) {
        if let Some(listener) = &mut self.on_mark {
            listener(label, mark());
        }
    }

    /// Reports a contact, and marks it with its point and normal.
    pub(crate) fn report_contact(&mut self, contact: Contact, arrow_length: f32) {
        self.contact(|| contact);
        self.mark("contact", || Mark::Point(contact.point));
        self.mark("normal", || {
            Mark::Arrow(contact.point, contact.point + contact.normal * arrow_length)
        });
    }

    /// Reports that a body of this shape, at `position`, is against `wall`.
    #[inline(always)]
    pub(crate) fn report_touch(
        &mut self,
        shape: Shape,
        wall: &Obstacle<'_>,
        position: DVec2,
        normal: DVec2,
    ) {
        if self.is_on() {
            let point = wall.touch_point(&Extent::of(shape), position, normal, 0.0);
            self.report_contact(
                Contact::new(wall.id(), point, normal.as_vec2()),
                shape.half_size().min_element(),
            );
        }
    }

    /// Reports a point where the body's path turned. Triggers are looked for along the path, which
    /// without waypoints is taken to be straight.
    #[inline]
    pub fn waypoint(&mut self, position: Vec2) {
        if let Some(listener) = &mut self.on_waypoint {
            listener(position);
        }
    }
}

impl std::fmt::Debug for Probe<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Probe").field("is_on", &self.is_on()).finish()
    }
}
