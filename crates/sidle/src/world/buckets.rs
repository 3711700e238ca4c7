//! Many short lists of numbers.
//!
//! Searching the index is bound by cache misses, so a list takes 32 bytes and nearly always holds
//! its numbers in them.

use std::collections::HashMap;

pub(super) const INLINE: usize = 8;
const VACANT: u32 = u32::MAX;
/// In a list's first place, says that its second is an index into `long_lists`.
const LONG: u32 = u32::MAX - 1;

/// A longer list than this is not searched for an item to remove.
const MAX_SEARCHED: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Buckets {
    lists: Vec<[u32; INLINE]>,
    long_lists: Vec<LongList>,
}

#[derive(Clone, Debug)]
struct LongList {
    items: Vec<u32>,
    /// Where each item is, from the first time that the list was too long to search.
    places: Option<Box<Places>>,
}

type Places = HashMap<u32, usize>;

impl LongList {
    fn push(&mut self, item: u32) {
        if let Some(places) = &mut self.places {
            places.insert(item, self.items.len());
        }
        self.items.push(item);
    }

    fn remove(&mut self, item: u32) {
        if self.places.is_none() && self.items.len() > MAX_SEARCHED {
            self.places = Some(Box::new(self.items.iter().copied().zip(0..).collect()));
        }
        let place = match &mut self.places {
            Some(places) => places.remove(&item),
            None => self.items.iter().position(|other| *other == item),
        };
        let Some(place) = place else { return };
        self.items.swap_remove(place);
        if let Some((places, &moved)) = self.places.as_mut().zip(self.items.get(place)) {
            places.insert(moved, place);
        }
    }
}

impl Buckets {
    pub fn new(count: usize) -> Self {
        Self { lists: vec![[VACANT; INLINE]; count], long_lists: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    /// A list, perhaps followed by some `u32::MAX`, so that most have the same length.
    #[inline(always)]
    pub fn padded(&self, bucket: usize) -> &[u32] {
        match &self.lists[bucket] {
            [LONG, index, ..] => &self.long_lists[*index as usize].items,
            list => list,
        }
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[u32] {
        let list = self.padded(bucket);
        &list[..list.len() - list.iter().rev().take_while(|item| **item == VACANT).count()]
    }

    pub fn push(&mut self, bucket: usize, item: u32) {
        let len = self.get(bucket).len();
        match &mut self.lists[bucket] {
            [LONG, index, ..] => self.long_lists[*index as usize].push(item),
            list if len < INLINE => list[len] = item,
            list => {
                let items = list.iter().copied().chain([item]).collect();
                self.long_lists.push(LongList { items, places: None });
                list[..2].copy_from_slice(&[LONG, self.long_lists.len() as u32 - 1]);
            }
        }
    }

    pub fn remove(&mut self, bucket: usize, item: u32) {
        match &mut self.lists[bucket] {
            [LONG, index, ..] => self.long_lists[*index as usize].remove(item),
            list => {
                let Some(at) = list.iter().position(|other| *other == item) else { return };
                list.copy_within(at + 1.., at);
                list[INLINE - 1] = VACANT;
            }
        }
    }
}
