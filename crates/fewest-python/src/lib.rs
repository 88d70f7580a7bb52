//! `fewest._native`. It puts Python's questions to a loaded puzzle, and `python/fewest` makes that pleasant.
#![cfg(feature = "module")]
#![allow(clippy::needless_pass_by_value, reason = "PyO3 hands over its arguments")]

mod arrays;
mod call;
mod functions;
mod keywords;
mod layers;
mod pool;
mod questions;
mod random;
mod reader;
mod reply;
mod room;
mod solving;
mod spec;
mod states;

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
        call::{InputError, LimitError},
        command,
        functions::{Reach, bfs, census_of_functions, draw_chart, draw_layers, solve_functions},
        layers::Layers,
        questions::{count, distances, verify},
        random::{draw, random_walks, sample},
        reader::Reader,
        solving::solve,
        spec::{Spec, words_of},
        states::{Drawing, States},
    };
}
