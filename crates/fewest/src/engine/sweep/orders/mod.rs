//! Chunks whose axes are the orders of a few distinct pieces, which byte shuffles carry.

mod coordinates;
mod groups;
pub mod layout;
pub mod model;
mod patterns;
mod simd;
