//! IDA* on a puzzle of stickers, under the tables that it earns.

pub mod replay;
pub mod round;
pub mod seeker;
#[cfg(test)]
mod tests;
mod walker;
