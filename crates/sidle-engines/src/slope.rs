//! The steepest ground of a side view, in which up is -y.

use sidle::Vec2;

/// Added to the limit, in radians, so that ground exactly that steep is not lost to rounding.
const ROUNDING: f32 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub struct Slope {
    /// Its cosine and sine.
    lean: Vec2,
    #[cfg(feature = "rapier")]
    radians: f32,
}

impl Slope {
    pub fn new(degrees: f32) -> Self {
        let radians = degrees.to_radians() + ROUNDING;
        Self {
            lean: Vec2::from_angle(radians),
            #[cfg(feature = "rapier")]
            radians,
        }
    }

    #[cfg(feature = "rapier")]
    pub fn radians(self) -> f32 {
        self.radians
    }

    pub fn is_ground(self, normal: Vec2) -> bool {
        -normal.y >= self.lean.x
    }

    /// Whether a surface is too steep to walk on, and does not overhang.
    pub fn is_steep(self, normal: Vec2) -> bool {
        normal.y < ROUNDING && !self.is_ground(normal)
    }

    /// How far the steepest ground falls over this run.
    pub fn fall_over(self, run: f32) -> f32 {
        run.abs() * self.lean.y / self.lean.x
    }
}
