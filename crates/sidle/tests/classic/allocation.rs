#![allow(unsafe_code, reason = "counting allocations takes a global allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use crate::properties::{level, moves};
use crate::scene::all;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` had the pointer from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn bodies_up_to_two_tiles_across_allocate_nothing() {
    for (seed, (id, resolver)) in (0..8).flat_map(|seed| all().map(|one| (seed, one))) {
        let world = level(seed, 1.0);
        let before = ALLOCATIONS.get();
        assert!(before > 0, "building the level allocates, so the counter must have seen it");
        for (body, motion) in moves(seed, 1.0, 2.0) {
            let _ = black_box(world.move_body(&resolver, body, motion));
        }
        assert_eq!(ALLOCATIONS.get(), before, "{id}");
    }
}
