//! Generators as data: the order of their group, the pieces that stickers make, and symmetries.

#[cfg(feature = "groups")]
pub mod analysis;
#[cfg(feature = "groups")]
pub mod automaton;
pub mod chain;
#[cfg(feature = "groups")]
mod effort;
#[cfg(feature = "groups")]
pub mod elements;
#[cfg(feature = "groups")]
pub mod gaps;
#[cfg(feature = "groups")]
pub mod orbit;
pub mod permutation;
#[cfg(feature = "groups")]
pub mod projection;
#[cfg(feature = "groups")]
mod refinement;
#[cfg(feature = "groups")]
pub mod regrouped;
#[cfg(feature = "groups")]
pub mod symmetry;
#[cfg(feature = "groups")]
mod twins;
