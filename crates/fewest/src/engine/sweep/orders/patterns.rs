//! Finds the patterns that can be reached, and the moves between them, by playing the puzzle's own
//! moves on one state of each. So guards, blanks and orientations need no code of their own.

use std::sync::Arc;

use super::groups::{Arrangement, Groups};
use super::model::Model;
use crate::engine::bfs::index::{HashIndex, hash_of};
use crate::puzzle::views::Slot;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// A task expands up to this many patterns, into about this many bytes.
const SOURCES_PER_TASK: usize = 128;
const TASK_BYTES: usize = 256 << 10;
const TASKS_PER_THREAD: usize = 8;

/// A move into a pattern.
#[derive(Clone, Copy)]
struct Edge {
    source: u32,
    shuffles: Arrangement,
}

pub(super) struct Patterns {
    width: usize,
    /// Sorted by their last slots, so that moves among the first slots stay near in memory.
    pub slots: Vec<Slot>,
    pub origins: Vec<(usize, Arrangement)>,
    first_edges: Vec<usize>,
    sources: Vec<u32>,
    shuffles: Vec<Arrangement>,
    parities: Parities,
    /// A set of groups, the first among them, whose combined parity each pattern fixes.
    pub parity_law: Option<u8>,
    _lease: Lease,
}

/// Which groups are in an odd order, as three bits.
struct Parities {
    bits: [Vec<u8>; 3],
    /// For each pattern, those of one reachable state.
    witnesses: Vec<u8>,
    /// Bit `d` is set if two reachable states of a pattern can differ by `d`.
    differences: u8,
}

impl Parities {
    #[inline]
    fn of(&self, arrangement: Arrangement) -> u8 {
        (0..3).fold(0, |all, group| all | self.bits[group][arrangement[group] as usize])
    }

    #[inline]
    fn note(&mut self, pattern: usize, parities: u8) {
        match self.witnesses.get(pattern) {
            Some(witness) => self.differences |= 1 << (witness ^ parities),
            None => self.witnesses.push(parities),
        }
    }

    fn law(&self) -> Option<u8> {
        let holds = |groups: u8| (0..8).all(|d| self.differences >> d & 1 == 0 || is_even(d & groups));
        [1, 3, 5, 7].into_iter().find(|&groups| holds(groups))
    }
}

/// For three bits.
#[inline]
fn is_even(bits: u8) -> bool {
    (bits ^ bits >> 1 ^ bits >> 2) & 1 == 0
}

/// Patterns, numbered as they are met.
struct Known {
    width: usize,
    slots: Vec<Slot>,
    hashes: Vec<u64>,
    table: HashIndex,
    lease: Lease,
}

impl Known {
    fn row(&self, pattern: usize) -> &[Slot] {
        &self.slots[pattern * self.width..][..self.width]
    }

    #[inline]
    fn find(&self, row: &[Slot], hash: u64) -> Result<usize, usize> {
        self.table.find(hash, |pattern| bytes(self.row(pattern)) == bytes(row))
    }

    fn insert(&mut self, row: &[Slot], hash: u64) -> Result<usize, Limit> {
        if self.hashes.len() == self.hashes.capacity() {
            let before = self.hashes.capacity();
            self.lease.reserve(&mut self.hashes, 1)?;
            self.lease.grow(HashIndex::bytes_for(self.hashes.capacity()) - HashIndex::bytes_for(before))?;
            self.table =
                HashIndex::new(self.hashes.capacity()).ok_or_else(|| self.lease.budget.out_of_memory(0))?;
            for (pattern, &hash) in self.hashes.iter().enumerate() {
                self.table.enter_alone(hash, pattern);
            }
        }
        self.find(row, hash).or_else(|place| {
            self.lease.reserve(&mut self.slots, row.len())?;
            self.table.set(place, hash, self.hashes.len());
            self.slots.extend_from_slice(row);
            self.hashes.push(hash);
            Ok(self.hashes.len() - 1)
        })
    }
}

