//! A puzzle's functions, and how their results are read.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyMapping, PyTuple};

use super::stop::OrStop;
use crate::call::InputError;

/// The bound of a state from which no goal can be reached.
pub const DEAD_END: u32 = u32::MAX;
/// A float that is this little above a whole number was meant to be that.
const ROUNDING_ERROR: f64 = 1e-9;

#[derive(FromPyObject)]
pub struct Definition {
    pub start: Py<PyAny>,
    pub moves: Py<PyAny>,
    pub goal: Option<Py<PyAny>>,
    pub is_goal: Option<Py<PyAny>>,
    /// Whether every move is undone by a move.
    pub is_reversible: bool,
    pub predecessors: Option<Py<PyAny>>,
    pub bound: Option<Py<PyAny>>,
}

/// Visits the states that a function has `given`, each with its name if they are a dict's values. An exception stops the search.
#[inline]
pub fn for_each_move<'py>(
    given: &Bound<'py, PyAny>,
    mut visit: impl FnMut(Option<Bound<'py, PyAny>>, Bound<'py, PyAny>),
) {
    if let Ok(states) = given.cast_exact::<PyList>() {
        return states.iter().for_each(|state| visit(None, state));
    }
    if let Ok(named) = given.cast_exact::<PyDict>() {
        return named.iter().for_each(|(name, state)| visit(Some(name), state));
    }
    // Asking for a mapping is slow, so the usual kinds are ruled out first.
    let is_usual = given.is_instance_of::<PyIterator>() || given.is_instance_of::<PyTuple>();
    if !is_usual && let Ok(named) = given.cast::<PyMapping>() {
        for name in named.try_iter().or_stop() {
            let name = name.or_stop();
            let state = named.get_item(&name).or_stop();
            visit(Some(name), state);
        }
        return;
    }
    let help = "Return a list of the next states, or a dict from each move's name to its state.";
    for state in given.try_iter().map_err(|error| with_help(given.py(), error, help)).or_stop() {
        visit(None, state.or_stop());
    }
}

#[inline]
pub fn hash_of(state: &Bound<'_, PyAny>) -> PyResult<isize> {
    let help = "A state must be hashable: use a tuple for a list, and a frozenset for a set.";
    state.hash().map_err(|error| with_help(state.py(), error, help))
}

/// Adds how to mend it, if it is a `TypeError`.
#[cold]
fn with_help(py: Python<'_>, error: PyErr, help: &str) -> PyErr {
    if error.is_instance_of::<PyTypeError>(py) {
        error.add_note(py, help).err().unwrap_or(error)
    } else {
        error
    }
}

/// Moves are whole, so a fraction is rounded up.
pub fn read_bound(given: &Bound<'_, PyAny>, state: &Bound<'_, PyAny>) -> PyResult<u32> {
    let Some(bound) = given.extract::<f64>().ok().filter(|bound| !bound.is_nan()) else {
        return Err(InputError::new_err(format!("`bound` gave {given:?} for {state:?}, which is no number")));
    };
    // The cast makes 0 of a number below that, and a dead end of one that no search could pass.
    Ok((bound - ROUNDING_ERROR).ceil() as u32)
}
