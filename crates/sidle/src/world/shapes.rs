//! Adding, changing and removing the obstacles that are not tiles.

use glam::Vec2;
use smallvec::SmallVec;

use super::grid::vertex;
use super::index::Index;
use super::sketch::Sketch;
use crate::limits::MAX_SHAPES;
use crate::sweep::Frame;
use crate::{Body, Convex, Error, Layers, Material, Obstacle, Rect, World};

/// A shape that covers more vertices than this is not marked on them, to keep edits quick.
const MAX_MARKED_VERTICES: u64 = 1 << 16;

/// Names a shape in a [`World`]. Once the shape is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId {
    slot: u32,
    generation: u32,
}

#[derive(Clone, Debug)]
struct Slot {
    generation: u32,
    shape: Option<(Convex, Material)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    slots: Vec<Slot>,
    /// By slot.
    sketches: Vec<Sketch>,
    free_slots: Vec<u32>,
    index: Index,
    /// Blocking shapes that the grid's vertices do not know of.
    pub unmarked: usize,
    pub triggers: usize,
}

impl Shapes {
    pub fn new(tile_size: Vec2) -> Self {
        let index = Index::new(tile_size);
        let (slots, sketches, free_slots) = Default::default();
        Self { slots, sketches, free_slots, index, unmarked: 0, triggers: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    #[inline]
    pub fn obstacle(&self, slot: u32) -> Option<Obstacle<'_>> {
        let Slot { generation, shape } = self.slots.get(slot as usize)?;
        let (convex, material) = shape.as_ref()?;
        Some(Obstacle::shape(ShapeId { slot, generation: *generation }, convex, material))
    }

    pub fn all(&self) -> impl Iterator<Item = Obstacle<'_>> {
        (0..self.slots.len() as u32).filter_map(|slot| self.obstacle(slot))
    }

    /// Visits the shapes whose bounds touch the area, in the index's own order.
    #[inline(always)]
    pub fn visit<'a>(&'a self, area: Rect, mut visit: impl FnMut(Obstacle<'a>)) {
        self.index.visit(
            area,
            #[inline(always)]
            |slot| {
                if let Some(obstacle) = self.obstacle(slot) {
                    visit(obstacle);
                }
            },
        );
    }

    #[inline(always)]
    pub fn sketch(&self, slot: u32) -> &Sketch {
        &self.sketches[slot as usize]
    }

    /// The slots of the blocking shapes whose bounds touch a small area round `centre`, unless
    /// there may be more than `found` holds.
    #[inline(always)]
    pub fn sketches_near<'f, const N: usize>(
        &self,
        centre: Vec2,
        area: Rect,
        found: &'f mut [u32; N],
    ) -> Option<&'f [u32]> {
        let mut count = 0;
        for listed in self.index.listed_at(centre) {
            // With no branch on the test, the sketches are fetched from memory all at once.
            for &slot in listed {
                *found.get_mut(count)? = slot;
                count += usize::from(self.sketch(slot).touches(area));
            }
        }
        Some(&found[..count])
    }

    /// The shapes whose bounds touch the area, in the order of [`Self::all`].
    #[inline]
    pub fn near(&self, area: Rect) -> impl Iterator<Item = Obstacle<'_>> + use<'_> {
        let mut slots = SmallVec::<[u32; 32]>::new();
        if !self.is_empty() {
            self.index.visit(area, |slot| slots.push(slot));
            slots.sort_unstable();
        }
        slots.into_iter().filter_map(|slot| self.obstacle(slot))
    }
}

/// Shapes. Each edit takes effect at once, and touches only that shape's part of the index.
impl World {
    /// Adds a rectangle, polygon or segment.
    ///
    /// ```
    /// use sidle::{Convex, Material, World};
    ///
    /// let mut world = World::new(20, 12)?;
    /// let door = world.add_shape(Convex::rect_between([4.0, 2.0], [4.2, 4.0])?, Material::SOLID)?;
    /// world.move_shape(door, [0.0, -1.5])?;
    /// world.remove_shape(door)?;
    /// # Ok::<(), sidle::Error>(())
    /// ```
    pub fn add_shape(&mut self, outline: Convex, material: Material) -> Result<ShapeId, Error> {
        let shapes = &mut self.shapes;
        let slot = match shapes.free_slots.pop() {
            Some(slot) => slot,
            None if shapes.slots.len() >= MAX_SHAPES => return Err(Error::TooManyShapes),
            None => {
                shapes.slots.push(Slot { generation: 0, shape: None });
                shapes.sketches.push(Sketch::NOTHING);
                shapes.slots.len() as u32 - 1
            }
        };
        self.fill_slot(slot, outline, material);
        Ok(ShapeId { slot, generation: self.shapes.slots[slot as usize].generation })
    }

