//! Bytecode that runs each instruction over a batch of packed states, so that the cost of
//! interpreting is shared and the loops vectorise.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::cell::RefCell;
use std::sync::Arc;

use fewest::Simd;
use foldhash::{HashMap, HashSet};

use crate::graph::{Graph, GraphNode, Id, look_up};
use crate::operator::Operator;

/// A batch should stay in the second cache.
const BATCH_BYTES: usize = 256 << 10;
/// Whole vectors, and not a power of two, whose rows would share cache sets.
const LARGEST_BATCH: usize = 192;
/// The loops take this many states at a time, and any rest one by one.
const UNROLLED: usize = 32;
/// Fewer states than this are quicker one at a time.
const SMALLEST_BATCH: usize = 4;

/// Where a cell lies in a packed state. It holds the value less the least value.
#[derive(Clone, Copy)]
pub(crate) struct BitField {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    pub least: i32,
}

impl BitField {
    #[inline]
    pub fn get(self, word: u64) -> i32 {
        ((word >> self.shift & self.mask) as i32).wrapping_add(self.least)
    }

    #[inline]
    pub fn set(self, word: u64, value: i32) -> u64 {
        word & !(self.mask << self.shift)
            | (value.wrapping_sub(self.least) as u32 as u64 & self.mask) << self.shift
    }

    /// The bit after its last, in its word.
    pub fn end(self) -> u32 {
        self.shift + self.mask.count_ones()
    }
}

/// Something to compute for each state: a number, and a changed copy of the state.
pub(crate) struct Output {
    pub value: Id,
    pub writes: Vec<(usize, Id)>,
}

impl From<Id> for Output {
    fn from(value: Id) -> Self {
        Self { value, writes: Vec::new() }
    }
}

/// Each ends with a register.
#[derive(Clone, Copy)]
enum Instruction {
    Load(BitField, usize),
    /// The operands of the node are registers.
    Compute(GraphNode, usize),
    /// Gives the next output its value.
    Emit(usize),
    /// Writes into a field of the copy of the state that begins at this word.
    Store(usize, BitField, usize),
}

pub(crate) struct Program {
    instructions: Vec<Instruction>,
    tables: Vec<Arc<[i32]>>,
    registers: usize,
    /// For each output, the word at which its copy of the state begins. Those that write nothing share the input.
    copies: Vec<usize>,
    words: usize,
    /// It may read words past those of the state.
    input_words: usize,
    all_words: usize,
    /// The most states in a batch.
    batch: usize,
    simd: Simd,
}

/// Each list holds rows with an item for each state.
#[derive(Default)]
struct Memory {
    registers: Vec<i32>,
    values: Vec<i32>,
    words: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Results<'a> {
    values: &'a [i32],
    words: &'a [u64],
    copies: &'a [usize],
    state_words: usize,
    /// The first of the states that they are for, among those given, and how many.
    pub first: usize,
    pub lanes: usize,
}

impl Results<'_> {
    /// By lane.
    #[inline]
    pub fn values(&self, output: usize) -> &[i32] {
        &self.values[output * self.lanes..][..self.lanes]
    }

    #[inline]
    pub fn value(&self, output: usize, lane: usize) -> i32 {
        self.values[output * self.lanes + lane]
    }

    /// A word of an output's state; 0 past the last.
    #[inline]
    pub fn word(&self, output: usize, lane: usize, word: usize) -> u64 {
        if word < self.state_words { self.words[(self.copies[output] + word) * self.lanes + lane] } else { 0 }
    }
}

thread_local! {
    /// One program may run while the results of another are read.
    static SPARE: RefCell<Vec<Memory>> = RefCell::default();
}

