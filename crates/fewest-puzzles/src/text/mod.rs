//! Reads text as people save and type it, and says where it is wrong.

mod characters;
mod collection;
mod error;
mod grid;
mod legend;
mod numbers;
mod phrases;
mod reader;
mod span;
mod title;

pub(crate) use characters::{fold, is_digit};
pub use characters::{folded, is_separator, words};
pub(crate) use collection::{Collection, Line, Remarks, is_rule};
pub use error::{Error, Place, Result};
pub use grid::{Drawing, MAX_SIDE};
pub(crate) use grid::{Rows, Spacing};
pub use legend::Legend;
pub(crate) use legend::Meaning;
pub use numbers::{integer, two_numbers};
pub use phrases::{counted, joined, printable, quoted};
pub use reader::{Reader, items};
pub use span::{Source, Span};
pub use title::Vocabulary;
