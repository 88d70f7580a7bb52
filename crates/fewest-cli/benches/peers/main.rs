//! Runs each workload beside its peer, checks that the answers agree, and prints a Markdown table.
//!
//! Every contender is a process of its own, so that its peak memory is its own too.

mod contender;
mod inputs;
mod outputs;
mod solids;
mod workers;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use contender::{Contender, Measure};
use workloads::Workload;

/// Times fewest beside its peers. Give absolute paths: Cargo runs this in the crate's folder.
#[derive(Parser)]
struct Args {
    /// Run only the workloads whose names contain one of these
    only: Vec<String>,
    /// The fewest binary
    #[arg(long, default_value = env!("CARGO_BIN_EXE_fewest"))]
    fewest: PathBuf,
    /// The twsearch binary
    #[arg(long)]
    twsearch: Option<PathBuf>,
    /// The fewest binary of the last release
    #[arg(long)]
    released: Option<PathBuf>,
    /// vcube's vc-optimal binary
    #[arg(long)]
    vcube: Option<PathBuf>,
    /// A folder of starts, levels and rules, in place of the seeded ones that have the same file names
    #[arg(long)]
    starts: Option<PathBuf>,
    /// The sokoban-solver binary
    #[arg(long)]
    sokoban_solver: Option<PathBuf>,
    /// A Python interpreter that has the fewest module, `CayleyPy` and python-igraph
    #[arg(long)]
    python: Option<PathBuf>,
    /// The slidy-cli binary
    #[arg(long)]
    slidy: Option<PathBuf>,
    /// A folder of contest programs, each named after its problem
    #[arg(long)]
    programs: Option<PathBuf>,
    /// A program that takes `robots`, `atoms` or `crates` and a level, and prints the fewest moves or -1
    #[arg(long)]
    games: Option<PathBuf>,
    /// mpirun; the fewest binary must then have the mpi feature
    #[arg(long)]
    mpirun: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true, num_args = 1..)]
    worker: Vec<String>,
    #[arg(long, hide = true)]
    last_line: Option<String>,
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    stopwatch: Vec<String>,
}

impl Args {
    fn is_chosen(&self, workload: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| workload.contains(part.as_str()))
    }
}

fn main() -> std::io::Result<ExitCode> {
    let args = Args::parse();
    if !args.worker.is_empty() {
        workers::run(&args.worker);
        return Ok(ExitCode::SUCCESS);
    }
    if !args.stopwatch.is_empty() {
        return contender::stopwatch(&args.stopwatch, args.last_line.as_deref());
    }
    // `cargo test --all-targets` runs benchmarks too, without that flag.
    if !args.bench {
        return Ok(ExitCode::SUCCESS);
    }
    let scratch = tempfile::tempdir()?;
    let mut all_agree = true;
    println!(
        "| Workload | Threads | fewest | Peak memory | Peer | Its threads | Its time | Its memory | Peer ÷ fewest |"
    );
    println!("|---|--:|--:|--:|---|--:|--:|--:|--:|");
    for workload in workloads::all(&args, scratch.path())? {
        if args.is_chosen(&workload.name) {
            all_agree &= print_rows(&workload)?;
        }
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns whether the answers agree. A peer with one thread also meets fewest on one.
fn print_rows(workload: &Workload) -> std::io::Result<bool> {
    let Workload { name, ours, peer_name, peer } = workload;
    let alone = ours.clone().on_threads(1);
    let mut contenders = vec![ours];
    if ours.threads > 1 && peer.as_ref().is_some_and(|peer| peer.threads == 1 && !peer.is_like(ours)) {
        contenders.push(&alone);
    }
    let peer = peer.as_ref().filter(|peer| peer.is_installed());
    contenders.extend(peer);
    let mut measures = Contender::race(&contenders)?;
    let theirs = peer.and_then(|peer| Some((peer, measures.pop()?)));

    let mut all_agree = true;
    for (contender, ours) in contenders.iter().zip(&measures) {
        let peer = match &theirs {
            Some((peer, theirs)) => {
                format!("{} | {:.2}×", columns(peer, theirs), theirs.seconds / ours.seconds)
            }
            None if peer_name.is_empty() => "| | |".to_owned(),
            None => "| missing | |".to_owned(),
        };
        println!("| {name}{} | {} | {peer_name} | {peer} |", ours.remark, columns(contender, ours));
        if let Some((_, theirs)) =
            theirs.as_ref().filter(|(_, theirs)| theirs.answer != ours.answer || ours.answer.is_empty())
        {
            eprintln!("THE ANSWERS DIFFER\n  fewest: {:.300}\n  peer:   {:.300}", ours.answer, theirs.answer);
            all_agree = false;
        }
    }
    Ok(all_agree)
}

fn columns(contender: &Contender, measure: &Measure) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms")]
        .into_iter()
        .find(|(scale, _)| measure.seconds * scale >= 1.0)
        .unwrap_or((1e6, "µs"));
    let cpu = measure.cpu_seconds.map(|seconds| format!(" ({seconds:.0} s of CPU)")).unwrap_or_default();
    let time = measure.seconds * scale;
    format!(
        "{} | {time:.*} {unit}{cpu} | {:.0} MiB",
        contender.threads,
        2 - (time.log10() as usize).min(2),
        measure.peak_bytes as f64 / f64::from(1 << 20)
    )
}
