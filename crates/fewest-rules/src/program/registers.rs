//! Lets values that are never needed at the same time share a register.

use super::{Code, Instruction, Operation, Register};

/// Replaces the numbers of `count` registers by their places, and returns how many there are of each width.
pub(super) fn assign(code: &mut Code, count: usize) -> [u32; 3] {
    let mut by_last_use: Vec<_> = last_uses(code, count).into_iter().zip(0..).collect();
    by_last_use.sort_unstable();
    let mut ending = by_last_use.into_iter().peekable();
    let mut places = Places { by_number: vec![None; count], free: Default::default(), counts: [0; _] };
    for (register, _) in &mut code.constants {
        places.replace(register);
    }
    for (index, instruction) in code.instructions.iter_mut().enumerate() {
        let Instruction { operation, operands, result } = instruction;
        let values = match *operation {
            Operation::Emit(output) => &mut code.values[output as usize][..],
            _ => &mut [],
        };
        let result = Some(result).filter(|_| operation.has_result());
        for register in operands[..operation.operands()].iter_mut().chain(values).chain(result) {
            places.replace(register);
        }
        while let Some((_, number)) = ending.next_if(|&(last, _)| last == index) {
            places.release(number);
        }
    }
    places.counts
}

struct Places {
    by_number: Vec<Option<Register>>,
    /// By width.
    free: [Vec<u32>; 3],
    counts: [u32; 3],
}

impl Places {
    fn replace(&mut self, register: &mut Register) {
        let width = register.width;
        *register = *self.by_number[register.place as usize].get_or_insert_with(|| {
            let count = &mut self.counts[width as usize];
            let place = self.free[width as usize].pop().unwrap_or(*count);
            *count = (*count).max(place + 1);
            Register { place, width }
        });
    }

    fn release(&mut self, number: usize) {
        if let Some(Register { place, width }) = self.by_number[number] {
            self.free[width as usize].push(place);
        }
    }
}

/// For each register, the index of the last instruction that needs it.
fn last_uses(code: &Code, count: usize) -> Vec<usize> {
    let used_by = |instruction: &Instruction| {
        let Instruction { operation, operands, result } = *instruction;
        let values =
            if let Operation::Emit(output) = operation { &code.values[output as usize][..] } else { &[] };
        let operands = operands.into_iter().take(operation.operands());
        let all = operands.chain(values.iter().copied()).chain(operation.has_result().then_some(result));
        all.map(|register| register.place as usize)
    };
    let mut first = vec![usize::MAX; count];
    let mut last = vec![0; count];
    for (register, _) in &code.constants {
        first[register.place as usize] = 0;
    }
    for (index, instruction) in code.instructions.iter().enumerate() {
        for number in used_by(instruction) {
            first[number] = first[number].min(index);
            last[number] = index;
        }
        // What a loop takes from before it must last through all its rounds.
        if let Operation::RepeatWhile { first: beginning, .. } = instruction.operation {
            let beginning = beginning as usize;
            for number in code.instructions[beginning..index].iter().flat_map(used_by) {
                if first[number] < beginning {
                    last[number] = index;
                }
            }
        }
    }
    last
}
