//! How many states lie at each distance.

use std::io::{self, Write};

use fewest::{Engine, Limit, Options, Progress, Workplace};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, AnyState};
use serde::{Serialize, Serializer};

use crate::ending::Status;
use crate::picture::Subject;
use crate::style::{BOLD, DIM};
use crate::{Loaded, terminal, words};

/// More of the deepest states than this are listed and not drawn.
const MOST_DRAWN: usize = 24;
/// The columns of the longest bar, and what ends a bar that is so many eighths of a column longer.
const BAR_COLUMNS: u128 = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// What is asked.
#[derive(Clone, Debug, Default)]
pub struct Question<'a> {
    /// How many of the farthest states to report.
    pub deepest: usize,
    /// Whether distances are to the goal, and not from the starts.
    pub to_goal: bool,
    /// Where it may go beyond memory. A census to the goal cannot.
    pub place: Option<Workplace<'a>>,
}

/// The reply.
pub struct Report<'a> {
    layers: Vec<u64>,
    /// What stopped it, if anything did.
    pub limit: Option<Limit>,
    to_goal: bool,
    dead_ends: Option<u64>,
    /// In a maze, the open cells that were never reached.
    unreached: Option<u64>,
    deepest: Option<States<'a>>,
    metric: Option<&'static str>,
    engine: Engine,
    /// The bytes that the processes sent each other, if there were several.
    pub bytes_exchanged: Option<u64>,
}

/// The finished layers of a census from the starts, as its progress tells them.
#[derive(Default)]
pub struct Tally {
    layers: Vec<u64>,
    latest: Option<Progress>,
}

impl Tally {
    /// Takes the progress after a layer.
    pub fn add(&mut self, progress: &Progress) {
        self.layers.push(progress.visited - self.latest.map_or(0, |latest| latest.visited));
        self.latest = Some(*progress);
    }
}

/// They serialize one at a time, since there may be a million.
struct States<'a> {
    puzzle: &'a AnyPuzzle,
    states: Vec<AnyState>,
}

impl Loaded {
    /// Counts the states.
    pub fn census(&self, question: &Question<'_>, options: &Options) -> Report<'_> {
        let Question { deepest, to_goal, ref place } = *question;
        let (census, dead_ends) = if to_goal {
            let found = self.fastest().census_to_goal(deepest, options);
            (found.census, found.dead_ends)
        } else if let Some(place) = place {
            (self.fastest().census_in(place, deepest, options), None)
        } else {
            (self.fastest().census(deepest, options), None)
        };
        let is_whole = census.limit.is_none() && !to_goal;
        let open_cells = (is_whole && self.search().cell(&self.search().first_starts(1)[0]).is_some())
            .then(|| self.count())
            .flatten();
        Report {
            unreached: open_cells.map(|cells| cells.approximate() as u64 - census.total()),
            layers: census.layers,
            limit: census.limit,
            to_goal,
            dead_ends,
            deepest: (deepest > 0).then_some(States { puzzle: self, states: census.deepest }),
            metric: self.metric(),
            engine: census.engine,
            bytes_exchanged: None,
        }
    }
}

impl Report<'_> {
    /// For a census that a limit kept from making a report of its own.
    pub fn stopped(tally: Tally, metric: Option<&'static str>, limit: Limit) -> Self {
        let engine = tally.latest.map_or(Engine::Hashed, |latest| latest.engine);
        Self { metric, engine, ..Self::of_layers(tally.layers, Some(limit)) }
    }

    /// For `layers` that were counted in a hash table, with no loaded puzzle.
    pub fn of_layers(layers: Vec<u64>, limit: Option<Limit>) -> Self {
        Self {
            layers,
            limit,
            to_goal: false,
            dead_ends: None,
            unreached: None,
            deepest: None,
            metric: None,
            engine: Engine::Hashed,
            bytes_exchanged: None,
        }
    }

    /// How the question ends. A depth limit is part of the question.
    pub fn status(&self) -> Status {
        match self.limit {
            None | Some(Limit::Depth) => Status::Done,
            Some(Limit::Refused(_)) => Status::BadInput,
            Some(_) => Status::Limit,
        }
    }

    /// The farthest states, as many as were asked for.
    pub fn deepest(&self) -> &[AnyState] {
        self.deepest.as_ref().map_or(&[], |deepest| &deepest.states)
    }

    /// Why it was refused, if it was: its work folder or its cluster cannot be used.
    pub fn refusal(&self) -> Option<&Limit> {
        self.limit.as_ref().filter(|limit| matches!(limit, Limit::Refused(_)))
    }

