//! How a command ends: its exit status, and what it says on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::Once;

use fewest_app::Status;
use fewest_app::style::BAD;
use fewest_puzzles::text::{message, printable};

use crate::failure::Failure;
use crate::locale::say;

pub type Ending = Result<Status, Failure>;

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
    let [error, colon] = [message!("error"), message!("colon")].each_ref().map(say);
    note(format_args!("{BAD}{error}{BAD:#}{colon}{}", failure.in_users_language()));
    match failure {
        Failure::Request(failure) => failure.status(),
        Failure::Output(_) => Status::Limit,
    }
}
