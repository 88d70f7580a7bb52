use std::io::Write;

use fewest::Options;

use crate::args::JudgeArgs;
use crate::ending::{Ending, Status};
use crate::files;

pub fn run(args: &JudgeArgs, out: &mut dyn Write) -> Ending {
    let problem = fewest_judge::find(&args.problem)?;
    let input = problem.read(files::input(args.file.as_deref().unwrap_or("-".as_ref()))?)?;
    input.solve(&Options::default())?.print(out)?;
    Ok(Status::Done)
}
