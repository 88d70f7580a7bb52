//! The user's choices for a puzzle.

use serde::{Deserialize, Serialize};

use crate::file::{Contents, PuzzleFile};
use crate::text::{Error, Result, Source, Span, message, quoted};

/// The user's choices for a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<'a> {
    /// In place of the puzzle's own start.
    pub start: Option<&'a Source>,
    /// In place of the puzzle's own goal.
    pub goal: Option<&'a Source>,
    /// Further goals, any of which will do too.
    pub more_goals: &'a [Source],
    /// The only moves to use.
    pub moves: Option<&'a Source>,
    /// Moves that cost nothing before and after a solution.
    pub adjust: Option<&'a Source>,
    /// What counts as one move.
    pub metric: Option<&'a str>,
    /// Whether a maze has eight steps.
    pub diagonal: bool,
    /// In a maze, the characters that are walls.
    pub walls: Option<&'a str>,
    /// Which level of a collection, from 1.
    pub level: Option<usize>,
    /// Other values for the constants of a rules file, each as `NAME=VALUE`.
    pub constants: &'a [Source],
    /// How to read a graph.
    pub graph: GraphChoices,
    /// If only solutions are wanted, pieces that the goal leaves open may be treated as alike.
    pub only_solving: bool,
    /// The file that [`needed_file`](crate::needed_file) asks for.
    pub file: Option<&'a PuzzleFile>,
}

/// What the file of a graph leaves in doubt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphChoices {
    /// Whether an edge leads only from its first node to its second.
    pub is_directed: bool,
    /// What the first line is.
    pub first_line: Option<FirstLine>,
    /// What follows the first two names of a line.
    pub columns: Option<Columns>,
}

/// What the first line of a list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FirstLine {
    /// Counts, headings or a title.
    Header = 1,
    /// Part of the graph.
    Data = 2,
}

/// What follows the first two names of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Columns {
    /// Weights or labels, which are to play no part.
    Ignored = 1,
    /// More neighbours of the first.
    Neighbours = 2,
}

impl<'a> Setup<'a> {
    pub(crate) fn read_start<T>(&self, read: impl FnOnce(Span<'a>) -> Result<T>) -> Result<Option<T>> {
        self.start.map(Source::span).map(read).transpose()
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = &'a Source> + use<'a> {
        self.goal.into_iter().chain(self.more_goals)
    }

    /// `None` if none is given.
    pub(crate) fn read_goals<T>(&self, read: impl FnMut(Span<'a>) -> Result<T>) -> Result<Option<Vec<T>>> {
        let goals: Vec<_> = self.goals().map(Source::span).map(read).collect::<Result<_>>()?;
        Ok((!goals.is_empty()).then_some(goals))
    }

    /// These choices, with the metric that the start's own file states, if any.
    pub fn with_stated_metric(&self, stated: Option<&'a str>) -> Result<Self> {
        match (stated, self.metric) {
            (Some(stated), Some(chosen)) if !stated.eq_ignore_ascii_case(chosen) => {
                let cause = message!("setup-metrics-clash", stated, chosen = quoted(chosen));
                Err(Error::new(cause).help(message!("setup-remove-one-metric")))
            }
            _ => Ok(Self { metric: self.metric.or(stated), ..*self }),
        }
    }

    /// The chosen one of `choices`, or else the first.
    pub(crate) fn metric<T: Copy>(&self, choices: &[(&'static str, T)]) -> Result<(&'static str, T)> {
        let Some(wanted) = self.metric else { return Ok(choices[0]) };
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).copied();
        chosen.ok_or_else(|| {
            Error::new(message!("setup-unknown-metric", name = quoted(wanted)))
                .suggesting(wanted, choices.iter().map(|(name, _)| name))
        })
    }

    pub(crate) fn file(&self) -> Result<&'a PuzzleFile> {
        self.file.ok_or_else(|| Error::new(message!("setup-no-file")))
    }

    pub(crate) fn contents(&self) -> Result<&'a Contents> {
        Ok(&self.file()?.contents)
    }

    /// Runs a reader over the text of the puzzle's file. An error with no place gets the first line.
    pub(crate) fn read_file<T>(&self, read: impl FnOnce(Span<'a>) -> Result<T>) -> Result<T> {
        let text = self.file()?.text()?.span();
        read(text).map_err(|error| error.or_at(text.beginning()))
    }
}