    /// Moves a shape by `offset`. A body that it now overlaps is put out on its next move.
    pub fn move_shape(&mut self, id: ShapeId, offset: impl Into<Vec2>) -> Result<(), Error> {
        let (outline, material) = self.stored(id)?;
        self.set_shape(id, outline.translated(offset)?, *material)
    }

    /// Moves a shape by `offset` together with the bodies that ride on it, as on a lift. Everything
    /// else still blocks them.
    pub fn carry<'b>(
        &mut self,
        id: ShapeId,
        offset: impl Into<Vec2>,
        riders: impl IntoIterator<Item = &'b mut Body>,
    ) -> Result<(), Error> {
        let offset = offset.into();
        let (outline, material) = self.stored(id)?;
        let (moved, material) = (outline.translated(offset)?, *material);
        self.empty_slot(id.slot);
        for rider in riders {
            self.slide(rider, offset);
        }
        self.fill_slot(id.slot, moved, material);
        Ok(())
    }

    /// Gives a shape a new outline and material. It keeps its id.
    pub fn set_shape(
        &mut self,
        id: ShapeId,
        outline: Convex,
        material: Material,
    ) -> Result<(), Error> {
        self.stored(id)?;
        self.empty_slot(id.slot);
        self.fill_slot(id.slot, outline, material);
        Ok(())
    }

    /// Takes a shape out, and returns its outline.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Convex, Error> {
        self.stored(id)?;
        let (outline, _) = self.empty_slot(id.slot).ok_or(Error::UnknownShape)?;
        self.shapes.slots[id.slot as usize].generation = id.generation.wrapping_add(1);
        self.shapes.free_slots.push(id.slot);
        Ok(outline)
    }

    /// The shape with this id, unless it has been removed.
    pub fn shape(&self, id: ShapeId) -> Option<Obstacle<'_>> {
        self.stored(id).ok().map(|(outline, material)| Obstacle::shape(id, outline, material))
    }

    /// Every shape.
    pub fn shapes(&self) -> impl Iterator<Item = Obstacle<'_>> {
        self.shapes.all()
    }

    /// Applies a change that moves the grid under the shapes.
    pub(super) fn reindex_after(&mut self, change: impl FnOnce(&mut Self)) {
        let slots = 0..self.shapes.slots.len() as u32;
        let shapes: Vec<_> =
            slots.filter_map(|slot| Some((slot, self.empty_slot(slot)?))).collect();
        change(self);
        self.frame = Frame::new(&self.grid);
        self.shapes.index = Index::new(self.grid.tile_size);
        for (slot, (outline, material)) in shapes {
            self.fill_slot(slot, outline, material);
        }
    }

    fn stored(&self, id: ShapeId) -> Result<&(Convex, Material), Error> {
        let slot = self.shapes.slots.get(id.slot as usize);
        let slot = slot.filter(|slot| slot.generation == id.generation);
        slot.and_then(|slot| slot.shape.as_ref()).ok_or(Error::UnknownShape)
    }

    fn fill_slot(&mut self, slot: u32, outline: Convex, material: Material) {
        let bounds = outline.bounds();
        self.shapes.index.insert(slot, bounds);
        self.shapes.sketches[slot as usize] =
            Sketch::new(&outline, material, self.tile_size().min_element());

        self.count(bounds, material, 1);
        self.shapes.slots[slot as usize].shape = Some((outline, material));
    }

    fn empty_slot(&mut self, slot: u32) -> Option<(Convex, Material)> {
        let (outline, material) = self.shapes.slots[slot as usize].shape.take()?;
        self.shapes.index.remove(slot);
        self.count(outline.bounds(), material, -1);
        Some((outline, material))
    }

    /// Keeps the tallies that let a move skip the index, as a shape comes (1) or goes (-1).
    fn count(&mut self, bounds: Rect, material: Material, change: i8) {
        if material.is_trigger() {
            self.shapes.triggers = self.shapes.triggers.wrapping_add_signed(change.into());
        }
        if !material.blocks(Layers::ALL) {
            return;
        }
        let vertices = self.grid.vertices_touching(bounds);
        if vertices.count() > MAX_MARKED_VERTICES {
            self.shapes.unmarked = self.shapes.unmarked.wrapping_add_signed(change.into());
        } else {
            let step = change * vertex::ONE_SHAPE as i8;
            self.grid.edit_vertices(vertices, |code| {
                if code >= vertex::MANY_SHAPES { code } else { code.wrapping_add_signed(step) }
            });
        }
    }
}
