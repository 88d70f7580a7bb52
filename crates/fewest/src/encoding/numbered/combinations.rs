//! Numbers the sets of equally many places, in the order of their bit masks.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::ops::Range;

pub(super) const MOST_PLACES: usize = 64;
/// The lowest places are looked up, and not worked out.
const LOW_PLACES: usize = 16;

/// A number for each value of one byte of a set.
pub(super) type ByteTable = [u64; 256];

pub(super) struct Combinations {
    /// `binomials[k][n]` is n choose k + 1.
    binomials: Vec<[u64; MOST_PLACES + 1]>,
    /// For each byte of a set, and each number of places below that byte: what it adds to the number.
    terms: Vec<Vec<ByteTable>>,
    /// By their size, the sets of low places, in order.
    lows: Vec<Vec<u16>>,
}

/// The high places of the last set that was looked up. Neighbouring numbers share them.
#[derive(Clone, Default)]
pub(super) struct RecentMasks {
    numbers: Range<u64>,
    high: u64,
    low_size: usize,
}

impl Combinations {
    /// The memory for sets of up to this many bytes.
    pub fn bytes(set_bytes: usize) -> usize {
        let tables: usize = (0..set_bytes).map(|byte| 8 * byte + 1).sum();
        tables * size_of::<ByteTable>() + (size_of::<u16>() << LOW_PLACES)
    }

    pub fn new(set_bytes: usize) -> Self {
        let mut binomials = Vec::new();
        let mut fewer = [1; MOST_PLACES + 1];
        for _ in 0..MOST_PLACES {
            let mut row = [0; MOST_PLACES + 1];
            for places in 0..MOST_PLACES {
                row[places + 1] = row[places] + fewer[places];
            }
            binomials.push(row);
            fewer = row;
        }
        let mut lows = vec![Vec::new(); LOW_PLACES + 1];
        for set in 0..=u16::MAX {
            lows[set.count_ones() as usize].push(set);
        }
        let table = |byte: usize, below: usize| {
            std::array::from_fn(|value| {
                let places = (0..8).filter(|bit| value >> bit & 1 == 1).map(|bit| 8 * byte + bit);
                places.zip(&binomials[below..]).map(|(place, binomials)| binomials[place]).sum()
            })
        };
        let terms = (0..set_bytes).map(|byte| (0..=8 * byte).map(|below| table(byte, below)).collect());
        Self { terms: terms.collect(), binomials, lows }
    }

    /// What gives a set of this many bytes its number.
    #[inline(always)]
    pub fn numberer<const BYTES: usize>(&self) -> impl Fn(u64) -> u64 {
        let terms: [&[ByteTable]; BYTES] = std::array::from_fn(|byte| &self.terms[byte][..=8 * byte]);
        #[inline(always)]
        move |set| {
            let mut number = 0;
            for (byte, terms) in terms.iter().enumerate() {
                let below = (set & ((1 << (8 * byte)) - 1)).count_ones();
                number += terms[below as usize][(set >> (8 * byte)) as u8 as usize];
            }
            number
        }
    }

    /// The number of a set of `size` among the places that are not `taken`.
    #[inline(always)]
    pub fn number(&self, mut set: u64, size: usize, taken: u64) -> u64 {
        let mut number = 0;
        for binomials in &self.binomials[..size] {
            let below = set.wrapping_sub(1) & !set;
            number += binomials[(below & !taken).count_ones() as usize];
            set &= set.wrapping_sub(1);
        }
        number
    }

    /// The inverse of [`number`](Self::number).
    #[inline(always)]
    pub fn set(&self, number: u64, size: usize, taken: u64, recent: &mut RecentMasks) -> u64 {
        if !recent.numbers.contains(&number) {
            *recent = self.high_places(number, size);
        }
        let low = self.lows[recent.low_size][(number - recent.numbers.start) as usize];
        let mut set = recent.high | u64::from(low);
        // Make room for each place that is taken, from the lowest up.
        let mut taken = taken;
        while taken != 0 {
            let below = (taken - 1) & !taken;
            set = (set & below) | (set & !below) << 1;
            taken &= taken - 1;
        }
        set
    }

    fn high_places(&self, number: u64, mut size: usize) -> RecentMasks {
        let mut first = 0;
        let mut high = 0;
        while size > 0 {
            let binomials = &self.binomials[size - 1];
            let place = binomials.partition_point(|&skipped| skipped <= number - first) - 1;
            if place < LOW_PLACES {
                break;
            }
            first += binomials[place];
            high |= 1 << place;
            size -= 1;
        }
        RecentMasks { numbers: first..first + self.lows[size].len() as u64, high, low_size: size }
    }
}
