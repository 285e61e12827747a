//! A list whose oldest item can be swapped for a new one in a single write.

use std::ops::Index;

use super::prefetch::prefetch;

/// Unlike a `VecDeque` it has no empty places, which makes that swap several times cheaper.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ring<T> {
    /// Never empty.
    items: Vec<T>,
    newest: usize,
}

impl<T> Ring<T> {
    pub(super) fn new(first: T, capacity: usize) -> Self {
        let mut items = Vec::with_capacity(capacity);
        items.push(first);
        Self { items, newest: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(super) fn newest(&self) -> &T {
        &self.items[self.newest]
    }

    #[inline]
    pub(super) fn replace_newest(&mut self, item: T) {
        self.items[self.newest] = item;
    }

    #[inline]
    pub(super) fn oldest_mut(&mut self) -> &mut T {
        let place = self.place_of(0);
        &mut self.items[place]
    }

    /// Starts loading the newest item and its two neighbours.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        let first = self.newest.saturating_sub(1).min(self.len().saturating_sub(3));
        for offset in 0..3 {
            if let Some(item) = self.items.get(first + offset) {
                prefetch(item);
            }
        }
    }

    /// Makes the oldest item the newest.
    #[inline]
    pub(super) fn rotate(&mut self) {
        self.newest = self.place_of(0);
    }

    pub(super) fn push(&mut self, item: T) {
        self.newest += 1;
        self.items.insert(self.newest, item);
    }

    /// There must be another item.
    pub(super) fn pop_newest(&mut self) {
        self.items.remove(self.newest);
        self.newest = self.newest.checked_sub(1).unwrap_or(self.items.len() - 1);
    }

    /// How many items, from the oldest, pass a test that the newer ones fail.
    #[inline]
    pub(super) fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        if passes(self.newest()) {
            return self.len();
        }
        let (newer, older) = self.items.split_at(self.newest + 1);
        older.partition_point(&passes) + newer.partition_point(&passes)
    }

    #[inline]
    fn place_of(&self, age_rank: usize) -> usize {
        let place = self.newest + 1 + age_rank;
        if place < self.len() { place } else { place - self.len() }
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        self.newest < self.len()
    }
}

/// Index 0 is the oldest.
impl<T> Index<usize> for Ring<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.items[self.place_of(index)]
    }
}
