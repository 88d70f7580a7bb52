//! The states of a census, layer by layer, from a search that waits while Python works.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use fewest::Limit;
use fewest_puzzles::{AnyPuzzle, Distances};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Watch, raise};
use crate::keywords::Keywords;
use crate::pool::Pool;
use crate::spec::Spec;
use crate::states::States;

/// Some states, and their distance. Dead ends have none.
type LayerPart = (Option<u64>, States);

#[pyclass(frozen, module = "fewest._native")]
pub struct Layers {
    parts: Mutex<Receiver<Result<LayerPart, Limit>>>,
    watch: Watch,
}

#[pymethods]
impl Layers {
    #[new]
    fn new(py: Python<'_>, spec: &Spec, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let keywords = Keywords::new(keywords)?;
        let to_goal = keywords.flag("to_goal")?;
        let max_depth = keywords.any_number("max_depth")?;
        let mut call = Call::new(spec, keywords)?;
        call.options.max_depth = max_depth;
        let puzzle = call.run(py, |_| call.load(&call.request(false)?, to_goal))?;
        let question = if to_goal { Distances::ToGoal } else { Distances::ByLayer };
        let (watch, options) = Watch::new(py, &call);
        let (sender, parts) = mpsc::sync_channel(0);
        Pool::take(py, &options)?.threads.spawn(move || {
            let ending = question.list(puzzle.search(), &options, &mut |distance, states| {
                let part = (distance, States { puzzle: AnyPuzzle::clone(&puzzle), states });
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

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<LayerPart>> {
        self.watch.wait(py, &self.parts)?.transpose().map_err(raise)
    }
}
