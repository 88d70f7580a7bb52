//! IDA*: depth-first searches in move order, each allowed a longer solution than the last. It needs
//! almost no memory, and is fastest where there are few ways to a state.

mod dive;
pub mod rounds;