impl Program {
    /// A state has this many `words`, and `field` tells where a cell lies.
    pub fn new(graph: &Graph, words: usize, field: &dyn Fn(usize) -> BitField, outputs: &[Output]) -> Self {
        let mut instructions = Vec::new();
        let mut listed = HashSet::default();
        let mut input_words = words;
        let mut compute = |root: Id, instructions: &mut Vec<Instruction>| {
            for id in graph.schedule(root, &mut listed) {
                instructions.push(match graph.nodes[id] {
                    GraphNode::Cell(cell) => {
                        input_words = input_words.max(field(cell).word + 1);
                        Instruction::Load(field(cell), id)
                    }
                    node => Instruction::Compute(node, id),
                });
            }
        };
        let mut copies = Vec::new();
        let mut copy_count = 0;
        for output in outputs {
            compute(output.value, &mut instructions);
            instructions.push(Instruction::Emit(output.value));
            if output.writes.is_empty() {
                copies.push(None);
                continue;
            }
            for &(cell, id) in &output.writes {
                compute(id, &mut instructions);
                instructions.push(Instruction::Store(copy_count, field(cell), id));
            }
            copies.push(Some(copy_count));
            copy_count += words;
        }
        let registers = assign_registers(&mut instructions);
        let all_words = input_words + copy_count;
        let lane_bytes = (registers + outputs.len()) * size_of::<i32>() + all_words * size_of::<u64>();
        let fitting = (BATCH_BYTES / lane_bytes).clamp(1, LARGEST_BATCH);
        Self {
            instructions,
            tables: graph.tables.clone(),
            registers,
            copies: copies.into_iter().map(|copy| copy.map_or(0, |copy| input_words + copy)).collect(),
            words,
            input_words,
            all_words,
            batch: if fitting < UNROLLED / 4 { fitting } else { fitting.next_multiple_of(UNROLLED) },
            simd: Simd::best(),
        }
    }

    pub fn outputs(&self) -> usize {
        self.copies.len()
    }

    pub fn instructions(&self) -> usize {
        self.instructions.len()
    }

