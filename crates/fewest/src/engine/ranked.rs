//! The engine for states that can be numbered: two bits for each number.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::runtime::budget::{Budget, Lease};
use crate::runtime::machine;
use crate::runtime::threads;
use crate::search::wave::Spread;
use crate::{Engine, Limit, Puzzle, Rank};

const RANKS_PER_WORD: u64 = 32;
/// Only blocks of this many words that hold part of the frontier are read.
const BLOCK: usize = 16;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const BLOCKS_PER_TASK: usize = 64;
const PARENTS_AT_ONCE: usize = 256;

/// A rank's two bits are 0 for unreached and 3 for expanded. The frontier and the next layer take
/// turns at 1 and 2.
pub(crate) struct Ranked<'a, P: Puzzle> {
    puzzle: &'a P,
    marks: Marks<'a, P::State>,
    frontier_blocks: Vec<usize>,
    origins: u64,
    lease: Lease,
}

struct Marks<'a, S> {
    rank: &'a dyn Rank<S>,
    words: Vec<AtomicU64>,
    is_listed: Vec<AtomicBool>,
    /// Which bit of the pair, 0 or 1, marks the frontier.
    frontier_bit: u32,
}

#[derive(Default)]
struct Discovered {
    states: u64,
    blocks: Vec<usize>,
}

impl<'a, P: Puzzle> Ranked<'a, P> {
    pub fn new(
        puzzle: &'a P,
        rank: &'a dyn Rank<P::State>,
        starts: &[P::State],
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut lease = Lease::new(budget);
        let blocks = rank.ranks().div_ceil(RANKS_PER_WORD * BLOCK as u64);
        lease.grow(blocks * 2 * size_of::<usize>() as u64)?;
        let (words, is_listed) = (lease.zeroed(blocks as usize * BLOCK)?, lease.zeroed(blocks as usize)?);
        let marks = Marks { rank, words, is_listed, frontier_bit: 1 };
        let mut first = Discovered::default();
        for start in starts {
            marks.reach(rank.rank(start), &mut first);
        }
        let mut ranked = Self { puzzle, marks, frontier_blocks: Vec::new(), origins: first.states, lease };
        ranked.turn_to(first.blocks);
        Ok(ranked)
    }

    fn turn_to(&mut self, mut blocks: Vec<usize>) {
        blocks.sort_unstable();
        for &block in &blocks {
            *self.marks.is_listed[block].get_mut() = false;
        }
        self.marks.frontier_bit ^= 1;
        self.frontier_blocks = blocks;
    }

    fn expand(&self, blocks: &[usize]) -> Discovered {
        let (puzzle, marks) = (self.puzzle, &self.marks);
        let (mut parents, mut ranks, mut found) = (Vec::new(), Vec::new(), Discovered::default());
        for (at, &block) in blocks.iter().enumerate() {
            marks.frontier_in(block, |state| parents.push(state));
            if parents.len() >= PARENTS_AT_ONCE || at + 1 == blocks.len() {
                puzzle.successors(&parents, |_, next| {
                    let rank = marks.rank.rank(&next);
                    machine::prefetch(marks.words.as_ptr().wrapping_add((rank / RANKS_PER_WORD) as usize));
                    ranks.push(rank);
                });
                parents.clear();
                ranks.drain(..).for_each(|rank| marks.reach(rank, &mut found));
            }
        }
        found
    }
}

impl<S> Marks<'_, S> {
    /// The low bit of each pair in `word` that marks the frontier.
    fn frontier_of(&self, word: u64) -> u64 {
        (word >> self.frontier_bit) & !(word >> (self.frontier_bit ^ 1)) & LOW_BITS
    }

    fn frontier_in(&self, block: usize, mut visit: impl FnMut(S)) {
        for index in block * BLOCK..(block + 1) * BLOCK {
            let mut members = self.frontier_of(self.words[index].load(Relaxed));
            while members != 0 {
                visit(self.rank.unrank(index as u64 * RANKS_PER_WORD + members.trailing_zeros() as u64 / 2));
                members &= members - 1;
            }
        }
    }

    #[inline]
    fn reach(&self, rank: u64, found: &mut Discovered) {
        let (index, shift) = ((rank / RANKS_PER_WORD) as usize, (rank % RANKS_PER_WORD) as u32 * 2);
        let (word, mark) = (&self.words[index], 1 << (shift + (self.frontier_bit ^ 1)));
        if (word.load(Relaxed) >> shift).trailing_zeros() >= 2 && word.fetch_or(mark, Relaxed) & mark == 0 {
            found.states += 1;
            let is_listed = &self.is_listed[index / BLOCK];
            if !is_listed.load(Relaxed) && !is_listed.swap(true, Relaxed) {
                found.blocks.push(index / BLOCK);
            }
        }
    }

    fn retire(&self, block: usize) {
        for word in &self.words[block * BLOCK..(block + 1) * BLOCK] {
            let marks = word.load(Relaxed);
            word.store(marks | (self.frontier_of(marks) * 3), Relaxed);
        }
    }
}

impl<P: Puzzle> Spread<P::State> for Ranked<'_, P> {
    fn engine(&self) -> Engine {
        Engine::Ranked
    }

    fn origins(&self) -> u64 {
        self.origins
    }

    fn advance(&mut self) -> Result<u64, Limit> {
        let budget = &self.lease.budget;
        let threads = if self.frontier_blocks.len() > 4 * BLOCKS_PER_TASK { budget.threads() } else { 1 };
        let next = Mutex::new(Discovered::default());
        threads::for_each(threads, self.frontier_blocks.chunks(BLOCKS_PER_TASK), |blocks| {
            if budget.check().is_ok() {
                let found = self.expand(blocks);
                let mut next = next.lock().expect("no thread panicked");
                next.states += found.states;
                next.blocks.extend(found.blocks);
            }
        });
        budget.check()?;
        let next = next.into_inner().expect("no thread panicked");
        if next.states > 0 {
            threads::for_each(threads, self.frontier_blocks.chunks(64 * BLOCKS_PER_TASK), |blocks| {
                for &block in blocks {
                    self.marks.retire(block);
                }
            });
            self.turn_to(next.blocks);
        }
        Ok(next.states)
    }

    fn visit_frontier(&self, visit: &mut dyn FnMut(P::State)) {
        self.frontier_blocks.iter().for_each(|&block| self.marks.frontier_in(block, &mut *visit));
    }
}
