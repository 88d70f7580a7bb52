//! Limits, threads, the machine, the work folder and the cluster. Nothing here knows a puzzle.

pub mod budget;
pub mod cluster;
#[cfg(feature = "disk")]
pub mod disk;
#[cfg(feature = "disk")]
pub mod folder;
#[cfg(feature = "groups")]
pub mod gather;
pub mod indices;
pub mod limit;
pub mod machine;
#[cfg(feature = "disk")]
pub mod manifest;
pub mod options;
pub mod progress;
pub mod shares;
pub mod simd;
#[cfg(feature = "system")]
mod system;
pub mod threads;
#[cfg(feature = "groups")]
mod vectorised;
pub mod weight;
