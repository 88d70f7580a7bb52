//! One module for each command.

pub mod census;
pub mod check;
mod distances;
pub mod generate;
pub mod judge;
pub mod manual;
mod outside;
pub mod scramble;
pub mod show;
pub mod solve;
pub mod stress;
pub mod verify;
