//! The numbers of a puzzle's states, as a puzzle.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

use std::sync::Arc;

use super::batch::{BATCH, RankBatch};
use super::elements::Elements;
use super::sets::{SetNumbering, Sets};
use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Rank;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::simd::Simd;

/// A way to number a puzzle's states.
pub(crate) enum DenseNumbering {
    Sets(SetNumbering),
    Elements(Arc<Elements>),
}

impl DenseNumbering {
    pub fn numbers(&self) -> u64 {
        match self {
            Self::Sets(sets) => sets.numbers,
            Self::Elements(elements) => elements.numbers,
        }
    }
}

enum Method {
    Sets(Sets),
    Elements(Arc<Elements>),
}

pub(crate) struct Numbered {
    method: Method,
    numbers: u64,
    start: u64,
    moves: usize,
    simd: Simd,
    _lease: Lease,
}

impl Numbered {
    pub fn new(numbering: &DenseNumbering, puzzle: &Regrouped, budget: &Arc<Budget>) -> Result<Self, Limit> {
        let moves = puzzle.generators.len();
        let mut lease = Lease::new(budget);
        lease.grow((budget.threads() * moves * size_of::<RankBatch>()) as u64)?;
        let (start, method) = match numbering {
            DenseNumbering::Sets(sets) => {
                let sets = Sets::new(sets, puzzle, &mut lease)?;
                (sets.number(&puzzle.start), Method::Sets(sets))
            }
            DenseNumbering::Elements(elements) => (0, Method::Elements(Arc::clone(elements))),
        };
        Ok(Self { method, numbers: numbering.numbers(), start, moves, simd: budget.simd(), _lease: lease })
    }

    /// Shows `visit` the index of a batch's first state, and each move's results for that batch.
    fn expand(&self, numbers: &[u64], visit: &mut dyn FnMut(usize, &[RankBatch])) {
        let mut successors = vec![[0; BATCH]; self.moves];
        self.simd.vectorised(
            #[inline(always)]
            || match &self.method {
                Method::Sets(sets) => sets.expand(numbers, &mut successors, visit),
                Method::Elements(elements) => elements.expand(numbers, &mut successors, visit),
            },
        );
    }

    pub fn state(&self, number: u64) -> Vec<Colour> {
        match &self.method {
            Method::Sets(sets) => sets.state(number),
            Method::Elements(elements) => elements.state(number),
        }
    }
}

impl Puzzle for Numbered {
    type State = u64;
    type Move = ();

    fn starts(&self) -> Vec<u64> {
        vec![self.start]
    }

    fn moves(&self, &number: &u64, mut visit: impl FnMut((), u64)) {
        self.successors(&[number], |_, next| visit((), next));
    }

    fn successors(&self, numbers: &[u64], mut visit: impl FnMut(usize, u64)) {
        self.expand(numbers, &mut |first, successors| {
            for index in 0..BATCH.min(numbers.len() - first) {
                for of_move in successors {
                    visit(first + index, of_move[index]);
                }
            }
        });
    }

    /// Its states are their own ranks, and are handed on as they come.
    fn successor_ranks(&self, numbers: &[u64], take: &mut dyn FnMut(&[u64])) {
        self.expand(numbers, &mut |first, successors| {
            for of_move in successors {
                take(&of_move[..BATCH.min(numbers.len() - first)]);
            }
        });
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn ranking(&self) -> Option<&dyn Rank<u64>> {
        Some(self)
    }
}

impl Rank<u64> for Numbered {
    fn ranks(&self) -> u64 {
        self.numbers
    }

    #[inline]
    fn rank(&self, &number: &u64) -> u64 {
        number
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}
