//! A list as rows of cells, whatever its dialect.

use csv::StringRecord;

use super::dialect::Dialect;
use crate::families::graph::edges::Way;
use crate::text::Span;
use crate::{Error, Result};

/// Titles, headings and counts are looked for among so many rows.
pub(super) const OPENING_ROWS: usize = 20;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum RowFormat {
    /// Nothing says what the cells are.
    Columns,
    /// A node, and then its neighbours.
    Neighbours,
    /// Nodes with an arrow from each to the next, which may have a way of its own; then any further cells.
    Chain(Vec<Option<Way>>),
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: Span<'a>,
    pub form: RowFormat,
    /// Trimmed. Only a table has empty ones, and none at the end.
    pub cells: StringRecord,
    /// Why it cannot be part of the graph. It may still be a title.
    pub fault: Option<Error>,
}

/// Takes a row, and says whether it wants the next.
pub(super) type RowVisitor<'v, 'a> = &'v mut dyn FnMut(&Row<'a>) -> bool;

impl<'a> Row<'a> {
    pub fn new(line: Span<'a>) -> Self {
        Self { line, form: RowFormat::Columns, cells: StringRecord::new(), fault: None }
    }

    /// Empties it for the next line, and keeps its memory.
    #[inline]
    pub fn begin(&mut self, line: Span<'a>) {
        self.line = line;
        self.form = RowFormat::Columns;
        self.cells.clear();
        self.fault = None;
    }

    /// The cells that are not empty.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Where a cell was written, or else the whole line.
    pub fn place(&self, column: usize) -> Span<'a> {
        let mut found = self.line.beginning();
        let mut rest = self.line;
        for cell in self.cells.iter().take(column + 1) {
            let Some(offset) = rest.find(cell) else { return self.line };
            (found, rest) = rest.slice(offset..).split_at(cell.len());
        }
        found
    }
}

/// They are cut anew for each pass, so that a large file takes no memory for them.
pub(super) struct ListRows<'a> {
    dialect: Dialect<'a>,
    first: Vec<Row<'a>>,
}

impl<'a> ListRows<'a> {
    pub fn new(dialect: Dialect<'a>) -> Self {
        let mut rows = Self { dialect, first: Vec::new() };
        let mut first = Vec::new();
        rows.all(0, |row| {
            first.push(row.clone());
            first.len() < OPENING_ROWS
        });
        rows.first = first;
        rows
    }

    /// Up to [`OPENING_ROWS`].
    pub fn first(&self) -> &[Row<'a>] {
        &self.first
    }

    /// Whether the text has this word in more than one place, which is far quicker to see than the rows.
    pub fn repeats(&self, word: &str) -> bool {
        let text = match &self.dialect {
            Dialect::Table(table) => table.text,
            Dialect::Typed(typed) => typed.text,
        };
        memchr::memmem::find_iter(text.as_bytes(), word).nth(1).is_some()
    }

    /// Whether `holds` for each row after the `skipped` ones. It is asked no further once it does not.
    pub fn all(&self, mut skipped: usize, mut holds: impl FnMut(&Row<'a>) -> bool) -> bool {
        let mut has_held = true;
        let mut visit = |row: &Row<'a>| {
            match skipped.checked_sub(1) {
                Some(fewer) => skipped = fewer,
                None => has_held = holds(row),
            }
            has_held
        };
        match &self.dialect {
            Dialect::Table(table) => table.visit(&mut visit),
            Dialect::Typed(typed) => typed.visit(&mut visit),
        }
        has_held
    }

    pub fn try_for_each(&self, skipped: usize, mut take: impl FnMut(&Row<'a>) -> Result<()>) -> Result<()> {
        let mut result = Ok(());
        self.all(skipped, |row| {
            result = take(row);
            result.is_ok()
        });
        result
    }

    pub fn count(&self, skipped: usize) -> usize {
        let mut count = 0;
        self.all(skipped, |_| {
            count += 1;
            true
        });
        count
    }
}
