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

/// Rows are turned by `1H`, `2H`, …, and columns by `1V`, ….
pub fn loopover(rows: usize, cols: usize) -> String {
    let cells = rows * cols;
    let row = |row: usize| {
        let source = |cell| if cell / cols == row { row * cols + (cell + 1) % cols } else { cell };
        (format!("{}H", row + 1), (0..cells).map(source).collect(), vec![0; cells])
    };
    let column = |col: usize| {
        let source = |cell| if cell % cols == col { (cell + cols) % cells } else { cell };
        (format!("{}V", col + 1), (0..cells).map(source).collect(), vec![0; cells])
    };
    definition(cells, 1, (0..rows).map(row).chain((0..cols).map(column)))
}

/// The pieces of a megaminx that two neighbouring faces turn.
pub fn megaminx_faces() -> String {
    // A face, and those around it clockwise. A piece is its faces, clockwise from the first in the alphabet.
    let faces = [('U', ['F', 'L', 'A', 'B', 'R']), ('R', ['U', 'B', 'C', 'D', 'F'])];
    let at = |(face, ring): (char, [char; 5]), place: usize, sides: usize| {
        let mut piece: Vec<_> =
            [face].into_iter().chain((place..).map(|next| ring[next % 5])).take(sides).collect();
        let first = (0..sides).min_by_key(|&side| piece[side]).unwrap_or(0);
        piece.rotate_left(first);
        (piece, first)
    };
    let pieces = |sides: usize| {
        let mut all: Vec<_> =
            faces.iter().flat_map(|&face| (0..5).map(move |place| at(face, place, sides).0)).collect();
        all.sort();
        all.dedup();
        all
    };
    let mut text = "Name bench\nSet CORNERS 8 3\nSet EDGES 9 2\nSolved\nEnd\n".to_owned();
    for face in faces {
        text.extend(["Move ", &face.0.to_string(), "\n"]);
        for (name, sides) in [("CORNERS", 3), ("EDGES", 2)] {
            let pieces = pieces(sides);
            let slot = |piece: &Vec<char>| pieces.partition_point(|other| other < piece);
            let (mut sources, mut twists): (Vec<_>, _) =
                ((1..=pieces.len()).collect(), vec![0; pieces.len()]);
            for place in 0..5 {
                let [(from, before), (to, after)] = [place, place + 1].map(|place| at(face, place, sides));
                sources[slot(&to)] = slot(&from) + 1;
                twists[slot(&from)] = (before + sides - after) % sides;
            }
            text += &[name, &spaced(sources), &spaced(twists), ""].join("\n");
        }
        text += "End\n";
    }
    text
}

/// Lines of `length` random moves, of which no two in a row turn the same face.
pub fn scrambles(faces: &[&str], amounts: &[&str], length: usize, count: usize) -> String {
    let mut rng = rng();
    let mut text = String::new();
    for _ in 0..count {
        let mut face = 0;
        let moves = (0..length).map(|_| {
            face = (face + rng.random_range(1..faces.len())) % faces.len();
            [faces[face], amounts[rng.random_range(0..amounts.len())]].concat()
        });
        text += &(moves.collect::<Vec<_>>().join(" ") + "\n");
    }
    text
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

fn korf_boards() -> impl Iterator<Item = Vec<usize>> {
    let lines = include_str!("korf.txt").lines().filter(|line| !line.starts_with('#'));
    let tiles = |board: &str| board.chars().filter_map(|digit| Some(digit.to_digit(16)? as usize)).collect();
    lines.flat_map(str::split_whitespace).map(tiles)
}

pub fn korf() -> String {
    let row = |tiles: &[usize]| spaced(tiles.iter().copied());
    korf_boards().map(|board| board.chunks(4).map(row).collect::<Vec<_>>().join("/") + "\n").collect()
}

/// The first few, turned back so that the goal is 0 1 … 15.
pub fn korf_as_published(count: usize) -> Vec<Vec<usize>> {
    let turned = |board: Vec<usize>| board.into_iter().rev().map(|tile| (16 - tile) % 16).collect();
    korf_boards().take(count).map(turned).collect()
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

/// Twelve colours in tubes of four, and two empty tubes.
pub fn tubes() -> String {
    let mut drops: Vec<_> = "ABCDEFGHIJKL".repeat(4).chars().collect();
    drops.shuffle(&mut rng());
    drops.extend(['.'; 8]);
    drops.chunks(4).flat_map(|tube| tube.iter().copied().chain(['\n'])).collect()
}

/// Random edges between numbered nodes.
pub fn edges(nodes: usize, edges: usize) -> String {
    let mut rng = rng();
    (0..edges).map(|_| spaced([(); 2].map(|()| rng.random_range(0..nodes))) + "\n").collect()
}

/// A room in a ring of walls, with the `marks` strewn over it.
fn room(rows: usize, cols: usize, marks: &str, rng: &mut ChaCha8Rng) -> String {
    let mut cells: Vec<_> = format!("{marks:.<0$}", rows * cols).chars().collect();
    cells.shuffle(rng);
    let wall = format!("{}\n", "#".repeat(cols + 2));
    let inside: Vec<_> = cells.chunks(cols).map(|row| format!("#{}#\n", String::from_iter(row))).collect();
    [wall.clone(), inside.concat(), wall].concat()
}

/// Small levels of two crates, each with an exit behind a door.
pub fn crates(levels: usize) -> String {
    let side = 6;
    let marks = "@$$__##~~~~";
    let rng = &mut rng();
    let wall = "#".repeat(side);
    let level = |_| {
        let room = room(side - 1, side, marks, rng);
        format!("{}#D{wall}\n#E{wall}\n##{wall}\n", &room[..room.len() - wall.len() - "##\n".len()])
    };
    (0..levels).map(level).collect::<Vec<_>>().join("\n")
}

pub fn flood() -> String {
    const COLOURS: &[u8] = b"RGBYPO";
    let mut rng = rng();
    let mut row =
        |_| (0..8).map(|_| char::from(COLOURS[rng.random_range(0..COLOURS.len())])).collect::<String>();
    (0..8).map(&mut row).collect::<Vec<_>>().join("\n")
}
