//! An answer as Python gets it.

use std::io::{self, Write};

use crate::loaded::Drawing;

/// The width of text that is made for people.
pub const COLUMNS: usize = 100;

/// Lines of JSON, the same for people, and its picture.
pub type Reply = (Vec<String>, String, Drawing);

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a reply has only text for keys")
}

/// Without its colours.
pub fn text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = anstream::StripStream::new(Vec::new());
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes.into_inner()).trim_end().to_owned()
}
