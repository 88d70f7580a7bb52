//! A heading that says which columns hold the ends of the edges.

use super::rows::{Row, RowFormat};
use crate::Error;
use crate::families::graph::read::meaning::{is_label, plain_key};
use crate::text::{Span, message};

/// What the first end of an edge is called, and the second. Where a heading has several pairs, the earlier wins.
const PAIRS: [[&str; 2]; 17] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["source", "destination"],
    ["source", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["start", "end"],
    ["起点", "终点"],
    ["源", "目标"],
    ["从", "到"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
];
/// Graph theory has an edge go from its tail, and knowledge graphs from its head. So their order says.
const UNORDERED: [&str; 2] = ["tail", "head"];
/// As OSMnx has them. In a row of two, they are as likely nodes.
const LETTERS: [&str; 2] = ["u", "v"];
/// With these around them, as in `start_time`, the words of a pair name no node.
const MEASURES: [&str; 11] =
    ["time", "date", "year", "edat", "lat", "lng", "lon", "latitude", "longitude", "x", "y"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    End,
    /// It holds no weight, even if it holds numbers.
    Label,
    /// Gephi's `Type`, which may as well be a label.
    Kind,
    /// Whether the edge is directed.
    Direction,
    /// Its numbers could be weights.
    Other,
}

#[derive(Clone)]
pub struct Heading {
    /// The columns of an edge's first end and of its second.
    pub ends: [usize; 2],
    pub columns: Vec<Column>,
    /// As it was written, for where it comes again.
    pub cells: Vec<String>,
}

/// The columns that are called by the words of a pair with the same around both, as `from_city` and `to_city`.
/// Those with nothing around them come first.
fn pairs_among(keys: &[String]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for [first, second] in PAIRS {
        for (source, key) in keys.iter().enumerate() {
            let Some((before, after)) = key.split_once(first) else { continue };
            let around = [before, after].concat();
            if MEASURES.contains(&around.as_str()) || around.contains(|c: char| c.is_ascii_digit()) {
                continue;
            }
            let wanted = [before, second, after].concat();
            let target = keys.iter().position(|key| *key == wanted);
            pairs.extend(target.map(|target| (!around.is_empty(), [source, target])));
        }
    }
    pairs.sort_by_key(|&(has_more, _)| has_more);
    let find = |words: [&str; 2]| {
        let [one, other] = words.map(|word| keys.iter().position(|key| key == word));
        one.zip(other).map(|(one, other)| [one.min(other), one.max(other)])
    };
    let others = find(UNORDERED).into_iter().chain(find(LETTERS).filter(|_| keys.len() > 2));
    pairs.into_iter().map(|(_, ends)| ends).chain(others).collect()
}

fn keys_of<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    /// No heading is wider, and a line may be a hub's.
    const MOST_COLUMNS: usize = 1000;
    cells.take(MOST_COLUMNS).map(plain_key).collect()
}

impl Heading {
    /// Which of these headings are those of the two ends.
    pub fn ends_among<'a>(cells: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
        pairs_among(&keys_of(cells)).first().copied()
    }

    pub(super) fn of_cells(cells: &[&str]) -> Option<Self> {
        let pairs = pairs_among(&keys_of(cells.iter().copied()));
        let ends = *pairs.first()?;
        let column = |(index, cell): (usize, &&str)| match plain_key(cell).as_str() {
            _ if ends.contains(&index) => Column::End,
            "type" => Column::Kind,
            "directed" | "isdirected" | "direction" | "oneway" => Column::Direction,
            key if key == "label" || is_label(key) || pairs.as_flattened().contains(&index) => Column::Label,
            _ => Column::Other,
        };
        let columns = cells.iter().enumerate().map(column).collect();
        Some(Self { ends, columns, cells: cells.iter().map(|&cell| cell.to_owned()).collect() })
    }

    pub(super) fn of(row: &Row<'_>) -> Option<Self> {
        (row.form == RowFormat::Columns).then(|| Self::of_cells(&Vec::from_iter(&row.cells))).flatten()
    }

    /// Whether the row is this heading, as it is again where two files were joined.
    pub(super) fn is(&self, row: &Row<'_>) -> bool {
        row.cells.iter().eq(&self.cells)
    }
}

pub(super) fn unknown_ends(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-unknown-ends")).help(message!("graph-head-the-ends"))
}
