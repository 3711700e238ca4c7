//! What kinds of body a crowd has, and where: what decides its cells and its shortcuts.

use glam::Vec2;

use crate::crowd::{bounding_radius, is_placed};
use crate::pairs::cells::Census;
use crate::{Body, Rect};

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub census: Census,
    /// The layers that some body lacks, in its mask or in its own layers.
    pub lacking: u32,
    pub has_corners: bool,
    /// Whether some body is nowhere, or differs from the crowd's first in more than its position.
    pub is_mixed: bool,
    pub has_immovables: bool,
    /// The least and the greatest weight of the movable bodies.
    weights: Option<[f32; 2]>,
}

impl Survey {
    pub fn of(bodies: &[Body], first: &Body) -> Self {
        let mut survey = Self::default();
        let (mut min, mut max, mut alike) = (Vec2::MAX, Vec2::MIN, 0);
        for body in bodies.iter().take_while(|body| body.is_like(first) & is_placed(body)) {
            (min, max, alike) = (min.min(body.position), max.max(body.position), alike + 1);
        }
        if alike > 0 {
            survey.add(first, Rect { min, max }, alike);
        }
        for body in bodies[alike..].iter().filter(|body| is_placed(body)) {
            survey.add(body, Rect { min: body.position, max: body.position }, 1);
        }
        survey.is_mixed = alike < bodies.len();
        survey
    }

    /// Counts some bodies like this one, whose centres span the area.
    #[inline(always)]
    fn add(&mut self, body: &Body, centres: Rect, count: usize) {
        let centres = [centres.min, centres.max].map(|corner| corner.as_dvec2());
        self.census.add_many(centres, bounding_radius(body.shape()), count as u32);
        self.lacking |= !(body.mask() & body.layers()).bits();
        self.has_corners |= !body.shape().is_circle();
        self.has_immovables |= body.is_immovable();
        if !body.is_immovable() {
            self.add_weights([body.weight(); 2]);
        }
    }

    #[inline(always)]
    fn add_weights(&mut self, [light, heavy]: [f32; 2]) {
        let [least, greatest] = self.weights.unwrap_or([light, heavy]);
        self.weights = Some([least.min(light), greatest.max(heavy)]);
    }

    /// Whether some movable body is heavier than another.
    pub fn has_weights(&self) -> bool {
        self.weights.is_some_and(|[least, greatest]| least < greatest)
    }

    pub fn merge(&mut self, other: &Self) {
        self.census.merge(&other.census);
        self.lacking |= other.lacking;
        self.has_corners |= other.has_corners;
        self.is_mixed |= other.is_mixed;
        self.has_immovables |= other.has_immovables;
        other.weights.into_iter().for_each(|weights| self.add_weights(weights));
    }
}
