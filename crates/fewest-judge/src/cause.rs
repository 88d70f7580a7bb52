//! Experiments that show why a program fails.
//!
//! A shrunk input fits many stories, so a cause is given only if it also foretells what the program does on others.

use std::time::Duration;

use fewest::Options;
use fewest_puzzles::Span;
use fewest_puzzles::text::{Message, message, quoted, words};

use crate::stress::{Failure, Finding, Program, Ran, Trial, attempt};
use crate::{Answers, Problem};

/// The other inputs come from these many seeds, up to this size.
const SEEDS: u64 = 120;
const LARGEST: u64 = 30;
/// A story must hold for this many of them.
const WITNESSES: usize = 40;
const MOST_MOVES: usize = 64;
/// With a move left out, a search may have no end.
const SEARCH_TIME: Duration = Duration::from_secs(1);
/// Square grids tell something if this many pass, while one in three of the others fails.
const FEWEST_SQUARES: usize = 12;
const FAILING_SHARE: usize = 3;

/// What the experiments show of a finding, if anything.
pub fn cause(problem: &Problem, finding: &Finding, program: Program<'_>) -> Option<Message> {
    let mut lab = Lab { problem, finding, program };
    if lab.passes_each_case_alone()? {
        return Some(message!("judge-cause-not-reset"));
    }
    if finding.failure == Failure::TimedOut {
        return None;
    }
    let others = lab.others();
    if lab.crashes_only_when_large(&others)? {
        return Some(message!("judge-cause-small-array"));
    }
    if let Some(name) = lab.left_out_move(&others) {
        return Some(message!("judge-cause-move-left-out", name = quoted(name)));
    }
    if lab.is_right_when_exchanged(&others) {
        return Some(message!("judge-cause-exchanged"));
    }
    lab.is_right_on_squares(&others)?.then(|| message!("judge-cause-squares-only"))
}

/// Its experiments give `None` if the test is stopped.
struct Lab<'a> {
    problem: &'a Problem,
    finding: &'a Finding,
    program: Program<'a>,
}

fn with_answers<T>(
    problem: &Problem,
    input: &str,
    work: impl FnOnce(&dyn Answers) -> Option<T>,
) -> Option<T> {
    work(problem.read(input).ok()?.solve(&Options::default()).ok()?.as_ref())
}

/// A case with two neighbouring numbers exchanged, at each of some places among its words.
fn exchanged(case: Span<'_>, places: &[usize]) -> Option<String> {
    let mut text = String::new();
    let mut rest = case;
    for &place in places {
        let mut pair = case.words().skip(place).take(2).filter(|word| word.parse::<i64>().is_ok());
        let (first, second) = (pair.next()?, pair.next()?);
        text.extend(
            [rest.through(first.beginning()), second, first.ending().through(second.beginning()), first]
                .map(Span::as_str),
        );
        rest = second.ending().through(case.ending());
    }
    Some(text + &rest)
}

