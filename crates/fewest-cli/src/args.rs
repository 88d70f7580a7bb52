//! The command line.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use fewest::{Listing, Options, Simd};
use fewest_app::request::Request;
use fewest_app::scramble;
use fewest_app::solve::{Checks, Question};
use fewest_puzzles::Source;

pub const MOST_THREADS: u16 = 1024;
pub const MOST_DEEPEST: u32 = 1_000_000;
pub const MOST_SCRAMBLES: u32 = 10_000_000;

#[derive(Parser)]
#[command(name = "fewest", version, max_term_width = 100)]
#[command(about = "The shortest solution of a puzzle, a proof that there is none, or a census of its states")]
#[command(after_help = "\
Examples:
  fewest list
  fewest solve jugs:3,5 --goal 4
  fewest solve tiles:3x3 '8 6 7 / 2 5 4 / 3 0 1'
  fewest census pancake:12
  fewest stress maze -- ./my-program
  fewest serve

Exit status: 0 solved or complete; 1 proved unsolvable; 2 bad input; 3 stopped by a limit.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Only the command that is named has its arguments built, which a judge's few milliseconds notice.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List every puzzle and problem, with an example to paste
    List {
        /// Only the problems that have this in their name, number or title
        about: Option<String>,
    },
    /// Find a shortest solution, or prove that there is none
    #[command(after_help = "\
Examples:
  fewest solve jugs:3,5 --goal _,4
  fewest solve tiles:4x4 --starts boards.txt --json
  fewest solve hanoi:4,7 --count
  fewest solve sokoban:levels.sok --unique --par
  fewest solve 2x2x2.def \"R U R' F2\" --metric qtm
  fewest solve maze:maze.png --picture solved.png")]
    Solve(SolveArgs),
    /// Count the states at each distance from the start
    #[command(after_help = "\
Examples:
  fewest census pancake:12
  fewest census tiles:3x3 --deepest 2
  fewest census blocks:puzzles/klotski.txt --to-goal --deepest 1
  fewest census pancake:14 --memory 4G --work-dir pancake14")]
    Census(CensusArgs),
    /// Print uniformly random solvable states, one a line
    #[command(after_help = "\
Examples:
  fewest scramble tiles:4x4 -n 10 --seed 7
  fewest scramble pancake:9 --distance 10 --json")]
    Scramble(ScrambleArgs),
    /// Say whether a solution is legal, arrives, and is shortest
    #[command(after_help = "Example:\n  fewest verify tiles:3x3 '1 2 3 / 4 0 6 / 7 5 8' --solution 'D R'")]
    Verify(VerifyArgs),
    /// Print a puzzle as it was understood, and the engines that would search it
    #[command(after_help = "Example:\n  fewest show magic-board")]
    Show(ShowArgs),
    /// Turn a contest input into the contest's output
    #[command(after_help = "Example:\n  echo 3 5 4 | fewest judge jugs")]
    Judge(JudgeArgs),
    /// Check a program's output, as a testlib checker does
    #[command(after_help = "\
Example:
  fewest check jugs input.txt output.txt

Exit status: 0 accepted; 1 wrong; 2 malformed; 3 INPUT or ANSWER is at fault.")]
    Check(CheckArgs),
    /// Make a contest input, or a suite of tests
    #[command(
        after_help = "Examples:\n  fewest gen maze --seed 7\n  fewest gen maze --suite tests --count 30"
    )]
    Gen(GenArgs),
    /// Find a small input on which a program is wrong
    #[command(
        after_help = "Examples:\n  fewest stress stones -- ./a.out\n  fewest stress maze -- python3 maze.py\n  \
            fewest stress --gen 'python3 gen.py' --reference ./slow -- ./a.out"
    )]
    Stress(StressArgs),
    /// Run the playground, and print its address
    Serve(ServeArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write a page for each command into this folder instead
        folder: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// A puzzle from `fewest list`, or a .toml, .tws, .def, .json or .gap file
    pub puzzle: String,
    /// The start, or a file that holds it [default: the puzzle's own]
    pub start: Option<String>,
    /// The goal, or a file that holds it; of several, any will do [default: the puzzle's own]
    #[arg(long)]
    pub goal: Vec<String>,
    /// What counts as one move: htm, qtm or listed; for blocks, piece, slide or step; for Sokoban, push or step
    #[arg(long, value_name = "NAME")]
    pub metric: Option<String>,
    /// Use only these moves, as in U,R,F or "<R,U>"
    #[arg(long)]
    pub moves: Option<String>,
    /// Of a collection of levels or starts, take only this one, counting from 1
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
    /// Give a constant of a rules file another value
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// In a maze, allow the four diagonal steps too
    #[arg(long)]
    pub diagonal: bool,
    /// In a maze, the characters that are walls; all others are then open [default: # and *, or 1]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    pub walls: Option<String>,
    /// In a graph, an edge leads only from its first node to its second
    #[arg(long)]
    pub directed: bool,
    /// In a graph, whether the first line is a header, such as the counts of nodes and edges, or data
    #[arg(long, value_name = "WHAT", value_parser = ["header", "data"])]
    pub first_line: Option<String>,
    /// In a graph, whether what follows two names is ignored, as weights are, or more neighbours
    #[arg(long, value_name = "WHAT", value_parser = ["ignored", "neighbours"])]
    pub columns: Option<String>,
}

