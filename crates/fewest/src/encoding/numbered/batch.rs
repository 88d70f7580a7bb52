//! States take each move a batch at a time, so that each loop is short and does one thing.

pub(super) const BATCH: usize = 64;

/// One number for each state of a batch.
pub(super) type RankBatch<T = u64> = [T; BATCH];
