//! The planes that one round of the mover gathers.

use sidle::Vec2;
use smallvec::SmallVec;

use super::native::{SLOP, Surface, plane, solve_planes};

/// The most planes of each kind that are kept. Box2D's own sample keeps 8.
const MAX_PLANES: usize = 16;

/// A move that ends no deeper than this behind a plane, in metres, has not crossed it. It is where
/// Box2D's cast would stop, plus the cast's tolerance.
const CROSSED: f32 = 1.25 * SLOP;

/// The deepest that a one-way surface which holds a body lets it sink, in metres.
const ONE_WAY_GIVE: f32 = 2.0 * SLOP;

/// The surfaces that a mover touches, and those within a step of it.
#[derive(Default)]
pub struct Planes {
    touched: Few<Surface>,
    ahead: Few<Surface>,
    /// Whether there was no room for some.
    is_partial: bool,
}

/// It never grows onto the heap, and unlike an array costs nothing to make.
type Few<T> = SmallVec<[T; MAX_PLANES]>;

impl Planes {
    pub fn add(&mut self, surface: Surface) {
        let list = if surface.depth >= 0.0 { &mut self.touched } else { &mut self.ahead };
        if list.len() < MAX_PLANES {
            list.push(surface);
        } else {
            self.is_partial = true;
        }
    }

    pub fn touches_any(&self) -> bool {
        !self.touched.is_empty()
    }

    /// The normal of the surface that the mover is deepest in, among those that are wanted.
    pub fn deepest(&self, is_wanted: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let wanted = self.touched.iter().filter(|surface| is_wanted(surface.normal));
        Some(wanted.max_by(|a, b| a.depth.total_cmp(&b.depth))?.normal)
    }

    /// The motion nearest to the one wanted that keeps out of the surfaces touched. `pushed` is
    /// told of each that changed it.
    pub fn solve(&self, wanted: Vec2, mut pushed: impl FnMut(&Surface)) -> Vec2 {
        if self.touched.is_empty() {
            return wanted;
        }
        let mut planes = Few::new();
        self.touched.iter().for_each(|surface| planes.push(plane(surface.normal, surface.depth)));
        let allowed = solve_planes(wanted, &mut planes);
        for (surface, _) in self.touched.iter().zip(&planes).filter(|(_, plane)| plane.push > 0.0) {
            pushed(surface);
        }
        allowed
    }

    /// The share of `motion` that the one-way surfaces touched allow. In a sharp wedge the solver
    /// may not converge, and Box2D's general cast ignores what it starts in.
    pub fn share_before_one_ways(&self, motion: Vec2) -> f32 {
        let one_ways = self.touched.iter().filter(|surface| surface.one_way.is_some());
        one_ways.fold(1.0, |share, surface| {
            let (room, push) =
                ((ONE_WAY_GIVE - surface.depth).max(0.0), -motion.dot(surface.normal));
            if push * share > room { room / push } else { share }
        })
    }

    /// Whether `motion` stays in front of every plane. Each obstacle is convex and lies behind its
    /// plane, so a cast would then meet none of them.
    pub fn admit(&self, motion: Vec2) -> bool {
        let stays_out = |surface: &Surface| surface.depth - motion.dot(surface.normal) <= CROSSED;
        !self.is_partial && self.touched.iter().chain(&self.ahead).all(stays_out)
    }
}
