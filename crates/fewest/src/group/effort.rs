//! A budget for looking at a group. It counts steps and not time, so that every machine finds the
//! same structure: work folders and the processes of a cluster rely on that.

/// The steps that are left.
pub(super) struct Effort(pub u64);

/// The steps have run out.
pub(super) struct Spent;

impl Effort {
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Spent)?;
        Ok(())
    }
}
