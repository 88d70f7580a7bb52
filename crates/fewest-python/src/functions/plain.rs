//! The library's plain searches, over Python's objects.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

use super::definition::{for_each_move, hash_of};
use super::stop::{OrStop, stoppable};
use crate::call::raise;

/// An object as a `dict` takes its keys. Comparing two may stop the search.
struct Key {
    object: Py<PyAny>,
    hash: isize,
}

impl Key {
    #[inline]
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: hash_of(&object)?, object: object.unbind() })
    }
}

impl Clone for Key {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), hash: self.hash }
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || Python::attach(|py| self.object.bind(py).eq(&other.object).or_stop()))
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// A shortest path from `start` to a goal, with both ends, or None if there is none.
///
/// States are any hashable objects. Of several shortest paths it gives the first, in the order of `successors`.
/// Unlike `puzzle`, it takes the keys of a dict that `successors` gives.
#[pyfunction]
pub fn bfs<'py>(
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    is_goal: Bound<'py, PyAny>,
) -> PyResult<Option<Vec<Py<PyAny>>>> {
    let successors_of = |state: &Key| -> PyResult<Vec<Key>> {
        successors.py().check_signals()?;
        successors.call1((&state.object,))?.try_iter()?.map(|next| Key::new(next?)).collect()
    };
    let expand = |state: &Key| successors_of(state).or_stop();
    let arrives =
        |state: &Key| is_goal.call1((&state.object,)).and_then(|answer| answer.is_truthy()).or_stop();
    let start = Key::new(start)?;
    let path = stoppable(|| fewest::bfs(start, expand, arrives))?.map_err(raise)?;
    Ok(path.map(|path| path.into_iter().map(|state| state.object).collect()))
}

/// States with their distances, nearest first.
#[pyclass(module = "fewest._native")]
pub struct Reach {
    /// `None` after the last, and after an exception.
    states: Option<Box<dyn Iterator<Item = (Key, usize)> + Send + Sync>>,
}

#[pymethods]
impl Reach {
    #[new]
    fn new(start: Bound<'_, PyAny>, moves: Py<PyAny>) -> PyResult<Self> {
        let expand = move |state: &Key| {
            Python::attach(|py| {
                py.check_signals().or_stop();
                let mut successors = Vec::new();
                let given = moves.bind(py).call1((&state.object,)).or_stop();
                for_each_move(&given, |_, next| successors.push(Key::new(next).or_stop()));
                successors
            })
        };
        Ok(Self { states: Some(Box::new(fewest::reach(Key::new(start)?, expand))) })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<(Py<PyAny>, usize)>> {
        let Some(mut states) = self.states.take() else { return Ok(None) };
        let Some((state, distance)) = stoppable(|| states.next())?.map_err(raise)? else { return Ok(None) };
        self.states = Some(states);
        Ok(Some((state.object, distance)))
    }
}
