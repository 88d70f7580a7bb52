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
use fewest_puzzles::text::{Error, Message, Source, message, printable};
#[cfg(unix)]
use rustix::process::{self, Pid, Signal};

/// The most that a program may print on either stream.
pub const MAX_OUTPUT: u64 = 32 << 20;
const LONGEST_COMPLAINT: usize = 300;

/// How a command ended.
pub struct Exit {
    pub ran: Ran<Vec<u8>>,
    /// Its exit status, if it chose one.
    pub code: Option<i32>,
    /// The last line of its standard error.
    pub last_words: Option<String>,
}

impl From<Ran<Vec<u8>>> for Exit {
    fn from(ran: Ran<Vec<u8>>) -> Self {
        Self { ran, code: None, last_words: None }
    }
}

/// An error means that the program could not be run at all.
pub fn run(
    command: &[OsString],
    input: &[u8],
    timeout: Duration,
    must_stop: impl Fn() -> bool,
) -> io::Result<Exit> {
    let [mut stdin, stdout, stderr] = [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut launch = Command::new(&command[0]);
    launch.args(&command[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (mut group, began) = (ProcessGroup::start(&mut launch)?, Instant::now());
    let status = loop {
        let status = group.child.try_wait()?;
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > MAX_OUTPUT {
            return Ok(Ran::Failed(Failure::Flooded).into());
        }
        match status {
            Some(status) => break status,
            None if began.elapsed() > timeout => return Ok(Ran::Failed(Failure::TimedOut).into()),
            None if must_stop() => return Ok(Ran::Stopped.into()),
            None => std::thread::sleep(
                (began.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
            ),
        }
    };
    drop(group);
    if status.success() {
        return Ok(Ran::Finished(contents(stdout)?).into());
    }
    let complaint = Source::decode("standard error", contents(stderr)?);
    let last_words = complaint
        .span()
        .lines()
        .last()
        .map(|line| printable(&line.chars().take(LONGEST_COMPLAINT).collect::<String>()));
    let how = match &last_words {
        Some(words) => message!("stress-last-words", how = describe(status), words),
        None => describe(status),
    };
    Ok(Exit { ran: Ran::Failed(Failure::Crashed(how)), code: status.code(), last_words })
}

/// For a command that could not be run at all.
pub fn cannot_run(command: &[OsString], error: &io::Error) -> Error {
    let mend = if error.kind() == io::ErrorKind::NotFound {
        message!("stress-no-shell")
    } else {
        message!("stress-not-executable")
    };
    let program = command[0].to_string_lossy();
    Error::new(message!("stress-cannot-run", program, cause = error.to_string())).help(mend)
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn describe(status: ExitStatus) -> Message {
    status
        .code()
        .map_or_else(|| Message::verbatim(status.to_string()), |code| message!("stress-exit-status", code))
}

/// A program and whatever it starts. Dropping it ends them all.
struct ProcessGroup {
    child: Child,
    /// The groups of the processes that are none of its: ours, and those of the children that we had before it.
    /// A shell gives us those, as for `> >(tee log)`.
    #[cfg(target_os = "linux")]
    other_groups: Vec<Pid>,
}

impl ProcessGroup {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // Descendants that leave the group become our children when their parents die.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Ok(Self {
            #[cfg(target_os = "linux")]
            other_groups: children().into_iter().filter_map(group_of).chain([process::getpgrp()]).collect(),
            child: command.spawn()?,
        })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        {
            let is_orphan =
                |&child: &Pid| group_of(child).is_some_and(|group| !self.other_groups.contains(&group));
            while let Some(orphan) = children().into_iter().find(is_orphan) {
                let _ = process::kill_process(orphan, Signal::KILL);
                if process::waitpid(Some(orphan), process::WaitOptions::empty()).is_err() {
                    break;
                }
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> Vec<Pid> {
    let listed = std::fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    listed.unwrap_or_default().split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

#[cfg(target_os = "linux")]
fn group_of(child: Pid) -> Option<Pid> {
    process::getpgid(Some(child)).ok()
}
