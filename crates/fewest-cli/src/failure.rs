//! Why a command has no answer.

use std::fmt::{self, Display};
use std::io::{
    self,
    ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull},
};
use std::path::Path;

use fewest::Limit;
use fewest_puzzles::Error;
use fewest_puzzles::text::{Translator, message};

use crate::locale::language;

pub enum Failure {
    Request(fewest_app::Failure),
    /// Writing to standard output.
    Output(io::Error),
}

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
