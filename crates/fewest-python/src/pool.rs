//! The threads of a search. Starting them takes longer than many a question, so they are kept for the next.

use std::sync::Mutex;

use fewest::Options;
use pyo3::prelude::*;

use crate::call::LimitError;

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// It is locked only by a thread that holds the interpreter, and so never across a `fork`.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

/// Rayon's own pool would not do: its threads do not outlive a `fork`, and their number is fixed.
pub struct Pool {
    pub threads: rayon::ThreadPool,
    wanted: Option<usize>,
    process: u32,
}

impl Pool {
    /// The idle one if that suits, and else a new one.
    pub fn take(_: Python<'_>, options: &Options) -> PyResult<Self> {
        let process = std::process::id();
        match IDLE.lock().expect("no thread panicked").take() {
            // Its threads were left in the parent, so there is nobody to tell that it ends.
            Some(idle) if idle.process != process => std::mem::forget(idle),
            Some(idle) if idle.wanted == options.threads => return Ok(idle),
            _ => {}
        }
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).stack_size(STACK_BYTES);
        let threads = builder.build().map_err(|error| LimitError::new_err(error.to_string()))?;
        Ok(Self { threads, wanted: options.threads, process })
    }

    pub fn keep(self, _: Python<'_>) {
        *IDLE.lock().expect("no thread panicked") = Some(self);
    }
}
