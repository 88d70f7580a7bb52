use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use fewest_packed::{Boxed, IntoWords, Words, big_endian_bytes, big_endian_words};

use super::drawing::MAX_PIECES;

/// Where the pieces are. Interchangeable pieces are sorted by anchor, so that placements that differ
/// only in which of them is where are equal; the letters ride along for naming moves.
#[derive(Clone, Copy)]
pub(super) struct Placement<const N: usize> {
    pub anchors: [u8; N],
    /// For each anchor, which piece it is.
    pub pieces: [u8; N],
}

impl<const N: usize> Placement<N> {
    /// Moves the piece at `index` to `anchor`, keeping the indices in `kin` sorted.
    #[inline]
    pub fn with(mut self, mut index: usize, anchor: u8, kin: &std::ops::Range<usize>) -> Self {
        self.anchors[index] = anchor;
        loop {
            let other = if index > kin.start && self.anchors[index - 1] > anchor {
                index - 1
            } else if index + 1 < kin.end && self.anchors[index + 1] < anchor {
                index + 1
            } else {
                return self;
            };
            self.anchors.swap(index, other);
            self.pieces.swap(index, other);
            index = other;
        }
    }
}

impl<const N: usize> PartialEq for Placement<N> {
    fn eq(&self, other: &Self) -> bool {
        self.anchors == other.anchors
    }
}

impl<const N: usize> Eq for Placement<N> {}

impl<const N: usize> Hash for Placement<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.anchors);
    }
}

impl<const N: usize> Ord for Placement<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.anchors.cmp(&other.anchors)
    }
}

impl<const N: usize> PartialOrd for Placement<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl IntoWords for Placement<16> {
    type Words = Words<4, 128>;

    #[inline]
    fn to_words(&self) -> Self::Words {
        Words(big_endian_words([self.anchors, self.pieces].as_flattened()))
    }

    #[inline]
    fn from_words(Words(words): &Self::Words) -> Self {
        let (anchors, pieces) = words.split_at(words.len() / 2);
        Self { anchors: big_endian_bytes(anchors), pieces: big_endian_bytes(pieces) }
    }
}

impl IntoWords for Placement<MAX_PIECES> {
    type Words = Boxed;

    fn to_words(&self) -> Boxed {
        let words = |bytes| big_endian_words::<{ MAX_PIECES / size_of::<u64>() }>(bytes).into_iter();
        Boxed::new(0, words(&self.anchors), words(&self.pieces))
    }

    fn from_words(words: &Boxed) -> Self {
        Self { anchors: big_endian_bytes(words.key()), pieces: big_endian_bytes(words.tag()) }
    }
}
