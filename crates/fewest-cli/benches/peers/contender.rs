//! Runs and times one command.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// Each side runs up to this often, and again only while it has used less than this many seconds.
const RUNS: usize = 7;
const PATIENCE: f64 = 10.0;
const UNSOLVABLE: i32 = 1;
const STOPPED: i32 = 3;

#[derive(Clone)]
pub struct Contender {
    program: PathBuf,
    args: Vec<String>,
    input: Option<PathBuf>,
    /// It is stopped once it has printed a line that begins so.
    last_line: Option<&'static str>,
    /// Whether it runs once untimed, to store its tables.
    is_warm: bool,
    /// How many threads it works on.
    pub threads: usize,
    /// Reduces the output to what both sides must agree on.
    answer: fn(&str) -> String,
}

pub struct Measure {
    pub seconds: f64,
    /// Of all its threads. It is shown only where a peer with several may leave some idle.
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: u64,
    pub answer: String,
    /// A further figure, to follow the workload's name.
    pub remark: String,
}

impl Contender {
    /// On one thread. `{fresh}` in an argument is a folder that is new and empty for each run.
    pub fn new(program: &Path, args: &[impl AsRef<OsStr>], answer: fn(&str) -> String) -> Self {
        Self {
            program: program.to_owned(),
            args: args.iter().map(|arg| arg.as_ref().to_string_lossy().into_owned()).collect(),
            input: None,
            last_line: None,
            is_warm: false,
            threads: 1,
            answer,
        }
    }

    pub fn reading(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    /// For a peer that cannot be told where to stop.
    pub fn until(self, last_line: &'static str) -> Self {
        Self { last_line: Some(last_line), ..self }
    }

    pub fn warm(self) -> Self {
        Self { is_warm: true, ..self }
    }

    pub fn answering(self, answer: fn(&str) -> String) -> Self {
        Self { answer, ..self }
    }

    pub fn on_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether they differ only in their threads.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.program, &self.args) == (&other.program, &other.args)
    }

    pub fn is_installed(&self) -> bool {
        self.program.is_file()
    }

    fn run(&self) -> io::Result<Measure> {
        let fresh = tempfile::tempdir()?;
        let mut output = tempfile::tempfile()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args(self.last_line.iter().flat_map(|line| ["--last-line", line]));
        command.arg("--stopwatch").arg(&self.program);
        command.args(self.args.iter().map(|arg| arg.replace("{fresh}", &fresh.path().to_string_lossy())));
        // This binds fewest, as a command and as a library. A peer has its own option.
        command.env("RAYON_NUM_THREADS", self.threads.to_string());
        // Peers keep their tables in the cache folder, and every run must be cold.
        command.env("XDG_CACHE_HOME", fresh.path()).stdout(output.try_clone()?);
        command
            .stdin(self.input.as_ref().map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?);
        let ended = command.output()?;
        let mut text = String::new();
        let report = String::from_utf8_lossy(&ended.stderr);
        let figures = report.lines().last().filter(|_| ended.status.success()).unwrap_or_default();
        let figures: Vec<f64> = figures.split(' ').filter_map(|figure| figure.parse().ok()).collect();
        let [whole, cpu_seconds, peak_bytes] = figures[..] else {
            return Err(io::Error::other(format!("{command:?} failed: {report}")));
        };
        output.rewind()?;
        output.read_to_string(&mut text)?;
        let field = |key: &str| text.lines().find_map(|line| line.strip_prefix(key));
        let remark = field("remark ")
            .map(str::to_owned)
            .or_else(|| traffic(&text))
            .map(|remark| format!(" ({remark})"));
        let seconds = field("seconds ").and_then(|seconds| seconds.parse().ok()).unwrap_or(whole);
        Ok(Measure {
            seconds,
            cpu_seconds: self.is_warm.then_some(cpu_seconds),
            peak_bytes: peak_bytes as u64,
            answer: (self.answer)(&text),
            remark: remark.unwrap_or_default(),
        })
    }

    /// Runs them in turn, and returns the median run of each.
    pub fn race(contenders: &[&Self]) -> io::Result<Vec<Measure>> {
        let mut runs: Vec<Vec<Measure>> = contenders.iter().map(|_| Vec::new()).collect();
        for contender in contenders.iter().filter(|contender| contender.is_warm) {
            contender.run()?;
        }
        for _ in 0..RUNS {
            for (contender, runs) in contenders.iter().zip(&mut runs) {
                if runs.iter().map(|run| run.seconds).sum::<f64>() < PATIENCE {
                    runs.push(contender.run()?);
                }
            }
        }
        let median = |mut runs: Vec<Measure>| {
            runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            runs.swap_remove(runs.len() / 2)
        };
        Ok(runs.into_iter().map(median).collect())
    }
}

/// Runs a command, and ends standard error with its seconds, those of CPU and its peak bytes. A child's peak begins at
/// its parent's, so the parent must be a fresh, small process.
pub fn stopwatch(command: &[String], last_line: Option<&str>) -> io::Result<ExitCode> {
    let began = Instant::now();
    let output = if last_line.is_some() { Stdio::piped() } else { Stdio::inherit() };
    let mut child = Command::new(&command[0]).args(&command[1..]).stdout(output).spawn()?;
    let mut is_stopped = false;
    if let (Some(last_line), Some(output)) = (last_line, child.stdout.take()) {
        for line in BufReader::new(output).lines() {
            let line = line?;
            println!("{line}");
            if line.starts_with(last_line) {
                child.kill()?;
                is_stopped = true;
                break;
            }
        }
    }
    let ended = child.wait4()?;
    let cpu = ended.rusage.utime + ended.rusage.stime;
    eprintln!("\n{} {} {}", began.elapsed().as_secs_f64(), cpu.as_secs_f64(), ended.rusage.maxrss);
    // fewest ends so at a limit of depth, or if a level has no solution. The answers show whether that is right.
    let is_done = is_stopped || matches!(ended.status.code(), Some(0 | UNSOLVABLE | STOPPED));
    Ok(if is_done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn traffic(output: &str) -> Option<String> {
    let census: serde_json::Value = serde_json::from_str(output).ok()?;
    Some(format!(
        "{:.2} bytes exchanged a state",
        census["bytes_exchanged"].as_f64()? / census["total"].as_f64()?
    ))
}
