//! Adding, changing and removing the obstacles that are not tiles.

use glam::{IVec2, Vec2};
use smallvec::SmallVec;

use super::footprint::Footprint;
use super::index::Index;
use crate::limits::MAX_SHAPES;
use crate::{Convex, Error, Material, Obstacle, Rect, World};

/// Names a shape in a [`World`]. Once the shape is removed, it names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId {
    slot: u32,
    generation: u32,
}

/// One cache line.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Slot {
    generation: u32,
    shape: Option<(Convex, Material)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    index: Index,
    pub triggers: usize,
}

impl Shapes {
    pub fn new(tile_size: Vec2) -> Self {
        let index = Index::new(tile_size);
        Self { slots: Vec::new(), free_slots: Vec::new(), index, triggers: 0 }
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
        self.any(
            area,
            #[inline(always)]
            |shape| {
                visit(shape);
                false
            },
        );
    }

    /// [`visit`](Self::visit), until `test` holds.
    #[inline(always)]
    pub fn any<'a>(&'a self, area: Rect, mut test: impl FnMut(Obstacle<'a>) -> bool) -> bool {
        self.index.any(
            area,
            #[inline(always)]
            |slot| match self.obstacle(slot) {
                Some(shape) => test(shape),
                None => false,
            },
        )
    }

    /// The shapes whose bounds touch the area, in the order of [`Self::all`].
    #[inline]
    pub fn near(&self, area: Rect) -> impl Iterator<Item = Obstacle<'_>> + use<'_> {
        let mut slots = SmallVec::<[u32; 32]>::new();
        if !self.is_empty() {
            self.index.any(area, |slot| {
                slots.push(slot);
                false
            });
            slots.sort_unstable();
        }
        slots.into_iter().filter_map(|slot| self.obstacle(slot))
    }
}

/// Shapes. Each edit takes effect at once, and costs in proportion to the cells that the shape
/// enters and leaves.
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
                shapes.slots.len() as u32 - 1
            }
        };
        self.replace(slot, Some((outline, material)));
        Ok(ShapeId { slot, generation: self.shapes.slots[slot as usize].generation })
    }

    /// Moves a shape by `offset`. A body that it now overlaps is put out on its next move.
    pub fn move_shape(&mut self, id: ShapeId, offset: impl Into<Vec2>) -> Result<(), Error> {
        let (outline, material) = self.stored(id)?;
        self.set_shape(id, outline.translated(offset)?, *material)
    }

    /// Gives a shape a new outline and material. It keeps its id.
    pub fn set_shape(
        &mut self,
        id: ShapeId,
        outline: Convex,
        material: Material,
    ) -> Result<(), Error> {
        self.stored(id)?;
        self.replace(id.slot, Some((outline, material)));
        Ok(())
    }

    /// Takes a shape out, and returns its outline.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Convex, Error> {
        self.stored(id)?;
        let (outline, _) = self.replace(id.slot, None).ok_or(Error::UnknownShape)?;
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

    /// Lets `work` see the world without one shape, and that shape's outline.
    pub(crate) fn without_shape(&mut self, id: ShapeId, work: impl FnOnce(&Self, &Convex)) {
        let shape = self.shapes.slots[id.slot as usize].shape.take();
        shape.as_ref().inspect(|(outline, _)| work(self, outline));
        self.shapes.slots[id.slot as usize].shape = shape;
    }

    /// Moves or scales the grid under the shapes.
    pub(super) fn place_grid(&mut self, origin: IVec2, tile_size: Vec2) {
        let slots = 0..self.shapes.slots.len() as u32;
        let shapes: Vec<_> = slots.map(|slot| (slot, self.replace(slot, None))).collect();
        self.grid.place(origin, tile_size);
        self.shapes.index = Index::new(tile_size);
        for (slot, shape) in shapes {
            self.replace(slot, shape);
        }
    }

    pub(crate) fn stored(&self, id: ShapeId) -> Result<&(Convex, Material), Error> {
        let slot = self.shapes.slots.get(id.slot as usize);
        let slot = slot.filter(|slot| slot.generation == id.generation);
        slot.and_then(|slot| slot.shape.as_ref()).ok_or(Error::UnknownShape)
    }

    /// Changes what a slot holds, and all that is kept about it. Returns what it held.
    fn replace(
        &mut self,
        slot: u32,
        new: Option<(Convex, Material)>,
    ) -> Option<(Convex, Material)> {
        let Self { grid, shapes } = self;
        let old = std::mem::replace(&mut shapes.slots[slot as usize].shape, new);
        let both = [&old, &shapes.slots[slot as usize].shape].map(Option::as_ref);
        let [was_trigger, is_trigger] = both.map(|it| it.is_some_and(|it| it.1.is_trigger()));
        shapes.triggers = shapes.triggers + usize::from(is_trigger) - usize::from(was_trigger);
        let [old_bounds, new_bounds] = both.map(|shape| shape.map(|shape| shape.0.bounds()));
        shapes.index.update(slot, old_bounds, new_bounds);
        let id = ShapeId { slot, generation: 0 };
        let [before, after] = both.map(|shape| {
            shape.map_or_else(Footprint::default, |(outline, material)| {
                Footprint::of(grid, &Obstacle::shape(id, outline, material))
            })
        });
        before.change_to(&after, grid, shapes);
        old
    }
}
