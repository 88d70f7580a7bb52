//! Divides one time limit among starts that are solved in turn.

use std::time::Duration;

/// This fraction of the limit is set aside in equal parts. The rest goes to the starts as they come, so
/// that tables which take long to build can still be built.
const SET_ASIDE: u32 = 4;

/// One time limit for several starts, under which a hard start cannot starve those after it.
///
/// ```
/// use std::time::Duration;
///
/// let limit = Duration::from_secs(8);
/// let shares = fewest::TimeShares::new(limit, 2);
/// assert_eq!(shares.allowance(limit, 1, 1), Duration::from_secs(7));
/// assert_eq!(shares.allowance(Duration::from_secs(5), 1, 0), Duration::from_secs(5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TimeShares {
    /// What each start is sure of.
    each: Duration,
}

impl TimeShares {
    /// For so many `starts`.
    pub fn new(limit: Duration, starts: usize) -> Self {
        Self { each: limit / SET_ASIDE / count(starts).max(1) }
    }

    /// Of the time that is `left`, what the `next` starts may take if so many come `later`.
    pub fn allowance(self, left: Duration, next: usize, later: usize) -> Duration {
        let fair = left / count(next + later).max(1) * count(next);
        left.saturating_sub(self.each.saturating_mul(count(later))).max(fair)
    }
}

fn count(starts: usize) -> u32 {
    u32::try_from(starts).unwrap_or(u32::MAX)
}
