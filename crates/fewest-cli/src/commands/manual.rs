use std::io::Write;
use std::path::Path;

use clap::CommandFactory;

use fewest_app::Status;

use crate::args::Cli;
use crate::ending::Ending;
use crate::failure::Failure;

pub fn completions(shell: clap_complete::Shell, out: &mut dyn Write) -> Ending {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fewest", &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}

pub fn man(folder: Option<&Path>, out: &mut dyn Write) -> Ending {
    match folder {
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .map_err(|error| Failure::writing(folder, &error))?,
        None => clap_mangen::Man::new(Cli::command()).render(out)?,
    }
    Ok(Status::Done)
}
