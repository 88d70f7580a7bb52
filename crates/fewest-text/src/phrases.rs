//! Small pieces of messages.

use std::fmt::Display;

/// The most characters of input that a message repeats.
const LONGEST_QUOTE: usize = 40;

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Text that cannot steer a terminal or break a line.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(harmless).collect()
}

/// A piece of input for a message: in backticks, and cut if long.
pub fn quoted(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    joined(number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// `1 state`, `1,234 states`.
pub fn amount(number: impl Display, noun: &str) -> String {
    counted(grouped(number), noun)
}
