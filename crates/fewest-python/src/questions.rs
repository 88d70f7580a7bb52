//! The commands that answer questions about a puzzle.

use std::sync::Arc;

use fewest_app::{Status, census, scramble, verify};
use fewest_cli::args::Command;
use fewest_cli::files::Files;
use fewest_cli::picture_file::PictureFile;
use pyo3::prelude::*;

use crate::call::{Call, another_command};
use crate::loaded::{Drawing, Shared, States};
use crate::reply::{COLUMNS, Reply, json, text};

#[pyfunction]
pub fn solve(py: Python<'_>, call: &Call, starts: Option<String>) -> PyResult<(Vec<Reply>, bool)> {
    let Command::Solve(args) = &call.command else { return Err(another_command()) };
    call.run(py, args.search.options(args.max_depth), |options| {
        crate::solving::run(call, args, starts, options)
    })
}

#[pyfunction(name = "census")]
pub fn count(py: Python<'_>, call: &Call) -> PyResult<Reply> {
    let Command::Census(args) = &call.command else { return Err(another_command()) };
    call.run(py, args.search.options(args.max_depth), |options| {
        let picture = PictureFile::new(args.picture.as_deref(), &args.puzzle.puzzle)?;
        let request = call.request(&args.puzzle, false)?;
        let puzzle: Shared = if args.to_goal { request.load_with_goal() } else { request.load() }?.into();
        let place = args.work_dir.as_deref().map(|folder| request.workplace(puzzle.as_ref(), Some(folder)));
        let question = census::Question { deepest: args.deepest as usize, to_goal: args.to_goal, place };
        let report = census::run(puzzle.as_ref(), &question, options);
        if let (Status::BadInput, Some(refusal)) = (report.status(), &report.limit) {
            return Err(refusal.clone().into());
        }
        let (line, text) = (json(&report), text(|out| report.write_text(out, COLUMNS)));
        let drawing = Drawing { puzzle: Arc::clone(&puzzle), subject: report.into_subject() };
        drawing.save(picture.as_ref(), options)?;
        Ok((vec![line], text, drawing))
    })
}

#[pyfunction(name = "verify")]
pub fn check(py: Python<'_>, call: &Call) -> PyResult<String> {
    let Command::Verify(args) = &call.command else { return Err(another_command()) };
    call.run(py, args.search.options(None), |options| {
        let puzzle = call.request(&args.puzzle, true)?.load_with_goal()?;
        let moves = puzzle.read_moves(Files::default().text_or_file("--solution", &args.solution)?.span())?;
        Ok(json(&verify::run(puzzle.as_ref(), &moves, options.clone())))
    })
}

/// The states, and with `--json` their lines.
#[pyfunction(name = "scramble")]
pub fn draw(py: Python<'_>, call: &Call) -> PyResult<(States, Vec<String>)> {
    let Command::Scramble(args) = &call.command else { return Err(another_command()) };
    call.run(py, args.search.options(None), |options| {
        let puzzle: Shared = call.request(&args.puzzle, false)?.load_with_goal()?.into();
        let (mut states, mut lines) = (Vec::new(), Vec::new());
        scramble::run(puzzle.as_ref(), args.question(), args.search.json, options, &mut |scramble| {
            lines.extend(args.search.json.then(|| json(&scramble)));
            states.push(scramble.state);
            !options.cancel.as_ref().is_some_and(fewest::Cancel::is_cancelled)
        })?;
        Ok((States { puzzle, states }, lines))
    })
}
