//! How a command ends: its exit status, and what it says on standard error.

use std::fmt::Display;
use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
use std::io::{self, Write};

use fewest::Limit;

use crate::terminal::{BAD, BOLD};

/// Ordered so that the highest of several is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    /// Proved unsolvable, not a solution, or a failure found.
    No,
    BadInput,
    Limit,
    /// One that has been decided and explained already.
    Code(u8),
}

pub enum Failure {
    Input(fewest_puzzles::Error),
    Limit(Limit),
    /// Writing to standard output.
    Output(io::Error),
}

pub type Ending = Result<Status, Failure>;

impl From<fewest_puzzles::Error> for Failure {
    fn from(error: fewest_puzzles::Error) -> Self {
        Self::Input(error)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Limit(limit) => f.write_str(&crate::words::limit(limit)),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl Failure {
    /// A file that cannot be written is bad usage, unless the disk is full.
    pub fn writing(path: &std::path::Path, error: &io::Error) -> Self {
        let cause = format!("cannot write {}: {error}", path.display());
        if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) {
            Limit::Disk(cause).into()
        } else {
            fewest_puzzles::Error::new(cause).into()
        }
    }
}

/// A line on standard error. If that is closed, there is no one to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn conclude(ending: Ending) -> u8 {
    let complain = |message: &dyn Display, status: Status| {
        note(format_args!("{BAD}error{BAD:#}{BOLD}:{BOLD:#} {message}"));
        status
    };
    let status = match ending {
        Ok(status) => status,
        Err(Failure::Output(error)) => {
            complain(&format_args!("cannot write the output: {error}"), Status::Limit)
        }
        Err(Failure::Input(error)) => complain(&error, Status::BadInput),
        Err(Failure::Limit(Limit::Refused(cause))) => complain(&cause, Status::BadInput),
        Err(Failure::Limit(limit)) => complain(&crate::words::limit(&limit), Status::Limit),
    };
    match status {
        Status::Done => 0,
        Status::No => 1,
        Status::BadInput => 2,
        Status::Limit => 3,
        Status::Code(status) => status,
    }
}
