use std::io::Write;
use std::ops::ControlFlow;

use fewest_app::distances::{CellDistances, StateDistance};
use fewest_app::{Loaded, Status};

use crate::args::CensusArgs;
use crate::ending::Ending;
use crate::failure::Failure;
use crate::limits::Limits;
use crate::output::{Stdout, json_line};
use crate::watchdog::{SharedOut, only_an_error, overseen};

pub fn print(args: &CensusArgs, puzzle: &Loaded, limits: &Limits, out: &mut (dyn Write + Send)) -> Ending {
    let shared = SharedOut::new(out);
    overseen(limits, &shared, &only_an_error, || list(args, puzzle, limits, &shared))
}

fn list(args: &CensusArgs, puzzle: &Loaded, limits: &Limits, shared: &SharedOut<'_>) -> Ending {
    let options = limits.remaining();
    if let Some(grid) = puzzle.search().grid().filter(|_| !args.search.json) {
        CellDistances::of(puzzle, grid, args.to_goal, &options)?.write_text(&mut **shared.lock())?;
        return Ok(Status::Done);
    }
    let print = |entry: StateDistance| -> Result<(), Failure> {
        limits.check()?;
        let out = &mut **shared.lock();
        Ok(if args.search.json { json_line(out, &entry) } else { entry.write_text(out) }?)
    };
    let mut printed = Ok(());
    puzzle.list_distances(args.to_goal, &options, &mut |entry| {
        printed = print(entry);
        if printed.is_ok() && !Stdout::is_closed() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    printed.map(|()| Status::Done)
}
