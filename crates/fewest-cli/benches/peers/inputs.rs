//! The files that the workloads read. All are made from fixed seeds.

use std::io::{self, Write};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

pub fn spaced(numbers: impl IntoIterator<Item = usize>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// A twsearch definition of one set. A move is its name, sources from 0, and twists.
fn definition(
    pieces: usize,
    orientations: usize,
    moves: impl Iterator<Item = (String, Vec<usize>, Vec<usize>)>,
) -> String {
    let moves = moves.map(|(name, sources, twists)| {
        format!("Move {name}\nP\n{}\n{}\nEnd\n", spaced(sources.iter().map(|from| from + 1)), spaced(twists))
    });
    format!(
        "Name bench\nSet P {pieces} {orientations}\nSolved\nP\n{}\nEnd\n{}",
        spaced(1..=pieces),
        moves.collect::<Vec<_>>().concat()
    )
}

pub fn pancakes(count: usize, sides: usize) -> String {
    let flip = |top: usize| {
        let twists = (0..count).map(|slot| usize::from(sides == 2 && slot < top)).collect();
        (format!("F{}", char::from(b'A' + top as u8)), (0..top).rev().chain(top..count).collect(), twists)
    };
    definition(count, sides, (3 - sides..=count).map(flip))
}

pub fn loopover() -> String {
    let row = |row: usize| {
        (0..12).map(|cell| if cell / 4 == row { row * 4 + (cell + 1) % 4 } else { cell }).collect()
    };
    let column =
        |col: usize| (0..12).map(|cell| if cell % 4 == col { (cell + 4) % 12 } else { cell }).collect();
    let moves = (0..3).map(row).chain((0..4).map(column)).zip('A'..);
    definition(12, 1, moves.map(|(sources, letter)| (format!("M{letter}"), sources, vec![0; 12])))
}

/// The 2 × 2 × 2 cube with one corner held still.
pub fn pocket_cube() -> String {
    let turn = |name: &str, cycle: [usize; 4], twist: usize| {
        let (mut sources, mut twists): (Vec<_>, _) = ((0..7).collect(), vec![0; 7]);
        for (at, &slot) in cycle.iter().enumerate() {
            (sources[cycle[(at + 1) % 4]], twists[slot]) = (slot, twist * (1 + at % 2));
        }
        (name.to_owned(), sources, twists)
    };
    definition(
        7,
        3,
        [turn("U", [0, 1, 2, 3], 0), turn("R", [2, 1, 4, 5], 1), turn("F", [3, 2, 5, 6], 1)].into_iter(),
    )
}

pub fn loopover_boards() -> Vec<String> {
    let (mut rng, mut board): (_, Vec<_>) = (rng(), (1..=12).collect());
    let mut shuffled = || {
        board.shuffle(&mut rng);
        spaced(board.iter().copied())
    };
    (0..5).map(|_| shuffled()).collect()
}

pub fn korf() -> String {
    let boards = include_str!("korf.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace);
    let row = |digits: &[u8]| {
        spaced(digits.iter().filter_map(|&digit| Some(char::from(digit).to_digit(16)? as usize)))
    };
    boards.map(|board| board.as_bytes().chunks(4).map(row).collect::<Vec<_>>().join("/") + "\n").collect()
}

/// A square maze from the top left to the far corner: one winding corridor, or 25% walls.
pub fn write_maze(side: usize, is_corridor: bool, out: &mut dyn Write) -> io::Result<()> {
    let mut rng = rng();
    writeln!(out, "{side} {side}")?;
    for row in 0..side {
        let is_wall = |col: usize| match row % 4 {
            _ if !is_corridor => rng.random_ratio(1, 4) && (16..2 * side - 16).contains(&(row + col)),
            1 => col != side - 1,
            3 => col != 0,
            _ => false,
        };
        let mut line: Vec<_> =
            (0..side).map(is_wall).map(|is_wall| if is_wall { b'#' } else { b'.' }).collect();
        if row == 0 || row == side - 1 {
            line[if row == 0 || is_corridor { 0 } else { side - 1 }] = if row == 0 { b's' } else { b't' };
        }
        out.write_all(&line)?;
        writeln!(out)?;
    }
    Ok(())
}

/// A thousand cases within the contest's limits.
pub fn jugs() -> String {
    let mut rng = rng();
    let cases = std::iter::repeat_with(|| [(); 3].map(|()| rng.random_range(1..=1000_usize)));
    let is_valid = |&[a, b, amount]: &[usize; 3]| {
        a <= b && amount <= b && (2..=a).all(|factor| a % factor != 0 || b % factor != 0)
    };
    cases.filter(is_valid).take(1000).map(|case| spaced(case) + "\n").collect()
}

pub fn grass() -> String {
    let mut rng = rng();
    let cells = (0..1000 * 1001).map(|at| {
        if at % 1001 == 1000 {
            '\n'
        } else if rng.random_ratio(1, 50_000) {
            'g'
        } else {
            '.'
        }
    });
    format!("1000 1000\n{}1000\n", cells.collect::<String>())
}
