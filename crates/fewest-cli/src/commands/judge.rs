use std::io::Write;

use fewest::Options;
use fewest_app::Status;

use crate::args::JudgeArgs;
use crate::ending::Ending;
use crate::files::Files;

pub fn run(args: &JudgeArgs, out: &mut dyn Write) -> Ending {
    let problem = Files::default().problem(&args.problem)?;
    let input = problem.read(Files::default().input(args.file.as_deref().unwrap_or("-".as_ref()))?)?;
    input.solve(&Options::default())?.print(out)?;
    Ok(Status::Done)
}
