//! A stress test whose problem is the user's own generator, reference and checker.

use std::ffi::OsString;
use std::time::Duration;

use fewest_judge::stress::{Failure as Fault, Finding, Program, Ran};
use fewest_puzzles::Error;
use fewest_puzzles::text::quoted;

use crate::args::StressArgs;
use crate::child::{self, Exit};

/// A reference may be slow, so it and the others get this many times the program's time.
const PATIENCE: u32 = 10;
/// Nothing says how to shrink an input, so after a failure this many more seeds are tried for a shorter one.
const MORE_SEEDS: u32 = 100;
/// testlib's exit statuses for a wrong answer, and for one in the wrong form.
const REJECTIONS: [i32; 2] = [1, 2];

pub struct Outside<'a> {
    generator: Vec<OsString>,
    reference: Vec<OsString>,
    checker: Option<Vec<OsString>>,
    timeout: Duration,
    must_stop: &'a dyn Fn() -> bool,
}

/// Why a trial has no verdict.
enum Halt {
    Stopped,
    Broken(Error),
}

/// How many inputs passed, and the shortest that failed, with its seed.
pub type Tally = (u32, Option<(Finding, u64)>);

fn command(option: &str, text: &str) -> Result<Vec<OsString>, Error> {
    let words = shlex::split(text).filter(|words| !words.is_empty());
    let words = words
        .ok_or_else(|| Error::new(format!("{option} names no command, or has a quote that is not closed")))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

fn first_difference(output: &str, expected: &str) -> Option<String> {
    let [mut found, mut expected] = [output, expected].map(str::split_whitespace);
    let pairs = (1_u64..).map(|number| (number, found.next(), expected.next()));
    let (number, found, expected) =
        pairs.take_while(|&(_, a, b)| a.or(b).is_some()).find(|(_, a, b)| a != b)?;
    let [found, expected] = [found, expected].map(|word| word.map_or("the end".to_owned(), quoted));
    Some(format!("at word {number}, expected {expected}, found {found}"))
}

impl<'a> Outside<'a> {
    pub fn new(args: &StressArgs, must_stop: &'a dyn Fn() -> bool) -> Result<Self, Error> {
        Ok(Self {
            generator: command("--gen", args.generator.as_deref().unwrap_or_default())?,
            reference: command("--reference", args.reference.as_deref().unwrap_or_default())?,
            checker: args.checker.as_deref().map(|checker| command("--checker", checker)).transpose()?,
            timeout: args.timeout.saturating_mul(PATIENCE),
            must_stop,
        })
    }

    pub fn hunt(&self, first_seed: u64, runs: u32, program: Program<'_>) -> Result<Tally, Error> {
        let mut shortest: Option<(Finding, u64)> = None;
        let (mut passed, mut end) = (0, runs);
        for index in 0.. {
            let seed = first_seed.wrapping_add(index.into());
            let longest = shortest.as_ref().map_or(usize::MAX, |(finding, _)| finding.input.len());
            match (index < end).then(|| self.attempt(seed, longest, program)) {
                None | Some(Err(Halt::Stopped)) => break,
                Some(Err(Halt::Broken(error))) => return Err(error),
                Some(Ok(None)) => passed += 1,
                Some(Ok(Some(finding))) => {
                    end = end.min(index.saturating_add(MORE_SEEDS));
                    shortest = Some((finding, seed));
                }
            }
        }
        Ok((passed, shortest))
    }

    /// An input of `longest` bytes or more is passed over.
    fn attempt(&self, seed: u64, longest: usize, program: Program<'_>) -> Result<Option<Finding>, Halt> {
        let generator = [&self.generator[..], &[seed.to_string().into()]].concat();
        let input = self.output("generator", seed, self.launch(&generator, "")?)?;
        if input.trim().is_empty() {
            return Err(broken("generator", seed, "printed nothing"));
        }
        if input.len() >= longest {
            return Ok(None);
        }
        let expected = self.output("reference", seed, self.launch(&self.reference, &input)?)?;
        let failure = match program(&input) {
            Ran::Stopped => return Err(Halt::Stopped),
            Ran::Failed(failure) => Some(failure),
            Ran::Finished(output) => {
                let verdict = match &self.checker {
                    Some(checker) => self.ask_checker(checker, seed, [&input, &output, &expected])?,
                    None => first_difference(&output, &expected),
                };
                verdict.map(|verdict| Fault::Wrong { verdict, output })
            }
        };
        Ok(failure.map(|failure| Finding { input, expected, failure }))
    }

    fn ask_checker(&self, checker: &[OsString], seed: u64, texts: [&str; 3]) -> Result<Option<String>, Halt> {
        let unwritten =
            |error| Halt::Broken(Error::new(format!("cannot write the checker's files: {error}")));
        let folder = tempfile::tempdir().map_err(unwritten)?;
        let mut command = checker.to_vec();
        for (name, text) in ["input.txt", "output.txt", "answer.txt"].into_iter().zip(texts) {
            std::fs::write(folder.path().join(name), text).map_err(unwritten)?;
            command.push(folder.path().join(name).into());
        }
        match self.launch(&command, "")? {
            Exit { code: Some(code), last_words, .. } if REJECTIONS.contains(&code) => {
                Ok(Some(last_words.unwrap_or_else(|| "the checker rejects it".to_owned())))
            }
            exit => self.output("checker", seed, exit).map(|_| None),
        }
    }

    fn launch(&self, command: &[OsString], input: &str) -> Result<Exit, Halt> {
        if (self.must_stop)() {
            return Err(Halt::Stopped);
        }
        child::run(command, input, self.timeout, self.must_stop)
            .map_err(|error| Halt::Broken(child::cannot_run(command, &error)))
    }

    fn output(&self, role: &str, seed: u64, exit: Exit) -> Result<String, Halt> {
        Err(match exit.ran {
            Ran::Finished(output) => return Ok(output),
            Ran::Stopped => Halt::Stopped,
            Ran::Failed(Fault::Crashed(how)) => broken(role, seed, &format!("failed with {how}")),
            Ran::Failed(Fault::TimedOut) => {
                broken(role, seed, &format!("was still running after {:?}", self.timeout))
            }
            Ran::Failed(_) => broken(role, seed, "printed too much"),
        })
    }
}

fn broken(role: &str, seed: u64, how: &str) -> Halt {
    Halt::Broken(
        Error::new(format!("for seed {seed}, the {role} {how}"))
            .help("nothing is known of the program until that is mended"),
    )
}
