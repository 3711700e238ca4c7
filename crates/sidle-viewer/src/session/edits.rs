//! The tiles that the user has painted. They are kept apart from the level, so that they outlast
//! its being read again.

use sidle::{IVec2, Material, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    /// Each is what one drag of the mouse changed.
    strokes: Vec<Vec<(IVec2, Material)>>,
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

    pub fn add(&mut self, tiles: impl IntoIterator<Item = (IVec2, Material)>) {
        match self.strokes.last_mut() {
            Some(stroke) if self.is_drawing => stroke.extend(tiles),
            _ => self.strokes.push(tiles.into_iter().collect()),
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
        for &(cell, material) in self.strokes.iter().flatten() {
            // The map may have shrunk since.
            let _ = world.set_tile(cell, material);
        }
    }
}
