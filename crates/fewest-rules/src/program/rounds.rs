//! Keeps track of what the rounds of a loop change, so that a round computes only what may differ from the last.
//!
//! In a flood, that is the cells beside those that have just become wet.

/// Some of the values that a loop carries. If it has more of them than a word has bits, neighbours share a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CarriedSet(u64);

impl CarriedSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    /// The one with this index, among `count`.
    pub fn of(index: usize, count: usize) -> Self {
        Self(1 << (index * u64::BITS as usize / count))
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How far the running loop has come. Between loops, it is ready for a first round.
pub(super) struct Rounds {
    finished: u32,
    /// In the last round, in some lane.
    changed: CarriedSet,
    /// In this round.
    changing: CarriedSet,
}

impl Rounds {
    pub const FIRST: Self = Self { finished: 0, changed: CarriedSet::ALL, changing: CarriedSet::NONE };

    /// Whether what depends on these `inputs` must be computed again.
    #[inline]
    pub fn has_changed(&self, inputs: CarriedSet) -> bool {
        self.changed.0 & inputs.0 != 0
    }

    #[inline]
    pub fn note(&mut self, carried: CarriedSet, is_changed: bool) {
        self.changing = self.changing.with(if is_changed { carried } else { CarriedSet::NONE });
    }

    /// Ends a round, and returns whether another follows. There are `most` in all.
    #[inline]
    pub fn advance(&mut self, is_moving: bool, most: u32) -> bool {
        let finished = self.finished + 1;
        let goes_on = is_moving && finished < most;
        *self = if goes_on { Self { finished, changed: self.changing, ..Self::FIRST } } else { Self::FIRST };
        goes_on
    }
}
