//! How a request ends.

use std::fmt;

use fewest::Limit;
use fewest_puzzles::Error;
use fewest_puzzles::text::Message;

use crate::words;
use fewest_puzzles::text::Translator;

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
    /// A file could not be written for lack of room.
    DiskFull(Message),
}

impl Failure {
    /// As it is displayed, in another language.
    pub fn translated(&self, translator: &Translator) -> String {
        match self {
            Self::Input(error) => error.worded(translator),
            Self::Limit(limit) => translator.say(&words::limit(limit)),
            Self::DiskFull(cause) => translator.say(cause),
        }
    }

    /// How the request ends.
    pub fn status(&self) -> Status {
        match self {
            Self::Input(_) | Self::Limit(Limit::Refused(_)) => Status::BadInput,
            Self::Limit(_) | Self::DiskFull(_) => Status::Limit,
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
        f.write_str(&self.translated(&Translator::default()))
    }
}
