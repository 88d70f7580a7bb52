//! The file that a puzzle's name points to. The caller reads it, once.

use xxhash_rust::xxh3::xxh3_128;

use crate::formats::arrays::Generators;
use crate::text::{Error, Result, Source, message};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// A file that must be read before a puzzle can be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeededFile<'a> {
    /// As the user wrote it.
    pub path: &'a str,
    /// A larger file is to be refused unread.
    pub max_bytes: u64,
}

impl NeededFile<'_> {
    /// The limit for grids, contest inputs and lists of starts.
    pub const MAX_INPUT: u64 = 2 << 30;
    /// The limit for any other file that defines a puzzle.
    pub const MAX_DEFINITION: u64 = 16 << 20;
}

/// The contents of a puzzle's file.
#[derive(Clone, Debug)]
pub struct PuzzleFile {
    pub(crate) digest: u128,
    pub(crate) contents: Contents,
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    Text(Source),
    Png { name: String, bytes: Vec<u8> },
    Arrays { name: String, generators: Generators },
}

impl PuzzleFile {
    /// `name` is what a message calls it.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        let digest = xxh3_128(&bytes);
        let contents = if bytes.starts_with(PNG_SIGNATURE) {
            Contents::Png { name: name.to_owned(), bytes }
        } else {
            Contents::Text(Source::decode(name, bytes))
        };
        Self { digest, contents }
    }

    /// What stands for the file of a puzzle that a program gives as arrays.
    pub fn of_arrays(name: &str, generators: Generators) -> Self {
        let digest = xxh3_128(generators.as_file().as_bytes());
        Self { digest, contents: Contents::Arrays { name: name.to_owned(), generators } }
    }

    /// Its text, if that is what it holds.
    pub fn text(&self) -> Result<&Source> {
        match &self.contents {
            Contents::Text(source) => Ok(source),
            Contents::Arrays { name, .. } => Err(Error::new(message!("arrays-are-not-text", name))),
            Contents::Png { name, .. } => {
                Err(Error::new(message!("png-is-not-text", name)).help(message!("png-only-for-mazes")))
            }
        }
    }
}
