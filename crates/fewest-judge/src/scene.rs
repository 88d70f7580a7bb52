//! A case as a puzzle, for the playground and for drawings.

use fewest_puzzles::text::{integer, message};
use fewest_puzzles::{AnyPuzzle, Columns, FirstLine, GraphChoices, PuzzleFile, Result, Setup, Source, Span};
use serde::{Deserialize, Serialize};

/// A case as one of fewest's puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scene {
    /// What `fewest solve` takes as PUZZLE.
    pub puzzle: String,
    /// The contents of the file that it names.
    pub file: String,
    /// START.
    pub start: Option<String>,
    /// GOAL.
    pub goal: Option<String>,
    /// What counts as one move.
    pub metric: Option<String>,
    /// Which level of a collection, as it was typed.
    pub level: Option<String>,
    /// The only moves to use.
    pub moves: Option<String>,
    /// Other values for the constants of a rules file, as one `NAME=VALUE` a line.
    pub constants: Option<String>,
    /// Whether a graph's edges lead only from their first nodes.
    pub directed: bool,
    /// What the first line of a graph's file is.
    pub first_line: Option<FirstLine>,
    /// What follows the first two names of a line there.
    pub columns: Option<Columns>,
    /// In a maze, the characters that are walls.
    pub walls: Option<String>,
    /// Whether a maze has eight steps.
    pub diagonal: bool,
    /// A state that the playground begins at, in place of the puzzle's starts. Unlike START, it is never a level or a case.
    pub shuffled: Option<String>,
    /// The last layer that matters.
    pub max_depth: Option<u64>,
}

impl Scene {
    /// The puzzle.
    pub fn load(&self) -> Result<AnyPuzzle> {
        let [start, goal, level, moves, constants] = [
            ("START", &self.start),
            ("GOAL", &self.goal),
            ("LEVEL", &self.level),
            ("MOVES", &self.moves),
            ("CONSTANTS", &self.constants),
        ]
        .map(|(name, text)| Some(Source::new(name, text.as_ref()?)));
        let file = fewest_puzzles::needed_file(&self.puzzle)
            .map(|needed| PuzzleFile::new(needed.path, self.file.clone().into_bytes()));
        let lines = constants.iter().flat_map(|constants| constants.span().lines());
        let constants: Vec<_> = lines.map(Span::to_source).collect();
        let level =
            level.map(|level| integer(level.span().trim(), &message!("judge-a-level"), 1..=usize::MAX));
        let setup = Setup {
            level: level.transpose()?,
            start: start.as_ref(),
            goal: goal.as_ref(),
            metric: self.metric.as_deref(),
            moves: moves.as_ref(),
            constants: &constants,
            graph: GraphChoices {
                is_directed: self.directed,
                first_line: self.first_line,
                columns: self.columns,
            },
            walls: self.walls.as_deref(),
            diagonal: self.diagonal,
            file: file.as_ref(),
            ..Setup::default()
        };
        fewest_puzzles::load(&self.puzzle, &setup)
    }
}
