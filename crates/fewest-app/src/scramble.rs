//! Random solvable states.

use std::io::{self, Write};

use fewest::{Limit, Options};
use fewest_puzzles::AnyState;
pub use fewest_puzzles::scramble::Question;
use fewest_puzzles::scramble::{self, Maker};
use fewest_puzzles::text::printable;
use serde::Serialize;

use crate::Loaded;

/// One state, as docs/puzzles.md describes it.
#[derive(Serialize)]
pub struct Scramble {
    /// The state itself.
    #[serde(skip)]
    pub state: AnyState,
    start: String,
    #[serde(flatten)]
    making: Option<Making>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
}

/// A shortest sequence that makes it.
#[derive(Serialize)]
struct Making {
    from: String,
    length: usize,
    moves: Vec<String>,
}

impl Scramble {
    /// Writes it as `--starts` reads it.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", printable(&self.start))
    }
}

impl Loaded {
    /// Shows `take` each scramble as it is drawn, until it returns false. Sequences take a search each.
    pub fn scramble(
        &self,
        question: Question,
        with_sequences: bool,
        options: &Options,
        take: &mut dyn FnMut(Scramble) -> bool,
    ) -> Result<(), Limit> {
        let mut maker = with_sequences.then(|| Maker::new(self, question.count, options));
        let mut ending = Ok(());
        scramble::draw(self, question, options, &mut |state| {
            let sequence = match maker.as_mut().map_or(Ok(None), |maker| maker.sequence(&state)) {
                Ok(sequence) => sequence,
                Err(limit) => {
                    ending = Err(limit);
                    return false;
                }
            };
            let making = sequence.map(|(from, moves)| Making {
                from: self.write_state(&from),
                length: moves.len(),
                moves: moves.into_iter().map(|id| self.move_name(id)).collect(),
            });
            take(Scramble { start: self.write_state(&state), state, making, metric: self.metric() })
        })?;
        ending
    }
}
