//! How a command ends: its exit status, and what it says on standard error.

use std::fmt::{self, Display};
use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Once;

use fewest::Limit;
use fewest_app::Status;
use fewest_app::style::{BAD, BOLD};
use fewest_puzzles::Error;
use fewest_puzzles::text::Translator;
use fewest_puzzles::text::message;
use fewest_puzzles::text::printable;

use crate::output::{language, say};

pub enum Failure {
    Request(fewest_app::Failure),
    /// Writing to standard output.
    Output(io::Error),
}

pub type Ending = Result<Status, Failure>;

impl From<fewest_app::Failure> for Failure {
    fn from(failure: fewest_app::Failure) -> Self {
        Self::Request(failure)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Request(error.into())
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Request(limit.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.translated(&Translator::default()))
    }
}

impl Failure {
    pub fn translated(&self, translator: &Translator) -> String {
        match self {
            Self::Request(failure) => failure.translated(translator),
            Self::Output(error) => {
                translator.say(&message!("cannot-write-output", cause = error.to_string()))
            }
        }
    }

    pub fn in_users_language(&self) -> String {
        self.translated(&Translator::new(language()))
    }

    /// A file that cannot be written is bad usage, unless the disk is full.
    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let cause = message!("cannot-write", path = path.to_string_lossy(), cause = error.to_string());
        if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge) {
            fewest_app::Failure::DiskFull(cause).into()
        } else {
            Error::new(cause).into()
        }
    }
}

/// A line on standard error. If that is closed, there is no one to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Trouble that does not stop the command. A search may meet it again and again, so only the first is told.
pub fn warn(trouble: &str) {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| note(say(&message!("warning", trouble = printable(trouble)))));
}

/// Sends the rest of `out`, and says what went wrong if anything did.
pub fn conclude(ending: Ending, out: &mut dyn Write) -> Status {
    let failure = match (ending, out.flush()) {
        (Ok(status), Ok(())) => return status,
        (Ok(_), Err(error)) => Failure::Output(error),
        (Err(failure), _) => failure,
    };
    note(format_args!(
        "{BAD}{}{BAD:#}{BOLD}:{BOLD:#} {}",
        say(&message!("error")),
        failure.in_users_language()
    ));
    match failure {
        Failure::Request(failure) => failure.status(),
        Failure::Output(_) => Status::Limit,
    }
}
