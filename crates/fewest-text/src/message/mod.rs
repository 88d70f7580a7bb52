//! What fewest says to people, by id. The words are in `catalogue/`, in Fluent.

mod catalogue;
mod page;
mod phrase;
mod translator;

use std::fmt;

pub use catalogue::{FILES, Language};
pub use page::page_script;
pub use translator::Translator;

use crate::span::Span;

/// The [`Message`] that has this id in the catalogue, with its arguments.
///
/// ```
/// let level = 7;
/// let cause = fewest_text::message!("no-such-level", level, count = 1);
/// assert_eq!(cause.to_string(), "there is no level 7, only 1 level");
/// ```
#[macro_export]
macro_rules! message {
    ($id:literal) => {
        $crate::Message::new($id)
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), &$crate::message!(@value $name $(= $value)?)))+
    };
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
}

/// Words that have no language yet. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Content);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Entry { id: &'static str, arguments: Vec<(&'static str, Message)> },
    Number(i128),
    Verbatim(String),
    Name(String),
    Overridable(Box<Message>),
    List { items: Vec<Message>, separator: Box<Message> },
}

impl Message {
    /// Use [`message!`], whose ids a test looks up.
    #[doc(hidden)]
    pub const fn new(id: &'static str) -> Self {
        Self(Content::Entry { id, arguments: Vec::new() })
    }

    #[doc(hidden)]
    #[must_use]
    #[cold]
    pub fn with(mut self, name: &'static str, value: &dyn Argument) -> Self {
        if let Content::Entry { arguments, .. } = &mut self.0 {
            arguments.push((name, value.to_message()));
        }
        self
    }

    /// Text that is the same in every language: the user's, the system's, or notation.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(Content::Verbatim(text.into()))
    }

    /// A title or a name from a puzzle's file, which only that file's `[translations]` may translate.
    pub fn name(text: impl Into<String>) -> Self {
        Self(Content::Name(text.into()))
    }

    /// These words of ours, unless the `[translations]` of the puzzle's file have their English.
    #[must_use]
    pub fn overridable(self) -> Self {
        Self(Content::Overridable(Box::new(self)))
    }

    /// The items with `separator` between them, such as `message!("separator-comma")`.
    pub fn list(items: impl IntoIterator<Item: Argument>, separator: Self) -> Self {
        let items = items.into_iter().map(|item| item.to_message()).collect();
        Self(Content::List { items, separator: Box::new(separator) })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Translator::default().say(self))
    }
}

/// What can fill a place in a message. Text stays as it is in every language.
pub trait Argument {
    /// As a part of one.
    fn to_message(&self) -> Message;
}

impl Argument for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

macro_rules! arguments {
    ($form:ident($convert:expr): $($type:ty),*) => {$(
        impl Argument for $type {
            fn to_message(&self) -> Message {
                Message(Content::$form($convert(self)))
            }
        }
    )*};
}

arguments!(Number(|&number| number as i128): u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
arguments!(Verbatim(ToString::to_string): str, String, char, Span<'_>, std::borrow::Cow<'_, str>);
