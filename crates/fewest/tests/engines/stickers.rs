//! Pieces and symmetries that are found from the generators, on random groups where they are planted.

use std::collections::BTreeMap;

use fewest::{Engine, Narrowed, Permutations, Puzzle, Search, Simd};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain;

type Permutation = Vec<u16>;

/// Pieces that travel among the same slots.
#[derive(Clone, Copy, Debug)]
enum Orbit {
    /// So many, each with so many sides in a cycle.
    Turning(usize, usize),
    /// So many, whose sides can take any order.
    Loose(usize, usize),
    /// One sticker for each piece of the orbit before, in step with it.
    Shadow,
}

#[derive(Clone, Copy, Debug)]
enum Colours {
    Distinct,
    /// Each piece takes one of so many looks.
    OfPieces(u16),
    /// Each sticker takes one of so many colours.
    OfStickers(u16),
}

fn then(first: &[u16], second: &[u16]) -> Permutation {
    second.iter().map(|&source| first[source as usize]).collect()
}

fn inverse(permutation: &[u16]) -> Permutation {
    let mut points: Permutation = (0..permutation.len() as u16).collect();
    points.sort_by_key(|&point| permutation[point as usize]);
    points
}

fn conjugate(permutation: &[u16], by: &[u16]) -> Permutation {
    then(&then(&inverse(by), permutation), by)
}

fn shuffled(len: usize, rng: &mut ChaCha8Rng) -> Permutation {
    let mut all: Permutation = (0..len as u16).collect();
    all.shuffle(rng);
    all
}

/// A random permutation that keeps the pieces whole.
fn random_move(orbits: &[Orbit], rng: &mut ChaCha8Rng) -> Permutation {
    let mut sources = Vec::new();
    let mut slots = Vec::new();
    for &orbit in orbits {
        let first = sources.len() as u16;
        let (Orbit::Turning(pieces, sides) | Orbit::Loose(pieces, sides)) = orbit else {
            sources.extend(slots.iter().map(|slot| first + slot));
            continue;
        };
        slots = shuffled(pieces, rng);
        for slot in &slots {
            let mut order = shuffled(sides, rng);
            if let Orbit::Turning(..) = orbit {
                order = (0..sides as u16).map(|side| (side + order[0]) % sides as u16).collect();
            }
            sources.extend(order.iter().map(|side| first + slot * sides as u16 + side));
        }
    }
    sources
}

fn powers(permutation: &[u16]) -> Vec<Permutation> {
    let mut powers = vec![permutation.to_vec()];
    while !powers[powers.len() - 1].is_sorted() {
        powers.push(then(&powers[powers.len() - 1], permutation));
    }
    powers
}

fn random_start(orbits: &[Orbit], colours: Colours, rng: &mut ChaCha8Rng) -> Vec<u16> {
    let points = random_move(orbits, rng).len();
    let mut start = Vec::new();
    match colours {
        Colours::Distinct => start.extend(0..points as u16),
        Colours::OfStickers(count) => start.extend((0..points).map(|_| rng.random_range(0..count))),
        Colours::OfPieces(looks) => {
            for &orbit in orbits {
                let (Orbit::Turning(pieces, sides) | Orbit::Loose(pieces, sides)) = orbit else { continue };
                for piece in 0..pieces as u16 {
                    start.extend((0..sides as u16).map(|side| piece % looks * sides as u16 + side));
                }
            }
            start.resize(points, 0);
        }
    }
    start
}

/// A puzzle whose moves have a symmetry, and the order of that. Its points are then shuffled.
fn planted(orbits: &[Orbit], colours: Colours, seed: u64) -> (Permutations, usize) {
    const LONGEST_SYMMETRY: usize = 6;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut symmetry = powers(&random_move(orbits, &mut rng));
    while symmetry.len() > LONGEST_SYMMETRY {
        let factor = (2..=symmetry.len()).find(|&factor| symmetry.len().is_multiple_of(factor)).unwrap();
        symmetry = powers(&symmetry[factor - 1]);
    }
    if seed % 4 == 3 {
        symmetry.drain(..symmetry.len() - 1);
    }
    let mut generators = Vec::new();
    for _ in 0..if symmetry.len() > 2 { 1 } else { 2 } {
        let turn = random_move(orbits, &mut rng);
        generators.extend(symmetry.iter().map(|by| conjugate(&turn, by)));
    }
    if seed.is_multiple_of(2) {
        generators.extend(generators.clone().iter().map(|generator| inverse(generator)));
    }
    let start = random_start(orbits, colours, &mut rng);
    let spelling = shuffled(start.len(), &mut rng);
    let generators = generators.iter().map(|generator| conjugate(generator, &spelling)).collect();
    (Permutations::new(generators, then(&start, &spelling)).unwrap(), symmetry.len())
}

