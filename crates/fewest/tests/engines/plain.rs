//! The textbook search, and the comparison of everything a `Search` answers with it.

use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;

use fewest::{Outcome, Puzzle, Search};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Each reachable state in queue order, with the first shortest way to it.
pub fn bfs<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> Vec<(P::State, Vec<P::Move>)> {
    let mut seen = std::collections::HashSet::new();
    let mut queue: VecDeque<_> =
        starts.iter().filter(|&s| seen.insert(s.clone())).map(|s| (s.clone(), vec![])).collect();
    let mut reached = Vec::new();
    while let Some((state, way)) = queue.pop_front() {
        puzzle.moves(&state, |label, next| {
            if seen.insert(next.clone()) {
                queue.push_back((next, [way.clone(), vec![label]].concat()));
            }
        });
        reached.push((state, way));
    }
    reached
}

pub fn layers<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> Vec<Vec<P::State>> {
    let reached = bfs(puzzle, starts);
    let by_depth = reached.chunk_by(|a, b| a.1.len() == b.1.len());
    by_depth.map(|layer| layer.iter().map(|(state, _)| state.clone()).collect()).collect()
}

pub fn solve<P: Puzzle>(puzzle: &P, starts: &[P::State]) -> Option<Vec<P::Move>> {
    bfs(puzzle, starts).into_iter().find(|(state, _)| puzzle.is_goal(state)).map(|(_, way)| way)
}

/// The number of walks of exactly `length` moves from a start to a goal.
fn walks<P: Puzzle>(puzzle: &P, length: usize) -> u128 {
    let mut ways: HashMap<_, u128> = puzzle.starts().into_iter().map(|start| (start, 1)).collect();
    for _ in 0..length {
        for (state, count) in std::mem::take(&mut ways) {
            puzzle.moves(&state, |_, next| {
                let onward: &mut u128 = ways.entry(next).or_default();
                *onward = onward.saturating_add(count);
            });
        }
    }
    ways.iter().filter(|(state, _)| puzzle.is_goal(state)).map(|(_, count)| count).sum()
}

pub fn decided<T>(outcome: Outcome<T>) -> Option<T> {
    outcome.into_result().expect("no limit was set")
}

pub fn assert_solves<P: Puzzle<State: Debug, Move: Debug + Ord>>(puzzle: &P, threads: usize) {
    let search = Search::new(puzzle).threads(threads);
    let expected = solve(puzzle, &puzzle.starts());
    assert_eq!(decided(search.solve()).map(|solution| solution.moves), expected);
    assert_eq!(decided(search.distance()), expected.as_ref().map(|moves| moves.len() as u64));
    let (all, Some(first)) = (decided(search.solve_all()), expected) else {
        return assert!(decided(search.solve_all()).is_none());
    };
    let (all, count) = (all.unwrap(), walks(puzzle, first.len()));
    assert_eq!(all.count().unwrap(), count.into());
    let listed: Vec<_> = all.iter().take(50).collect();
    assert_eq!((listed.len() as u128, &listed[0].moves), (count.min(50), &first));
    assert!(listed.iter().all(|solution| puzzle.is_goal(&solution.states[first.len()])));
    assert!(
        listed.windows(2).all(|pair| pair[0].states[0] != pair[1].states[0] || pair[0].moves < pair[1].moves)
    );

    if let Some(too_few) = (first.len() as u64).checked_sub(1) {
        let cut_short = Search::new(puzzle).max_depth(too_few).distance();
        assert_eq!(cut_short, Outcome::Limit { limit: fewest::Limit::Depth, lower_bound: too_few + 1 });
    }
    assert!(Search::new(puzzle).max_depth(first.len() as u64).solve().solved().is_some());
}

pub fn assert_shares_tables<P: Puzzle<Move: Debug + Eq>>(puzzle: &P, starts: &[P::State]) {
    // Each of these is kept while the next is found.
    let every: Vec<_> = Search::new(puzzle).solve_all_each(starts.to_vec()).map(decided).collect();
    for (start, all) in starts.iter().zip(every) {
        let first = all.map(|all| all.iter().next().unwrap().moves);
        assert_eq!(first, solve(puzzle, std::slice::from_ref(start)));
    }
    let answers = Search::new(puzzle).solve_each(starts.to_vec());
    for (start, outcome) in starts.iter().zip(answers) {
        assert_eq!(
            decided(outcome).map(|solution| solution.moves),
            solve(puzzle, std::slice::from_ref(start))
        );
    }
}

/// Returns the engine that counted.
pub fn assert_counts<P: Puzzle<State: Debug + Ord>>(puzzle: &P, search: &Search<'_, P>) -> fewest::Engine {
    let mut expected = layers(puzzle, &puzzle.starts());
    assert_eq!(search.layers().collect::<Result<Vec<_>, _>>().unwrap(), expected);
    let mut wave = search.wave();
    for layer in &mut expected {
        assert_eq!(wave.advance(), Ok(Some(layer.len() as u64)));
        let mut visited = Vec::new();
        wave.for_each(|state| visited.push(state));
        visited.sort();
        layer.sort();
        assert_eq!(&visited, layer);
    }
    assert_eq!(wave.advance(), Ok(None));
    let census = search.census_with_deepest(3);
    assert_eq!(census.layers, expected.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>());
    assert_eq!(census.deepest, expected.pop().unwrap_or_default().into_iter().take(3).collect::<Vec<_>>());
    assert_eq!(census.limit, None);
    census.engine
}

/// Takes a search from every state, so it is for small puzzles.
pub fn assert_counts_to_goal<P: Puzzle<State: Debug + Ord>>(puzzle: &P) {
    let (mut layers, mut dead_ends) = (Vec::new(), 0);
    for (state, _) in bfs(puzzle, &puzzle.starts()) {
        match solve(puzzle, &[state]) {
            Some(moves) => {
                layers.resize(layers.len().max(moves.len() + 1), 0);
                layers[moves.len()] += 1;
            }
            None => dead_ends += 1,
        }
    }
    let found = Search::new(puzzle).census_to_goal(0);
    assert_eq!((found.census.layers, found.dead_ends), (layers, Some(dead_ends)));
}
