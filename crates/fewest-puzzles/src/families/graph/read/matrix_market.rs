//! Reads Matrix Market's coordinate format: an entry is an edge from its row to its column.

use super::meaning::{adjacency_matrix, usual_way};
use super::numbered::{add_edge, check_edges, count};
use crate::families::graph::edges::Draft;
use crate::setup::GraphChoices;
use crate::text::{Span, message};
use crate::{Error, Result};

/// Under each of these, an entry stands for its mirror image too.
const SYMMETRIES: [&str; 3] = ["symmetric", "skew-symmetric", "hermitian"];

fn is_banner(line: Span<'_>) -> bool {
    let after_marks = line.trim_start_matches(|c| c == '%' || c == ' ');
    line.starts_with('%')
        && after_marks.words().next().is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

/// A title may stand above the banner.
fn banner(text: Span<'_>) -> Option<Span<'_>> {
    text.lines().take(super::TELLING_LINES).find(|&line| is_banner(line))
}

pub(super) fn fits(text: Span<'_>) -> bool {
    banner(text).is_some()
}

pub(super) fn read(text: Span<'_>, choices: GraphChoices) -> Result<Draft> {
    let banner = banner(text).expect("it fits");
    let has = |wanted: &str| banner.words().any(|word| word.eq_ignore_ascii_case(wanted));
    if has("array") {
        return Err(adjacency_matrix(banner));
    }
    if !has("general") && !SYMMETRIES.into_iter().any(has) {
        return Err(Error::at(banner, message!("graph-matrix-lacks-symmetry"))
            .help(message!("graph-matrix-state-symmetry")));
    }
    let way = usual_way(Some(has("general")), choices)?;

    let mut lines = banner.through(text).lines().filter(|line| !line.starts_with('%'));
    let size = lines.next().unwrap_or(text.ending());
    let [rows, columns, entries] = size.words().map(count).collect::<Result<Vec<_>>>()?[..] else {
        return Err(Error::at(size, message!("graph-matrix-expected-size")));
    };
    if rows != columns {
        let command = r#"awk '!/^%/ && n++ {print "row" $1, "column" $2}' FILE > graph.txt"#;
        return Err(
            Error::at(size, message!("graph-matrix-not-square")).help(message!("graph-convert-it", command))
        );
    }
    let mut draft = Draft::new(text);
    let mut found = 0;
    for line in lines {
        add_edge(line, line.words(), rows, way, choices, &mut draft)?;
        found += 1;
    }
    check_edges(entries, found, size)?;
    draft.add_counted_nodes(rows, size)?;
    Ok(draft)
}
