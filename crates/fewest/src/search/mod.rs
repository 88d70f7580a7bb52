//! The questions that can be asked. `plan` picks the engines for each, and `drive` steps them.

pub mod builder;
mod counting;
mod depth_limit;
pub mod distances;
mod drive;
pub mod listing;
pub mod map;
pub mod outcome;
pub mod plain;
pub mod plan;
mod queue;
mod race;
mod site;
mod smallest;
pub mod solutions;
mod solver;
pub mod solving;
#[cfg(feature = "groups")]
mod stand_ins;
#[cfg(feature = "groups")]
mod sticker_plan;
#[cfg(feature = "groups")]
mod sticker_site;
pub mod to_goal;
pub mod wave;
mod within;
#[cfg(feature = "disk")]
pub mod workplace;
