use std::io::Write;

use crate::args::VerifyArgs;
use crate::ending::Ending;
use crate::files::Files;
use crate::limits::Limits;
use crate::output::json_line;
use crate::progress::Meter;
use crate::watchdog::{SharedOut, only_an_error, overseen, within};

pub fn run(args: &VerifyArgs, out: &mut (dyn Write + Send)) -> Ending {
    let mut limits = Limits::new(args.search.options(None));
    let files = Files { memory: limits.most_resident() };
    let (puzzle, attempt) = within(&limits, &only_an_error, || {
        let puzzle = args.adjust.add_to(files.request(&args.puzzle, true)?).load_with_goal()?;
        let attempt = puzzle.attempt(None, files.text_or_file("--solution", &args.solution)?.span())?;
        Ok((puzzle, attempt))
    })?;
    limits.heed_interrupts();
    let mut options = limits.remaining();
    let meter = Meter::start(&mut options, || None);
    let search = || puzzle.verify(None, &attempt, options);
    let verdict = overseen(&limits, &SharedOut::new(out), &only_an_error, search);
    drop(meter);
    if args.search.json {
        json_line(out, &verdict)?;
    } else {
        verdict.write_text(out)?;
    }
    Ok(verdict.status())
}
