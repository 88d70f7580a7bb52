//! Makes a puzzle from a drawing of blocks and its goals, or from a board of Rush Hour.

use super::drawing::{self, BoardDrawing, Drawn};
use super::{BlockMetric, Blocks, Cars, cars};
use crate::text::{Collection, Span, message};
use crate::{AnyPuzzle, Error, Result, Setup, Source, erase};

fn build(
    start: &BoardDrawing<'_>,
    goals: &[Vec<(char, u8)>],
    cars: Option<Cars>,
    setup: &Setup<'_>,
) -> Result<AnyPuzzle> {
    let are_cars = cars.is_some();
    let mut metrics =
        [("piece", BlockMetric::Piece), ("slide", BlockMetric::Slide), ("step", BlockMetric::Step)];
    metrics.rotate_left(usize::from(are_cars));
    let metric = setup.metric(&metrics)?;
    // Chosen moves name their pieces, which tells pieces of one shape apart.
    let merges_alike = !are_cars && setup.moves.is_none();
    if start.pieces.len() <= 16 {
        erase(Blocks::<16>::new(start, goals, cars, merges_alike, metric), setup.moves)
    } else {
        erase(Blocks::<{ drawing::MAX_PIECES }>::new(start, goals, cars, merges_alike, metric), setup.moves)
    }
}

/// Where a goal drawing wants each piece that it shows.
fn read_homes(text: Span<'_>, start: &BoardDrawing<'_>) -> Result<Vec<(char, u8)>> {
    let goal = BoardDrawing::of_blocks(text)?;
    if (goal.cols, goal.walls.len()) != (start.cols, start.walls.len()) {
        let cause = message!("blocks-goal-size", rows = start.walls.len() / start.cols, cols = start.cols);
        return Err(Error::at(goal.text, cause).help(message!("blocks-draw-whole-board")));
    }
    if goal.pieces.is_empty() {
        return Err(
            Error::at(goal.text, message!("blocks-empty-goal")).help(message!("blocks-draw-goal-pieces"))
        );
    }
    let home = |wanted: &Drawn<'_>| {
        let letter = wanted.letter;
        let cause = match start.pieces.iter().find(|piece| piece.letter == letter) {
            None => message!("blocks-goal-piece-absent", letter),
            Some(piece) if piece.shape(start.cols) != wanted.shape(start.cols) => {
                message!("blocks-goal-piece-reshaped", letter)
            }
            Some(_) if wanted.cells.iter().any(|&cell| start.walls[cell]) => {
                message!("blocks-goal-piece-on-wall", letter)
            }
            Some(_) => return Ok((letter, wanted.cells[0] as u8)),
        };
        Err(Error::at(wanted.text, cause).help(message!("blocks-correct-drawing")))
    };
    goal.pieces.iter().map(home).collect()
}

pub(crate) fn load_drawing(_path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let [start, goal] = setup.read_file(drawing::split_file)?;
    let start =
        BoardDrawing::of_blocks(setup.start.map_or(start, |given| drawing::skip_title(given.span())))?;
    start.refuse_full()?;
    let goals = match setup.read_goals(|given| read_homes(drawing::skip_title(given), &start))? {
        Some(goals) => goals,
        None => vec![read_homes(goal, &start)?],
    };
    start.refuse_doubtful(&goals.concat())?;
    build(&start, &goals, None, setup)
}

/// The boards of `text` if they are drawn, or else those of the puzzle's own file. Starts that stand one on a line are states.
pub(crate) fn rush_hour_levels<'a>(
    text: Option<Span<'a>>,
    setup: &Setup<'a>,
) -> Result<Option<Collection<'a>>> {
    if let Some(text) = text {
        let is_drawn = |board: &Span<'_>| board.lines().nth(1).is_some();
        return Ok(Some(cars::split(text)).filter(|boards| {
            boards.levels.first().is_some_and(|&first| is_drawn(&first) && cars::read(first).is_ok())
        }));
    }
    if setup.file.is_none() {
        return Ok(None);
    }
    setup.read_file(|text| Ok(Some(cars::split(text))))
}

pub(crate) fn load_rush_hour(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    let is_from_file = setup.start.is_none() && setup.file.is_some();
    let mut board = setup.start.map_or(parameters, Source::span);
    if is_from_file {
        board = setup.read_file(Ok)?;
    }
    // If no board is found among its lines, reading all of them says what is wrong.
    let boards = cars::split(board);
    let has_lines = is_from_file || board.lines().nth(1).is_some();
    if has_lines && !boards.levels.is_empty() {
        board = boards.levels[boards.pick(setup.level, board)?];
    }
    let start = cars::read(board)?;
    let red = match setup.read_goals(|named| cars::named_car(&start, named))?.as_deref() {
        None => cars::red_car(&start)?,
        Some(&[car]) => car,
        Some(_) => {
            return Err(Error::new(message!("rush-hour-one-red-car")).help(message!("rush-hour-other-goals")));
        }
    };
    let home = (red.cells[0] / start.cols + 1) * start.cols - red.cells.len();
    let cars = Cars { is_red_named: setup.goal.is_some(), is_from_file };
    build(&start, &[vec![(red.letter, home as u8)]], Some(cars), setup)
}
