//! Spreads from the starts one layer at a time, and chooses the engine that does it.

use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::engine::hashed::{Hashed, Purpose};
use crate::engine::ranked::Ranked;
use crate::engine::sweep::{Model, Sweep};
use crate::runtime::budget::{Budget, Lease};
use crate::{Census, Engine, Limit, Puzzle, Structure, grid};

/// What every engine does for a census.
pub(crate) trait Spread<S> {
    fn engine(&self) -> Engine;
    /// The size of layer 0. Valid before the first advance.
    fn origins(&self) -> u64;
    /// Finds the next layer and returns its size. An empty layer leaves the frontier as it was.
    fn advance(&mut self) -> Result<u64, Limit>;
    fn visit_frontier(&self, visit: &mut dyn FnMut(S));
}

type AnySpread<'a, S> = Box<dyn Spread<S> + 'a>;

/// A census in progress.
///
/// ```
/// let ring = fewest::puzzle(|| [0_u8], |&n| [((), (n + 1) % 5), ((), (n + 4) % 5)], |_| false);
/// let mut wave = fewest::Search::new(&ring).wave();
/// let mut distances = [0; 5];
/// while wave.advance()?.is_some() {
///     wave.for_each(|state| distances[state as usize] = wave.depth());
/// }
/// assert_eq!(distances, [0, 1, 2, 2, 1]);
/// # Ok::<(), fewest::Limit>(())
/// ```
pub struct Wave<'a, P: Puzzle> {
    puzzle: &'a P,
    starts: Option<Vec<P::State>>,
    budget: Arc<Budget>,
    spread: Option<AnySpread<'a, P::State>>,
    /// A dense engine pays for all states at once, so it takes over only when this many are reached.
    dense_from: Option<f64>,
    layers: u64,
    /// The sizes of the last two layers.
    recent: [u64; 2],
    reached: u64,
    ending: Option<Result<(), Limit>>,
}

impl<'a, P: Puzzle> Wave<'a, P> {
    pub(crate) fn new(puzzle: &'a P, starts: Option<Vec<P::State>>, budget: Arc<Budget>) -> Self {
        let dense_from = match puzzle.structure() {
            Structure::Ranked(rank) => Some(rank.ranks() as f64 / 1024.0),
            Structure::Pieces(_) => puzzle.size().map(|size| size / 16384.0),
            Structure::Plain | Structure::Grid(_) => None,
        };
        let dense_from = dense_from.map(|states| states.max(256.0));
        Self {
            puzzle,
            starts,
            budget,
            spread: None,
            dense_from,
            layers: 0,
            recent: [1; 2],
            reached: 0,
            ending: None,
        }
    }

    /// Finds the next layer, beginning with the starts, and returns its size; `None` after the last.
    #[inline]
    pub fn advance(&mut self) -> Result<Option<u64>, Limit> {
        if self.ending.is_none() {
            match self.next_size() {
                Ok(0) => self.ending = Some(Ok(())),
                Err(limit) => self.ending = Some(Err(limit)),
                Ok(size) => {
                    self.recent = [self.recent[1], size];
                    self.layers += 1;
                    self.reached += size;
                    if self.budget.options.progress.is_some() {
                        self.budget.report(self.engine(), self.depth(), self.reached);
                    }
                    return Ok(Some(size));
                }
            }
        }
        self.ending.clone().transpose().map(|_| None)
    }

    /// The distance of the newest layer.
    pub fn depth(&self) -> u64 {
        self.layers.saturating_sub(1)
    }

    /// The engine at work. A hash table counts the first layers, and a faster engine may take over.
    pub fn engine(&self) -> Engine {
        self.spread.as_ref().map_or(Engine::Hashed, |spread| spread.engine())
    }

