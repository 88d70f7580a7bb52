//! Turns a subject into the bytes of a file.

use fewest::{Limit, Options};
use fewest_puzzles::text::message;
use fewest_puzzles::{AnyPuzzle, Error};

use super::scenes::scenes;
use super::subject::Subject;
use super::{dot, page, raster, svg};
use crate::ending::Failure;
use fewest_puzzles::text::{Language, Translator};

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its file ending")]
pub enum Form {
    Svg,
    Png,
    Gif,
    Html,
    Dot,
}

/// A picture that has been drawn.
pub struct Picture {
    /// The file.
    pub bytes: Vec<u8>,
    /// What kept it from showing all of its subject.
    pub cut_short: Option<Limit>,
}

impl Form {
    /// The kind that the ending of a file's `name` asks for.
    pub fn of_file(name: &str) -> Result<Self, Error> {
        match name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("html" | "htm") => Ok(Self::Html),
            Some("dot" | "gv") => Ok(Self::Dot),
            _ => {
                let error = Error::new(message!("picture-unknown-ending", name));
                Err(error.help(message!("picture-endings")))
            }
        }
    }

    /// Refuses, before the search, a census that could not be drawn after it.
    pub fn check_census(self, puzzle: &AnyPuzzle, options: &Options) -> Result<(), Failure> {
        if self == Self::Dot { dot::check(puzzle, options) } else { Ok(()) }
    }

    /// Draws `subject`. A maze and a graph are searched again, within `options`.
    pub fn draw(self, subject: &Subject, puzzle: &AnyPuzzle, options: &Options) -> Result<Picture, Failure> {
        if self == Self::Dot {
            return Ok(Picture {
                bytes: dot::write(subject, puzzle, options)?.into_bytes(),
                cut_short: None,
            });
        }
        let title = puzzle.about().title;
        let (scenes, cut_short) =
            scenes(subject, puzzle, &title, matches!(self, Self::Gif | Self::Html), options);
        let bytes = match self {
            Self::Png => raster::png(&scenes[0], options.memory),
            Self::Gif => raster::gif(&scenes),
            Self::Html => {
                page::write(&title, &scenes, &Translator::with_captions(Language::Chinese, &puzzle.captions))
                    .into_bytes()
            }
            _ => svg::write(&scenes[0]).into_bytes(),
        };
        Ok(Picture { bytes, cut_short })
    }
}
