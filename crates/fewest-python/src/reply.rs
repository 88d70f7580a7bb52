//! An answer as Python gets it.

use std::io::{self, Write};

use pyo3::IntoPyObject;

use crate::states::Drawing;

/// The width of text that is made for people.
pub const COLUMNS: usize = 100;

/// Python gets it as a dict.
#[derive(IntoPyObject)]
pub struct Reply {
    /// Of JSON.
    pub lines: Vec<String>,
    /// For people. Of several solutions, it has the first, as the drawing does.
    pub text: String,
    pub drawing: Drawing,
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a reply has only text for keys")
}

/// Without its colours.
pub fn text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = anstream::StripStream::new(Vec::new());
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes.into_inner()).trim_end().to_owned()
}
