//! Changing one thing and trying again.
//!
//! A script for one body is run again from its start, and the cursor stays at the same moment.
//! Anything else goes on from where its bodies stand, as a new run.

use sidle::{IVec2, Material, ObstacleId, Shape, Vec2, World};
use sidle_lab::SideView;

use super::edits::Edit;
use super::tape::{Script, Tape};
use super::watch::Watch;
use super::{Changes, Driver, Session, Source, Timing};
use crate::Error;
use crate::open::Opened;

impl Session {
    /// Puts every body back at its start, and a script back at its beginning.
    pub fn restart(&mut self) {
        self.is_steered = matches!(self.setup.source, Source::Keys);
        self.tape = match &self.stage.script {
            Script::Replay(replay) => Tape::starting_at(replay.first_step),
            Script::Scenario(_) => Tape::default(),
        };
        self.cursor = self.tape.first();
        let Timing { fps, pace, .. } = self.timing;
        if !self.is_steered {
            (0..self.stage.script.steps(fps)).for_each(|_| self.tape.push(fps, pace, None));
        }
        for index in 0..self.panes.len() {
            let start = self.start_frame(self.panes[index].driver());
            self.panes[index].restart(&self.stage, start);
        }
    }

    /// Puts the bodies of every pane where those of the selected one are.
    pub fn gather(&mut self) {
        let positions = self.frame(self.selected).positions.clone();
        self.go_on(|own| own.clone_from(&positions));
    }

    /// Puts the player here in every pane, and makes this its start.
    pub fn place(&mut self, position: Vec2) {
        self.setup.changes_mut().start = Some(position);
        self.stage.set_start(position);
        if self.is_rerun() {
            self.restart();
        } else {
            self.go_on(|positions| positions[0] = position);
        }
    }

    pub fn set_source(&mut self, source: Source) -> Result<(), Error> {
        let changes = std::mem::take(&mut self.setup.scenario_changes);
        let old = std::mem::replace(&mut self.setup.source, source);
        self.stage = self.setup.stage().inspect_err(|_| {
            (self.setup.source, self.setup.scenario_changes) = (old, changes);
        })?;
        (self.timing.pace, self.clock.is_paused) = (1.0, false);
        self.fit_panes();
        self.restart();
        self.match_panes_to_trace();
        Ok(())
    }

    /// Goes to another level, on the keys. Only the body and the view are kept.
    pub fn open_level(&mut self, opened: Opened) -> Result<(), Error> {
        let Changes { shape, is_side_view, .. } = self.setup.level_changes;
        let changes = Changes { shape, is_side_view, ..Changes::default() };
        let old_changes = std::mem::replace(&mut self.setup.level_changes, changes);
        let old = std::mem::replace(&mut self.setup.opened, opened);
        self.set_source(Source::Keys).inspect_err(|_| {
            (self.setup.opened, self.setup.level_changes) = (old, old_changes);
        })?;
        (self.watch, self.level_error) = (Watch::new(&self.setup.opened), None);
        self.setup.replay = None;
        Ok(())
    }

    /// Starts again on another reading of the level, with all the user's changes.
    pub fn replace_level(&mut self, opened: Opened) -> Result<(), Error> {
        self.swap_level(opened)?;
        (self.watch, self.level_error) = (Watch::new(&self.setup.opened), None);
        if !self.is_rerun() {
            self.restart();
        }
        Ok(())
    }

    /// Turns gravity on or off, and sets it up.
    pub fn set_side_view(&mut self, is_on: bool, view: SideView) -> Result<(), Error> {
        self.setup.side_view = view;
        self.restage(|changes| changes.is_side_view = Some(is_on))?;
        self.fit_panes();
        self.try_again();
        Ok(())
    }

    pub fn set_timing(&mut self, timing: Timing) {
        let old = std::mem::replace(&mut self.timing, timing);
        let is_replay = matches!(self.stage.script, Script::Replay(_));
        if !self.is_steered && (old.fps, old.pace) != (timing.fps, timing.pace) {
            let moment = match (self.stage.is_crowd(), is_replay) {
                (true, _) => 0,
                (false, true) => self.cursor,
                (false, false) => (self.cursor as f64 * timing.fps / old.fps).round() as u64,
            };
            self.rerun_to(moment);
        }
    }

    pub fn set_shape(&mut self, shape: Shape) -> Result<(), Error> {
        self.restage(|changes| changes.shape = Some(shape))?;
        self.fit_panes();
        // A crowd's level is built to fit it.
        if matches!(self.setup.source, Source::Scenario(scenario) if scenario.is_crowd()) {
            self.restart();
        } else {
            self.try_again();
        }
        Ok(())
    }

    pub fn set_body_count(&mut self, count: usize) -> Result<(), Error> {
        self.restage(|changes| changes.bodies = Some(count))?;
        self.restart();
        Ok(())
    }

    pub fn set_right_of_way(&mut self, is_on: bool) {
        (self.setup.has_right_of_way, self.stage.has_right_of_way) = (is_on, is_on);
        self.try_again();
    }

