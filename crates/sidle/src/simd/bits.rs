//! Sets of eight lanes, as a bit for each.

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 8)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// The first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u8 {
    !(u32::MAX << count.min(8)) as u8
}

/// [`lanes_of`] with no branch: `first` plus each lane, then filler, and how many lanes there are.
#[inline(always)]
pub(crate) fn list_lanes(bits: u8, first: u32) -> ([u32; 8], usize) {
    let mut list = SET_LANES[usize::from(bits)];
    for lane in &mut list {
        *lane += first;
    }
    (list, COUNTS[usize::from(bits)].into())
}

/// For each eight bits, the places of those that are set.
static SET_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut bits = 0;
    while bits < 256 {
        let (mut count, mut left) = (0, bits as u8);
        while left != 0 {
            table[bits][count] = left.trailing_zeros();
            (count, left) = (count + 1, left & (left - 1));
        }
        bits += 1;
    }
    table
};

/// How many they are. A default build has no instruction to count them.
static COUNTS: [u8; 256] = {
    let mut table = [0; 256];
    let mut bits = 0_usize;
    while bits < 256 {
        table[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    table
};
