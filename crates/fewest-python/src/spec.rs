//! A puzzle as Python names it, and what has been loaded of it.

use fewest_app::request::Key;
use fewest_app::{Loaded, Recent};
use fewest_puzzles::{Generator, Generators, PuzzleFile};
use pyo3::prelude::*;

use crate::call::raise;

/// What a program gives in place of a file.
#[derive(FromPyObject)]
enum Definition {
    Rules(String),
    /// The piece in each slot of the start, and each move's alias, name and array.
    Arrays(Vec<u32>, Vec<(String, String, Vec<i64>)>),
}

#[pyclass(frozen, module = "fewest._native")]
pub struct Spec {
    pub name: String,
    pub file: Option<PuzzleFile>,
    /// Pieces that the goal leaves open are alike in this one, so it cannot serve a census.
    pub for_solving: Recent<Key, Loaded>,
    pub whole: Recent<Key, Loaded>,
}

#[pymethods]
impl Spec {
    #[new]
    fn new(name: String, definition: Option<Definition>) -> PyResult<Self> {
        let (file, name) = match definition {
            None => (None, name),
            // The ending picks the reader. No message names it.
            Some(Definition::Rules(text)) => (Some(PuzzleFile::new(&name, text.into())), name + ".toml"),
            Some(Definition::Arrays(start, moves)) => {
                let generators = Generators::new(start, moves.into_iter().map(generator).collect());
                (Some(PuzzleFile::of_arrays(&name, generators.map_err(raise)?)), name)
            }
        };
        Ok(Self { name, file, for_solving: Recent::default(), whole: Recent::default() })
    }
}

fn generator((alias, name, sources): (String, String, Vec<i64>)) -> Generator {
    // A number below 0 is refused like any other that is no slot.
    let sources = sources.into_iter().map(|slot| slot.try_into().unwrap_or(usize::MAX)).collect();
    Generator { alias, name, sources }
}

/// Those by which a sequence finds the move with this `name`.
#[pyfunction]
pub fn words_of(name: &str) -> Vec<&str> {
    fewest_puzzles::text::words(name).collect()
}
