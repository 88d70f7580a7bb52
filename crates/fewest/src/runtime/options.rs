//! What the caller allows a search.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::progress::{Activity, Progress};
use super::simd::Simd;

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
    /// Called after each step, so in a search for a goal some times a second, and before a table is built.
    pub activity: Option<Arc<ActivityFn>>,
    /// The instruction set for the sweep, in place of the best one that the processor has.
    pub simd: Option<Simd>,
    /// A folder that keeps distance tables from one search to the next. It needs the `disk` feature.
    pub tables: Option<PathBuf>,
    /// Told of trouble that does not stop the search, such as a table that cannot be saved.
    pub warn: Option<Arc<WarnFn>>,
}

type ProgressFn = dyn Fn(&Progress) + Send + Sync;
type ActivityFn = dyn Fn(&Activity) + Send + Sync;
type WarnFn = dyn Fn(&str) + Send + Sync;

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("time_limit", &self.time_limit)
            .field("max_depth", &self.max_depth)
            .field("cancel", &self.cancel)
            .field("simd", &self.simd)
            .field("tables", &self.tables)
            .finish_non_exhaustive()
    }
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
