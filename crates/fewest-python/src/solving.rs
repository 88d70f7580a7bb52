//! `solve`, for one start or a pack.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use fewest::{Limit, Listing, Options};
use fewest_app::Loaded;
use fewest_app::solve::{Answer, Checks, Listener, Question, Starts, time_for};
use fewest_cli::files::Files;
use fewest_cli::picture_file::PictureFile;
use fewest_puzzles::text::Translator;
use fewest_puzzles::{AnyPuzzle, Label, Pack, Source};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, InputError, require_time};
use crate::keywords::Keywords;
use crate::reply::{Reply, json, text};
use crate::room::Room;
use crate::spec::Spec;
use crate::states::Drawing;

/// A reply for each start, and whether there was a pack. `listed` is the text of a pack, in place of a file.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    spec: &Spec,
    keywords: &Bound<'_, PyDict>,
    listed: Option<String>,
) -> PyResult<(Vec<Reply>, bool)> {
    let keywords = Keywords::new(keywords)?;
    keywords.forbid_together("starts", &["start", "picture"])?;
    keywords.forbid_together("par", &["picture"])?;
    let question = question(&keywords)?;
    let starts_file = keywords.path("starts")?;
    let picture = keywords.path("picture")?;
    let is_quiet = keywords.flag("quiet")?;
    let max_depth = keywords.any_number("max_depth")?;
    let adjust = keywords.adjust()?;
    let mut call = Call::new(spec, keywords)?;
    call.options.max_depth = max_depth;
    call.run(py, |options| {
        let picture = PictureFile::new(picture.as_deref(), &spec.name)?;
        let request = adjust.add_to(call.request(true)?);
        let starts = match listed {
            Some(text) => Some(Source::new("--starts", text)),
            None => starts_file.map(|path| Files::default().input(&path)).transpose()?,
        };
        let pack = request.pack(starts.as_ref(), question.checks.par, picture.is_some())?;
        let mut collector = Collector::new(question, is_quiet, pack.as_ref(), options);
        if let Some(pack) = &pack {
            collector.solve_pack(pack)?;
            return Ok((collector.replies, true));
        }
        // A picture may show all that the start reaches, so its puzzle must have this start.
        let (puzzle, start) = match picture {
            Some(_) => (Arc::new(request.load_with_goal()?), None),
            None => call.load_for_solving(&request)?,
        };
        collector.solve(&puzzle, Starts::One(start.as_ref()));
        collector.replies[0].drawing.save(picture.as_ref(), options)?;
        Ok((collector.replies, false))
    })
}

fn question(keywords: &Keywords<'_>) -> PyResult<Question> {
    let count = keywords.flag("count")?;
    let all = keywords.flag("all")?;
    let checks = Checks { unique: keywords.flag("unique")?, par: keywords.flag("par")? };
    let slack = keywords.any_number("slack")?;
    let distinct = keywords.flag("distinct")?;
    if (slack.is_some() || distinct) && !(count || all || checks.unique) {
        return Err(InputError::new_err("`slack` and `distinct` need `count`, `all` or `unique`"));
    }
    Ok(Question { count, all, listing: Listing { slack: slack.unwrap_or(0), distinct }, checks })
}

struct Collector<'a> {
    question: Question,
    is_quiet: bool,
    pack: Option<&'a Pack<'a>>,
    options: &'a Options,
    began: Instant,
    puzzle: Option<AnyPuzzle>,
    /// The starts of the pack before those in hand.
    solved: usize,
    replies: Vec<Reply>,
    /// Of all the JSON so far.
    bytes: usize,
    room: Room,
}

impl<'a> Collector<'a> {
    fn new(question: Question, is_quiet: bool, pack: Option<&'a Pack<'a>>, options: &'a Options) -> Self {
        Self {
            question,
            is_quiet,
            pack,
            options,
            began: Instant::now(),
            puzzle: None,
            solved: 0,
            replies: Vec::new(),
            bytes: 0,
            room: Room::new(options),
        }
    }

    fn solve_pack(&mut self, pack: &Pack<'_>) -> fewest_puzzles::Result<()> {
        for batch in pack.batches() {
            let batch = batch?;
            batch.puzzle.about().goal?;
            if self.wants_another() == Err(Limit::Cancelled) {
                break;
            }
            self.solve(&Loaded::from(batch.puzzle), Starts::of_batch(pack, &batch.starts));
            self.solved += batch.starts.len();
        }
        Ok(())
    }

    fn solve(&mut self, puzzle: &Loaded, starts: Starts<'_>) {
        let mut options = self.options.clone();
        options.time_limit = options.time_limit.map(|limit| {
            let left = limit.saturating_sub(self.began.elapsed());
            let indices = self.solved..self.solved + starts.count();
            self.pack.map_or(left, |pack| time_for(pack, indices, limit, left))
        });
        self.puzzle = Some(AnyPuzzle::clone(puzzle));
        puzzle.solve(starts, self.question, &options, self);
    }
}

impl Listener for Collector<'_> {
    fn label(&self, index: usize) -> Label {
        self.pack.map(|pack| pack.label(self.solved + index)).unwrap_or_default()
    }

    fn hear(&mut self, answer: Answer<'_>) -> ControlFlow<()> {
        let line = json(&answer);
        self.bytes += line.len();
        let index = self.solved + answer.index();
        let mut lines = if index < self.replies.len() {
            std::mem::take(&mut self.replies[index].lines)
        } else {
            Vec::new()
        };
        lines.push(line);
        if answer.is_later() {
            self.replies[index].lines = lines;
        } else {
            let text = text(|out| answer.write_text(out, None));
            let prints_route = answer.is_lone_solution() && !self.is_quiet;
            let puzzle = self.puzzle.clone().expect("a puzzle is being solved");
            self.replies.truncate(index);
            self.replies.push(Reply {
                lines,
                text,
                drawing: Drawing { puzzle, subject: answer.into_subject(), prints_route },
            });
        }
        ControlFlow::Continue(())
    }

    fn translator(&self) -> Translator {
        Translator::default().for_python()
    }

    fn wants_another(&self) -> Result<bool, Limit> {
        /// Python's lists of names take many times the bytes of their JSON.
        const GROWTH: usize = 20;
        require_time(self.began, self.options)?;
        self.room.require(self.bytes, GROWTH)?;
        Ok(true)
    }
}
