use glam::Vec2;

use crate::{Error, Layers, Rect, Shape};

/// Something that moves: a position, a [`Shape`], and what it collides with.
///
/// A body is a plain value that the game owns; the world keeps no list of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// The centre.
    pub position: Vec2,
    shape: Shape,
    mask: Layers,
    layers: Layers,
    load: Load,
}

/// A weight and whether the body drops, in one word, which keeps a body at half a cache line. A
/// weight is positive, so its sign is free.
#[derive(Clone, Copy, PartialEq)]
struct Load(f32);

impl Load {
    #[inline]
    fn new(weight: f32, is_dropping: bool) -> Self {
        Self(if is_dropping { -weight } else { weight })
    }

    #[inline]
    fn weight(self) -> f32 {
        self.0.abs()
    }

    #[inline]
    fn is_dropping(self) -> bool {
        self.0.is_sign_negative()
    }
}

impl std::fmt::Debug for Load {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.weight(), if self.is_dropping() { ", dropping" } else { "" })
    }
}

impl Body {
    /// A body of weight 1 that everything stops.
    #[inline]
    pub fn new(position: impl Into<Vec2>, shape: Shape) -> Self {
        let position = position.into();
        Self { position, shape, mask: Layers::ALL, layers: Layers::DEFAULT, load: Load(1.0) }
    }

    /// Short for a body with [`Shape::circle`].
    pub fn circle(position: impl Into<Vec2>, radius: f32) -> Result<Self, Error> {
        Ok(Self::new(position, Shape::circle(radius)?))
    }

    /// Short for a body with [`Shape::rect`].
    pub fn rect(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Result<Self, Error> {
        Ok(Self::new(position, Shape::rect(size)?))
    }

    /// The same body somewhere else.
    #[must_use]
    #[inline]
    pub fn with_position(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// The same body with another shape.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The same body, meeting only what is on these layers.
    #[must_use]
    pub fn with_mask(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// The same body on these layers, for the masks of other bodies in a crowd.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same body with this weight. In a crowd, the heavier of two bodies gives way less.
    pub fn with_weight(self, weight: f32) -> Result<Self, Error> {
        let is_valid = (1e-9..=1e9).contains(&weight);
        Error::require(is_valid, "a weight", weight, "from 1e-9 to 1e9")?;
        Ok(Self { load: Load::new(weight, self.is_dropping()), ..self })
    }

    /// The same body, but no other can push it. Its own motion still moves it.
    #[must_use]
    pub fn immovable(self) -> Self {
        Self { load: Load::new(f32::INFINITY, self.is_dropping()), ..self }
    }

    /// The same body, passing down through the one-way obstacles that face up, or stopped by them
    /// again. Every resolver honours it. Set it for one move: once the body has sunk into a
    /// platform, that no longer holds it.
    #[must_use]
    #[inline]
    pub fn with_drop(self, is_dropping: bool) -> Self {
        Self { load: Load::new(self.weight(), is_dropping), ..self }
    }

    /// Whether it [drops](Self::with_drop) through one-way platforms.
    #[inline]
    pub fn is_dropping(&self) -> bool {
        self.load.is_dropping()
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The layers that it meets.
    #[inline]
    pub fn mask(&self) -> Layers {
        self.mask
    }

    /// The layers that it is on.
    #[inline]
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// Its weight: infinite if it is immovable.
    #[inline]
    pub fn weight(&self) -> f32 {
        self.load.weight()
    }

    /// Whether no other body can push it.
    #[inline]
    pub fn is_immovable(&self) -> bool {
        self.weight() == f32::INFINITY
    }

    /// The box round it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.shape.bounds_at(self.position)
    }

    /// The box round all that it covers on a straight move.
    #[inline]
    pub(crate) fn swept_bounds(&self, motion: Vec2) -> Rect {
        self.bounds().union(self.shape.bounds_at(self.position + motion))
    }
}
