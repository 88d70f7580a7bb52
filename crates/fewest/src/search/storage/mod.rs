//! A census past one process's memory: on disk, shared among several processes, or both.

pub mod census;
mod checkpoints;
mod launch;
pub mod place;
mod shared;
#[cfg(test)]
mod sticker_tests;
mod stored_states;
#[cfg(test)]
mod test_team;
#[cfg(test)]
mod tests;
