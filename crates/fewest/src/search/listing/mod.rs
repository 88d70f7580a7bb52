//! Lists solutions that need not be shortest.

mod distinct;
pub mod lister;
mod nearness;
mod question;
#[cfg(feature = "groups")]
mod tabled;
mod trail;
