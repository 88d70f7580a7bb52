//! The `[translations]` of a puzzle file: names with holes, such as `"take the {}" = "带{}过河"`.
//!
//! `{}` is any text, which is translated in its turn. A translation takes the holes in order by `{}`, or by their
//! numbers from `{1}`.

use foldhash::HashMap;

const HOLE: &str = "{}";
/// Each hole is matched against all phrases again, so there must be few, and the text short.
const MOST_HOLES: usize = 6;
const LONGEST_NAME: usize = 1000;

#[derive(Default)]
pub(super) struct Phrases(Vec<Phrase>);

struct Phrase {
    /// The text before the first hole, and after each.
    parts: Vec<String>,
    translation: String,
}

impl Phrases {
    pub fn new(pairs: &[(String, String)]) -> Self {
        let phrase = |(original, translation): &(String, String)| Phrase {
            parts: original.splitn(MOST_HOLES + 1, HOLE).map(str::to_owned).collect(),
            translation: translation.clone(),
        };
        Self(pairs.iter().map(phrase).collect())
    }

    /// By a phrase that has no holes.
    pub fn exactly(&self, text: &str) -> Option<&str> {
        self.0.iter().find(|phrase| phrase.parts == [text]).map(|phrase| phrase.translation.as_str())
    }

    /// By the first phrase that fits.
    pub fn translate(&self, name: &str) -> Option<String> {
        if name.len() > LONGEST_NAME {
            return self.exactly(name).map(str::to_owned);
        }
        self.translate_part(name, &mut HashMap::default())
    }

    fn translate_part<'a>(
        &self,
        text: &'a str,
        known: &mut HashMap<&'a str, Option<String>>,
    ) -> Option<String> {
        if let Some(translation) = known.get(text) {
            return translation.clone();
        }
        // A phrase that is nothing but a hole would come back to this text.
        known.insert(text, None);
        let (phrase, holes) = self.0.iter().find_map(|phrase| Some((phrase, phrase.holes_in(text)?)))?;
        let fillings =
            holes.into_iter().map(|hole| self.translate_part(hole, known).unwrap_or_else(|| hole.to_owned()));
        let translation = phrase.filled(&fillings.collect::<Vec<_>>());
        known.insert(text, Some(translation.clone()));
        Some(translation)
    }
}

impl Phrase {
    /// What is in its holes, if it reads as `text`. Each hole ends as early as it can, and none is empty.
    fn holes_in<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let (opening, later) = self.parts.split_first()?;
        let mut rest = text.strip_prefix(opening)?;
        let Some((closing, between)) = later.split_last() else { return rest.is_empty().then(Vec::new) };
        rest = rest.strip_suffix(closing)?;
        let mut holes = Vec::new();
        for part in between {
            let (end, _) = rest.match_indices(part).find(|&(end, _)| end > 0)?;
            holes.push(&rest[..end]);
            rest = &rest[end + part.len()..];
        }
        holes.push(rest);
        (!rest.is_empty()).then_some(holes)
    }

    fn filled(&self, fillings: &[String]) -> String {
        let mut in_order = fillings.iter();
        let mut pieces = self.translation.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(number, after)| match number {
                "" => Some([in_order.next()?.as_str(), after]),
                _ => Some([fillings.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.as_str(), after]),
            });
            text.extend(filled.unwrap_or(["{", piece]));
        }
        text
    }
}
