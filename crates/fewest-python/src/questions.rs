//! `census`, `verify` and `distances`.

use fewest_app::census;
use fewest_cli::args::MOST_DEEPEST;
use fewest_cli::files::Files;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::AnyPuzzle;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::call::Call;
use crate::keywords::Keywords;
use crate::reader::Reader;
use crate::reply::{COLUMNS, Reply, json, text};
use crate::spec::Spec;
use crate::states::{Drawing, States};

/// With the deepest states.
#[pyfunction(name = "census")]
pub fn count(py: Python<'_>, spec: &Spec, keywords: &Bound<'_, PyDict>) -> PyResult<(Reply, States)> {
    let keywords = Keywords::new(keywords)?;
    keywords.forbid_together("to_goal", &["work_dir"])?;
    let deepest = keywords.number("deepest", 0..=MOST_DEEPEST)?.unwrap_or(0) as usize;
    let to_goal = keywords.flag("to_goal")?;
    let folder = keywords.path("work_dir")?;
    let picture = keywords.path("picture")?;
    let max_depth = keywords.any_number("max_depth")?;
    let mut call = Call::new(spec, keywords)?;
    call.options.max_depth = max_depth;
    call.run(py, |options| {
        let picture = PictureFile::new(picture.as_deref(), &spec.name)?;
        let request = call.request(false)?;
        let puzzle = call.load(&request, to_goal)?;
        let place = folder.as_deref().map(|folder| request.workplace(&puzzle, Some(folder)));
        let report = puzzle.census(&census::Question { deepest, to_goal, place }, options);
        if let Some(refusal) = report.refusal() {
            return Err(refusal.clone().into());
        }
        let lines = vec![json(&report)];
        let text = text(|out| report.write_text(out, COLUMNS));
        let deepest = States { puzzle: AnyPuzzle::clone(&puzzle), states: report.deepest().to_vec() };
        let drawing = Drawing {
            puzzle: AnyPuzzle::clone(&puzzle),
            subject: report.into_subject(),
            prints_route: false,
        };
        drawing.save(picture.as_ref(), options)?;
        Ok((Reply { lines, text, drawing }, deepest))
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, spec: &Spec, keywords: &Bound<'_, PyDict>, solution: &str) -> PyResult<String> {
    let keywords = Keywords::new(keywords)?;
    let adjust = keywords.adjust()?;
    let call = Call::new(spec, keywords)?;
    call.run(py, |options| {
        let (puzzle, start) = call.load_for_solving(&adjust.add_to(call.request(true)?))?;
        let attempt =
            puzzle.attempt(start.as_ref(), Files::default().text_or_file("--solution", solution)?.span())?;
        Ok(json(&puzzle.verify(start.as_ref(), &attempt, options.clone())))
    })
}

/// As 64-bit numbers, where -1 is no way. `reader` has read the states.
#[pyfunction]
pub fn distances<'py>(
    py: Python<'py>,
    spec: &Spec,
    keywords: &Bound<'_, PyDict>,
    reader: &Reader,
    states: &States,
) -> PyResult<Bound<'py, PyByteArray>> {
    let Reader(puzzle) = reader;
    let distances = Call::new(spec, Keywords::new(keywords)?)?.run(py, |options| {
        puzzle.about().goal?;
        Ok(puzzle.distances_to_goal(&states.states, options)?)
    })?;
    let numbers = distances.into_iter().map(|distance| distance.map_or(-1, |distance| distance as i64));
    Ok(PyByteArray::new(py, &numbers.flat_map(i64::to_ne_bytes).collect::<Vec<_>>()))
}
