//! Saving a run as a trace, and the level as a text grid.

use std::path::Path;

use sidle::Vec2;
use sidle_judge::TraceWriter;

use super::{Session, Source};
use crate::{Error, files};

impl Session {
    /// Writes all that the selected pane remembers of its run. Returns the number of steps.
    pub fn save_trace(&self, path: &Path) -> Result<u64, Error> {
        let history = self.panes[self.selected].history();
        let mut csv = Vec::new();
        let mut write = || {
            let mut writer = TraceWriter::new(&mut csv)?;
            for frame in history.until(u64::MAX) {
                let unknown = if frame.motions.is_empty() { "start" } else { "" };
                for (body, position) in frame.positions.iter().enumerate() {
                    let motion = frame.motions.get(body).copied().unwrap_or(Vec2::ZERO);
                    let status = frame.statuses.get(body).map_or(unknown, |status| status.name());
                    writer.row(frame.step, body, motion.into(), position.to_array(), status)?;
                }
            }
            writer.finish()
        };
        write().map_err(|error| Error::write(path, error))?;
        files::write(path, &csv)?;
        Ok(history.last().step - history.first().step)
    }

    /// Writes the tiles on show, with the player's start.
    pub fn save_level(&mut self, path: &Path) -> Result<(), Error> {
        let grid = sidle_levels::text_grid(&self.stage.world, Some(self.stage.bodies[0].position));
        files::write(path, grid.as_bytes())?;
        let is_own = self.is_level_file(path) && !matches!(self.setup.source, Source::Scenario(_));
        let edits = &mut self.setup.changes_mut().edits;
        // Once they are in the level's own file, they must not hide later changes to it.
        if is_own {
            *edits = Default::default()
        } else {
            edits.mark_saved()
        }
        Ok(())
    }

    /// Whether the level was read from this file, under any of its names.
    pub fn is_level_file(&self, path: &Path) -> bool {
        self.setup.level.is_read_from(path)
    }

    /// Whether closing the window would lose painted tiles.
    pub fn has_unsaved_edits(&self) -> bool {
        self.setup.level_changes.edits.is_unsaved() || self.setup.changes().edits.is_unsaved()
    }
}
