use std::sync::Arc;

use crate::engine::hashed::{Hashed, Purpose};
use crate::runtime::budget::{Budget, Lease};
use crate::search::solutions::play;
use crate::search::wave::Spread;
use crate::{Engine, Limit, Puzzle, Solution};

/// Every state that the starts can reach, numbered in the order that a textbook queue meets them.
/// Under a depth limit it ends there, and moves that lead beyond are left out.
pub struct Map<'a, P: Puzzle> {
    puzzle: &'a P,
    budget: Arc<Budget>,
    hashed: Hashed<'a, P>,
}

impl<'a, P: Puzzle> Map<'a, P> {
    pub(crate) fn explore(
        puzzle: &'a P,
        starts: Vec<P::State>,
        most: usize,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>, Limit> {
        let mut hashed = Hashed::new(puzzle, starts, Purpose::Paths, budget)?;
        while budget.allow_depth(hashed.depth() as u64 + 1).is_ok()
            && hashed.reached.states.len() <= most
            && hashed.advance()? > 0
        {
            budget.report(Engine::Hashed, hashed.depth() as u64, hashed.reached.states.len() as u64);
        }
        Ok((hashed.reached.states.len() <= most).then(|| Self { puzzle, budget: Arc::clone(budget), hashed }))
    }

    /// The states, by number.
    pub fn states(&self) -> &[P::State] {
        &self.hashed.reached.states
    }

    /// The number of `state`, if it can be reached.
    pub fn index_of(&self, state: &P::State) -> Option<usize> {
        self.hashed.index_of(state)
    }

    /// How many moves the state with this number lies from the starts.
    pub fn depth(&self, index: usize) -> usize {
        self.hashed.depth_at(index)
    }

    /// The first shortest way to the state with this number.
    pub fn way_to(&self, index: usize) -> Solution<P::State, P::Move> {
        let depth = self.depth(index);
        play(self.puzzle, self.hashed.reached.trail(index, depth), depth, &|_, _| false, Engine::Hashed)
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
        let mut lease = Lease::new(&self.budget);
        let count = self.states().len();
        let each_move = |visit: &mut dyn FnMut(usize, usize)| {
            (0..count).try_for_each(|from| {
                let mut ending = if from % 256 == 0 { self.budget.check() } else { Ok(()) };
                self.puzzle.moves(&self.states()[from], |_, next| match self.index_of(&next) {
                    Some(to) => visit(from, to),
                    None => ending = Err(Limit::Depth),
                });
                ending
            })
        };
        // The moves sorted by their result: those into `to` are `sources[firsts[to]..firsts[to + 1]]`.
        let mut firsts: Vec<usize> = lease.zeroed(count + 1)?;
        each_move(&mut |_, to| firsts[to] += 1)?;
        (1..=count).for_each(|to| firsts[to] += firsts[to - 1]);
        let mut sources: Vec<u32> = lease.zeroed(firsts[count])?;
        each_move(&mut |from, to| {
            firsts[to] -= 1;
            sources[firsts[to]] = from as u32;
        })?;

        lease.grow((count * size_of::<Option<u32>>()) as u64)?;
        let mut distances = vec![None; count];
        let goals = (0..count as u32).filter(|&index| self.puzzle.is_goal(&self.states()[index as usize]));
        let reversed = Reversed { goals: goals.collect(), firsts, sources };
        let mut wave = crate::Search::new(&reversed).options(&self.budget.remainder()).wave();
        while wave.advance()?.is_some() {
            wave.for_each(|index| distances[index as usize] = Some(wave.depth() as u32));
        }
        Ok(distances)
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
