//! Reads moves by their names.

use foldhash::HashMap;

use crate::message;
use crate::{Error, Result, Span, folded, joined, words};

/// Finds moves by name: exactly, or else in any letter case and width that leave no doubt.
struct Index<'a> {
    names: &'a [String],
    /// `None` where several moves could be meant.
    ids: HashMap<String, Option<u32>>,
    most_words: usize,
    most_characters: usize,
}

fn loose(name: &str) -> String {
    folded(name).to_lowercase()
}

impl<'a> Index<'a> {
    fn new(names: &'a [String]) -> Self {
        let phrases = || (0..).zip(names).map(|(id, name)| (joined(words(name), " "), Some(id)));
        let mut ids = HashMap::default();
        for (phrase, id) in phrases() {
            ids.entry(loose(&phrase)).and_modify(|clash| *clash = None).or_insert(id);
        }
        ids.extend(phrases());
        Self {
            names,
            ids,
            most_words: names.iter().map(|name| words(name).count()).max().unwrap_or(1),
            most_characters: names.iter().map(|name| name.chars().count()).max().unwrap_or(0),
        }
    }

    fn find(&self, name: &str) -> Option<u32> {
        *self.ids.get(name).or_else(|| self.ids.get(&loose(name)))?
    }

    /// The move that the most of the first `words` name, and how many those are.
    fn by_words(&self, words: &[Span<'_>]) -> Option<(u32, usize)> {
        (1..=words.len()).rev().find_map(|count| Some((self.find(&joined(&words[..count], " "))?, count)))
    }

    /// Adds the moves whose names run together in `word`, unless some part of it is no name.
    fn run_together(&self, mut word: &str, moves: &mut Vec<u32>) -> bool {
        while !word.is_empty() {
            let ends = word.char_indices().take(self.most_characters).map(|(at, c)| at + c.len_utf8());
            let Some((id, end)) = ends.filter_map(|end| Some((self.find(&word[..end])?, end))).last() else {
                return false;
            };
            moves.push(id);
            word = &word[end..];
        }
        true
    }

    fn read(&self, text: Span<'_>) -> Result<Vec<u32>> {
        let mut words = text.words();
        let mut moves = Vec::new();
        loop {
            let ahead: Vec<_> = words.clone().take(self.most_words).collect();
            let Some(&first) = ahead.first() else { return Ok(moves) };
            let mut used = 1;
            if let Some((id, count)) = self.by_words(&ahead) {
                moves.push(id);
                used = count;
            } else if !self.run_together(&first, &mut moves) {
                return Err(Error::unknown(
                    first.standing_for(&joined(&ahead, " ")),
                    &message!("noun-move"),
                    self.names,
                ));
            }
            words.nth(used - 1);
        }
    }
}

/// Names may be several words, and short ones may run together, as in `UDLR`. The longest name
/// that fits is taken.
pub fn read_moves(text: Span<'_>, names: &[String]) -> Result<Vec<u32>> {
    Index::new(names).read(text)
}

/// A list of moves without the brackets of `<R,U>`, as those who write groups put them.
pub fn without_angle_brackets(text: Span<'_>) -> Span<'_> {
    const BRACKETS: [(&str, &str); 3] = [("<", ">"), ("⟨", "⟩"), ("〈", "〉")];
    let inside = |(opening, closing)| text.trim().strip_prefix(opening)?.strip_suffix(closing);
    BRACKETS.into_iter().find_map(inside).unwrap_or(text)
}

/// Which of the moves with these `names` are chosen by `--moves`.
pub fn read_choice(text: Span<'_>, names: &[String]) -> Result<Vec<bool>> {
    let index = Index::new(names);
    // A move may itself be called `<` or `>`.
    let text = if index.read(text).is_ok() { text } else { without_angle_brackets(text) };
    let chosen = index.read(text)?;
    if chosen.is_empty() {
        return Err(Error::new(message!("no-move-named")).help(message!("list-moves-with-commas")));
    }
    // A name may have commas of its own, so a part that cannot be read alone is no sequence.
    let is_sequence = |&part: &Span<'_>| index.read(part).is_ok_and(|moves| moves.len() > 1);
    let mut parts = text.split(|c| matches!(c, ',' | '，'));
    if let Some(sequence) = parts.find(is_sequence).filter(|part| part.len() < text.len()) {
        let error = Error::at(sequence, message!("sequence-as-move"));
        return Err(error.help(message!("comma-after-each-move")));
    }
    let mut is_chosen = vec![false; names.len()];
    for id in chosen {
        is_chosen[id as usize] = true;
    }
    Ok(is_chosen)
}
