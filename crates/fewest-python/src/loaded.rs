//! What Python holds on to: a puzzle, some of its states, and what a picture of an answer shows.

use std::sync::{Arc, Mutex};

use fewest::{Limit, Options, Outcome};
use fewest_app::picture::{Form, Subject, state_svg};
use fewest_cli::args::Command;
use fewest_cli::ending::Failure;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::{AnyPuzzle, AnyState, DistanceTable, Error, Source};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::call::{Call, another_command, raise};

pub type Shared = Arc<AnyPuzzle>;
type BoxedTable<'a> = Box<DistanceTable<'a>>;

/// A table is worth its time if the puzzle has at most this many states for each that is asked about.
const STATES_PER_QUESTION: f64 = 1e6;
/// Between two looks for Ctrl-C.
const LOOKED_UP_TOGETHER: usize = 1 << 16;

self_cell::self_cell! {
    struct Tabled {
        owner: Shared,
        #[covariant]
        dependent: BoxedTable,
    }
}

/// A puzzle, and once that has been built, its table of distances.
#[pyclass(frozen, module = "fewest._native")]
pub struct Loaded {
    puzzle: Shared,
    table: Mutex<Option<Tabled>>,
}

#[pymethods]
impl Loaded {
    /// The puzzle of a call of `census`.
    #[new]
    fn new(py: Python<'_>, call: &Call) -> PyResult<Self> {
        let Command::Census(args) = &call.command else { return Err(another_command()) };
        let puzzle =
            call.run(py, Options::default(), |_| Ok(call.request(&args.puzzle, false)?.load()?))?;
        Ok(Self { puzzle: puzzle.into(), table: Mutex::default() })
    }

    fn title(&self) -> String {
        self.puzzle.about().title
    }

    fn start(&self) -> States {
        self.states(self.puzzle.first_starts(1))
    }

    fn read_texts(&self, texts: Vec<String>) -> PyResult<States> {
        let states = texts.into_iter().map(|text| self.puzzle.read_state(Source::new("state", text).span()));
        Ok(self.states(states.collect::<Result<_, _>>().map_err(raise)?))
    }

    fn read_rows(&self, py: Python<'_>, rows: PyBuffer<i32>) -> PyResult<States> {
        let width = rows.shape().last().copied().unwrap_or(0).max(1);
        let numbers = rows.to_vec(py)?;
        let states = py.detach(|| self.puzzle.with_values(&numbers, width)).map_err(|row| {
            let start = self.puzzle.values(&self.puzzle.first_starts(1)[0]);
            let form = if start.is_empty() {
                "its states are text".to_owned()
            } else {
                format!("its start is {start:?}")
            };
            raise(
                Error::new(format!(
                    "row {row}, {:?}, is no state of this puzzle",
                    &numbers[row * width..][..width]
                ))
                .help(form),
            )
        })?;
        Ok(self.states(states))
    }

    /// As 64-bit numbers, where -1 is no way. The call is one of `census`, for its options.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        call: &Call,
        states: &States,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let Command::Census(args) = &call.command else { return Err(another_command()) };
        self.puzzle.about().goal.map_err(raise)?;
        let distances =
            call.run(py, args.search.options(None), |options| Ok(self.measure(&states.states, options)?))?;
        let numbers = distances.into_iter().map(|distance| distance.map_or(-1, |distance| distance as i64));
        Ok(PyByteArray::new(py, &numbers.flat_map(i64::to_ne_bytes).collect::<Vec<_>>()))
    }
}

impl Loaded {
    fn states(&self, states: Vec<AnyState>) -> States {
        States { puzzle: Arc::clone(&self.puzzle), states }
    }

    fn measure(&self, states: &[AnyState], options: &Options) -> Result<Vec<Option<u64>>, Limit> {
        let mut table = self.table.lock().expect("no thread panicked");
        let size = self.puzzle.count().map_or(0.0, |count| count.approximate());
        if table.is_none() && size <= STATES_PER_QUESTION * states.len() as f64 {
            match Tabled::try_new(Arc::clone(&self.puzzle), |puzzle| puzzle.distance_table(options)) {
                Err(Limit::Memory { .. } | Limit::States { .. }) => {}
                built => *table = Some(built?),
            }
        }
        let mut distances = Vec::with_capacity(states.len());
        for states in states.chunks(LOOKED_UP_TOGETHER) {
            if options.cancel.as_ref().is_some_and(fewest::Cancel::is_cancelled) {
                return Err(Limit::Cancelled);
            }
            distances.extend(
                table
                    .as_ref()
                    .map_or_else(|| vec![None; states.len()], |table| table.borrow_dependent()(states)),
            );
        }
        // A table from the starts does not know the states that those cannot reach.
        if table.is_none() || self.puzzle.space().knows_no_way_back() {
            self.solve_unknown(states, &mut distances, options)?;
        }
        Ok(distances)
    }

    fn solve_unknown(
        &self,
        states: &[AnyState],
        distances: &mut [Option<u64>],
        options: &Options,
    ) -> Result<(), Limit> {
        let (unknown, distances): (Vec<_>, Vec<_>) =
            states.iter().cloned().zip(distances).filter(|(_, distance)| distance.is_none()).unzip();
        let mut distances = distances.into_iter();
        let mut ending = Ok(());
        self.puzzle.solve_each(&unknown, options, &mut |outcome| {
            let distance = distances.next().expect("each start has one outcome");
            match outcome {
                Outcome::Solved(route) => *distance = Some(route.moves.len() as u64),
                Outcome::Unsolvable(_) => {}
                Outcome::Limit { limit, .. } => {
                    ending = Err(limit);
                    return std::ops::ControlFlow::Break(());
                }
            }
            std::ops::ControlFlow::Continue(())
        });
        ending
    }
}

/// Some states of one puzzle.
#[pyclass(frozen, module = "fewest._native")]
pub struct States {
    pub puzzle: Shared,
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
        (PyByteArray::new(py, &bytes), self.puzzle.values(&self.puzzle.first_starts(1)[0]).len())
    }
}

/// An answer, as far as a picture shows it.
#[pyclass(frozen, module = "fewest._native")]
pub struct Drawing {
    pub puzzle: Shared,
    pub subject: Subject,
}

#[pymethods]
impl Drawing {
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        let picture = py
            .detach(|| Form::Svg.draw(&self.subject, self.puzzle.as_ref(), &Options::default()))
            .map_err(raise)?;
        Ok(String::from_utf8_lossy(&picture.bytes).into_owned())
    }

    /// Those along a solution.
    fn states(&self) -> States {
        let states = if let Subject::Solved(route) = &self.subject {
            self.puzzle.states_along(route).collect()
        } else {
            Vec::new()
        };
        States { puzzle: Arc::clone(&self.puzzle), states }
    }
}

impl Drawing {
    /// What a limit has cut short is drawn all the same.
    pub fn save(&self, file: Option<&PictureFile>, options: &Options) -> Result<(), Failure> {
        let Some(file) = file else { return Ok(()) };
        let mut options = options.clone();
        options.time_limit = None;
        file.write(&file.form.draw(&self.subject, self.puzzle.as_ref(), &options)?.bytes)
    }
}
