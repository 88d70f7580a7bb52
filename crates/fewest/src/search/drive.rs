//! The only loop over layers. It applies the limits, the checkpoints and the progress reports
//! between the steps of any search.

use crate::engine::goal_search::Advance;
use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Activity, Progress};

/// A step toward a goal does no more work than this, which takes some milliseconds, or more if moves are slow.
pub(super) const LONGEST_STEP: u64 = 1 << 20;

/// A search that takes steps.
pub(super) trait Task {
    type End;

    /// The distance that the next step looks at.
    fn next_depth(&self) -> u64;

    fn step(&mut self) -> Result<Advance<Self::End>, Limit>;

    /// Saves what the last step did, if the search has a place for that and it is time to.
    #[inline]
    fn checkpoint(&mut self) -> Result<(), Limit> {
        Ok(())
    }

    fn progress(&self) -> Progress;
}

/// Steps until a layer is finished, or else returns how the task ended.
#[inline(always)]
#[allow(clippy::inline_always, reason = "a small search has a step for every few states")]
pub(super) fn next_layer<T: Task>(task: &mut T, budget: &Budget) -> Result<Option<T::End>, Limit> {
    loop {
        budget.allow_depth(task.next_depth())?;
        budget.check()?;
        let advance = task.step();
        if !matches!(advance, Ok(Advance::Done(_))) {
            budget.tell(|| Activity::Searching(task.progress()));
        }
        let advance = advance?;
        task.checkpoint()?;
        match advance {
            Advance::Partway => {}
            Advance::Layer => {
                if let Some(report) = &budget.options.progress {
                    report(&task.progress());
                }
                return Ok(None);
            }
            Advance::Done(end) => return Ok(Some(end)),
        }
    }
}

/// Steps to the end, and shows `each_layer` the task after each layer.
#[inline]
pub(super) fn drive_with<T: Task>(
    task: &mut T,
    budget: &Budget,
    mut each_layer: impl FnMut(&T) -> Result<(), Limit>,
) -> Result<T::End, Limit> {
    loop {
        match next_layer(task, budget)? {
            Some(end) => return Ok(end),
            None => each_layer(task)?,
        }
    }
}

/// Steps to the end.
#[inline]
pub(super) fn drive<T: Task>(task: &mut T, budget: &Budget) -> Result<T::End, Limit> {
    drive_with(task, budget, |_| Ok(()))
}
