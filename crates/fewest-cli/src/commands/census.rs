use std::io::{self, Write};

use fewest::{Census, Cluster, Limit, Workplace};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, AnyState, Error};
use serde::Serialize;

use crate::args::CensusArgs;
use crate::cluster::{self, Job};
use crate::ending::{Ending, Failure, Status, note};
use crate::picture::{Picture, Subject};
use crate::progress::Meter;
use crate::request::{Limits, Request};
use crate::terminal::{self, BOLD, DIM, styled};
use crate::words;

/// More of the deepest states than this are listed and not drawn.
const MOST_DRAWN: usize = 24;

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    layers: &'a [u64],
    total: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_ends: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deepest: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    engine: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes_exchanged: Option<u64>,
}

struct Plan {
    puzzle: Box<dyn AnyPuzzle>,
    /// Only if the census goes beyond this process's memory.
    identity: Option<Vec<u8>>,
    picture: Option<Picture>,
}

fn plan(args: &CensusArgs, is_shared: bool) -> Result<Plan, Failure> {
    let request = Request::new(&args.puzzle, false)?;
    let (picture, puzzle) = (
        args.picture.as_deref().map(|path| Picture::new(path, &args.puzzle.puzzle)).transpose()?,
        request.load()?,
    );
    if args.to_goal {
        puzzle.about().goal?;
        if is_shared {
            return Err(Error::new("--to-goal runs in one process").help("run it without mpirun").into());
        }
    }
    Ok(Plan { puzzle, identity: (is_shared || args.work_dir.is_some()).then(|| request.identity()), picture })
}

pub fn run(args: &CensusArgs, out: &mut dyn Write) -> Ending {
    let job = cluster::join()?;
    let ending = count(args, job.as_deref(), out);
    // A launcher ends every rank as soon as one fails, so all is said before the job is left.
    let status = crate::ending::conclude(ending.and_then(|status| Ok(out.flush().map(|()| status)?)));
    job.map(|job| job.gather(""));
    Ok(Status::Code(status))
}

fn count(args: &CensusArgs, job: Option<&dyn Job>, out: &mut dyn Write) -> Ending {
    let planned = plan(args, job.is_some());
    if let Some(job) = job {
        // Every rank stops if one must, and the first that failed says why.
        let failures = job.gather(if planned.is_ok() { "" } else { "failed" });
        if failures.iter().position(|failure| !failure.is_empty()).is_some_and(|first| first != job.rank()) {
            return Ok(Status::BadInput);
        }
    }
    let Plan { puzzle, identity, picture } = planned?;
    let (limits, deepest) = (Limits::new(&args.search, args.max_depth), args.deepest as usize);
    let mut options = limits.remaining();
    if let Some(job) = job {
        options.memory.get_or_insert_with(|| fewest::free_memory() / job.neighbours() as u64);
    }
    let is_speaker = job.is_none_or(|job| job.rank() == 0);
    let meter = is_speaker
        .then(|| Meter::start(&mut options, || puzzle.count().filter(|_| args.max_depth.is_none())));
    let (census, dead_ends) = if args.to_goal {
        let found = puzzle.census_to_goal(deepest, &options);
        (found.census, found.dead_ends)
    } else {
        let place = identity.map(|identity| {
            let mut place = Workplace::new(identity);
            place.folder.clone_from(&args.work_dir);
            place.states = puzzle.count().filter(|count| count.is_exact).map(|count| count.approximate());
            place.cluster = job.map(|job| job as &dyn Cluster);
            place
        });
        (puzzle.census(deepest, place.as_ref(), &options), None)
    };
    drop(meter);

    let sent = job.map(|job| {
        job.gather(&job.bytes_sent().to_string()).iter().filter_map(|bytes| bytes.parse::<u64>().ok()).sum()
    });
    let (name, status) = match &census.limit {
        None => ("complete", Status::Done),
        Some(Limit::Depth) => ("max-depth", Status::Done),
        Some(refusal @ Limit::Refused(_)) => {
            return if is_speaker { Err(refusal.clone().into()) } else { Ok(Status::BadInput) };
        }
        Some(_) => ("limit", Status::Limit),
    };
    if !is_speaker {
        return Ok(status);
    }
    let limit = census.limit.as_ref().filter(|_| status == Status::Limit);
    if args.search.json {
        let report = Report {
            status: name,
            layers: &census.layers,
            total: census.total(),
            dead_ends,
            deepest: (deepest > 0)
                .then(|| census.deepest.iter().map(|state| puzzle.write_state(state)).collect()),
            limit: limit.map(words::limit_name),
            reason: limit.map(words::limit),
            metric: puzzle.metric(),
            engine: census.engine.to_string(),
            bytes_exchanged: sent,
        };
        words::json_line(out, &report)?;
    } else {
        describe(&mut *styled(out), puzzle.as_ref(), &census, dead_ends)?;
    }
    out.flush()?;
    if let Some(advice) = limit.and_then(|limit| advice(args, limit)) {
        note(advice);
    }
    if let Some(picture) = picture.filter(|_| status == Status::Done) {
        picture.save(
            &Subject::Census { layers: &census.layers, to_goal: args.to_goal },
            puzzle.as_ref(),
            &limits.remaining(),
        )?;
    }
    Ok(status)
}

