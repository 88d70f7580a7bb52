//! The loops that instructions come to for a batch. Each goes through blocks of lanes, which become vectors.
//!
//! A block is read whole before its result is written, so the compiler need not know that registers are apart.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::cell::Cell;

use bytemuck::Pod;

use super::{BLOCK, BitField};
use crate::operator::Operator;

/// A register, or the part of it that the batch fills.
pub(super) type Row<'a, T> = &'a [Cell<[T; BLOCK]>];

/// The integers of one [`Width`](super::Width).
pub(super) trait Lane: Pod + Into<i32> {
    fn narrowed(value: i32) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn narrowed(value: i32) -> Self {
                value as Self
            }
        }
    )*};
}
lanes!(i8, i16, i32);

/// Vectors have no quick way to do the others on bytes.
pub(super) fn has_narrow_lanes(operator: Operator) -> bool {
    use Operator::{Divide, Power, Remainder, ShiftLeft, ShiftRight};
    !matches!(operator, Divide | Remainder | Power | ShiftLeft | ShiftRight)
}

/// See [`Operation::Wrap`](super::Operation::Wrap).
#[inline(always)]
pub(super) fn wrap(dividend: i32, divisor: i32) -> i32 {
    let raised = if dividend < 0 { dividend + divisor } else { dividend };
    if dividend < divisor { raised } else { dividend - divisor }
}

#[inline(always)]
fn block<T: Lane>(mut lane: impl FnMut(usize) -> i32) -> [T; BLOCK] {
    let mut block = [T::zeroed(); BLOCK];
    for (index, value) in block.iter_mut().enumerate() {
        *value = T::narrowed(lane(index));
    }
    block
}

#[inline(always)]
pub(super) fn fill<T: Lane>(result: Row<'_, T>, value: i32) {
    for result in result {
        result.set([T::narrowed(value); BLOCK]);
    }
}

#[inline(always)]
pub(super) fn combine<T: Lane>(
    result: Row<'_, T>,
    a: Row<'_, T>,
    b: Row<'_, T>,
    apply: impl Fn(i32, i32) -> i32,
) {
    for ((result, a), b) in result.iter().zip(a).zip(b) {
        let (a, b) = (a.get(), b.get());
        result.set(block(|lane| apply(a[lane].into(), b[lane].into())));
    }
}

#[inline(always)]
pub(super) fn binary<T: Lane>(operator: Operator, result: Row<'_, T>, a: Row<'_, T>, b: Row<'_, T>) {
    /// A loop for each operator, so that none of them branches.
    macro_rules! each_operator {
        ($($narrow:ident)*; $($full:ident)*) => {
            match operator {
                $(Operator::$narrow => combine(result, a, b, |a, b| Operator::$narrow.apply(a, b)),)*
                _ if size_of::<T>() < size_of::<i32>() => unreachable!("it has full lanes"),
                $(Operator::$full => combine(result, a, b, |a, b| Operator::$full.apply(a, b)),)*
            }
        };
    }
    each_operator!(
        Add Subtract Multiply Min Max Equal Less BitAnd BitOr BitXor;
        Divide Remainder Power ShiftLeft ShiftRight
    );
}

#[inline(always)]
pub(super) fn select<T: Lane>(result: Row<'_, T>, condition: Row<'_, T>, a: Row<'_, T>, b: Row<'_, T>) {
    for (((result, condition), a), b) in result.iter().zip(condition).zip(a).zip(b) {
        let (condition, a, b) = (condition.get(), a.get(), b.get());
        let chosen =
            |lane: usize| std::hint::select_unpredictable(condition[lane].into() == 0, b[lane], a[lane]);
        result.set(block(|lane| chosen(lane).into()));
    }
}

