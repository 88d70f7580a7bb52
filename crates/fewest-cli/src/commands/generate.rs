use std::io::Write;

use fewest::Options;
use fewest_app::Status;
use fewest_app::words::amount;
use fewest_judge::stress::size_for;
use fewest_puzzles::Error;
use fewest_puzzles::text::message;

use crate::args::GenArgs;
use crate::ending::{Ending, note};
use crate::failure::Failure;
use crate::files::Files;
use crate::writing::create_together;

pub fn run(args: &GenArgs, out: &mut dyn Write) -> Ending {
    let problem = Files::default().problem(&args.problem)?;
    let Some(folder) = &args.suite else {
        out.write_all(problem.generate(args.seed, args.size)?.as_bytes())?;
        return Ok(Status::Done);
    };
    let digits = args.count.to_string().len().max(2);
    let pair =
        |index: u32| ["in", "out"].map(|ending| folder.join(format!("{:0digits$}.{ending}", index + 1)));
    if let Some(taken) = (0..args.count).flat_map(pair).find(|path| path.exists()) {
        return Err(Error::new(message!("suite-exists", path = taken.to_string_lossy()))
            .help(message!("suite-elsewhere"))
            .into());
    }
    std::fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
    for index in 0..args.count {
        let input = problem.generate(
            args.seed.wrapping_add(index as u64),
            Some(args.size.unwrap_or(size_for(index, args.count))),
        )?;
        let output = problem.read(&input)?.solve(&Options::default())?.to_text();
        let [input_path, answer_path] = pair(index);
        create_together(&[(&input_path, input.as_bytes()), (&answer_path, output.as_bytes())])?;
    }
    note(format_args!("Wrote {} to {}", amount(args.count, "test"), folder.display()));
    Ok(Status::Done)
}
