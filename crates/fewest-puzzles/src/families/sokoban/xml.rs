//! Reads `.slc` collections, in which each level is a `<Level>` and each of its rows an `<L>`.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::text::{Collection, Span, message};
use crate::{Error, Result};

const ROOTS: [&str; 4] = ["<?xml", "<sokobanlevels", "<levelcollection", "<level"];

pub(super) fn fits(text: Span<'_>) -> bool {
    let begins_with = |root: &str| {
        text.trim_start().get(..root.len()).is_some_and(|start| start.eq_ignore_ascii_case(root))
    };
    ROOTS.into_iter().any(begins_with)
}

/// An element with this name, and what is within it.
struct Element<'a> {
    tag: BytesStart<'a>,
    whole: Span<'a>,
    inner: Span<'a>,
}

fn elements<'a>(text: Span<'a>, name: &str) -> Result<Vec<Element<'a>>> {
    let mut reader = Reader::from_str(text.as_str());
    reader.config_mut().expand_empty_elements = true;
    let at = |offset: u64| text.floor_char_boundary(offset as usize);
    let broken = |offset: u64| {
        Error::at(text.slice(at(offset)..), message!("sokoban-not-xml")).help(message!("sokoban-close-tags"))
    };
    let mut elements = Vec::new();
    loop {
        let begin = reader.buffer_position();
        match reader.read_event().map_err(|_| broken(reader.error_position()))? {
            Event::Start(tag) if tag.local_name().as_ref().eq_ignore_ascii_case(name) => {
                let inner = reader.read_to_end(tag.name()).map_err(|_| broken(begin))?;
                let whole = text.slice(at(begin)..at(reader.buffer_position()));
                elements.push(Element { tag, whole, inner: text.slice(at(inner.start)..at(inner.end)) });
            }
            Event::Eof => return Ok(elements),
            _ => {}
        }
    }
}

pub(super) fn split(text: Span<'_>) -> Result<Collection<'_>> {
    let levels = elements(text, "Level")?;
    let title = |level: &Element<'_>| {
        let id = level.tag.try_get_attribute("Id").ok()??;
        Some(Cow::Owned(quick_xml::escape::unescape(&id.value).ok()?.into_owned()))
    };
    Ok(Collection::titled(
        levels.iter().map(|level| level.whole).collect(),
        levels.iter().map(title).collect(),
    ))
}

pub(super) fn rows<'a>(level: Span<'a>) -> Result<Vec<Span<'a>>> {
    let in_cdata = |row: Span<'a>| row.strip_prefix("<![CDATA[")?.strip_suffix("]]>");
    Ok(elements(level, "L")?.into_iter().map(|row| in_cdata(row.inner).unwrap_or(row.inner)).collect())
}
