//! How a request ends.

use std::fmt;

use fewest::Limit;
use fewest_puzzles::Error;

use crate::language::Translator;
use crate::words;

/// Ordered so that the highest of several is the one to report. Its number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Solved, complete, or passed.
    Done = 0,
    /// Proved unsolvable, not a solution, or a failure found.
    No = 1,
    /// The request cannot be understood or carried out.
    BadInput = 2,
    /// Stopped by a limit.
    Limit = 3,
}

/// Why there is no reply.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The input is at fault.
    Input(Error),
    /// A limit came first.
    Limit(Limit),
}

impl Failure {
    /// As it is displayed, in another language.
    pub fn translated(&self, translator: &Translator) -> String {
        match self {
            Self::Input(error) => translator.error(error),
            Self::Limit(limit) => translator.sentence(&words::limit(limit)),
        }
    }

    /// How the request ends.
    pub fn status(&self) -> Status {
        match self {
            Self::Input(_) | Self::Limit(Limit::Refused(_)) => Status::BadInput,
            Self::Limit(_) => Status::Limit,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Limit(limit) => f.write_str(&words::limit(limit)),
        }
    }
}
