//! What is wrong with some input, where, and how to mend it.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::characters::UNDECODED;
use crate::phrases::{printable, quoted};
use crate::span::{Source, Span};
use crate::{Message, Translator, message};

/// Characters of a line to show on each side of the fault, and of the fault itself.
const CONTEXT: usize = 60;
/// These bound the search for the name that was meant.
const MOST_CANDIDATES: usize = 10_000;
const LONGEST_CANDIDATE: usize = 200;
const MOST_CHOICES_SHOWN: usize = 24;

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with some input, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    cause: Message,
    help: Option<Message>,
    /// Lines are counted only if the error is shown, since readers try one form after another.
    at: Option<Source>,
}

/// A place in a text.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file or argument.
    pub source: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Error {
    /// An error that has no one place.
    pub fn new(cause: Message) -> Self {
        Self(Box::new(Details { cause, help: None, at: None }))
    }

    /// An error in `span`.
    pub fn at(span: Span<'_>, cause: Message) -> Self {
        Self::new(cause).or_at(span)
    }

    /// A name that is not one of `known`.
    pub fn unknown(name: Span<'_>, kind: &Message, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::at(name, message!("unknown-name", kind, name = quoted(name))).suggesting(&name, known)
    }

    /// Adds how to mend it.
    #[must_use]
    pub fn help(mut self, help: Message) -> Self {
        self.0.help = Some(help);
        self
    }

    /// Adds the name that was probably meant, or else the choices.
    #[must_use]
    pub fn suggesting(self, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let known: Vec<_> = known.into_iter().take(MOST_CANDIDATES).collect();
        let name: String = name.to_lowercase().chars().take(LONGEST_CANDIDATE).collect();
        let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
        let candidates = known.iter().map(AsRef::as_ref).filter(|other| other.len() < LONGEST_CANDIDATE);
        let Some(nearest) = candidates.min_by_key(|other| distance(other)) else { return self };
        // A slip changes about one letter in three at most.
        if distance(nearest) * 3 <= name.chars().count() + 1 {
            return self.help(message!("did-you-mean", name = quoted(nearest)));
        }
        let shown = known.iter().take(MOST_CHOICES_SHOWN).map(quoted);
        let more = (known.len() > MOST_CHOICES_SHOWN).then(|| "…".to_owned());
        self.help(message!(
            "choices",
            choices = Message::list(shown.chain(more), message!("separator-items"))
        ))
    }

    /// Points at `span`, unless the error already has a place.
    #[must_use]
    pub fn or_at(mut self, span: Span<'_>) -> Self {
        self.0.at.get_or_insert_with(|| span.to_source());
        self
    }

    /// Says more of its cause.
    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&Message) -> Message) -> Self {
        self.0.cause = reword(&self.0.cause);
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &Message {
        &self.0.cause
    }

    /// As it is displayed, in some language.
    pub fn worded(&self, translator: &Translator) -> String {
        let help = |help: &Message| printable(&translator.say(&message!("help", help)));
        let mut lines = vec![printable(&translator.say(&self.0.cause))];
        if let Some(place) = self.place() {
            lines.push(place.worded(translator));
            if [place.before, place.marked, place.after].iter().any(|part| part.contains(UNDECODED)) {
                lines.push(help(&message!("another-encoding")));
            }
        }
        lines.extend(self.0.help.iter().map(help));
        lines.join("\n")
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<Place> {
        self.0.at.as_ref().map(Place::of)
    }
}

impl Place {
    fn of(source: &Source) -> Self {
        let (text, offsets) = source.in_file();
        let (earlier, later) = text.split_at(offsets.start);
        let bytes = text.as_bytes();
        let is_first_half_of_crlf = |offset: usize| bytes[offset..].starts_with(b"\r\n");
        let breaks = memchr::memchr2_iter(b'\n', b'\r', earlier.as_bytes());
        let line = breaks.filter(|&offset| !is_first_half_of_crlf(offset)).count() + 1;

        let before = earlier.rsplit(['\n', '\r']).next().unwrap_or_default();
        let rest_of_line = later.split(['\n', '\r']).next().unwrap_or_default();
        let (marked, after) = rest_of_line.split_at(offsets.len().min(rest_of_line.len()));
        let column = before.chars().count() + 1;
        Self {
            source: source.name().to_owned(),
            line,
            column,
            before: before.chars().skip(column.saturating_sub(CONTEXT)).collect(),
            marked: marked.chars().take(CONTEXT).collect(),
            after: after.chars().take(CONTEXT).collect(),
        }
    }

    fn worded(&self, translator: &Translator) -> String {
        let Self { source, line, column, .. } = self;
        let [before, marked, after] = [&self.before, &self.marked, &self.after].map(|part| printable(part));
        let margin = " ".repeat(line.to_string().len());
        let place = translator.say(&message!("place", source = translator.source_name(source), line, column));
        let marks = " ".repeat(before.width()) + &"^".repeat(marked.width().max(1));
        format!("{margin}--> {place}\n{line} | {before}{marked}{after}\n{margin} | {marks}")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&Translator::default()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&Translator::default()))
    }
}

impl std::error::Error for Error {}

impl Span<'_> {
    /// Fails if some of it did not decode: all such characters look alike, so names would merge.
    pub fn decoded(self) -> Result<Self> {
        match self.characters().find(|c| c.starts_with(UNDECODED)) {
            Some(lost) => Err(Error::at(lost, message!("not-utf-8"))),
            None => Ok(self),
        }
    }
}
