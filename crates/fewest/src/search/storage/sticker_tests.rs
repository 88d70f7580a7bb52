//! Regrouped puzzles on the disk and across processes.

use std::path::Path;

use super::test_team::in_team;
use crate::runtime::manifest::{Format, Manifest};
use crate::{Census, Engine, Limit, Permutations, Puzzle, Search};

type State = Vec<u16>;

fn from_fn(points: u16, source: impl Fn(u16) -> u16) -> Vec<u16> {
    (0..points).map(source).collect()
}

/// Coins in a ring, each with two sides. A move exchanges two neighbours and turns both over, or turns one.
fn coins(count: u16) -> Permutations {
    let mut generators = Vec::new();
    for first in 0..count {
        let second = (first + 1) % count;
        generators.push(from_fn(2 * count, |point| match point / 2 {
            coin if coin == first => 2 * second + 1 - point % 2,
            coin if coin == second => 2 * first + 1 - point % 2,
            _ => point,
        }));
        generators.push(from_fn(2 * count, |point| point ^ u16::from(point / 2 == first)));
    }
    Permutations::new(generators, from_fn(2 * count, |point| point)).unwrap()
}

/// Two colours in a ring that turns either way, and whose first two places can be exchanged.
fn beads(count: u16) -> Permutations {
    let turn = |by: u16| from_fn(count, |point| (point + by) % count);
    let exchange = from_fn(count, |point| if point < 2 { 1 - point } else { point });
    Permutations::new(vec![turn(1), turn(count - 1), exchange], from_fn(count, |point| u16::from(point < 7)))
        .unwrap()
}

/// The layers and the deepest states, by a search that knows nothing of stickers.
fn assert_right(puzzle: &Permutations, census: &Census<State>) {
    let mut layers: Vec<Vec<State>> = Vec::new();
    let successors = |state: &State| {
        let mut all = Vec::new();
        puzzle.moves(state, |_, next| all.push(next));
        all
    };
    let reached = crate::reach(puzzle.starts().remove(0), successors);
    for (state, depth) in
        reached.take_while(|&(_, depth)| census.limit.is_none() || depth < census.layers.len())
    {
        layers.resize(depth + 1, Vec::new());
        layers[depth].push(state);
    }
    assert!(matches!(census.limit, None | Some(Limit::Depth)), "{:?}", census.limit);
    assert_eq!(census.layers, layers.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>());
    let mut last = layers.pop().unwrap();
    last.sort();
    last.truncate(3);
    assert_eq!(census.deepest, last);
}

fn count(search: &Search<'_, Permutations>, ranks: usize, folder: Option<&Path>) -> Census<State> {
    in_team(ranks, folder, |place, _| search.census_in(place, 3))
}

fn manifest(folder: &Path) -> Manifest {
    Manifest::parse(&std::fs::read(folder.join("fewest.manifest")).unwrap()).unwrap()
}

#[test]
fn a_symmetric_sweep_is_shared_and_resumed_by_any_number_of_processes() {
    let puzzle = coins(6);
    assert!(Search::new(&puzzle).census_plan().to_string().contains("the sweep under"));
    let folder = tempfile::tempdir().unwrap();
    for (ranks, depth) in [(2, 5), (3, 7), (1, 9), (2, 99)] {
        let census = count(&Search::new(&puzzle).max_depth(depth), ranks, Some(folder.path()));
        assert_right(&puzzle, &census);
        assert!(matches!(census.engine, Engine::Sweep(_)));
        assert!(manifest(folder.path()).regrouped.is_some());
    }
}

#[test]
fn matrices_that_do_not_fit_in_memory_are_swept_on_the_disk() {
    let puzzle = coins(9);
    let expected = Search::new(&puzzle).census_with_deepest(3);
    assert_eq!(expected.total(), 362_880 << 9);
    let tight = Search::new(&puzzle).memory(8 << 20);
    assert!(matches!(tight.census().limit, Some(Limit::Memory { .. })));
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(count(&tight, 1, Some(folder.path())), expected);
}

#[test]
fn classes_go_from_the_hash_table_to_sorted_runs_and_across_processes() {
    let puzzle = coins(20);
    let folder = tempfile::tempdir().unwrap();
    for (ranks, depth, engine) in [(1, 2, Engine::Hashed), (3, 3, Engine::Sorted), (2, 4, Engine::Sorted)] {
        let census = count(&Search::new(&puzzle).max_depth(depth), ranks, Some(folder.path()));
        assert_right(&puzzle, &census);
        assert_eq!(census.engine, engine);
        let stored: u64 = manifest(folder.path()).files.iter().map(|file| file.bytes).sum();
        assert!(stored < 2 * census.total(), "{stored} bytes for {} states", census.total());
    }
}

#[test]
fn the_dense_rank_takes_over_from_a_checkpoint_and_hands_on_its_own() {
    let puzzle = beads(17);
    let folder = tempfile::tempdir().unwrap();
    for (ranks, depth, format) in
        [(1, 3, Format::Hashed), (1, 24, Format::Ranked), (1, 26, Format::Ranked), (2, 99, Format::Sorted)]
    {
        assert_right(&puzzle, &count(&Search::new(&puzzle).max_depth(depth), ranks, Some(folder.path())));
        assert_eq!(manifest(folder.path()).format, format);
    }
}
