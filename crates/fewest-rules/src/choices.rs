//! What a user puts in place of a file's own.

use fewest_text::{Source, Span};

/// What a user puts in place of a file's own.
#[derive(Clone, Debug, Default)]
pub struct Choices<'a> {
    /// A state, maps, or a contest's input.
    pub start: Option<Span<'a>>,
    /// Any of them will do.
    pub goals: Vec<Span<'a>>,
    /// Which of several maps, from 1.
    pub level: Option<usize>,
    /// Other values for constants, each as `NAME=VALUE`.
    pub constants: &'a [Source],
    /// Whether moves are picked by name, which tells interchangeable things apart.
    pub names_moves: bool,
}
