//! Names that only the whole graph shows to be something else.

use foldhash::HashSet;

use super::rows::{ListRows, Row, RowFormat};
use super::syntax::after_comment_mark;
use super::typed::name_or_edge;
use crate::families::graph::names::{NodeNames, as_number};
use crate::families::graph::read::meaning::plain_key;
use crate::text::{Span, message, quoted};
use crate::{Error, Result};

/// What programs and people write for no node.
const PLACEHOLDERS: [&str; 8] = ["None", "none", "NULL", "null", "nil", "NaN", "nan", "N/A"];
/// Before a colon, these begin a remark on the graph.
const REMARKS: [&str; 4] = ["nodes", "vertices", "edges", "goal"];

#[derive(Default)]
pub(super) struct Doubts<'a> {
    /// Lone names that may be edges, such as `a-b`.
    compounds: Vec<Span<'a>>,
    /// First cells that may begin comments, such as `#a`.
    marked: Vec<Span<'a>>,
}

impl<'a> Doubts<'a> {
    /// That of a row under no heading, which is in this `column`.
    #[inline]
    pub fn note_first_cell(&mut self, row: &Row<'a>, column: usize) {
        let Some(name) = row.cells.get(column).filter(|_| !row.line.starts_with('"')) else { return };
        if after_comment_mark(name).is_some() {
            self.marked.push(row.place(column));
        }
        if row.cells.len() == column + 1 && name.contains(['-', '–', '—', '>', ':', '|', '=']) {
            self.compounds.push(row.place(column));
        }
    }

    pub fn has_compounds(&self) -> bool {
        !self.compounds.is_empty()
    }

    /// `names` are all those of the graph in `text`.
    pub fn refuse(&self, text: Span<'a>, names: &NodeNames) -> Result<()> {
        let is_node = |name: &str| names.find(name).is_some();
        let has_known_part =
            |compound: &&Span<'a>| compound.as_str().split(|c: char| !c.is_alphanumeric()).any(is_node);
        if let Some(&compound) = self.compounds.iter().find(has_known_part) {
            return Err(name_or_edge(compound));
        }

        // Words among nothing but numbers are a comment, and so is an edge between other nodes with a mark before it.
        let words = names.all().filter(|name| as_number(name).is_none()).count();
        let is_numeric = words <= 2 * self.marked.len() && words < names.len();
        let is_comment = |name: &&Span<'a>| is_numeric || after_comment_mark(name).is_some_and(is_node);
        if let Some(&marked) = self.marked.iter().find(is_comment) {
            return Err(Error::at(marked, message!("graph-name-or-comment"))
                .help(message!("graph-quote-name-or-space-comment")));
        }

        let is_bare = |name: &&str| !text.contains(&format!("\"{name}\""));
        if let Some(name) = PLACEHOLDERS.into_iter().filter(|name| is_node(name)).find(is_bare) {
            return Err(Error::at(
                first_place(text, name),
                message!("graph-name-or-placeholder", name = quoted(name)),
            )
            .help(message!("graph-quote-name-or-leave-empty")));
        }
        // pandas writes a column of whole numbers so, if one is missing.
        let mut twice = names.all().filter(|name| name.strip_suffix(".0").is_some_and(is_node));
        if let Some(name) = twice.find(is_bare) {
            return Err(Error::at(
                first_place(text, name),
                message!("graph-written-two-ways", name = quoted(name)),
            )
            .help(message!("graph-write-one-way")));
        }
        Ok(())
    }
}

fn first_place<'a>(text: Span<'a>, name: &str) -> Span<'a> {
    text.words().find(|word| *word == name).unwrap_or(text.beginning())
}

/// `Nodes: a b c` looks like a node with its neighbours, but is never named again. Where the list `has_edges`
/// on lines of their own, any such name is in doubt.
pub(super) fn refuse_labels(rows: &ListRows<'_>, skipped: usize, has_edges: bool) -> Result<()> {
    let is_suspect = |row: &Row<'_>| {
        row.form == RowFormat::Neighbours
            && (has_edges || REMARKS.contains(&plain_key(&row.cells[0]).as_str()))
    };
    if rows.all(skipped, |row| !is_suspect(row)) {
        return Ok(());
    }
    let mut named = HashSet::default();
    rows.all(skipped, |row| {
        named.extend(row.names().skip(usize::from(row.form == RowFormat::Neighbours)).map(str::to_owned));
        true
    });
    rows.try_for_each(skipped, |row| {
        if !is_suspect(row) || named.contains(&row.cells[0]) {
            return Ok(());
        }
        Err(Error::at(row.place(0), message!("graph-node-or-remark"))
            .help(message!("graph-comment-out-remark")))
    })
}
