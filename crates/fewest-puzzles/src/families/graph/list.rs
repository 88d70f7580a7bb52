//! Reads edge lists and adjacency lists.

use super::edges::Draft;
use super::fields::{data_lines, split};
use super::names::as_number;
use crate::setup::{Columns, FirstLine, GraphChoices};
use crate::text::{Span, quoted};
use crate::{Error, Result};

/// What the columns of a table of edges are called.
const HEADINGS: [&str; 12] = [
    "source",
    "target",
    "from",
    "to",
    "src",
    "dst",
    "node1",
    "node2",
    "tail",
    "head",
    "fromnodeid",
    "tonodeid",
];
/// Words of headings that could as well be the names of nodes.
const DOUBTFUL_HEADINGS: [&str; 14] = [
    "child",
    "city",
    "destination",
    "end",
    "friend",
    "id",
    "name",
    "node",
    "origin",
    "parent",
    "person",
    "station",
    "user",
    "vertex",
];
const ARROWS: [&str; 7] = ["->", "→", "<-", "←", "--", "<->", "-"];
/// The first lines show the form of the file.
const TELLING_LINES: usize = 100;
/// A count of nodes may name nodes that have no edge, up to this many.
const MOST_COUNTED: usize = 10_000_000;

#[derive(Clone, Copy)]
enum Way {
    Forward,
    Backward,
    Both,
}

impl Way {
    fn join(self, from: u32, to: u32, draft: &mut Draft) {
        match self {
            Self::Forward => draft.join(from, to, true),
            Self::Backward => draft.join(to, from, true),
            Self::Both => draft.join(from, to, false),
        }
    }
}

struct ListReader<'a> {
    text: Span<'a>,
    choices: GraphChoices,
    /// Whether a colon parts a node from its neighbours even with no space after it.
    has_colons: bool,
    draft: Draft,
    names: Vec<&'a str>,
}

pub(super) fn read(text: Span<'_>, choices: GraphChoices) -> Result<Draft> {
    let lines = data_lines(text.as_str());
    let Some(first) = lines.clone().next() else {
        return Err(Error::at(text.beginning(), "the graph has no nodes")
            .help("write an edge on each line, as in `a b`"));
    };
    if choices.first_line.is_none() {
        refuse_other_forms(text, first, &lines)?;
    }
    let rest = lines.skip(1);
    let has_one_colon = |line: &str| line.matches(':').count() == 1 && !line.contains("://");
    let has_colons = rest.clone().take(TELLING_LINES).all(has_one_colon) && has_one_colon(first);
    let mut reader = ListReader { text, choices, has_colons, draft: Draft::new(text), names: Vec::new() };
    let is_header = match choices.first_line {
        Some(first_line) => first_line == FirstLine::Header,
        None => reader.is_header(first, rest.clone())?,
    };
    for line in (!is_header).then_some(first).into_iter().chain(rest) {
        reader.add(line)?;
    }
    if is_header {
        reader.add_counted_nodes(first);
    }
    Ok(reader.draft)
}

/// A list would read these as some other graph.
fn refuse_other_forms<'a>(
    text: Span<'a>,
    first: &str,
    lines: &(impl Iterator<Item = &'a str> + Clone),
) -> Result<()> {
    let names_of = |line| {
        let mut names = Vec::new();
        split(line, &mut names);
        names
    };
    let side = lines.clone().next().map_or(0, |line| names_of(line).len());
    let is_row =
        |line| names_of(line).len() == side && names_of(line).iter().all(|&name| name == "0" || name == "1");
    let is_dashed = |line| matches!(names_of(line)[..], [only] if only.trim_matches('-').contains('-'));
    let cause = if side > 2 && lines.clone().all(is_row) && lines.clone().count() == side {
        "this looks like an adjacency matrix"
    } else if lines.clone().all(is_dashed) && !first.contains("->") {
        "each of these lines could be one name or an edge"
    } else {
        return Ok(());
    };
    Err(Error::at(text.locate(first), cause).help("write an edge on each line, as in `a b`"))
}

