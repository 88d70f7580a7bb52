//! Runs each workload beside its peer, checks that the answers agree, and prints a Markdown table.
//!
//! Every contender is a process of its own, so that its peak memory is its own too.

mod contender;
mod inputs;
mod workers;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use contender::{Contender, Measure};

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
    /// The slidy-cli binary
    #[arg(long)]
    slidy: Option<PathBuf>,
    /// A folder of contest programs, each named after its problem
    #[arg(long)]
    programs: Option<PathBuf>,
    /// mpirun; the fewest binary must then have the mpi feature
    #[arg(long)]
    mpirun: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(long, hide = true, num_args = 1..)]
    worker: Vec<String>,
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    stopwatch: Vec<String>,
}

fn main() -> std::io::Result<ExitCode> {
    let args = Args::parse();
    if !args.worker.is_empty() {
        workers::run(&args.worker);
        return Ok(ExitCode::SUCCESS);
    }
    if !args.stopwatch.is_empty() {
        return contender::stopwatch(&args.stopwatch);
    }
    // `cargo test --all-targets` runs benchmarks too, without that flag.
    if !args.bench {
        return Ok(ExitCode::SUCCESS);
    }
    let scratch = tempfile::tempdir()?;
    let mut all_agree = true;
    println!(
        "| Workload | fewest | Peak memory | Peer | Peer's time | Peer's memory | Peer ÷ fewest |\n|---|--:|--:|---|--:|--:|--:|"
    );
    let is_chosen =
        |name: &str| args.only.is_empty() || args.only.iter().any(|part| name.contains(part.as_str()));
    for workload in
        workloads::all(&args, scratch.path())?.into_iter().filter(|workload| is_chosen(&workload.name))
    {
        let (ours, theirs) =
            Contender::race(&workload.ours, workload.peer.as_ref().filter(|peer| peer.is_installed()))?;
        let peer = match (&theirs, workload.peer_name) {
            (_, "") => " | | |".to_owned(),
            (None, name) => format!("{name} | missing | |"),
            (Some(theirs), name) => {
                format!("{name} | {} | {:.2}×", columns(theirs), theirs.seconds / ours.seconds)
            }
        };
        println!("| {}{} | {} | {peer} |", workload.name, ours.remark, columns(&ours));
        if let Some(theirs) = theirs.filter(|theirs| theirs.answer != ours.answer || ours.answer.is_empty()) {
            eprintln!("THE ANSWERS DIFFER\n  fewest: {:.300}\n  peer:   {:.300}", ours.answer, theirs.answer);
            all_agree = false;
        }
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn columns(measure: &Measure) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms")]
        .into_iter()
        .find(|(scale, _)| measure.seconds * scale >= 1.0)
        .unwrap_or((1e6, "µs"));
    let time = measure.seconds * scale;
    format!(
        "{time:.*} {unit} | {:.0} MiB",
        2 - (time.log10() as usize).min(2),
        measure.peak_bytes as f64 / f64::from(1 << 20)
    )
}
