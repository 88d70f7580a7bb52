//! Every engine against a plain breadth-first search.

mod bounds;
mod gaps;
mod graphs;
mod grids;
mod limits;
mod listing;
mod permutations;
mod plain;
mod stickers;
mod tables;
