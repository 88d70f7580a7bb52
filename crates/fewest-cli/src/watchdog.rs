//! Holds to the limits the work that keeps no budget of its own, such as reading and compiling a
//! puzzle. A thread watches the clock and the size of the process, and ends it with a last answer.

use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use fewest::Limit;

use crate::ending::{Ending, Failure, conclude};
use crate::limits::Limits;
use crate::output::Stdout;

/// The process grows by no more than a few megabytes in this time.
const BETWEEN_LOOKS: Duration = Duration::from_millis(1);

/// Writes what the command answers if a limit stops it now.
pub trait LastWords: Fn(&mut dyn Write, Limit) -> Ending + Sync {}

impl<F: Fn(&mut dyn Write, Limit) -> Ending + Sync> LastWords for F {}

/// For a command whose answer has no form for a limit, or is written already.
pub fn only_an_error(_: &mut dyn Write, limit: Limit) -> Ending {
    Err(limit.into())
}

/// Runs `work`, which must not write to standard output, and returns its result. If a limit comes
/// first, the process ends with `last_words`.
pub fn within<T>(
    limits: &Limits,
    last_words: &dyn LastWords,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    let result = if limits.options.memory.is_none() && limits.options.time_limit.is_none() {
        work()
    } else {
        std::thread::scope(|scope| {
            let (finished, finish) = mpsc::channel::<()>();
            scope.spawn(move || {
                while finish.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                    if let Err(limit) = check(limits) {
                        stop(last_words, limit);
                    }
                }
            });
            let result = work();
            drop(finished);
            result
        })
    };
    match result {
        Err(Failure::Request(fewest_app::Failure::Limit(limit @ (Limit::Memory { .. } | Limit::Time)))) => {
            stop(last_words, limit)
        }
        result => result,
    }
}

fn check(limits: &Limits) -> Result<(), Limit> {
    limits.check()?;
    let Some(budget) = limits.most_resident() else { return Ok(()) };
    let needed = fewest::resident_memory();
    if needed > budget { Err(Limit::Memory { needed, budget }) } else { Ok(()) }
}

fn stop(last_words: &dyn LastWords, limit: Limit) -> ! {
    let mut out = Stdout::buffered();
    let ending = last_words(&mut out, limit);
    std::process::exit(conclude(ending, &mut out) as i32)
}
