//! A start outside the group is unsolvable at once, however its puzzle is written.

use fewest::{Options, Outcome, Proof};
use fewest_puzzles::text::joined;

use crate::open;

/// Where a sticker's piece lies, and the way that the sticker faces.
type Sticker = ([i32; 3], [i32; 3]);

fn stickers() -> Vec<Sticker> {
    let places = (0..27).map(|number| [number / 9 - 1, number / 3 % 3 - 1, number % 3 - 1]);
    let faces = |place: [i32; 3]| {
        let facing =
            move |axis: usize| std::array::from_fn(|other| if other == axis { place[axis] } else { 0 });
        (0..3).filter(move |&axis| place[axis] != 0).map(move |axis| (place, facing(axis)))
    };
    places.flat_map(faces).collect()
}

fn colour((_, facing): Sticker) -> &'static str {
    let axis = facing.iter().position(|&part| part != 0).unwrap();
    [["l", "r"], ["d", "u"], ["b", "f"]][axis][usize::from(facing[axis] > 0)]
}

/// A cube whose stickers have these `colours`.
fn cube(colours: &[&str]) -> String {
    let all = stickers();
    let turn = |(name, (axis, side)): (char, (usize, i32))| {
        let turned = |mut vector: [i32; 3]| {
            let (one, other) = ((axis + 1) % 3, (axis + 2) % 3);
            (vector[one], vector[other]) = (vector[other], -vector[one]);
            vector
        };
        let next = |&index: &usize| {
            all.iter().position(|&other| other == (turned(all[index].0), turned(all[index].1)))
        };
        let cycles = (0..all.len()).filter(|&index| all[index].0[axis] == side).filter_map(|first| {
            let cycle: Vec<_> = std::iter::successors(Some(first), next).take(4).collect();
            cycle[1..]
                .iter()
                .all(|&other| other > first)
                .then(|| format!("({})", joined(cycle.iter().map(|index| index + 1), " ")))
        });
        format!("{name} = '{}'", joined(cycles, ""))
    };
    let moves = "LRDUBF".chars().zip((0..3).flat_map(|axis| [(axis, -1), (axis, 1)])).map(turn);
    format!(
        "version = 1\nkind = 'permutations'\nmetric = 'htm'\nstart = '{}'\n[moves]\n{}",
        colours.join(" "),
        joined(moves, "\n")
    )
}

#[test]
fn a_cube_of_colours_keeps_the_laws_of_the_cube() {
    let all = stickers();
    let of_piece =
        |place: [i32; 3]| -> Vec<_> { (0..all.len()).filter(|&index| all[index].0 == place).collect() };
    let [edge, opposite, corner] = [[1, 1, 0], [-1, 1, 0], [1, 1, 1]].map(of_piece);
    let flip = vec![(edge[0], edge[1])];
    let swap = vec![(edge[0], opposite[0]), (edge[1], opposite[1])];
    let twist = vec![(corner[0], corner[1]), (corner[1], corner[2])];
    let two_flips = vec![(edge[0], edge[1]), (opposite[0], opposite[1])];

    let six: Vec<_> = all.iter().copied().map(colour).collect();
    // Every corner then looks alike, and shows only its twist.
    let two: Vec<_> = six.iter().map(|&colour| if matches!(colour, "u" | "d") { "u" } else { "x" }).collect();
    let mut options = Options::default();
    options.max_depth = Some(1);
    for (colours, exchanges, is_lawful) in [
        (&six, &flip, false),
        (&six, &swap, false),
        (&six, &twist, false),
        (&six, &two_flips, true),
        (&two, &twist, false),
        (&two, &swap, true),
        (&two, &flip, true),
    ] {
        let mut start = colours.clone();
        for &(one, other) in exchanges {
            start.swap(one, other);
        }
        let outcome =
            open("a.toml", cube(colours), &[("start", &start.join(" "))]).search().solve(None, &options);
        assert_eq!(matches!(outcome, Outcome::Unsolvable(Proof::Invariant(_))), !is_lawful, "{exchanges:?}");
    }

    // The goal leaves the edges open, whose colours the corners have too.
    let is_edge = |index: usize| all[index].0.iter().filter(|&&part| part == 0).count() == 1;
    let goal = joined((0..all.len()).map(|index| if is_edge(index) { "_" } else { six[index] }), " ");
    for (exchanges, is_lawful) in [(&twist, false), (&flip, true)] {
        let mut start = six.clone();
        for &(one, other) in exchanges {
            start.swap(one, other);
        }
        let outcome = open("a.toml", cube(&six), &[("start", &start.join(" ")), ("goal", &goal)])
            .search()
            .solve(None, &options);
        assert_eq!(matches!(outcome, Outcome::Unsolvable(Proof::Invariant(_))), !is_lawful, "{exchanges:?}");
    }
}

#[test]
fn a_goal_that_leaves_many_pieces_open_keeps_the_laws_of_the_others() {
    let file = "version = 1\nkind = 'permutations'\norientations = 2\nstart = '1 2 3 4 5 6 7 8 9 10'\n\
        [moves]\nA = '(1+1 2+1 3)(5 6 7 8 9 10)'\nB = '(2 3 4)(5 6)'\nC = '(1+1)(2+1)'\n";
    let mut options = Options::default();
    options.max_depth = Some(0);
    for (start, is_lawful) in [("1+1 2 3 4 5 6 7 8 9 10", false), ("1+1 2+1 3 4 5 6 7 8 9 10", true)] {
        let outcome = open("a.toml", file, &[("start", start), ("goal", "1 2 3 4 _ _ _ _ _ _")])
            .search()
            .solve(None, &options);
        assert_eq!(matches!(outcome, Outcome::Unsolvable(Proof::Invariant(_))), !is_lawful, "{start}");
    }
}

#[test]
fn moves_may_have_the_names_of_colours() {
    let colours: Vec<_> = stickers().into_iter().map(|sticker| colour(sticker).to_uppercase()).collect();
    let file = cube(&colours.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(crate::length(&open("a.toml", file, &[("start", "R U' F2")])), Some(3));
}
