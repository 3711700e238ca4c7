//! The tiles that the user has painted. They are kept apart from the level, so that they outlast
//! its being read again.

use sidle::{IVec2, Material, ObstacleId, Rect, Vec2, World};

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Tile(IVec2, Material),
    /// Takes away the shapes with these corners. An id would not outlast a new reading.
    Erase(Vec<Vec2>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    /// Each is what one drag of the mouse changed.
    strokes: Vec<Vec<Edit>>,
    is_drawing: bool,
    is_saved: bool,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    pub fn is_unsaved(&self) -> bool {
        !self.is_empty() && !self.is_saved
    }

    pub fn mark_saved(&mut self) {
        self.is_saved = true;
    }

    pub fn add(&mut self, edits: Vec<Edit>) {
        match self.strokes.last_mut() {
            Some(stroke) if self.is_drawing => stroke.extend(edits),
            _ => self.strokes.push(edits),
        }
        (self.is_drawing, self.is_saved) = (true, false);
    }

    pub fn end_stroke(&mut self) {
        self.is_drawing = false;
    }

    pub fn undo(&mut self) {
        self.strokes.pop();
        (self.is_drawing, self.is_saved) = (false, false);
    }

    pub fn apply(&self, world: &mut World) {
        for edit in self.strokes.iter().flatten() {
            match edit {
                // The map may have shrunk since.
                Edit::Tile(cell, material) => _ = world.set_tile(*cell, *material),
                Edit::Erase(corners) => erase(world, corners),
            }
        }
    }
}

fn erase(world: &mut World, corners: &[Vec2]) {
    let near = world.obstacles_near(Rect::around(corners[0], world.tile_size()));
    let same = near.filter(|near| near.vertices().eq(corners.iter().copied()));
    for id in same.map(|shape| shape.id()).collect::<Vec<_>>() {
        if let ObstacleId::Shape(id) = id {
            let _ = world.remove_shape(id);
        }
    }
}
