//! TOML values that remember where they were written.

use std::ops::{Range, RangeInclusive};

use ::toml::Spanned;
use ::toml::de::{DeString, DeTable, DeValue};

use crate::{Error, Message, Result, Source, Span, message, quoted};

/// Of puzzle files.
const VERSION: usize = 1;

/// Parses `text`, which is a whole file, and hands its top table to `read`.
pub fn parse<T>(text: Span<'_>, read: impl FnOnce(Item<'_>) -> Result<T>) -> Result<T> {
    // The parser would copy each string that has a CRLF, and an error in a map could not point at its cell.
    let with_lf =
        text.contains("\r\n").then(|| Source::new(text.to_source().name(), text.replace("\r\n", "\n")));
    let text = with_lf.as_ref().map_or(text, Source::span);
    let table = DeTable::parse(text.as_str()).map_err(|error| {
        let span = error.span().map_or(text.beginning(), |span| part(text, span));
        let cause = if error.message().contains("recurs") {
            message!("toml-too-deep")
        } else {
            Message::verbatim(error.message())
        };
        let at = error.span().map_or(0, |span| text.floor_char_boundary(span.start));
        let line = text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
        let mend = match line {
            _ if line.trim_end().contains('\r') => message!("toml-line-endings"),
            _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
                message!("toml-odd-space")
            }
            _ if line.contains(['“', '”', '‘', '’']) => message!("toml-curly-quotes"),
            _ => message!("toml-syntax"),
        };
        Error::at(span, message!("not-toml", cause)).help(mend)
    })?;
    read(Item { value: &Spanned::new(0..0, DeValue::Table(table.into_inner())), source: text })
}

/// The value of a key that every file begins with.
pub fn heading<'a>(top: Item<'a>, key: &str, example: &str) -> Result<Item<'a>> {
    let found = top.entries()?.into_iter().find(|(name, _)| *name == key);
    found.map(|(_, item)| item).ok_or_else(|| {
        top.error(message!("key-missing", key)).help(message!("begin-file-with", key, example))
    })
}

/// Fails unless this release can read the file.
pub fn check_version(top: Item<'_>) -> Result<()> {
    let version = heading(top, "version", "1")?;
    if version.integer(&message!("a-version"), 1..=usize::MAX)? > VERSION {
        return Err(version
            .error(message!("version-too-new", version = VERSION))
            .help(message!("install-newer")));
    }
    Ok(())
}

/// The text at offsets that the TOML parser gave.
fn part(text: Span<'_>, offsets: Range<usize>) -> Span<'_> {
    text.slice(text.floor_char_boundary(offsets.start)..text.ceil_char_boundary(offsets.end))
}

/// A value in a TOML file.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    value: &'a Spanned<DeValue<'a>>,
    source: Span<'a>,
}

impl<'a> Item<'a> {
    /// The value as it was written.
    pub fn text(self) -> Span<'a> {
        part(self.source, self.value.span())
    }

    /// An error that points at it.
    pub fn error(self, cause: Message) -> Error {
        Error::at(self.text(), cause)
    }

    fn expected(self, what: &Message) -> Error {
        self.error(message!("toml-wrong-type", what, found = self.value.get_ref().type_str()))
    }

    /// Its text, if it is a string.
    pub fn as_str(self) -> Option<Span<'a>> {
        Some(self.text().locate(self.value.get_ref().as_str()?))
    }

    /// A string that is only shown.
    pub fn title(self) -> Result<Span<'a>> {
        let mend =
            if self.as_list().is_some() { message!("one-pair-of-quotes") } else { message!("put-in-quotes") };
        self.as_str().ok_or_else(|| self.expected(&message!("toml-text")).help(mend))
    }

    /// A string that means something, and so must have decoded.
    pub fn string(self) -> Result<Span<'a>> {
        self.title()?.decoded()
    }

    /// Parses a string, a number or a truth value as text.
    pub fn parse<T>(self, parse: impl FnOnce(Span<'a>) -> Result<T>) -> Result<T> {
        let text = match self.value.get_ref() {
            DeValue::Integer(_) | DeValue::Boolean(_) => self.text(),
            _ => self.string()?,
        };
        parse(text).map_err(|error| error.or_at(self.text()))
    }

    /// A whole number in `range`. `what` names it in an error.
    pub fn integer(self, what: &Message, range: RangeInclusive<usize>) -> Result<usize> {
        self.parse(|text| crate::integer(text, what, range))
    }

    /// Its items, if it is a list.
    pub fn as_list(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The items of a list, or else this value alone.
    pub fn one_or_many(self) -> Vec<Self> {
        self.as_list().unwrap_or_else(|| vec![self])
    }

    /// Whether it has keys.
    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Fails if this is the value of a `key` that belongs at the top. TOML gives a key to the heading above it.
    pub fn refuse_misplaced(self, key: Span<'_>) -> Result<()> {
        if matches!(key.as_str(), "goal" | "invariant" | "starts" | "interchangeable" | "map")
            && !self.is_table()
        {
            return Err(Error::at(key, message!("key-under-heading", key)).help(message!("move-key-up")));
        }
        Ok(())
    }

    /// The keys and values of a table, in the order of the file.
    pub fn entries(self) -> Result<Vec<(Span<'a>, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected(&message!("toml-table")))?;
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let name = |key: &'a Spanned<DeString<'a>>| part(self.source, key.span()).locate(key.get_ref());
        entries.into_iter().map(|(key, value)| Ok((name(key).decoded()?, Self { value, ..self }))).collect()
    }

    /// The values of a table that may have only these keys.
    pub fn fields<const N: usize>(self, keys: [&'static str; N]) -> Result<[Field<'a>; N]> {
        let entries = self.entries()?;
        if let Some(&(stray, _)) = entries.iter().find(|(key, _)| !keys.contains(&key.as_str())) {
            let error = Error::at(stray, message!("stray-key", key = quoted(stray)));
            return Err(error.suggesting(&stray, keys));
        }
        Ok(keys.map(|key| Field {
            key,
            table: self,
            item: entries.iter().find(|(name, _)| *name == key).map(|&(_, item)| item),
        }))
    }
}

/// A key that a table may have.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    key: &'static str,
    table: Item<'a>,
    /// Its value, if the table has the key.
    pub item: Option<Item<'a>>,
}

impl<'a> Field<'a> {
    /// Its value, which must be there.
    pub fn required(self) -> Result<Item<'a>> {
        self.item.ok_or_else(|| {
            self.table
                .error(message!("key-missing", key = self.key))
                .help(message!("add-key", key = self.key))
        })
    }

    /// Those of its value; none if the key is absent.
    pub fn entries(self) -> Result<Vec<(Span<'a>, Item<'a>)>> {
        self.item.map_or(Ok(Vec::new()), Item::entries)
    }

    /// The items of its value; none if the key is absent.
    pub fn one_or_many(self) -> Vec<Item<'a>> {
        self.item.map_or(Vec::new(), Item::one_or_many)
    }
}
