//! A sentence with holes, and its translation.
//!
//! `{}` is any text, which is translated in its turn. `{#}` is a number, and `{=}` is the user's own text, as is
//! a hole within backticks. A translation takes the holes in order by `{}`, or by their numbers from `{1}`.

/// Each hole is matched against all phrases again, so there must be few.
const MOST_HOLES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hole {
    Text,
    Number,
    Verbatim,
    Quoted,
}

pub(super) struct Phrase {
    opening: String,
    /// Each with the text after it.
    holes: Vec<(Hole, String)>,
    translation: String,
}

impl Hole {
    fn takes(self, text: &str) -> bool {
        match self {
            Self::Number => {
                text.ends_with(|c: char| c.is_ascii_digit())
                    && text.chars().all(|c| c.is_ascii_digit() || matches!(c, ',' | '-'))
            }
            Self::Quoted => true,
            Self::Text | Self::Verbatim => !text.is_empty() && text.matches('`').count().is_multiple_of(2),
        }
    }
}

impl Phrase {
    pub fn new(original: &str, translation: &str) -> Self {
        let mut phrase =
            Self { opening: String::new(), holes: Vec::new(), translation: translation.to_owned() };
        let mut is_quoted = false;
        let mut rest = original;
        while let Some(next) = rest.chars().next() {
            let marks = [("{}", Hole::Text), ("{#}", Hole::Number), ("{=}", Hole::Verbatim)];
            match marks.into_iter().find(|(mark, _)| rest.starts_with(mark)) {
                Some((mark, hole)) if phrase.holes.len() < MOST_HOLES => {
                    phrase.holes.push((if is_quoted { Hole::Quoted } else { hole }, String::new()));
                    rest = &rest[mark.len()..];
                }
                _ => {
                    phrase.holes.last_mut().map_or(&mut phrase.opening, |(_, after)| after).push(next);
                    is_quoted ^= next == '`';
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        phrase
    }

    /// What is in its holes, if it reads as `text`. Each hole ends as early as it can.
    pub fn fillings<'a>(&self, text: &'a str) -> Option<Vec<(Hole, &'a str)>> {
        let mut rest = text.strip_prefix(&self.opening)?;
        let Some(((last_hole, closing), earlier)) = self.holes.split_last() else {
            return rest.is_empty().then(Vec::new);
        };
        rest = rest.strip_suffix(closing)?;
        let mut fillings = Vec::new();
        for (hole, after) in earlier {
            let (end, _) = rest.match_indices(after).find(|&(end, _)| hole.takes(&rest[..end]))?;
            fillings.push((*hole, &rest[..end]));
            rest = &rest[end + after.len()..];
        }
        fillings.push((*last_hole, rest));
        last_hole.takes(rest).then_some(fillings)
    }

    pub fn filled(&self, fillings: &[String]) -> String {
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