/// Compares seeded puzzles with the plain search, and counts the plans that were followed to the end.
fn plans_followed(orbits: &[Orbit], colours: Colours, seeds: u64) -> BTreeMap<&'static str, usize> {
    let instruction_sets = Simd::available();
    let mut plans = BTreeMap::new();
    for seed in 0..seeds {
        let (puzzle, _) = planted(orbits, colours, seed);
        let simd = instruction_sets[seed as usize % instruction_sets.len()];
        let search = Search::new(&puzzle).simd(simd).threads(1 + seed as usize % 3);
        let is_symmetric = search.census_plan().to_string().contains("symmetries");
        let plan = match (plain::assert_counts(&puzzle, &search), is_symmetric) {
            (Engine::Sweep(used), true) if used == simd => "symmetric sweep",
            (Engine::Sweep(used), false) if used == simd => "sweep",
            (Engine::Ranked, _) => "rank",
            (Engine::Hashed, true) => "classes",
            _ => "other",
        };
        *plans.entry(plan).or_default() += 1;
    }
    plans
}

#[test]
fn pieces_that_turn_are_swept() {
    use Orbit::{Shadow, Turning};
    let mut symmetric = 0;
    for (orbits, colours) in [
        (&[Turning(6, 2)][..], Colours::Distinct),
        (&[Turning(5, 3), Shadow], Colours::Distinct),
        (&[Turning(5, 2), Turning(3, 2)], Colours::Distinct),
        (&[Turning(5, 1), Shadow, Turning(6, 1)], Colours::Distinct),
        (&[Turning(9, 2)], Colours::OfPieces(2)),
        (&[Turning(6, 3), Turning(6, 2)], Colours::OfPieces(1)),
        (&[Turning(9, 1)], Colours::OfPieces(6)),
    ] {
        let plans = plans_followed(orbits, colours, 8);
        let count = |plan| plans.get(plan).copied().unwrap_or(0);
        assert!(count("sweep") + count("symmetric sweep") >= 3, "{orbits:?}: {plans:?}");
        symmetric += count("symmetric sweep");
    }
    assert!(symmetric >= 5, "only {symmetric} sweeps used a symmetry");
}

#[test]
fn any_colouring_of_any_blocks_is_counted_right() {
    use Orbit::{Loose, Shadow, Turning};
    let mut all = BTreeMap::<_, usize>::new();
    for (orbits, colours) in [
        (&[Loose(4, 3)][..], Colours::Distinct),
        (&[Loose(2, 4), Turning(3, 2)], Colours::Distinct),
        (&[Loose(5, 3), Shadow], Colours::OfStickers(2)),
        (&[Turning(5, 4)], Colours::OfStickers(2)),
        (&[Turning(4, 3), Shadow, Turning(4, 2)], Colours::OfStickers(3)),
        (&[Turning(12, 1)], Colours::OfStickers(3)),
        (&[Turning(1, 6), Turning(6, 1)], Colours::OfStickers(6)),
    ] {
        for (plan, count) in plans_followed(orbits, colours, 8) {
            *all.entry(plan).or_default() += count;
        }
    }
    for plan in ["sweep", "rank", "classes"] {
        assert!(all.contains_key(plan), "no {plan} in {all:?}");
    }
}

#[test]
fn colours_with_no_axis_get_a_dense_rank() {
    for (points, colours) in [(17, 2), (11, 3)] {
        let plans = plans_followed(&[Orbit::Turning(points, 1)], Colours::OfPieces(colours), 4);
        assert!(plans.contains_key("rank"), "{points} points: {plans:?}");
    }
}

#[test]
fn the_first_layers_of_large_puzzles_are_counted_in_classes() {
    const DEPTH: usize = 3;
    // Keys of two words, of five, and of any number.
    for (pieces, seed) in [10, 30, 90].into_iter().flat_map(|pieces| (0..8).map(move |seed| (pieces, seed))) {
        let (puzzle, order) =
            planted(&[Orbit::Turning(pieces, 3), Orbit::Turning(7, 2)], Colours::Distinct, seed);
        let search = Search::new(&puzzle).max_depth(DEPTH as u64);
        let anatomy = search.anatomy().unwrap();
        assert!(anatomy.symmetries.is_multiple_of(order), "seed {seed} has {order}: {anatomy:?}");
        let mut wave = search.wave();
        for layer in search.layers().take(DEPTH + 1) {
            let mut layer = layer.unwrap();
            assert_eq!(wave.advance(), Ok(Some(layer.len() as u64)));
            let mut visited = Vec::new();
            wave.for_each(|state| visited.push(state));
            visited.sort();
            layer.sort();
            assert_eq!((visited, wave.engine()), (layer, Engine::Hashed));
        }
    }
}

