//! Decides from a list's first lines how all of them are cut into cells.

use foldhash::HashSet;

use super::heading::Heading;
use super::rows::OPENING_ROWS;
use super::syntax::{
    after_comment_mark, around_colon, arrows, before_comment, has_separator, has_space, is_rule,
    is_separator, is_sure_comment, names_in, parts, unquoted,
};
use super::table::Spreadsheet;
use super::typed::Typed;
use crate::families::graph::read::TELLING_LINES;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, message};
use crate::{Error, Result};

/// Those that a name or a weight is least likely to hold come first.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub(super) enum Dialect<'a> {
    Table(Spreadsheet<'a>),
    Typed(Typed<'a>),
}

/// What the colons of a list are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colons {
    /// Each line has one, between a node and its neighbours.
    PartNeighbours,
    /// They belong to the names.
    InNames,
    /// Some lines have none, so each line shows for itself.
    Undecided,
}

impl<'a> Dialect<'a> {
    /// `ending` is that of the file's name.
    pub fn of(text: Span<'a>, ending: &str, choices: GraphChoices) -> Result<Self> {
        let holds_data =
            |line: &Span<'_>| !is_sure_comment(line) && !is_rule(line) && line.words().next().is_some();
        let lines: Vec<_> = text.lines().filter(holds_data).take(TELLING_LINES).collect();
        if let Some((delimiter, line)) =
            lines.iter().take(2).find_map(|&line| Some((stated_delimiter(line)?, line)))
        {
            let body = line.ending().through(text);
            return Ok(Self::Table(Spreadsheet {
                text: body,
                delimiter,
                has_heading: has_heading(&lines, delimiter),
            }));
        }
        let has_spaced_quote = |delimiter: char| lines.iter().any(|line| has_spaced_quote(line, delimiter));
        if let Some(delimiter) = DELIMITERS.into_iter().find(|&delimiter| has_heading(&lines, delimiter))
            && !has_spaced_quote(delimiter)
        {
            return Ok(Self::Table(Spreadsheet { text, delimiter, has_heading: true }));
        }

        // The first line may be a title, and one that begins as a comment does may be that.
        let unmarked = lines.iter().filter(|line| after_comment_mark(line).is_none());
        let mut body: Vec<_> = unmarked.map(|line| line.locate(before_comment(line.as_str()))).collect();
        if body.len() > 1 && !has_separator(&body[0]) && around_colon(&body[0], true).is_none() {
            body.remove(0);
        }
        if body.is_empty() {
            body.clone_from(&lines);
        }
        let colons = colons(&body, ending, choices)?;
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| is_table(&body, delimiter));
        Ok(
            match delimiter
                .filter(|&delimiter| colons != Colons::PartNeighbours && !has_spaced_quote(delimiter))
            {
                Some(delimiter) => Self::Table(Spreadsheet { text, delimiter, has_heading: false }),
                None => Self::Typed(Typed::new(text, colons == Colons::PartNeighbours, choices)),
            },
        )
    }
}

/// Excel's `sep=;`. A tab has been trimmed off the line.
fn stated_delimiter(line: Span<'_>) -> Option<char> {
    let line = line.as_str();
    let (key, value) = unquoted(line).unwrap_or(line).split_once('=')?;
    let delimiter = if value == r"\t" { '\t' } else { value.chars().next().unwrap_or('\t') };
    (key.eq_ignore_ascii_case("sep") && delimiter.is_ascii() && !delimiter.is_alphanumeric())
        .then_some(delimiter)
}

fn has_heading(lines: &[Span<'_>], delimiter: char) -> bool {
    let is_heading = |line: &Span<'_>| Heading::ends_among(line.as_str().split(delimiter)).is_some();
    lines.iter().take(OPENING_ROWS).any(is_heading)
}

/// To the `csv` crate, a quote after a space is a character like any other.
fn has_spaced_quote(line: &str, delimiter: char) -> bool {
    let mut outside_quotes = line.split('"').step_by(2).take(line.matches('"').count().div_ceil(2));
    outside_quotes.any(|before| before.ends_with(' ') && before.trim_end_matches(' ').ends_with(delimiter))
}

/// Whether each line is two or more cells, or else one word; and the first two cells have no other marks.
fn is_table(lines: &[Span<'_>], delimiter: char) -> bool {
    let cells: Vec<_> = lines.iter().map(|line| parts(line.as_str(), |c| c == delimiter)).collect();
    let is_row = |(line, cells): (&Span<'_>, &Vec<&str>)| {
        let is_name =
            |cell: &&str| !has_separator(cell) && !arrows(cell).iter().any(|arrow| arrow.is_pointed);
        let is_parted = line.contains(delimiter) || !has_space(line);
        is_parted && cells.iter().take(2).all(is_name) && !line.starts_with('(')
    };
    let begins_with_edge = |cells: &Vec<&str>| cells.first().is_some_and(|first| !arrows(first).is_empty());
    lines.iter().zip(&cells).all(is_row)
        && cells.iter().any(|cells| cells.len() > 1)
        && !cells.iter().all(begins_with_edge)
}

/// `a: b,c` may be a node with two neighbours, or an edge from `a: b`.
fn colons(lines: &[Span<'_>], ending: &str, choices: GraphChoices) -> Result<Colons> {
    let around = lines.iter().map(|line| {
        let around = around_colon(line.as_str(), true);
        around.filter(|(_, neighbours)| !neighbours.contains(':') && !neighbours.starts_with("//"))
    });
    let Some(around) = around.collect::<Option<Vec<_>>>().filter(|around| !around.is_empty()) else {
        return Ok(Colons::Undecided);
    };
    let is_apart = lines.iter().all(|line| around_colon(line, false).is_some());
    let width = |line: &Span<'_>| parts(line, |c| is_separator(c) || (!is_apart && c.is_whitespace())).len();
    let are_even = lines.iter().all(|line| width(line) > 1 && width(line) == width(&lines[0]));

    let nodes: HashSet<_> = around.iter().map(|&(node, _)| unquoted(node).unwrap_or(node)).collect();
    let are_distinct = nodes.len() == lines.len();
    let are_linked =
        around.iter().flat_map(|(_, neighbours)| names_in(neighbours)).any(|name| nodes.contains(name));
    let is_table_by_name = matches!(ending, "csv" | "tsv");
    // A table's rows may differ in width, but a node has only one line of neighbours.
    let has_pair = lines.iter().any(|line| width(line) > 1);
    let could_be_edges = are_even || (!are_distinct && has_pair && (is_table_by_name || !is_apart));
    match choices.columns {
        _ if !could_be_edges || (are_distinct && are_linked) => Ok(Colons::PartNeighbours),
        Some(Columns::Neighbours) => Ok(Colons::PartNeighbours),
        _ if is_table_by_name || !(is_apart || are_distinct) => Ok(Colons::InNames),
        Some(Columns::Ignored) => Ok(Colons::InNames),
        None if is_apart && lines.len() == 1 => Ok(Colons::PartNeighbours),
        None => {
            Err(Error::at(lines[0], message!("graph-doubtful-colon"))
                .help(message!("graph-say-what-lines-are")))
        }
    }
}
