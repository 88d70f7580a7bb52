//! The usual types of state, as words. The first item goes to the top of the first word, which keeps their order.

use std::array::from_fn;
use std::iter::empty;

use fewest::grid::Cell;

use crate::state::IntoWords;
use crate::words::{Boxed, Words};

const WORD_BYTES: usize = size_of::<u64>();

/// Bytes as words, and zeros after them.
#[inline]
pub fn big_endian_words<const WORDS: usize>(bytes: &[u8]) -> [u64; WORDS] {
    from_fn(|index| word_at(bytes, index))
}

#[inline]
fn word_at(bytes: &[u8], index: usize) -> u64 {
    let rest = bytes.get(index * WORD_BYTES..).unwrap_or_default();
    let padded = || from_fn(|at| rest.get(at).copied().unwrap_or(0));
    u64::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded))
}

/// The inverse of [`big_endian_words`].
#[inline]
pub fn big_endian_bytes<const BYTES: usize>(words: &[u64]) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    for (bytes, word) in bytes.chunks_mut(WORD_BYTES).zip(words) {
        bytes.copy_from_slice(&word.to_be_bytes()[..bytes.len()]);
    }
    bytes
}

#[inline]
fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << u32::BITS | u64::from(low)
}

#[inline]
fn halves(word: u64) -> [u32; 2] {
    [(word >> u32::BITS) as u32, word as u32]
}

macro_rules! into_words {
    ($state:ty as $width:ty, |$from:pat_param| $pack:expr, |$words:pat_param| $unpack:expr) => {
        impl IntoWords for $state {
            type Words = $width;

            #[inline]
            fn to_words(&self) -> $width {
                let $from = *self;
                Words($pack)
            }

            #[inline]
            fn from_words(&Words($words): &$width) -> Self {
                $unpack
            }
        }
    };
}

into_words!(u32 as Words<1, 64>, |number| [number.into()], |[word]| word as u32);
into_words!(u64 as Words<1, 64>, |word| [word], |[word]| word);
into_words!([u64; 1] as Words<1, 64>, |words| words, |words| words);
into_words!([u64; 2] as Words<2, 128>, |words| words, |words| words);
into_words!([u64; 4] as Words<4, 256>, |words| words, |words| words);
into_words!([u8; 16] as Words<2, 128>, |bytes| big_endian_words(&bytes), |words| big_endian_bytes(&words));
into_words!([u8; 32] as Words<4, 256>, |bytes| big_endian_words(&bytes), |words| big_endian_bytes(&words));
into_words!([u32; 2] as Words<1, 64>, |[high, low]| [joined(high, low)], |[word]| halves(word));
into_words!(Cell as Words<1, 64>, |Cell { row, col }| [joined(row, col)], |[word]| {
    let [row, col] = halves(word);
    Self { row, col }
});
into_words!([u32; 4] as Words<2, 128>, |[a, b, c, d]| [joined(a, b), joined(c, d)], |words| {
    let [[a, b], [c, d]] = words.map(halves);
    [a, b, c, d]
});
into_words!(u128 as Words<2, 128>, |number| [(number >> u64::BITS) as u64, number as u64], |[high, low]| {
    Self::from(high) << u64::BITS | Self::from(low)
});

macro_rules! boxed_into_words {
    ($($item:ty),*) => {$(
        impl IntoWords for Box<[$item]> {
            type Words = Boxed;

            #[inline]
            fn to_words(&self) -> Boxed {
                const PER_WORD: usize = WORD_BYTES / size_of::<$item>();
                let word = |items: &[$item]| {
                    let placed = items.iter().zip((0..PER_WORD as u32).rev());
                    placed.fold(0, |word, (&item, place)| word | u64::from(item) << (place * <$item>::BITS))
                };
                // A chunk whose length is known packs without a loop.
                let (whole, rest) = self.as_chunks::<PER_WORD>();
                let word_at = |index| whole.get(index).map_or_else(|| word(rest), |items: &[_; _]| word(items));
                Boxed::new(self.len() as u32, (0..self.len().div_ceil(PER_WORD)).map(word_at), empty())
            }

            #[inline]
            fn from_words(words: &Boxed) -> Self {
                const PER_WORD: usize = WORD_BYTES / size_of::<$item>();
                let items_of = |word: u64| -> [$item; PER_WORD] {
                    from_fn(|index| (word >> ((PER_WORD - 1 - index) as u32 * <$item>::BITS)) as $item)
                };
                let length = words.own() as usize;
                let (whole, rest) = words.key().split_at(length / PER_WORD);
                let mut items = Vec::with_capacity(length);
                for &word in whole {
                    items.extend_from_slice(&items_of(word));
                }
                if let Some(&word) = rest.first() {
                    items.extend_from_slice(&items_of(word)[..length - items.len()]);
                }
                items.into()
            }
        }
    )*};
}

boxed_into_words!(u8, u16, u32, u64);
