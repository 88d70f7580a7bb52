//! Every state that can be reached, kept for further questions.

use std::fmt;
use std::sync::Arc;

use super::drive::drive;
use super::layers::Wave;
use super::outcome::Solution;
use super::queue::Queue;
use super::solutions::play;
use crate::engine::bfs::layers::{Hashed, Purpose};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;

/// Every state that the starts can reach, numbered in the order that a textbook queue meets them.
/// Under a depth limit it ends there, and moves that lead beyond are left out.
pub struct Map<'a, P: Puzzle> {
    puzzle: &'a P,
    budget: Arc<Budget>,
    hashed: Hashed<'a, P>,
}

impl<'a, P: Puzzle> Map<'a, P> {
    /// Fails with [`Limit::States`] if there are more than `most` states.
    pub(super) fn explore(
        puzzle: &'a P,
        starts: &[P::State],
        most: usize,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let mut queue = Queue::new(Hashed::new(puzzle, starts, Purpose::Mapping, budget)?, most);
        match drive(&mut queue, budget) {
            Ok(()) | Err(Limit::Depth) => {
                Ok(Self { puzzle, budget: Arc::clone(budget), hashed: queue.hashed })
            }
            Err(limit) => Err(limit),
        }
    }

    /// The states, by number.
    pub fn states(&self) -> &[P::State] {
        self.hashed.states()
    }

    /// The number of `state`, if it can be reached.
    pub fn index_of(&self, state: &P::State) -> Option<usize> {
        self.hashed.index_of(state)
    }

    /// How many moves the state with this number lies from the starts.
    pub fn depth(&self, index: usize) -> usize {
        self.hashed.depth_at(index)
    }

    /// The number of the state that first led to the one with this number; `None` for a start.
    /// Takes constant time.
    pub fn parent(&self, index: usize) -> Option<usize> {
        self.hashed.parent(index)
    }

    /// The first shortest way to the state with this number.
    pub fn way_to(&self, index: usize) -> Solution<P::State, P::Move> {
        let depth = self.depth(index);
        play(self.puzzle, self.hashed.trail(index), depth, &|_, _| false, Engine::Hashed)
    }

    /// Visits each move from the state with this number, and the number of its result.
    pub fn moves(&self, index: usize, mut visit: impl FnMut(P::Move, usize)) {
        self.puzzle.moves(&self.states()[index], |label, next| {
            if let Some(result) = self.index_of(&next) {
                visit(label, result);
            }
        });
    }

    /// For each state, the fewest moves to a goal; `None` for a dead end. Needs four bytes a move.
    /// A map that a depth limit cut short cannot tell, and gives [`Limit::Depth`].
    pub fn distances_to_goal(&self) -> Result<Vec<Option<u32>>, Limit> {
        self.distances(Err(Limit::Depth))
    }

    /// The same by ways that stay on the map.
    pub(super) fn distances_within(&self) -> Result<Vec<Option<u32>>, Limit> {
        self.distances(Ok(()))
    }

    /// `if_cut_short` is what a move that leaves the map comes to.
    fn distances(&self, if_cut_short: Result<(), Limit>) -> Result<Vec<Option<u32>>, Limit> {
        let mut lease = Lease::new(&self.budget);
        let count = self.states().len();
        // The moves sorted by their result: those into `to` are `sources[firsts[to]..firsts[to + 1]]`.
        let mut firsts: Vec<usize> = lease.zeroed(count + 1)?;
        if self.each_move(&mut |_, to| firsts[to] += 1)? {
            if_cut_short?;
        }
        for to in 1..=count {
            firsts[to] += firsts[to - 1];
        }
        let mut sources: Vec<u32> = lease.zeroed(firsts[count])?;
        self.each_move(&mut |from, to| {
            firsts[to] -= 1;
            sources[firsts[to]] = from as u32;
        })?;

        lease.grow((count * size_of::<Option<u32>>()) as u64)?;
        let mut distances = vec![None; count];
        let goals = (0..count as u32).filter(|&index| self.puzzle.is_goal(&self.states()[index as usize]));
        let reversed = Reversed { goals: goals.collect(), firsts, sources };
        let mut wave = Wave::new(&reversed, None, Budget::start(&self.budget.remainder()));
        while wave.advance()?.is_some() {
            wave.for_each(|index| distances[index as usize] = Some(wave.depth() as u32));
        }
        Ok(distances)
    }

    /// Visits the two ends of every move on the map, and returns whether any other leaves it.
    fn each_move(&self, visit: &mut dyn FnMut(usize, usize)) -> Result<bool, Limit> {
        let mut leads_beyond = false;
        self.hashed.each_move(0..self.states().len(), &mut |from, result| match result {
            Some(to) => visit(from, to),
            None => leads_beyond = true,
        })?;
        Ok(leads_beyond)
    }
}

impl<P: Puzzle> fmt::Debug for Map<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("states", &self.states().len()).finish_non_exhaustive()
    }
}

/// A map with its arrows turned round, starting at its goals.
struct Reversed {
    goals: Vec<u32>,
    firsts: Vec<usize>,
    sources: Vec<u32>,
}

impl Puzzle for Reversed {
    type State = u32;
    type Move = ();

    fn starts(&self) -> Vec<u32> {
        self.goals.clone()
    }

    fn moves(&self, &to: &u32, mut visit: impl FnMut((), u32)) {
        for &from in &self.sources[self.firsts[to as usize]..self.firsts[to as usize + 1]] {
            visit((), from);
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }
}
