//! The questions.

pub mod builder;
pub mod map;
pub mod outcome;
pub mod solutions;
pub mod solver;
pub mod to_goal;
pub mod trace;
pub mod wave;
pub mod workplace;
