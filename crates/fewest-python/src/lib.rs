//! `fewest._native`. It takes a command's arguments and gives its JSON, and `python/fewest` makes that pleasant.
#![cfg(feature = "module")]
#![allow(clippy::needless_pass_by_value, reason = "PyO3 hands over its arguments")]

mod bfs;
mod call;
mod layers;
mod loaded;
mod questions;
mod reply;
mod solving;

use pyo3::prelude::*;

/// Runs the `fewest` command, and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| fewest_cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        bfs::bfs,
        call::{Call, InputError, LimitError},
        command,
        layers::Layers,
        loaded::{Drawing, Loaded, States},
        questions::{check, count, draw, solve},
    };
}
