//! The questions that can be asked. `plan` picks the engines for each, `launch` begins those of a census, and `drive` steps them.

pub mod builder;
mod counting;
mod depth_limit;
pub mod distances;
mod drive;
mod launch;
pub mod layers;
pub mod listing;
pub mod map;
pub mod outcome;
pub mod plain;
pub mod plan;
mod portfolio;
mod queue;
mod smallest;
pub mod solutions;
mod solver;
pub mod solving;
#[cfg(feature = "disk")]
pub mod storage;
pub mod to_goal;
mod within;
