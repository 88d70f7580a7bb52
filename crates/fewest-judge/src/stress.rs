//! Finds a small input on which a program fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::discriminant;

use fewest::{Limit, Options};
use fewest_puzzles::Error;
use fewest_puzzles::text::Message;

use crate::{MAX_SIZE, Problem};

/// How one run of the program ended.
pub enum Ran<T = String> {
    /// Normally, with this output.
    Finished(T),
    /// In one of the ways that need no look at the output.
    Failed(Failure),
    /// The whole test must stop: the time is up, or the user said so.
    Stopped,
}

impl<T> Ran<T> {
    /// Converts the output.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Ran<U> {
        match self {
            Self::Finished(output) => Ran::Finished(convert(output)),
            Self::Failed(failure) => Ran::Failed(failure),
            Self::Stopped => Ran::Stopped,
        }
    }
}

/// How a program failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its output is not accepted.
    Wrong {
        /// The checker's verdict.
        verdict: Message,
        /// What it printed.
        output: String,
    },
    /// It died, in the way described.
    Crashed(Message),
    /// It ran for too long.
    TimedOut,
    /// It printed too much.
    Flooded,
}

/// An input on which the program fails.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The input.
    pub input: String,
    /// A right output.
    pub expected: String,
    /// What the program did.
    pub failure: Failure,
}

/// What the search for a failure came to.
pub enum Hunt {
    /// The program passed this many inputs. Fewer than were asked for means that it was stopped.
    Passed(u32),
    /// It failed on the input from this seed and size.
    Failed(Finding, u64, u32),
    /// The input from this seed and size could not be judged, so nothing is known of the program.
    Unjudged(Unjudged, u64, u32),
}

/// Why an input has no right answer to compare with.
#[derive(Debug)]
pub enum Unjudged {
    /// It cannot be made or read.
    Unreadable(Error),
    /// Solving it met a limit.
    Unsolved(Limit),
    /// The contest would not set it.
    Invalid,
}

/// Runs the program on one input.
pub type Program<'a> = &'a mut dyn FnMut(&str) -> Ran;

/// How the program did on one input.
#[allow(missing_docs, reason = "as for `Ran`")]
pub enum Trial {
    Passed,
    Failed(Finding),
    Stopped,
}

/// Runs the program on one input, and judges its answer.
pub fn attempt(problem: &Problem, input: &str, program: Program<'_>) -> Result<Trial, Unjudged> {
    let cases = problem.read(input).map_err(Unjudged::Unreadable)?;
    let answers = cases.solve(&Options::default()).map_err(Unjudged::Unsolved)?;
    if !answers.is_valid() {
        return Err(Unjudged::Invalid);
    }
    let failure = match program(input) {
        Ran::Stopped => return Ok(Trial::Stopped),
        Ran::Failed(failure) => failure,
        Ran::Finished(output) => match answers.check(&output) {
            Ok(_) => return Ok(Trial::Passed),
            Err(fault) => Failure::Wrong { verdict: fault.message, output },
        },
    };
    Ok(Trial::Failed(Finding { input: input.to_owned(), expected: answers.to_text(), failure }))
}

/// The size of input `index` of `count`: small at first, and the contest's limits for the last tenth.
pub fn size_for(index: u32, count: u32) -> u32 {
    MAX_SIZE.min(((index as u64 * MAX_SIZE as u64 * 10) / (9 * count.saturating_sub(1).max(1) as u64)) as u32)
}

/// Tries `runs` generated inputs, small ones first.
pub fn hunt(problem: &Problem, first_seed: u64, runs: u32, program: Program<'_>) -> Hunt {
    for index in 0..runs {
        let (seed, size) = (first_seed.wrapping_add(index as u64), size_for(index, runs));
        let input = problem.generate(seed, Some(size)).map_err(Unjudged::Unreadable);
        match input.and_then(|input| attempt(problem, &input, program)) {
            Ok(Trial::Passed) => {}
            Ok(Trial::Failed(finding)) => return Hunt::Failed(finding, seed, size),
            Ok(Trial::Stopped) => return Hunt::Passed(index),
            Err(cause) => return Hunt::Unjudged(cause, seed, size),
        }
    }
    Hunt::Passed(runs)
}

/// Simplifies the input for as long as it stays valid and fails in the same way.
pub fn shrink(problem: &Problem, mut finding: Finding, program: Program<'_>) -> Finding {
    let mut tried = HashSet::from([digest(&finding.input)]);
    while let Some(simpler) = simplify(problem, &finding, &mut tried, program) {
        finding = simpler;
    }
    finding
}

fn digest(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}

fn simplify(
    problem: &Problem,
    finding: &Finding,
    tried: &mut HashSet<u64>,
    program: Program<'_>,
) -> Option<Finding> {
    let cases = problem.read(&finding.input).ok()?;
    let answers = cases.solve(&Options::default()).ok()?;
    for input in answers.shrink().filter(|input| tried.insert(digest(input))) {
        match attempt(problem, &input, program) {
            Ok(Trial::Failed(simpler))
                if discriminant(&simpler.failure) == discriminant(&finding.failure) =>
            {
                return Some(simpler);
            }
            Ok(Trial::Stopped) => return None,
            // Many simpler inputs are not the contest's.
            _ => {}
        }
    }
    None
}
