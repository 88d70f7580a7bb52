//! The marks of a typed line: comments, quotes, brackets, separators and arrows.

use crate::families::graph::edges::Way;

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];
/// Each with its way, if it has one of its own. Where one begins another, the longer is first.
const POINTED_ARROWS: [(&str, Way); 10] = [
    ("<-->", Way::Both),
    ("<->", Way::Both),
    ("↔", Way::Both),
    ("-->", Way::Forward),
    ("->", Way::Forward),
    ("=>", Way::Forward),
    ("→", Way::Forward),
    ("<--", Way::Backward),
    ("<-", Way::Backward),
    ("←", Way::Backward),
];
/// Names hold dashes too, so these are arrows only between spaces. A single one goes the usual way.
const DASHES: [(&str, Option<Way>); 5] =
    [("---", Some(Way::Both)), ("--", Some(Way::Both)), ("-", None), ("–", None), ("—", None)];

/// An arrow in a line.
pub(super) struct Arrow {
    pub offsets: std::ops::Range<usize>,
    pub way: Option<Way>,
    pub is_pointed: bool,
}

/// It parts names that may hold spaces.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, '\t' | ',' | ';' | '，' | '；' | '、')
}

/// Whether lines are nothing but words and spaces, as nearly all those of a large file are.
#[inline]
pub(super) fn is_plain(lines: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'\n' | b'\r');
    // With no early end, the compiler can take many bytes at once.
    lines.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// What follows the mark, if the text begins as a comment does.
pub(super) fn after_comment_mark(text: &str) -> Option<&str> {
    COMMENT_MARKS.into_iter().find_map(|mark| text.strip_prefix(mark))
}

/// Whether it can be nothing else. `#rust` may be a name.
pub(super) fn is_sure_comment(line: &str) -> bool {
    after_comment_mark(line).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Such as underlines a heading.
pub(super) fn is_rule(line: &str) -> bool {
    const SHORTEST: usize = 3;
    line.len() >= SHORTEST && line.chars().all(|c| "-=_|:+ \t".contains(c)) && line.contains(['-', '=', '_'])
}

/// The characters that are not within double quotes or brackets, each with its offset.
pub(super) fn bare_characters(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    let mut is_quoted = false;
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(_, c)| {
        is_quoted ^= c == '"';
        match c {
            _ if is_quoted || c == '"' => return false,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    })
}

/// Up to a comment at its end, which begins with words.
pub(super) fn before_comment(line: &str) -> &str {
    let begins_comment = |&(offset, c): &(usize, char)| {
        let words =
            after_comment_mark(&line[offset + c.len_utf8()..]).and_then(|rest| rest.strip_prefix(' '));
        c.is_whitespace() && words.is_some_and(|words| !words.starts_with(|c: char| c.is_ascii_digit()))
    };
    if memchr::memchr3(b'#', b'/', b'%', line.as_bytes()).is_none() {
        return line;
    }
    bare_characters(line).find(begins_comment).map_or(line, |(offset, _)| line[..offset].trim_end())
}

/// The parts between the bare characters that `separate`, trimmed, and without the empty ones.
pub(super) fn parts(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut begin = 0;
    for (offset, c) in bare_characters(text).filter(|&(_, c)| separates(c)) {
        parts.push(text[begin..offset].trim());
        begin = offset + c.len_utf8();
    }
    parts.push(text[begin..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

pub(super) fn has_separator(text: &str) -> bool {
    bare_characters(text).any(|(_, c)| is_separator(c))
}

pub(super) fn has_space(text: &str) -> bool {
    bare_characters(text).any(|(_, c)| c.is_whitespace())
}

pub(super) fn arrows(line: &str) -> Vec<Arrow> {
    let mut arrows: Vec<Arrow> = Vec::new();
    for (offset, _) in bare_characters(line).filter(|&(_, c)| "<-=↔→←–—".contains(c)) {
        if arrows.last().is_some_and(|last| offset < last.offsets.end) {
            continue;
        }
        let (before, rest) = line.split_at(offset);
        let is_between_spaces = |dash: &str| {
            let after = rest.strip_prefix(dash);
            before.ends_with(char::is_whitespace)
                && after.is_some_and(|after| after.starts_with(char::is_whitespace))
        };
        if let Some((arrow, way)) = POINTED_ARROWS.into_iter().find(|(arrow, _)| rest.starts_with(arrow)) {
            arrows.push(Arrow { offsets: offset..offset + arrow.len(), way: Some(way), is_pointed: true });
        } else if let Some((dash, way)) = DASHES.into_iter().find(|(dash, _)| is_between_spaces(dash)) {
            arrows.push(Arrow { offsets: offset..offset + dash.len(), way, is_pointed: false });
        }
    }
    arrows
}

/// A node and its neighbours, if a colon parts them. Unless it `may_touch` them, a space must follow it.
pub(super) fn around_colon(line: &str, may_touch: bool) -> Option<(&str, &str)> {
    let (offset, colon) = bare_characters(line).find(|&(_, c)| c == ':' || c == '：')?;
    let (node, neighbours) = (line[..offset].trim(), &line[offset + colon.len_utf8()..]);
    let is_apart =
        may_touch || colon != ':' || neighbours.is_empty() || neighbours.starts_with([' ', '\t', '[']);
    let is_one_name = !node.is_empty() && !has_separator(node) && arrows(node).is_empty();
    if !is_apart || !is_one_name {
        return None;
    }
    // They may be written as a program's list is.
    let neighbours = neighbours.trim().trim_end_matches([',', ';']);
    let inside = |[open, close]: [char; 2]| neighbours.strip_prefix(open)?.strip_suffix(close);
    Some((node, [['[', ']'], ['{', '}']].into_iter().find_map(inside).unwrap_or(neighbours)))
}

/// A name without its quotes, if it has them.
pub(super) fn unquoted(name: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| name.strip_prefix(quote)?.strip_suffix(quote)).map(str::trim)
}

/// Whether a name that is not in quotes is rather a piece of some other syntax.
pub(super) fn is_fragment(name: &str) -> bool {
    let count = |marks: [char; 3]| name.matches(marks).count();
    count(['(', '[', '{']) != count([')', ']', '}'])
        || name.starts_with(['[', '{', '<', '"'])
        || name.ends_with('"')
}

/// The names of a line that has nothing else. Where it has a separator, spaces part no names.
pub fn names_in(line: &str) -> Vec<&str> {
    let parts =
        if has_separator(line) { parts(line, is_separator) } else { parts(line, char::is_whitespace) };
    parts.into_iter().map(|name| unquoted(name).unwrap_or(name)).collect()
}

/// In quotes if [`names_in`] would part it.
pub fn quoted_in_line(name: &str) -> String {
    if name.contains(is_separator) { format!("\"{name}\"") } else { name.to_owned() }
}

/// Without the bullet or the number of an item in a list, as in `- a -> b` or `1. a -> b`.
pub(super) fn without_bullet(line: &str) -> &str {
    let Some((first, rest)) = line.split_once(' ') else { return line };
    let is_number = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    let is_bullet = is_number || matches!(first, "-" | "*" | "•");
    if is_bullet && arrows(rest).first().is_some_and(|arrow| !rest[..arrow.offsets.start].trim().is_empty()) {
        rest
    } else {
        line
    }
}

/// Whether it is nothing but punctuation, such as `-` or `>`.
pub(super) fn is_sign(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_punctuation())
}
