//! The tables for all the goals of a puzzle.

use std::sync::{Arc, OnceLock};

use super::growth::{DueTable, Growth, SearchTime};
use super::set::Projections;
use super::targets::Target;
use crate::engine::goal_search::Want;
use crate::group::automaton::Automaton;
use crate::group::orbit::Orbit;
use crate::group::permutation::{Colour, Permutation, identity, moved};
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Stickers;
use crate::runtime::budget::Budget;
use crate::runtime::gather::CacheLine;
use crate::runtime::limit::Limit;

/// A search holds the children of a few states at each depth, so more moves would take much memory.
const MOST_MOVES: usize = 1024;

pub(crate) struct GoalTables {
    /// As they are written, in move order.
    pub generators: Vec<Permutation>,
    pub has_guards: bool,
    /// Each with the index of its tables.
    pub targets: Vec<(Arc<Target>, usize)>,
    tables: Vec<SharedTables>,
    /// For the first solution, and for every one.
    automata: [OnceLock<Automaton>; 2],
}

/// Those of the targets that have one goal.
struct SharedTables {
    growth: Growth,
    goal: Vec<Colour>,
    orbit: OnceLock<Orbit>,
}

/// Each with the index of the tables that it is to join.
pub(crate) struct DueTables(pub Vec<(usize, DueTable)>);

impl DueTables {
    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|(_, due)| due.bytes()).sum()
    }
}

impl GoalTables {
    /// `None` unless the puzzle has stickers, not too many, and goals that can be listed.
    pub fn of<P: Puzzle>(puzzle: &P, budget: &Budget) -> Option<Self> {
        let view = puzzle.stickers()?;
        if let Some(patterns) = view.goal_patterns() {
            return Self::new(
                view.generators(),
                (0..).map(Some).zip(patterns).collect(),
                None,
                view.has_guards(),
                budget,
            );
        }
        let goals: Vec<_> = puzzle.goals()?.iter().map(|goal| view.colours_of(goal)).collect();
        // The puzzle's size is that from its start, which may not be the goal's.
        let size = puzzle.size().filter(|_| !view.has_guards() && goals.len() == 1);
        Self::new(view.generators(), vec![(None, goals)], size, view.has_guards(), budget)
    }

    fn new(
        generators: Vec<Permutation>,
        patterns: Vec<(Option<usize>, Vec<Vec<Colour>>)>,
        size: Option<f64>,
        has_guards: bool,
        budget: &Budget,
    ) -> Option<Self> {
        if generators.len() > MOST_MOVES {
            return None;
        }
        let mut goals: Vec<Vec<Colour>> = Vec::new();
        let mut targets = Vec::new();
        for target in
            patterns.into_iter().flat_map(|(pattern, goals)| Target::all(pattern, &goals, &generators))
        {
            let index = goals.iter().position(|goal| *goal == target.goal).unwrap_or(goals.len());
            if index == goals.len() {
                goals.push(target.goal.clone());
            }
            targets.push((Arc::new(target), index));
        }
        let sharers = goals.len();
        let mut tables = Vec::new();
        for goal in goals {
            let growth =
                Growth::new(Projections::new(&generators, &goal, size, budget.simd())?, sharers, budget);
            tables.push(SharedTables { growth, goal, orbit: OnceLock::new() });
        }
        (!tables.is_empty()).then(|| Self {
            generators,
            has_guards,
            targets,
            tables,
            automata: Default::default(),
        })
    }

    /// Those of the target with this index.
    pub fn projections(&self, target: usize) -> &Projections {
        &self.tables[self.targets[target].1].growth.projections
    }

    /// The most that a state of any target takes.
    pub fn lines(&self) -> usize {
        self.tables.iter().map(|tables| tables.growth.projections.lines).max().unwrap_or(0)
    }

    /// Whether a state is as far from the goals as the least of its distances to the targets.
    pub fn are_targets_exact(&self) -> bool {
        !self.has_guards && self.targets.iter().all(|(target, _)| target.is_exact)
    }

    /// A state as a target's tables see it. `None` shows that it cannot reach that target.
    pub fn state_for<S>(&self, target: usize, view: &dyn Stickers<S>, state: &S) -> Option<Vec<CacheLine>> {
        let colours = self.targets[target].0.colours_of(view, state)?;
        // A start that is outside the group of every target has an obstacle, but one that reaches another has none.
        if self.targets.len() > 1 && self.is_outside_group(target, &colours) {
            return None;
        }
        self.projections(target).state_of(&colours)
    }

    fn is_outside_group(&self, target: usize, colours: &[Colour]) -> bool {
        let SharedTables { goal, orbit, .. } = &self.tables[self.targets[target].1];
        orbit.get_or_init(|| Orbit::new(&self.generators, goal)).contains(colours) == Some(false)
    }

    /// It skips the sequences of moves that no wanted solution has.
    pub fn automaton(&self, want: Want) -> &Automaton {
        let wants_every = want == Want::Every;
        self.automata[usize::from(wants_every)].get_or_init(|| {
            if self.has_guards {
                self.never_back()
            } else {
                Automaton::of_shortest(&self.generators, !wants_every)
            }
        })
    }

    /// It refuses only a move that undoes the last, since guards may forbid any other way to a state.
    pub fn never_back(&self) -> Automaton {
        let generators = &self.generators;
        let unmoved = identity(generators[0].len());
        let goes_on = |last: usize, step: usize| moved(&generators[last], &generators[step]) != unmoved;
        Automaton::of_pairs(generators.len(), goes_on)
    }

    /// Whether it has every state's true distance, and so but one target.
    pub fn is_exact(&self) -> bool {
        self.targets.len() == 1 && self.are_targets_exact() && self.projections(0).exact().is_some()
    }

    /// With every state's true distance, if it can have that.
    pub fn into_exact(mut self, budget: &Arc<Budget>) -> Result<Option<Self>, Limit> {
        if self.targets.len() == 1 && self.are_targets_exact() {
            self.tables[0].growth.build_exact(budget)?;
        }
        Ok(self.is_exact().then_some(self))
    }

    /// The tables of each goal get an equal share of the time.
    pub(super) fn due(&self, time: SearchTime, budget: &Budget) -> Option<DueTables> {
        let count = self.tables.len() as f64;
        let time = SearchTime { spent: time.spent / count, ahead: time.ahead / count };
        let due = self
            .tables
            .iter()
            .enumerate()
            .filter_map(|(index, tables)| Some((index, tables.growth.due(time, budget)?)));
        Some(DueTables(due.collect())).filter(|due| !due.0.is_empty())
    }

    /// Builds what fits of them, and returns how many times as large the largest tables have become.
    pub fn build(&mut self, due: &DueTables, budget: &Arc<Budget>) -> Result<f64, Limit> {
        let before = self.largest_bytes().max(1);
        for (index, due) in &due.0 {
            self.tables[*index].growth.build_due(due, budget)?;
        }
        Ok((self.largest_bytes() as f64 / before as f64).max(1.0))
    }

    fn largest_bytes(&self) -> u64 {
        self.tables.iter().map(|tables| tables.growth.projections.table_bytes()).sum()
    }
}