fn advice(args: &CensusArgs, limit: &Limit) -> Option<String> {
    Some(match (limit, &args.work_dir) {
        (Limit::Memory { .. }, None) if !args.to_goal => {
            format!(
                "help: allow more with --memory, or let it use the disk:\n  {}",
                words::command_with(&["--work-dir", "fewest-work"])
            )
        }
        (Limit::Memory { .. }, _) => "help: allow more with --memory".to_owned(),
        (Limit::Disk(_), _) => "help: make room, and run the same command again to go on".to_owned(),
        (_, Some(_)) => "help: run the same command again to go on".to_owned(),
        _ => return None,
    })
}

fn describe(
    out: &mut dyn Write,
    puzzle: &dyn AnyPuzzle,
    census: &Census<AnyState>,
    dead_ends: Option<u64>,
) -> io::Result<()> {
    const BAR: u128 = 40;
    let largest = census.layers.iter().copied().max().unwrap_or(1);
    let (depth_width, size_width) =
        (census.layers.len().to_string().len().max(5), words::grouped(largest).len().max(6));
    writeln!(out, "{BOLD}{:>depth_width$}  {:>size_width$}{BOLD:#}", "depth", "states")?;
    for (depth, &size) in census.layers.iter().enumerate() {
        let eighths = (size as u128 * BAR * 8).div_ceil(largest as u128) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        writeln!(out, "{depth:>depth_width$}  {:>size_width$}  {bar}", words::grouped(size))?;
    }
    let (total, depth) = (words::amount(census.total(), "state"), census.layers.len().saturating_sub(1));
    let metric = puzzle.metric().map(|metric| format!("{metric} metric; ")).unwrap_or_default();
    match &census.limit {
        None if census.layers.is_empty() => write!(out, "{BOLD}Complete{BOLD:#}: no goal can be reached")?,
        None => write!(
            out,
            "{BOLD}Complete{BOLD:#}: {total}, the farthest {} away",
            words::amount(depth, "move")
        )?,
        Some(Limit::Depth) => write!(out, "{BOLD}Up to depth {depth}{BOLD:#}: {total}")?,
        Some(limit) => {
            write!(out, "{BOLD}Stopped{BOLD:#}: {}. The finished layers hold {total}", words::limit(limit))?;
        }
    }
    writeln!(out, " {DIM}({metric}engine: {}){DIM:#}", census.engine)?;
    if let Some(dead_ends) = dead_ends {
        writeln!(out, "Dead ends, from which no goal can be reached: {}", words::grouped(dead_ends))?;
    }
    if !census.deepest.is_empty() {
        writeln!(out, "\n{BOLD}At depth {depth}:{BOLD:#}")?;
        census
            .deepest
            .iter()
            .try_for_each(|state| writeln!(out, "{}", printable(&puzzle.write_state(state))))?;
    }
    let drawn =
        census.deepest.iter().filter(|_| census.deepest.len() <= MOST_DRAWN && puzzle.grid().is_none());
    terminal::draw(out, drawn.map(|state| (String::new(), puzzle.look(state))))
}
