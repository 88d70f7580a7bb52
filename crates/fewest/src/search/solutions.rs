//! Turns what an engine found into solutions, by playing the puzzle's own moves.

use std::sync::Arc;

use foldhash::HashMap;

use crate::runtime::budget::{Budget, Lease};
use crate::{BigUint, Engine, Limit, Puzzle, Solution};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Want {
    Length,
    First,
    Every,
}

/// Whether a successor of a state on a shortest solution, met after this many moves, is on one too.
pub(crate) type LeadsOn<'a, S> = Box<dyn Fn(&S, usize) -> bool + 'a>;

pub(crate) struct Found<'a, S> {
    pub length: u64,
    pub engine: Engine,
    pub route: Route<'a, S>,
}

pub(crate) enum Route<'a, S> {
    /// For [`Want::Length`].
    Unknown,
    /// For [`Want::First`]: the first states of the first solution, and a guide for the rest.
    Begun { trail: Vec<S>, leads_on: LeadsOn<'a, S> },
    /// For [`Want::Every`]: the starts of shortest solutions, and a guide from there.
    Guided { starts: Vec<S>, leads_on: LeadsOn<'a, S> },
}

impl<S: Clone + Eq> Found<'_, S> {
    pub fn first<P: Puzzle<State = S>>(
        self,
        puzzle: &P,
        budget: &Arc<Budget>,
    ) -> Result<Solution<S, P::Move>, Limit> {
        let Route::Begun { trail, leads_on } = self.route else {
            unreachable!("the first solution was wanted")
        };
        let length = self.length as usize;
        Lease::new(budget).resize(self.length * (size_of::<S>() + size_of::<P::Move>()) as u64)?;
        let solution = play(puzzle, trail, length, &leads_on, self.engine);
        assert!(puzzle.is_goal(&solution.states[length]), "the puzzle's hints disagree with its goal test");
        Ok(solution)
    }
}

/// Labels the moves along `states`, and extends them to `length` moves by the first that lead on.
pub(crate) fn play<P: Puzzle>(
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
        let (label, next) = chosen.expect("the puzzle's hints disagree with its moves");
        moves.push(label);
        if known.is_none() {
            states.push(next);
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
}

impl<'a, P: Puzzle> Solutions<'a, P> {
    pub(crate) fn new(puzzle: &'a P, found: Found<'a, P::State>, budget: &Arc<Budget>) -> Self {
        let Route::Guided { starts, leads_on } = found.route else {
            unreachable!("every solution was wanted")
        };
        Self {
            puzzle,
            budget: Arc::clone(budget),
            length: found.length as usize,
            engine: found.engine,
            starts,
            leads_on,
        }
    }

    /// The number of moves in each.
    pub fn length(&self) -> u64 {
        self.length as u64
    }

    /// How many there are. Takes time for each state on them, not for each solution.
    pub fn count(&self) -> Result<BigUint, Limit> {
        let mut lease = Lease::new(&self.budget);
        let mut ways: HashMap<_, _> =
            self.starts.iter().map(|start| (start.clone(), BigUint::from(1_u8))).collect();
        for steps in 1..=self.length {
            let mut onward = HashMap::<P::State, BigUint>::default();
            for (visited, (state, count)) in ways.iter().enumerate() {
                if visited % 1024 == 0 {
                    self.budget.check()?;
                    let each = size_of::<(P::State, BigUint)>() as u64 * 3 + count.bits() / 8 + 32;
                    lease.resize((ways.len() + onward.len()) as u64 * each)?;
                }
                self.puzzle.moves(state, |_, next| {
                    if (self.leads_on)(&next, steps) {
                        *onward.entry(next).or_default() += count;
                    }
                });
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
                self.puzzle.moves(&current.states[steps], |label, next| {
                    if (self.leads_on)(&next, steps + 1) {
                        untried.push((steps + 1, Some(label), next));
                    }
                });
                untried[first_choice..].reverse();
            }
        })
    }
}