#[derive(Args)]
pub struct AdjustArgs {
    /// These moves cost nothing before and after a solution, as in U or x,y
    #[arg(long, value_name = "MOVES")]
    pub adjust: Option<String>,
}

impl AdjustArgs {
    pub fn add_to(&self, request: Request) -> Request {
        Request { adjust: self.adjust.as_deref().map(|moves| Source::new("--adjust", moves)), ..request }
    }
}

#[derive(Args)]
pub struct LimitArgs {
    /// Use at most this much memory, as in 512M or 8G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Stop after this long, as in 30s or 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory = self.memory;
        options.time_limit = self.time_limit;
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Use this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Keep the tables that a solution needs in this folder, and use those that are there
    #[arg(long, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// Sweep with this instruction set [default: the best that the processor has]
    #[arg(long, value_name = "NAME", value_parser = simd, hide_short_help = true)]
    pub simd: Option<Simd>,
}

impl SearchArgs {
    pub fn options(&self, max_depth: Option<u64>) -> Options {
        let mut options = self.limits.options();
        options.max_depth = max_depth;
        options.simd = self.simd;
        options.tables.clone_from(&self.tables);
        options.warn = Some(std::sync::Arc::new(crate::ending::warn));
        options.threads = self.threads.map(usize::from);
        options
    }
}

#[derive(Args)]
#[command(group(ArgGroup::new("several").args(["count", "all", "unique"]).multiple(true)))]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct SolveArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub adjust: AdjustArgs,
    /// Solve many starts, one a line, or many drawn levels; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "picture"])]
    pub starts: Option<PathBuf>,
    /// Say how many shortest solutions there are
    #[arg(long)]
    pub count: bool,
    /// Print every shortest solution
    #[arg(long)]
    pub all: bool,
    /// With --count or --all: also solutions up to N moves longer, shortest first
    #[arg(long, value_name = "N", requires = "several")]
    pub slack: Option<u64>,
    /// With --count or --all: leave out mere reorderings, and sequences in which moves can merge
    #[arg(long, requires = "several")]
    pub distinct: bool,
    /// Fail a start that has more than one shortest solution
    #[arg(long)]
    pub unique: bool,
    /// Fail a start whose shortest solution is not as long as the `par N` written beside it
    #[arg(long, conflicts_with = "picture")]
    pub par: bool,
    /// Give up on solutions longer than this
    #[arg(long, value_name = "D")]
    pub max_depth: Option<u64>,
    /// Do not draw the states along the way
    #[arg(long, short)]
    pub quiet: bool,
    /// Save a picture: .svg, .png, .gif, .html or .dot
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl SolveArgs {
    pub fn question(&self) -> Question {
        let listing = Listing { slack: self.slack.unwrap_or(0), distinct: self.distinct };
        Question {
            count: self.count,
            all: self.all,
            listing,
            checks: Checks { unique: self.unique, par: self.par },
        }
    }
}

#[derive(Args)]
pub struct CensusArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Stop after this layer
    #[arg(long, value_name = "D")]
    pub max_depth: Option<u64>,
    /// Show this many of the farthest states
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = value_parser!(u32).range(..=i64::from(MOST_DEEPEST)))]
    pub deepest: u32,
    /// Measure distances to the goal instead, and count the dead ends
    #[arg(long, conflicts_with = "work_dir")]
    pub to_goal: bool,
    /// Print each state's distance instead; for a maze, as a grid
    #[arg(long, conflicts_with_all = ["work_dir", "deepest", "picture"])]
    pub distances: bool,
    /// Keep states and checkpoints in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    pub work_dir: Option<PathBuf>,
    /// Save a picture: .svg, .png, .gif, .html or .dot
    #[arg(long, value_name = "FILE")]
    pub picture: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct ScrambleArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MOST_SCRAMBLES)))]
    pub count: u32,
    /// The same seed gives the same states [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Exactly this many moves from the goal
    #[arg(long, value_name = "D")]
    pub distance: Option<u64>,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl ScrambleArgs {
    pub fn question(&self) -> scramble::Question {
        let seed = self.seed.unwrap_or_else(new_seed);
        scramble::Question { count: self.count as usize, seed, distance: self.distance }
    }
}

