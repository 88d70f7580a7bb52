//! Move sequences in cubers' notation: `R U2 F'`, `(R U)3`, `[A: B]` for A B A', `[A, B]` for A B A' B'.

use super::Transform;
use crate::text::Span;
use crate::text::{integer, quoted};
use crate::{Error, Result};

pub(crate) const MAX_NESTING: usize = 64;

pub(crate) fn ends_word(c: char) -> bool {
    c.is_whitespace() || "()[]:,;".contains(c)
}

/// Where the names in a sequence get their meaning.
pub(crate) trait Names {
    fn moduli(&self) -> &[u8];
    fn all(&self) -> Vec<&str>;
    fn contains(&self, name: &str) -> bool;
    /// `nesting` counts the brackets and definitions that enclose this use.
    fn transform(&self, name: &str, nesting: usize) -> Result<Transform>;
}

impl Names for super::Definition {
    fn moduli(&self) -> &[u8] {
        &self.moduli
    }

    fn all(&self) -> Vec<&str> {
        self.named.keys().map(String::as_str).collect()
    }

    fn contains(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    fn transform(&self, name: &str, _: usize) -> Result<Transform> {
        Ok(self.named[name].transform.clone())
    }
}

/// One name with its exponent.
pub(crate) struct Turn<'a> {
    pub text: Span<'a>,
    pub name: Span<'a>,
    pub exponent: i32,
}

/// The combined effect of `text`.
pub(crate) fn evaluate(text: Span<'_>, names: &impl Names, nesting: usize) -> Result<Transform> {
    let mut parser = Parser { rest: text, names };
    let transform = parser.sequence(nesting, true)?;
    match parser.rest.characters().next() {
        Some(stray) => Err(Error::at(stray, format!("{} closes nothing", quoted(stray))).help("remove it")),
        None => Ok(transform),
    }
}

/// The turns of a plain sequence, or of a list of quoted moves as JSON has it.
pub(crate) fn turns<'a>(text: Span<'a>, names: &impl Names) -> Result<Vec<Turn<'a>>> {
    if let Some(bracket) = text
        .characters()
        .find(|c| c.starts_with(['(', '[']))
        .filter(|_| !text.contains('"') && text.trim() != "[]")
    {
        return Err(Error::at(bracket, "brackets cannot be used here").help("write out each move"));
    }
    let (mut parser, mut turns) = (Parser { rest: text, names }, Vec::new());
    loop {
        parser.rest = parser.rest.trim_start_matches(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
        if parser.rest.is_empty() {
            return Ok(turns);
        }
        turns.push(parser.turn()?);
    }
}

struct Parser<'a, 'n, N> {
    rest: Span<'a>,
    names: &'n N,
}

impl<'a, N: Names> Parser<'a, '_, N> {
    fn sequence(&mut self, nesting: usize, skips_commas: bool) -> Result<Transform> {
        let moduli = self.names.moduli();
        let mut total = Transform::identity(moduli.len());
        loop {
            self.rest = self
                .rest
                .trim_start_matches(|c: char| c.is_whitespace() || c == ';' || (skips_commas && c == ','));
            if nesting > MAX_NESTING {
                let cause = format!("moves are nested past the limit of {MAX_NESTING} levels");
                return Err(Error::at(self.rest.beginning(), cause));
            }
            let part = match self.rest.chars().next() {
                None | Some(')' | ']' | ':' | ',') => return Ok(total),
                Some('(' | '[') => self.group(nesting + 1)?.power(self.exponent()?, moduli),
                Some(_) => {
                    let turn = self.turn()?;
                    self.names.transform(&turn.name, nesting + 1)?.power(turn.exponent, moduli)
                }
            };
            total = total.then(&part, moduli);
        }
    }

    fn group(&mut self, nesting: usize) -> Result<Transform> {
        let (moduli, opening) = (self.names.moduli(), self.rest.slice(..1));
        self.rest = self.rest.slice(1..);
        let first = self.sequence(nesting, opening == "(")?;
        let is_commutator = self.rest.starts_with(',');
        let mut result = first.clone();
        if let (true, "[") = (self.rest.starts_with([':', ',']), opening.as_str()) {
            self.rest = self.rest.slice(1..);
            let second = self.sequence(nesting, false)?;
            result = first.then(&second, moduli).then(&first.inverse(moduli), moduli);
            if is_commutator {
                result = result.then(&second.inverse(moduli), moduli);
            }
        }
        let closing = if opening == "(" { ")" } else { "]" };
        let unclosed = || Error::at(opening, "this bracket is not closed").help(format!("add `{closing}`"));
        self.rest = self.rest.strip_prefix(closing).ok_or_else(unclosed)?;
        Ok(result)
    }

    /// The longest name that the text begins with, and its exponent.
    fn turn(&mut self) -> Result<Turn<'a>> {
        let start = self.rest;
        let word = start.slice(
            ..start.char_indices().take(200).find(|&(_, c)| ends_word(c)).map_or(start.len(), |(at, _)| at),
        );
        let mut prefixes = (1..=word.len().min(200)).rev().filter_map(|end| word.get(..end));
        let name = prefixes.find(|prefix| self.names.contains(prefix)).ok_or_else(|| {
            let shown = if word.is_empty() { start.slice(..1) } else { word };
            Error::unknown(shown, "move", self.names.all())
        })?;
        let name = start.slice(..name.len());
        self.rest = start.slice(name.len()..);
        // After a name that ends in a digit, more digits would be another name: `flip2`, `flip23`.
        if name.ends_with(|c: char| c.is_ascii_digit()) && self.rest.starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(Error::unknown(word, "move", self.names.all()));
        }
        let exponent = self.exponent()?;
        Ok(Turn { text: start.before(self.rest), name, exponent })
    }

    fn exponent(&mut self) -> Result<i32> {
        let rest = self.rest.strip_prefix("^").unwrap_or(self.rest);
        let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let amount = if digits.is_empty() { 1 } else { integer(digits, "a repeat count", 0..=1_000_000)? };
        let unprimed = ["'", "’", "′"].into_iter().find_map(|prime| rest.strip_prefix(prime));
        self.rest = unprimed.unwrap_or(rest);
        Ok(if unprimed.is_some() { -amount } else { amount })
    }
}
