//! The engines. Those that count implement `Layered`, and those that look for a goal `GoalSearch`.
//! Each takes one step at a time, and none chooses whether it runs.

pub mod astar;
pub mod bfs;
pub mod bidirectional;
pub mod decoded;
#[cfg(feature = "disk")]
pub mod external;
pub mod goal_search;
pub mod grid;
pub mod idastar;
pub mod layered;
pub mod ranked;
pub mod sweep;
