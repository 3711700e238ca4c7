//! Saving a run as a trace, and the level as a text grid.

use std::io;
use std::path::Path;

use sidle::Vec2;
use sidle_judge::TraceWriter;

use super::{Session, Source};

impl Session {
    /// All that the selected pane remembers of its run.
    pub fn trace_csv(&self) -> io::Result<Vec<u8>> {
        let frames = self.panes[self.selected].history().until(u64::MAX);
        let mut csv = Vec::new();
        let mut writer =
            TraceWriter::with_drops(&mut csv, frames.clone().any(|frame| !frame.drops.is_empty()))?;
        for frame in frames {
            let unknown = if frame.motions.is_empty() { "start" } else { "" };
            for (body, position) in frame.positions.iter().enumerate() {
                let motion = frame.motions.get(body).copied().unwrap_or(Vec2::ZERO);
                let status = frame.statuses.get(body).map_or(unknown, |status| status.name());
                writer.set_dropping(frame.is_dropping(body));
                writer.row(frame.step, body, motion.into(), position.to_array(), status)?;
            }
        }
        writer.finish()?;
        Ok(csv)
    }

    /// The tiles on show, with the player's start.
    pub fn level_text(&self) -> String {
        sidle_levels::text_grid(&self.stage.world, Some(self.stage.bodies[0].position))
    }

    /// Notes that [`level_text`](Self::level_text) has been written here.
    pub fn mark_saved(&mut self, path: &Path) {
        let is_own = self.is_level_file(path) && !matches!(self.setup.source, Source::Scenario(_));
        let edits = &mut self.setup.changes_mut().edits;
        // Once they are in the level's own file, they must not hide later changes to it.
        if is_own { *edits = Default::default() } else { edits.mark_saved() }
    }

    /// Whether the level was read from this file, under any of its names.
    pub fn is_level_file(&self, path: &Path) -> bool {
        self.setup.opened.level.is_read_from(path)
    }

    /// Whether closing the window would lose painted tiles.
    pub fn has_unsaved_edits(&self) -> bool {
        self.setup.level_changes.edits.is_unsaved() || self.setup.changes().edits.is_unsaved()
    }
}
