//! One case of a problem file as a puzzle, and the searches that answer it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use fewest::{Limit, Options, Outcome};
use fewest_puzzles::{AnyPuzzle, Distances, Result, Route, Source};
use fewest_rules::exercise::{Case, Exercise, Piece};
use fewest_rules::{Choices, Rules};

use super::answer::{Found, Survey};
use crate::mistakes::{Model, Slip, Task};

/// About as long as the proofs of what a case's rules allow. Most cases are solved sooner without them.
const TIME_BEFORE_PROOFS: Duration = Duration::from_millis(5);

pub(crate) struct ExerciseCase {
    pub(super) parts: Case,
    pub(super) text: Source,
    pub(super) rules: Arc<Rules>,
    pub(super) puzzle: AnyPuzzle,
}

impl ExerciseCase {
    /// `text` is what the `parts` were read from.
    pub(super) fn pose(exercise: &Exercise, parts: Case, text: Source) -> Result<Self> {
        Self::pose_with(exercise, parts, text, Slip::default())
    }

    /// As a program sees it after a slip.
    pub(super) fn pose_with(exercise: &Exercise, parts: Case, text: Source, slip: Slip) -> Result<Self> {
        let Slip { kept_sources, has_one_way_edges } = slip;
        let choices =
            Choices { start: Some(text.span()), kept_sources, has_one_way_edges, ..Choices::default() };
        let rules = Arc::new(exercise.pose(&parts, &choices)?);
        let puzzle = fewest_puzzles::families::rules::load(Arc::clone(&rules), None)?;
        Ok(Self { parts, text, rules, puzzle })
    }

    /// The most moves that count.
    pub(super) fn within(&self) -> Option<u64> {
        self.rules.within()
    }

    /// Whether not even a start is reached.
    pub(super) fn is_void(&self) -> bool {
        !self.rules.has_start() || self.rules.question().within.is_some_and(|within| within < 0)
    }

    pub(super) fn is_table(&self) -> bool {
        !self.rules.question().axes.is_empty()
    }

    fn task(&self, exercise: &Exercise) -> Task {
        if exercise.wording.solved.iter().any(Piece::is_of_components) {
            Task::Components
        } else if self.is_table() || exercise.wording.is_of_spread() {
            Task::Spread
        } else {
            Task::Goal
        }
    }

    /// `None` if there is nothing to search.
    pub(super) fn model(&self, exercise: &Exercise) -> Option<Model> {
        let (puzzle, rules) = (self.puzzle.clone(), Arc::clone(&self.rules));
        (!self.is_void()).then(|| Model {
            search: self.puzzle.shared_search(),
            task: self.task(exercise),
            within: self.within(),
            pitfalls: self.rules.pitfalls(),
            values: Box::new(move |state| puzzle.values(state)),
            listing: Box::new(move |state| rules.moves_as_listed(state.words())),
            clock: self.rules.clock().filter(|_| self.ignores_clock()),
            has_fixed_order: false,
            instructions: self.rules.instructions(),
        })
    }

    pub(super) fn search(&self, exercise: &Exercise, options: &Options) -> std::result::Result<Found, Limit> {
        let mut options = options.clone();
        options.max_depth = self.within();
        if self.task(exercise) != Task::Goal {
            return self.survey(exercise, &options);
        }
        if self.is_void() {
            return Ok(Found::Way(None));
        }
        match self.solve(&options) {
            Outcome::Limit { limit, .. } if limit != Limit::Depth => Err(limit),
            outcome => Ok(Found::Way(outcome.solved())),
        }
    }

    /// Each case has rules of its own, so they are analysed only if the plain search does not end soon.
    pub(super) fn solve(&self, options: &Options) -> Outcome<Route> {
        if let Some(clockless) = self.puzzle.clockless() {
            return clockless.solve(None, options);
        }
        let mut brief = options.clone();
        brief.time_limit = Some(TIME_BEFORE_PROOFS);
        match self.puzzle.search().solve(None, &brief) {
            Outcome::Limit { limit, .. } if limit != Limit::Depth => {
                self.puzzle.fastest().solve(None, options)
            }
            outcome => outcome,
        }
    }

    /// Whether a state counts once, whatever its clock says.
    pub(super) fn ignores_clock(&self) -> bool {
        let axes = &self.rules.question().axes;
        self.rules.clock().is_some_and(|clock| axes.iter().all(|&(value, _)| value != clock))
    }

    fn survey(&self, exercise: &Exercise, options: &Options) -> std::result::Result<Found, Limit> {
        let mut survey = Survey::new(self);
        if self.is_void() {
            return Ok(survey.finish(Vec::new()));
        }
        let search =
            if self.ignores_clock() { self.puzzle.for_shortest(None) } else { self.puzzle.fastest() };
        let ending = Distances::ByLayer.list(search, options, &mut |distance, states| {
            for state in &states {
                survey.add(state, distance.unwrap_or_default() as u32);
            }
            ControlFlow::Continue(())
        });
        if let Some(limit) = ending.err().filter(|limit| *limit != Limit::Depth) {
            return Err(limit);
        }
        let has_components = self.task(exercise) == Task::Components;
        Ok(survey.finish(if has_components { self.rules.component_sizes() } else { Vec::new() }))
    }
}
