//! Runs a program on a batch of states. Each instruction is a loop over blocks of lanes, which become vectors.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::machine::{Memory, Results};
use super::{BLOCK, BitField, Instruction, Operation, Program, Register, Width};
use crate::operator::Operator;

/// A byte for each of a block of lanes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Block([u8; BLOCK]);

/// The integers of one [`Width`].
trait Lane: Pod + Into<i32> {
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

/// Runs `$work` with `$lane` as the type of a width.
macro_rules! with_lane {
    ($width:expr, $lane:ident => $work:expr) => {
        match $width {
            Width::Byte => {
                type $lane = i8;
                $work
            }
            Width::Short => {
                type $lane = i16;
                $work
            }
            Width::Full => {
                type $lane = i32;
                $work
            }
        }
    };
}

/// Vectors have no quick way to do the others on bytes.
pub(super) fn has_narrow_lanes(operator: Operator) -> bool {
    use Operator::{Divide, Power, Remainder, ShiftLeft, ShiftRight};
    !matches!(operator, Divide | Remainder | Power | ShiftLeft | ShiftRight)
}

/// See [`Operation::Wrap`].
#[inline(always)]
pub(super) fn wrap(dividend: i32, divisor: i32) -> i32 {
    let correction = if dividend < 0 { divisor } else { 0 } - if dividend < divisor { 0 } else { divisor };
    dividend + correction
}

/// All registers but one, which is being written.
struct Operands<'a> {
    below: &'a [Block],
    above: &'a [Block],
    /// The first block of `above`, among all.
    split: usize,
    /// The blocks of lanes in the batch.
    blocks: usize,
}

impl<'a> Operands<'a> {
    #[inline(always)]
    fn around(all: &'a mut [Block], result: Register, blocks: usize) -> (&'a mut [Block], Self) {
        let (below, rest) = all.split_at_mut(result.place as usize * blocks);
        let (result, above) = rest.split_at_mut(result.width as usize * blocks);
        let split = below.len() + result.len();
        (result, Self { below, above, split, blocks })
    }

    #[inline(always)]
    fn row<T: Lane>(&self, register: Register) -> &'a [[T; BLOCK]] {
        let first = register.place as usize * self.blocks;
        let (side, first) =
            if first < self.split { (self.below, first) } else { (self.above, first - self.split) };
        cast_slice(&side[first..first + size_of::<T>() * self.blocks])
    }
}

/// Gives each lane of `result` a function of that lane in two rows.
#[inline(always)]
fn combine<T: Lane>(
    result: &mut [[T; BLOCK]],
    a: &[[T; BLOCK]],
    b: &[[T; BLOCK]],
    apply: impl Fn(i32, i32) -> i32,
) {
    for ((result, &a), &b) in result.iter_mut().zip(a).zip(b) {
        for lane in 0..BLOCK {
            result[lane] = T::narrowed(apply(a[lane].into(), b[lane].into()));
        }
    }
}

#[inline(always)]
fn binary<T: Lane>(operator: Operator, result: &mut [[T; BLOCK]], a: &[[T; BLOCK]], b: &[[T; BLOCK]]) {
    /// A loop for each operator, so that none of them branches.
    macro_rules! each_operator {
        ($($narrow:ident)*; $($full:ident)*) => {
            match operator {
                $(Operator::$narrow => combine(result, a, b, |a, b| Operator::$narrow.apply(a, b)),)*
                _ if size_of::<T>() < size_of::<i32>() => unreachable!("it has full lanes"),
                $(Operator::$full => {
                    let operands = a.as_flattened().iter().zip(b.as_flattened());
                    for (result, (&a, &b)) in result.as_flattened_mut().iter_mut().zip(operands) {
                        *result = T::narrowed(Operator::$full.apply(a.into(), b.into()));
                    }
                })*
            }
        };
    }
    each_operator!(Add Subtract Multiply Min Max Equal Less BitAnd BitOr BitXor; Divide Remainder Power ShiftLeft ShiftRight);
}

#[inline(always)]
fn select<T: Lane>(result: &mut [[T; BLOCK]], condition: &[[T; BLOCK]], a: &[[T; BLOCK]], b: &[[T; BLOCK]]) {
    for (((result, &condition), &a), &b) in result.iter_mut().zip(condition).zip(a).zip(b) {
        for lane in 0..BLOCK {
            result[lane] = std::hint::select_unpredictable(condition[lane].into() == 0, b[lane], a[lane]);
        }
    }
}

#[inline(always)]
fn load<T: Lane>(result: &mut [[T; BLOCK]], field: BitField, words: &[u64]) {
    for (result, &word) in result.as_flattened_mut().iter_mut().zip(words) {
        *result = T::narrowed(field.get(word));
    }
}

#[inline(always)]
fn copy<T: Lane, U: Lane>(result: &mut [[T; BLOCK]], source: &[[U; BLOCK]]) {
    for (result, &source) in result.iter_mut().zip(source) {
        for lane in 0..BLOCK {
            result[lane] = T::narrowed(source[lane].into());
        }
    }
}

