//! Makes round after round, and buys tables between them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::replay::{Path, Replay};
use super::round::{Branch, Course, Round};
use crate::engine::goal_search::{Advance, Found, GoalSearch, Outlook, Stepped, Want, Way};
use crate::group::automaton::Automaton;
use crate::group::permutation::{identity, moved};
use crate::heuristic::projection::gather::lines_of;
use crate::heuristic::projection::growth::{DueTable, SearchTime, Tables};
use crate::heuristic::projection::set::Projections;
use crate::heuristic::tiers::Bounds;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
use crate::runtime::weight::{MAP_OVERHEAD, weight};

/// Nanoseconds for a unit of work.
pub(crate) const WORK_TIME: f64 = 15.0;
/// The work for a child in a search with guards.
const GUARDED_WORK: u64 = 4;
/// The puzzle is not even looked at before the search has done this much work, so an easy start is instant.
const FIRST_WORK: u64 = 100_000;
/// A later start is expected to take this share of the time of the one in hand.
const LATER_SHARE: f64 = 0.5;
/// Rounds grow unevenly while they are small.
const MOST_GROWTH: f64 = 30.0;

/// It outlives one start, so that many starts share the tables.
#[derive(Default)]
pub(crate) struct Earnings {
    /// Of the searches that have ended.
    pub work: u64,
    has_looked: bool,
    pub tables: Option<Tables>,
    /// For the first solution, and for every one.
    automata: [OnceLock<Automaton>; 2],
}

impl Earnings {
    /// Finds the puzzle's structure, if that has not been tried.
    pub fn look_at<P: Puzzle>(&mut self, puzzle: &P, budget: &Budget) -> Option<&mut Tables> {
        if !std::mem::replace(&mut self.has_looked, true) {
            self.tables =
                Projections::of(puzzle, budget.simd()).map(|projections| Tables::new(projections, budget));
        }
        self.tables.as_mut()
    }
}

/// It refuses only a move that undoes the last, since guards may forbid any other way to a state.
pub(crate) fn never_back(projections: &Projections) -> Automaton {
    let generators = &projections.generators;
    let unmoved = identity(generators[0].len());
    Automaton::of_pairs(generators.len(), |last, step| moved(&generators[last], &generators[step]) != unmoved)
}

pub(crate) struct Descent<'m, 'a, P: Puzzle> {
    puzzle: &'a P,
    start: &'m P::State,
    want: Want,
    /// The searches that will use the tables, this one included.
    sharers: usize,
    earnings: &'m mut Earnings,
    budget: &'m Arc<Budget>,
    due: Option<DueTable>,
    /// Under the tables in hand.
    root: Option<Branch>,
    round: Option<Round>,
    length: usize,
    /// The children of the last round, or what they would be under the tables in hand, and of the one before.
    last_children: [f64; 2],
    children: u64,
    work: u64,
}

impl<'m, 'a, P: Puzzle> Descent<'m, 'a, P> {
    pub fn new(
        puzzle: &'a P,
        start: &'m P::State,
        want: Want,
        sharers: usize,
        earnings: &'m mut Earnings,
        budget: &'m Arc<Budget>,
    ) -> Self {
        Self {
            puzzle,
            start,
            want,
            sharers,
            earnings,
            budget,
            due: None,
            root: None,
            round: None,
            length: 0,
            last_children: [0.0; 2],
            children: 0,
            work: 0,
        }
    }

    fn expected_children(&self) -> f64 {
        let [last, before] = self.last_children;
        last * (last / before.max(1.0)).clamp(1.0, MOST_GROWTH)
    }

    fn conclude(
        &self,
        paths: &[Path],
        replay: &Replay<'_, P>,
        mut lease: Lease,
    ) -> Result<Way<'a, P::State>, Limit> {
        if self.want != Want::Every {
            return Ok(Way::whole(replay.states_along(&paths[0])));
        }
        let mut steps_to = HashMap::default();
        for path in paths {
            self.budget.check()?;
            let known = steps_to.len();
            steps_to.extend(replay.states_along(path).into_iter().zip(0..));
            lease.grow(
                ((steps_to.len() - known) * MAP_OVERHEAD * (weight(self.start) + size_of::<usize>())) as u64,
            )?;
        }
        let leads_on = move |state: &P::State, steps: usize| {
            let _held = &lease;
            steps_to.get(state) == Some(&steps)
        };
        Ok(Way::Guided { starts: vec![self.start.clone()], leads_on: Box::new(leads_on) })
    }

    /// With every state's true distance, solutions need not be listed to be known.
    fn guided_by_table(&self, projections: &Projections) -> Option<Way<'a, P::State>> {
        let probe = Arc::clone(projections.exact().filter(|_| self.want == Want::Every)?);
        let (view, goal, length, lines) =
            (self.puzzle.stickers()?, Arc::clone(&projections.goal), self.length, projections.lines);
        let leads_on = move |state: &P::State, steps: usize| {
            let Some(state) = goal.puzzle.state_of(&view.colours_of(state)) else { return false };
            let state = lines_of(state.into_iter().map(|colour| colour as u8), lines);
            let left = (length - steps) as u8;
            probe.distance(&state, left + 1) == left
        };
        Some(Way::Guided { starts: vec![self.start.clone()], leads_on: Box::new(leads_on) })
    }

    fn found(&self, way: Way<'a, P::State>) -> Advance<Option<Found<'a, P::State>>> {
        Advance::Done(Some(Found { length: self.length as u64, engine: Engine::Tables, way }))
    }
}

