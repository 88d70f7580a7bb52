use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{joined, printable, quoted};

/// The result of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong with some input, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    cause: String,
    help: Option<String>,
    /// The addresses of the offending text. Parsers pass slices around and never count lines;
    /// whoever owns the whole text turns this into a place.
    span: Option<std::ops::Range<usize>>,
    place: Option<Place>,
    is_out_of_memory: bool,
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
    /// What comes just before, the offending text, and what comes just after.
    excerpt: [String; 3],
}

impl Error {
    /// An error that has no one place.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    /// An error in `span`, which is a slice of the text being read.
    pub fn at(span: &str, cause: impl Into<String>) -> Self {
        Self::new(cause).or_at(span)
    }

    /// A name that is not one of `known`.
    pub fn unknown(name: &str, kind: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::at(name, format!("there is no {kind} {}", quoted(name))).suggesting(name, known)
    }

    pub(crate) fn out_of_memory(cause: String) -> Self {
        Self(Box::new(Details { cause, is_out_of_memory: true, ..Details::default() }))
    }

    /// Adds how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the name that was probably meant, or else the choices.
    #[must_use]
    pub fn suggesting(self, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let known: Vec<_> = known.into_iter().take(10_000).collect();
        let name: String = name.to_lowercase().chars().take(64).collect();
        let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
        let nearest = known
            .iter()
            .map(AsRef::as_ref)
            .filter(|other| other.len() < 200)
            .min_by_key(|other| distance(other));
        match nearest {
            Some(nearest) if distance(nearest) * 3 <= name.chars().count() + 1 => {
                self.help(format!("did you mean {}?", quoted(nearest)))
            }
            Some(_) => {
                let shown = joined(known.iter().take(24).map(|other| quoted(other.as_ref())), ", ");
                self.help(format!("the choices are {shown}{}", if known.len() > 24 { ", …" } else { "" }))
            }
            None => self,
        }
    }

    /// Points at `span`, unless the error already has a place.
    #[must_use]
    pub fn or_at(mut self, span: &str) -> Self {
        self.0.span.get_or_insert_with(|| addresses(span));
        self
    }

    /// Points at `span`, unless the error already points into it. For text that was copied on its
    /// way to the parser.
    #[must_use]
    pub fn within(mut self, span: &str) -> Self {
        self.0.span.take_if(|inner| offsets(inner, span).is_none());
        self.or_at(span)
    }

    /// Carries the place over from a `copy` to the `original` of the same length.
    #[must_use]
    pub fn moved(mut self, copy: &str, original: &str) -> Self {
        let span = self.0.span.as_ref().and_then(|span| original.get(offsets(span, copy)?));
        if let Some(span) = span {
            (self.0.span, self.0.place) = (Some(addresses(span)), None);
        }
        self
    }

    /// Works out the line and column, if the error points into `text`.
    #[must_use]
    pub fn located(mut self, source: &str, text: &str) -> Self {
        if self.0.place.is_none() {
            let span = self.0.span.as_ref().and_then(|span| offsets(span, text));
            self.0.place = span.map(|span| Place::new(source, text, span));
        }
        self
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Whether the input is fine, and only too large for the memory that is free.
    pub fn is_out_of_memory(&self) -> bool {
        self.0.is_out_of_memory
    }
}

fn addresses(text: &str) -> std::ops::Range<usize> {
    text.as_ptr().addr()..text.as_ptr().addr() + text.len()
}

fn offsets(span: &std::ops::Range<usize>, text: &str) -> Option<std::ops::Range<usize>> {
    let start = span.start.checked_sub(text.as_ptr().addr())?;
    text.get(start..start + span.len()).map(|_| start..start + span.len())
}

impl Place {
    fn new(source: &str, text: &str, span: std::ops::Range<usize>) -> Self {
        const CONTEXT: usize = 60;
        let (before, bytes) = (&text[..span.start], text.as_bytes());
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
        let line = memchr::memchr2_iter(b'\n', b'\r', before.as_bytes()).filter(ends_line).count() + 1;
        let lead = &before[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        let rest = text[span.start..].split(['\n', '\r']).next().unwrap_or_default();
        let (marked, trail) = rest.split_at(span.len().min(rest.len()));
        let column = lead.chars().count() + 1;
        let head = |text: &str| text.chars().take(CONTEXT).collect::<String>();
        let excerpt =
            [lead.chars().skip(column.saturating_sub(CONTEXT)).collect(), head(marked), head(trail)];
        Self {
            source: source.to_owned(),
            line,
            column,
            excerpt: excerpt.map(|part: String| printable(&part)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0.cause))?;
        if let Some(Place { source, line, column, excerpt: [lead, marked, trail] }) = &self.0.place {
            let margin = " ".repeat(line.to_string().len());
            write!(f, "\n{margin}--> {}, line {line}, column {column}", printable(source))?;
            write!(f, "\n{line} | {lead}{marked}{trail}")?;
            write!(f, "\n{margin} | {}{}", " ".repeat(lead.width()), "^".repeat(marked.width().max(1)))?;
        }
        self.0.help.as_ref().map_or(Ok(()), |help| write!(f, "\nhelp: {}", printable(help)))
    }
}

impl std::error::Error for Error {}
