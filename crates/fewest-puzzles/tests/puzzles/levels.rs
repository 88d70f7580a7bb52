//! The rules files that have maps, against plain searches on seeded levels.

use crate::plain::{Board, Place, STEPS, plus, search, sokoban_by_steps};
use crate::{layers, length, open};

const LEVELS: u64 = 30;

fn check(name: &str, level: impl Fn(u64) -> Board, plain: impl Fn(&Board) -> (Vec<u64>, Option<usize>)) {
    let file =
        std::fs::read_to_string(format!("{}/../../puzzles/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let own = file.split("\"\"\"").nth(1).unwrap().trim_matches('\n');
    let rules: Vec<_> = file.lines().collect();
    assert!(
        rules.len() - own.lines().count() - 2 <= 25 && rules.iter().all(|line| line.chars().count() < 100),
        "{name}"
    );
    assert!(length(&open(name, &file, &[])).is_some());

    let mut solved = 0;
    for board in (0..LEVELS).map(level) {
        let puzzle = open(name, &file, &[("start", &board.text())]);
        let expected = plain(&board);
        assert_eq!((layers(&puzzle), length(&puzzle)), expected, "{name}:\n{}", board.text());
        solved += u32::from(expected.1 > Some(1));
    }
    assert!(solved >= 3, "{name}: {solved}");
}

#[test]
fn ice() {
    let slide = |board: &Board, mut at: Place, step| {
        while board.at(plus(at, step)) != b'#' {
            at = plus(at, step);
        }
        at
    };
    check(
        "ice.toml",
        |seed| Board::shuffled("@E#####..................", 5, seed).walled(),
        |board| {
            search(
                board.all("@")[0],
                |&at| STEPS.map(|step| slide(board, at, step)).into(),
                |&at| board.at(at) == b'E',
            )
        },
    );
}

#[test]
fn tilt() {
    let tilt = |board: &Board, step: Place| {
        let mut board = board.clone();
        let can_run = |board: &Board, at: Place| b".O".contains(&board.at(plus(at, step)));
        while let Some(at) = board.all("gb").into_iter().find(|&at| can_run(&board, at)) {
            match (board.at(at), board.at(plus(at, step))) {
                (b'b', b'O') => return None,
                (_, b'O') => {}
                (slider, _) => board.set(plus(at, step), slider),
            }
            board.set(at, b'.');
        }
        Some(board)
    };
    check(
        "tilt.toml",
        |seed| Board::shuffled("Oggb###..................", 5, seed),
        |board| {
            search(
                board.clone(),
                |board| STEPS.iter().filter_map(|&step| tilt(board, step)).collect(),
                |board| board.all("g").is_empty(),
            )
        },
    );
}

#[test]
fn flood() {
    fn paint(board: &mut Board, at: Place, [old, new]: [u8; 2]) {
        if board.at(at) == old && old != new {
            board.set(at, new);
            for step in STEPS {
                paint(board, plus(at, step), [old, new]);
            }
        }
    }
    let painted = |board: &Board, new: u8| {
        let mut next = board.clone();
        paint(&mut next, (0, 0), [board.at((0, 0)), new]);
        next
    };
    check(
        "flood.toml",
        |seed| Board::shuffled(&"RGBY".repeat(5), 5, seed),
        |board| {
            let is_even = |board: &Board| board.0.concat().iter().all(|&colour| colour == board.at((0, 0)));
            search(board.clone(), |board| b"RGBY".map(|new| painted(board, new)).into(), is_even)
        },
    );
}

#[test]
fn water_sort() {
    let pour = |tubes: &Vec<Vec<u8>>, from: usize, to: usize| {
        let mut tubes = tubes.clone();
        let colour = tubes[from].last().copied();
        while from != to
            && tubes[from].last().copied() == colour
            && tubes[to].len() < 3
            && tubes[to].last().is_none_or(|&top| Some(top) == colour)
        {
            let Some(drop) = tubes[from].pop() else { break };
            tubes[to].push(drop);
        }
        tubes.sort();
        tubes
    };
    let level = |seed| {
        Board(
            [Board::shuffled(&"ABCD".repeat(3), 3, seed).0, vec![b"...".into(); 1 + seed as usize % 2]]
                .concat(),
        )
    };
    check("water-sort.toml", level, |board| {
        let tubes: Vec<Vec<u8>> =
            board.0.iter().map(|row| row.iter().copied().filter(|&drop| drop != b'.').collect()).collect();
        let count = tubes.len();
        let is_sorted =
            |tubes: &Vec<Vec<u8>>| tubes.iter().all(|tube| tube.is_empty() || *tube == [tube[0]; 3]);
        search(
            pour(&tubes, 0, 0),
            |tubes| (0..count * count).map(|pair| pour(tubes, pair / count, pair % count)).collect(),
            is_sorted,
        )
    });
}

#[test]
fn keys_and_doors() {
    check(
        "keys-and-doors.toml",
        |seed| Board::shuffled("@>aabcABBC####...........", 5, seed),
        |board| {
            let walk = |&(at, keys): &(Place, u8), step| match board.at(plus(at, step)) {
                b'#' | b'?' => None,
                door @ b'A'..=b'C' if keys >> (door - b'A') & 1 == 0 => None,
                key @ b'a'..=b'c' => Some((plus(at, step), keys | 1 << (key - b'a'))),
                _ => Some((plus(at, step), keys)),
            };
            search(
                (board.all("@")[0], 0),
                |state| STEPS.iter().filter_map(|&step| walk(state, step)).collect(),
                |&(at, _)| board.at(at) == b'>',
            )
        },
    );
}

#[test]
fn bloxorz() {
    let roll = |cells: &Vec<Place>, step: Place| {
        let ahead: Vec<_> =
            cells.iter().map(|&cell| plus(cell, step)).filter(|cell| !cells.contains(cell)).collect();
        let mut next = if cells.len() == 1 { vec![ahead[0], plus(ahead[0], step)] } else { ahead };
        next.sort_unstable();
        next
    };
    check(
        "bloxorz.toml",
        |seed| Board::shuffled(&format!("BH~~~...{}", "o".repeat(34)), 7, seed),
        |board| {
            let is_borne = |cells: &Vec<Place>| {
                cells.iter().all(|&cell| {
                    b"oBH".contains(&board.at(cell)) || (board.at(cell) == b'~' && cells.len() == 2)
                })
            };
            let next =
                |cells: &Vec<Place>| STEPS.iter().map(|&step| roll(cells, step)).filter(is_borne).collect();
            search(board.all("B"), next, |cells| *cells == board.all("H"))
        },
    );
}

#[test]
fn sokoban() {
    check(
        "sokoban.toml",
        |seed| Board::shuffled(&format!("{:25}", ["@$.*#", "+$"][seed as usize % 2]), 5, seed).walled(),
        sokoban_by_steps,
    );
}
