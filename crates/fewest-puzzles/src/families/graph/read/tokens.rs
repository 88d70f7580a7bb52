//! The tokens of Graphviz's DOT language.

use std::borrow::Cow;

use crate::text::{Message, Span, message, quoted};
use crate::{Error, Result};

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: Span<'a>,
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !(c.is_ascii() || c.is_whitespace())
}

impl<'a> Tokens<'a> {
    pub fn new(text: Span<'a>) -> Self {
        let mut tokens = Self { rest: text };
        tokens.skip(0);
        tokens
    }

    /// Passes so many bytes, and then spaces and comments. A comment that is not closed stays, and is no token.
    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest.slice(bytes..).trim_start();
        loop {
            let end = if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())
            } else if let Some(length) = self.rest.strip_prefix("/*").and_then(|inner| inner.find("*/")) {
                length + "/**/".len()
            } else {
                return;
            };
            self.rest = self.rest.slice(end..).trim_start();
        }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// The next word, or else the next character.
    pub fn peek(&self) -> Span<'a> {
        let sign = usize::from(
            self.rest.starts_with('-')
                && self.rest[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.'),
        );
        let word = sign + self.rest[sign..].find(|c| !is_word_part(c)).unwrap_or(self.rest.len() - sign);
        self.rest.slice(..word.max(self.rest.chars().next().map_or(0, char::len_utf8)))
    }

    /// Takes a sign, or a keyword in any letter case.
    pub fn accept(&mut self, token: &str) -> bool {
        let is_there = if token.starts_with(is_word_part) {
            self.peek().eq_ignore_ascii_case(token)
        } else {
            self.rest.starts_with(token)
        };
        if is_there {
            self.skip(token.len());
        }
        is_there
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) {
            Ok(())
        } else {
            Err(self.unexpected(&message!("graph-dot-sign", sign = quoted(token))))
        }
    }

    pub fn unexpected(&self, what: &Message) -> Error {
        let cause = if self.is_done() {
            message!("graph-dot-ends-early", what)
        } else {
            message!("expected-found", what, found = quoted(self.peek()))
        };
        Error::at(self.peek(), cause).help(message!("graph-dot-quote-name"))
    }

    /// A [`text`](Self::text) that tells things apart, and so must have decoded.
    pub fn name(&mut self) -> Result<Cow<'a, str>> {
        let before = self.rest;
        let name = self.text()?;
        if name.contains(char::REPLACEMENT_CHARACTER) {
            before.decoded()?;
        }
        Ok(name)
    }

    /// A word, a number, or text in quotes or angle brackets.
    pub fn text(&mut self) -> Result<Cow<'a, str>> {
        if self.rest.starts_with('"') {
            let mut text = self.string()?;
            while self.accept("+") {
                text.to_mut().push_str(&self.string()?);
            }
            return Ok(text);
        }
        let mut depth = 0_usize;
        let closes = |c: char| {
            depth = depth + usize::from(c == '<') - usize::from(c == '>');
            depth == 0
        };
        let (name, length) = match self.peek() {
            bracket if bracket == "<" => {
                let end = self
                    .rest
                    .find(closes)
                    .ok_or_else(|| Error::at(bracket, message!("graph-dot-bracket-not-closed")))?;
                (self.rest.slice(1..end), end + 1)
            }
            word if word.ends_with(is_word_part) => (word, word.len()),
            _ => return Err(self.unexpected(&message!("graph-dot-a-name"))),
        };
        self.skip(length);
        Ok(name.as_str().into())
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let inner = self
            .rest
            .strip_prefix("\"")
            .ok_or_else(|| self.unexpected(&message!("graph-dot-quoted-text")))?;
        let mut is_escaped = false;
        let closes = |c: char| {
            let closes = c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let end =
            inner.find(closes).ok_or_else(|| Error::at(self.peek(), message!("graph-quote-not-closed")))?;
        self.skip(end + 2);
        let text = inner.slice(..end).as_str();
        if text.contains('\\') {
            return Ok(text.replace("\\\r\n", "").replace("\\\n", "").replace("\\\"", "\"").into());
        }
        Ok(text.into())
    }
}
