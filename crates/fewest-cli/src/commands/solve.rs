use std::io::Write;
use std::ops::ControlFlow;

use fewest::{BigUint, Limit, Outcome};
use fewest_puzzles::text::{joined, printable};
use fewest_puzzles::{AnyPuzzle, AnyState, Pack, Route};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::args::SolveArgs;
use crate::ending::{Ending, Failure, Status, note};
use crate::output::Stdout;
use crate::picture::{self, Picture};
use crate::progress::Meter;
use crate::request::{Limits, Request};
use crate::terminal::{self, BAD, BOLD, GOOD, styled};
use crate::words;

pub fn run(args: &SolveArgs, out: &mut dyn Write) -> Ending {
    let request = Request::new(&args.puzzle, true)?;
    if let Some(path) = &args.starts {
        let file = crate::files::input(path)?;
        let pack = Pack::new(&file, &args.puzzle.puzzle, request.setup())?;
        // Bad input is refused before any start is solved.
        for batch in pack.batches() {
            batch?.puzzle.about().goal?;
        }
        let limits = Limits::new(&args.search, args.max_depth);
        let mut printer = Printer::new(args, out, &limits);
        for batch in pack.batches() {
            let batch = batch?;
            printer.solve_each(batch.puzzle.as_ref(), &batch.starts)?;
        }
        return Ok(printer.status);
    }
    let picture = args.picture.as_deref().map(|path| Picture::new(path, &args.puzzle.puzzle)).transpose()?;
    let puzzle = request.load()?;
    puzzle.about().goal?;
    let limits = Limits::new(&args.search, args.max_depth);
    let mut printer = Printer::new(args, out, &limits);
    printer.solve(puzzle.as_ref(), None)?;
    let Printer { status, first, .. } = printer;
    if let Some(picture) = picture.filter(|_| status != Status::Limit) {
        picture.save(&picture::Subject::Solution(first.as_ref()), puzzle.as_ref(), &limits.remaining())?;
    }
    Ok(status)
}

#[derive(Default, Serialize)]
struct Answer {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
}

