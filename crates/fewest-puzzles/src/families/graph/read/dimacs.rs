//! Reads DIMACS, where a letter begins each line: `c` a comment, `p` the counts, `a` an arc, `e` an edge
//! and `n` a remark on a node. PACE's files are the same with no letter before an edge.

use super::TELLING_LINES;
use super::meaning::usual_way;
use super::numbered::{add_edge, check_edges, count};
use crate::families::graph::edges::{Draft, Way};
use crate::families::graph::names::as_number;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, message, quoted};
use crate::{Error, Result};

/// With the letter in lower case, if the line begins with a lone one.
fn tag(line: Span<'_>) -> Option<char> {
    match line.words().next()?.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase().into()),
        _ => None,
    }
}

fn lines_of(text: Span<'_>) -> impl Iterator<Item = Span<'_>> + Clone {
    text.lines().filter(|&line| tag(line) != Some('c') && !line.starts_with(['%', '#']))
}

fn is_number(word: Span<'_>) -> bool {
    as_number(&word).is_some()
}

/// `p`, the name of a problem, and two counts.
fn is_problem_line(line: Span<'_>) -> bool {
    let words: Vec<_> = line.words().skip(1).take(4).collect();
    tag(line) == Some('p')
        && matches!(words[..], [name, nodes, edges] if !is_number(name) && is_number(nodes) && is_number(edges))
}

fn is_tagged_edge(line: Span<'_>) -> bool {
    matches!(tag(line), Some('a' | 'e'))
        && line.words().skip(1).take(2).filter(|&word| is_number(word)).count() == 2
}

/// It comes first, or under a title.
fn problem_line(text: Span<'_>) -> Option<Span<'_>> {
    lines_of(text).take(2).find(|&line| is_problem_line(line))
}

pub(super) fn fits(text: Span<'_>, choices: GraphChoices) -> bool {
    let lines = lines_of(text).take(TELLING_LINES);
    let could_be_neighbours = choices.columns == Some(Columns::Neighbours) || lines.clone().count() < 2;
    let has_one_tag = lines.clone().all(|line| tag(line) == lines.clone().next().and_then(tag));
    problem_line(text).is_some() || (!could_be_neighbours && has_one_tag && lines.clone().all(is_tagged_edge))
}

pub(super) fn read(text: Span<'_>, choices: GraphChoices) -> Result<Draft> {
    let problem = problem_line(text);
    let counts =
        problem.iter().flat_map(|line| line.words().skip(2)).map(count).collect::<Result<Vec<_>>>()?;
    let nodes = counts.first().copied().unwrap_or(u32::MAX as usize);
    let body = problem.map_or(text, |line| line.ending().through(text));

    let mut draft = Draft::new(text);
    let mut found = 0;
    let mut has_arcs = false;
    for line in lines_of(body) {
        let (letters, way) = match tag(line) {
            Some('n') => continue,
            Some('a') => (1, Way::Forward),
            Some('e') => (1, usual_way(Some(false), choices)?),
            None => (0, usual_way(None, choices)?),
            Some(_) => {
                let letter = line.slice(..1);
                return Err(Error::at(
                    letter,
                    message!("graph-dimacs-unknown-letter", letter = quoted(letter)),
                )
                .help(message!("graph-dimacs-letters")));
            }
        };
        add_edge(line, line.words().skip(letters), nodes, way, choices, &mut draft)?;
        found += 1;
        has_arcs |= way == Way::Forward;
    }
    if let (Some(problem), &[_, edges]) = (problem, &counts[..]) {
        // Published files may count an edge once for each of its ends, or list it so.
        let counts_ends = !has_arcs && edges == 2 * found;
        if !counts_ends && found != 2 * edges {
            check_edges(edges, found, problem)?;
        }
        draft.add_counted_nodes(nodes, problem)?;
    }
    Ok(draft)
}
