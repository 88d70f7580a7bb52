use std::io::Write;

use fewest_puzzles::text::printable;

use crate::args::PuzzleArgs;
use crate::ending::{Ending, Status};
use crate::request::Request;
use crate::terminal::{self, BOLD, styled};
use crate::words;

const MOST_MOVES: usize = 500;

pub fn run(args: &PuzzleArgs, out: &mut dyn Write) -> Ending {
    let (puzzle, out) = (Request::new(args, false)?.load()?, &mut *styled(out));
    let (about, starts) = (puzzle.about(), puzzle.first_starts(9));
    writeln!(out, "{BOLD}{}{BOLD:#}", printable(&about.title))?;
    for (index, start) in starts.iter().enumerate() {
        writeln!(
            out,
            "Start:  {}",
            if index < 8 { printable(&puzzle.write_state(start)) } else { "and more".to_owned() }
        )?;
    }
    writeln!(
        out,
        "Goal:   {}",
        printable(&about.goal.unwrap_or_else(|error| format!("none; {}", error.cause())))
    )?;
    writeln!(
        out,
        "States: {}",
        puzzle.count().as_ref().map_or("not known without a census".to_owned(), words::count)
    )?;
    if let Some(metric) = about.metric {
        writeln!(out, "Metric: {metric}")?;
    }
    terminal::draw(out, starts.iter().take(1).map(|start| (String::new(), puzzle.look(start))))?;
    let moves = puzzle.explain_moves();
    writeln!(out, "\n{BOLD}Moves{BOLD:#}, in order:")?;
    let width = moves.iter().take(MOST_MOVES).map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, effect) in moves.iter().take(MOST_MOVES) {
        writeln!(out, "{}", printable(format!("  {name:width$}  {effect}").trim_end()))?;
    }
    if moves.len() > MOST_MOVES {
        writeln!(out, "  and {} more", words::grouped(moves.len() - MOST_MOVES))?;
    }
    if let Some(rotations) = words::left_out(puzzle.as_ref()) {
        writeln!(out, "Left out: {rotations}")?;
    }
    Ok(Status::Done)
}
