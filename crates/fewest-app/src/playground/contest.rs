//! Pasted contest input.

use fewest::Options;
use fewest_puzzles::text::message;
use fewest_puzzles::{Error, Source};
use serde_json::{Value, json};

use crate::ending::Failure;

/// The judge's output, and how many cases there are.
pub fn judge(problem: &str, input: &str, options: &Options) -> Result<Value, Failure> {
    let input = fewest_judge::find(problem)?.read(Source::new("INPUT", input))?;
    let output = input.solve(options)?.to_text();
    Ok(json!({ "output": output, "cases": input.cases() }))
}

/// The case with this index, as a puzzle.
pub fn case(problem: &str, input: &str, case: usize) -> Result<Value, Error> {
    let input = fewest_judge::find(problem)?.read(Source::new("INPUT", input))?;
    let scene = input.scene_of(case).ok_or_else(|| Error::new(message!("playground-no-case")))?;
    Ok(json!(scene))
}
