//! Many short lists of numbers in one array.
//!
//! Searching the index is bound by cache misses, and this takes half the memory of a
//! vector for each list.

#[derive(Clone, Copy, Debug, Default)]
struct List {
    start: u32,
    len: u32,
}

/// A list has room for its length rounded up to a power of two, and moves to the end of the array
/// when it outgrows that.
#[derive(Clone, Debug)]
pub(super) struct Buckets {
    lists: Vec<List>,
    items: Vec<u32>,
    /// The lengths of the lists, added up.
    live: usize,
}

impl Buckets {
    pub fn new(count: usize) -> Self {
        Self { lists: vec![List::default(); count], items: Vec::new(), live: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[u32] {
        let List { start, len } = self.lists[bucket];
        &self.items[start as usize..][..len as usize]
    }

    pub fn push(&mut self, bucket: usize, item: u32) {
        if self.items.len() > 2 * self.live + self.lists.len() {
            self.pack();
        }
        let list = &mut self.lists[bucket];
        if room(list.len + 1) > room(list.len) {
            let (old, start) = (list.start as usize, self.items.len());
            self.items.extend_from_within(old..old + list.len as usize);
            self.items.resize(start + room(list.len + 1), 0);
            list.start = start as u32;
        }
        self.items[(list.start + list.len) as usize] = item;
        list.len += 1;
        self.live += 1;
    }

    pub fn remove(&mut self, bucket: usize, item: u32) {
        let Some(at) = self.get(bucket).iter().position(|other| *other == item) else { return };
        let list = &mut self.lists[bucket];
        list.len -= 1;
        self.items.swap(list.start as usize + at, (list.start + list.len) as usize);
        self.live -= 1;
    }

    /// Drops the space that lists have moved out of.
    fn pack(&mut self) {
        let mut items = Vec::with_capacity(2 * self.live);
        for list in &mut self.lists {
            let start = items.len();
            items.extend_from_slice(&self.items[list.start as usize..][..list.len as usize]);
            items.resize(start + room(list.len), 0);
            list.start = start as u32;
        }
        self.items = items;
    }
}

fn room(len: u32) -> usize {
    if len == 0 { 0 } else { len.next_power_of_two() as usize }
}
