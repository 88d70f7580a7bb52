use std::io::Write;

use fewest::Options;
use fewest_puzzles::text::decode;

use crate::args::JudgeArgs;
use crate::ending::{Ending, Status};
use crate::request::read_input;

pub fn run(args: &JudgeArgs, out: &mut dyn Write) -> Ending {
    let problem = fewest_judge::find(&args.problem)?;
    let (name, bytes) = read_input(args.file.as_deref().unwrap_or("-".as_ref()))?;
    let text = decode(&bytes);
    let input = problem.read(&text).map_err(|error| error.located(&name, &text))?;
    input.solve(&Options::default())?.print(out)?;
    Ok(Status::Done)
}
