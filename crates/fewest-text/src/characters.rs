//! What single characters mean, whatever the format.

use std::borrow::Cow;

/// What decoding leaves in place of bytes that are not UTF-8.
pub const UNDECODED: char = char::REPLACEMENT_CHARACTER;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Old DOS programs end a file with it.
const END_OF_FILE: char = '\u{1a}';

/// What people put between numbers.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '/' | '|' | '[' | ']' | '(' | ')' | '"')
        || matches!(c, '，' | '；' | '、' | BYTE_ORDER_MARK | END_OF_FILE)
}

/// The words of `text`, between spaces, commas, slashes, brackets and the like.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The ASCII character that a full-width one stands for; any other as it is.
pub fn fold(c: char) -> char {
    // Unicode has the full-width forms in ASCII's order.
    const SHIFT: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from((c as u32 - SHIFT) as u8),
        _ => c,
    }
}

/// `text` with its full-width digits, letters and signs as ASCII.
pub fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.chars().map(fold).collect()) }
}

/// Whether `c` is a decimal digit of either width.
pub fn is_digit(c: char) -> bool {
    fold(c).is_ascii_digit()
}
