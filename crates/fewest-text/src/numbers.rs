//! Reads numbers.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::characters::folded;
use crate::error::{Error, Result};
use crate::phrases::quoted;
use crate::span::Span;
use crate::{Message, message};

/// A whole number within `range`, in digits of either width. `what` names it in a message.
pub fn integer<T>(word: Span<'_>, what: &Message, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    let plain = folded(&word);
    if let Some(number) = plain.parse().ok().filter(|number| range.contains(number)) {
        return Ok(number);
    }
    let digits = plain.strip_prefix(['-', '+']).unwrap_or(&plain);
    let cause = if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        message!("out-of-range", number = quoted(word), what)
    } else {
        message!("expected-found", what, found = quoted(word))
    };
    Err(Error::at(word, cause).help(message!(
        "give-a-number",
        least = range.start().to_string(),
        greatest = range.end().to_string()
    )))
}

/// The words of two numbers such as `3x4` or `4,10`. `form` is an example.
pub fn two_numbers<'a>(text: Span<'a>, form: &str) -> Result<[Span<'a>; 2]> {
    let parts: Vec<_> = text.split(|c| "xX×*ｘ".contains(c)).flat_map(Span::words).collect();
    let misshapen =
        |_| Error::at(text, message!("expected-two-numbers")).help(message!("write-them-as", form));
    parts.try_into().map_err(misshapen)
}
