//! Chunks that are matrices of bits, for any puzzle of stickers.
//!
//! Pieces are split three ways. A *pattern* says where each set of them is; a row says how the
//! pieces of some sets are ordered and turned, and a column does so for the others. A move takes a
//! pattern to a pattern, and permutes the rows and the columns of its matrix in a fixed way.

mod axis;
mod coordinates;
mod cosets;
pub mod cost;
mod kernel;
mod keys;
pub mod layout;
mod point_map;
pub mod proposals;
mod split;
mod stabiliser;
mod transpose;
