//! What a stress test found.

use std::io::{self, Write};
use std::time::Duration;

use fewest::Options;
use fewest_judge::Problem;
use fewest_judge::stress::{Failure as Fault, Finding};
use fewest_puzzles::text::{Message, message, printable};

use crate::ending::Status;
use crate::style::{BAD, BOLD, GOOD};
use crate::terminal;
use crate::words;
use fewest_puzzles::text::{Language, Translator};

const SHOWN_LINES: usize = 30;
const SHOWN_COLUMNS: usize = 120;

/// What one run of the program may take.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    /// How long it may run.
    pub time: Duration,
    /// How much it may print.
    pub output_bytes: u64,
}

/// What came of the seeds that were tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The inputs that the program passed.
    pub passed: u32,
    /// The seeds that gave one of those again.
    pub repeated: u32,
}

/// Says that the program passed some of the inputs that were asked for, or all.
pub fn write_passed(
    out: &mut dyn Write,
    language: Language,
    Tally { passed, repeated }: Tally,
    asked: u32,
    is_contest: bool,
) -> io::Result<Status> {
    let translator = Translator::new(language);
    let say = |message| translator.say(&message);
    let inputs = asked - repeated;
    if passed + repeated == asked {
        let reach = if is_contest {
            message!("stress-inputs-to-limits", inputs)
        } else {
            message!("stress-inputs", inputs)
        };
        writeln!(out, "{GOOD}{}{GOOD:#} {}", say(message!("stress-passed")), say(reach))?;
        if repeated > 0 {
            writeln!(out, "{}", say(message!("stress-repeated", seeds = asked, repeated)))?;
        }
        return Ok(Status::Done);
    }
    write!(out, "{BOLD}{}{BOLD:#} ", say(message!("stress-stopped")))?;
    write!(out, "{}", say(message!("stress-stopped-after", passed, inputs)))?;
    if is_contest {
        write!(out, " {}", say(message!("stress-largest-untried")))?;
    }
    writeln!(out, "\n{}", say(message!("help", help = message!("stress-give-longer"))))?;
    Ok(Status::Limit)
}

/// Shows the input on which the program fails, on a terminal of this many `columns`.
pub fn write_finding(
    out: &mut dyn Write,
    language: Language,
    columns: usize,
    problem: Option<&Problem>,
    finding: &Finding,
    cause: Option<&Message>,
    allowed: Allowed,
) -> io::Result<()> {
    let translator = Translator::new(language);
    let say = |message| printable(&translator.say(&message));
    let (kind, details) = match &finding.failure {
        Fault::Wrong { fault, .. } => (message!("stress-wrong"), fault.fact.clone()),
        Fault::Crashed(how) => (message!("stress-crash"), how.clone()),
        Fault::TimedOut => {
            let time = format!("{:?}", allowed.time);
            (message!("stress-timeout"), message!("stress-still-running", time))
        }
        Fault::Flooded => {
            let size = words::bytes(allowed.output_bytes);
            (message!("stress-flood"), message!("stress-more-than", size))
        }
    };
    let colon = say(message!("colon"));
    writeln!(out, "{BAD}{}{BAD:#}{colon}{}", say(kind), say(details))?;
    if let Some(words) = cause {
        let sentence = say(message!("stress-sentence", words));
        writeln!(out, "{BOLD}{}{BOLD:#}{colon}{sentence}", say(message!("stress-cause")))?;
    }
    excerpt(out, &translator, &message!("stress-input"), &finding.input)?;
    excerpt(out, &translator, &message!("stress-right-answer"), &finding.expected)?;
    if let Fault::Wrong { output, .. } = &finding.failure {
        excerpt(out, &translator, &message!("stress-your-answer"), output)?;
    }
    // The pictures of a large input would push all that off the screen.
    let is_small =
        finding.input.trim_end().lines().count() <= SHOWN_LINES && finding.failure != Fault::TimedOut;
    let scene = problem.filter(|_| is_small).and_then(|problem| problem.read(&finding.input).ok()?.scene());
    let mut options = Options::default();
    options.max_depth = scene.as_ref().and_then(|scene| scene.max_depth);
    if let Some(puzzle) =
        scene.and_then(|scene| scene.load().ok()).filter(|puzzle| puzzle.about().goal.is_ok())
        && let Some(route) = puzzle.for_shortest(None).solve(None, &options).solved()
    {
        let length = say(message!("stress-solution-length", moves = route.moves.len()));
        writeln!(out, "\n{BOLD}{}{BOLD:#}{length}", say(message!("stress-solution")))?;
        terminal::draw_route(
            out,
            columns,
            &puzzle,
            &crate::Solution { route, free: None },
            &Translator::with_captions(language, &puzzle.captions),
        )?;
    }
    Ok(())
}

fn excerpt(out: &mut dyn Write, translator: &Translator, heading: &Message, text: &str) -> io::Result<()> {
    let remark =
        if text.trim().is_empty() { translator.say(&message!("stress-nothing")) } else { String::new() };
    writeln!(out, "\n{BOLD}{}{BOLD:#}{remark}", translator.say(heading))?;
    for line in text.trim_end().lines().take(SHOWN_LINES) {
        let shown: String = line.chars().take(SHOWN_COLUMNS).collect();
        writeln!(out, "{}{}", printable(&shown), if shown.len() < line.len() { "…" } else { "" })?;
    }
    match text.trim_end().lines().count().saturating_sub(SHOWN_LINES) {
        0 => Ok(()),
        lines => writeln!(out, "{}", translator.say(&message!("stress-more-lines", lines))),
    }
}
