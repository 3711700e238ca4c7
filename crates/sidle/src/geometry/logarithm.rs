//! `ln` and `exp` from the four exact operations. The platform's own differ in their last bits from
//! one system to the next, which would break determinism. These are good to 1e-11.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};

use glam::DVec2;

const MANTISSA_BITS: u32 = 52;
const EXPONENT_BIAS: i64 = 1023;

/// For normal positive `value`.
#[inline]
pub(super) fn ln(value: f64) -> f64 {
    let exponent = ((value * SQRT_2).to_bits() >> MANTISSA_BITS) as i64 - EXPONENT_BIAS;
    let near_one = value * power_of_two(-exponent);
    let z = (near_one - 1.0) / (near_one + 1.0);
    let series = [1.0 / 13.0, 1.0 / 11.0, 1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0, 1.0];
    exponent as f64 * LN_2 + 2.0 * z * polynomial(&series, z * z)
}

/// For `power` from 0 to 700.
#[inline]
pub(super) fn exp(power: f64) -> f64 {
    const SERIES: [f64; 11] = {
        let mut terms = [1.0; 11];
        let mut degree = 1;
        while degree < terms.len() {
            terms[10 - degree] = terms[11 - degree] / degree as f64;
            degree += 1;
        }
        terms
    };
    let exponent = (power * LOG2_E + 0.5) as i64;
    polynomial(&SERIES, power - exponent as f64 * LN_2) * power_of_two(exponent)
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + EXPONENT_BIAS) as u64) << MANTISSA_BITS)
}

/// The odd and the even powers are summed side by side, which halves the wait for the result.
#[inline(always)]
fn polynomial(highest_first: &[f64], x: f64) -> f64 {
    let (pairs, squared) = (highest_first.rchunks_exact(2), x * x);
    let highest = DVec2::new(0.0, pairs.remainder().first().copied().unwrap_or(0.0));
    let sums = pairs.rev().fold(highest, |sums, pair| sums * squared + DVec2::from_slice(pair));
    sums.x * x + sums.y
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_match_the_platform() {
        for step in 0..4000 {
            let power = f64::from(step) * 0.01;
            assert!((super::exp(power) / power.exp() - 1.0).abs() < 1e-11, "exp {power}");
            assert!((super::ln(power.exp()) - power).abs() < 1e-11, "ln exp {power}");
        }
    }
}
