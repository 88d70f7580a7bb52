//! One module for each file format.

pub(crate) mod arrays;
mod cycles;
pub(crate) mod gap;
mod generators_file;
pub(crate) mod kpuzzle;
pub(crate) mod ksolve;
pub(crate) mod own;
pub(crate) mod png;
