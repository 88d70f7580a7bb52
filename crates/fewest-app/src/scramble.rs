//! Random solvable states.

use std::io::{self, Write};

use fewest::{Limit, Options};
pub use fewest_puzzles::scramble::Question;
use fewest_puzzles::scramble::{self, Maker};
use fewest_puzzles::text::printable;
use fewest_puzzles::{AnyPuzzle, AnyState};
use serde::Serialize;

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

/// Shows `take` each scramble as it is drawn, until it returns false. Sequences take a search each.
pub fn run(
    puzzle: &AnyPuzzle,
    question: Question,
    with_sequences: bool,
    options: &Options,
    take: &mut dyn FnMut(Scramble) -> bool,
) -> Result<(), Limit> {
    let mut maker = with_sequences.then(|| Maker::new(puzzle, question.count, options));
    let mut ending = Ok(());
    scramble::draw(puzzle, question, options, &mut |state| {
        let sequence = match maker.as_mut().map_or(Ok(None), |maker| maker.sequence(&state)) {
            Ok(sequence) => sequence,
            Err(limit) => {
                ending = Err(limit);
                return false;
            }
        };
        let making = sequence.map(|(from, moves)| Making {
            from: puzzle.write_state(&from),
            length: moves.len(),
            moves: moves.into_iter().map(|id| puzzle.move_name(id)).collect(),
        });
        take(Scramble { start: puzzle.write_state(&state), state, making, metric: puzzle.metric() })
    })?;
    ending
}
