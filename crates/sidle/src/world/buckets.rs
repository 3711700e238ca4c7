//! Many short lists of numbers.
//!
//! Searching the index is bound by cache misses, so a list takes 16 bytes and nearly always holds
//! its numbers in them. A `SmallVec` takes twice that.

const INLINE: usize = 4;
const VACANT: u32 = u32::MAX;
/// In a list's first place, says that its second is an index into `long_lists`.
const LONG: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(super) struct Buckets {
    lists: Vec<[u32; INLINE]>,
    long_lists: Vec<Vec<u32>>,
}

impl Buckets {
    pub fn new(count: usize) -> Self {
        Self { lists: vec![[VACANT; INLINE]; count], long_lists: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[u32] {
        match &self.lists[bucket] {
            [LONG, index, ..] => &self.long_lists[*index as usize],
            list => &list[..list.iter().filter(|item| **item != VACANT).count()],
        }
    }

    pub fn push(&mut self, bucket: usize, item: u32) {
        let len = self.get(bucket).len();
        match &mut self.lists[bucket] {
            [LONG, index, ..] => self.long_lists[*index as usize].push(item),
            list if len < INLINE => list[len] = item,
            list => {
                self.long_lists.push(list.iter().copied().chain([item]).collect());
                *list = [LONG, self.long_lists.len() as u32 - 1, VACANT, VACANT];
            }
        }
    }

    pub fn remove(&mut self, bucket: usize, item: u32) {
        let Some(at) = self.get(bucket).iter().position(|other| *other == item) else { return };
        match &mut self.lists[bucket] {
            [LONG, index, ..] => {
                self.long_lists[*index as usize].swap_remove(at);
            }
            list => {
                list.copy_within(at + 1.., at);
                list[INLINE - 1] = VACANT;
            }
        }
    }
}