    /// What the user can do about a limit. `on_disk` is the same command with a work folder, unless
    /// this one has a folder.
    pub fn advice(&self, on_disk: Option<&str>) -> Option<String> {
        let advice = match (self.limit.as_ref()?, on_disk) {
            (Limit::Depth, _) => return None,
            (Limit::Memory { .. }, Some(command)) if !self.to_goal => {
                return Some(format!("allow more with --memory, or let it use the disk:\n  {command}"));
            }
            (Limit::States { .. }, Some(command)) if !self.to_goal => {
                return Some(format!("let it use the disk:\n  {command}"));
            }
            (Limit::Memory { .. }, _) => "allow more with --memory",
            (Limit::Disk(_), _) => "make room, and run the same command again to go on",
            (_, None) => "run the same command again to go on",
            (_, Some(_)) => return None,
        };
        Some(advice.to_owned())
    }

    /// What a picture of it shows.
    pub fn into_subject(self) -> Subject {
        Subject::Census {
            is_stopped: self.status() == Status::Limit,
            layers: self.layers,
            to_goal: self.to_goal,
        }
    }

    /// Writes it for people, on a terminal of this many `columns`.
    pub fn write_text(&self, out: &mut dyn Write, columns: usize) -> io::Result<()> {
        self.write_layers(out)?;
        self.write_summary(out)?;
        if let Some(dead_ends) = self.dead_ends {
            writeln!(out, "Dead ends, from which no goal can be reached: {}", words::grouped(dead_ends))?;
        }
        if let Some(unreached) = self.unreached {
            writeln!(out, "Open cells that were never reached: {}", words::grouped(unreached))?;
        }
        let Some(States { puzzle, states }) =
            self.deepest.as_ref().filter(|deepest| !deepest.states.is_empty())
        else {
            return Ok(());
        };
        writeln!(out, "\n{BOLD}At depth {}:{BOLD:#}", self.layers.len() - 1)?;
        for state in states {
            writeln!(out, "{}", printable(&puzzle.write_state(state)))?;
        }
        if states.len() > MOST_DRAWN || puzzle.search().grid().is_some() {
            return Ok(());
        }
        terminal::draw(out, columns, states.iter().map(|state| (String::new(), puzzle.look(state))))
    }

    fn write_layers(&self, out: &mut dyn Write) -> io::Result<()> {
        let [depths, sizes] = ["depth", "states"];
        let largest = self.layers.iter().copied().max().unwrap_or(1);
        let depth_width = self.layers.len().to_string().len().max(depths.len());
        let size_width = words::grouped(largest).len().max(sizes.len());
        writeln!(out, "{BOLD}{depths:>depth_width$}  {sizes:>size_width$}{BOLD:#}")?;
        for (depth, &size) in self.layers.iter().enumerate() {
            let eighths =
                (u128::from(size) * BAR_COLUMNS * EIGHTHS.len() as u128).div_ceil(largest.into()) as usize;
            let bar = "█".repeat(eighths / EIGHTHS.len()) + EIGHTHS[eighths % EIGHTHS.len()];
            writeln!(out, "{depth:>depth_width$}  {:>size_width$}  {bar}", words::grouped(size))?;
        }
        Ok(())
    }

    fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let total = words::amount(self.total(), "state");
        let depth = self.layers.len().saturating_sub(1);
        match &self.limit {
            None if self.layers.is_empty() => write!(out, "{BOLD}Complete{BOLD:#}: no goal can be reached")?,
            None => write!(
                out,
                "{BOLD}Complete{BOLD:#}: {total}, the farthest {} away",
                words::amount(depth, "move")
            )?,
            Some(Limit::Depth) => write!(out, "{BOLD}Up to depth {depth}{BOLD:#}: {total}")?,
            Some(limit) => write!(
                out,
                "{BOLD}Stopped{BOLD:#}: {}. The finished layers hold {total}",
                words::limit(limit)
            )?,
        }
        let metric = self.metric.map(|metric| format!("{metric} metric; ")).unwrap_or_default();
        writeln!(out, " {DIM}({metric}engine: {}){DIM:#}", self.engine)
    }

    fn total(&self) -> u64 {
        self.layers.iter().sum()
    }
}

/// A report as docs/puzzles.md describes it.
#[derive(Serialize)]
struct ReportJson<'a> {
    status: &'static str,
    layers: &'a [u64],
    total: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_ends: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreached: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deepest: Option<&'a States<'a>>,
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

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (status, limit) = match &self.limit {
            None => ("complete", None),
            Some(Limit::Depth) => ("max-depth", None),
            Some(limit) => ("limit", Some(limit)),
        };
        let fields = ReportJson {
            status,
            layers: &self.layers,
            total: self.total(),
            dead_ends: self.dead_ends,
            unreached: self.unreached,
            deepest: self.deepest.as_ref(),
            limit: limit.map(words::limit_name),
            reason: limit.map(|limit| words::limit(limit).to_string()),
            metric: self.metric,
            engine: self.engine.to_string(),
            bytes_exchanged: self.bytes_exchanged,
        };
        fields.serialize(serializer)
    }
}

impl Serialize for States<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.states.iter().map(|state| self.puzzle.write_state(state)))
    }
}