#[derive(Args)]
pub struct VerifyArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub adjust: AdjustArgs,
    /// The moves, or a file that holds them
    #[arg(long, value_name = "MOVES")]
    pub solution: String,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    /// Plan for a census that stops after this layer
    #[arg(long, value_name = "D")]
    pub max_depth: Option<u64>,
    /// Plan for this much memory [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
}

#[derive(Args)]
pub struct JudgeArgs {
    /// A problem from `fewest list`, by its name, number or title; or a problem file
    pub problem: String,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// A problem from `fewest list`, by its name, number or title; or a problem file
    pub problem: String,
    /// The contest input
    pub input: PathBuf,
    /// What the program printed
    pub output: PathBuf,
    /// The jury's answer, which is checked too
    pub answer: Option<PathBuf>,
    /// Write the verdict's message to this file
    pub report: Option<PathBuf>,
    /// Write the report as XML; testlib's -appes is taken too
    #[arg(long, requires = "report")]
    pub appes: bool,
    /// Taken for testlib's sake; it does not change the verdict
    #[arg(long, value_name = "NAME")]
    pub testset: Option<String>,
    /// Taken for testlib's sake; it does not change the verdict
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
}

#[derive(Args)]
pub struct GenArgs {
    /// A problem from `fewest list`, by its name, number or title; or a problem file
    pub problem: String,
    /// The same seed gives the same input everywhere
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// From 0 to 100, which reaches the contest's limits [default: the seed decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=fewest_judge::MAX_SIZE as i64))]
    pub size: Option<u32>,
    /// Write numbered .in and .out pairs here, from small to the largest, and say which catch the common mistakes
    #[arg(long, value_name = "DIR")]
    pub suite: Option<PathBuf>,
    /// How many pairs
    #[arg(long, value_name = "N", default_value_t = 40, requires = "suite", value_parser = value_parser!(u32).range(1..=10_000))]
    pub count: u32,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct StressArgs {
    /// A problem from `fewest list`, by its name, number or title; or a problem file
    #[arg(required_unless_present = "generator")]
    pub problem: Option<String>,
    /// In place of PROBLEM: a command that prints an input, and gets a seed as its last argument
    #[arg(long = "gen", value_name = "CMD", requires = "reference", conflicts_with = "problem")]
    pub generator: Option<String>,
    /// With --gen: a command that reads an input and prints a right answer
    #[arg(long, value_name = "CMD", requires = "generator")]
    pub reference: Option<String>,
    /// With --gen: a testlib checker, which gets the files INPUT OUTPUT ANSWER [default: compare words]
    #[arg(long, value_name = "CMD", requires = "generator")]
    pub checker: Option<String>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    pub runs: u32,
    /// The seed of the first input
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The time for one run of the program
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = duration)]
    pub timeout: Duration,
    /// The time for the whole test, shrinking included
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = duration)]
    pub time_limit: Duration,
    /// The program and its arguments, run with no shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct ServeArgs {
    /// The port on 127.0.0.1; 0 takes any free one [default: 4747 if it is free]
    #[arg(long, value_name = "P")]
    pub port: Option<u16>,
}

/// The command's own arguments, which in Python are not those of the process.
pub(crate) static GIVEN: OnceLock<Vec<OsString>> = OnceLock::new();

/// An argument such as `-2,1,3` gets a space before it, so that it is no option;
/// and testlib's `-appes` gets a second dash.
pub(crate) fn adapted(arguments: &[OsString]) -> impl Iterator<Item = OsString> {
    let mut is_ours = true;
    arguments.iter().cloned().map(move |argument| {
        is_ours &= argument != "--";
        if is_ours && argument.eq_ignore_ascii_case("-appes") {
            return "--appes".into();
        }
        let is_negative = is_ours && matches!(argument.as_encoded_bytes(), [b'-', b'0'..=b'9', ..]);
        if is_negative { [OsString::from(" "), argument].into_iter().collect() } else { argument }
    })
}

pub fn new_seed() -> u64 {
    // Processes that Python has forked share their random keys.
    RandomState::new().hash_one(std::process::id())
}

pub fn size(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| "write a size such as 512M or 8G".to_owned())
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "write a time such as 30s, 500ms or 2h".to_owned())
}

pub fn simd(name: &str) -> Result<Simd, String> {
    let available = Simd::available();
    let names = fewest_puzzles::text::joined(available.iter().map(|simd| simd.name()), ", ");
    available
        .into_iter()
        .find(|simd| simd.name() == name)
        .ok_or_else(|| format!("this processor has {names}"))
}
