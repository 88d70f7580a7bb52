//! The `fewest` command.

fn main() -> std::process::ExitCode {
    fewest_cli::main(std::env::args_os().collect()).into()
}
