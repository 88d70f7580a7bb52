//! The gap bound, which is derived from the generators.

use fewest::{Engine, Permutations, Puzzle, Search};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::plain;

type Generators = Vec<Vec<u16>>;

fn reversal(from: u16, to: u16, points: u16) -> Vec<u16> {
    (0..from).chain((from..to).rev()).chain(to..points).collect()
}

/// With two `sides`, they are burnt.
fn flips(pancakes: u16, sides: u16) -> Generators {
    (1..=pancakes)
        .map(|count| reversal(0, count * sides, pancakes * sides))
        .filter(|flip| !flip.is_sorted())
        .collect()
}

fn reversals(points: u16) -> Generators {
    (0..points).flat_map(|from| (from + 2..=points).map(move |to| reversal(from, to, points))).collect()
}

/// Two blocks side by side change places.
fn transpositions(points: u16) -> Generators {
    let spans = (0..points).flat_map(|from| (from + 2..=points).map(move |to| (from, to)));
    let exchange = move |from, cut, to| (0..from).chain(cut..to).chain(from..cut).chain(to..points).collect();
    spans.flat_map(|(from, to)| (from + 1..to).map(move |cut| exchange(from, cut, to))).collect()
}

/// The same puzzle with its points numbered at random, and what that makes of a state.
fn renumbered(
    generators: &Generators,
    goal: &[u16],
    seed: u64,
) -> (Permutations, impl Fn(&[u16]) -> Vec<u16> + use<>) {
    let mut old: Vec<usize> = (0..goal.len()).collect();
    old.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    let new = |point: u16| old.iter().position(|&old| old == usize::from(point)).unwrap() as u16;
    let generators =
        generators.iter().map(|generator| old.iter().map(|&point| new(generator[point])).collect()).collect();
    let renumber = move |state: &[u16]| old.iter().map(|&point| state[point]).collect::<Vec<_>>();
    (Permutations::new(generators, renumber(goal)).unwrap(), renumber)
}

#[test]
fn it_never_overestimates_and_is_the_same_however_the_points_are_numbered() {
    let distinct = |points: u16| (0..points).collect::<Vec<_>>();
    for (generators, goal, greatest) in [
        (flips(7, 1), distinct(7), 7),
        (flips(4, 2), distinct(8), 4),
        (flips(8, 1), vec![0, 1, 1, 2, 3, 4, 5, 6], 8),
        (reversals(7), distinct(7), 4),
        (transpositions(8), distinct(8), 3),
    ] {
        let puzzle = Permutations::new(generators.clone(), goal.clone()).unwrap();
        let others = [1, 2, 3].map(|seed| renumbered(&generators, &goal, seed));
        let mut bounds = Vec::new();
        for (state, way) in plain::bfs(&puzzle, &puzzle.starts()) {
            let bound = puzzle.lower_bound(&state).unwrap();
            assert!(bound as usize <= way.len(), "{state:?}");
            for (other, renumber) in &others {
                assert_eq!(other.lower_bound(&renumber(&state)), Some(bound), "{state:?}");
            }
            bounds.push(bound);
        }
        assert_eq!(bounds.into_iter().max(), Some(greatest), "{goal:?}");
    }
}

#[test]
fn a_tall_stack_is_sorted_under_it() {
    const PANCAKES: u16 = 24;
    let sorted: Vec<_> = (0..PANCAKES).collect();
    let (puzzle, renumber) = renumbered(&flips(PANCAKES, 1), &sorted, 1);
    let stack: Vec<_> = sorted.iter().map(|place| (7 * place + 3) % PANCAKES).collect();
    let solution = Search::new(&puzzle).starting_at([renumber(&stack)]).solve().solved().unwrap();
    assert!(matches!(solution.engine, Engine::IdaStar | Engine::AStar));
    // No two neighbours are in order, and the largest is not at the bottom.
    assert!(solution.moves.len() >= PANCAKES.into());
}

#[test]
fn a_weak_one_is_not_used() {
    let (left, right) = ((1..12).chain([0]).collect(), [11].into_iter().chain(0..11).collect());
    let ring = Permutations::new(vec![left, right, reversal(0, 2, 12)], (0..12).collect()).unwrap();
    let twice = Permutations::new(flips(12, 1), vec![0, 1, 2, 3, 4, 5, 0, 2, 4, 1, 3, 5]).unwrap();
    let signed =
        reversals(22).into_iter().filter(|points| points.chunks(2).all(|sides| sides[0] / 2 == sides[1] / 2));
    let signed = Permutations::new(signed.collect(), (0..22).collect()).unwrap();
    assert_eq!([ring, twice, signed].map(|puzzle| puzzle.lower_bound(&puzzle.starts()[0])), [None; 3]);
}
