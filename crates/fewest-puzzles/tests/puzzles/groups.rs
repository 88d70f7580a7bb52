//! Symmetry and regrouping never show in an answer, whatever the file and the user's choices.

use std::collections::HashSet;

use fewest::{Engine, Options};
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::joined;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::open;

const SLOTS: usize = 6;
/// Turning the ring by this many slots takes each move to the next.
const SHIFT: usize = 2;

/// Three moves that are images of each other, on pieces with two sides and on their shadows.
fn ring(solved: &str, guards: &str, rng: &mut ChaCha8Rng) -> String {
    let mut sources: Vec<_> = (0..SLOTS).collect();
    sources[..5].shuffle(rng);
    let twists: Vec<_> = (0..SLOTS).map(|slot| u8::from(slot < 5 && rng.random())).collect();
    let turn = |(name, shift): (char, usize)| {
        let unshifted = || (0..SLOTS).map(|slot| (slot + SLOTS - shift) % SLOTS);
        let sources = joined(unshifted().map(|slot| (sources[slot] + shift) % SLOTS + 1), " ");
        let twists = joined(unshifted().map(|slot| twists[slot]), " ");
        format!("Move {name}\nP\n{sources}\n{twists}\nS\n{sources}\nEnd\n")
    };
    let moves = joined(('A'..).zip((0..SLOTS).step_by(SHIFT)).map(turn), "");
    format!("Set P {SLOTS} 2\nSet S {SLOTS} 1\nSolved\n{solved}\nEnd\n{moves}{guards}")
}

/// The states of each layer, as text.
fn plain_layers(puzzle: &AnyPuzzle) -> Vec<Vec<String>> {
    let mut frontier = puzzle.search().first_starts(1);
    let mut seen = HashSet::from([puzzle.write_state(&frontier[0])]);
    let mut layers = Vec::new();
    while !frontier.is_empty() {
        layers.push(frontier.iter().map(|state| puzzle.write_state(state)).collect());
        let successors = frontier.iter().flat_map(|state| puzzle.search().moves(state)).map(|(_, next)| next);
        frontier = successors.filter(|next| seen.insert(puzzle.write_state(next))).collect();
    }
    layers
}

#[test]
fn a_census_is_the_plain_one_under_any_choices() {
    let distinct = "P\n1 2 3 4 5 6";
    let cases = [
        (distinct, "", &[("metric", "qtm")][..]),
        (distinct, "", &[("metric", "listed")]),
        (distinct, "", &[("moves", "A, B C"), ("metric", "qtm")]),
        (distinct, "", &[("start", "A B A"), ("metric", "listed")]),
        ("P\n1 1 2 2 3 3\nS\n1 2 1 2 1 2", "", &[("metric", "listed")]),
        // These starts break the symmetry, and only with their shadows do the pieces differ.
        ("P\n1 1 1 2 2 3\nS\n1 2 3 3 1 1", "", &[("metric", "qtm")]),
        ("P\n1 2 3 4 5 6\n0 ? 0 0 0 0", "", &[("metric", "listed")]),
        (distinct, "Illegal P 4 1\n", &[("metric", "qtm")]),
        (distinct, "Block\nP\n1 3\nEnd\n", &[("metric", "qtm")]),
    ];
    let (mut swept, mut symmetric) = (0, 0);
    for (seed, (solved, guards, choices)) in (0..).zip(cases.iter().cycle().take(2 * cases.len())) {
        let file = ring(solved, guards, &mut ChaCha8Rng::seed_from_u64(seed));
        let puzzle = open("ring.tws", &file, choices);
        let mut expected = plain_layers(&puzzle);
        let census = puzzle.search().census(usize::MAX, &Options::default());
        assert_eq!(
            census.layers,
            expected.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>(),
            "{file}"
        );
        let mut deepest: Vec<_> = census.deepest.iter().map(|state| puzzle.write_state(state)).collect();
        let mut last = expected.pop().unwrap();
        deepest.sort();
        last.sort();
        assert_eq!(deepest, last, "{file}");
        swept += usize::from(matches!(census.engine, Engine::Sweep(_)));
        symmetric +=
            usize::from(puzzle.search().census_plan(&Options::default()).to_string().contains("symmetries"));
    }
    assert!(swept >= 6 && symmetric >= 3, "{swept} were swept, and {symmetric} under symmetry");
}

#[test]
fn a_hundred_thousand_moves_are_taken_and_no_more() {
    // Each move is another order of nine places.
    let file = |moves: usize| {
        let turn = |number: usize| {
            let mut unused: Vec<_> = (1..=9).collect();
            let mut rest = number;
            let order = (1..=9).rev().map(|radix| {
                let digit = rest % radix;
                rest /= radix;
                unused.remove(digit)
            });
            format!("Move m{number}_\nP\n{}\nEnd\n", joined(order, " "))
        };
        format!("Set P 9 1\nSolved\nP\n1 1 1 1 2 2 2 3 3\nEnd\n{}", joined((1..=moves).map(turn), ""))
    };
    let puzzle = open("many.tws", file(100_000), &[("metric", "listed")]);
    let mut options = Options::default();
    options.max_depth = Some(1);
    let start = &puzzle.search().first_starts(1)[0];
    let mut near: HashSet<_> =
        puzzle.search().moves(start).iter().map(|(_, next)| puzzle.write_state(next)).collect();
    near.remove(&puzzle.write_state(start));
    assert_eq!(puzzle.search().census(0, &options).layers, [1, near.len() as u64]);
    crate::assert_refused("many.tws", file(100_001), &[], None, "limit of 100000 moves");
}
