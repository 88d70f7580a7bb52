//! The playground: its page, and the answers to what the page asks.

mod api;
mod assets;
mod gallery;
mod thumbnail;

pub use api::{Query, Refusal, answer};
pub use assets::{Asset, asset};
