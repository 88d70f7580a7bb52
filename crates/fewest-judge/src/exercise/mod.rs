//! A problem that a file defines.

mod answer;
mod cases;
mod seek;
mod shrink;
mod wording;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use fewest::{Limit, Options, Outcome};
use fewest_puzzles::text::{Reader, message};
use fewest_puzzles::{AnyPuzzle, Distances, Error, Result, Route, Source};
use fewest_rules::exercise::{self, Exercise, Question, item_at};

use crate::contest::{Contest, Framing, Scene, Texts};
use crate::output::{Output, Verdict};
use answer::ExerciseAnswer;

/// About as long as the proofs of what a case's rules allow. Most cases are solved sooner without them.
const TIME_BEFORE_PROOFS: Duration = Duration::from_millis(5);

pub(crate) struct FileProblem {
    exercise: Exercise,
    framing: Framing,
}

pub(crate) struct ExerciseCase {
    parts: exercise::Case,
    text: Source,
    puzzle: AnyPuzzle,
    question: Question,
}

impl FileProblem {
    /// It stays until the process ends, as the built-in problems do.
    pub fn leak(exercise: Exercise) -> (&'static Exercise, &'static Self) {
        let exercise::Cases { most, is_counted, terminator } = exercise.cases.clone();
        let framing = match terminator {
            Some(terminator) => Framing::Until(most, terminator.leak()),
            None if is_counted => Framing::Counted(most),
            None if most > 1 => Framing::Many(most),
            None => Framing::Single,
        };
        let problem = Box::leak(Box::new(Self { exercise, framing }));
        (&problem.exercise, problem)
    }

    /// The puzzle that the `text` of a case sets, with only some `moves` if those are given.
    fn puzzle(&self, text: &Source, moves: Option<&Source>) -> Result<(AnyPuzzle, Question)> {
        let (rules, question) = self.exercise.pose(text, moves.is_some())?;
        Ok((fewest_puzzles::families::rules::load(rules, moves)?, question))
    }

    fn pose(&self, parts: exercise::Case, text: Source) -> Result<ExerciseCase> {
        let (puzzle, question) = self.puzzle(&text, None)?;
        Ok(ExerciseCase { parts, text, puzzle, question })
    }

    /// A case that it has made itself, with its answer.
    fn trial(&self, parts: exercise::Case) -> Result<(ExerciseCase, ExerciseAnswer)> {
        let text = Source::new("a generated case", self.exercise.write(&parts));
        let case = self.pose(parts, text.clone()).map_err(|error| {
            let case = text.span().trim().replace('\n', " / ");
            error.help(message!("judge-limits-allow", case))
        })?;
        let answer = self.answer(&case.question, &case.puzzle, &Options::default());
        let unsolved = |limit: Limit| Error::new(message!("judge-case-unsolved", limit = limit.to_string()));
        Ok((case, answer.map_err(unsolved)?))
    }

    fn answer(
        &self,
        question: &Question,
        puzzle: &AnyPuzzle,
        options: &Options,
    ) -> std::result::Result<ExerciseAnswer, Limit> {
        let mut options = options.clone();
        options.max_depth = question.within.map(|within| within.max(0) as u64);
        if !question.axes.is_empty() {
            return table(question, puzzle, &options);
        }
        if question.is_start_broken {
            return Ok(ExerciseAnswer::Way(None));
        }
        Ok(ExerciseAnswer::Way(match solve(puzzle, &options) {
            Outcome::Solved(route) if question.within.is_none_or(|within| within >= 0) => {
                let wanted = route
                    .moves
                    .iter()
                    .filter(|_| self.exercise.wording.solved.contains(&exercise::Piece::Path));
                let names = wanted.map(|&id| puzzle.move_name(id)).collect();
                Some((route, names))
            }
            Outcome::Limit { limit, .. } if limit != Limit::Depth => return Err(limit),
            _ => None,
        }))
    }

    /// Whether a map has each of the marks that it must have once, once.
    fn has_each_once(&self, parts: &exercise::Case) -> bool {
        let maps = self.exercise.parts.iter().zip(parts).filter(|(outline, _)| outline.is_map);
        let mut counts = maps.flat_map(|(_, map)| {
            self.exercise
                .marks
                .once
                .iter()
                .map(|mark| map.numbers.iter().filter(|&cell| cell == mark).count())
        });
        counts.all(|count| count == 1)
    }
}

/// Each case has rules of its own, so they are analysed only if the plain search does not end soon.
fn solve(puzzle: &AnyPuzzle, options: &Options) -> Outcome<Route> {
    let mut brief = options.clone();
    brief.time_limit = Some(TIME_BEFORE_PROOFS);
    match puzzle.search().solve(None, &brief) {
        Outcome::Limit { limit, .. } if limit != Limit::Depth => puzzle.fastest().solve(None, options),
        outcome => outcome,
    }
}

