//! The memory that a program runs in.

use std::cell::RefCell;

use super::batch::Block;
use super::{BLOCK, Program, Register};

/// The words of each of some states.
pub type States<'i, 's> = &'i mut dyn ExactSizeIterator<Item = &'s [u64]>;

#[derive(Default)]
pub(super) struct Memory {
    /// The first word of each lane, then the second, and so on.
    pub words: Vec<u64>,
    /// The registers of a batch.
    pub blocks: Vec<Block>,
    /// Those of a single state.
    pub numbers: Vec<i32>,
    /// The lanes that meet a condition.
    pub picked: Vec<u8>,
}

thread_local! {
    /// One program may run while the results of another are read.
    static SPARE: RefCell<Vec<Memory>> = RefCell::default();
}

/// Takes some states through a program, batch by batch.
pub(crate) struct Machine<'p> {
    program: &'p Program,
    memory: Memory,
    /// The index of the first state of the batch, among all that it has loaded, and how many the batch has.
    pub first: usize,
    pub count: usize,
}

/// What an output comes to for a batch.
pub(crate) struct Results<'a> {
    /// The index of the state in lane 0.
    pub first: usize,
    /// Those that meet the output's condition. There is at least one.
    pub lanes: &'a [u8],
    pub(super) registers: &'a [Register],
    pub(super) numbers: &'a [i32],
    pub(super) words: &'a [u64],
    /// How many lanes there are in all.
    pub(super) stride: usize,
}

impl Results<'_> {
    /// One of the output's values, by lane.
    #[inline]
    pub fn values(&self, index: usize) -> &[i32] {
        let register = self.registers[index];
        let first = if self.stride == 1 { register.single() } else { register.place as usize * self.stride };
        &self.numbers[first..][..self.stride]
    }

    /// One of the state's words, by lane.
    #[inline]
    pub fn words(&self, word: usize) -> &[u64] {
        &self.words[word * self.stride..][..self.stride]
    }
}

impl Program {
    pub fn machine(&self) -> Machine<'_> {
        Machine {
            program: self,
            memory: SPARE.with_borrow_mut(Vec::pop).unwrap_or_default(),
            first: 0,
            count: 0,
        }
    }
}

impl Machine<'_> {
    /// Takes up to `most` of the states that are left. Returns whether there were any.
    pub fn load(&mut self, states: States<'_, '_>, most: usize) -> bool {
        self.first += self.count;
        self.count = states.len().min(most).min(self.program.lanes);
        let stride = self.stride();
        let words = &mut self.memory.words;
        words.resize(self.program.words * stride, 0);
        for (lane, state) in states.take(self.count).enumerate() {
            for (index, &word) in state[..self.program.words].iter().enumerate() {
                words[index * stride + lane] = word;
            }
        }
        // A spare lane must hold a real state, or a loop might not come to rest in it.
        if self.count < stride {
            for lanes in words.chunks_mut(stride) {
                let first = lanes[0];
                lanes[self.count..].fill(first);
            }
        }
        self.count > 0
    }

    fn stride(&self) -> usize {
        if self.count <= 1 { 1 } else { self.count.next_multiple_of(BLOCK) }
    }

    /// Shows `read` each output that some state of the batch meets the condition of, after its index.
    pub fn run(&mut self, read: &mut dyn FnMut(usize, &Results<'_>)) {
        if self.count == 1 {
            self.program.run_single(&mut self.memory, self.first, read);
        } else {
            self.program.run_batch(&mut self.memory, self.first, self.count, read);
        }
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.memory)));
    }
}
