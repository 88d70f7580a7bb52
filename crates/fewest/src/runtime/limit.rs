//! What stops a search early.

use std::fmt;

/// What stopped a search early.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The maximum depth was reached.
    Depth,
    /// The time ran out.
    Time,
    /// The next step would not fit in memory.
    Memory {
        /// Bytes that the next step needs; the whole search may need more.
        needed: u64,
        /// Bytes that were allowed.
        budget: u64,
    },
    /// The search gave up at a number of states, though memory was left: that of a
    /// [map](crate::Search::map_up_to), or the most that a hash table can index.
    States {
        /// The number.
        most: u64,
    },
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
    /// The disk is full or failed, as described. The work folder is intact.
    Disk(String),
    /// The work folder or the cluster cannot be used, for this reason.
    Refused(String),
}

impl Limit {
    /// Whether an engine that holds its states otherwise might still go on.
    pub(crate) fn is_lack_of_room(&self) -> bool {
        matches!(self, Self::Memory { .. } | Self::States { .. })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Depth => "the depth limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory { .. } => "the memory limit was reached",
            Self::States { most } => return write!(f, "the limit of {most} states was reached"),
            Self::Cancelled => "the search was interrupted",
            Self::Disk(cause) | Self::Refused(cause) => cause,
        })
    }
}

impl std::error::Error for Limit {}
