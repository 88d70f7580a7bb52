//! Bytecode that runs each instruction over a batch of packed states, so that the cost of
//! interpreting is shared and the loops vectorise.

use std::cell::Cell;

use super::graph::{Graph, Id, Node, Operator};

/// Where a cell lies in a packed state. It holds the value less the least value.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    pub least: i32,
}

impl Field {
    #[inline]
    pub fn get(self, word: u64) -> i32 {
        ((word >> self.shift & self.mask) as i32).wrapping_add(self.least)
    }

    #[inline]
    pub fn set(self, word: u64, value: i32) -> u64 {
        word & !(self.mask << self.shift)
            | (value.wrapping_sub(self.least) as u32 as u64 & self.mask) << self.shift
    }
}

/// Something to compute for each state: a number, and a changed copy of the state.
pub(super) struct Output {
    pub value: Id,
    pub writes: Vec<(usize, Id)>,
}

enum Instruction {
    /// A node whose operands are registers, and the register for its result.
    Compute(Node, usize),
    /// Begins an output with the value in a register.
    Emit(usize),
    /// Writes a register into a field of the current output's state.
    Store(Field, usize),
}

pub(super) struct Program {
    instructions: Vec<Instruction>,
    fields: Vec<Field>,
    tables: Vec<Vec<i32>>,
    registers: usize,
    outputs: usize,
    words: usize,
    /// The most states in a batch.
    pub batch: usize,
}

/// The working memory of a run, and then its results. Each list holds rows of `lanes` items.
#[derive(Default)]
pub(super) struct Results {
    lanes: usize,
    words: usize,
    inputs: Vec<u64>,
    registers: Vec<i32>,
    values: Vec<i32>,
    states: Vec<u64>,
}

impl Results {
    #[inline]
    pub fn value(&self, output: usize, lane: usize) -> i32 {
        self.values[output * self.lanes + lane]
    }

    /// A word of an output's state; 0 past the last.
    #[inline]
    pub fn word(&self, output: usize, lane: usize, word: usize) -> u64 {
        if word < self.words { self.states[(output * self.words + word) * self.lanes + lane] } else { 0 }
    }
}

thread_local! {
    static SPARE: Cell<Results> = Cell::default();
}