impl Lab<'_> {
    /// Small inputs of one case each.
    fn others(&self) -> Vec<String> {
        let generated =
            (0..SEEDS).filter_map(|seed| self.problem.generate(seed, Some((seed % LARGEST) as u32 + 1)).ok());
        generated
            .filter_map(|input| with_answers(self.problem, &input, |answers| answers.alone().pop()))
            .collect()
    }

    /// The failing input, and enough others.
    fn witnesses(&self, others: &[String]) -> Vec<String> {
        [&self.finding.input].into_iter().chain(others.iter().take(WITNESSES)).cloned().collect()
    }

    fn failure(&mut self, input: &str) -> Option<Trial> {
        attempt(self.problem, input, self.program).ok().filter(|trial| !matches!(trial, Trial::Stopped))
    }

    fn passes(&mut self, input: &str) -> Option<bool> {
        Some(matches!(self.failure(input)?, Trial::Passed))
    }

    fn output(&mut self, input: &str) -> Option<String> {
        if let Ran::Finished(output) = (self.program)(input) { Some(output) } else { None }
    }

    fn passes_each_case_alone(&mut self) -> Option<bool> {
        let cases = with_answers(self.problem, &self.finding.input, |answers| Some(answers.alone()))?;
        cases.iter().try_fold(cases.len() > 1, |all, case| Some(all && self.passes(case)?))
    }

    fn crashes_only_when_large(&mut self, others: &[String]) -> Option<bool> {
        let largest_number =
            |input: &str| words(input).filter_map(|word| word.parse().ok()).max().unwrap_or(0);
        let measures: [&dyn Fn(&str) -> usize; 2] = [&str::len, &largest_number];
        let is_far_larger = |other: &&String| {
            measures.iter().any(|measure| measure(&self.finding.input) >= 2 * measure(other).max(1))
        };
        let smaller: Vec<_> = others.iter().filter(is_far_larger).take(WITNESSES).collect();
        let is_candidate = matches!(self.finding.failure, Failure::Crashed(_)) && smaller.len() == WITNESSES;
        smaller.iter().try_fold(is_candidate, |all, other| Some(all && self.passes(other)?))
    }

    fn left_out_move(&mut self, others: &[String]) -> Option<String> {
        let puzzle = self.problem.read(&self.finding.input).ok()?.scene()?.load().ok()?;
        let mut suspects: Vec<_> =
            puzzle.explain_moves().into_iter().map(|(name, _)| name).take(MOST_MOVES).collect();
        let mut options = Options::default();
        options.time_limit = Some(SEARCH_TIME);
        for (index, input) in self.witnesses(others).into_iter().enumerate() {
            let output = self.output(&input)?;
            // Another input may have no second move to keep, and then it says nothing.
            let may_be_silent = index > 0;
            with_answers(self.problem, &input, |answers| {
                suspects.retain(|name| {
                    answers
                        .without(name, &options)
                        .map_or(may_be_silent, |answers| answers.check(&output).is_ok())
                });
                suspects.first().map(drop)
            })?;
        }
        suspects.into_iter().next()
    }

    fn is_right_when_exchanged(&mut self, others: &[String]) -> bool {
        let (problem, witnesses) = (self.problem, self.witnesses(others));
        // The sides, the start that may follow them, or both.
        [&[0][..], &[2], &[0, 2]].into_iter().any(|offsets| {
            let is_right = |input: &String| {
                with_answers(problem, input, |answers| {
                    let places: Vec<_> = offsets
                        .iter()
                        .map(|offset| Some(answers.sides()? + offset))
                        .collect::<Option<_>>()?;
                    let output = self.output(&answers.rewritten(&|case| exchanged(case, &places))?)?;
                    answers.check(&output).ok()
                })
            };
            witnesses.iter().map(is_right).all(|verdict| verdict.is_some())
        })
    }

    fn is_right_on_squares(&mut self, others: &[String]) -> Option<bool> {
        let is_square = |input: &str| {
            with_answers(self.problem, input, |answers| {
                let sides = answers.sides()?;
                Some(
                    answers.rewritten(&|case| exchanged(case, &[sides]))?
                        == answers.rewritten(&|case| Some(case.to_string()))?,
                )
            })
        };
        let shapes =
            others.iter().map(|input| Some((input, is_square(input)?))).collect::<Option<Vec<_>>>()?;
        let (mut squares, mut oblongs, mut failures) = (0, 0, 0);
        if is_square(&self.finding.input)? {
            return Some(false);
        }
        for (input, is_square) in shapes {
            match (is_square, self.passes(input)?) {
                (true, false) => return Some(false),
                (true, true) => squares += 1,
                (false, passes) => (oblongs, failures) = (oblongs + 1, failures + usize::from(!passes)),
            }
        }
        Some(squares >= FEWEST_SQUARES && failures * FAILING_SHARE >= oblongs)
    }
}