fn bytes(slots: &[Slot]) -> &[u8] {
    bytemuck::must_cast_slice(slots)
}

/// The moves from some patterns: the patterns that they lead to, and for each its edge, its hash
/// and its number if it has one yet.
#[derive(Default)]
#[repr(align(128))]
struct PatternTask {
    rows: Vec<Slot>,
    moves: Vec<PendingMove>,
}

type PendingMove = (Edge, u64, Option<usize>);

impl PatternTask {
    fn expand(&mut self, sources: std::ops::Range<usize>, model: &Model<'_>, groups: &Groups, known: &Known) {
        let mut state = vec![Slot::default(); model.width];
        self.rows.clear();
        self.moves.clear();
        for source in sources {
            state.copy_from_slice(known.row(source));
            groups.join(&mut state, &groups.places(known.row(source)), [0; 3]);
            (model.successors)(&state, &mut self.rows);
            for row in self.rows.chunks_exact_mut(model.width).skip(self.moves.len()) {
                self.moves.push((Edge { source: source as u32, shuffles: groups.split(row) }, 0, None));
            }
        }
        for (row, (_, hash, target)) in self.rows.chunks_exact(model.width).zip(&mut self.moves) {
            *hash = hash_of(&bytes(row));
            *target = known.find(row, *hash).ok();
        }
    }
}

/// The patterns and the moves between them, in the order that they are met.
struct Exploration {
    known: Known,
    parities: Parities,
    origins: Vec<(usize, Arrangement)>,
    /// Each after the pattern that it leads to.
    moves: Vec<(u32, Edge)>,
}

impl Exploration {
    fn new(model: &Model<'_>, groups: &Groups, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let mut known = Known {
            width: model.width,
            slots: Vec::new(),
            hashes: Vec::new(),
            table: HashIndex::default(),
            lease: Lease::new(budget),
        };
        let mut parities = Parities { bits: groups.parity_bits(), witnesses: Vec::new(), differences: 0 };
        let mut origins = Vec::new();
        for row in model.starts.clone().chunks_mut(model.width) {
            let arrangement = groups.split(row);
            let pattern = known.insert(row, hash_of(&bytes(row)))?;
            parities.note(pattern, parities.of(arrangement));
            origins.push((pattern, arrangement));
        }
        Ok(Self { known, parities, origins, moves: Vec::new() })
    }

    /// Expands some patterns from `first` on, and returns the first that it did not.
    fn expand(
        &mut self,
        first: usize,
        model: &Model<'_>,
        groups: &Groups,
        tasks: &mut Vec<PatternTask>,
    ) -> Result<usize, Limit> {
        let budget = &self.known.lease.budget;
        let waiting = self.known.hashes.len() - first;
        let threads = if waiting > 2 * SOURCES_PER_TASK { budget.threads() } else { 1 };
        let branching = self.moves.len() / first.max(1) + 1;
        let source_bytes = branching * (model.width * size_of::<Slot>() + size_of::<PendingMove>());
        let per_task = (TASK_BYTES / source_bytes).clamp(1, SOURCES_PER_TASK);
        let most_tasks = budget.scratch_buffers(threads * TASKS_PER_THREAD, per_task * source_bytes).max(1);
        let sources = first..first + waiting.min(most_tasks * per_task);
        tasks.resize_with(sources.len().div_ceil(per_task), PatternTask::default);
        threads::for_each(
            threads,
            tasks.iter_mut().zip(sources.clone().step_by(per_task)),
            |(task, first)| {
                task.expand(first..sources.end.min(first + per_task), model, groups, &self.known);
            },
        );
        for task in tasks {
            for (row, &(edge, hash, target)) in task.rows.chunks_exact(model.width).zip(&task.moves) {
                let target = target.map_or_else(|| self.known.insert(row, hash), Ok)?;
                let parities =
                    self.parities.witnesses[edge.source as usize] ^ self.parities.of(edge.shuffles);
                self.parities.note(target, parities);
                self.known.lease.push(&mut self.moves, (target as u32, edge))?;
            }
        }
        Ok(sources.end)
    }

    fn into_sorted(self, budget: &Arc<Budget>) -> Result<Patterns, Limit> {
        /// For each pattern: its first edge, its two numbers and its witness.
        const BYTES_EACH: usize = size_of::<usize>() + 2 * size_of::<u32>() + 1;
        let Self { mut known, mut parities, origins, moves } = self;
        let count = known.hashes.len();
        let mut lease = Lease::new(budget);
        lease.grow(
            (size_of_val(&known.slots[..]) + count * BYTES_EACH + moves.len() * size_of::<Edge>()) as u64,
        )?;

        known.slots.chunks_mut(known.width).for_each(<[Slot]>::reverse);
        let mut order: Vec<_> = (0..count as u32).collect();
        order.sort_unstable_by_key(|&pattern| bytes(known.row(pattern as usize)));
        let mut place = vec![0; count];
        let mut slots = Vec::with_capacity(known.slots.len());
        for (at, &pattern) in (0..).zip(&order) {
            place[pattern as usize] = at;
            slots.extend(known.row(pattern as usize).iter().rev());
        }
        let (first_edges, sources, shuffles) = by_target(&moves, &place);
        parities.witnesses = order.iter().map(|&pattern| parities.witnesses[pattern as usize]).collect();
        let origins = origins
            .into_iter()
            .map(|(pattern, arrangement)| (place[pattern] as usize, arrangement))
            .collect();
        let parity_law = parities.law();
        Ok(Patterns {
            width: known.width,
            slots,
            origins,
            first_edges,
            sources,
            shuffles,
            parities,
            parity_law,
            _lease: lease,
        })
    }
}

