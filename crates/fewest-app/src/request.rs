//! A puzzle as the user named it, with all that it needs from files.

use std::sync::Arc;

use fewest_puzzles::text::message;
use fewest_puzzles::{AnyPuzzle, AnyState, Error, GraphChoices, Pack, PuzzleFile, Result, Setup, Source};

use crate::{Loaded, Recent};

/// Two requests with equal keys load the same puzzle.
#[derive(PartialEq, Eq)]
pub struct Key {
    apart_from_start: ApartFromStart,
    start: Option<String>,
}

#[derive(PartialEq, Eq)]
struct ApartFromStart {
    spec: String,
    identity: Vec<u8>,
    /// An identity leaves out the spaces around them, which in a drawing may be cells.
    goals: Vec<String>,
    only_solving: bool,
}

/// The fields are those of [`Setup`], and owned.
#[derive(Debug, Default)]
pub struct Request {
    /// A built-in puzzle such as `tiles:3x3`, or the name of a file.
    pub spec: String,
    /// In place of the puzzle's own start.
    pub start: Option<Source>,
    /// In place of the puzzle's own goal.
    pub goal: Option<Source>,
    /// Further goals, any of which will do too.
    pub more_goals: Vec<Source>,
    /// The only moves to use.
    pub moves: Option<Source>,
    /// Moves that cost nothing before and after a solution.
    pub adjust: Option<Source>,
    /// What counts as one move.
    pub metric: Option<String>,
    /// Whether a maze has eight steps.
    pub diagonal: bool,
    /// In a maze, the characters that are walls.
    pub walls: Option<String>,
    /// Which level of a collection, from 1.
    pub level: Option<usize>,
    /// Other values for the constants of a rules file.
    pub constants: Vec<Source>,
    /// How to read a graph.
    pub graph: GraphChoices,
    /// Whether only solutions are wanted.
    pub only_solving: bool,
    /// The file that [`fewest_puzzles::needed_file`] asks for.
    pub file: Option<PuzzleFile>,
}

impl Request {
    /// A puzzle with no choices made.
    pub fn new(spec: impl Into<String>) -> Self {
        Self { spec: spec.into(), ..Self::default() }
    }

    /// The puzzle.
    pub fn load(&self) -> Result<Loaded> {
        fewest_puzzles::load(&self.spec, &self.setup()).map(Loaded::from)
    }

    /// The puzzle, which must have a goal.
    pub fn load_with_goal(&self) -> Result<Loaded> {
        let puzzle = self.load()?;
        puzzle.about().goal?;
        Ok(puzzle)
    }

    /// The puzzle that is `kept`, if it is this one; or else this one, which is then kept.
    pub fn load_once(&self, kept: &Recent<Key, Loaded>) -> Result<Arc<Loaded>> {
        kept.get_or_make(self.key(), || self.load())
    }

    /// The same for a question that can begin at any state, so that the kept puzzle may have another start. It
    /// then comes with this request's start, as the puzzle of a pack does.
    pub fn load_once_from_anywhere(
        &self,
        kept: &Recent<Key, Loaded>,
    ) -> Result<(Arc<Loaded>, Option<AnyState>)> {
        let key = self.key();
        let alike = kept.find(|kept| kept.apart_from_start == key.apart_from_start);
        if let Some(puzzle) = alike
            && let Some(start) = self.start_in(&puzzle)
        {
            return Ok((puzzle, Some(start)));
        }
        Ok((kept.get_or_make(key, || self.load())?, None))
    }

    /// `None` if START may be more than a state: a level, a file of scrambles, or part of a maze's drawing.
    fn start_in(&self, puzzle: &AnyPuzzle) -> Option<AnyState> {
        let text = self.start.as_ref()?.span();
        let is_only_a_state = text.lines().count() == 1
            && !puzzle.takes().level
            && puzzle.search().cell(&puzzle.search().start()).is_none()
            && puzzle.about().goal.is_ok();
        is_only_a_state.then(|| puzzle.read_further_start(text)).flatten()
    }

    fn key(&self) -> Key {
        let text_of = |source: &Source| source.span().to_string();
        let apart_from_start = ApartFromStart {
            spec: self.spec.clone(),
            identity: fewest_puzzles::identity(&self.spec, &Setup { start: None, ..self.setup() }),
            goals: self.goal.iter().chain(&self.more_goals).map(text_of).collect(),
            only_solving: self.only_solving,
        };
        Key { apart_from_start, start: self.start.as_ref().map(text_of) }
    }

    /// The `starts` for this puzzle; or else the drawn levels of START or of its own file, if those are several,
    /// unless the caller `wants_one`. With `needs_pars`, each must have one.
    pub fn pack<'a>(
        &'a self,
        starts: Option<&'a Source>,
        needs_pars: bool,
        wants_one: bool,
    ) -> Result<Option<Pack<'a>>> {
        let pack = match starts {
            Some(starts) => Some(Pack::new(starts, &self.spec, self.setup())?),
            None => Pack::own(&self.spec, self.setup())?
                .filter(|pack| needs_pars || (pack.lines().len() > 1 && !wants_one)),
        };
        if needs_pars {
            let no_pack = || Error::new(message!("par-needs-starts")).help(message!("add-starts"));
            pack.as_ref().ok_or_else(no_pack)?.require_pars()?;
        }
        Ok(pack)
    }

    /// Where a census of `puzzle`, which this has loaded, goes on past memory.
    #[cfg(not(target_family = "wasm"))]
    pub fn workplace<'a>(
        &self,
        puzzle: &AnyPuzzle,
        folder: Option<&std::path::Path>,
    ) -> fewest::Workplace<'a> {
        let mut place = fewest::Workplace::new(fewest_puzzles::identity(&self.spec, &self.setup()));
        place.folder = folder.map(ToOwned::to_owned);
        place.states = puzzle.count().filter(|count| count.is_exact).map(|count| count.approximate());
        place
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            start: self.start.as_ref(),
            goal: self.goal.as_ref(),
            more_goals: &self.more_goals,
            moves: self.moves.as_ref(),
            adjust: self.adjust.as_ref(),
            metric: self.metric.as_deref(),
            diagonal: self.diagonal,
            walls: self.walls.as_deref(),
            level: self.level,
            constants: &self.constants,
            graph: self.graph,
            only_solving: self.only_solving,
            file: self.file.as_ref(),
        }
    }
}
