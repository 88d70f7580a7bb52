//! Text that knows where it came from.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Bound, Deref, Range, RangeBounds};
use std::sync::Arc;

use crate::characters::is_separator;

struct File {
    name: String,
    text: String,
}

/// A file or an argument, or a part of one. Clones share the text.
#[derive(Clone)]
pub struct Source {
    file: Arc<File>,
    offsets: Range<usize>,
}

impl Source {
    /// `name` is what a message calls it.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let file = File { name: name.into(), text: text.into() };
        Self { offsets: 0..file.text.len(), file: Arc::new(file) }
    }

    /// From UTF-8, or from what a byte-order mark declares. Bytes that do not decode become U+FFFD,
    /// which readers refuse wherever it would matter.
    pub fn decode(name: impl Into<String>, mut bytes: Vec<u8>) -> Self {
        let text = match encoding_rs::UTF_8.decode(&bytes).0 {
            Cow::Owned(text) => text,
            Cow::Borrowed(text) => {
                // Keeping the buffer spares a large maze its copy.
                let mark = bytes.len() - text.len();
                bytes.drain(..mark);
                String::from_utf8(bytes).expect("it has just been decoded")
            }
        };
        Self::new(name, text)
    }

    /// The path, or the name of the argument.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Its text.
    pub fn span(&self) -> Span<'_> {
        let Range { start, end } = self.offsets;
        Span { text: &self.file.text[start..end], file: &self.file, start, end, copy: None }
    }

    /// All of the file, and where this part lies in it.
    pub(super) fn in_file(&self) -> (&str, Range<usize>) {
        (&self.file.text, self.offsets.clone())
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Source {
    fn from(text: &T) -> Self {
        Self::new("input", text.as_ref())
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{:?}]", self.name(), self.offsets)
    }
}

/// A slice of a [`Source`] with its offsets. It is cut as a `str` is, and compares as one.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    text: &'a str,
    file: &'a Arc<File>,
    start: usize,
    end: usize,
    /// The decoded copy that `text` is a part of, if it is. Its parts have no offsets of their own.
    copy: Option<&'a str>,
}

impl<'a> Span<'a> {
    /// The text.
    #[inline]
    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// What was written here, to keep or to point at.
    pub fn to_source(self) -> Source {
        Source { file: Arc::clone(self.file), offsets: self.start..self.end }
    }