impl Patterns {
    /// Gives up past `most` patterns.
    pub fn explore(
        model: &Model<'_>,
        groups: &Groups,
        most: usize,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let most = most.min(HashIndex::MAX_STATES / 2);
        let mut exploration = Exploration::new(model, groups, budget)?;
        let mut tasks = Vec::new();
        let mut expanded = 0;
        while expanded < exploration.known.hashes.len() {
            budget.check()?;
            if exploration.known.hashes.len() > most {
                return Err(Limit::States { most: most as u64 });
            }
            expanded = exploration.expand(expanded, model, groups, &mut tasks)?;
        }
        exploration.into_sorted(budget)
    }

    pub fn len(&self) -> usize {
        self.first_edges.len() - 1
    }

    pub fn row(&self, pattern: usize) -> &[Slot] {
        &self.slots[pattern * self.width..][..self.width]
    }

    /// The source and the shuffles of each move into a pattern.
    #[inline]
    pub fn edges_into(&self, pattern: usize) -> (&[u32], &[Arrangement]) {
        let edges = self.first_edges[pattern]..self.first_edges[pattern + 1];
        (&self.sources[edges.clone()], &self.shuffles[edges])
    }

    /// Whether parity allows this state.
    #[inline]
    pub fn allows(&self, pattern: usize, arrangement: Arrangement) -> bool {
        self.parity_law.is_none_or(|groups| {
            is_even((self.parities.witnesses[pattern] ^ self.parities.of(arrangement)) & groups)
        })
    }
}

/// A counting sort of `(target, edge)`, with patterns renumbered by `place`.
fn by_target(moves: &[(u32, Edge)], place: &[u32]) -> (Vec<usize>, Vec<u32>, Vec<Arrangement>) {
    let mut firsts = vec![0; place.len() + 1];
    for &(target, _) in moves {
        firsts[place[target as usize] as usize] += 1;
    }
    (1..firsts.len()).for_each(|pattern| firsts[pattern] += firsts[pattern - 1]);
    let mut sources = vec![0; moves.len()];
    let mut shuffles = vec![Arrangement::default(); moves.len()];
    for &(target, edge) in moves {
        let first = &mut firsts[place[target as usize] as usize];
        *first -= 1;
        sources[*first] = place[edge.source as usize];
        shuffles[*first] = edge.shuffles;
    }
    (firsts, sources, shuffles)
}
