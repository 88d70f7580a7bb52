//! A puzzle of stickers, with one packed state for each class of symmetric states. The hash table and
//! sorted runs count such classes, and each weighs as many states as it has.

pub mod key;
pub mod puzzle;
mod ranks;