    /// `text`, which was written here in another way, as with escapes. Errors in any part of it
    /// point at all of this span.
    pub fn standing_for<'b>(self, text: &'b str) -> Span<'b>
    where
        'a: 'b,
    {
        let is_verbatim = self.copy.is_none() && text == self.text;
        Span { text, copy: (!is_verbatim).then_some(text), ..self }
    }

    /// `text`, which is this span with some of it blanked out, byte for byte.
    pub fn overlaid<'b>(self, text: &'b str) -> Span<'b>
    where
        'a: 'b,
    {
        assert_eq!(text.len(), self.len());
        Span { text, ..self }
    }

    /// The part at these offsets from its beginning.
    #[must_use]
    #[inline]
    pub fn slice(self, part: impl RangeBounds<usize>) -> Self {
        let from = match part.start_bound() {
            Bound::Included(&offset) => offset,
            Bound::Excluded(&offset) => offset + 1,
            Bound::Unbounded => 0,
        };
        let to = match part.end_bound() {
            Bound::Included(&offset) => offset + 1,
            Bound::Excluded(&offset) => offset,
            Bound::Unbounded => self.len(),
        };
        let text = &self.text[from..to];
        if self.copy.is_some() {
            return Self { text, ..self };
        }
        Self { text, start: self.start + from, end: self.start + to, ..self }
    }

    /// The span of `part`, which another parser has borrowed from this span's text.
    #[must_use]
    pub fn locate(self, part: &'a str) -> Self {
        match part.as_bytes().first().and_then(|first| self.as_bytes().element_offset(first)) {
            Some(offset) => self.slice(offset..offset + part.len()),
            None if part.is_empty() => self.beginning(),
            None => self.standing_for(part),
        }
    }

    /// The empty span where this one begins.
    #[must_use]
    pub fn beginning(self) -> Self {
        self.slice(..0)
    }

    /// The empty span where this one ends.
    #[must_use]
    pub fn ending(self) -> Self {
        self.slice(self.len()..)
    }

    /// All that comes before `rest`, which is an end of this span.
    #[must_use]
    pub fn before(self, rest: Self) -> Self {
        self.slice(..self.len() - rest.len())
    }

    /// From the beginning of this span to the end of a later one in the same file, or in the same copy.
    #[must_use]
    pub fn through(self, last: Self) -> Self {
        let Some(copy) = self.copy else {
            return Self { text: &self.file.text[self.start..last.end], end: last.end, ..self };
        };
        let offset = |part: &str| part.as_ptr().addr() - copy.as_ptr().addr();
        Self { text: &copy[offset(self.text)..offset(last.text) + last.len()], ..self }
    }

    /// The parts before and from `offset`.
    #[inline]
    pub fn split_at(self, offset: usize) -> (Self, Self) {
        (self.slice(..offset), self.slice(offset..))
    }

    /// The parts before and from the first character that `ends` the former.
    pub fn split_where(self, ends: impl Fn(char) -> bool) -> (Self, Self) {
        self.split_at(self.text.find(ends).unwrap_or(self.len()))
    }

    /// The parts around the first `separator`.
    pub fn split_once(self, separator: &str) -> Option<(Self, Self)> {
        let offset = self.text.find(separator)?;
        Some((self.slice(..offset), self.slice(offset + separator.len()..)))
    }

    /// All that comes before the first `marker`, if there is one.
    #[must_use]
    pub fn until(self, marker: &str) -> Self {
        self.split_once(marker).map_or(self, |(before, _)| before)
    }

    /// The rest, if it begins with `prefix`.
    pub fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text.starts_with(prefix).then(|| self.slice(prefix.len()..))
    }

    /// The rest, if it ends with `suffix`.
    pub fn strip_suffix(self, suffix: &str) -> Option<Self> {
        self.text.strip_suffix(suffix).map(|rest| self.slice(..rest.len()))
    }

    /// Without the characters at its beginning that are `unwanted`.
    #[must_use]
    pub fn trim_start_matches(self, unwanted: impl Fn(char) -> bool) -> Self {
        self.slice(self.len() - self.text.trim_start_matches(unwanted).len()..)
    }

    /// Without the characters at its end that are `unwanted`.
    #[must_use]
    pub fn trim_end_matches(self, unwanted: impl Fn(char) -> bool) -> Self {
        self.slice(..self.text.trim_end_matches(unwanted).len())
    }

    /// Without the characters at either end that are `unwanted`.
    #[must_use]
    pub fn trim_matches(self, unwanted: impl Fn(char) -> bool) -> Self {
        self.trim_end_matches(&unwanted).trim_start_matches(&unwanted)
    }

    /// Without white space at its beginning.
    #[must_use]
    pub fn trim_start(self) -> Self {
        self.trim_start_matches(char::is_whitespace)
    }

    /// Without white space at its end.
    #[must_use]
    pub fn trim_end(self) -> Self {
        self.trim_end_matches(char::is_whitespace)
    }

    /// Without white space at either end.
    #[must_use]
    #[inline]
    pub fn trim(self) -> Self {
        let is_trimmed = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
        if is_trimmed(self.as_bytes().first()) && is_trimmed(self.as_bytes().last()) {
            return self;
        }
        self.trim_matches(char::is_whitespace)
    }

    /// The parts between the characters that `separate`, empty ones too.
    pub fn split(self, separates: impl Fn(char) -> bool + Clone) -> impl Iterator<Item = Self> + Clone {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let (part, after) = rest?.split_where(&separates);
            rest = after.chars().next().map(|separator| after.slice(separator.len_utf8()..));
            Some(part)
        })
    }

    /// The words between spaces, commas, slashes, brackets and the like.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone {
        self.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Each character as a span of its own.
    pub fn characters(self) -> impl Iterator<Item = Self> + Clone {
        self.text.char_indices().map(move |(offset, c)| self.slice(offset..offset + c.len_utf8()))
    }

    /// Every line as it stands, whether LF, CRLF or CR ends it.
    #[inline]
    pub fn raw_lines(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self;
        std::iter::from_fn(
            #[inline]
            move || {
                if rest.is_empty() {
                    return None;
                }
                let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
                let (line, after) = rest.split_at(length);
                let line_break = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
                rest = after.slice(line_break..);
                Some(line)
            },
        )
    }

    /// The lines that hold something, trimmed.
    #[inline]
    pub fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.raw_lines().map(Self::trim).filter(|line| !line.is_empty())
    }
}

impl Deref for Span<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.text
    }
}

impl AsRef<str> for Span<'_> {
    fn as_ref(&self) -> &str {
        self.text
    }
}

impl PartialEq<&str> for Span<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.text == *other
    }
}

impl fmt::Display for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl fmt::Debug for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
