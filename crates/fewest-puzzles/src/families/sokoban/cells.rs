//! Sets of cells as bits, so that a whole board takes a step at once.

use std::ops::{BitAnd, BitOr, Sub};

use crate::row::Row;

const WORD: usize = u64::BITS as usize;

/// A cell's neighbours are one bit and one row's length away.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Squares<R>(pub R);

impl<R: Row<Item = u64>> Squares<R> {
    /// `room` is one more than the largest cell that it can hold.
    pub fn of(room: usize, cells: impl IntoIterator<Item = usize>) -> Self {
        let empty = Self(R::build(room.div_ceil(WORD), |_| 0));
        cells.into_iter().fold(empty, |set, cell| set.toggled(cell))
    }

    /// A word of it; 0 on either side.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.as_ref().get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn mapped(&self, word: impl FnMut(usize) -> u64) -> Self {
        Self(R::build(self.0.as_ref().len(), word))
    }

    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        self.word(cell / WORD) >> (cell % WORD) & 1 == 1
    }

    #[inline]
    pub fn toggled(&self, cell: usize) -> Self {
        self.mapped(|index| self.word(index) ^ u64::from(index == cell / WORD) << (cell % WORD))
    }

    /// With only this cell.
    #[inline]
    pub fn only(&self, cell: usize) -> Self {
        self.mapped(|index| u64::from(index == cell / WORD) << (cell % WORD))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    /// In order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let (mut index, mut bits) = (0, self.word(0));
        std::iter::from_fn(move || {
            while bits == 0 {
                index += 1;
                bits = *self.0.as_ref().get(index)?;
            }
            let cell = index * WORD + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(cell)
        })
    }

    /// Each cell plus `by`, which is not 0.
    #[inline]
    pub fn shifted(&self, by: isize) -> Self {
        let distance = by.unsigned_abs();
        let pair =
            |high: usize| u128::from(self.word(high)) << WORD | u128::from(self.word(high.wrapping_sub(1)));
        let shift = |words: usize, bits: usize| {
            if by > 0 {
                self.mapped(|index| (pair(index.wrapping_sub(words)) << bits >> WORD) as u64)
            } else {
                self.mapped(|index| (pair(index + words + 1) >> bits) as u64)
            }
        };
        // With the number of words known, a short row of them stays in registers.
        if distance < WORD { shift(0, distance) } else { shift(distance / WORD, distance % WORD) }
    }

    /// These cells, and all of `open` that they lead to, in rows of this length.
    #[inline]
    pub fn flooded(mut self, open: &Self, stride: isize) -> Self {
        loop {
            let across = &self.shifted(stride) | &self.shifted(-stride);
            let wider = (&(&(&across | &self.shifted(-1)) & open) | &self).run_right(open);
            if (&wider - &self).is_empty() {
                return self;
            }
            self = wider;
        }
    }

    /// With all of `open` that lies straight to the right of its cells, which a carry runs through.
    #[inline]
    fn run_right(&self, open: &Self) -> Self {
        let mut carry = false;
        self.mapped(|index| {
            let sum;
            (sum, carry) = open.word(index).carrying_add(self.word(index), carry);
            open.word(index) & !sum | self.word(index)
        })
    }
}

impl<R: Row<Item = u64>> BitAnd for &Squares<R> {
    type Output = Squares<R>;

    #[inline]
    fn bitand(self, other: Self) -> Squares<R> {
        self.mapped(|index| self.word(index) & other.word(index))
    }
}

impl<R: Row<Item = u64>> BitOr for &Squares<R> {
    type Output = Squares<R>;

    #[inline]
    fn bitor(self, other: Self) -> Squares<R> {
        self.mapped(|index| self.word(index) | other.word(index))
    }
}

impl<R: Row<Item = u64>> Sub for &Squares<R> {
    type Output = Squares<R>;

    #[inline]
    fn sub(self, other: Self) -> Squares<R> {
        self.mapped(|index| self.word(index) & !other.word(index))
    }
}
