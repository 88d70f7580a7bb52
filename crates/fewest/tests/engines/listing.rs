//! Longer and distinct solutions, against their definitions.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fewest::{Listing, Puzzle, Search};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::tables::{Opaque, loopover, scrambled};

/// Every sequence of at most `left` more moves that repeats no state and ends at its first goal.
fn sequences<P: Puzzle>(puzzle: &P, states: &mut Vec<P::State>, left: u64) -> Vec<Vec<P::Move>> {
    let state = states[states.len() - 1].clone();
    if puzzle.is_goal(&state) {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    puzzle.moves(&state, |label, next| {
        if left > 0 && !states.contains(&next) {
            states.push(next);
            all.extend(
                sequences(puzzle, states, left - 1)
                    .into_iter()
                    .map(|rest| [vec![label.clone()], rest].concat()),
            );
            states.pop();
        }
    });
    all.sort_by_key(Vec::len);
    all
}

fn listed<P: Puzzle<Move: PartialEq>>(
    puzzle: &P,
    start: &P::State,
    listing: Listing,
) -> (Option<u64>, Vec<Vec<P::Move>>) {
    let mut all = Vec::new();
    let outcome = Search::new(puzzle).solving(1).list(Some(start.clone()), listing, |solution| {
        all.push(solution.moves.clone());
        ControlFlow::Continue(())
    });
    (outcome.into_result().unwrap(), all)
}

#[test]
fn slack_lists_every_simple_way_in_a_random_graph() {
    let mut longer = 0;
    for seed in 0..200 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let edges: Vec<[u8; 3]> = (0..14).map(|_| [(); 3].map(|()| rng.random_range(0..14))).collect();
        let puzzle = fewest::puzzle(|| [0_u8], |&node| (0..3).zip(edges[node as usize]), |&node| node >= 12);
        let slack = [0, 1, 3, u64::MAX][seed as usize % 4];
        let (shortest, all) = listed(&puzzle, &0, Listing { slack, distinct: false });
        assert_eq!(all, sequences(&puzzle, &mut vec![0], shortest.unwrap_or(u64::MAX).saturating_add(slack)));
        longer += usize::from(all.last().map(Vec::len) > all.first().map(Vec::len));
    }
    assert!(longer > 100);
}

#[test]
fn tables_and_hash_tables_list_alike_and_distinct_keeps_the_first_of_each_kind() {
    let puzzle = loopover(3);
    let start = scrambled(&puzzle, &[0, 4, 1]);
    let every = sequences(&puzzle, &mut vec![start.clone()], 6);
    let effect = |moves: &[usize]| scrambled(&puzzle, moves);
    let is_wanted = |sequence: &&Vec<usize>| {
        let mut alike = BTreeSet::from([(*sequence).clone()]);
        let mut pending = vec![(*sequence).clone()];
        while let Some(moves) = pending.pop() {
            for at in 1..moves.len() {
                let both = effect(&moves[at - 1..=at]);
                if both == effect(&[]) || (0..12).any(|one| both == effect(&[one])) {
                    return false;
                }
                let mut exchanged = moves.clone();
                exchanged.swap(at - 1, at);
                if both == effect(&exchanged[at - 1..=at]) && alike.insert(exchanged.clone()) {
                    pending.push(exchanged);
                }
            }
        }
        alike.first() == Some(*sequence)
    };
    let wanted: Vec<_> = every.iter().filter(is_wanted).cloned().collect();
    assert!(wanted.len() > 1 && wanted.len() < every.len());
    for (distinct, expected) in [(false, &every), (true, &wanted)] {
        let listing = Listing { slack: 3, distinct };
        assert_eq!(&listed(&puzzle, &start, listing).1, expected);
        assert_eq!(&listed(&Opaque(&puzzle), &start, listing).1, expected);
    }
}
