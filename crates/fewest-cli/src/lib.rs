//! The `fewest` command as a library, for its own `main` and for the Python module.
#![allow(missing_docs, reason = "it is no interface for others")]

pub mod args;
mod child;
mod cluster;
mod commands;
mod ending;
pub mod failure;
pub mod files;
mod limits;
mod locale;
mod output;
pub mod picture_file;
mod progress;
mod serve;
mod watchdog;
mod writing;

use std::ffi::OsString;
use std::io::Write;

use args::{Cli, Command};
use clap::Parser;
use clap::error::{ContextKind, ErrorKind};
use fewest_app::Status;

/// Runs the command, once in a process, and returns its exit status. `arguments` begin with its name.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let arguments = args::GIVEN.get_or_init(|| arguments);
    let cli = match Cli::try_parse_from(args::adapted(arguments)) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            let stray = error.get(ContextKind::InvalidArg).map(ToString::to_string);
            if error.kind() == ErrorKind::UnknownArgument && stray.is_some_and(|word| !word.starts_with('-'))
            {
                ending::note("help: put a START, goal or solution of several words in quotes");
            }
            // To a judge system, a checker's status 2 would blame the contestant.
            let is_check = arguments.get(1).is_some_and(|command| command == "check");
            return if is_check && error.use_stderr() {
                commands::check::JUDGE_AT_FAULT
            } else {
                error.exit_code() as u8
            };
        }
    };
    writing::survive_file_size_limit();
    run(cli.command, &mut output::Stdout::buffered())
}

/// Returns the exit status.
fn run(command: Command, out: &mut (dyn Write + Send)) -> u8 {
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
