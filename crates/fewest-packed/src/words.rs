//! The types that the engines hold states in.
//!
//! Each begins with a *key*, which is all that is compared. The rest is a *tag*: it says what else a
//! move's name or a picture depends on, such as which of two alike blocks is where.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::batched::BatchedPuzzle;
use crate::search::AnySearch;

/// A type for which the searches are compiled.
pub trait Width: Clone + Ord + Hash + Send + Sync + AsRef<[u64]> + 'static {
    /// Whether the engine for grids is compiled for it. If not, a grid is searched like any other puzzle.
    const HOLDS_CELLS: bool;

    /// The same for the engines that use stickers.
    const HOLDS_STICKERS: bool;

    /// The inverse of `as_ref`.
    fn from_slice(words: &[u64]) -> Self;

    /// Not generic in any implementation, so that the searches are compiled here and not by each caller.
    #[doc(hidden)]
    fn searches<'a>(
        puzzle: Box<dyn BatchedPuzzle<Self> + 'a>,
        allowed: Option<Vec<bool>>,
    ) -> Box<dyn AnySearch + 'a>;
}

/// `N` words, of which the first `KEY_BITS` bits are the key, from the top of the first word.
#[derive(Clone, Copy, Debug)]
pub struct Words<const N: usize, const KEY_BITS: usize>(pub [u64; N]);

const WORD_BITS: usize = u64::BITS as usize;

impl<const N: usize, const KEY_BITS: usize> Words<N, KEY_BITS> {
    #[inline]
    fn key(&self) -> [u64; N] {
        std::array::from_fn(|index| {
            let bits = KEY_BITS.saturating_sub(index * WORD_BITS);
            self.0[index] & !u64::MAX.unbounded_shr(bits as u32)
        })
    }
}

impl<const N: usize, const KEY_BITS: usize> PartialEq for Words<N, KEY_BITS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (self.key(), other.key());
        (0..N).fold(0, |differences, index| differences | (own[index] ^ other[index])) == 0
    }
}

impl<const N: usize, const KEY_BITS: usize> Eq for Words<N, KEY_BITS> {}

impl<const N: usize, const KEY_BITS: usize> Ord for Words<N, KEY_BITS> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl<const N: usize, const KEY_BITS: usize> PartialOrd for Words<N, KEY_BITS> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize, const KEY_BITS: usize> Hash for Words<N, KEY_BITS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &word in &self.key()[..KEY_BITS.div_ceil(WORD_BITS)] {
            hasher.write_u64(word);
        }
    }
}

impl<const N: usize, const KEY_BITS: usize> AsRef<[u64]> for Words<N, KEY_BITS> {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}

/// Any number of words, on the heap. The first holds the length of the key, and a number of the puzzle's own.
#[derive(Clone, Debug)]
pub struct Boxed(pub(crate) Box<[u64]>);

impl Boxed {
    /// `own` must be the same in all states of a puzzle.
    #[inline]
    pub fn new(
        own: u32,
        key: impl ExactSizeIterator<Item = u64>,
        tag: impl ExactSizeIterator<Item = u64>,
    ) -> Self {
        let mut words = Vec::with_capacity(1 + key.len() + tag.len());
        words.push(u64::from(own) << u32::BITS | key.len() as u64);
        words.extend(key);
        words.extend(tag);
        Self(words.into_boxed_slice())
    }

    /// The puzzle's own number.
    #[inline]
    pub fn own(&self) -> u32 {
        (self.0[0] >> u32::BITS) as u32
    }

    /// The words that are compared.
    #[inline]
    pub fn key(&self) -> &[u64] {
        &self.0[1..][..self.0[0] as u32 as usize]
    }

    /// The others.
    #[inline]
    pub fn tag(&self) -> &[u64] {
        &self.0[1 + self.key().len()..]
    }
}

impl PartialEq for Boxed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Boxed {}

impl Ord for Boxed {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(other.key())
    }
}

impl PartialOrd for Boxed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Boxed {
    /// The budget weighs a state by what it hashes, so the tag counts as zeros.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
        for _ in self.tag() {
            hasher.write_u64(0);
        }
    }
}

impl AsRef<[u64]> for Boxed {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.0
    }
}
