//! Some of the fights that are played side by side.

use super::row::LANES;

/// Their lanes, in no order.
#[derive(Clone)]
pub(crate) struct Selection {
    count: usize,
    lanes: [u16; LANES],
}

impl Default for Selection {
    fn default() -> Self {
        Self { count: 0, lanes: [0; LANES] }
    }
}

impl Selection {
    pub fn first(count: usize) -> Self {
        Self { count: count.min(LANES), lanes: std::array::from_fn(|lane| lane as u16) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn lanes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.lanes[..self.count].iter().map(|&lane| usize::from(lane) % LANES)
    }

    #[inline(always)]
    pub fn push(&mut self, lane: usize) {
        self.lanes[self.count % LANES] = lane as u16;
        self.count += 1;
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        Some(self.lanes[self.count].into())
    }

    /// Leaves `other` empty.
    #[inline(always)]
    pub fn append(&mut self, other: &mut Self) {
        self.lanes[self.count..][..other.count].copy_from_slice(&other.lanes[..other.count]);
        self.count += std::mem::take(&mut other.count);
    }

    /// Moves those for which the test holds to `other`. It has no branch, since the tests are mostly of dice.
    #[inline(always)]
    pub fn split_off(&mut self, other: &mut Self, mut test: impl FnMut(usize) -> bool) {
        let (mut kept, mut moved) = (0, other.count);
        for index in 0..self.count.min(LANES) {
            let lane = usize::from(self.lanes[index]) % LANES;
            // The masks change nothing, but they show the compiler that these are in bounds.
            (kept, moved) = (kept % LANES, moved % LANES);
            (self.lanes[kept], other.lanes[moved]) = (lane as u16, lane as u16);
            let moves = usize::from(test(lane));
            (kept, moved) = (kept + 1 - moves, moved + moves);
        }
        (self.count, other.count) = (kept, moved);
    }
}
