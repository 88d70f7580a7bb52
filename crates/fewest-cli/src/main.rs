//! The `fewest` command.

mod args;
mod child;
mod cluster;
mod commands;
mod ending;
mod files;
mod limits;
mod output;
mod picture_file;
mod progress;
mod serve;
mod watchdog;

use std::io::Write;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use fewest_app::Status;

fn main() -> ExitCode {
    let cli = match Cli::try_parse_from(args::given()) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            let stray = error.get(ContextKind::InvalidArg).map(ToString::to_string);
            if error.kind() == ErrorKind::UnknownArgument && stray.is_some_and(|word| !word.starts_with('-'))
            {
                ending::note("help: put a START, goal or solution of several words in quotes");
            }
            // To a judge system, a checker's status 2 would blame the contestant.
            let is_check = std::env::args_os().nth(1).is_some_and(|command| command == "check");
            return ExitCode::from(if is_check && error.use_stderr() {
                commands::check::JUDGE_AT_FAULT
            } else {
                error.exit_code() as u8
            });
        }
    };
    output::survive_file_size_limit();
    ExitCode::from(run(cli.command, &mut output::Stdout::buffered()))
}

/// Returns the exit status.
fn run(command: Command, out: &mut dyn Write) -> u8 {
    let ending = match command {
        Command::List { about } => {
            let out = &mut *output::styled(out);
            let written = match about {
                Some(about) => fewest_app::list::write_problems(out, &about),
                None => fewest_app::list::write_text(out),
            };
            written.map(|()| Status::Done).map_err(Into::into)
        }
        Command::Solve(args) => commands::solve::run(&args, out),
        Command::Census(args) => commands::census::run(&args, out),
        Command::Scramble(args) => commands::scramble::run(&args, out),
        Command::Verify(args) => commands::verify::run(&args, out),
        Command::Show(args) => commands::show::run(&args, out),
        Command::Judge(args) => commands::judge::run(&args, out),
        // A checker has testlib's statuses, and not ours.
        Command::Check(args) => return commands::check::run(&args),
        Command::Gen(args) => commands::generate::run(&args, out),
        Command::Stress(args) => commands::stress::run(&args, out),
        Command::Serve(args) => serve::run(&args, out),
        Command::Completions { shell } => commands::manual::completions(shell, out),
        Command::Man { folder } => commands::manual::man(folder.as_deref(), out),
    };
    ending::conclude(ending, out) as u8
}
