//! Runs a program on one state. Every register is then a whole number, whatever its width.

use super::machine::{Memory, Results};
use super::{Instruction, Operation, Program};
use crate::graph::look_up;

impl Program {
    pub(super) fn run_single(
        &self,
        memory: &mut Memory,
        first: usize,
        read: &mut dyn FnMut(usize, &Results<'_>),
    ) {
        let Memory { words, numbers, .. } = memory;
        numbers.resize(numbers.len().max(self.lane_bytes + 1), 0);
        let numbers = &mut numbers[..];
        for &(register, value) in &self.code.constants {
            numbers[register.place as usize] = value;
        }
        let mut next = 0;
        let mut round = 0;
        while let Some(Instruction { operation, operands, result }) = self.code.instructions.get(next) {
            next += 1;
            let operand = |index: usize| numbers[operands[index].place as usize];
            let a = operand(0);
            numbers[result.place as usize] = match *operation {
                Operation::Load(field) => field.get(words[field.word]),
                Operation::Copy => a,
                Operation::Binary(operator) => operator.apply(a, operand(1)),
                Operation::Wrap => super::batch::wrap(a, operand(1)),
                Operation::Select => operand(if a == 0 { 2 } else { 1 }),
                Operation::Lookup(table) => look_up(&self.tables[table], a),
                Operation::SkipUnless(target) => {
                    if a == 0 {
                        next = target;
                    }
                    continue;
                }
                Operation::RepeatWhile { first, rounds } => {
                    round = if a != 0 && round + 1 < rounds { round + 1 } else { 0 };
                    if round > 0 {
                        next = first;
                    }
                    continue;
                }
                Operation::Emit(output) => {
                    if a != 0 {
                        let registers = &self.code.values[output];
                        read(output, &Results { first, lanes: &[0], registers, numbers, words, stride: 1 });
                    }
                    continue;
                }
            };
        }
    }
}
