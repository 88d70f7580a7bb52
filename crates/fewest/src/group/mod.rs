//! Generators as data: the order of their group, the pieces that stickers make, and symmetries.

pub mod chain;
pub mod permutation;
