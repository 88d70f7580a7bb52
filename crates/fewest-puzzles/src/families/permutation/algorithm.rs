//! Move sequences in cubers' notation: `R U2 F'`, `(R U)3`, `[A: B]` for A B A', `[A, B]` for A B A' B'.

use super::transform::Transform;
use crate::text::{Error, Result, Span, fold, folded, integer, is_digit, message, quoted};

const MAX_NESTING: usize = 64;
const MAX_TERMS: usize = 1_000_000;
const MAX_EXPONENT: i32 = 1_000_000;
const LONGEST_NAME: usize = 200;
const PRIMES: [&str; 4] = ["'", "’", "′", "＇"];

pub(crate) fn ends_word(c: char) -> bool {
    c.is_whitespace() || "()[]:,;".contains(c)
}

/// What may follow a name with no space between. Each tool has its own rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// An exponent, and then the next name: `RUR'`.
    RunTogether,
    /// Only an exponent.
    Separate,
    /// Only an exponent, even after a name that ends in a digit: `R12` is the square of `R1`.
    SeparateWithDigits,
}

/// Where the names in a sequence get their meaning.
pub(crate) trait MoveNames {
    fn moduli(&self) -> &[u8];
    fn spelling(&self) -> Spelling;
    fn all(&self) -> Vec<&str>;
    fn contains(&self, name: &str) -> bool;
    /// `nesting` counts the brackets and definitions that enclose this use.
    fn transform(&self, name: &str, nesting: usize) -> Result<Transform>;
}

/// A name or a bracket, with its exponent.
pub(crate) struct Term<'a> {
    pub text: Span<'a>,
    pub base: Base<'a>,
    pub exponent: i32,
}

pub(crate) enum Base<'a> {
    Name(String),
    Group(Vec<Term<'a>>),
    Conjugate(Vec<Term<'a>>, Vec<Term<'a>>),
    Commutator(Vec<Term<'a>>, Vec<Term<'a>>),
}

/// The parts of `text` between the commas that stand outside brackets.
pub(crate) fn parse_list<'a>(
    text: Span<'a>,
    names: &impl MoveNames,
    nesting: usize,
) -> Result<Vec<Vec<Term<'a>>>> {
    let mut parser = Parser { rest: without_json_brackets(text.trim()), names, terms: 0 };
    let mut parts = vec![parser.sequence(nesting)?];
    while let Some(rest) = parser.rest.strip_prefix(",").or_else(|| parser.rest.strip_prefix("，")) {
        parser.rest = rest;
        parts.push(parser.sequence(nesting)?);
    }
    match parser.rest.characters().next() {
        Some(stray) => Err(Error::at(stray, message!("permutation-closes-nothing", stray = quoted(stray)))
            .help(message!("permutation-remove-it"))),
        None => Ok(parts),
    }
}

/// The terms of `text`, in which commas only separate.
pub(crate) fn parse<'a>(text: Span<'a>, names: &impl MoveNames, nesting: usize) -> Result<Vec<Term<'a>>> {
    Ok(parse_list(text, names, nesting)?.into_iter().flatten().collect())
}

