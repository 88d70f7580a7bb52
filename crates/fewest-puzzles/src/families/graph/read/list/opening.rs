//! Finds the rows above a list's edges: titles, a heading or counts. Where one could as well be an edge, it asks.

use foldhash::HashSet;

use super::heading::{Heading, unknown_ends};
use super::preamble::Preamble;
use super::rows::{ListRows, Row, RowFormat};
use crate::families::graph::names::as_number;
use crate::families::graph::read::meaning::{is_label, number_in, plain_key};
use crate::setup::{FirstLine, GraphChoices};
use crate::text::{Span, message};
use crate::{Error, Result};

/// Headings whose names look just like those of nodes.
const LETTER_HEADINGS: [[&str; 2]; 3] = [["u", "v"], ["x", "y"], ["i", "j"]];

#[derive(Default)]
pub(super) struct Opening<'a> {
    /// How many rows it has.
    pub rows: usize,
    pub heading: Option<Heading>,
    /// Without that, the columns before the first node.
    pub margin: usize,
    pub counts: Option<Counts<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Counts<'a> {
    pub nodes: usize,
    pub edges: Option<usize>,
    pub line: Span<'a>,
}

/// What a row seems to be.
enum Likeness {
    Data,
    Title,
    HeadingOrEdge,
    CountsOrEdge,
}

impl<'a> Opening<'a> {
    pub fn read(rows: &ListRows<'a>, preamble: &Preamble<'a>, choices: GraphChoices) -> Result<Self> {
        let counts = preamble.nodes.map(|(nodes, line)| Counts { nodes, edges: None, line });
        let mut opening = Self { counts, ..Self::default() };
        if choices.first_line != Some(FirstLine::Data) {
            opening.find_heading(rows, choices)?;
        }
        if opening.heading.is_some() {
            return Ok(opening);
        }
        if choices.first_line != Some(FirstLine::Data) && counts_cases(rows) {
            return Err(Error::at(rows.first()[0].line, message!("graph-count-of-cases"))
                .help(message!("graph-keep-one-case")));
        }
        let width = rows.first()[0].cells.len();
        let commented = preamble.heading.as_ref().filter(|heading| heading.cells.len() == width);
        if choices.first_line == Some(FirstLine::Header) {
            opening.pass(rows)?;
        } else if commented.is_some() {
            opening.heading = commented.cloned();
            return Ok(opening);
        }
        if choices.first_line != Some(FirstLine::Data) {
            opening.pass_titles(rows, preamble)?;
        }
        // A sheet's table need not begin in its first column.
        let blanks = |row: &Row<'_>| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        let body = rows.first().iter().skip(opening.rows);
        opening.margin = opening.margin.max(body.map(blanks).min().unwrap_or(0));
        Ok(opening)
    }

    fn find_heading(&mut self, rows: &ListRows<'a>, choices: GraphChoices) -> Result<()> {
        let mut first = rows.first().iter().enumerate();
        let Some((index, heading)) = first.find_map(|(index, row)| Some((index, Heading::of(row)?))) else {
            return Ok(());
        };
        let is_said = choices.first_line == Some(FirstLine::Header);
        let ends = heading.ends.map(|end| heading.cells[end].as_str());
        let names_no_end = |row: &Row<'_>| heading.is(row) || !row.names().any(|name| ends.contains(&name));
        if !is_said && ends.iter().any(|end| rows.repeats(end)) && !rows.all(0, names_no_end) {
            return if index == 0 { Err(ask(heading_or_edge(&rows.first()[0]), 0)) } else { Ok(()) };
        }
        let above = rows.first()[..index].iter().skip(usize::from(is_said));
        for row in above.filter(|row| row.names().count() > 1 && row.names().count() <= heading.cells.len()) {
            if recurs(row, rows, index + 1) {
                return Err(Error::at(row.line, message!("graph-edge-above-heading"))
                    .help(message!("graph-move-below-heading")));
            }
        }
        self.rows = index + 1;
        self.heading = Some(heading);
        Ok(())
    }

