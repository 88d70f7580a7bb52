//! Makes each row of a list a part of the graph.

use super::doubts::{Doubts, refuse_labels};
use super::heading::{Column, Heading};
use super::opening::{Counts, Opening};
use super::rows::{ListRows, Row, RowFormat};
use super::syntax::parts;
use crate::families::graph::edges::{Draft, Way};
use crate::families::graph::read::meaning::{
    is_label, is_one, number_in, plain_key, possible_weight, refuse_weight,
};
use crate::families::graph::read::numbered::check_edges;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, message, quoted};
use crate::{Error, Result};

/// No whole number that a file has in digits is longer.
const LONGEST_NUMBER: usize = 20;

pub(super) struct EdgeReader<'r, 'a> {
    opening: &'r Opening<'a>,
    usual_way: Way,
    choices: GraphChoices,
    draft: Draft,
    rows: usize,
    /// Whether some row is a node with its neighbours.
    has_neighbours: bool,
    /// The rows that are one edge each, and those of them that have no third cell.
    edges: usize,
    bare_edges: usize,
    /// The first third cell that is 1. It is a weight only if every edge has one.
    first_unit: Option<Span<'a>>,
    doubts: Doubts<'a>,
}

fn weight_or_neighbour(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-weight-or-neighbour", cell = quoted(place)))
        .help(message!("graph-say-columns"))
}

impl<'r, 'a> EdgeReader<'r, 'a> {
    pub fn new(text: Span<'a>, opening: &'r Opening<'a>, usual_way: Way, choices: GraphChoices) -> Self {
        Self {
            opening,
            usual_way,
            choices,
            draft: Draft::new(text),
            rows: 0,
            has_neighbours: false,
            edges: 0,
            bare_edges: 0,
            first_unit: None,
            doubts: Doubts::default(),
        }
    }

