//! Random states, and random walks.

use std::time::Instant;

use fewest_app::scramble::Question;
use fewest_cli::args::{MOST_SCRAMBLES, new_seed};
use fewest_puzzles::{AnyPuzzle, AnyState, RandomRows, RandomWalks, scramble};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays;
use crate::call::{Call, InputError, is_cancelled, raise, require_time};
use crate::keywords::Keywords;
use crate::reply::json;
use crate::room::Room;
use crate::spec::Spec;
use crate::states::States;

/// A state that is only text takes about this much in the end, since NumPy gives each letter four bytes.
const BYTES_PER_LETTER: usize = 8;

/// An array; or states that Python makes one of.
#[derive(IntoPyObject)]
pub enum Drawn<'py> {
    Rows(Bound<'py, PyAny>),
    States(States),
}

fn seed(keywords: &Keywords<'_>) -> PyResult<u64> {
    Ok(keywords.any_number("seed")?.unwrap_or_else(new_seed))
}

fn question(keywords: &Keywords<'_>) -> PyResult<Question> {
    Ok(Question {
        count: keywords.number("count", 1..=MOST_SCRAMBLES)?.unwrap_or(1) as usize,
        seed: seed(keywords)?,
        distance: keywords.any_number("distance")?,
    })
}

/// An array of `count` rows, within the limits of `call`.
fn rows<'py>(
    py: Python<'py>,
    call: &Call<'_>,
    [count, width]: [usize; 2],
    mut fill: impl FnMut(&mut [i32]) + Send,
) -> PyResult<Drawn<'py>> {
    let began = Instant::now();
    let options = &call.options;
    Room::new(options).require(count, width * size_of::<i32>()).map_err(raise)?;
    let array =
        arrays::of_rows(py, [count, width], &mut |rows| require_time(began, options).map(|()| fill(rows)))?;
    Ok(Drawn::Rows(array))
}

/// The states, and with `json` their lines.
#[pyfunction(name = "scramble")]
pub fn draw(py: Python<'_>, spec: &Spec, keywords: &Bound<'_, PyDict>) -> PyResult<(States, Vec<String>)> {
    let keywords = Keywords::new(keywords)?;
    let question = question(&keywords)?;
    let with_lines = keywords.flag("json")?;
    let call = Call::new(spec, keywords)?;
    call.run(py, |options| {
        let puzzle = call.load(&call.request(false)?, true)?;
        let mut states = Vec::new();
        let mut lines = Vec::new();
        puzzle.scramble(question, with_lines, options, &mut |scramble| {
            lines.extend(with_lines.then(|| json(&scramble)));
            states.push(scramble.state);
            !is_cancelled(options)
        })?;
        Ok((States { puzzle: AnyPuzzle::clone(&puzzle), states }, lines))
    })
}

#[pyfunction]
pub fn sample<'py>(py: Python<'py>, spec: &Spec, keywords: &Bound<'_, PyDict>) -> PyResult<Drawn<'py>> {
    let keywords = Keywords::new(keywords)?;
    let question = question(&keywords)?;
    let call = Call::new(spec, keywords)?;
    let puzzle = call.run(py, |_| call.load(&call.request(false)?, true))?;
    let puzzle = AnyPuzzle::clone(&puzzle);
    if question.distance.is_none()
        && let Some(mut random) = py.detach(|| RandomRows::new(&puzzle, question.seed))
    {
        return rows(py, &call, [question.count, puzzle.width()], |rows| random.fill(rows));
    }
    let mut states = Vec::new();
    call.run(py, |options| {
        Ok(scramble::draw(&puzzle, question, options, &mut |state| {
            states.push(state);
            !is_cancelled(options)
        })?)
    })?;
    Ok(Drawn::States(States { puzzle, states }))
}

/// The states of all the walks, one after another.
#[pyfunction]
pub fn random_walks<'py>(py: Python<'py>, spec: &Spec, keywords: &Bound<'_, PyDict>) -> PyResult<Drawn<'py>> {
    let keywords = Keywords::new(keywords)?;
    let count = keywords.number("count", 1..=u32::MAX)?;
    let length = keywords.number("length", 0..=u32::MAX)?;
    let (Some(count), Some(length)) = (count, length) else {
        return Err(InputError::new_err("`count` and `length` must be whole numbers"));
    };
    let total = (count as usize).saturating_mul(length as usize + 1);
    let seed = seed(&keywords)?;
    let call = Call::new(spec, keywords)?;
    let puzzle = call.run(py, |_| call.load(&call.request(false)?, false))?;
    let mut walks = RandomWalks::new(&puzzle, count as usize, length as usize, seed);
    if puzzle.width() > 0 {
        return rows(py, &call, [total, puzzle.width()], |rows| walks.fill(rows));
    }

    let letters = puzzle.write_state(&puzzle.search().start()).len();
    let bytes_each = size_of::<AnyState>() + letters * BYTES_PER_LETTER;
    Room::new(&call.options).require(total, bytes_each).map_err(raise)?;
    let began = Instant::now();
    let states = call.run(py, |options| {
        let states = walks.map(|state| require_time(began, options).map(|()| state));
        Ok(states.collect::<Result<_, _>>()?)
    })?;
    Ok(Drawn::States(States { puzzle: AnyPuzzle::clone(&puzzle), states }))
}
