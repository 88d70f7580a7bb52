//! Generators as data: the order of their group, the pieces that stickers make, and symmetries.

pub mod analysis;
pub mod chain;
mod effort;
pub mod permutation;
mod refinement;
pub mod regrouped;
pub mod symmetry;
mod twins;