    /// Paints the tiles under a line, as part of the stroke in hand. Erasing takes away the
    /// shapes that reach into them too.
    pub fn paint(&mut self, from: Vec2, to: Vec2, material: Material) {
        let world = &self.stage.world;
        let changed = |cell: &IVec2| {
            world.bounds().contains(world.cell_bounds(*cell).centre())
                && world.tile(*cell) != material
        };
        let tiles =
            cells_along(world, from, to).filter(changed).map(|cell| Edit::Tile(cell, material));
        let erased = cells_along(world, from, to).filter(|_| material == Material::EMPTY);
        let stroke: Vec<_> = tiles.chain(erased.flat_map(|cell| shapes_in(world, cell))).collect();
        if !stroke.is_empty() {
            let edits = &mut self.setup.changes_mut().edits;
            edits.add(stroke);
            let mut world = World::clone(&self.stage.world);
            edits.apply(&mut world);
            self.stage.set_world(world);
            self.try_again();
        }
    }

    pub fn end_stroke(&mut self) {
        self.setup.changes_mut().edits.end_stroke();
    }

    pub fn undo_stroke(&mut self) -> Result<(), Error> {
        if !self.setup.changes().edits.is_empty() {
            self.restage(|changes| changes.edits.undo())?;
            self.try_again();
        }
        Ok(())
    }

    /// Reads the level again if its file has been saved. Returns whether it had been.
    pub fn reload(&mut self) -> bool {
        let Some(loaded) = self.watch.poll(&self.setup.opened) else { return false };
        let staged = loaded.map_err(Error::input).and_then(|opened| self.swap_level(opened));
        self.level_error = staged.err().map(|error| error.to_string());
        true
    }

    fn swap_level(&mut self, opened: Opened) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.setup.opened, opened);
        if !matches!(self.setup.source, Source::Scenario(_)) {
            self.restage(|_| {}).inspect_err(|_| self.setup.opened = old)?;
            self.try_again();
        }
        Ok(())
    }

    /// Makes a change, unless it leaves nothing that can be run.
    fn restage(&mut self, change: impl FnOnce(&mut Changes)) -> Result<(), Error> {
        let old = self.setup.changes().clone();
        change(self.setup.changes_mut());
        self.stage = self.setup.stage().inspect_err(|_| *self.setup.changes_mut() = old)?;
        Ok(())
    }

    fn is_rerun(&self) -> bool {
        !self.is_steered && (!self.stage.is_crowd() || self.has_trace())
    }

    fn try_again(&mut self) {
        if self.is_rerun() { self.rerun_to(self.cursor) } else { self.go_on(|_| {}) }
    }

    fn rerun_to(&mut self, step: u64) {
        self.restart();
        self.cursor = step.clamp(self.tape.first(), self.tape.end());
    }

    /// Begins a new run at the cursor, with the input that was still to come.
    fn go_on(&mut self, adjust: impl Fn(&mut Vec<Vec2>)) {
        for pane in &mut self.panes {
            let mut start = pane.history().at(self.cursor).as_start(0);
            if *pane.driver() != Driver::Trace {
                adjust(&mut start.positions);
            }
            pane.restart(&self.stage, start);
        }
        self.tape.begin_at(self.cursor);
        self.cursor = 0;
    }

    /// A trace has a pane while it is being replayed, and only then.
    fn match_panes_to_trace(&mut self) {
        let shows_trace = |pane: &super::Pane| *pane.driver() == Driver::Trace;
        if self.has_trace() && !self.panes.iter().any(shows_trace) {
            self.panes.truncate(super::MAX_PANES - 1);
            let start = self.start_frame(&Driver::Trace);
            self.panes.insert(0, super::Pane::new(Driver::Trace, &self.stage, start));
        } else if !self.has_trace() && self.panes.iter().any(shows_trace) {
            if self.panes.iter().all(shows_trace) {
                self.cycle_driver(0);
            }
            self.panes.retain(|pane| !shows_trace(pane));
            self.selected = 0;
        }
    }
}

/// The edits that take away every shape in a cell, but none that only touches it.
fn shapes_in(world: &World, cell: IVec2) -> impl Iterator<Item = Edit> {
    let (bounds, brush) = (world.cell_bounds(cell), Shape::rect(world.tile_size() * 0.98).ok());
    let shapes = world.obstacles_near(bounds).filter(move |near| {
        matches!(near.id(), ObstacleId::Shape(_))
            && brush.is_some_and(|brush| near.overlap(brush, bounds.centre()).is_some())
    });
    shapes.map(|shape| Edit::Erase(shape.vertices().collect()))
}

/// Cells from one point to another, each sharing a side with the last: a painted wall has no pinch.
fn cells_along(world: &World, from: Vec2, to: Vec2) -> impl Iterator<Item = IVec2> + use<> {
    let (first, last) = (world.cell_at(from), world.cell_at(to));
    let line = last - first;
    std::iter::successors(Some(first), move |&cell| {
        let off_line =
            |next: &IVec2| (*next - first).as_i64vec2().perp_dot(line.as_i64vec2()).abs();
        let left = (last - cell).signum();
        let steps =
            [left.with_y(0), left.with_x(0)].into_iter().filter(|step| *step != IVec2::ZERO);
        steps.map(|step| cell + step).min_by_key(off_line)
    })
}
