use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::{Engine, Simd};

/// The limits and resources of a search. The default is every core, the memory that is free, and no
/// other limit. [`Search`](crate::Search) has a builder method for each field.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The most threads to use.
    pub threads: Option<usize>,
    /// The most bytes to allocate.
    pub memory: Option<u64>,
    /// The longest time to take.
    pub time_limit: Option<Duration>,
    /// The last layer to look at.
    pub max_depth: Option<u64>,
    /// Stops the search from another thread.
    pub cancel: Option<Cancel>,
    /// Called as layers finish, at most once for each.
    pub progress: Option<Arc<ProgressFn>>,
    /// The instruction set for the sweep, in place of the best one that the processor has.
    pub simd: Option<Simd>,
}

type ProgressFn = dyn Fn(&Progress) + Send + Sync;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The engine at work.
    pub engine: Engine,
    /// Every distance up to this one has been searched.
    pub depth: u64,
    /// States visited so far; 0 when solving a grid, which does not count them.
    pub visited: u64,
}

/// A switch that stops every search holding a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops the searches soon, with [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
