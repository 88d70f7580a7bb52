//! The rules that need a table to miss some moves, on the cube, against the search from both ends.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::tests::run;
use crate::engine::goal_search::{Want, Way};
use crate::group::permutation::{Permutation, identity, moved};
use crate::heuristic::maximum::{Heuristics, Tables};
use crate::heuristic::projection::goals::DueTables;
use crate::heuristic::projection::growth::DueTable;
use crate::runtime::budget::Budget;
use crate::{Engine, Options, Permutations, Puzzle, Search};

/// The 18 face turns. A sticker is the place of its piece, doubled, plus the way that it faces.
fn face_turns() -> Vec<Permutation> {
    let places = (0..7 * 7 * 7).map(|number| [number / 49 - 3, number / 7 % 7 - 3, number % 7 - 3]);
    let is_sticker = |place: &[i32; 3]| {
        let mut sizes = place.map(i32::abs);
        sizes.sort_unstable();
        matches!(sizes, [0 | 2, 2, 3])
    };
    let stickers: Vec<_> = places.filter(is_sticker).collect();
    let mut turns = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]) {
        let source = |&place: &[i32; 3]| {
            let mut source = place;
            if place[axis] * side >= 2 {
                (source[(axis + 1) % 3], source[(axis + 2) % 3]) =
                    (place[(axis + 2) % 3], -place[(axis + 1) % 3]);
            }
            stickers.iter().position(|&other| other == source).unwrap() as u16
        };
        let quarter: Permutation = stickers.iter().map(source).collect();
        let half = moved(&quarter, &quarter);
        turns.extend([moved(&half, &quarter), half, quarter]);
    }
    turns
}

#[test]
fn the_first_solution_is_found_under_inverses_and_symmetries() {
    const SCRAMBLE: usize = 9;
    let turns = face_turns();
    let solved = identity(turns[0].len());
    let cube = Permutations::new(turns.clone(), solved.clone()).unwrap();
    let play =
        |moves: &[usize]| moves.iter().fold(solved.clone(), |state, &turn| moved(&state, &turns[turn]));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut scramble = || {
        // No face turns twice in a row.
        let faces = std::iter::successors(Some(0), |face| Some((face + rng.random_range(1..6)) % 6));
        let faces: Vec<usize> = faces.skip(1).take(SCRAMBLE).collect();
        play(&faces.iter().map(|face| 3 * face + rng.random_range(0..3)).collect::<Vec<_>>())
    };
    let mut questions: Vec<_> = (0..4).map(|_| vec![scramble()]).collect();
    // A chequerboard, which has every symmetry; and starts that are images of each other.
    questions.push(vec![play(&[1, 4, 7, 10, 13, 16])]);
    questions.push(
        [0, 6, 12].map(|first| play(&[0, 6, 2, 8, 13, 0, 7].map(|turn| (first + turn) % turns.len()))).into(),
    );

    let moves = |state: &Permutation| turns.iter().map(|turn| ((), moved(state, turn))).collect::<Vec<_>>();
    let plain =
        crate::puzzle(Vec::new, moves, |state| *state == solved).reversible().with_goals([solved.clone()]);
    let first = |starts: &Vec<_>| Search::new(&plain).starting_at(starts.clone()).solve().solved().unwrap();
    let expected: Vec<_> = questions.iter().map(first).collect();
    assert!(expected.iter().all(|solution| solution.engine == Engine::BothEnds));

    let budget = Budget::start(&Options::default());
    let mut heuristics = Heuristics { puzzle: &cube, tables: Tables::default() };
    let mut has_met_every_rule = false;
    for bytes in [1 << 10, 32 << 10, 256 << 10] {
        heuristics.tables = Tables::default();
        let tables = heuristics.tables.projections.analyse(&cube, &budget).unwrap();
        tables.build(&DueTables(vec![(0, DueTable::Projection(bytes))]), &budget).unwrap();
        let projections = tables.projections(0);
        let has_rule = projections.strongest_missing_last_move().is_some();
        has_met_every_rule |=
            has_rule && projections.inverses.is_some() && projections.probes[0].farthest() < SCRAMBLE;
        for (starts, expected) in questions.iter().zip(&expected) {
            let Way::Begun { trail, .. } = run(starts, Want::First, &heuristics, &budget).unwrap().way else {
                panic!()
            };
            assert!(cube.is_goal(&trail[trail.len() - 1]));
            assert_eq!(trail, expected.states, "{bytes} bytes");
        }
    }
    assert!(has_met_every_rule);
}
