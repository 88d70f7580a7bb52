//! A puzzle as Python names it, and what has been loaded of it.

use fewest_app::request::Key;
use fewest_app::{Loaded, Recent};
use fewest_puzzles::{Generators, PuzzleFile};
use pyo3::prelude::*;

use crate::call::raise;

/// The piece in each slot of the start, and each move with its name.
type Arrays = (Vec<u32>, Vec<(String, Vec<i64>)>);

#[pyclass(frozen, module = "fewest._native")]
pub struct Spec {
    pub name: String,
    pub arrays: Option<PuzzleFile>,
    /// Pieces that the goal leaves open are alike in this one, so it cannot serve a census.
    pub for_solving: Recent<Key, Loaded>,
    pub whole: Recent<Key, Loaded>,
}

#[pymethods]
impl Spec {
    #[new]
    fn new(name: String, arrays: Option<Arrays>) -> PyResult<Self> {
        let arrays =
            arrays.map(generators).transpose()?.map(|generators| PuzzleFile::of_arrays(&name, generators));
        Ok(Self { name, arrays, for_solving: Recent::default(), whole: Recent::default() })
    }
}

fn generators((start, moves): Arrays) -> PyResult<Generators> {
    // A number below 0 is refused like any other that is no slot.
    let slots =
        |sources: Vec<i64>| sources.into_iter().map(|slot| slot.try_into().unwrap_or(usize::MAX)).collect();
    let moves = moves.into_iter().map(|(name, sources)| (name, slots(sources)));
    Generators::new(start, moves.collect()).map_err(raise)
}
