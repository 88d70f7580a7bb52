//! Turns what an engine found into solutions, by playing the puzzle's own moves.

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::outcome::{Outcome, Solution};
use crate::engine::goal_search::{Found, LeadsOn, Way};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease, Pacer};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::{MAP_OVERHEAD, heap_bytes, weight};

/// Listing holds the solution in hand, its copy, and the choices not yet tried.
const HELD_WHILE_LISTING: u64 = 3;
/// The moves that lead on from a state are kept if it has this many times as many in all.
const WORTH_KEEPING: usize = 64;

pub(super) const FALSE_HINTS: &str = "the puzzle's hints disagree with its moves";

/// The first solution of what was found for [`Want::First`](crate::engine::goal_search::Want::First).
#[inline]
pub(super) fn first<P: Puzzle>(
    puzzle: &P,
    found: Found<'_, P::State>,
    budget: &Budget,
) -> Outcome<Solution<P::State, P::Move>> {
    let Way::Begun { trail, leads_on } = found.way else { unreachable!("the first solution was wanted") };
    if let Err(limit) = budget.require(bytes_of_solution::<P>(&trail[0], found.length)) {
        return Outcome::Limit { limit, lower_bound: found.length };
    }
    let length = found.length as usize;
    let solution = play(puzzle, trail, length, &leads_on, found.engine);
    if !puzzle.is_goal(&solution.states[length]) {
        puzzle.promise_is_false("the puzzle's hints disagree with its goal test");
    }
    Outcome::Solved(solution)
}

fn bytes_of_solution<P: Puzzle>(start: &P::State, length: u64) -> u64 {
    length.saturating_mul((weight(start) + size_of::<P::Move>()) as u64)
}

/// Labels the moves along `states`, and extends them to `length` moves by the first that lead on.
pub(super) fn play<P: Puzzle>(
    puzzle: &P,
    mut states: Vec<P::State>,
    length: usize,
    leads_on: &dyn Fn(&P::State, usize) -> bool,
    engine: Engine,
) -> Solution<P::State, P::Move> {
    let mut moves = Vec::with_capacity(length);
    states.reserve_exact(length + 1 - states.len());
    for steps in 1..=length {
        let known = states.get(steps);
        let mut chosen = None;
        puzzle.moves(&states[steps - 1], |label, next| {
            if chosen.is_none() && known.map_or_else(|| leads_on(&next, steps), |known| *known == next) {
                chosen = Some((label, next));
            }
        });
        let Some((label, next)) = chosen else { puzzle.promise_is_false(FALSE_HINTS) };
        moves.push(label);
        // Equal states may differ in what names their moves, so the way goes on from the one just made.
        match states.get_mut(steps) {
            Some(known) => *known = next,
            None => states.push(next),
        }
    }
    Solution { moves, states, engine }
}

/// Every shortest solution of a puzzle. Solutions differ if their starts or their moves do.
pub struct Solutions<'a, P: Puzzle> {
    puzzle: &'a P,
    budget: Arc<Budget>,
    length: usize,
    engine: Engine,
    starts: Vec<P::State>,
    leads_on: LeadsOn<'a, P::State>,
    /// For the solutions that are made while they are listed.
    _lease: Lease,
}

impl<P: Puzzle> fmt::Debug for Solutions<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions")
            .field("length", &self.length)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}

impl<'a, P: Puzzle> Solutions<'a, P> {
    pub(super) fn of(puzzle: &'a P, found: Found<'a, P::State>, budget: &Arc<Budget>) -> Outcome<Self> {
        let Found { length, engine, way: Way::Guided { starts, leads_on } } = found else {
            unreachable!("every solution was wanted")
        };
        let Some(start) = starts.first() else { puzzle.promise_is_false(FALSE_HINTS) };
        let mut lease = Lease::new(budget);
        if let Err(limit) =
            lease.grow(bytes_of_solution::<P>(start, length).saturating_mul(HELD_WHILE_LISTING))
        {
            return Outcome::Limit { limit, lower_bound: length };
        }
        let budget = Arc::clone(budget);
        Outcome::Solved(Self {
            puzzle,
            budget,
            length: length as usize,
            engine,
            starts,
            leads_on,
            _lease: lease,
        })
    }

    /// The number of moves in each.
    pub fn length(&self) -> u64 {
        self.length as u64
    }

    /// How many there are. Takes time for each state on them, not for each solution.
    pub fn count(&self) -> Result<BigUint, Limit> {
        let mut lease = Lease::new(&self.budget);
        let mut pacer = Pacer::default();
        let mut ways: HashMap<_, _> =
            self.starts.iter().map(|start| (start.clone(), BigUint::from(1_u8))).collect();
        for steps in 1..=self.length {
            let mut onward = HashMap::<P::State, BigUint>::default();
            for (state, count) in &ways {
                let mut successors = 0;
                self.puzzle.moves(state, |_, next| {
                    successors += 1;
                    if (self.leads_on)(&next, steps) {
                        *onward.entry(next).or_default() += count;
                    }
                });
                // A number's buffer may be up to twice as long as its digits.
                let digits = 2 * size_of::<u64>() * (count.iter_u64_digits().len() + 1);
                let each = MAP_OVERHEAD * size_of::<(P::State, BigUint)>() + heap_bytes(state) + digits;
                lease.resize(((ways.len() + onward.len()) * each) as u64)?;
                pacer.count(successors + 1, &self.budget)?;
            }
            ways = onward;
        }
        Ok(ways.into_values().sum())
    }

    /// Each of them, by start and then in move order. They are made as they are asked for.
    pub fn iter(&self) -> impl Iterator<Item = Solution<P::State, P::Move>> {
        let mut current = Solution { moves: Vec::new(), states: Vec::new(), engine: self.engine };
        // The choices not yet tried, each with the number of moves that it completes.
        let mut untried: Vec<_> = self.starts.iter().rev().map(|start| (0, None, start.clone())).collect();
        let mut kept = HashMap::<P::State, Vec<_>>::default();
        std::iter::from_fn(move || {
            loop {
                let (steps, label, state) = untried.pop()?;
                current.states.truncate(steps);
                current.moves.truncate(steps.saturating_sub(1));
                current.moves.extend(label);
                current.states.push(state);
                if steps == self.length {
                    return Some(current.clone());
                }
                let first_choice = untried.len();
                let state = &current.states[steps];
                if let Some(choices) = kept.get(state) {
                    untried.extend_from_slice(choices);
                    continue;
                }
                let mut moves = 0;
                self.puzzle.moves(state, |label, next| {
                    moves += 1;
                    if (self.leads_on)(&next, steps + 1) {
                        untried.push((steps + 1, Some(label), next));
                    }
                });
                let choices = &mut untried[first_choice..];
                choices.reverse();
                if self.puzzle.has_plain_states() && moves > WORTH_KEEPING * choices.len() {
                    kept.insert(state.clone(), choices.to_vec());
                }
            }
        })
    }
}
