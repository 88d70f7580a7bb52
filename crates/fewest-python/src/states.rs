//! What Python holds of an answer: some states, and what a picture shows. Neither keeps the tables alive.

use fewest::Options;
use fewest_app::picture::{Form, Subject, state_svg};
use fewest_cli::failure::Failure;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::{AnyPuzzle, AnyState};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::call::raise;

/// Some states of one puzzle.
#[pyclass(frozen, module = "fewest._native")]
pub struct States {
    pub puzzle: AnyPuzzle,
    pub states: Vec<AnyState>,
}

#[pymethods]
impl States {
    fn __len__(&self) -> usize {
        self.states.len()
    }

    fn text(&self, index: usize) -> String {
        self.puzzle.write_state(&self.states[index])
    }

    fn svg(&self, index: usize) -> String {
        state_svg(&self.puzzle.look(&self.states[index]))
    }

    fn row(&self, index: usize) -> Vec<i32> {
        self.puzzle.values(&self.states[index])
    }

    /// All their rows as 32-bit numbers, and the length of one, which is 0 if they are only text.
    fn rows<'py>(&self, py: Python<'py>) -> (Bound<'py, PyByteArray>, usize) {
        let numbers = || self.states.iter().flat_map(|state| self.puzzle.values(state));
        let bytes: Vec<_> = py.detach(|| numbers().flat_map(i32::to_ne_bytes).collect());
        (PyByteArray::new(py, &bytes), self.puzzle.values(&self.puzzle.search().start()).len())
    }
}

/// An answer, as far as a picture shows it.
#[pyclass(frozen, module = "fewest._native")]
pub struct Drawing {
    pub puzzle: AnyPuzzle,
    pub subject: Subject,
}

#[pymethods]
impl Drawing {
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let picture =
            py.detach(|| Form::Svg.draw(&self.subject, &self.puzzle, &Options::default())).map_err(raise)?;
        Ok(String::from_utf8_lossy(&picture.bytes).into_owned())
    }

    /// Those along a solution.
    fn states(&self) -> States {
        let states = if let Subject::Solved(solution) = &self.subject {
            solution.steps(&self.puzzle).map(|(_, state)| state).collect()
        } else {
            Vec::new()
        };
        States { puzzle: self.puzzle.clone(), states }
    }
}

impl Drawing {
    /// What a limit has cut short is drawn all the same.
    pub fn save(&self, file: Option<&PictureFile>, options: &Options) -> Result<(), Failure> {
        let Some(file) = file else { return Ok(()) };
        let mut options = options.clone();
        options.time_limit = None;
        file.write(&file.form.draw(&self.subject, &self.puzzle, &options)?.bytes)
    }
}
