//! Chinese for what is worded in English.
//!
//! Readers and judges word their messages in English alone, which is also what JSON and the libraries give. A shell
//! translates a finished sentence by the phrases of `zh.txt`, and by those that the puzzle's file carries.

mod phrase;

use std::sync::LazyLock;

use fewest_puzzles::look::Look;
use fewest_puzzles::{AnyPuzzle, Error};
use foldhash::HashMap;
use phrase::{Hole, Phrase};
use serde::Deserialize;

/// Longer text is data, and no sentence.
const LONGEST_SENTENCE: usize = 1000;
/// The letters of steps on a board.
const WAYS: [(&str, &str); 8] = [
    ("U", "上"),
    ("D", "下"),
    ("L", "左"),
    ("R", "右"),
    ("UL", "左上"),
    ("UR", "右上"),
    ("DL", "左下"),
    ("DR", "右下"),
];

static CHINESE: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let pairs = include_str!("zh.txt").lines().filter_map(|line| line.split_once(" ⇒ "));
    let mut phrases = Vec::new();
    for (english, chinese) in pairs {
        phrases.push(Phrase::new(&english.replace("(s)", ""), chinese));
        if english.contains("(s)") {
            phrases.push(Phrase::new(&english.replace("(s)", "s"), chinese));
        }
    }
    phrases
});

/// What people are spoken to in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
#[allow(missing_docs, reason = "each is named after itself")]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl From<String> for Language {
    /// From a locale's name, such as `zh-CN`.
    fn from(locale: String) -> Self {
        if locale.starts_with("zh") { Self::Chinese } else { Self::English }
    }
}

/// Puts text into a language. What it has no phrase for stays as it is.
#[derive(Default)]
pub struct Translator {
    common: &'static [Phrase],
    /// The puzzle's, which go first.
    own: Vec<Phrase>,
}

#[derive(Clone)]
struct Attempt {
    text: String,
    /// The letters of words that no phrase has covered.
    untranslated: usize,
}

impl Translator {
    /// For text about no one puzzle.
    pub fn new(language: Language) -> Self {
        match language {
            Language::English => Self::default(),
            Language::Chinese => Self { common: &CHINESE, own: Vec::new() },
        }
    }

    /// With the phrases of `puzzle` too.
    pub fn of_puzzle(language: Language, puzzle: &AnyPuzzle) -> Self {
        let mut translator = Self::new(language);
        if language == Language::Chinese {
            let carried = puzzle.captions.chinese.iter();
            translator.own.extend(carried.map(|(original, chinese)| Phrase::new(original, chinese)));
            for (letters, way) in WAYS.into_iter().filter(|_| puzzle.steps_by_letter()) {
                translator.own.extend([letters, &letters.to_lowercase()].map(|name| Phrase::new(name, way)));
            }
        }
        translator
    }

    /// One of fewest's own sentences.
    pub fn sentence(&self, text: &str) -> String {
        self.attempt(text, &mut HashMap::default()).text
    }

    /// A title or the name of a move. It may be the user's own, so it is not translated by halves.
    pub fn name(&self, text: &str) -> String {
        let attempt = self.attempt(text, &mut HashMap::default());
        if attempt.untranslated == 0 { attempt.text } else { text.to_owned() }
    }

    /// What is written on a board. Only the puzzle can say what that means.
    pub fn label(&self, text: &str) -> String {
        if let Some((name, count)) = text.rsplit_once('×') {
            return format!("{}×{count}", self.label(name));
        }
        let phrase =
            self.own.iter().find(|phrase| phrase.fillings(text).is_some_and(|holes| holes.is_empty()));
        phrase.map_or_else(|| text.to_owned(), |phrase| phrase.filled(&[]))
    }

    /// An error as it is displayed.
    pub fn error(&self, error: &Error) -> String {
        let lines = error.to_string();
        fewest_puzzles::text::joined(lines.lines().map(|line| self.sentence(line)), "\n")
    }

    /// With its labels translated.
    pub fn look(&self, mut look: Look) -> Look {
        let labels: Vec<&mut String> = match &mut look {
            Look::Grid { cells, .. } => cells.iter_mut().map(|face| &mut face.label).collect(),
            Look::Jugs { jugs } => jugs.iter_mut().map(|jug| &mut jug.name).collect(),
            Look::Banks { banks, parties } => {
                banks.iter_mut().chain(parties.iter_mut().map(|party| &mut party.name)).collect()
            }
            Look::Values { rows } => {
                rows.iter_mut().flat_map(|(name, values)| values.iter_mut().chain([name])).collect()
            }
            Look::Stacks { .. } | Look::Graph { .. } => Vec::new(),
        };
        for label in labels.into_iter().filter(|label| !label.is_empty()) {
            *label = self.label(label);
        }
        look
    }

    /// Of the phrases that fit, the first that leaves the least in English.
    fn attempt<'a>(&self, text: &'a str, known: &mut HashMap<&'a str, Attempt>) -> Attempt {
        if let Some(attempt) = known.get(text) {
            return attempt.clone();
        }
        let unquoted = text.split('`').step_by(2).flat_map(str::chars);
        let untranslated = unquoted.filter(char::is_ascii_lowercase).count();
        let as_it_is = Attempt { text: text.to_owned(), untranslated };
        if text.len() > LONGEST_SENTENCE {
            return as_it_is;
        }
        // A phrase that is nothing but a hole would come back to this text.
        known.insert(text, as_it_is.clone());
        let mut by = |phrase: &Phrase| self.attempt_by(phrase, text, known);
        let best = match self.own.iter().find_map(&mut by) {
            Some(own) => Some(Attempt { untranslated: 0, ..own }),
            None => self.common.iter().filter_map(by).min_by_key(|attempt| attempt.untranslated),
        };
        let best = best.unwrap_or(as_it_is);
        known.insert(text, best.clone());
        best
    }

    fn attempt_by<'a>(
        &self,
        phrase: &Phrase,
        text: &'a str,
        known: &mut HashMap<&'a str, Attempt>,
    ) -> Option<Attempt> {
        let mut untranslated = 0;
        let mut fillings = Vec::new();
        for (hole, filling) in phrase.fillings(text)? {
            if hole == Hole::Text {
                let inner = self.attempt(filling, known);
                untranslated += inner.untranslated;
                fillings.push(inner.text);
            } else {
                fillings.push(filling.to_owned());
            }
        }
        Some(Attempt { text: phrase.filled(&fillings), untranslated })
    }
}
