//! The engines. Those that count implement `Layered`, and those that look for a goal `Seeker`.
//! Each takes one step at a time, and none chooses whether it runs.

pub mod bounded;
pub mod bounds;
pub mod deepen;
#[cfg(feature = "groups")]
pub mod descent;
pub mod grid;
pub mod hashed;
pub mod layered;
pub mod meet;
#[cfg(feature = "groups")]
pub mod numbered;
#[cfg(feature = "groups")]
pub mod quotient;
pub mod ranked;
pub mod seeker;
#[cfg(feature = "disk")]
pub mod sorted;
pub mod sweep;
#[cfg(feature = "groups")]
pub mod table;
pub mod translated;
