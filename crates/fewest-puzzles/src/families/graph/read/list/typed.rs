//! Cuts lines into rows as people type them: with spaces, commas, arrows or a colon.

use foldhash::HashSet;

use super::rows::{Row, RowFormat, RowVisitor};
use super::syntax::{
    Arrow, after_comment_mark, around_colon, arrows, bare_characters, before_comment, has_separator,
    has_space, is_fragment, is_plain, is_rule, is_separator, is_sign, is_sure_comment, parts, unquoted,
    without_bullet,
};
use crate::Error;
use crate::families::graph::read::meaning::number_in;
use crate::setup::{Columns, GraphChoices};
use crate::text::{Span, message, quoted};

pub(super) struct Typed<'a> {
    pub text: Span<'a>,
    /// Whether a colon parts a node from its neighbours even with no space after it.
    colons_may_touch: bool,
    are_neighbours: bool,
    /// Names with spaces, from the places where a separator or an arrow shows them to be one.
    spaced_names: HashSet<&'a str>,
    /// Names that begin as a comment does, from the places where they cannot be one.
    marked_names: HashSet<&'a str>,
}

/// A line, cut where that is certain.
struct LineCut<'a> {
    form: RowFormat,
    names: Vec<&'a str>,
    /// What follows those, and has no separator: its spaces may part names or not.
    rest: &'a str,
}

pub(super) fn name_or_edge(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-name-or-edge")).help(message!("graph-part-names-alike"))
}

pub(super) fn fragment(place: Span<'_>) -> Error {
    Error::at(place, message!("graph-not-a-name", found = quoted(place)))
        .help(message!("graph-edge-on-each-line-or-quote"))
}

impl<'a> Typed<'a> {
    pub fn new(text: Span<'a>, colons_may_touch: bool, choices: GraphChoices) -> Self {
        let mut typed = Self {
            text,
            colons_may_touch,
            are_neighbours: choices.columns == Some(Columns::Neighbours),
            spaced_names: HashSet::default(),
            marked_names: HashSet::default(),
        };
        if is_plain(&text) {
            return typed;
        }
        let lines = text.lines().map(Span::as_str);
        let telling =
            lines.enumerate().filter(|(_, line)| !is_plain(line) && after_comment_mark(line).is_none());
        for (index, line) in telling {
            let LineCut { form, names, rest } = typed.cut(before_comment(line));
            let all = names.iter().copied().chain(rest.split_whitespace());
            typed.marked_names.extend(all.filter(|name| after_comment_mark(name).is_some()));
            // A title has spaces and commas too, and may end with a colon.
            let may_be_title =
                index == 0 && (form == RowFormat::Columns || (names.len() == 1 && rest.is_empty()));
            if !may_be_title {
                typed.spaced_names.extend(names.into_iter().filter(|name| has_space(name)));
            }
        }
        typed
    }

    pub fn visit(&self, visit: RowVisitor<'_, 'a>) {
        let mut row = Row::new(self.text);
        for line in self.text.lines() {
            row.begin(line);
            if self.spaced_names.is_empty() && is_plain(&line) {
                line.split_ascii_whitespace().for_each(|name| row.cells.push_field(name));
            } else if !self.is_comment(&line) && !is_rule(&line) {
                self.fill(&mut row);
            }
            if !row.cells.is_empty() && !visit(&row) {
                return;
            }
        }
    }

    fn is_comment(&self, line: &str) -> bool {
        if is_sure_comment(line) || after_comment_mark(line).is_none() {
            return is_sure_comment(line);
        }
        let first = line.split(|c: char| c.is_whitespace() || is_separator(c) || c == ':').next();
        let is_marked = |word: &str| after_comment_mark(word).is_some();
        let are_all_marked = has_space(line) && line.split_whitespace().all(is_marked);
        !are_all_marked && !self.marked_names.contains(first.unwrap_or(line))
    }

