//! An allocator that knows how many bytes each thread holds, and how often it has asked for some.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    static REQUESTS: Cell<u64> = const { Cell::new(0) };
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

/// What `build` makes, and the bytes that it leaves on the heap.
pub fn weigh<T>(build: impl FnOnce() -> T) -> (T, isize) {
    let before = HELD.get();
    (build(), HELD.get() - before)
}

/// What `work` gives, and how many allocations it makes.
pub fn allocations<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = REQUESTS.get();
    (work(), REQUESTS.get() - before)
}

fn count(taken: usize, freed: usize) {
    REQUESTS.set(REQUESTS.get() + u64::from(taken > 0));
    HELD.set(HELD.get() + taken as isize - freed as isize);
}

// All four are passed on, so that the timings in this program pay for nothing but the count.
#[allow(unsafe_code)]
// SAFETY: every call goes unchanged to the system's allocator, and the count allocates nothing.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the contract is the caller's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the contract is the caller's.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: the contract is the caller's.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the contract is the caller's.
        unsafe { System.dealloc(block, layout) }
    }
}
