//! Packs a state into words, a few bits for each slot.

use std::hash::Hash;
use std::ops::Range;

use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;
use crate::group::symmetry::MOST_SYMMETRIES;

/// The bits for the size of a class, which inversion may double.
const WEIGHT_BITS: u32 = (2 * MOST_SYMMETRIES).ilog2() + 1;

/// A packed state: an array for speed, or a box for any length.
pub(crate) trait Key:
    Clone + Ord + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static
{
    fn zeroed(words: usize) -> Self;
}

impl<const N: usize> Key for [u64; N] {
    #[inline]
    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Key for Box<[u64]> {
    #[inline]
    fn zeroed(words: usize) -> Self {
        vec![0; words].into()
    }
}

/// Where each slot lies in a key. The lowest bits of the first word hold the size of the class.
pub(crate) struct KeyFields {
    fields: Vec<BitField>,
    words: Vec<Word>,
}

struct BitField {
    shift: u32,
    mask: u64,
    first_colour: Colour,
}

struct Word {
    slots: Range<usize>,
    bits: u32,
    /// The first colours of its slots, each in its place.
    zero: u64,
}

impl KeyFields {
    pub fn new(puzzle: &Regrouped) -> Self {
        let mut fields = Vec::new();
        let mut words = Vec::new();
        let mut word = Word { slots: 0..0, bits: WEIGHT_BITS, zero: 0 };
        for orbit in &puzzle.orbits {
            let bits = orbit.colours.len().next_power_of_two().ilog2();
            let first_colour = orbit.colours.start as Colour;
            for _ in orbit.slots() {
                if word.bits + bits > u64::BITS {
                    words.push(word);
                    word = Word { slots: fields.len()..fields.len(), bits: 0, zero: 0 };
                }
                fields.push(BitField { shift: word.bits, mask: (1 << bits) - 1, first_colour });
                word.zero = word.zero.wrapping_add(u64::from(first_colour) << word.bits);
                word.slots.end += 1;
                word.bits += bits;
            }
        }
        words.push(word);
        Self { fields, words }
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    /// The key, with no weight yet, whose slots have the colours of their `sources`.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]
    pub(super) fn pack<K: Key>(&self, sources: &[u16], colour: impl Fn(usize) -> Colour) -> K {
        let mut key = K::zeroed(self.words.len());
        for (bits, word) in key.as_mut().iter_mut().zip(&self.words) {
            let mut sum = word.zero.wrapping_neg();
            for (field, &source) in self.fields[word.slots.clone()].iter().zip(&sources[word.slots.clone()]) {
                sum = sum.wrapping_add(u64::from(colour(source as usize)) << field.shift);
            }
            *bits = sum;
        }
        key
    }

    /// The colour of each slot.
    #[inline]
    pub(super) fn unpack(&self, key: &[u64]) -> impl Iterator<Item = Colour> {
        self.words.iter().zip(key).flat_map(|(word, &bits)| {
            let fields = self.fields[word.slots.clone()].iter();
            fields.map(move |field| field.first_colour + ((bits >> field.shift) & field.mask) as Colour)
        })
    }

    /// The bytes that each word needs.
    pub(super) fn widths(&self) -> impl Iterator<Item = usize> {
        self.words.iter().map(|word| word.bits.div_ceil(u8::BITS) as usize)
    }
}

#[inline]
pub(super) fn set_weight(key: &mut impl Key, weight: usize) {
    key.as_mut()[0] |= weight as u64;
}

/// How many states the key's class has.
#[inline]
pub(crate) fn weight(key: &impl Key) -> u64 {
    key.as_ref()[0] & ((1 << WEIGHT_BITS) - 1)
}
