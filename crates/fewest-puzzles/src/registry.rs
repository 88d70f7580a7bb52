//! The one list of puzzles.

use crate::families::permutation::builtin;
use crate::families::{blocks, graph, hanoi, jugs, maze, sokoban, stones, tiles};
use crate::file::{Contents, NeededFile};
use crate::text::{Collection, Source, Span, message, quoted};
use crate::{AnyPuzzle, Error, Result, Setup, formats};

type Load = fn(Span<'_>, &Setup<'_>) -> Result<AnyPuzzle>;

/// Finds the drawn levels in some text, or else in the puzzle's own file. `None` if it has states instead.
type Split = for<'a> fn(Option<Span<'a>>, &Setup<'a>) -> Result<Option<Collection<'a>>>;

/// A built-in puzzle.
pub struct Entry {
    /// How it is named, with its parameters.
    pub form: &'static str,
    /// What it is.
    pub summary: &'static str,
    /// Arguments of `fewest` that try it.
    pub example: &'static str,
    load: Load,
    split: Option<Split>,
    /// Whether a START can stand for its parameters.
    is_all_in_start: bool,
}

impl Entry {
    const fn with_levels(self, split: Split) -> Self {
        Self { split: Some(split), ..self }
    }

    const fn all_in_start(self) -> Self {
        Self { is_all_in_start: true, ..self }
    }

    /// Its name without parameters.
    pub fn name(&self) -> &'static str {
        self.form.split(':').next().unwrap_or_default()
    }
}

const fn entry(form: &'static str, summary: &'static str, example: &'static str, load: Load) -> Entry {
    Entry { form, summary, example, load, split: None, is_all_in_start: false }
}

/// Every built-in puzzle.
#[rustfmt::skip]
pub const PUZZLES: &[Entry] = &[
    entry("jugs:A,B,…", "Measure litres with a tap and a drain", "solve jugs:3,5 --goal 4", jugs::load_with_tap),
    entry("pour:A,B,…", "Measure litres by pouring only", "solve pour:10,7,3 --goal 5", jugs::load_without_tap),
    entry("tiles:ROWSxCOLS", "Sliding tiles", "solve tiles:4x4 5,1,3,4/9,2,7,8/0,6,10,12/13,14,11,15", tiles::load),
    entry("loopover:ROWSxCOLS", "Rows and columns that wrap", "solve loopover:3x3 412/756/389", builtin::load_loopover),
    entry("magic-board", "Rubik's Magic Squares", "solve magic-board --goal 26845731", builtin::load_magic_board),
    entry("pancake:N", "Sort by flipping the top", "solve pancake:8 3,7,1,8,4,2,6,5", builtin::load_pancake),
    entry("burnt-pancake:N", "The same, burnt sides down", "solve burnt-pancake:4 2,-4,1,3", builtin::load_burnt_pancake),
    entry("lrx:N", "Rotate, or swap the first two", "solve lrx:6 6,5,4,3,2,1", builtin::load_lrx),
    entry("topspin:N", "Rotate, or reverse the first four", "solve topspin:8 2,1,3,4,5,6,7,8", builtin::load_topspin),
    entry("hanoi:PEGS,DISCS", "Towers of Hanoi", "solve hanoi:4,5 --count", hanoi::load),
    entry("maze:FILE", "A maze, as text or PNG", "solve maze:puzzles/maze.txt", maze::load),
    entry("stones:FILE", "Dodge falling stones", "solve stones:puzzles/stones.txt", stones::load),
    entry("rush-hour:BOARD", "Free the red car", "solve rush-hour:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo", blocks::load_rush_hour).with_levels(blocks::rush_hour_levels).all_in_start(),
    entry("blocks:FILE", "Sliding blocks of any shape", "solve blocks:puzzles/klotski.txt", blocks::load_drawing),
    entry("sokoban:FILE", "Push boxes onto targets", "solve sokoban:puzzles/sokoban.xsb", sokoban::load).with_levels(sokoban::levels).all_in_start(),
    entry("graph:FILE", "Edges or neighbours as text, CSV, JSON or DOT", "solve graph:puzzles/trams.txt Harbour --goal Zoo", graph::load),
];

/// A kind of puzzle file.
pub struct Format {
    /// What its name ends in, after the dot.
    pub ending: &'static str,
    /// What it is.
    pub summary: &'static str,
    load: Load,
    split: Option<Split>,
}

const fn format(ending: &'static str, summary: &'static str, load: Load) -> Format {
    Format { ending, summary, load, split: None }
}

/// Every kind of puzzle file.
pub const FORMATS: &[Format] = &[
    Format {
        split: Some(formats::own::levels),
        ..format("toml", "fewest's own puzzle file", formats::own::load)
    },
    format("tws", "twsearch", formats::ksolve::load_twsearch),
    format("def", "ksolve", formats::ksolve::load_ksolve),
    format("json", "KPuzzle (cubing.js)", formats::kpuzzle::load),
    format("gap", "GAP generators", formats::gap::load),
];

