//! Runs a program on a batch of states.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::cell::Cell;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::lanes::{self, Lane, Row};
use super::machine::{Memory, Results};
use super::rounds::Rounds;
use super::{BLOCK, Instruction, Operation, Program, Register, Width};

/// A byte for each of a block of lanes, aligned as a vector is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Block([u8; BLOCK]);

/// The registers of one width.
#[derive(Clone, Copy)]
struct Rows<'a, T> {
    all: Row<'a, T>,
    /// In each.
    blocks: usize,
}

impl<'a, T: Lane> Rows<'a, T> {
    #[inline(always)]
    fn new(memory: &'a mut [Block], blocks: usize) -> Self {
        Self { all: Cell::from_mut(cast_slice_mut(memory)).as_slice_of_cells(), blocks }
    }

    #[inline(always)]
    fn row(self, register: Register) -> Row<'a, T> {
        let first = register.place as usize * self.blocks;
        &self.all[first..first + self.blocks]
    }
}

#[derive(Clone, Copy)]
struct Registers<'a> {
    bytes: Rows<'a, i8>,
    shorts: Rows<'a, i16>,
    full: Rows<'a, i32>,
}

/// Runs `$work` with `$rows` as the registers of a width.
macro_rules! with_rows {
    ($registers:expr, $width:expr, $rows:ident => $work:expr) => {
        match ($width, $registers) {
            (Width::Byte, Registers { bytes: $rows, .. }) => $work,
            (Width::Short, Registers { shorts: $rows, .. }) => $work,
            (Width::Full, Registers { full: $rows, .. }) => $work,
        }
    };
}

impl Registers<'_> {
    /// Returns whether it changed a lane.
    #[inline(always)]
    fn carry(self, &Instruction { operands: [next, has_changed, _], result, .. }: &Instruction) -> bool {
        let has_changed = self.bytes.row(has_changed);
        with_rows!(self, result.width, rows => lanes::carry(rows.row(result), rows.row(next), has_changed))
    }
}

impl Program {
    pub(super) fn run_batch(
        &self,
        memory: &mut Memory,
        first: usize,
        count: usize,
        read: &mut dyn FnMut(usize, &Results<'_>),
    ) {
        let Memory { words, blocks: all, picked, .. } = memory;
        let blocks = count.div_ceil(BLOCK);
        let [byte_blocks, short_blocks, full_blocks] = self.lane_bytes.map(|bytes| bytes * blocks);
        all.resize(all.len().max(byte_blocks + short_blocks + full_blocks), Block::zeroed());
        picked.resize(self.lanes, 0);
        let (bytes, rest) = all.split_at_mut(byte_blocks);
        let (shorts, rest) = rest.split_at_mut(short_blocks);
        let full = &mut rest[..full_blocks];
        let mut next = 0;
        loop {
            let registers = Registers {
                bytes: Rows::new(bytes, blocks),
                shorts: Rows::new(shorts, blocks),
                full: Rows::new(full, blocks),
            };
            let emitted = self.simd.vectorised(
                #[inline(always)]
                || {
                    let (output, truths) = self.run_to_output(&mut next, registers, words)?;
                    Some((output, lanes::pick(truths, count, picked).len()))
                },
            );
            let Some((output, length)) = emitted else { return };
            if length > 0 {
                let (lanes, registers) = (&picked[..length], &self.code.values[output]);
                let stride = blocks * BLOCK;
                read(output, &Results { first, lanes, registers, numbers: cast_slice(full), words, stride });
            }
        }
    }

    /// Goes on from the instruction with this index. Gives the next output with its condition, if there is one.
    #[inline(always)]
    fn run_to_output<'a>(
        &self,
        index: &mut usize,
        registers: Registers<'a>,
        words: &[u64],
    ) -> Option<(usize, Row<'a, i8>)> {
        if *index == 0 {
            for &(register, value) in &self.code.constants {
                with_rows!(registers, register.width, rows => lanes::fill(rows.row(register), value));
            }
        }
        let instructions = &self.code.instructions[..];
        let mut next = *index;
        let mut rounds = Rounds::FIRST;
        loop {
            let instruction = instructions.get(next)?;
            next += 1;
            let truths = || registers.bytes.row(instruction.operands[0]);
            match instruction.operation {
                Operation::SkipUnless(target) => {
                    if !lanes::is_any(truths()) {
                        next = target as usize;
                    }
                }
                Operation::SkipUnlessChanged { inputs, target } => {
                    if !rounds.has_changed(inputs) {
                        next = target as usize;
                    }
                }
                Operation::Carry { inputs, own } => {
                    if rounds.has_changed(inputs) {
                        rounds.note(own, registers.carry(instruction));
                    }
                }
                Operation::RepeatWhile { first, rounds: most } => {
                    if rounds.advance(lanes::is_any(truths()), most) {
                        next = first as usize;
                    }
                }
                Operation::Emit(output) => {
                    *index = next;
                    return Some((output as usize, truths()));
                }
                _ => {
                    let width = instruction.result.width;
                    with_rows!(registers, width, rows => self.compute(instruction, rows, registers, words));
                }
            }
        }
    }

    /// `rows` are as wide as the result.
    #[inline(always)]
    fn compute<T: Lane>(
        &self,
        instruction: &Instruction,
        rows: Rows<'_, T>,
        registers: Registers<'_>,
        words: &[u64],
    ) {
        let result = rows.row(instruction.result);
        let [a, b, c] = instruction.operands;
        match instruction.operation {
            Operation::Binary(operator) => lanes::binary(operator, result, rows.row(a), rows.row(b)),
            Operation::Wrap => lanes::combine(result, rows.row(a), rows.row(b), lanes::wrap),
            Operation::Select => lanes::select(result, rows.row(a), rows.row(b), rows.row(c)),
            Operation::Load(cell) => {
                let field = self.fields[cell as usize];
                lanes::load(result, field, &words[field.word * rows.blocks * BLOCK..]);
            }
            Operation::Copy => with_rows!(registers, a.width, sources => lanes::copy(result, sources.row(a))),
            Operation::Join(shift) => {
                with_rows!(registers, a.width, parts => lanes::join(result, parts.row(a), parts.row(b), shift));
            }
            Operation::Lookup(table) => {
                let table = &self.tables[table as usize];
                with_rows!(registers, a.width, indices => lanes::look_up(result, table, indices.row(a)));
            }
            _ => unreachable!("it has a result"),
        }
    }
}