/// See [`Operation::Carry`](super::Operation::Carry). Returns whether it changed a lane.
#[inline(always)]
pub(super) fn carry<T: Lane>(carried: Row<'_, T>, next: Row<'_, T>, has_changed: Row<'_, i8>) -> bool {
    let either = |a: [i8; BLOCK], b: [i8; BLOCK]| block(|lane| (a[lane] | b[lane]).into());
    let mut in_any_block = [0; BLOCK];
    for ((carried, next), has_changed) in carried.iter().zip(next).zip(has_changed) {
        let (old, new) = (carried.get(), next.get());
        let differs = block(|lane| i32::from(old[lane].into() != new[lane].into()));
        has_changed.set(either(has_changed.get(), differs));
        in_any_block = either(in_any_block, differs);
        carried.set(new);
    }
    in_any_block != [0; BLOCK]
}

#[inline(always)]
pub(super) fn load<T: Lane>(result: Row<'_, T>, field: BitField, words: &[u64]) {
    for (result, words) in result.iter().zip(words.as_chunks::<BLOCK>().0) {
        result.set(block(|lane| field.get(words[lane])));
    }
}

#[inline(always)]
pub(super) fn copy<T: Lane, U: Lane>(result: Row<'_, T>, source: Row<'_, U>) {
    for (result, source) in result.iter().zip(source) {
        let source = source.get();
        result.set(block(|lane| source[lane].into()));
    }
}

/// See [`Operation::Join`](super::Operation::Join).
#[inline(always)]
pub(super) fn join<T: Lane, U: Lane>(result: Row<'_, T>, low: Row<'_, U>, high: Row<'_, U>, shift: u32) {
    // With that bound on the shift, the compiler keeps to lanes as narrow as the result's.
    let shift = shift % (size_of::<T>() as u32 * u8::BITS);
    for ((result, low), high) in result.iter().zip(low).zip(high) {
        let (low, high) = (low.get(), high.get());
        result.set(block(|lane| low[lane].into() | high[lane].into() << shift));
    }
}

/// Vectors are slow to gather, so it goes lane by lane.
#[inline(always)]
pub(super) fn look_up<T: Lane, U: Lane>(result: Row<'_, T>, table: &[i32], indices: Row<'_, U>) {
    for (result, indices) in result.iter().zip(indices) {
        for (result, index) in result.as_array_of_cells().iter().zip(indices.as_array_of_cells()) {
            let index: i32 = index.get().into();
            let entry = table.get(index as usize).copied().unwrap_or_else(|| {
                std::hint::cold_path();
                crate::graph::look_up(table, index)
            });
            result.set(T::narrowed(entry));
        }
    }
}

#[inline(always)]
pub(super) fn is_any(truths: Row<'_, i8>) -> bool {
    let words =
        |truths: &Cell<[i8; BLOCK]>| bytemuck::cast::<_, [u64; BLOCK / size_of::<u64>()]>(truths.get());
    truths.iter().flat_map(words).fold(0, |all, word| all | word) != 0
}

/// Lists the first `count` lanes in which a truth holds.
#[inline(always)]
pub(super) fn pick<'a>(truths: Row<'_, i8>, count: usize, picked: &'a mut [u8]) -> &'a [u8] {
    /// Multiplying by it gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    const LANES_IN_MASK: usize = u64::BITS as usize;
    let bits = |word: [u8; 8]| u64::from_le_bytes(word).wrapping_mul(GATHER) >> (u64::BITS - u8::BITS);
    let block_bits = |truths: &Cell<[i8; BLOCK]>| {
        let words: [[u8; 8]; BLOCK / 8] = bytemuck::cast(truths.get());
        words.into_iter().rev().fold(0, |mask, word| mask << u8::BITS | bits(word))
    };
    let mut length = 0;
    for (first, blocks) in (0..).step_by(LANES_IN_MASK).zip(truths.chunks(LANES_IN_MASK / BLOCK)) {
        let mut mask = blocks.iter().rev().fold(0, |mask, truths| mask << BLOCK | block_bits(truths));
        mask &= !u64::MAX.unbounded_shl((count - first) as u32);
        let found = mask.count_ones() as usize;
        for lane in &mut picked[length..][..found] {
            *lane = first as u8 + mask.trailing_zeros() as u8;
            mask &= mask - 1;
        }
        length += found;
    }
    &picked[..length]
}
