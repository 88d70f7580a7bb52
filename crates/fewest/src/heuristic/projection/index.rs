//! From the colours in some slots to the number of an entry, once the layout itself is gone.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use super::perfect::{PerfectMap, folded};
use crate::engine::sweep::matrix::layout::MatrixLayout;
use crate::runtime::budget::Lease;
use crate::runtime::gather::{LANES, Lanes};
use crate::runtime::limit::Limit;

/// The rows take half of the lanes, and the columns the other.
pub(super) const AXIS_LANES: usize = LANES / 2;
/// Digits of pi, so that a word of small colours is no small factor.
const SALTS: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
/// While a map is made, each of its entries takes about this much.
const ENTRY_BYTES: usize = 32;

pub(super) struct Index {
    /// The first point of each slot of a pattern, padded to whole lanes.
    pub pattern_slots: Vec<Lanes>,
    /// By colour.
    pub looks: Vec<u8>,
    /// The points and the colours of each.
    pub frames: Vec<[[u8; 256]; 2]>,
    /// Gives a listed pattern, above a byte for the frame.
    patterns: PerfectMap,
    /// For each listed pattern, the sources of its row and of its column.
    pub sources: Vec<Lanes>,
    pattern_bits: u64,
    axes: [Keyed; 2],
}

struct Keyed {
    map: PerfectMap,
    /// All ones, or zero if the axis has no slots.
    mask: u64,
}

/// Spare lanes repeat the first, so that they tell nothing more.
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    std::array::from_fn(|lane| bytes.get(lane).or(bytes.first()).copied().unwrap_or(0))
}

fn mask_for(slots: &[u8]) -> u64 {
    if slots.is_empty() { 0 } else { u64::MAX }
}

#[inline(always)]
fn hash_of_half(seed: u64, half: &[u8; AXIS_LANES]) -> u64 {
    let [low, high]: [u64; 2] = bytemuck::must_cast(*half);
    folded(low ^ SALTS[0], high ^ SALTS[1] ^ seed)
}

/// Extends the hash of a pattern, which begins as 0, by the looks of some slots.
#[inline(always)]
pub(super) fn hash_on(hash: u64, looks: &Lanes) -> u64 {
    let halves = looks.as_chunks().0;
    hash_of_half(hash_of_half(hash, &halves[0]), &halves[1])
}

impl Index {
    /// `None` if the layout is too large to number, or two of its hashes are equal.
    pub fn new(layout: &MatrixLayout, lease: &mut Lease) -> Result<Option<Self>, Limit> {
        let listed = layout.listed_patterns();
        if u32::try_from(layout.pattern_bits().max((listed as u64) << u8::BITS)).is_err() {
            return Ok(None);
        }
        let mut scratch = Lease::new(&lease.budget);
        let mut patterns = Vec::new();
        let mut sources = Vec::new();
        for pattern in 0..listed {
            lease.budget.check()?;
            for (looks, frame) in layout.images_of(pattern) {
                let hash = looks.chunks(LANES).map(padded).fold(0, |hash, looks| hash_on(hash, &looks));
                patterns.push((hash, (pattern << u8::BITS | frame) as u32));
            }
            scratch.resize((patterns.len() * ENTRY_BYTES) as u64)?;
            let halves = layout.axis_sources(pattern).map(|sources| padded::<AXIS_LANES>(&sources));
            lease.push(&mut sources, bytemuck::must_cast(halves))?;
        }
        let keyed = |axis: usize| {
            let mask = mask_for(&layout.axis_sources(0)[axis]);
            let values = layout.axis_values(axis);
            let entries =
                values.map(|(colours, bits)| (hash_of_half(0, &padded(&colours)) & mask, bits as u32));
            Some(Keyed { map: PerfectMap::new(entries.collect())?, mask })
        };
        let (Some(patterns), Some(rows), Some(columns)) = (PerfectMap::new(patterns), keyed(0), keyed(1))
        else {
            return Ok(None);
        };
        lease.grow((patterns.bytes() + rows.map.bytes() + columns.map.bytes()) as u64)?;
        Ok(Some(Self {
            pattern_slots: layout.pattern_slots().chunks(LANES).map(padded).collect(),
            looks: (0..=u8::MAX).map(|colour| layout.look(colour)).collect(),
            frames: layout.frames().collect(),
            patterns,
            sources,
            pattern_bits: layout.pattern_bits(),
            axes: [rows, columns],
        }))
    }

    /// From a hash to the listed pattern that has it, and the frame that leads to it.
    #[inline(always)]
    pub fn pattern_finder(&self) -> impl Fn(u64) -> (u32, u8) {
        let patterns = self.patterns.getter();
        move |hash| {
            let found = patterns(hash);
            (found >> u8::BITS, found as u8)
        }
    }

    /// From a pattern, and the colours at its sources, to the entry.
    #[inline(always)]
    pub fn entry_finder(&self) -> impl Fn(u32, &Lanes) -> u64 {
        let [rows, columns] = &self.axes;
        let (row_of, row_mask) = (rows.map.getter(), rows.mask);
        let (column_of, column_mask) = (columns.map.getter(), columns.mask);
        let pattern_bits = self.pattern_bits;
        #[inline(always)]
        move |pattern, colours| {
            let halves = colours.as_chunks().0;
            let row = row_of(hash_of_half(0, &halves[0]) & row_mask);
            let column = column_of(hash_of_half(0, &halves[1]) & column_mask);
            u64::from(pattern) * pattern_bits + u64::from(row + column)
        }
    }
}