    /// Runs on `count` states, and shows `read` the results batch by batch. `input` gives a word of a state.
    #[inline]
    pub fn run(&self, count: usize, input: impl Fn(usize, usize) -> u64, mut read: impl FnMut(Results<'_>)) {
        let mut memory = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let mut first = 0;
        while first < count {
            let lanes = if count - first < SMALLEST_BATCH { 1 } else { self.batch.min(count - first) };
            memory.words.clear();
            for word in 0..self.input_words {
                memory.words.extend((first..first + lanes).map(|state| input(state, word)));
            }
            self.execute(&mut memory, lanes);
            let Memory { values, words, .. } = &memory;
            read(Results { values, words, copies: &self.copies, state_words: self.words, first, lanes });
            first += lanes;
        }
        SPARE.with_borrow_mut(|spare| spare.push(memory));
    }

    /// The value of each output for one state.
    pub fn values(&self, state: &[u64]) -> Vec<i32> {
        let mut values = Vec::new();
        self.run(1, |_, word| state[word], |results| values = results.values.to_vec());
        values
    }

    /// Whether no output is 0. It stops at the first that is.
    pub fn holds(&self, state: &[u64]) -> bool {
        SPARE.with_borrow_mut(|spare| {
            let mut memory = spare.pop().unwrap_or_default();
            memory.words.clear();
            memory.words.extend_from_slice(&state[..self.words]);
            self.prepare(&mut memory, 1);
            let holds = self.execute_one(&mut memory, |value| value != 0);
            spare.push(memory);
            holds
        })
    }

    fn prepare(&self, memory: &mut Memory, lanes: usize) {
        memory.registers.resize(memory.registers.len().max(self.registers * lanes), 0);
        memory.values.clear();
        while memory.words.len() < self.all_words * lanes {
            memory.words.extend_from_within(..self.words * lanes);
        }
    }

    fn execute(&self, memory: &mut Memory, lanes: usize) {
        self.prepare(memory, lanes);
        if lanes == 1 {
            self.execute_one(memory, |_| true);
        } else {
            self.simd.vectorised(
                #[inline(always)]
                || self.execute_many(memory, lanes),
            );
        }
    }

    /// Returns whether it `goes_on` after each output.
    fn execute_one(
        &self,
        Memory { registers, values, words }: &mut Memory,
        goes_on: impl Fn(i32) -> bool,
    ) -> bool {
        let (registers, words) = (&mut registers[..], &mut words[..]);
        for instruction in &self.instructions {
            match *instruction {
                Instruction::Load(field, target) => registers[target] = field.get(words[field.word]),
                Instruction::Compute(node, target) => {
                    registers[target] = match node {
                        GraphNode::Constant(value) => value,
                        GraphNode::Binary(operator, a, b) => operator.apply(registers[a], registers[b]),
                        GraphNode::Select(condition, a, b) => {
                            registers[if registers[condition] == 0 { b } else { a }]
                        }
                        GraphNode::Lookup(table, index) => look_up(&self.tables[table], registers[index]),
                        GraphNode::Cell(_) => unreachable!("cells are loaded"),
                    }
                }
                Instruction::Emit(register) if goes_on(registers[register]) => {
                    values.push(registers[register]);
                }
                Instruction::Emit(_) => return false,
                Instruction::Store(copy, field, register) => {
                    let word = &mut words[self.input_words + copy + field.word];
                    *word = field.set(*word, registers[register]);
                }
            }
        }
        true
    }

    #[inline(always)]
    fn execute_many(&self, Memory { registers, values, words }: &mut Memory, lanes: usize) {
        for instruction in &self.instructions {
            match *instruction {
                Instruction::Load(field, target) => {
                    let out = &mut registers[target * lanes..][..lanes];
                    out.iter_mut()
                        .zip(&words[field.word * lanes..])
                        .for_each(|(out, &word)| *out = field.get(word));
                }
                Instruction::Compute(node, target) => {
                    let (below, rest) = registers.split_at_mut(target * lanes);
                    let (out, above) = rest.split_at_mut(lanes);
                    let row = |register: usize| match register.checked_sub(target + 1) {
                        Some(index) => &above[index * lanes..][..lanes],
                        None => &below[register * lanes..][..lanes],
                    };
                    self.compute(node, out, row);
                }
                Instruction::Emit(register) => {
                    values.extend_from_slice(&registers[register * lanes..][..lanes]);
                }
                Instruction::Store(copy, field, register) => {
                    let first = (self.input_words + copy + field.word) * lanes;
                    for (word, &value) in
                        words[first..].iter_mut().zip(&registers[register * lanes..][..lanes])
                    {
                        *word = field.set(*word, value);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn compute<'a>(&self, node: GraphNode, out: &mut [i32], row: impl Fn(usize) -> &'a [i32]) {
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
            GraphNode::Constant(value) => out.fill(value),
            GraphNode::Binary(operator, a, b) => {
                each_operator!(operator, row(a), row(b), Add Subtract Multiply Divide Remainder Power Min Max Equal Less BitAnd BitOr BitXor ShiftLeft ShiftRight);
            }
            GraphNode::Select(condition, a, b) => {
                for (((out, &condition), &a), &b) in
                    out.iter_mut().zip(row(condition)).zip(row(a)).zip(row(b))
                {
                    *out = if condition == 0 { b } else { a };
                }
            }
            GraphNode::Lookup(table, index) => {
                let table = &self.tables[table];
                out.iter_mut().zip(row(index)).for_each(|(out, &index)| *out = look_up(table, index));
            }
            GraphNode::Cell(_) => unreachable!("cells are loaded"),
        }
    }
}

/// Replaces node ids by registers, reusing each after its last reader, and returns their number.
fn assign_registers(instructions: &mut [Instruction]) -> usize {
    // Going backwards, a node needs a register from its last reader until it is computed.
    let (mut held, mut free, mut count) = (HashMap::default(), Vec::new(), 0);
    for instruction in instructions.iter_mut().rev() {
        let mut register = |id: &mut Id| {
            *id = *held.entry(*id).or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    count += 1;
                    count - 1
                })
            });
        };
        match instruction {
            Instruction::Emit(id) | Instruction::Store(_, _, id) => register(id),
            Instruction::Load(_, target) => {
                register(target);
                free.push(*target);
            }
            Instruction::Compute(node, target) => {
                register(target);
                match node {
                    GraphNode::Constant(_) | GraphNode::Cell(_) => {}
                    GraphNode::Binary(_, a, b) => [a, b].into_iter().for_each(register),
                    GraphNode::Select(a, b, c) => [a, b, c].into_iter().for_each(register),
                    GraphNode::Lookup(_, a) => register(a),
                }
                free.push(*target);
            }
        }
    }
    count
}