fn table(
    question: &Question,
    puzzle: &AnyPuzzle,
    options: &Options,
) -> std::result::Result<ExerciseAnswer, Limit> {
    let size: Vec<_> =
        question.axes.iter().map(|&(_, [least, greatest])| greatest.abs_diff(least) as usize + 1).collect();
    let mut distances = vec![None; size.iter().product()];
    let cols = size[size.len() - 1];
    if question.is_start_broken {
        return Ok(ExerciseAnswer::Table { cols, distances });
    }
    let ending = Distances::ByLayer.list(puzzle.fastest(), options, &mut |distance, states| {
        for values in states.iter().map(|state| puzzle.values(state)) {
            let indices: Vec<_> =
                question.axes.iter().map(|&(value, [least, _])| values[value] - least).collect();
            let entry = &mut distances[item_at(&indices, &size)];
            *entry = entry.or(distance.map(|distance| distance as u32));
        }
        ControlFlow::Continue(())
    });
    match ending {
        Ok(()) | Err(Limit::Depth) => Ok(ExerciseAnswer::Table { cols, distances }),
        Err(limit) => Err(limit),
    }
}

impl Contest for FileProblem {
    type Case = ExerciseCase;
    type Answer = ExerciseAnswer;

    fn framing(&self) -> Framing {
        self.framing
    }

    fn gap(&self) -> &'static str {
        if self.exercise.parts.iter().any(|part| part.is_map) { "\n\n" } else { "\n" }
    }

    fn sides(&self) -> Option<usize> {
        let parts = &self.exercise.parts;
        let first = match parts.iter().find(|part| part.is_map).map(|map| &map.lengths[..]) {
            Some(&[.., Some(rows), Some(cols)]) if rows.abs_diff(cols) == 1 => rows.min(cols),
            None if self.exercise.has_table => 0,
            _ => return None,
        };
        parts.get(..first + 2)?.iter().all(|part| part.lengths.is_empty()).then_some(first)
    }

    fn read(&self, reader: &mut Reader<'_>) -> Result<ExerciseCase> {
        let before = reader.rest();
        let parts = self.exercise.with_form(|form| form.read_case(reader))?;
        let text = before.before(reader.rest()).trim();
        if !self.has_each_once(&parts) {
            return Err(Error::at(text, message!("judge-map-marks")).help(message!("judge-mark-each-once")));
        }
        // What the rules cannot take is most likely past the problem's limits, and that is easier to mend.
        self.pose(parts.clone(), text.to_source()).map_err(|error| {
            match self.exercise.with_form(|form| form.broken_limit(&parts)) {
                Ok(Some(broken)) => Error::at(text, broken).help(message!("judge-correct-case")),
                _ => error,
            }
        })
    }

    fn solve(
        &self,
        cases: &[ExerciseCase],
        options: &Options,
    ) -> std::result::Result<Vec<ExerciseAnswer>, Limit> {
        cases.iter().map(|case| self.answer(&case.question, &case.puzzle, options)).collect()
    }

    fn print(&self, number: usize, answer: &ExerciseAnswer, out: &mut dyn Write) -> io::Result<()> {
        wording::print(&self.exercise.wording, number, answer, out)
    }

    fn check(
        &self,
        number: usize,
        case: &ExerciseCase,
        answer: &ExerciseAnswer,
        output: &mut Output<'_>,
    ) -> Verdict {
        wording::check(&self.exercise.wording, number, &case.puzzle, answer, output)
    }

    fn is_valid(&self, case: &ExerciseCase, _: &ExerciseAnswer) -> bool {
        self.exercise.with_form(|form| form.broken_limit(&case.parts)).is_ok_and(|broken| broken.is_none())
    }

    fn shrink<'a>(&'a self, case: &'a ExerciseCase, answer: &'a ExerciseAnswer) -> Texts<'a> {
        self.simpler(case, answer)
    }

    fn answer_in(
        &self,
        case: &ExerciseCase,
        puzzle: &AnyPuzzle,
        options: &Options,
    ) -> Option<ExerciseAnswer> {
        self.answer(&case.question, puzzle, options).ok()
    }

    fn scene(&self, case: &ExerciseCase) -> Scene {
        Scene {
            puzzle: "problem.toml".to_owned(),
            file: self.exercise.text(),
            start: Some(case.text.span().to_string()),
            max_depth: case.question.within.map(|within| within.max(0) as u64),
            ..Scene::default()
        }
    }
}