#[test]
fn fewer_moves_and_other_starts_keep_only_their_own_symmetries() {
    let exchange = |other: usize| {
        let mut sources: Permutation = (0..8).collect();
        sources.swap(0, other);
        sources
    };
    let star = Permutations::new((1..8).map(exchange).collect(), (0..8).collect()).unwrap();
    let whole = Search::new(&star).anatomy().unwrap();
    assert_eq!((whole.symmetries, whole.may_have_more), (120, true));

    let coloured = Search::new(&star).starting_at([vec![0, 0, 0, 1, 1, 2, 3, 4]]);
    let anatomy = coloured.anatomy().unwrap();
    assert_eq!((anatomy.symmetries, anatomy.may_have_more, anatomy.orbits[0].kinds), (2 * 2 * 6, false, 5));
    let layers = plain::layers(&star, &[vec![0, 0, 0, 1, 1, 2, 3, 4]]);
    assert_eq!(coloured.census().layers, layers.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>());

    let narrowed = Narrowed::new(star.clone(), |&number| number != 2);
    assert_eq!(Search::new(&narrowed).anatomy().unwrap().orbits[0].pieces, 7);
    plain::assert_counts(&narrowed, &Search::new(&narrowed));

    let two_starts = Search::new(&star).starting_at([star.starts().remove(0), (0..8).rev().collect()]);
    assert_eq!((two_starts.anatomy(), two_starts.census().layers[0]), (None, 2));
}

#[test]
fn a_group_with_no_axes_is_numbered_without_gaps() {
    // The Mathieu group M12, from two shuffles of a pack.
    let shuffles = vec![(0..12).rev().collect(), vec![11, 9, 7, 5, 3, 1, 0, 2, 4, 6, 8, 10]];
    let puzzle = Permutations::new(shuffles, (0..12).collect()).unwrap();
    let search = Search::new(&puzzle);
    assert_eq!(search.census().total(), 95_040);
    assert_eq!(plain::assert_counts(&puzzle, &search), Engine::Ranked);
}

#[test]
fn a_list_that_is_no_permutation_is_refused() {
    for wrong in [vec![0, 0, 1], vec![0, 1], vec![1, 2, 3]] {
        let error = Permutations::new(vec![vec![1, 0, 2], wrong], vec![7, 8, 9]).unwrap_err();
        assert_eq!((error.generator, error.points), (1, 3));
    }
}

#[test]
fn an_orbit_holds_just_what_a_plain_search_reaches() {
    let (mut inside, mut outside) = (0, 0);
    let shapes = [
        &[Orbit::Turning(4, 2)][..],
        &[Orbit::Turning(3, 3), Orbit::Shadow],
        &[Orbit::Loose(3, 3)],
        &[Orbit::Turning(4, 1), Orbit::Turning(3, 2)],
    ];
    let colourings =
        [Colours::Distinct, Colours::OfPieces(2), Colours::OfStickers(2), Colours::OfStickers(4)];
    for seed in 0..160 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let shape = shapes[seed as usize % shapes.len()];
        let start =
            random_start(shape, colourings[seed as usize / shapes.len() % colourings.len()], &mut rng);
        let generators = vec![random_move(shape, &mut rng), random_move(shape, &mut rng)];
        let orbit = fewest::Orbit::new(&generators, &start);
        let puzzle = Permutations::new(generators, start.clone()).unwrap();
        let reached = plain::layers(&puzzle, &puzzle.starts()).concat();
        assert!(orbit.size().is_none_or(|size| size == reached.len().into()));
        for trial in 0..10 {
            let change =
                if trial < 8 { random_move(shape, &mut rng) } else { shuffled(start.len(), &mut rng) };
            let state = then(&start, &change);
            if reached.len() > 1 {
                assert_eq!(orbit.contains(&state), Some(reached.contains(&state)), "seed {seed}");
            }
            *(if reached.contains(&state) { &mut inside } else { &mut outside }) += 1;
        }
    }
    assert!(inside > 300 && outside > 300, "{inside} were inside, and {outside} outside");
}
