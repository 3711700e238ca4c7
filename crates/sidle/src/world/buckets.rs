//! Many short lists of numbers.
//!
//! A list is kept in rows of one length, so that searching it needs no branch on its own length.
//! Nearly every list is one row, which is stored in place.

use std::collections::HashMap;

const ROW: usize = 8;

/// Fills the rest of a list's last row.
const VACANT: u32 = u32::MAX;
/// In a row's first place, says that its second is an index into `long_lists`.
const LONG: u32 = u32::MAX - 1;

/// A longer list than this is not searched for an item to remove.
const MAX_SEARCHED: usize = 256;

type Row = [u32; ROW];

#[derive(Clone, Debug)]
pub(super) struct Buckets {
    lists: Vec<Row>,
    long_lists: Vec<LongList>,
}

#[derive(Clone, Debug)]
struct LongList {
    rows: Vec<Row>,
    /// Where each item is, from the first time that the list was too long to search.
    places: Option<Box<Places>>,
}

type Places = HashMap<u32, usize>;

#[inline]
fn items(rows: &[Row]) -> &[u32] {
    let all = rows.as_flattened();
    &all[..all.len() - all.iter().rev().take_while(|item| **item == VACANT).count()]
}

/// Takes the item at `place` out, and returns the last one, which now stands there.
fn swap_remove(rows: &mut [Row], place: usize) -> u32 {
    let (last, all) = (items(rows).len() - 1, rows.as_flattened_mut());
    all[place] = all[last];
    all[last] = VACANT;
    all[place]
}

impl LongList {
    fn push(&mut self, item: u32) {
        let place = items(&self.rows).len();
        self.rows.resize(place / ROW + 1, [VACANT; ROW]);
        self.rows.as_flattened_mut()[place] = item;
        if let Some(places) = &mut self.places {
            places.insert(item, place);
        }
    }

    fn remove(&mut self, item: u32) {
        let listed = items(&self.rows);
        if self.places.is_none() && listed.len() > MAX_SEARCHED {
            self.places = Some(Box::new(listed.iter().copied().zip(0..).collect()));
        }
        let place = match &mut self.places {
            Some(places) => places.remove(&item),
            None => listed.iter().position(|other| *other == item),
        };
        let Some(place) = place else { return };
        let moved = swap_remove(&mut self.rows, place);
        if let Some(places) = self.places.as_mut().filter(|_| moved != VACANT) {
            places.insert(moved, place);
        }
        self.rows.pop_if(|row| row[0] == VACANT);
    }
}

impl Buckets {
    pub fn new(count: usize) -> Self {
        Self { lists: vec![[VACANT; ROW]; count], long_lists: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    /// A list, four items at a time, with `u32::MAX` in the places that it does not fill.
    #[inline(always)]
    pub fn quads(&self, bucket: usize) -> impl Iterator<Item = &[u32; 4]> {
        self.rows(bucket).as_flattened().as_chunks().0.iter().take_while(|quad| quad[0] != VACANT)
    }

    #[inline(always)]
    fn rows(&self, bucket: usize) -> &[Row] {
        match &self.lists[bucket] {
            [LONG, index, ..] => &self.long_lists[*index as usize].rows,
            row => std::slice::from_ref(row),
        }
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[u32] {
        items(self.rows(bucket))
    }

    pub fn push(&mut self, bucket: usize, item: u32) {
        let len = self.get(bucket).len();
        match &mut self.lists[bucket] {
            [LONG, index, ..] => self.long_lists[*index as usize].push(item),
            row if len < ROW => row[len] = item,
            row => {
                let mut list = LongList { rows: vec![*row], places: None };
                list.push(item);
                row[..2].copy_from_slice(&[LONG, self.long_lists.len() as u32]);
                self.long_lists.push(list);
            }
        }
    }

    pub fn remove(&mut self, bucket: usize, item: u32) {
        match &mut self.lists[bucket] {
            [LONG, index, ..] => self.long_lists[*index as usize].remove(item),
            row => {
                if let Some(place) = row.iter().position(|other| *other == item) {
                    swap_remove(std::slice::from_mut(row), place);
                }
            }
        }
    }
}