/// `["R", "U"]`, as `--json` prints moves, is a list and no commutator.
fn without_json_brackets(text: Span<'_>) -> Span<'_> {
    let inside = text.strip_prefix("[").and_then(|rest| rest.strip_suffix("]"));
    inside.filter(|inside| inside.contains('"')).unwrap_or(text)
}

/// The combined effect of `terms`.
pub(crate) fn evaluate(terms: &[Term<'_>], names: &impl MoveNames, nesting: usize) -> Result<Transform> {
    let moduli = names.moduli();
    let mut total = Transform::identity(moduli.len());
    for term in terms {
        total = total.then(&term.base.evaluate(names, nesting + 1)?.power(term.exponent, moduli), moduli);
    }
    Ok(total)
}

impl Base<'_> {
    pub fn evaluate(&self, names: &impl MoveNames, nesting: usize) -> Result<Transform> {
        let moduli = names.moduli();
        match self {
            Self::Name(name) => names.transform(name, nesting),
            Self::Group(terms) => evaluate(terms, names, nesting),
            Self::Conjugate(first, second) | Self::Commutator(first, second) => {
                let first = evaluate(first, names, nesting)?;
                let second = evaluate(second, names, nesting)?;
                let conjugate = first.then(&second, moduli).then(&first.inverse(moduli), moduli);
                match self {
                    Self::Commutator(..) => Ok(conjugate.then(&second.inverse(moduli), moduli)),
                    _ => Ok(conjugate),
                }
            }
        }
    }
}

/// Visits a turn: where it is written, its name and its exponent.
pub(crate) type VisitTurn<'v> = &'v mut dyn FnMut(Span<'_>, &str, i32) -> Result<()>;

/// Visits the turns of `terms` as they are played, with every bracket written out.
pub(crate) fn for_each_turn(terms: &[Term<'_>], visit: VisitTurn<'_>) -> Result<()> {
    let mut allowance = MAX_TERMS;
    write_out(terms, false, &mut allowance, visit)
}

fn write_out(
    terms: &[Term<'_>],
    is_inverse: bool,
    allowance: &mut usize,
    visit: VisitTurn<'_>,
) -> Result<()> {
    for index in 0..terms.len() {
        let term = &terms[if is_inverse { terms.len() - 1 - index } else { index }];
        let exponent = if is_inverse { -term.exponent } else { term.exponent };
        // Each part, and whether it is undone.
        let mut parts = match &term.base {
            Base::Name(name) => {
                *allowance = allowance.checked_sub(1).ok_or_else(|| too_long(term.text))?;
                visit(term.text, name, exponent)?;
                continue;
            }
            Base::Group(terms) => vec![(terms, false)],
            Base::Conjugate(first, second) => vec![(first, false), (second, false), (first, true)],
            Base::Commutator(first, second) => {
                vec![(first, false), (second, false), (first, true), (second, true)]
            }
        };
        if exponent < 0 {
            parts = parts.into_iter().rev().map(|(part, is_undone)| (part, !is_undone)).collect();
        }
        for _ in 0..exponent.abs() {
            *allowance = allowance.checked_sub(1).ok_or_else(|| too_long(term.text))?;
            for &(part, is_undone) in &parts {
                write_out(part, is_undone, allowance, visit)?;
            }
        }
    }
    Ok(())
}

fn too_long(place: Span<'_>) -> Error {
    Error::at(place, message!("permutation-too-many-turns", most = MAX_TERMS))
}

struct Parser<'a, 'n, N> {
    rest: Span<'a>,
    names: &'n N,
    terms: usize,
}

impl<'a, N: MoveNames> Parser<'a, '_, N> {
    /// Terms up to a comma, a colon, a closing bracket or the end.
    fn sequence(&mut self, nesting: usize) -> Result<Vec<Term<'a>>> {
        let mut terms = Vec::new();
        loop {
            self.skip_gaps();
            let start = self.rest;
            if nesting > MAX_NESTING {
                let cause = message!("permutation-nested-too-deep", most = MAX_NESTING);
                return Err(Error::at(start.beginning(), cause));
            }
            let base = match start.chars().next() {
                None | Some(')' | ']' | ':' | ',' | '，') => return Ok(terms),
                Some('(') => self.group(nesting + 1)?,
                Some('[') => self.square_bracket(nesting + 1)?,
                Some(_) => Base::Name(self.name(nesting + 1)?),
            };
            let times = self
                .rest
                .strip_prefix("x")
                .or_else(|| self.rest.strip_prefix("×"))
                .or_else(|| self.rest.strip_prefix("*"));
            if !matches!(base, Base::Name(_)) && times.is_some_and(|count| count.starts_with(is_digit)) {
                return Err(Error::at(self.word(), message!("permutation-repeat-or-move"))
                    .help(message!("permutation-write-repeat")));
            }
            let (digits, is_inverse, rest) = split_exponent(self.rest);
            let amount = if digits.is_empty() {
                1
            } else {
                integer(digits, &message!("permutation-a-repeat-count"), 0..=MAX_EXPONENT)?
            };
            self.rest = rest;
            terms.push(Term {
                text: start.before(rest),
                base,
                exponent: if is_inverse { -amount } else { amount },
            });
            self.terms += 1;
            if self.terms > MAX_TERMS {
                return Err(too_long(start));
            }
        }
    }

    /// Passes over spaces, `//` comments, and the `.` that cubers write for a pause.
    fn skip_gaps(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c| c.is_whitespace() || c == ';' || c == '"');
            let is_pause = self.rest.starts_with('.') && !self.names.contains(&self.word());
            if self.rest.starts_with("//") {
                self.rest = self.rest.split_where(|c| matches!(c, '\n' | '\r')).1;
            } else if is_pause && self.word().chars().all(|c| c == '.') {
                self.rest = self.rest.slice(self.word().len()..);
            } else {
                return;
            }
        }
    }

    fn group(&mut self, nesting: usize) -> Result<Base<'a>> {
        let opening = self.take_bracket();
        let mut terms = self.sequence(nesting)?;
        while self.accept(",") {
            terms.extend(self.sequence(nesting)?);
        }
        self.close(opening, ")")?;
        Ok(Base::Group(terms))
    }

    fn square_bracket(&mut self, nesting: usize) -> Result<Base<'a>> {
        let opening = self.take_bracket();
        let first = self.sequence(nesting)?;
        let base = if self.accept(":") {
            Base::Conjugate(first, self.sequence(nesting)?)
        } else if self.accept(",") {
            Base::Commutator(first, self.sequence(nesting)?)
        } else {
            Base::Group(first)
        };
        self.close(opening, "]")?;
        Ok(base)
    }

    fn take_bracket(&mut self) -> Span<'a> {
        let (bracket, rest) = self.rest.split_at(1);
        self.rest = rest;
        bracket
    }

    fn accept(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self, opening: Span<'_>, closing: &str) -> Result<()> {
        if self.accept(closing) {
            return Ok(());
        }
        Err(Error::at(opening, message!("permutation-bracket-not-closed"))
            .help(message!("permutation-add-bracket", closing)))
    }

    /// The text up to the next gap or bracket.
    fn word(&self) -> Span<'a> {
        let head = self.rest.slice(..self.rest.floor_char_boundary(LONGEST_NAME));
        head.split_where(|c| ends_word(c) || c == '"' || c == '，').0.until("//")
    }

    /// Takes the longest name that the text begins with, and that the spelling lets end there.
    fn name(&mut self, nesting: usize) -> Result<String> {
        let word = self.word();
        let mut would_run_together = false;
        for end in (1..=word.len()).rev().filter(|&end| word.is_char_boundary(end)) {
            let (written, after) = word.split_at(end);
            let known = [written.as_str().into(), folded(&written)]
                .into_iter()
                .find(|name| self.names.contains(name));
            let Some(name) = known else { continue };
            let (digits, _, next_name) = split_exponent(after);
            if name.ends_with(is_digit)
                && after.starts_with(is_digit)
                && !self.is_power(&name, digits, nesting)?
            {
                continue;
            }
            if next_name.is_empty() || self.names.spelling() == Spelling::RunTogether {
                self.rest = self.rest.slice(end..);
                return Ok(name.into_owned());
            }
            would_run_together |= self.names.all().iter().any(|other| next_name.starts_with(other));
        }
        let error = Error::unknown(word, &message!("noun-move"), self.names.all());
        Err(if would_run_together { error.help(message!("permutation-space-moves")) } else { error })
    }

    /// Whether the file's own tool gives a power of `name` these `digits`. If not, they are part of
    /// another name, as in `flip23`.
    fn is_power(&self, name: &str, digits: Span<'_>, nesting: usize) -> Result<bool> {
        if self.names.spelling() != Spelling::SeparateWithDigits || digits.starts_with(|c| fold(c) == '0') {
            return Ok(false);
        }
        let order = self.names.transform(name, nesting)?.order(self.names.moduli());
        Ok(integer(digits, &message!("permutation-a-power"), 2..=order / 2).is_ok())
    }
}

/// The digits of the exponent that `text` begins with, whether it has a prime, and the rest.
fn split_exponent(text: Span<'_>) -> (Span<'_>, bool, Span<'_>) {
    let (digits, rest) = text.strip_prefix("^").unwrap_or(text).split_where(|c| !is_digit(c));
    match PRIMES.into_iter().find_map(|prime| rest.strip_prefix(prime)) {
        Some(rest) => (digits, true, rest),
        None => (digits, false, rest),
    }
}
