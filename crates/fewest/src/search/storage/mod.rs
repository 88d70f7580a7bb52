//! A census past one process's memory: on disk, shared among several processes, or both.

pub mod census;
pub mod place;
#[cfg(test)]
mod sticker_tests;
#[cfg(test)]
mod test_team;
#[cfg(test)]
mod tests;
