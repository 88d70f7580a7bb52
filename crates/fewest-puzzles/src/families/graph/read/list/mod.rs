//! Reads lists of edges or of neighbours: tables with a delimiter, and lines as people type them.
//!
//! 1. `dialect` decides how a line is cut into cells, and `rows` cuts them.
//! 2. `preamble` reads what the first comments say, and `opening` finds any title, heading or counts.
//! 3. `edges` makes each of the other rows a part of the graph.
//!
//! `lookalikes` and `doubts` refuse what these steps would take for another graph than the one that was meant.

mod dialect;
mod doubts;
mod edges;
mod heading;
mod lookalikes;
mod opening;
mod preamble;
mod rows;
mod syntax;
mod table;
mod typed;

use dialect::Dialect;
use edges::EdgeReader;
pub(super) use heading::Heading;
use opening::Opening;
use preamble::Preamble;
use rows::ListRows;
pub use syntax::{names_in, quoted_in_line};

use super::meaning::usual_way;
use crate::families::graph::edges::Draft;
use crate::setup::GraphChoices;
use crate::text::{Span, message};
use crate::{Error, Result};

pub(super) fn read(text: Span<'_>, ending: &str, choices: GraphChoices) -> Result<Draft> {
    let preamble = Preamble::read(text)?;
    let rows = ListRows::new(Dialect::of(text, ending, choices)?);
    if rows.first().is_empty() {
        return Err(
            Error::at(text.beginning(), message!("graph-no-nodes")).help(message!("graph-edge-on-each-line"))
        );
    }
    lookalikes::refuse_grids(&rows, choices)?;
    let opening = Opening::read(&rows, &preamble, choices)?;
    lookalikes::refuse_columns(&rows, &opening, choices)?;

    let way = usual_way(preamble.is_directed, choices)?;
    let mut reader = EdgeReader::new(text, &opening, way, preamble.applied_to(choices));
    rows.try_for_each(opening.rows, |row| reader.add(row))?;
    reader.finish(text, &rows)
}
