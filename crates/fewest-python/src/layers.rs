//! The states of a census, layer by layer, from a search that waits while Python works.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use fewest::Limit;
use fewest_cli::args::Command;
use fewest_puzzles::Distances;
use pyo3::prelude::*;

use crate::call::{Call, Watch, another_command, pool, raise};
use crate::loaded::{Shared, States};

/// Some states, and their distance. Dead ends have none.
type Part = (Option<u64>, States);

#[pyclass(frozen, module = "fewest._native")]
pub struct Layers {
    parts: Mutex<Receiver<Result<Part, Limit>>>,
    watch: Watch,
}

#[pymethods]
impl Layers {
    /// For a call of `census`.
    #[new]
    fn new(py: Python<'_>, call: &Call) -> PyResult<Self> {
        let Command::Census(args) = &call.command else { return Err(another_command()) };
        let options = args.search.options(args.max_depth);
        let puzzle: Shared = call.run(py, options.clone(), |_| {
            let request = call.request(&args.puzzle, false)?;
            Ok(if args.to_goal { request.load_with_goal() } else { request.load() }?.into())
        })?;
        let question = if args.to_goal { Distances::ToGoal } else { Distances::ByLayer };
        let (watch, options) = Watch::new(py, call, options);
        let (sender, parts) = mpsc::sync_channel(0);
        pool(&options)?.spawn(move || {
            let ending = puzzle.distances(question, &options, &mut |distance, states| {
                let part = (distance, States { puzzle: Arc::clone(&puzzle), states });
                if sender.send(Ok(part)).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if let Some(limit) = ending.err().filter(|limit| *limit != Limit::Depth) {
                let _ = sender.send(Err(limit));
            }
        });
        Ok(Self { parts: Mutex::new(parts), watch })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Part>> {
        self.watch.wait(py, &self.parts)?.transpose().map_err(raise)
    }
}
