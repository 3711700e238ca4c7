use std::hint::black_box;

use crate::heap::allocations_in;
use crate::properties::{level, moves};
use crate::scene::all;

#[test]
fn bodies_up_to_two_tiles_across_allocate_nothing() {
    assert!(allocations_in(|| drop(level(0, 1.0))) > 0, "the counter sees a level being built");
    for (seed, (id, resolver)) in (0..8).flat_map(|seed| all().map(|one| (seed, one))) {
        let world = level(seed, 1.0);
        let allocations = allocations_in(|| {
            for (body, motion) in moves(seed, 1.0, 2.0) {
                let _ = black_box(world.move_body(&resolver, body, motion));
            }
        });
        assert_eq!(allocations, 0, "{id}");
    }
}