impl<'a> ListReader<'a> {
    /// Fails if it could be a count of the nodes and the edges, and could as well be an edge.
    fn is_header(&self, first: &'a str, rest: impl Iterator<Item = &'a str> + Clone) -> Result<bool> {
        let mut words = Vec::new();
        split(first, &mut words);
        let is_heading = |word: &&str| HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading));
        if words.len() >= 2 && words[..2].iter().all(is_heading) {
            return Ok(true);
        }
        if could_be_heading(&words, rest.clone()) {
            return Err(Error::at(self.text.locate(first), "this first line could be a heading, or an edge")
                .help("say which with `--first-line header` or `--first-line data`"));
        }
        let is_numeric = |line: &str| !line.contains(char::is_alphabetic);
        if !is_numeric(first) {
            // Words above nothing but numbers are a title.
            return Ok(rest.clone().next().is_some() && rest.clone().all(is_numeric) && !first.contains(':'));
        }
        let counts: Option<Vec<_>> = words.iter().copied().map(as_number).collect();
        let could_count = match counts.as_deref() {
            Some(&[nodes]) => is_node_count(nodes, rest.clone()) && rest.clone().next().is_some(),
            // A line of a query may follow the edges, and an edge may be written both ways.
            Some(&[nodes, edges, ..]) => {
                let lines = rest.clone().count();
                lines > 0
                    && (lines.abs_diff(edges) <= 1 || lines == 2 * edges || edges > nodes)
                    && is_node_count(nodes, rest)
            }
            _ => false,
        };
        if could_count {
            return Err(Error::at(
                self.text.locate(first),
                "this first line could count the nodes and edges, or be part of the graph",
            )
            .help("say which with `--first-line header` or `--first-line data`"));
        }
        Ok(false)
    }

    fn add_counted_nodes(&mut self, header: &'a str) {
        split(header, &mut self.names);
        let Some(count) =
            self.names.first().and_then(|count| as_number(count)).filter(|&count| count <= MOST_COUNTED)
        else {
            return;
        };
        let names = &mut self.draft.names;
        let first = usize::from(names.find("0").is_none());
        if names.all().all(|name| as_number(name).is_some_and(|number| number < first + count)) {
            (first..first + count).for_each(|number| _ = names.node(&number.to_string()));
        }
    }

    fn add(&mut self, line: &'a str) -> Result<()> {
        if !line.is_ascii() {
            self.text.locate(line).decoded()?;
        }
        if let Some((node, neighbours)) = self.as_adjacency(line) {
            let bare =
                |name: &'a str| name.trim_matches(|c: char| c.is_whitespace() || "[]{}'\"".contains(c));
            split(neighbours, &mut self.names);
            self.names = self.names.iter().copied().map(bare).filter(|name| !name.is_empty()).collect();
            if let Some(weighted) = self.names.iter().find(|name| name.contains(['(', ':', '='])) {
                return Err(Error::at(
                    self.text.locate(weighted),
                    "this could be a weight, and every edge counts as one move",
                )
                .help("list only the names of the neighbours"));
            }
            self.names.insert(0, bare(node));
            self.join_all(self.way_of("-"));
            return Ok(());
        }
        split(line, &mut self.names);
        while let [from, arrow, to, next, _, ..] = self.names[..]
            && ARROWS.contains(&arrow)
            && ARROWS.contains(&next)
        {
            let [from, to] = [from, to].map(|name| self.draft.names.node(name));
            self.way_of(arrow).join(from, to, &mut self.draft);
            self.names.drain(..2);
        }
        let mut way = self.way_of("-");
        if let [_, arrow, _, ..] = self.names[..]
            && ARROWS.contains(&arrow)
        {
            way = self.way_of(arrow);
            self.names.remove(1);
        }
        match (self.choices.columns, self.names.get(2..).unwrap_or_default()) {
            (_, []) | (Some(Columns::Neighbours), _) => {}
            (Some(Columns::Ignored), _) | (None, ["{}"]) => self.names.truncate(2),
            (None, [third, ..]) => {
                return Err(Error::at(self.text.locate(third), format!("{} could be a weight or a neighbour", quoted(third))).help(
                    "every edge counts as one move: use `--columns ignored`; for an adjacency list, `--columns neighbours`; \
                     for a title, `--first-line header`",
                ));
            }
        }
        if let [only] = self.names[..]
            && only.contains("->")
        {
            return Err(Error::at(self.text.locate(only), "this could be one name or an edge")
                .help("put spaces around the arrow"));
        }
        self.join_all(way);
        Ok(())
    }

    /// `NODE: NEIGHBOURS`.
    fn as_adjacency(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (node, neighbours) = line.split_once(':')?;
        let is_apart =
            self.has_colons || neighbours.is_empty() || neighbours.starts_with(char::is_whitespace);
        (is_apart && !node.trim_start_matches('{').contains(['{', ',', '\t'])).then_some((node, neighbours))
    }

    /// Joins the first of the names in hand to each of the others.
    fn join_all(&mut self, way: Way) {
        let [first, others @ ..] = &self.names[..] else { return };
        let from = self.draft.names.node(first);
        for other in others {
            let to = self.draft.names.node(other);
            way.join(from, to, &mut self.draft);
        }
    }

    fn way_of(&self, arrow: &str) -> Way {
        match arrow {
            "->" | "→" => Way::Forward,
            "<-" | "←" => Way::Backward,
            "-" if self.choices.is_directed => Way::Forward,
            _ => Way::Both,
        }
    }
}

/// Whether a first line of these `names` has a word of a heading, and shares no name with the other `lines`.
fn could_be_heading<'a>(names: &[&str], mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut words = names.iter().flat_map(|name| name.split([' ', '_']));
    let is_doubtful = |word: &str| DOUBTFUL_HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading));
    let mut others = Vec::new();
    names.len() >= 2
        && words.any(is_doubtful)
        && lines.clone().any(|line| line.contains(char::is_alphabetic))
        && lines.all(|line| {
            split(line, &mut others);
            others.iter().all(|other| !names.contains(other))
        })
}

/// Whether the nodes of these lines could be so many at most.
fn is_node_count<'a>(count: usize, lines: impl Iterator<Item = &'a str>) -> bool {
    let mut names = Vec::new();
    let mut others = foldhash::HashSet::default();
    for line in lines {
        split(line, &mut names);
        for &name in names.iter().take(2) {
            let name = name.trim_end_matches(':');
            let is_beyond = match as_number(name) {
                Some(number) => number > count,
                None => others.insert(name) && others.len() > count,
            };
            if is_beyond {
                return false;
            }
        }
    }
    true
}