struct Printer<'a> {
    args: &'a SolveArgs,
    out: &'a mut dyn Write,
    limits: &'a Limits,
    status: Status,
    /// Kept for the picture.
    first: Option<Route>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a SolveArgs, out: &'a mut dyn Write, limits: &'a Limits) -> Self {
        Self { args, out, limits, status: Status::Done, first: None }
    }

    fn solve_each(&mut self, puzzle: &dyn AnyPuzzle, starts: &[AnyState]) -> Result<(), Failure> {
        if self.args.count || self.args.all {
            return starts.iter().try_for_each(|start| self.solve(puzzle, Some(start)));
        }
        let (mut in_turn, mut ending) = (starts.iter(), Ok(()));
        puzzle.solve_each(starts, &self.limits.remaining(), &mut |outcome| {
            ending = self.print(puzzle, in_turn.next(), outcome.map(|route| (route, None)));
            if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        ending
    }

    fn solve(&mut self, puzzle: &dyn AnyPuzzle, start: Option<&AnyState>) -> Result<(), Failure> {
        let mut options = self.limits.remaining();
        let meter = Meter::start(&mut options, || None);
        if !(self.args.count || self.args.all) {
            let outcome = puzzle.solve(start, &options);
            drop(meter);
            return self.print(puzzle, start, outcome.map(|route| (route, None)));
        }
        let outcome = puzzle.solve_all(start, &options).and_then(|routes| {
            match self.args.count.then(|| routes.count()).transpose() {
                Ok(count) => Outcome::Solved((routes, count)),
                Err(limit) => Outcome::Limit {
                    limit,
                    lower_bound: routes.each().next().map_or(0, |route| route.moves.len() as u64),
                },
            }
        });
        drop(meter);
        let mut solved = None;
        let first = outcome.map(|found| {
            let (routes, count) = solved.insert(found);
            (routes.each().next().expect("a solved puzzle has a solution"), count.clone())
        });
        self.print(puzzle, start, first)?;
        let Some((routes, count)) = solved.filter(|_| self.args.all) else { return Ok(()) };
        for route in routes.each().skip(1).take_while(|_| !Stdout::is_closed()) {
            if let Err(limit) = self.limits.check() {
                return self.print(
                    puzzle,
                    start,
                    Outcome::Limit { limit, lower_bound: route.moves.len() as u64 },
                );
            }
            if self.args.search.json {
                words::json_line(self.out, &answer(puzzle, start, &Outcome::Solved((route, count.clone()))))?;
            } else {
                writeln!(self.out, "{}", move_list(puzzle, &route))?;
            }
        }
        Ok(())
    }

    fn print(
        &mut self,
        puzzle: &dyn AnyPuzzle,
        start: Option<&AnyState>,
        outcome: Outcome<(Route, Option<BigUint>)>,
    ) -> Result<(), Failure> {
        if self.args.search.json {
            words::json_line(self.out, &answer(puzzle, start, &outcome))?;
        } else {
            describe(&mut *styled(self.out), self.args, puzzle, start, &outcome)?;
        }
        self.out.flush()?;
        let status = match outcome {
            Outcome::Solved((route, _)) => {
                self.first.get_or_insert(route);
                Status::Done
            }
            Outcome::Unsolvable(_) => Status::No,
            Outcome::Limit { limit, .. } => {
                if matches!(limit, Limit::Memory { .. }) && self.status != Status::Limit {
                    note(
                        "help: allow more with --memory, or narrow the search with --moves or a nearer --goal",
                    );
                }
                Status::Limit
            }
        };
        self.status = self.status.max(status);
        Ok(())
    }
}

fn answer(
    puzzle: &dyn AnyPuzzle,
    start: Option<&AnyState>,
    outcome: &Outcome<(Route, Option<BigUint>)>,
) -> Answer {
    let common = Answer {
        start: start.map(|start| puzzle.write_state(start)),
        metric: puzzle.metric(),
        ..Answer::default()
    };
    match outcome {
        Outcome::Solved((route, count)) => Answer {
            status: "solved",
            length: Some(route.moves.len()),
            moves: Some(route.moves.iter().map(|&id| puzzle.move_name(id)).collect()),
            count: count.as_ref().and_then(|count| RawValue::from_string(count.to_string()).ok()),
            start: Some(puzzle.write_state(&route.start)),
            engine: Some(route.engine.to_string()),
            ..common
        },
        Outcome::Unsolvable(proof) => {
            Answer { status: "unsolvable", reason: Some(words::proof(puzzle, proof)), ..common }
        }
        Outcome::Limit { limit, lower_bound } => Answer {
            status: "limit",
            lower_bound: Some(*lower_bound),
            limit: Some(words::limit_name(limit)),
            reason: Some(words::limit(limit)),
            ..common
        },
    }
}

/// As `verify --solution` takes them.
pub fn move_list(puzzle: &dyn AnyPuzzle, route: &Route) -> String {
    let names = || route.moves.iter().map(|&id| puzzle.move_name(id));
    printable(&joined(names(), if names().any(|name| name.contains(' ')) { ", " } else { " " }))
}

fn describe(
    out: &mut dyn Write,
    args: &SolveArgs,
    puzzle: &dyn AnyPuzzle,
    start: Option<&AnyState>,
    outcome: &Outcome<(Route, Option<BigUint>)>,
) -> std::io::Result<()> {
    if let Some(start) = start {
        write!(out, "{}: ", printable(&puzzle.write_state(start)))?;
    }
    match outcome {
        Outcome::Solved((route, count)) => {
            let metric = puzzle.metric().map(|metric| format!(" ({metric} metric)")).unwrap_or_default();
            let count = count
                .as_ref()
                .map(|count| format!(", in {}", words::amount(count, "way")))
                .unwrap_or_default();
            let gap = if args.all { "\n" } else { " " };
            let moves = if route.moves.is_empty() {
                String::new()
            } else {
                format!(":{gap}{}", move_list(puzzle, route))
            };
            writeln!(
                out,
                "{GOOD}Solved{GOOD:#} in {}{metric}{count}{moves}",
                words::amount(route.moves.len(), "move")
            )?;
            if args.quiet || args.all || start.is_some() {
                Ok(())
            } else {
                terminal::draw_route(out, puzzle, route)
            }
        }
        Outcome::Unsolvable(proof) => {
            writeln!(out, "{BAD}Unsolvable{BAD:#}: {}.", printable(&words::proof(puzzle, proof)))
        }
        Outcome::Limit { limit, lower_bound } => writeln!(
            out,
            "{BOLD}Stopped{BOLD:#}: {}. A solution, if there is one, has at least {}.",
            words::limit(limit),
            words::amount(lower_bound, "move")
        ),
    }
}
