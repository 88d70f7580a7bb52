//! Runs a program on one state. Every register is then a whole number, whatever its width.

use super::machine::{Memory, Results};
use super::rounds::Rounds;
use super::{Instruction, Operation, Program, Register, Width, lanes};
use crate::graph::look_up;

impl Register {
    /// Its place among those of all widths.
    #[inline]
    pub(super) fn single(self) -> usize {
        self.place as usize * Width::ALL.len() + self.width as usize
    }
}

impl Program {
    pub(super) fn run_single(
        &self,
        memory: &mut Memory,
        first: usize,
        read: &mut dyn FnMut(usize, &Results<'_>),
    ) {
        let Memory { words, numbers, .. } = memory;
        let most = self.lane_bytes.into_iter().fold(1, usize::max);
        numbers.resize(numbers.len().max(most * Width::ALL.len()), 0);
        let numbers = &mut numbers[..];
        for &(register, value) in &self.code.constants {
            numbers[register.single()] = value;
        }
        let instructions = &self.code.instructions[..];
        let mut next = 0;
        let mut rounds = Rounds::FIRST;
        while let Some(Instruction { operation, operands, result }) = instructions.get(next) {
            next += 1;
            let operand = |index: usize| numbers[operands[index].single()];
            let a = operand(0);
            numbers[result.single()] = match *operation {
                Operation::Load(cell) => {
                    let field = self.fields[cell as usize];
                    field.get(words[field.word])
                }
                Operation::Copy => a,
                Operation::Binary(operator) => operator.apply(a, operand(1)),
                Operation::Wrap => lanes::wrap(a, operand(1)),
                Operation::Select => std::hint::select_unpredictable(a == 0, operand(2), operand(1)),
                Operation::Join(shift) => a | operand(1) << shift,
                Operation::Lookup(table) => look_up(&self.tables[table as usize], a),
                Operation::Carry { inputs, own } => {
                    if !rounds.has_changed(inputs) {
                        continue;
                    }
                    let is_changed = a != numbers[result.single()];
                    numbers[operands[1].single()] |= i32::from(is_changed);
                    rounds.note(own, is_changed);
                    a
                }
                Operation::SkipUnlessChanged { inputs, target } => {
                    if !rounds.has_changed(inputs) {
                        next = target as usize;
                    }
                    continue;
                }
                Operation::SkipUnless(target) => {
                    if a == 0 {
                        next = target as usize;
                    }
                    continue;
                }
                Operation::RepeatWhile { first, rounds: most } => {
                    if rounds.advance(a != 0, most) {
                        next = first as usize;
                    }
                    continue;
                }
                Operation::Emit(output) => {
                    if a != 0 {
                        let registers = &self.code.values[output as usize];
                        read(
                            output as usize,
                            &Results { first, lanes: &[0], registers, numbers, words, stride: 1 },
                        );
                    }
                    continue;
                }
            };
        }
    }
}
