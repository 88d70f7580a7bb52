//! The engine for states that can be numbered: two bits for each number.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::decoded::Decoded;
use super::layered::{Age, AnyLayered, Layered, MappedSeeds, Seeds, TryVisit};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, FileRole, Format},
};
use crate::runtime::{machine, threads};

const RANKS_PER_WORD: u64 = 32;
/// Only blocks of this many words that hold part of the frontier are read.
const BLOCK: usize = 16;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
/// A task has at least this many blocks, and more if that leaves each thread enough tasks.
const BLOCKS_PER_TASK: usize = 64;
const TASKS_PER_THREAD: usize = 16;
const PARENTS_AT_ONCE: usize = 1024;
/// How many blocks ahead the words are prefetched. In a sparse frontier, each is a cache miss.
const LOOKAHEAD: usize = 8;
/// The most successors that wait for their words together.
const IN_FLIGHT: usize = 8192;
/// Retiring a block is far less work than expanding it.
const RETIRED_PER_TASK: usize = 64 * BLOCKS_PER_TASK;
const EXPANDED: u64 = 3;

/// See [`Puzzle::successor_ranks`].
type RankSuccessors<'a> = dyn Fn(&[u64], &mut dyn FnMut(&[u64])) + Send + Sync + 'a;

/// A rank's two bits are 0 for unreached and 3 for expanded. The frontier and the next layer take
/// turns at 1 and 2.
pub(crate) struct Ranked<'a> {
    successors: Box<RankSuccessors<'a>>,
    marks: Marks,
    frontier_blocks: Vec<usize>,
    origins: u64,
    lease: Lease,
}

struct Marks {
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

/// The engine for a puzzle that has a ranking.
pub(crate) fn begin<'a, P: Puzzle>(
    puzzle: &'a P,
    seeds: &dyn Seeds<P::State>,
    budget: &Arc<Budget>,
) -> Result<AnyLayered<'a, P::State>, Limit> {
    let ranking = puzzle.ranking().expect("the plan follows the puzzle");
    let seeds = MappedSeeds { seeds, convert: &|state| ranking.rank(&state) };
    let successors =
        Box::new(|ranks: &[u64], take: &mut dyn FnMut(&[u64])| puzzle.successor_ranks(ranks, take));
    Ok(Box::new(Decoded {
        inner: Box::new(Ranked::new(ranking.ranks(), successors, &seeds, budget)?),
        decode: Box::new(|rank, visit| visit(ranking.unrank(rank))),
        weigh: None,
    }))
}

impl<'a> Ranked<'a> {
    fn new(
        ranks: u64,
        successors: Box<RankSuccessors<'a>>,
        seeds: &dyn Seeds<u64>,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut lease = Lease::new(budget);
        let blocks = ranks.div_ceil(RANKS_PER_WORD * BLOCK as u64);
        // For the lists of blocks in the frontier and in the next layer.
        lease.grow(blocks * 2 * size_of::<usize>() as u64)?;
        let blocks = usize::try_from(blocks).map_err(|_| budget.out_of_memory(0))?;
        let words = lease.zeroed(blocks.saturating_mul(BLOCK))?;
        let mut marks = Marks { words, is_listed: lease.zeroed(blocks)?, frontier_bit: 1 };
        seeds.visit(Age::Earlier, &mut |rank| {
            let (index, shift) = place_of(rank);
            *marks.words[index].get_mut() |= EXPANDED << shift;
            Ok(())
        })?;
        let mut first = Discovered::default();
        seeds.visit(Age::Frontier, &mut |rank| {
            marks.reach(rank, &mut first);
            Ok(())
        })?;
        let mut ranked =
            Self { successors, marks, frontier_blocks: Vec::new(), origins: first.states, lease };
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

    /// Stops early if the budget says so.
    fn expand(&self, blocks: &[usize]) -> Discovered {
        let marks = &self.marks;
        let mut parents = Vec::new();
        let mut ranks = Vec::new();
        let mut found = Discovered::default();
        for (at, &block) in blocks.iter().enumerate() {
            marks.prefetch(blocks.get(at + LOOKAHEAD));
            marks.frontier_in(block, &mut parents);
            if parents.len() < PARENTS_AT_ONCE && at + 1 < blocks.len() {
                continue;
            }
            if self.lease.budget.check().is_err() {
                break;
            }
            (self.successors)(&parents, &mut |successors| {
                for &rank in successors {
                    machine::prefetch(marks.words.as_ptr().wrapping_add(place_of(rank).0));
                }
                // The earlier ones are marked while the words of these are on their way.
                if ranks.len() >= IN_FLIGHT {
                    marks.reach_all(&mut ranks, &mut found);
                }
                ranks.extend_from_slice(successors);
            });
            parents.clear();
            marks.reach_all(&mut ranks, &mut found);
        }
        found
    }
}

/// The index of a rank's word, and the shift of its two bits there.
#[inline]
fn place_of(rank: u64) -> (usize, u32) {
    ((rank / RANKS_PER_WORD) as usize, (rank % RANKS_PER_WORD) as u32 * 2)
}

impl Marks {
    #[inline]
    fn prefetch(&self, block: Option<&usize>) {
        if let Some(block) = block {
            for word in [0, BLOCK / 2, BLOCK - 1] {
                machine::prefetch(self.words.as_ptr().wrapping_add(block * BLOCK + word));
            }
        }
    }