    pub fn add(&mut self, row: &Row<'a>) -> Result<()> {
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        }
        self.rows += 1;
        match (&row.form, &self.opening.heading) {
            (RowFormat::Neighbours, _) => self.add_neighbours(row),
            (RowFormat::Chain(ways), _) => self.add_chain(row, ways),
            (RowFormat::Columns, Some(heading)) => self.add_under(heading, row),
            (RowFormat::Columns, None) => self.add_columns(row),
        }
    }

    /// `None` for an empty cell.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "the look-ups of an edge's two names can then overlap")]
    fn node(&mut self, row: &Row<'a>, column: usize) -> Result<Option<u32>> {
        let Some(name) = row.cells.get(column).filter(|name| !name.is_empty()) else { return Ok(None) };
        if !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER) {
            row.place(column).decoded()?;
        }
        // NumPy saves every number as a float, such as `1.200000000000000000e+01`.
        if name.len() > LONGEST_NUMBER
            && name.contains("e+")
            && let Some(number) = number_in(name).filter(|number| number.fract() == 0.0)
        {
            return Ok(Some(self.draft.names.node(&number.to_string())));
        }
        Ok(Some(self.draft.names.node(name)))
    }

    #[inline]
    fn join(&mut self, row: &Row<'a>, [from, to]: [usize; 2], way: Way) -> Result<()> {
        if let (Some(from), Some(to)) = (self.node(row, from)?, self.node(row, to)?) {
            self.draft.join(from, to, way);
        }
        Ok(())
    }

    fn add_neighbours(&mut self, row: &Row<'a>) -> Result<()> {
        self.has_neighbours = true;
        self.node(row, 0)?;
        for (column, name) in row.cells.iter().enumerate().skip(1) {
            if name.contains(['(', ':', '=']) && !row.line.contains('"') {
                return Err(possible_weight(row.place(column)).help(message!("graph-list-only-names")));
            }
            self.join(row, [0, column], self.usual_way)?;
        }
        Ok(())
    }

    fn add_chain(&mut self, row: &Row<'a>, ways: &[Option<Way>]) -> Result<()> {
        let mut last_way = self.usual_way;
        for (from, way) in ways.iter().enumerate() {
            last_way = way.unwrap_or(self.usual_way);
            self.join(row, [from, from + 1], last_way)?;
        }
        self.add_further_cells(row, ways.len() - 1, last_way)
    }

    fn add_columns(&mut self, row: &Row<'a>) -> Result<()> {
        let from = self.opening.margin;
        self.doubts.note_first_cell(row, from);
        self.join(row, [from, from + 1], self.usual_way)?;
        self.add_further_cells(row, from, self.usual_way)
    }

    /// Those after an edge whose first end is in the column `from`.
    #[inline]
    fn add_further_cells(&mut self, row: &Row<'a>, from: usize, way: Way) -> Result<()> {
        let third = from + 2;
        self.edges += usize::from(row.cells.len() >= third);
        let Some(cell) = row.cells.get(third) else {
            self.bare_edges += usize::from(row.cells.len() == third);
            return Ok(());
        };
        match self.choices.columns {
            _ if cell.starts_with('{') => self.refuse_attributes(row.place(third).through(row.line)),
            Some(Columns::Ignored) => Ok(()),
            Some(Columns::Neighbours) => {
                (third..row.cells.len()).try_for_each(|to| self.join(row, [from, to], way))
            }
            None if row.cells.len() == third + 1 && is_one(cell) => {
                self.first_unit.get_or_insert_with(|| row.place(third));
                Ok(())
            }
            None => Err(weight_or_neighbour(row.place(third))),
        }
    }

    /// NetworkX's, such as `{'weight': 2, 'color': 'red'}`.
    fn refuse_attributes(&self, attributes: Span<'a>) -> Result<()> {
        let inside = attributes.as_str().trim_matches(['{', '}', '"']);
        for (key, value) in parts(inside, |c| c == ',').into_iter().filter_map(|entry| entry.split_once(':'))
        {
            // NumPy's numbers are written as `np.float64(2.0)`.
            let number = value.rsplit('(').next().unwrap_or(value).trim_end_matches(')').trim();
            if !is_label(key) {
                refuse_weight(number, || attributes.locate(number), self.choices)?;
            }
        }
        Ok(())
    }

    fn add_under(&mut self, heading: &Heading, row: &Row<'a>) -> Result<()> {
        if heading.is(row) {
            return Ok(());
        }
        let mut way = self.usual_way;
        let mut neighbours = Vec::new();
        for (index, cell) in row.cells.iter().enumerate() {
            let is_unsaid = index > heading.ends[1] && self.choices.columns == Some(Columns::Neighbours);
            match heading.columns.get(index) {
                Some(Column::End | Column::Label) => {}
                Some(Column::Other) | None if is_unsaid => neighbours.push(index),
                None if self.choices.columns.is_some() => {}
                None => return Err(weight_or_neighbour(row.place(index))),
                Some(Column::Other) => refuse_weight(cell, || row.place(index), self.choices)?,
                Some(&column) => way = self.stated_way(column, row, index)?.unwrap_or(way),
            }
        }
        let has_line_break = |name: &str| name.bytes().any(|byte| byte == b'\n' || byte == b'\r');
        if heading.ends.iter().any(|&end| row.cells.get(end).is_some_and(has_line_break)) {
            return Err(Error::at(row.line, message!("graph-quote-not-closed")));
        }
        self.join(row, heading.ends, way)?;
        neighbours.into_iter().try_for_each(|to| self.join(row, [heading.ends[0], to], way))
    }

    fn stated_way(&self, column: Column, row: &Row<'a>, index: usize) -> Result<Option<Way>> {
        let cell = &row.cells[index];
        let is_direction = column == Column::Direction && !cell.starts_with('-');
        Ok(match plain_key(cell).as_str() {
            "directed" => Some(Way::Forward),
            "undirected" | "mutual" => Some(Way::Both),
            "true" | "yes" | "1" | "d" | "forward" if is_direction => Some(Way::Forward),
            "false" | "no" | "0" | "u" | "both" if is_direction => Some(Way::Both),
            _ if column == Column::Kind
                || cell.is_empty()
                || self.choices.columns == Some(Columns::Ignored) =>
            {
                None
            }
            _ => {
                return Err(Error::at(row.place(index), message!("graph-unknown-direction"))
                    .help(message!("graph-state-direction")));
            }
        })
    }

    /// Refuses what only the whole graph shows to be in doubt.
    pub fn finish(mut self, text: Span<'a>, rows: &ListRows<'a>) -> Result<Draft> {
        if let Some(unit) = self.first_unit.filter(|_| self.bare_edges > 0) {
            return Err(weight_or_neighbour(unit));
        }
        let could_be_edges = self.rows > 1 || self.doubts.has_compounds();
        if !self.draft.has_edges() && could_be_edges && self.opening.counts.is_none() {
            return Err(Error::at(rows.first()[0].line, message!("graph-names-or-edges"))
                .help(message!("graph-edge-on-each-line")));
        }
        self.doubts.refuse(text, &self.draft.names)?;
        if self.has_neighbours {
            refuse_labels(rows, self.opening.rows, self.edges > 0)?;
        }
        if let Some(counts) = self.opening.counts {
            self.heed(counts)?;
        }
        Ok(self.draft)
    }

    fn heed(&mut self, Counts { nodes, edges, line }: Counts<'a>) -> Result<()> {
        // An edge may be written both ways. Above a tree, the second number may be its root.
        let is_tree = self.edges + 1 == nodes && self.rows == self.edges;
        let are_pairs = self.choices.columns != Some(Columns::Neighbours);
        if let Some(edges) = edges.filter(|&edges| self.edges > edges && self.edges != 2 * edges)
            && are_pairs
            && (!is_tree || self.edges == edges + 1)
        {
            check_edges(edges, self.edges, line)?;
        }
        self.draft.add_counted_nodes(nodes, line)
    }
}
