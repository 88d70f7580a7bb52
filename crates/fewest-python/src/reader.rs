//! Reads states from Python's texts and arrays.

use std::sync::Arc;

use fewest_app::Loaded;
use fewest_puzzles::{AnyPuzzle, AnyState, Source};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, InputError, raise};
use crate::keywords::Keywords;
use crate::spec::Spec;
use crate::states::States;

#[pyclass(frozen, module = "fewest._native")]
pub struct Reader(pub Arc<Loaded>);

#[pymethods]
impl Reader {
    /// One that is not `kept` leaves the puzzle of the last question in place.
    #[new]
    fn new(py: Python<'_>, spec: &Spec, keywords: &Bound<'_, PyDict>, kept: bool) -> PyResult<Self> {
        let call = Call::new(spec, Keywords::new(keywords)?)?;
        let puzzle = call.run(py, |_| {
            let request = call.request(false)?;
            if kept { call.load(&request, false) } else { Ok(Arc::new(request.load()?)) }
        })?;
        Ok(Self(puzzle))
    }

    fn start(&self) -> States {
        self.states(self.0.search().first_starts(1))
    }

    fn read_texts(&self, texts: Vec<String>) -> PyResult<States> {
        let read = |(index, text)| self.0.read_state(Source::new(format!("`states[{index}]`"), text).span());
        let states = texts.into_iter().enumerate().map(read);
        Ok(self.states(states.collect::<Result<_, _>>().map_err(raise)?))
    }

    fn read_rows(&self, py: Python<'_>, rows: PyBuffer<i32>) -> PyResult<States> {
        let width = rows.shape().last().copied().unwrap_or(0).max(1);
        let numbers = rows.to_vec(py)?;
        let read = |(index, row)| {
            let state = self.0.with_values(row).filter(|state| self.0.has_own_pieces(state));
            state.ok_or_else(|| self.no_state(&format!("row {index} of `states`"), row))
        };
        let states = py.detach(|| numbers.chunks(width).enumerate().map(read).collect::<PyResult<_>>())?;
        Ok(self.states(states))
    }

    /// Its pieces are checked when that is read, as a start or a goal.
    fn text_of_row(&self, row: Vec<i32>, argument: &str) -> PyResult<String> {
        let state = self.0.with_values(&row).ok_or_else(|| self.no_state(argument, &row))?;
        Ok(self.0.write_state(&state))
    }
}

impl Reader {
    fn states(&self, states: Vec<AnyState>) -> States {
        States { puzzle: AnyPuzzle::clone(&self.0), states }
    }

    fn no_state(&self, argument: &str, row: &[i32]) -> PyErr {
        let start = self.0.values(&self.0.search().start());
        let form = if start.is_empty() {
            "its states are text".to_owned()
        } else {
            format!("its start is {start:?}")
        };
        InputError::new_err(format!("{argument}, {row:?}, is no state of this puzzle\nhelp: {form}"))
    }
}
