//! Lets values that are never needed at the same time share a register.

use super::{Code, Instruction, Operation, Register, Width};

/// Replaces the numbers of `count` registers by their places, and returns the bytes of a lane in all.
pub(super) fn assign(code: &mut Code, count: usize) -> usize {
    let mut ending = vec![Vec::new(); code.instructions.len()];
    for (number, last) in last_uses(code, count).into_iter().enumerate() {
        if let Some(ending) = ending.get_mut(last) {
            ending.push(number);
        }
    }
    let mut placed: Vec<Option<Register>> = vec![None; count];
    let mut free = [const { Vec::new() }; Width::Full as usize + 1];
    let mut bytes = 0;
    let mut place = |register: &mut Register, placed: &mut [Option<Register>], free: &mut [Vec<u32>]| {
        let width = register.width;
        *register = *placed[register.place as usize].get_or_insert_with(|| {
            let place = free[width as usize].pop().unwrap_or(bytes);
            bytes = bytes.max(place + width as u32);
            Register { place, width }
        });
    };
    for (register, _) in &mut code.constants {
        place(register, &mut placed, &mut free);
    }
    for (instruction, ending) in code.instructions.iter_mut().zip(ending) {
        let Instruction { operation, operands, result } = instruction;
        let values =
            if let Operation::Emit(output) = *operation { &mut code.values[output][..] } else { &mut [] };
        let result = Some(result).filter(|_| operation.has_result());
        for register in operands[..operation.operands()].iter_mut().chain(values).chain(result) {
            place(register, &mut placed, &mut free);
        }
        for register in ending.into_iter().filter_map(|number| placed[number]) {
            free[register.width as usize].push(register.place);
        }
    }
    bytes as usize
}

/// For each register, the index of the last instruction that needs it.
fn last_uses(code: &Code, count: usize) -> Vec<usize> {
    let used_by = |instruction: &Instruction| {
        let Instruction { operation, operands, result } = *instruction;
        let values = if let Operation::Emit(output) = operation { &code.values[output][..] } else { &[] };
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
            for number in code.instructions[beginning..index].iter().flat_map(used_by) {
                if first[number] < beginning {
                    last[number] = index;
                }
            }
        }
    }
    last
}