    fn pass_titles(&mut self, rows: &ListRows<'a>, preamble: &Preamble<'a>) -> Result<()> {
        while self.counts.is_none() && self.rows + 1 < rows.first().len() {
            let row = &rows.first()[self.rows];
            if preamble.is_header && row.names().take(2).filter_map(as_number).count() == 2 {
                break;
            }
            match likeness(rows, self.rows) {
                Likeness::Data => break,
                Likeness::Title => self.pass(rows)?,
                Likeness::HeadingOrEdge => return Err(ask(heading_or_edge(row), self.rows)),
                Likeness::CountsOrEdge => return Err(ask(counts_or_edge(row), self.rows)),
            }
        }
        Ok(())
    }

    /// Takes the next row for no part of the graph, and heeds what it says.
    fn pass(&mut self, rows: &ListRows<'a>) -> Result<()> {
        let [row, below @ ..] = &rows.first()[self.rows..] else { return Ok(()) };
        self.rows += 1;
        // pandas numbers the columns from 0, if they have no names.
        let Some(numbers) = numbers_of(row).filter(|numbers| numbers[0] > 0) else {
            self.margin = index_columns(row, below)?;
            return Ok(());
        };
        let mut edges = numbers.get(1).copied();
        if let (&[_], Some(&[count])) = (&numbers[..], below.first().and_then(numbers_of).as_deref()) {
            edges = Some(count);
            self.rows += 1;
        }
        self.counts = Some(Counts { nodes: numbers[0], edges, line: row.line });
        Ok(())
    }
}

fn heading_or_edge(row: &Row<'_>) -> Error {
    Error::at(row.line, message!("graph-heading-or-edge"))
}

fn counts_or_edge(row: &Row<'_>) -> Error {
    Error::at(row.line, message!("graph-counts-or-edge"))
}

/// Adds the mend to a `doubt` about the row with this index.
fn ask(doubt: Error, index: usize) -> Error {
    if index == 0 {
        doubt.help(message!("graph-say-first-line"))
    } else {
        doubt.help(message!("graph-comment-out-lines-above"))
    }
}

fn numbers_of(row: &Row<'_>) -> Option<Vec<usize>> {
    (row.form == RowFormat::Columns && !row.cells.is_empty())
        .then(|| row.cells.iter().map(as_number).collect())
        .flatten()
}

/// Whether a lone number stands above two or more, and is too small to count the nodes.
fn counts_cases(rows: &ListRows<'_>) -> bool {
    let [first, second, ..] = rows.first() else { return false };
    match (numbers_of(first).as_deref(), numbers_of(second).as_deref()) {
        (Some(&[count @ 1..=usize::MAX]), Some([_, _, ..])) => !has_at_most(count, rows, 1),
        _ => false,
    }
}

/// Whether any name of a row comes again after the `skipped` rows.
fn recurs(row: &Row<'_>, rows: &ListRows<'_>, skipped: usize) -> bool {
    // A weight is no name.
    let is_name = |&(column, name): &(usize, &str)| column < 2 || number_in(name).is_none();
    let names: HashSet<_> = row.names().enumerate().filter(is_name).map(|(_, name)| name).collect();
    !rows.all(skipped, |other| !other.names().any(|name| names.contains(name)))
}

/// How many columns an unknown `heading` gives to an index, as pandas and R write one.
fn index_columns(heading: &Row<'_>, below: &[Row<'_>]) -> Result<usize> {
    let Some(first) = heading.cells.get(0).filter(|first| heading.cells.len() > 2 && is_label(first)) else {
        return Ok(0);
    };
    let column = |column: usize| below.iter().filter_map(move |row| row.cells.get(column));
    let are_ends = column(1).any(|name| column(2).any(|other| other == name));
    if are_ends || matches!(plain_key(first).as_str(), "" | "unnamed0" | "index") {
        return Ok(1);
    }
    Err(unknown_ends(heading.line))
}

