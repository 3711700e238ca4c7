//! One thread or many, behind one call, so that both run the same code on the same chunks.

use crate::Resolver;

/// The resolver, and with it whether work can go to other threads.
#[derive(Clone, Copy)]
pub(super) enum Workers<'a> {
    Serial(&'a dyn Resolver),
    #[cfg(feature = "rayon")]
    Parallel(&'a (dyn Resolver + Sync)),
}

impl<'a> Workers<'a> {
    pub fn resolver(self) -> &'a dyn Resolver {
        match self {
            Self::Serial(resolver) => resolver,
            #[cfg(feature = "rayon")]
            Self::Parallel(resolver) => resolver,
        }
    }

    /// Does every job, in any order.
    pub fn each<Job: Send>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(&dyn Resolver, Job) + Sync,
    ) {
        match self {
            Self::Serial(resolver) => jobs.for_each(|job| work(resolver, job)),
            #[cfg(feature = "rayon")]
            Self::Parallel(resolver) => {
                use rayon::iter::{ParallelBridge, ParallelIterator};
                jobs.par_bridge().for_each(|job| work(resolver, job));
            }
        }
    }
}

/// The bodies in one job. It depends on their number alone, never on the threads, because the
/// chunks decide the order in which pairs are pushed apart.
///
/// In a square crowd this is some twenty rows of cells, so few pairs lie across two chunks. It
/// fills the lanes of the vector code.
pub(super) fn chunk_len(bodies: usize) -> usize {
    (12 * bodies.isqrt()).max(1024).next_multiple_of(8)
}

/// Sets a buffer's length, without the spare capacity that doubling would leave.
pub(super) fn fit<T>(buffer: &mut Vec<T>, len: usize, filler: impl FnMut() -> T) {
    if len > buffer.capacity() {
        // A crowd that grows by a body a step still reallocates seldom.
        let capacity = len.max(buffer.capacity() + buffer.capacity() / 8);
        buffer.reserve_exact(capacity - buffer.len());
    }
    buffer.resize_with(len, filler);
}

/// At least `len` of something that owns buffers, which are worth keeping when the crowd shrinks.
pub(super) fn at_least<T: Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    fit(buffer, len.max(buffer.len()), T::default);
    &mut buffer[..len]
}

pub(super) fn bytes<T>(buffer: &Vec<T>) -> usize {
    buffer.capacity() * size_of::<T>()
}

/// Splits off the first items.
pub(super) fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (taken, left) = std::mem::take(rest).split_at_mut(count);
    *rest = left;
    taken
}
