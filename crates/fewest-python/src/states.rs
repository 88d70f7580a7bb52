//! What Python holds of an answer: some states, and what a picture shows. Neither keeps the tables alive.

use fewest::Options;
use fewest_app::picture::{Form, Subject, state_svg};
use fewest_cli::failure::Failure;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::{AnyPuzzle, AnyState};
use pyo3::prelude::*;

use crate::arrays;
use crate::call::raise;
use crate::reply::{COLUMNS, text};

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

    /// The length of a row; 0 if they are only text.
    fn width(&self) -> usize {
        self.puzzle.width()
    }

    /// An array, if they have rows.
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let width = self.width();
        let mut states = self.states.iter();
        arrays::of_rows(py, [self.states.len(), width], &mut |rows| {
            for (row, state) in rows.chunks_exact_mut(width).zip(&mut states) {
                self.puzzle.write_values(state, row);
            }
            Ok(())
        })
    }
}

/// An answer, as far as a picture shows it.
#[pyclass(frozen, module = "fewest._native")]
pub struct Drawing {
    pub puzzle: AnyPuzzle,
    pub subject: Subject,
    /// Whether its text goes on with the states of its solution.
    pub prints_route: bool,
}

#[pymethods]
impl Drawing {
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let picture =
            py.detach(|| Form::Svg.draw(&self.subject, &self.puzzle, &Options::default())).map_err(raise)?;
        Ok(String::from_utf8_lossy(&picture.bytes).into_owned())
    }

    /// The lines that follow its reply's text. Making them takes longer than many a search.
    fn text(&self) -> String {
        match &self.subject {
            Subject::Solved(solution) if self.prints_route => {
                text(|out| solution.draw(out, COLUMNS, &self.puzzle))
            }
            _ => String::new(),
        }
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
