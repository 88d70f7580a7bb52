//! Ends a search from inside a callback. The library's callbacks cannot fail, so this unwinds through it.

use std::panic::{self, AssertUnwindSafe};

use fewest::Limit;
use pyo3::prelude::*;

#[cfg(not(panic = "unwind"))]
compile_error!("build the module with the profile `wheel`, which unwinds");

pub enum Stop {
    Raised(PyErr),
    Limit(Limit),
}

impl From<PyErr> for Stop {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Leaves for the nearest [`stoppable`]. Unlike a panic, it prints nothing.
#[cold]
pub fn stop(cause: impl Into<Stop>) -> ! {
    panic::resume_unwind(Box::new(cause.into()))
}

pub trait OrStop<T> {
    /// The value, unless an error [`stop`]s the search.
    fn or_stop(self) -> T;
}

impl<T, E: Into<Stop>> OrStop<T> for Result<T, E> {
    #[inline]
    fn or_stop(self) -> T {
        self.unwrap_or_else(|cause| stop(cause))
    }
}

/// The outer error is an exception, and the inner one a limit.
pub fn stoppable<T>(search: impl FnOnce() -> T) -> PyResult<Result<T, Limit>> {
    let unwound = match panic::catch_unwind(AssertUnwindSafe(search)) {
        Ok(answer) => return Ok(Ok(answer)),
        Err(unwound) => unwound,
    };
    match unwound.downcast().map(|stop| *stop) {
        Ok(Stop::Raised(error)) => Err(error),
        Ok(Stop::Limit(limit)) => Ok(Err(limit)),
        Err(real_panic) => panic::resume_unwind(real_panic),
    }
}