    /// The low bit of each pair in `word` that marks the frontier.
    fn frontier_of(&self, word: u64) -> u64 {
        (word >> self.frontier_bit) & !(word >> (self.frontier_bit ^ 1)) & LOW_BITS
    }

    /// Adds the ranks of a block's frontier to a list.
    #[inline]
    fn frontier_in(&self, block: usize, ranks: &mut Vec<u64>) {
        // One loop over all the members is easier to predict than one for each word.
        let words = &self.words[block * BLOCK..][..BLOCK];
        let mut members: [u64; BLOCK] =
            std::array::from_fn(|index| self.frontier_of(words[index].load(Relaxed)));
        let mut occupied = (0..BLOCK).fold(0_u32, |all, index| all | u32::from(members[index] != 0) << index);
        while occupied != 0 {
            let index = occupied.trailing_zeros() as usize % BLOCK;
            let bit = members[index].trailing_zeros();
            ranks.push((block * BLOCK + index) as u64 * RANKS_PER_WORD + u64::from(bit / 2));
            members[index] &= members[index] - 1;
            occupied ^= u32::from(members[index] == 0) << index;
        }
    }

    #[inline(never)]
    fn reach_all(&self, ranks: &mut Vec<u64>, found: &mut Discovered) {
        // Whether a state is new cannot be predicted, so the old ones are dropped without a branch.
        let mut unreached = 0;
        for at in 0..ranks.len() {
            let rank = ranks[at];
            ranks[unreached] = rank;
            let (index, shift) = place_of(rank);
            unreached += usize::from((self.words[index].load(Relaxed) >> shift) & EXPANDED == 0);
        }
        for &rank in &ranks[..unreached] {
            self.reach(rank, found);
        }
        ranks.clear();
    }

    /// Puts a rank that no earlier layer has into the next.
    #[inline]
    fn reach(&self, rank: u64, found: &mut Discovered) {
        let (index, shift) = place_of(rank);
        let mark = 1 << (shift + (self.frontier_bit ^ 1));
        found.states += u64::from(self.words[index].fetch_or(mark, Relaxed) & mark == 0);
        let is_listed = &self.is_listed[index / BLOCK];
        if !is_listed.load(Relaxed) && !is_listed.swap(true, Relaxed) {
            found.blocks.push(index / BLOCK);
        }
    }

    fn retire(&self, block: usize) {
        for word in &self.words[block * BLOCK..(block + 1) * BLOCK] {
            let marks = word.load(Relaxed);
            word.store(marks | (self.frontier_of(marks) * EXPANDED), Relaxed);
        }
    }
}

impl Layered<u64> for Ranked<'_> {
    fn engine(&self) -> Engine {
        Engine::Ranked
    }

    fn origins(&self) -> u64 {
        self.origins
    }

    fn advance(&mut self, _: &Team<'_>) -> Result<u64, Limit> {
        let budget = &self.lease.budget;
        let threads = if self.frontier_blocks.len() > 4 * BLOCKS_PER_TASK { budget.threads() } else { 1 };
        let next = Mutex::new(Discovered::default());
        let per_task = (self.frontier_blocks.len() / (threads * TASKS_PER_THREAD)).max(BLOCKS_PER_TASK);
        threads::for_each(threads, self.frontier_blocks.chunks(per_task), |blocks| {
            if budget.check().is_ok() {
                let found = self.expand(blocks);
                let mut next = threads::lock(&next);
                next.states += found.states;
                next.blocks.extend(found.blocks);
            }
        });
        budget.check()?;
        let next = threads::into_inner(next);
        if next.states > 0 {
            threads::for_each(threads, self.frontier_blocks.chunks(RETIRED_PER_TASK), |blocks| {
                for (at, &block) in blocks.iter().enumerate() {
                    self.marks.prefetch(blocks.get(at + LOOKAHEAD));
                    self.marks.retire(block);
                }
            });
            self.turn_to(next.blocks);
        }
        Ok(next.states)
    }

    fn visit_frontier(&self, visit: TryVisit<'_, u64>) -> Result<(), Limit> {
        let mut ranks = Vec::new();
        for &block in &self.frontier_blocks {
            self.marks.frontier_in(block, &mut ranks);
            ranks.drain(..).try_for_each(&mut *visit)?;
        }
        Ok(())
    }

    /// A bit for each rank.
    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        let marks = &self.marks;
        let write = |role: FileRole, members: &dyn Fn(u64) -> u64| {
            folder.write_items(role, size_of::<u32>(), marks.words.iter(), |word, bytes| {
                bytes.copy_from_slice(&low_bits(members(word.load(Relaxed))).to_le_bytes());
            })
        };
        let earlier = write(FileRole::Earlier, &|word| word & (word >> 1) & LOW_BITS)?;
        let frontier = write(FileRole::Frontier, &|word| marks.frontier_of(word))?;
        Ok(Checkpoint { format: Format::Ranked, files: vec![earlier, frontier] })
    }
}

/// The low bit of each pair, closed up. The high bits must be clear.
#[cfg(feature = "disk")]
#[inline]
fn low_bits(mut word: u64) -> u32 {
    word = (word | word >> 1) & 0x3333_3333_3333_3333;
    word = (word | word >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
    word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
    (word | word >> 16) as u32
}
