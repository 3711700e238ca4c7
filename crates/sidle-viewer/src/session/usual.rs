//! The panes that are shown until the user chooses some.

use sidle_judge::FaultKind;

use super::{Driver, Pane, Session, Source};

impl Session {
    /// Those that show most on this stage, with the user's own program if there is one.
    pub(super) fn usual_drivers(&self) -> Vec<Driver> {
        let is_side_view = self.stage.side_view.is_some();
        let is_round = self.stage.bodies[0].shape().radius() > 0.0;
        let best_classic = if is_round { "clamp-circle" } else { "tile-edge" };
        let soft = match self.setup.source {
            Source::Scenario(scenario) if scenario.fault() == Some(FaultKind::Jitter) => {
                "centroid-raster"
            }
            _ => "centroid-disk",
        };
        let ids: &[&str] = match (self.has_trace(), is_side_view) {
            // What the same input should have done.
            (true, false) => &["trace", "sweep"],
            (true, true) => &["trace", "platformer"],
            (false, false) => &[best_classic, "aabb-scan", "tile-point", soft, "sweep"],
            (false, true) => &[best_classic, "extract-slide", "sweep", "rapier", "platformer"],
        };
        let all = self.drivers();
        let named = ids.iter().filter_map(|id| all.iter().find(|driver| driver.id() == *id));
        named.chain(all.iter().filter(|driver| driver.is_external())).cloned().collect()
    }

    /// Follows a change of stage. A new pane stands where the selected one does, so a new run has
    /// to be begun next.
    pub(super) fn fit_panes(&mut self) {
        if !self.has_usual_panes {
            return;
        }
        let (start, mut old) =
            (self.frame(self.selected).as_start(self.cursor), std::mem::take(&mut self.panes));
        for driver in self.usual_drivers() {
            let pane = match old.iter().position(|pane| pane.driver().id() == driver.id()) {
                Some(kept) => old.swap_remove(kept),
                None => Pane::new(driver, &self.stage, start.clone()),
            };
            self.panes.push(pane);
        }
        self.selected = self.selected.min(self.panes.len() - 1);
    }
}