    fn cut(&self, line: &'a str) -> LineCut<'a> {
        let line = without_bullet(line.trim_end_matches(is_separator));
        let (form, mut names, rest) = match (around_colon(line, self.colons_may_touch), arrows(line)) {
            (Some((node, "-" | "–" | "—" | "∅")), _) => (RowFormat::Neighbours, vec![node], ""),
            (Some((node, neighbours)), _) => (RowFormat::Neighbours, vec![node], neighbours),
            (None, arrows) if arrows.is_empty() => (RowFormat::Columns, Vec::new(), line),
            (None, arrows) => cut_chain(line, &arrows),
        };
        let is_chain = matches!(form, RowFormat::Chain(_));
        let separates = |c: char| is_separator(c) || (is_chain && c == ':' && rest.contains(": "));
        if !bare_characters(rest).any(|(_, c)| separates(c)) {
            return LineCut { form, names, rest: rest.trim() };
        }
        names.extend(parts(rest, separates));
        LineCut { form, names, rest: "" }
    }

    fn fill(&self, row: &mut Row<'a>) {
        let line = before_comment(row.line.as_str());
        let LineCut { form, mut names, rest } = self.cut(line);

        // 1. Cut the rest at its spaces, unless it is a name.
        let words = parts(rest, char::is_whitespace);
        let may_be_one_name = words.len() > 1 && !self.spaced_names.is_empty();
        let ends_with_data =
            words.last().is_some_and(|word| number_in(word).is_some() || word.starts_with(['(', '[', '{']));
        let ends_chain = matches!(form, RowFormat::Chain(_)) && !ends_with_data;
        if may_be_one_name && (self.spaced_names.contains(rest) || ends_chain) {
            names.push(rest);
        } else {
            if may_be_one_name {
                row.fault = Some(name_or_edge(row.line.locate(rest)));
            }
            names.extend(words);
        }

        // 2. See that those which must be names are.
        row.fault = self.fault_in(row.line, &form, &names).or(row.fault.take());
        for name in names {
            match unquoted(name) {
                Some(name) => row.cells.push_field(&name.replace("\"\"", "\"")),
                None => row.cells.push_field(name),
            }
        }
        row.form = form;
    }

    fn fault_in(&self, line: Span<'a>, form: &RowFormat, cells: &[&'a str]) -> Option<Error> {
        let count = match form {
            RowFormat::Columns => cells.len().min(2),
            RowFormat::Neighbours => cells.len(),
            RowFormat::Chain(ways) => ways.len() + 1,
        };
        // Part of an arrow, as in `a -5-> b`, is left at the end of the name before it.
        let is_one_name = |name: &&str| {
            let has_half_arrow = matches!(form, RowFormat::Chain(_))
                && parts(name, |c| c == ' ').iter().skip(1).any(|word| word.starts_with(['-', '<']));
            !name.is_empty() && !has_separator(name) && !has_half_arrow
        };
        let Some(names) = cells.get(..count).filter(|names| names.iter().all(is_one_name)) else {
            let error = Error::at(line, message!("graph-arrow-needs-names"));
            return Some(error.help(message!("graph-arrow-on-each-line")));
        };
        let mut bare = names.iter().filter(|name| unquoted(name).is_none());
        if let Some(name) = bare.find(|name| is_fragment(name) || is_sign(name)) {
            return Some(fragment(line.locate(name)));
        }
        let is_mixed =
            *form == RowFormat::Columns && !self.are_neighbours && has_two_separators(&line, cells);
        is_mixed.then(|| {
            Error::at(line, message!("graph-two-separators"))
                .help(message!("graph-quote-names-or-say-neighbours"))
        })
    }
}

/// The form, the names before the last arrow, and what follows that.
fn cut_chain<'a>(line: &'a str, arrows: &[Arrow]) -> (RowFormat, Vec<&'a str>, &'a str) {
    let mut names = Vec::new();
    let mut begin = 0;
    for arrow in arrows {
        names.push(line[begin..arrow.offsets.start].trim());
        begin = arrow.offsets.end;
    }
    (RowFormat::Chain(arrows.iter().map(|arrow| arrow.way).collect()), names, &line[begin..])
}

/// As in `Smith, J;Doe, A`, where either kind could be part of the names.
fn has_two_separators(line: &str, names: &[&str]) -> bool {
    let separators = bare_characters(line).map(|(_, c)| c).filter(|&c| is_separator(c));
    let kinds: HashSet<_> = separators.take(2).collect();
    kinds.len() > 1 && names.len() > 2
}
