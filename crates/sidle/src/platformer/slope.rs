//! Telling ground from walls and ceilings.

/// Ground may be this much steeper than asked, in radians, since its corners are rounded to `f32`.
const MARGIN: f64 = 2e-4;

/// The sine of 15 degrees. A wall may lean over that far, as one drawn by hand does, and not end
/// a jump.
const OVERHANG: f64 = 0.258_819;

/// What a surface is to a body under gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ground,
    /// Upright, or too steep to stand on.
    Wall,
    Ceiling,
}

/// The steepest ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slope {
    pub cosine: f64,
    pub sine: f64,
}

impl Slope {
    /// By Taylor's series, since the platform's own sine differs from one system to the next.
    pub const fn of_degrees(degrees: f32) -> Self {
        let angle = (degrees as f64).to_radians() + MARGIN;
        let (mut cosine, mut sine, mut term, mut degree) = (0.0, 0.0, 1.0, 0.0);
        while degree < 22.0 {
            cosine += term;
            term *= angle / (degree + 1.0);
            sine += term;
            term *= -angle / (degree + 2.0);
            degree += 2.0;
        }
        Self { cosine, sine }
    }

    /// How far it rises over a run of 1.
    #[inline]
    pub fn rise(&self) -> f64 {
        self.sine / self.cosine
    }

    /// For a surface whose normal has this part upwards.
    #[inline(always)]
    pub fn kind(&self, upwards: f64) -> Kind {
        match () {
            () if upwards >= self.cosine => Kind::Ground,
            () if upwards >= -OVERHANG => Kind::Wall,
            () => Kind::Ceiling,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_series_matches_the_platform() {
        for degrees in 0..=89 {
            let slope = super::Slope::of_degrees(degrees as f32);
            let (sine, cosine) = (f64::from(degrees).to_radians() + super::MARGIN).sin_cos();
            assert!((slope.sine - sine).abs() + (slope.cosine - cosine).abs() < 1e-14);
        }
    }
}
