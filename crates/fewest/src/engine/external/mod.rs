//! The census of any puzzle beyond one process's memory: successors are sorted into runs, and
//! duplicates are removed late, by merging against the runs of earlier layers.

pub mod census;
mod merge;
mod packed;
mod run;