    /// Visits the states of the newest layer, in an order that depends on the engine. Visits
    /// nothing after any limit but the depth.
    pub fn for_each(&self, mut visit: impl FnMut(P::State)) {
        if let (Some(spread), None | Some(Ok(()) | Err(Limit::Depth))) = (&self.spread, &self.ending) {
            spread.visit_frontier(&mut visit);
        }
    }

    #[inline]
    fn next_size(&mut self) -> Result<u64, Limit> {
        self.budget.allow_depth(self.layers)?;
        if self.spread.is_none() {
            return self.begin();
        }
        if let Some(dense_from) = self.dense_from {
            let [before, last] = self.recent.map(|size| size as f64);
            if self.reached as f64 + last * last / before > dense_from {
                self.go_dense()?;
            }
        }
        match self.spread.as_mut().expect("begun").advance() {
            Err(limit @ Limit::Memory { .. }) if self.dense_from.is_some() => {
                self.spread = None;
                self.go_dense()?;
                self.spread.as_mut().ok_or(limit)?.advance()
            }
            size => size,
        }
    }

    fn begin(&mut self) -> Result<u64, Limit> {
        let spread: AnySpread<'a, P::State> = match self.puzzle.structure() {
            Structure::Grid(view) => {
                Box::new(grid::Spreading::new(view, self.starts.as_deref(), &self.budget)?)
            }
            _ => Box::new(Hashed::new(self.puzzle, self.start_states(), Purpose::Counting, &self.budget)?),
        };
        Ok(self.spread.insert(spread).origins())
    }

    /// Hands over to the dense engine if it fits. Repeating the few early layers costs it little.
    #[cold]
    fn go_dense(&mut self) -> Result<(), Limit> {
        self.dense_from = None;
        let (puzzle, starts, budget) = (self.puzzle, self.start_states(), &self.budget);
        let dense = match puzzle.structure() {
            Structure::Ranked(rank) => Ranked::new(puzzle, rank, &starts, budget).map(boxed),
            Structure::Pieces(pieces) => {
                Sweep::new(&Model::of(puzzle, pieces, &starts), budget).map(|sweep| boxed((sweep, pieces)))
            }
            Structure::Plain | Structure::Grid(_) => return Ok(()),
        };
        match dense {
            Ok(dense) => {
                let dense = self.spread.insert(dense);
                (1..self.layers).try_for_each(|_| dense.advance().map(drop))
            }
            Err(Limit::Memory { .. }) => Ok(()),
            Err(limit) => Err(limit),
        }
    }

    fn start_states(&self) -> Vec<P::State> {
        self.starts.clone().unwrap_or_else(|| self.puzzle.starts())
    }

    /// Runs to the end.
    pub(crate) fn count(mut self, deepest: impl FnOnce(&Self) -> Vec<P::State>) -> Census<P::State> {
        let (mut layers, mut lease) = (Vec::new(), Lease::new(&self.budget));
        let mut run = || {
            while let Some(size) = self.advance()? {
                lease.push(&mut layers, size)?;
            }
            Ok(())
        };
        let ending = run();
        self.ending = Some(ending.clone());
        Census { layers, limit: ending.err(), deepest: deepest(&self), engine: self.engine() }
    }

    pub(crate) fn smallest(&self, count: usize) -> Vec<P::State>
    where
        P::State: Ord,
    {
        smallest(count, |visit| self.for_each(visit))
    }
}

/// The `count` smallest of the states that `each` visits, in order.
pub(crate) fn smallest<S: Ord>(count: usize, each: impl FnOnce(&mut dyn FnMut(S))) -> Vec<S> {
    let mut kept = BinaryHeap::new();
    if count > 0 {
        each(&mut |state| {
            if kept.len() < count {
                kept.push(state);
            } else if let Some(mut largest) = kept.peek_mut().filter(|largest| state < **largest) {
                *largest = state;
            }
        });
    }
    kept.into_sorted_vec()
}

fn boxed<'a, S>(spread: impl Spread<S> + 'a) -> AnySpread<'a, S> {
    Box::new(spread)
}
