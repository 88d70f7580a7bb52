use crate::text::{parse_bytes, quoted, read_file};
use crate::{Error, Result, Source};

/// The largest file that defines a puzzle, other than a grid, in bytes.
const MAX_DEFINITION: usize = 16 << 20;

/// The user's choices for a puzzle.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    /// In place of the puzzle's own start.
    pub start: Option<&'a Source>,
    /// In place of the puzzle's own goal.
    pub goal: Option<&'a Source>,
    /// The only moves to use.
    pub moves: Option<&'a Source>,
    /// What counts as one move.
    pub metric: Option<&'a str>,
    /// Whether a maze has eight steps.
    pub diagonal: bool,
    /// If only solutions are wanted, pieces that the goal leaves open may be treated as alike.
    pub only_solving: bool,
    /// Where the files that a puzzle names come from.
    pub files: Files<'a>,
}

/// Where files come from.
#[derive(Clone, Copy, Default)]
pub enum Files<'a> {
    /// The file system.
    #[default]
    Disk,
    /// These bytes, whatever the name. No path is ever opened.
    Given(&'a [u8]),
}

impl Setup<'_> {
    pub(crate) fn read_start<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.start.map(|source| source.parse(parse)).transpose()
    }

    pub(crate) fn read_goal<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.goal.map(|source| source.parse(parse)).transpose()
    }

    /// The chosen one of `choices`, or else the first.
    pub(crate) fn metric<T: Copy>(&self, choices: &[(&'static str, T)]) -> Result<(&'static str, T)> {
        let Some(wanted) = self.metric else { return Ok(choices[0]) };
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).copied();
        chosen.ok_or_else(|| {
            Error::new(format!("this puzzle has no metric {}", quoted(wanted)))
                .suggesting(wanted, choices.iter().map(|(name, _)| name))
        })
    }

    pub(crate) fn bytes(&self, path: &str) -> Result<std::borrow::Cow<'_, [u8]>> {
        match self.files {
            Files::Disk => read_file(path.as_ref()).map(Into::into),
            Files::Given(bytes) => Ok(bytes.into()),
        }
    }

    pub(crate) fn parse_definition<T>(&self, path: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let bytes = self.bytes(path)?;
        if bytes.len() > MAX_DEFINITION {
            return Err(Error::new(format!("{path} is larger than the limit of 16 MiB for a puzzle file")));
        }
        parse_bytes(path, &bytes, |text| parse(text).map_err(|error| error.or_at(&text[..0])))
    }
}
