//! Refuses rows that have the shape of a list of edges, and mean something else.

use super::heading::unknown_ends;
use super::opening::Opening;
use super::rows::{ListRows, Row, RowFormat};
use crate::families::graph::names::as_number;
use crate::families::graph::read::foreign::{METIS, SIF};
use crate::families::graph::read::meaning::{adjacency_matrix, number_in};
use crate::setup::{Columns, FirstLine, GraphChoices};
use crate::text::message;
use crate::{Error, Result};

/// The kinds of interaction that Cytoscape's manual lists.
const INTERACTIONS: [&str; 8] = ["pp", "pd", "pr", "rc", "cr", "gl", "pm", "mp"];
/// Of a wider table, only so many columns are compared.
const MOST_COMPARED: usize = 30;

/// These are known by all their rows, so they are refused before anything is asked about the first.
pub(super) fn refuse_grids(rows: &ListRows<'_>, choices: GraphChoices) -> Result<()> {
    let first = rows.first()[0].line;
    if choices.first_line != Some(FirstLine::Data) && is_matrix(rows) {
        return Err(adjacency_matrix(first));
    }
    if choices.first_line != Some(FirstLine::Data) && is_metis(rows) {
        return Err(METIS.refusal(first));
    }
    if names_interactions(rows) {
        return Err(SIF.refusal(first));
    }
    Ok(())
}

/// These have their nodes in other columns than the first two, and no heading to say so.
pub(super) fn refuse_columns(
    rows: &ListRows<'_>,
    opening: &Opening<'_>,
    choices: GraphChoices,
) -> Result<()> {
    let body = rows.first().get(opening.rows..).unwrap_or_default();
    let is_wide = |row: &Row<'_>| row.form == RowFormat::Columns && row.cells.len() > opening.margin + 2;
    let is_lone = |row: &Row<'_>| row.cells.len() == 1;
    let Some(first) = body.iter().find(|row| is_wide(row)) else { return Ok(()) };
    let column = |column: usize| body.iter().filter_map(move |row| row.cells.get(opening.margin + column));
    let index_or_node = || {
        Error::at(first.place(opening.margin), message!("graph-index-or-node"))
            .help(message!("graph-head-each-column"))
    };
    if let Some(heading) = &opening.heading {
        // R and pandas print an index with no heading above it.
        let lacks_heading = body.iter().all(|row| row.cells.len() == heading.cells.len() + 1);
        return if lacks_heading && is_running_index(column(0)) { Err(index_or_node()) } else { Ok(()) };
    }
    if !body.iter().all(|row| is_wide(row) || is_lone(row)) {
        return Ok(());
    }
    let share_a_name =
        |one: usize, other: usize| column(one).any(|name| column(other).any(|other| other == name));
    let are_words = |index: usize| column(index).all(|name| number_in(name).is_none());

    let are_neighbours = choices.columns == Some(Columns::Neighbours);
    let is_table = first.line.contains([',', ';']);

    let are_links = are_words(1) && !share_a_name(0, 1) && !share_a_name(1, 2);
    let is_named = column(1).all(|name| name.contains(char::is_alphabetic));
    if are_links && is_named && !is_table && share_a_name(0, 2) && !are_neighbours {
        return Err(SIF.refusal(first.line));
    }
    let are_signs = are_words(1) && !is_named;
    // A row's own fault is told when it is read, and says more.
    let has_fault = body.iter().any(|row| row.fault.is_some());
    if are_neighbours || are_signs || has_fault {
        return Ok(());
    }
    // A path with weights counts up too.
    let is_path = column(1).zip(column(0).skip(1)).all(|(end, next)| end == next);
    let could_be_index = (are_words(1) && are_words(2)) || (is_table && !is_path && body.len() > 2);
    if could_be_index && is_running_index(column(0)) && share_a_name(1, 2) {
        return Err(index_or_node());
    }
    // The ends of edges share their names, as no two other columns of words do.
    let width = (first.cells.len() - opening.margin).min(MOST_COMPARED);
    let mut later_pairs = (2..width).flat_map(|other| (0..other).map(move |one| (one, other)));
    let are_ends = |(one, other)| are_words(one) && are_words(other) && share_a_name(one, other);
    if choices.columns.is_some() && !share_a_name(0, 1) && later_pairs.any(are_ends) {
        return Err(unknown_ends(first.line));
    }
    Ok(())
}

/// Whether each row is a lone node, or has one of Cytoscape's interactions between its nodes and nowhere else.
fn names_interactions(rows: &ListRows<'_>) -> bool {
    let is_link = |row: &Row<'_>| {
        let is_in_place = |(column, cell)| INTERACTIONS.contains(&cell) == (column == 1);
        let is_table = row.line.contains([',', ';']);
        row.form == RowFormat::Columns
            && row.cells.len() > 2
            && !is_table
            && row.cells.iter().enumerate().all(is_in_place)
    };
    rows.first().iter().any(is_link) && rows.first().iter().all(|row| is_link(row) || row.cells.len() == 1)
}

/// Whether the cells count up from 0 or from 1.
fn is_running_index<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<_> = cells.map(as_number).collect();
    [0, 1].into_iter().any(|first| numbers.iter().zip(first..).all(|(&cell, number)| cell == Some(number)))
}

/// A square of numbers, perhaps with a count or names above it and names beside it.
fn is_matrix(rows: &ListRows<'_>) -> bool {
    let [top, second, ..] = rows.first() else { return false };
    let has_names = top.cells[0].is_empty() || number_in(&second.cells[0]).is_none();
    let side = second.cells.len() - usize::from(has_names);
    let is_row = |index: usize, row: &Row<'_>| {
        let entries: Vec<_> = row.cells.iter().skip(usize::from(has_names)).filter_map(number_in).collect();
        let is_binary = entries.iter().all(|entry| [0.0, 1.0].contains(entry));
        entries.len() == side && (is_binary || entries.get(index) == Some(&0.0))
    };
    let is_square_after = |skipped: usize| {
        let mut index = 0;
        let are_rows = rows.all(skipped, |row| {
            index += 1;
            is_row(index - 1, row)
        });
        are_rows && index == side
    };
    // Two rows of two numbers are more likely two edges.
    (side > 2 || (side == 2 && top.cells[0].is_empty())) && (is_square_after(0) || is_square_after(1))
}

/// The counts of nodes and edges, and then a line of neighbours for each node, without the node itself.
fn is_metis(rows: &ListRows<'_>) -> bool {
    let counts: Vec<_> = rows.first()[0].cells.iter().map(as_number).collect();
    let [Some(nodes), Some(edges)] = counts[..] else { return false };
    let (mut node, mut ends, mut are_pairs) = (0, 0, true);
    let are_neighbours = rows.all(1, |row| {
        node += 1;
        ends += row.cells.len();
        are_pairs &= row.cells.len() == 2;
        let is_other_node =
            |cell| as_number(cell).is_some_and(|other| other != node && (1..=nodes).contains(&other));
        node <= nodes && row.form == RowFormat::Columns && row.cells.iter().all(is_other_node)
    });
    are_neighbours && node == nodes && ends == 2 * edges && !are_pairs
}