impl<'a, P: Puzzle> GoalSearch<'a, P::State> for Descent<'_, 'a, P> {
    fn engine(&self) -> Engine {
        Engine::Tables
    }

    fn proved(&self) -> u64 {
        self.length as u64
    }

    fn visited(&self) -> u64 {
        self.children
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn step(&mut self, _: &Bounds<P::State>, allowance: u64) -> Stepped<'a, P::State> {
        let expected = self.expected_children() as u64;
        let view = self.puzzle.stickers().expect("the plan follows the puzzle");
        let wants_every = self.want == Want::Every;
        let projections = &self.earnings.tables.as_ref().expect("it is ready").projections;
        let start = view.colours_of(self.start);
        let Some(root) = &self.root else {
            self.root = projections.state_of(&start).and_then(|state| Branch::root(state, projections));
            let Some(root) = &self.root else { return Ok(Advance::Done(None)) };
            self.length = self.length.max(root.bound());
            return Ok(Advance::Partway);
        };
        let automaton = self.earnings.automata[usize::from(wants_every)].get_or_init(|| {
            if view.has_guards() {
                never_back(projections)
            } else {
                Automaton::of_shortest(&projections.generators, !wants_every)
            }
        });
        if let Some(way) = self.guided_by_table(projections) {
            return Ok(self.found(way));
        }

        let replay = Replay { puzzle: self.puzzle, view, generators: &projections.generators, start };
        let course = Course { projections, automaton, check: &replay, length: self.length };
        let round = match self.round.take() {
            Some(round) => round,
            None => Round::new(course, root, wants_every, expected, self.budget)?,
        };
        let work_each = if view.has_guards() { GUARDED_WORK } else { 1 };
        let before = round.children.load(Relaxed);
        let until = before.saturating_add((allowance / work_each + 1).saturating_mul(round.threads as u64));
        round.go_on(course, until, self.budget)?;
        let children = round.children.load(Relaxed);
        self.children += children - before;
        self.work += (children - before) * work_each / round.threads as u64 + 1;
        if !round.is_finished() {
            self.round = Some(round);
            return Ok(Advance::Partway);
        }
        let (paths, lease) = round.into_solutions();
        if !paths.is_empty() {
            return Ok(self.found(self.conclude(&paths, &replay, lease)?));
        }
        self.last_children = [children as f64, self.last_children[0]];
        self.length += 1;
        Ok(Advance::Layer)
    }

    fn reset(&mut self) {
        self.round = None;
    }

    fn is_ready(&self) -> bool {
        self.earnings.tables.is_some()
    }

    fn wish(&mut self, outlook: Outlook) -> Option<u64> {
        let work = self.earnings.work + outlook.work;
        if work < FIRST_WORK && !outlook.is_alone {
            return None;
        }
        // Half of a round is not thrown away for better tables.
        if self.round.as_ref().is_some_and(|round| round.progress() > 0.5) {
            return None;
        }
        let starts = 1.0 + LATER_SHARE * (self.sharers - 1) as f64;
        let time = SearchTime {
            spent: work as f64 * WORK_TIME * self.budget.threads() as f64,
            ahead: if outlook.is_leading { self.expected_children() * WORK_TIME * starts } else { 0.0 },
        };
        self.due = self.earnings.look_at(self.puzzle, self.budget)?.due(time, self.budget);
        self.due.as_ref().map(DueTable::bytes)
    }

    fn fulfil(&mut self) -> Result<(), Limit> {
        let (Some(due), Some(tables)) = (self.due.take(), &mut self.earnings.tables) else {
            return Ok(());
        };
        (self.root, self.round) = (None, None);
        let before = tables.projections.table_bytes().max(1) as f64;
        tables.build_due(&due, self.budget)?;
        let gain = (tables.projections.table_bytes() as f64 / before).max(1.0);
        self.last_children = self.last_children.map(|children| children / gain);
        Ok(())
    }
}
