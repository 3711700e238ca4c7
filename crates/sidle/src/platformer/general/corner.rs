//! Corner correction: shifting a jump sideways round the edge of a ceiling.

use glam::DVec2;

use super::Walker;
use crate::cast::{Candidate, Collider};

/// An edge of more pieces than this is not worth getting round.
const MOST_PIECES: u32 = 16;

/// Tips a sideways direction down, so that of an upright side it finds the lower end.
const TIP: f64 = 1e-6;

impl<'a> Walker<'_, 'a, '_, '_> {
    /// Shifts the body clear of the ceiling and lifts it past the edge, if that is near enough.
    pub fn round_corner(&mut self, ceiling: &Candidate<'a>) -> bool {
        if self.settings.corner == 0.0 || self.rise == 0.0 {
            return false;
        }
        // Only a jump of over 45 degrees is shifted against its run. A flatter one would gain no
        // height before the run brought it back.
        let is_steep = self.asked.dot(self.up) > self.asked.dot(self.side).abs().max(self.near());
        let ways = [1.0, -1.0].map(|way| {
            let is_allowed = is_steep || way * self.way >= 0.0;
            is_allowed.then(|| self.way_round(ceiling.collider, self.side * way))?
        });
        // Midway under a narrow edge, it goes the way that it runs.
        let cost =
            |shift: DVec2| shift.length() - self.near() * self.way * shift.dot(self.side).signum();
        let nearest = ways.into_iter().flatten().min_by(|a, b| cost(a.0).total_cmp(&cost(b.0)));
        let Some((shift, height)) = nearest else { return false };
        let lift = height.min(self.rise);
        self.go_to(self.mover.position + shift);
        self.go_to(self.mover.position + self.up * lift);
        if shift.dot(self.side) * self.run < 0.0 {
            // The edge holds the run back meanwhile, or that would take the body under it again.
            self.run *= 1.0 - lift / self.rise;
        }
        self.rise -= lift;
        true
    }

    /// The shift that takes the body out from under a collider, and how far it then has to rise to
    /// be beside it.
    fn way_round(&mut self, mut collider: Collider<'a>, way: DVec2) -> Option<(DVec2, f64)> {
        let (start, near) = (self.mover.position, self.near());
        for _ in 0..MOST_PIECES {
            let edge = collider.support(&self.mover.caster.extent, way - self.up * TIP) - start;
            let (distance, height) = (edge.dot(way).max(0.0), edge.dot(self.up).max(0.0) + near);
            let is_near = distance <= f64::from(self.settings.corner) + 0.5 * near;
            if !(is_near && self.is_clear(start, way, distance)) {
                break;
            }
            match self.cast(start + way * distance, self.up, height).1 {
                None => return Some((way * distance, height)),
                Some(next) if next.collider.is(&collider) => break,
                Some(next) => collider = next.collider,
            }
        }
        None
    }
}