/// Of the row with this index, which has another below it.
fn likeness(rows: &ListRows<'_>, index: usize) -> Likeness {
    let (row, next) = (&rows.first()[index], &rows.first()[index + 1]);
    let below = index + 1;
    if row.form != RowFormat::Columns && next.form != RowFormat::Columns && recurs(row, rows, below) {
        return Likeness::Data;
    }
    if let Some(likeness) = numbers_of(row).and_then(|numbers| as_counts(&numbers, rows, below)) {
        return likeness;
    }
    if rows.all(index, |row| row.cells.len() == 1) {
        return Likeness::Data;
    }
    let has_index = row.cells[0].is_empty() && !next.cells[0].is_empty() && row.cells.len() > 2;
    if has_index {
        return Likeness::Title;
    }
    if matches!(&row.form, RowFormat::Chain(ways) if ways.iter().all(Option::is_some)) || are_alike(row, next)
    {
        return Likeness::Data;
    }

    let is_word = |name: &&str| name.contains(char::is_alphabetic) && number_in(name).is_none();
    let words = row.names().filter(|name| !name.starts_with('{')).filter(is_word).count();
    let is_numeric = |row: &Row<'_>| !row.names().take(2).any(|name| is_word(&name));
    let is_narrow = |row: &Row<'_>| row.names().count() <= 2 || row.form != RowFormat::Columns;
    if words > 0 && rows.all(below, is_numeric) {
        let mut ends = row.names().take(2);
        return match (words, ends.clone().all(|name| is_word(&name))) {
            (2.., _) | (_, true) => Likeness::Title,
            _ if ends.any(|name| is_word(&name) && name.chars().count() == 1) => Likeness::Data,
            _ => Likeness::HeadingOrEdge,
        };
    }
    if recurs(row, rows, below) {
        return Likeness::Data;
    }
    let is_one_phrase = row.names().count() == 1 && row.names().any(|name| name.contains(' '));
    let is_sentence =
        row.form == RowFormat::Columns && words > 2 && is_in_sentence_case(row) && rows.all(below, is_narrow);
    if is_one_phrase || is_sentence { Likeness::Title } else { Likeness::HeadingOrEdge }
}

/// As `Who knows whom` is, and a node with its neighbours is not.
fn is_in_sentence_case(row: &Row<'_>) -> bool {
    let is_capitalised =
        |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    row.names().next().is_some_and(is_capitalised)
        && row.names().any(|word| word.starts_with(char::is_lowercase))
}

/// Whether the names of a row are made as those of the `next` are: letters, numbers, or one stem with numbers.
fn are_alike(row: &Row<'_>, next: &Row<'_>) -> bool {
    let stem = |name: &str| {
        let mut letters = name.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) if letter.is_uppercase() => Some("A".to_owned()),
            (Some(letter), None) if letter.is_alphabetic() => Some("a".to_owned()),
            _ => name
                .contains(|c: char| c.is_ascii_digit())
                .then(|| name.replace(|c: char| c.is_ascii_digit(), "")),
        }
    };
    let is_known =
        |name: &str| stem(name).is_some() && next.names().take(2).any(|other| stem(other) == stem(name));
    let is_letter_heading =
        LETTER_HEADINGS.iter().any(|heading| row.names().take(2).eq(heading.iter().copied()));
    row.names().take(2).all(is_known) && !is_letter_heading
}

/// What a row of these `numbers` is, if they could count the nodes and edges of the rows from `below`.
fn as_counts(numbers: &[usize], rows: &ListRows<'_>, below: usize) -> Option<Likeness> {
    let next = numbers_of(&rows.first()[below]);
    let (nodes, edges, body) = match (numbers, next.as_deref()) {
        (&[nodes], Some(&[edges])) => (nodes, Some(edges), below + 1),
        (&[nodes], _) => (nodes, None, below),
        _ => (numbers[0], Some(numbers[1]), below),
    };
    if !has_at_most(nodes, rows, body) {
        return None;
    }
    let Some(edges) = edges else { return Some(Likeness::CountsOrEdge) };
    let lines = rows.count(body);
    let is_on_two_lines = body > below;
    // A line of a query may follow the edges, and an edge may be written both ways.
    let could_count = lines.abs_diff(edges) <= 1 || lines == 2 * edges || lines == nodes || edges > nodes;
    match (is_on_two_lines, could_count) {
        (true, _) if lines == edges && lines > 0 => Some(Likeness::Title),
        (true, _) | (_, true) => Some(Likeness::CountsOrEdge),
        _ => None,
    }
}

/// Whether the rows after the `skipped` ones could have no more than so many `nodes`.
fn has_at_most(nodes: usize, rows: &ListRows<'_>, skipped: usize) -> bool {
    let mut words = HashSet::default();
    rows.all(skipped, |row| {
        row.names().take(2).all(|name| {
            if let Some(number) = as_number(name) {
                return number <= nodes;
            }
            words.insert(name.to_owned());
            words.len() <= nodes
        })
    })
}
