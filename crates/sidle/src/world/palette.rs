//! The materials that the tiles use. A tile is one byte: an index into these.

use glam::Vec2;

use crate::limits::MAX_TILE_MATERIALS;
use crate::{Error, Layers, Material};

pub(super) const EMPTY: u8 = 0;
pub(super) const SOLID: u8 = 1;

/// The side from which a tile blocks, as one bit. They are four bits apart, so that those of the
/// four tiles round a vertex interleave in one word.
pub(crate) mod sides {
    pub const ALL: u32 = 1;
    pub const LEFT: u32 = 1 << 4;
    pub const TOP: u32 = 1 << 8;
    pub const RIGHT: u32 = 1 << 12;
    pub const BOTTOM: u32 = 1 << 16;
    /// One-way, and not along an axis.
    pub const SLANTED: u32 = 1 << 20;
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    entries: Vec<Entry>,
    /// How many tiles block in another way than a plain wall does: one-way, or on other layers.
    pub special: u32,
    /// How many tiles are triggers.
    pub triggers: u32,
}

#[derive(Clone, Debug)]
struct Entry {
    material: Material,
    /// The layers on which it blocks, and from which of the [`sides`].
    blocking: Layers,
    side: u32,
    /// Whether it differs from [`Material::SOLID`] by its tag at most.
    is_plain: bool,
    /// How many tiles have it. Not kept for [`EMPTY`] and [`SOLID`], which never go.
    uses: u32,
}

impl Entry {
    fn new(material: Material) -> Self {
        let side = match material.facing() {
            None => sides::ALL,
            Some(Vec2::NEG_X) => sides::LEFT,
            Some(Vec2::NEG_Y) => sides::TOP,
            Some(Vec2::X) => sides::RIGHT,
            Some(Vec2::Y) => sides::BOTTOM,
            Some(_) => sides::SLANTED,
        };
        let blocking = if material.is_trigger() { Layers::NONE } else { material.layers() };
        let is_plain = material.with_tag(0) == Material::SOLID;
        Self { material, blocking, side, is_plain, uses: 0 }
    }
}

impl Palette {
    pub fn new() -> Self {
        let entries = vec![Entry::new(Material::EMPTY), Entry::new(Material::SOLID)];
        Self { entries, special: 0, triggers: 0 }
    }

    #[inline]
    pub fn material(&self, tile: u8) -> &Material {
        &self.entries[usize::from(tile)].material
    }

    /// [`SOLID`] for a tile that blocks just as that does, and otherwise the tile itself.
    #[inline]
    pub(super) fn untagged(&self, tile: u8) -> u8 {
        if self.entries[usize::from(tile)].is_plain { SOLID } else { tile }
    }

    /// From which of the [`sides`] a tile blocks a body with this mask: zero if from none.
    #[inline(always)]
    pub fn side(&self, tile: u8, mask: Layers) -> u32 {
        let entry = &self.entries[usize::from(tile)];
        std::hint::select_unpredictable(entry.blocking.intersects(mask), entry.side, 0)
    }

    /// The index for a tile that was `old` and is now of `material`.
    pub(super) fn replace(&mut self, old: u8, material: Material) -> Result<u8, Error> {
        let tile = match self.entries.iter().position(|entry| entry.material == material) {
            Some(known) => known as u8,
            None => self.vacancy(old)?,
        };
        self.count(old, -1);
        if *self.material(tile) != material {
            self.entries[usize::from(tile)] = Entry::new(material);
        }
        self.count(tile, 1);
        Ok(tile)
    }

    /// An entry that no tile uses, once one of `old` has gone.
    fn vacancy(&mut self, old: u8) -> Result<u8, Error> {
        let is_unused =
            |&tile: &usize| self.entries[tile].uses == u32::from(tile == usize::from(old));
        let unused = (usize::from(SOLID) + 1..self.entries.len()).find(is_unused);
        let tile = unused.unwrap_or(self.entries.len());
        if tile > MAX_TILE_MATERIALS {
            return Err(Error::TooManyMaterials);
        }
        self.entries.resize(self.entries.len().max(tile + 1), Entry::new(Material::EMPTY));
        Ok(tile as u8)
    }

    fn count(&mut self, tile: u8, change: i32) {
        if tile > SOLID {
            let entry = &mut self.entries[usize::from(tile)];
            let add = |count: &mut u32, counts: bool| {
                *count = count.wrapping_add_signed(change * i32::from(counts));
            };
            add(&mut entry.uses, true);
            add(&mut self.special, entry.blocking != Layers::NONE && !entry.is_plain);
            add(&mut self.triggers, entry.material.is_trigger());
        }
    }
}
