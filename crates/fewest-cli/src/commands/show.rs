use std::io::Write;

use fewest::Options;
use fewest_app::{Status, show};

use crate::args::ShowArgs;
use crate::ending::Ending;
use crate::files::Files;
use crate::output::{columns, styled};

pub fn run(args: &ShowArgs, out: &mut dyn Write) -> Ending {
    let puzzle = Files::default().request(&args.puzzle, false)?.load()?;
    let mut options = Options::default();
    options.max_depth = args.max_depth;
    options.memory = args.memory;
    show::write_text(&mut *styled(out), columns(), &puzzle, &options)?;
    Ok(Status::Done)
}
