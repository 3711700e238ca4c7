use std::ops::{BitAnd, BitOr, Not};

use glam::Vec2;

/// A set of up to 32 layers. An obstacle is on some layers, and stops the bodies whose mask
/// shares one with it.
///
/// ```
/// use sidle::{Body, Layers, Material, Sweep, World};
///
/// const WATER: Layers = Layers::from_bits(1 << 1);
/// let mut world = World::new(9, 1)?;
/// world.set_tile([4, 0], Material::SOLID.with_layers(WATER))?;
///
/// let walker = Body::circle([0.5, 0.5], 0.5)?;
/// let arrow = walker.with_mask(!WATER);
/// assert_eq!(world.move_body(&Sweep::new(), walker, [7.0, 0.0]).position().x, 3.5);
/// assert_eq!(world.move_body(&Sweep::new(), arrow, [7.0, 0.0]).position().x, 7.5);
/// # Ok::<(), sidle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(u32);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// The first layer, where walls, the outside of the map and bodies are unless you move them.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// The layers whose bits are set. Bit 0 is [`Layers::DEFAULT`].
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// One bit for each layer.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two sets share a layer.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// What a tile or a shape does to the bodies that meet it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    layers: Layers,
    /// Zero when it blocks from every side.
    facing: Vec2,
    is_trigger: bool,
    tag: u32,
}

impl Material {
    /// Floor: nothing meets it.
    pub const EMPTY: Self = Self::SOLID.with_layers(Layers::NONE);
    /// A wall, on [`Layers::DEFAULT`].
    pub const SOLID: Self =
        Self { layers: Layers::DEFAULT, facing: Vec2::ZERO, is_trigger: false, tag: 0 };
    /// Never blocks, and reports each body that enters it to
    /// [`World::move_body_with_contacts`](crate::World::move_body_with_contacts).
    pub const TRIGGER: Self = Self { is_trigger: true, ..Self::SOLID };

    /// Blocks only on the side that looks towards `facing`: `[0.0, -1.0]` makes a platform that a
    /// body can jump through from below and land on. A surface blocks if it is within 60 degrees
    /// of `facing` and the body does not overlap it already. Tiles that touch and face the same way
    /// are one platform, and so are shapes whose blocking edges join.
    ///
    /// A `facing` with no direction, zero or not finite, blocks from every side.
    pub fn one_way(facing: impl Into<Vec2>) -> Self {
        Self { facing: facing.into().normalize_or_zero(), ..Self::SOLID }
    }

    /// The same, on these layers.
    #[must_use]
    pub const fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same, with a number of your own, to tell ice from a conveyor. Sidle only hands it back:
    /// it changes no move, and makes no seam.
    #[must_use]
    pub const fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Its [tag](Self::with_tag): 0 unless you gave it one.
    #[inline]
    pub const fn tag(&self) -> u32 {
        self.tag
    }

    /// The layers that it is on.
    #[inline]
    pub const fn layers(&self) -> Layers {
        self.layers
    }

    /// The side on which it blocks, if it is one-way.
    #[inline]
    pub fn facing(&self) -> Option<Vec2> {
        (self.facing != Vec2::ZERO).then_some(self.facing)
    }

    /// Whether it reports bodies instead of blocking them.
    #[inline]
    pub const fn is_trigger(&self) -> bool {
        self.is_trigger
    }

    /// Whether it can stop a body with this mask, from one side or all.
    #[inline]
    pub const fn blocks(&self, mask: Layers) -> bool {
        !self.is_trigger && self.layers.intersects(mask)
    }
}