/// The puzzle that `spec` names: a built-in one such as `tiles:3x3`, or a file.
pub fn load(spec: &str, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    load_unprepared(spec, setup).inspect(|puzzle| puzzle.prepare())
}

/// The same for a puzzle that may never be searched.
pub(crate) fn load_unprepared(spec: &str, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let spec = Source::new("PUZZLE", spec);
    let puzzle = find(spec.span().trim(), setup)?;
    if setup.metric.is_some() && puzzle.metric().is_none() {
        return Err(Error::new(message!("setup-one-metric")).help(message!("setup-omit-metric")));
    }
    if setup.adjust.is_some() && puzzle.adjustments().is_none() {
        return Err(Error::new(message!("setup-for-permutations")));
    }
    if !setup.constants.is_empty() && !puzzle.takes().constants {
        return Err(Error::new(message!("setup-set-for-rules")));
    }
    if setup.graph != crate::GraphChoices::default() && !puzzle.takes().graph {
        return Err(Error::new(message!("setup-for-graphs")));
    }
    if setup.level.is_some() && !puzzle.takes().level {
        return Err(Error::new(message!("setup-no-levels")).help(message!("setup-omit-level")));
    }
    Ok(puzzle)
}

/// The drawn levels in `text`, or else in the file of the puzzle `spec`, if it is one that has levels.
pub(crate) fn levels<'a>(
    spec: &str,
    text: Option<Span<'a>>,
    setup: &Setup<'a>,
) -> Result<Option<Collection<'a>>> {
    let split = match split_spec(spec.trim()) {
        (_, _, Some(entry)) => entry.split,
        _ => format_of(spec.trim()).and_then(|format| format.split),
    };
    split.map_or(Ok(None), |split| split(text, setup))
}

/// The file that [`load`] will want in its [`Setup`], if any.
pub fn needed_file(spec: &str) -> Option<NeededFile<'_>> {
    let spec = spec.trim();
    let (_, parameters, entry) = split_spec(spec);
    match entry {
        Some(entry) if entry.name() == "rush-hour" && blocks::is_path(parameters) => {
            Some(NeededFile { path: parameters, max_bytes: NeededFile::MAX_INPUT })
        }
        Some(entry) if parameters.is_empty() || !entry.form.ends_with("FILE") => None,
        Some(entry) if matches!(entry.name(), "blocks" | "sokoban") => {
            Some(NeededFile { path: parameters, max_bytes: NeededFile::MAX_DEFINITION })
        }
        Some(_) => Some(NeededFile { path: parameters, max_bytes: NeededFile::MAX_INPUT }),
        None => format_of(spec).map(|_| NeededFile { path: spec, max_bytes: NeededFile::MAX_DEFINITION }),
    }
}

/// The name in `spec`, its parameters, and the built-in puzzle of that name if there is one.
pub(crate) fn split_spec(spec: &str) -> (&str, &str, Option<&'static Entry>) {
    let (name, parameters) = spec.split_once(':').unwrap_or((spec, ""));
    (name, parameters, PUZZLES.iter().find(|entry| entry.name().eq_ignore_ascii_case(name)))
}

fn format_of(path: &str) -> Option<&'static Format> {
    let (_, ending) = path.rsplit_once('.')?;
    FORMATS.iter().find(|format| format.ending.eq_ignore_ascii_case(ending))
}

fn find(spec: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let (name, parameters, entry) = split_spec(spec.as_str());
    if (setup.diagonal || setup.walls.is_some()) && !name.eq_ignore_ascii_case("maze") {
        let option = if setup.diagonal { "--diagonal" } else { "--walls" };
        return Err(Error::new(message!("setup-for-mazes", option)));
    }
    if let Ok(Contents::Arrays { name, generators }) = setup.contents() {
        return formats::arrays::load(name, generators, setup);
    }
    if let Some(entry) = entry {
        let has_parameters = !parameters.is_empty() || (entry.is_all_in_start && setup.start.is_some());
        if has_parameters != entry.form.contains(':') {
            let error = Error::at(spec, message!("setup-written-as", form = entry.form));
            let puzzle = entry.example.split(' ').nth(1).unwrap_or_default();
            return Err(error.help(message!("setup-example", example = entry.example, puzzle)));
        }
        return (entry.load)(spec.slice(spec.len() - parameters.len()..), setup);
    }
    if let Some(format) = format_of(&spec) {
        return (format.load)(spec, setup);
    }
    if spec == name && name.contains('.') {
        let error = Error::at(spec, message!("setup-unknown-file-kind", file = quoted(spec)));
        return Err(error.help(message!("setup-file-kinds")));
    }
    Err(Error::unknown(spec.slice(..name.len()), &message!("setup-puzzle"), PUZZLES.iter().map(Entry::name)))
}
