//! Eight bodies side by side.

use crate::Body;
use crate::simd::{Eight, Xy, each_lane};

pub struct Bodies<L> {
    pub position: Xy<L>,
    pub inner_half_size: Xy<L>,
    pub radius: L,
    /// As bits.
    pub layers: L,
}

impl<L: Eight> Bodies<L> {
    #[inline(always)]
    pub fn new(bodies: [&Body; 8]) -> Self {
        let [x, y, half_x, half_y] =
            L::from_rows(each_lane!(it in bodies => inner_box(it)).each_ref());
        let [radius, _, layers, _] =
            L::from_rows(each_lane!(it in bodies => the_rest(it)).each_ref());
        let inner_half_size = Xy { x: half_x, y: half_y };
        Self { position: Xy { x, y }, inner_half_size, radius, layers }
    }
}

/// These two rows follow a body's own order, so that each is one load.
#[inline(always)]
pub fn inner_box(body: &Body) -> [f32; 4] {
    let half = body.shape().inner_half_size();
    [body.position.x, body.position.y, half.x, half.y]
}

#[inline(always)]
fn the_rest(body: &Body) -> [f32; 4] {
    let (mask, layers) = (f32::from_bits(body.mask().bits()), f32::from_bits(body.layers().bits()));
    [body.shape().radius(), mask, layers, body.weight()]
}
