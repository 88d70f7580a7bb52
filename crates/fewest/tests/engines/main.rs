//! Every engine against a plain breadth-first search.

mod graphs;
mod grids;
mod limits;
mod permutations;
mod plain;
