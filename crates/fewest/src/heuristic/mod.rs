//! Lower bounds, and the tables behind them.

#[cfg(feature = "disk")]
pub mod cache;
mod filling;
pub mod maximum;
#[cfg(feature = "groups")]
pub mod projection;
pub mod tiers;
#[cfg(feature = "groups")]
pub mod walk;
