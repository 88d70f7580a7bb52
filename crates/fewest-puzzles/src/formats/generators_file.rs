//! What the formats of permutation puzzles share.

use crate::families::permutation::definition::Orbit;
use crate::families::permutation::{self, Definition};
use crate::text::{Message, Span, integer, message};
use crate::{AnyPuzzle, Error, Result, Setup};

/// Loads the puzzle that `read` finds in the file at `path`.
pub(super) fn load(
    path: Span<'_>,
    setup: &Setup<'_>,
    read: impl FnOnce(Span<'_>) -> Result<Definition>,
) -> Result<AnyPuzzle> {
    let mut definition = setup.read_file(|text| {
        let definition = read(text)?;
        if definition.slots() == 0 || definition.named.is_empty() {
            let cause = if definition.slots() == 0 {
                message!("permutation-file-lacks-pieces")
            } else {
                message!("permutation-file-lacks-moves")
            };
            return Err(Error::new(cause).help(message!("permutation-check-complete")));
        }
        Ok(definition)
    })?;
    definition.title.get_or_insert_with(|| Message::name(file_title(&path)));
    permutation::load(definition, setup)
}

/// A file's name without its folder and ending.
pub(super) fn file_title(path: &str) -> String {
    std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The slot that each slot of `orbit` takes its piece from. `words` count the orbit's slots from `first`.
pub(super) fn read_sources(words: &[Span<'_>], orbit: &Orbit, first: usize) -> Result<Vec<u16>> {
    let last = first + orbit.slots.len() - 1;
    let mut is_used = vec![false; orbit.slots.len()];
    let source = |&word: &Span<'_>| {
        let from = integer(word, &message!("permutation-a-slot"), first..=last)? - first;
        if std::mem::replace(&mut is_used[from], true) {
            let error = Error::at(word, message!("permutation-slot-twice", slot = word));
            return Err(error.help(message!("permutation-use-each-slot-once", first, last)));
        }
        Ok((orbit.slots.start + from) as u16)
    };
    words.iter().map(source).collect()
}

/// The title that a file states, unless that is empty.
pub(super) fn title_of(stated: &str) -> Option<Message> {
    (!stated.is_empty()).then(|| Message::name(stated))
}
