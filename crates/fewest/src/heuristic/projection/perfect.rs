//! A map from a fixed set of hashes, with two loads and no branch for a look-up (`PTHash`).
//!
//! It stores no keys, so a hash from outside the set gets some other's value, or zero.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::cmp::Reverse;

use crate::group::permutation::mix;

/// Both lists are rounded up to a power of two, so that a mask finds a place in them.
const MOST_KEYS_PER_BUCKET: usize = 4;
/// At least one place in this many stays empty, which lets the last buckets find room soon.
const SPARE_SHARE: usize = 8;
/// A bucket that none of this many pilots can place has two equal hashes.
const MOST_PILOTS: u64 = 1 << 16;

pub(super) struct PerfectMap {
    /// For each bucket, what scatters its hashes to places of their own.
    pilots: Vec<u32>,
    values: Vec<u32>,
}

/// The high and the low half of a product, mixed.
#[inline(always)]
pub(super) fn folded(first: u64, second: u64) -> u64 {
    let product = u128::from(first) * u128::from(second);
    (product >> u64::BITS) as u64 ^ product as u64
}

#[inline(always)]
fn bucket(hash: u64, buckets: usize) -> usize {
    hash as usize & (buckets - 1)
}

#[inline(always)]
fn place(hash: u64, pilot: u32, places: usize) -> usize {
    (hash.wrapping_mul(pilot.into()) >> u32::BITS) as usize & (places - 1)
}

impl PerfectMap {
    /// `None` if two hashes are equal.
    pub fn new(mut entries: Vec<(u64, u32)>) -> Option<Self> {
        let mut pilots = vec![0; entries.len().div_ceil(MOST_KEYS_PER_BUCKET).next_power_of_two()];
        let mut values = vec![0; (entries.len() + entries.len() / SPARE_SHARE).next_power_of_two()];
        let mut is_taken = vec![false; values.len()];
        let bucket_count = pilots.len();
        entries.sort_unstable_by_key(|&(hash, _)| bucket(hash, bucket_count));
        let mut buckets: Vec<_> =
            entries.chunk_by(|a, b| bucket(a.0, bucket_count) == bucket(b.0, bucket_count)).collect();
        buckets.sort_by_key(|bucket| Reverse(bucket.len()));
        let mut places = Vec::new();
        for members in buckets {
            let pilot = (0..MOST_PILOTS).map(|trial| mix(trial) as u32).find(|&pilot| {
                places.clear();
                members.iter().map(|&(hash, _)| place(hash, pilot, values.len())).all(|place| {
                    let is_free = !is_taken[place] && !places.contains(&place);
                    places.push(place);
                    is_free
                })
            })?;
            pilots[bucket(members[0].0, bucket_count)] = pilot;
            for (&place, &(_, value)) in places.iter().zip(members) {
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
        // Known here, that spares the loop its bounds checks.
        assert!(!pilots.is_empty() && !values.is_empty());
        move |hash| values[place(hash, pilots[bucket(hash, pilots.len())], values.len())]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pilots[..]) + size_of_val(&self.values[..])
    }
}
