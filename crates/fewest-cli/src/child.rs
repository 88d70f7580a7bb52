//! Runs the user's program on one input, within limits.
//!
//! Its three streams are temporary files and not pipes, so nothing can block: not a program that
//! never reads, nor one that leaves a process behind with the streams open.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use fewest_judge::stress::{Failure, Ran};
use fewest_puzzles::text::{Source, printable};

/// The most that a program may print on either stream.
pub const MAX_OUTPUT: u64 = 32 << 20;

/// An error means that the program could not be run at all.
pub fn run(
    command: &[OsString],
    input: &str,
    timeout: Duration,
    must_stop: impl Fn() -> bool,
) -> io::Result<Ran> {
    let [mut stdin, stdout, stderr] = [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut launch = Command::new(&command[0]);
    launch.args(&command[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (mut family, began) = (Family::start(&mut launch)?, Instant::now());
    let status = loop {
        let status = family.0.try_wait()?;
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > MAX_OUTPUT {
            return Ok(Ran::Failed(Failure::Flooded));
        }
        match status {
            Some(status) => break status,
            None if began.elapsed() > timeout => return Ok(Ran::Failed(Failure::TimedOut)),
            None if must_stop() => return Ok(Ran::Stopped),
            None => std::thread::sleep(
                (began.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
            ),
        }
    };
    drop(family);
    if status.success() {
        return Ok(Ran::Finished(contents(stdout)?.span().to_string()));
    }
    let complaint = contents(stderr)?;
    let last_words = complaint
        .span()
        .lines()
        .last()
        .map(|line| format!(": {}", printable(&line.chars().take(300).collect::<String>())));
    Ok(Ran::Failed(Failure::Crashed(describe(status) + &last_words.unwrap_or_default())))
}

fn contents(mut file: File) -> io::Result<Source> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(Source::decode("output", bytes))
}

fn describe(status: ExitStatus) -> String {
    status.code().map_or_else(|| status.to_string(), |code| format!("exit status {code}"))
}

/// A program and whatever it starts. Dropping it ends them all.
struct Family(Child);

impl Family {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Descendants that leave the group become our children when their parents die.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        command.spawn().map(Self)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
        #[cfg(target_os = "linux")]
        while let Some(orphan) = first_child() {
            let _ = rustix::process::kill_process(orphan, rustix::process::Signal::KILL);
            if rustix::process::waitpid(Some(orphan), rustix::process::WaitOptions::empty()).is_err() {
                break;
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn first_child() -> Option<rustix::process::Pid> {
    let children =
        std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id())).ok()?;
    rustix::process::Pid::from_raw(children.split_whitespace().next()?.parse().ok()?)
}
