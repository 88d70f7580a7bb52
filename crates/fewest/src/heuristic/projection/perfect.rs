//! A map from a fixed set of hashes, with two loads and no branch for a look-up (`PTHash`).
//!
//! It stores no keys, so a hash from outside the set gets some other's value, or zero.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::cmp::Reverse;

const KEYS_PER_BUCKET: usize = 3;
/// One place in this many stays empty, which lets the last buckets find room soon.
const SPARE_SHARE: usize = 8;

pub(super) struct PerfectMap {
    /// For each bucket, what scatters its hashes to places of their own.
    pilots: Vec<u16>,
    values: Vec<u32>,
}

/// The high and the low half of a product, mixed.
#[inline(always)]
pub(super) fn folded(first: u64, second: u64) -> u64 {
    let product = u128::from(first) * u128::from(second);
    (product >> u64::BITS) as u64 ^ product as u64
}

/// Scales a hash to below `count`.
#[inline(always)]
fn below(hash: u64, count: usize) -> usize {
    ((u128::from(hash) * count as u128) >> u64::BITS) as usize
}

#[inline(always)]
fn place(hash: u64, pilot: u16, places: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    below(hash.wrapping_mul((2 * u64::from(pilot) + 1).wrapping_mul(GOLDEN_RATIO)), places)
}

impl PerfectMap {
    /// `None` if two hashes are equal.
    pub fn new(mut entries: Vec<(u64, u32)>) -> Option<Self> {
        let mut pilots = vec![0; entries.len() / KEYS_PER_BUCKET + 1];
        let mut values = vec![0; entries.len() + entries.len() / SPARE_SHARE + SPARE_SHARE];
        let mut is_taken = vec![false; values.len()];
        entries.sort_unstable();
        let bucket_count = pilots.len();
        let mut buckets: Vec<_> =
            entries.chunk_by(|a, b| below(a.0, bucket_count) == below(b.0, bucket_count)).collect();
        buckets.sort_by_key(|bucket| Reverse(bucket.len()));
        let mut places = Vec::new();
        for bucket in buckets {
            let pilot = (0..=u16::MAX).find(|&pilot| {
                places.clear();
                bucket.iter().map(|&(hash, _)| place(hash, pilot, values.len())).all(|place| {
                    let is_free = !is_taken[place] && !places.contains(&place);
                    places.push(place);
                    is_free
                })
            })?;
            pilots[below(bucket[0].0, bucket_count)] = pilot;
            for (&place, &(_, value)) in places.iter().zip(bucket) {
                is_taken[place] = true;
                values[place] = value;
            }
        }
        Some(Self { pilots, values })
    }

    /// The map as a function. It holds the slices, so that a loop need not load them again and again.
    #[inline(always)]
    pub fn getter(&self) -> impl Fn(u64) -> u32 {
        let (pilots, values) = (&self.pilots[..], &self.values[..]);
        move |hash| values[place(hash, pilots[below(hash, pilots.len())], values.len())]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pilots[..]) + size_of_val(&self.values[..])
    }
}