impl Program {
    pub fn new(graph: &Graph, fields: &[Field], outputs: &[Output]) -> Self {
        let mut instructions = Vec::new();
        let mut is_computed = vec![false; graph.nodes.len()];
        let mut compute = |root: Id, instructions: &mut Vec<Instruction>| {
            let mut pending = vec![root];
            while let Some(&id) = pending.last() {
                if let Some(operand) = graph.nodes[id].operands().find(|&operand| !is_computed[operand]) {
                    pending.push(operand);
                } else if pending.pop().is_some() && !std::mem::replace(&mut is_computed[id], true) {
                    instructions.push(Instruction::Compute(graph.nodes[id], id));
                }
            }
        };
        for output in outputs {
            compute(output.value, &mut instructions);
            instructions.push(Instruction::Emit(output.value));
            for &(cell, id) in &output.writes {
                compute(id, &mut instructions);
                instructions.push(Instruction::Store(fields[cell], id));
            }
        }
        let registers = assign_registers(&mut instructions, graph.nodes.len());
        let words = fields.last().map_or(1, |field| field.word + 1);
        // Not a power of two, whose rows would share cache sets.
        let batch = ((256 << 10) / (4 * registers + outputs.len() * (4 + 8 * words) + 1)).clamp(1, 88);
        Self {
            instructions,
            fields: fields.to_vec(),
            tables: graph.tables.clone(),
            registers,
            outputs: outputs.len(),
            words,
            batch,
        }
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// Runs on at most [`batch`](Self::batch) states, and shows the results to `read`.
    #[inline]
    pub fn run<T>(&self, states: &[impl AsRef<[u64]>], read: impl FnOnce(&Results) -> T) -> T {
        let mut results = SPARE.take();
        (results.lanes, results.words) = (states.len(), self.words);
        results.inputs.clear();
        (0..self.words)
            .for_each(|word| results.inputs.extend(states.iter().map(|state| state.as_ref()[word])));
        self.execute(&mut results);
        let answer = read(&results);
        SPARE.set(results);
        answer
    }

    fn execute(&self, results: &mut Results) {
        let Results { lanes, inputs, registers, values, states, .. } = results;
        let lanes = *lanes;
        registers.resize(registers.len().max(self.registers * lanes), 0);
        values.clear();
        states.clear();
        for instruction in &self.instructions {
            match *instruction {
                Instruction::Compute(node, target) => {
                    let (below, rest) = registers.split_at_mut(target * lanes);
                    let (out, above) = rest.split_at_mut(lanes);
                    let row = |register: usize| match register.checked_sub(target + 1) {
                        Some(index) => &above[index * lanes..][..lanes],
                        None => &below[register * lanes..][..lanes],
                    };
                    self.compute(node, out, row, inputs);
                }
                Instruction::Emit(register) => {
                    values.extend_from_slice(&registers[register * lanes..][..lanes]);
                    states.extend_from_slice(inputs);
                }
                Instruction::Store(field, register) => {
                    let first = states.len() - inputs.len() + field.word * lanes;
                    for (word, &value) in
                        states[first..].iter_mut().zip(&registers[register * lanes..][..lanes])
                    {
                        *word = field.set(*word, value);
                    }
                }
            }
        }
    }

    fn compute<'a>(&self, node: Node, out: &mut [i32], row: impl Fn(usize) -> &'a [i32], inputs: &[u64]) {
        /// A loop for each operator, so that none of them branches.
        macro_rules! each_operator {
            ($operator:expr, $a:expr, $b:expr, $($name:ident)*) => {
                match $operator {
                    $(Operator::$name => {
                        for ((out, &a), &b) in out.iter_mut().zip($a).zip($b) {
                            *out = Operator::$name.apply(a, b);
                        }
                    })*
                }
            };
        }
        match node {
            Node::Constant(value) => out.fill(value),
            Node::Cell(cell) => {
                let field = self.fields[cell];
                let words = &inputs[field.word * out.len()..];
                out.iter_mut().zip(words).for_each(|(out, &word)| *out = field.get(word));
            }
            Node::Binary(operator, a, b) => {
                each_operator!(operator, row(a), row(b), Add Subtract Multiply Divide Remainder Min Max Equal Less);
            }
            Node::Select(condition, a, b) => {
                for (((out, &condition), &a), &b) in
                    out.iter_mut().zip(row(condition)).zip(row(a)).zip(row(b))
                {
                    *out = if condition == 0 { b } else { a };
                }
            }
            Node::Lookup(table, index) => {
                let table = &self.tables[table];
                out.iter_mut()
                    .zip(row(index))
                    .for_each(|(out, &index)| *out = table[index.clamp(0, table.len() as i32 - 1) as usize]);
            }
        }
    }
}

/// Replaces node ids by registers, reusing each after its last reader, and returns their number.
fn assign_registers(instructions: &mut [Instruction], nodes: usize) -> usize {
    // Going backwards, a node needs a register from its last reader until it is computed.
    let (mut held, mut free, mut count) = (vec![None; nodes], Vec::new(), 0);
    for instruction in instructions.iter_mut().rev() {
        let mut register = |id: &mut Id| {
            *id = *held[*id].get_or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    count += 1;
                    count - 1
                })
            });
        };
        match instruction {
            Instruction::Emit(id) | Instruction::Store(_, id) => register(id),
            Instruction::Compute(node, target) => {
                register(target);
                match node {
                    Node::Constant(_) | Node::Cell(_) => {}
                    Node::Binary(_, a, b) => [a, b].into_iter().for_each(register),
                    Node::Select(a, b, c) => [a, b, c].into_iter().for_each(register),
                    Node::Lookup(_, a) => register(a),
                }
                free.push(*target);
            }
        }
    }
    count
}
