//! A puzzle that has been opened, and what one question brings to it.

use fewest::Options;
use fewest::grid::Grid;
use fewest_judge::Scene;
use fewest_puzzles::look::{Face, Look, Paint};
use fewest_puzzles::text::message;
use fewest_puzzles::{AnyPuzzle, AnyState, Error, Result, Source};
use serde::Serialize;
use serde_json::{Value, json};

use super::kind;
use crate::Loaded;
use crate::picture::state::{Purpose, draw_for};
use crate::picture::svg;
use fewest_puzzles::text::{Language, Translator};

/// Bytes of states, moves or pictures in one answer.
const ANSWER_BYTES: usize = 24 << 20;
/// What a state and each of its moves take there, besides the state's text.
const BYTES_PER_STATE: usize = 16;
const BYTES_PER_MOVE: usize = 10;
const MOST_DRAWN: usize = 500;

pub struct Opened {
    /// With the kind of its file in its name.
    scene: Scene,
    /// That kind, if it has a file.
    kind: Option<&'static str>,
    puzzle: Loaded,
    shuffled: Option<AnyState>,
}

pub struct Context<'a> {
    pub scene: &'a Scene,
    pub kind: Option<&'static str>,
    pub puzzle: &'a Loaded,
    /// What takes the place of the puzzle's own starts.
    pub shuffled: Option<&'a AnyState>,
    /// That, or else the first of those.
    pub start: AnyState,
    pub has_goal: bool,
    pub translator: Translator,
    pub options: Options,
}

#[derive(Serialize)]
pub struct Illustration {
    pub svg: String,
    parts: Vec<[f32; 4]>,
    lifted: Vec<[f32; 4]>,
}

pub fn require_drawable(puzzle: &AnyPuzzle) -> Result<()> {
    let is_too_large =
        |grid: &Grid| u64::from(grid.open.rows()) * u64::from(grid.open.cols()) > Look::MAX_CELLS;
    if puzzle.search().grid().is_some_and(is_too_large) {
        let cause = message!("playground-grid-too-large", most = Look::MAX_CELLS);
        return Err(Error::new(cause).help(message!("playground-use-picture")));
    }
    Ok(())
}

impl Opened {
    pub fn new(scene: &Scene) -> Result<Self> {
        let kind = kind::of(scene);
        let scene = kind.map_or_else(|| scene.clone(), |kind| kind::named_as(kind, scene));
        let puzzle = Loaded::from(scene.load()?);
        require_drawable(&puzzle)?;
        let read = |text: &String| puzzle.read_state(Source::new("SHUFFLED", text).span());
        let shuffled = scene.shuffled.as_ref().map(read).transpose()?;
        Ok(Self { scene, kind, puzzle, shuffled })
    }
}

impl<'a> Context<'a> {
    pub fn new(
        Opened { scene, kind, puzzle, shuffled }: &'a Opened,
        language: Language,
        mut options: Options,
    ) -> Self {
        options.max_depth = puzzle.within().or(scene.max_depth);
        Self {
            shuffled: shuffled.as_ref(),
            start: puzzle.origin(shuffled.as_ref()),
            has_goal: puzzle.about().goal.is_ok(),
            translator: Translator::with_captions(language, &puzzle.captions).on_page(),
            scene,
            kind: *kind,
            puzzle,
            options,
        }
    }

    pub fn read(&self, text: &str) -> Result<AnyState> {
        self.puzzle.read_state(Source::new("state", text).span())
    }

    /// Whether its moves begin with walks that do not count.
    pub fn has_walks(&self) -> bool {
        self.puzzle.walks(&self.start, 0).is_some()
    }

    pub fn title(&self) -> String {
        self.translator.say(&self.puzzle.about().title)
    }

    /// What people are shown for a move.
    pub fn move_label(&self, id: u32) -> String {
        self.translator.say(&self.puzzle.move_label(id))
    }

    /// At most `most`, and no more states than fit in an answer with their moves.
    pub fn fitting(&self, most: usize) -> usize {
        let moves = BYTES_PER_MOVE * self.puzzle.search().moves(&self.start).len();
        most.min(ANSWER_BYTES / (self.puzzle.write_state(&self.start).len() + moves + BYTES_PER_STATE))
    }

    pub fn draw(&self, look: Look, purpose: Purpose) -> Illustration {
        let scene = draw_for(purpose, &self.translator.look(look));
        Illustration { svg: svg::write(&scene), parts: scene.parts, lifted: scene.lifted }
    }

    /// A maze shows every start, and not just the walker.
    pub fn starts_look(&self) -> Look {
        let mut look = self.puzzle.look(&self.start);
        if let (Look::Grid { cols, cells, .. }, Some(grid)) = (&mut look, self.puzzle.search().grid())
            && self.shuffled.is_none()
        {
            for cell in grid.starts.iter() {
                cells[cell.row as usize * *cols + cell.col as usize] = Face::plain(Paint::Walker);
            }
        }
        look
    }

    /// As many of `states` as fit in an answer, each large and, if that differs, small.
    pub fn draw_each(&self, states: &[String]) -> Result<Value> {
        let mut drawings = Vec::new();
        let mut bytes = 0;
        for text in states.iter().take(MOST_DRAWN) {
            let look = self.puzzle.look(&self.read(text)?);
            let small =
                matches!(look, Look::Jugs { .. }).then(|| self.draw(look.clone(), Purpose::Thumbnail).svg);
            let walker = look.walker();
            let large = self.draw(look, Purpose::Showing);
            let focus = walker.map(|part| large.parts[part]);
            bytes += large.svg.len();
            drawings.push(json!({ "large": large.svg, "small": small, "focus": focus }));
            if bytes > ANSWER_BYTES {
                break;
            }
        }
        Ok(drawings.into())
    }
}
