//! The library's plain search, over Python's objects.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

/// The first exception. After it no Python code is called, and so the search soon ends.
type Raised = OnceCell<PyErr>;

fn unless_raised<T: Default>(raised: &Raised, work: impl FnOnce() -> PyResult<T>) -> T {
    if raised.get().is_some() {
        return T::default();
    }
    work().unwrap_or_else(|error| {
        let _ = raised.set(error);
        T::default()
    })
}

#[derive(Clone)]
struct HashedObject<'a, 'py> {
    object: Bound<'py, PyAny>,
    hash: isize,
    raised: &'a Raised,
}

impl PartialEq for HashedObject<'_, '_> {
    /// As a `dict` compares its keys.
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object) || unless_raised(self.raised, || self.object.eq(&other.object)))
    }
}

impl Eq for HashedObject<'_, '_> {}

impl Hash for HashedObject<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// A shortest path from `start` to a goal, with both ends, or None if there is none.
///
/// States are any hashable objects. Of several shortest paths it gives the first, in the order of `successors`.
#[pyfunction]
pub fn bfs<'py>(
    start: Bound<'py, PyAny>,
    successors: Bound<'py, PyAny>,
    is_goal: Bound<'py, PyAny>,
) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let raised = Raised::new();
    let node =
        |object: Bound<'py, PyAny>| object.hash().map(|hash| HashedObject { object, hash, raised: &raised });
    let expand = |state: &HashedObject<'_, 'py>| {
        unless_raised(&raised, || {
            successors.py().check_signals()?;
            successors
                .call1((&state.object,))?
                .try_iter()?
                .map(|next| node(next?))
                .collect::<PyResult<Vec<_>>>()
        })
    };
    let arrives = |state: &HashedObject<'_, 'py>| {
        unless_raised(&raised, || is_goal.call1((&state.object,))?.is_truthy()) || raised.get().is_some()
    };
    let path = fewest::bfs(node(start)?, expand, arrives)
        .map(|path| path.into_iter().map(|state| state.object).collect());
    raised.into_inner().map_or(Ok(path), Err)
}