#[inline(always)]
fn look_up<T: Lane, U: Lane>(result: &mut [[T; BLOCK]], table: &[i32], indices: &[[U; BLOCK]]) {
    for (result, &index) in result.as_flattened_mut().iter_mut().zip(indices.as_flattened()) {
        let index: i32 = index.into();
        let entry = table.get(index as usize).copied().unwrap_or_else(|| {
            std::hint::cold_path();
            crate::graph::look_up(table, index)
        });
        *result = T::narrowed(entry);
    }
}

#[inline(always)]
fn is_any(truths: &[Block]) -> bool {
    cast_slice::<_, u64>(truths).iter().fold(0, |all, word| all | word) != 0
}

/// Lists the first `count` lanes in which a truth holds.
#[inline(always)]
fn pick<'a>(truths: &[Block], count: usize, picked: &'a mut [u8]) -> &'a [u8] {
    /// Multiplying by it gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut length = 0;
    for (index, words) in cast_slice::<_, [u8; 8]>(truths).chunks(size_of::<u64>()).enumerate() {
        let bits = |&word| u64::from_le_bytes(word).wrapping_mul(GATHER) >> (u64::BITS - u8::BITS);
        let first = index * u64::BITS as usize;
        let mut mask = words.iter().rev().fold(0, |mask, word| mask << u8::BITS | bits(word));
        mask &= !u64::MAX.unbounded_shl((count - first) as u32);
        for lane in &mut picked[length..][..mask.count_ones() as usize] {
            *lane = first as u8 + mask.trailing_zeros() as u8;
            mask &= mask - 1;
            length += 1;
        }
    }
    &picked[..length]
}

impl Program {
    pub(super) fn run_batch(
        &self,
        memory: &mut Memory,
        first: usize,
        count: usize,
        read: &mut dyn FnMut(usize, &Results<'_>),
    ) {
        let blocks = count.div_ceil(BLOCK);
        memory.blocks.resize(memory.blocks.len().max(self.lane_bytes * blocks), Block::zeroed());
        memory.picked.resize(self.lanes, 0);
        self.simd.vectorised(
            #[inline(always)]
            || self.execute(memory, first, count, read),
        );
    }

    #[inline(always)]
    fn execute(
        &self,
        memory: &mut Memory,
        first: usize,
        count: usize,
        read: &mut dyn FnMut(usize, &Results<'_>),
    ) {
        let Memory { words, blocks: all, picked, .. } = memory;
        let all = &mut all[..];
        let blocks = count.div_ceil(BLOCK);
        let stride = blocks * BLOCK;
        for &(register, value) in &self.code.constants {
            let (result, _) = Operands::around(all, register, blocks);
            with_lane!(register.width, T => cast_slice_mut(result).fill([T::narrowed(value); BLOCK]));
        }
        let mut next = 0;
        let mut round = 0;
        while let Some(instruction) = self.code.instructions.get(next) {
            next += 1;
            let truths = || &all[instruction.operands[0].place as usize * blocks..][..blocks];
            match instruction.operation {
                Operation::SkipUnless(target) => {
                    if !is_any(truths()) {
                        next = target;
                    }
                }
                Operation::RepeatWhile { first, rounds } => {
                    round = if round + 1 < rounds && is_any(truths()) { round + 1 } else { 0 };
                    if round > 0 {
                        next = first;
                    }
                }
                Operation::Emit(output) => {
                    let lanes = pick(truths(), count, picked);
                    if !lanes.is_empty() {
                        let registers = &self.code.values[output];
                        read(
                            output,
                            &Results { first, lanes, registers, numbers: cast_slice(all), words, stride },
                        );
                    }
                }
                _ => {
                    with_lane!(instruction.result.width, T => self.compute::<T>(instruction, all, blocks, words))
                }
            }
        }
    }

    #[inline(always)]
    fn compute<T: Lane>(&self, instruction: &Instruction, all: &mut [Block], blocks: usize, words: &[u64]) {
        let (result, operands) = Operands::around(all, instruction.result, blocks);
        let result: &mut [[T; BLOCK]] = cast_slice_mut(result);
        let [a, b, c] = instruction.operands;
        match instruction.operation {
            Operation::Binary(operator) => binary(operator, result, operands.row(a), operands.row(b)),
            Operation::Wrap => combine(result, operands.row(a), operands.row(b), wrap),
            Operation::Select => select(result, operands.row(a), operands.row(b), operands.row(c)),
            Operation::Load(field) => load(result, field, &words[field.word * blocks * BLOCK..]),
            Operation::Copy => with_lane!(a.width, U => copy(result, operands.row::<U>(a))),
            Operation::Lookup(table) => {
                with_lane!(a.width, U => look_up(result, &self.tables[table], operands.row::<U>(a)));
            }
            _ => unreachable!("it has a result"),
        }
    }
}
