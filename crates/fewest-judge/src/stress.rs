//! Finds a small input on which a program fails.

use fewest::Options;

use crate::{MAX_SIZE, Problem};

/// How one run of the program ended.
pub enum Ran {
    /// Normally, with this output.
    Finished(String),
    /// In one of the ways that need no look at the output.
    Failed(Failure),
    /// The whole test must stop: the time is up, or the user said so.
    Stopped,
}

/// How a program failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Its output is not accepted.
    Wrong {
        /// The checker's verdict.
        verdict: String,
        /// What it printed.
        output: String,
    },
    /// It died, in the way described.
    Crashed(String),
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
}

/// Runs the program on one input.
pub type Program<'a> = &'a mut dyn FnMut(&str) -> Ran;

enum Trial {
    Passed,
    Failed(Finding),
    Stopped,
}

/// An input that the contest would not set counts as passed.
fn attempt(problem: &Problem, input: &str, program: Program<'_>) -> Trial {
    let Ok(cases) = problem.read(input) else { return Trial::Passed };
    let Some(answers) = cases.solve(&Options::default()).ok().filter(|answers| answers.is_valid()) else {
        return Trial::Passed;
    };
    let failure = match program(input) {
        Ran::Stopped => return Trial::Stopped,
        Ran::Failed(failure) => failure,
        Ran::Finished(output) => match answers.check(&output) {
            Ok(_) => return Trial::Passed,
            Err(fault) => Failure::Wrong { verdict: fault.message, output },
        },
    };
    Trial::Failed(Finding { input: input.to_owned(), expected: answers.to_text(), failure })
}

/// The size of input `index` of `count`: small at first, and the contest's limits for the last tenth.
pub fn size_for(index: u32, count: u32) -> u32 {
    MAX_SIZE.min(((index as u64 * MAX_SIZE as u64 * 10) / (9 * count.saturating_sub(1).max(1) as u64)) as u32)
}

/// Tries `runs` generated inputs, small ones first.
pub fn hunt(problem: &Problem, first_seed: u64, runs: u32, program: Program<'_>) -> Hunt {
    for index in 0..runs {
        let (seed, size) = (first_seed.wrapping_add(index as u64), size_for(index, runs));
        match attempt(problem, &problem.generate(seed, Some(size)), program) {
            Trial::Passed => {}
            Trial::Failed(finding) => return Hunt::Failed(finding, seed, size),
            Trial::Stopped => return Hunt::Passed(index),
        }
    }
    Hunt::Passed(runs)
}

/// Simplifies the input for as long as it stays valid and fails in the same way.
pub fn shrink(problem: &Problem, mut finding: Finding, program: Program<'_>) -> Finding {
    loop {
        let current = finding.input.clone();
        let Ok(cases) = problem.read(&current) else { return finding };
        let Ok(answers) = cases.solve(&Options::default()) else { return finding };
        let kind = std::mem::discriminant(&finding.failure);
        let progress = answers.shrink().filter(|input| *input != current).find_map(|input| {
            match attempt(problem, &input, program) {
                Trial::Failed(simpler) if std::mem::discriminant(&simpler.failure) == kind => {
                    Some(Some(simpler))
                }
                Trial::Stopped => Some(None),
                _ => None,
            }
        });
        match progress.flatten() {
            Some(simpler) => finding = simpler,
            None => return finding,
        }
    }
}
