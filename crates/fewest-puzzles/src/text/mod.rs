//! Reads text as people save and type it, and says where it is wrong.

mod error;
mod grid;
mod reader;

use std::io::Read;

pub use error::{Error, Place, Result};
pub use grid::{Drawing, Legend, MAX_SIDE};
pub(crate) use reader::characters;
pub use reader::{Reader, integer, items, lines, words};

/// The largest input, in bytes.
pub const MAX_INPUT: u64 = 2 << 30;

/// Text, and what to call it in a message.
#[derive(Clone, Debug)]
pub struct Source {
    /// A path, or the name of an argument.
    pub name: String,
    /// The contents.
    pub text: String,
}

impl Source {
    /// From text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Runs a parser over the text, and gives its error a line and a column.
    pub fn parse<'a, T>(&'a self, parse: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        parse(&self.text).map_err(|error| error.located(&self.name, &self.text))
    }
}

/// Runs a parser over the contents of a file, and gives its error a line and a column.
pub fn parse_bytes<T>(name: &str, bytes: &[u8], parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = decode(bytes);
    parse(&text).map_err(|error| error.located(name, &text))
}

/// UTF-8, or what a byte-order mark declares.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The contents of a file of at most [`MAX_INPUT`] bytes.
pub fn read_file(path: &std::path::Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = std::fs::File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_all(&name, file, size)
}

/// All that `reader` gives, which is expected to be `size` bytes or more.
pub fn read_all(name: &str, mut reader: impl Read, size: u64) -> Result<Vec<u8>> {
    const STRIDE: u64 = 64 << 20;
    let (mut bytes, mut wanted) = (Vec::new(), size);
    loop {
        if wanted > MAX_INPUT {
            return Err(Error::new(format!("{name} is larger than the limit of 2 GiB")));
        }
        // What is built from the text takes up to as much again.
        let is_too_large = wanted >= STRIDE && 2 * wanted - bytes.len() as u64 > fewest::free_memory();
        if is_too_large || bytes.try_reserve((wanted as usize + 1) - bytes.len()).is_err() {
            return Err(Error::out_of_memory(format!("there is not enough free memory to read {name}")));
        }
        let stride = STRIDE.max(wanted + 1 - bytes.len() as u64);
        let read =
            reader.by_ref().take(stride).read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
        if (read as u64) < stride {
            return Ok(bytes);
        }
        wanted = bytes.len() as u64;
    }
}

fn unreadable(name: &str, cause: &std::io::Error) -> Error {
    Error::new(format!("cannot read {name}: {cause}"))
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl TryInto<u64> + std::fmt::Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if matches!(count.try_into(), Ok(1)) { "" } else { "s" })
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Text that cannot steer a terminal or break a line.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c == '\t' {
                ' '
            } else if c.is_control() {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// A piece of input for a message: in backticks, and cut if long.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("`{}{}`", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}
