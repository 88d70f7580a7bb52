//! What is proved of rules, and that it changes no answer. Each structure comes with near misses.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fewest::{Activity, Engine, Options, Outcome, Proof};
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::joined;

use crate::plain::assert_analysis_changes_nothing;
use crate::{open, read_state};

fn rules(goal: &str, variables: &str, moves: &[&str]) -> String {
    let numbered =
        moves.iter().enumerate().map(|(number, each)| format!("[[moves]]\nname = 'm{number}'\n{each}\n"));
    format!("version = 1\nkind = 'rules'\ngoal = '{goal}'\n{variables}\n{}", joined(numbered, ""))
}

fn findings(puzzle: &AnyPuzzle) -> String {
    joined(puzzle.findings().unwrap().iter().map(|(heading, found)| format!("{heading}: {found}")), "; ")
}

/// `expected` begins the findings. Returns the engines of a solve and of a census.
#[track_caller]
fn check(file: &str, choices: &[(&str, &str)], expected: &str) -> (Option<Engine>, Engine) {
    let puzzle = open("a.toml", file, choices);
    let found = findings(&puzzle);
    assert!(found.starts_with(expected), "{found}\n{file}");
    assert_analysis_changes_nothing(&puzzle, file)
}

const SORTED: &str = "all(a[i] == i for i in a)";
const SEVEN: &str = "variables.a = { values = '0 to 6', start = [3, 6, 0, 5, 1, 4, 2] }";
const TURN: &str = "for = { s = [1, -1] }\ndo = 'for i in a: a[i] = a[(i + s) % 7]'";
const SWAP: &str = "do = ['a[0] = a[1]', 'a[1] = a[0]']";

#[test]
fn moves_that_only_copy_are_permutations() {
    let ring = rules(SORTED, SEVEN, &[TURN, SWAP]);
    let (_, census) =
        check(&ring, &[], "moves: permute 7 pieces; backward: each move is undone by one; goals: 1");
    assert!(matches!(census, Engine::Sweep(_)));
    assert!(open("a.toml", &ring, &[]).fastest().anatomy().is_some());
    check(&ring, &[("moves", "m0 1, m1")], "moves: permute");
    check(
        &ring,
        &[("start", "a=0,1,1,2,2,0,1"), ("goal", "a[0] == 2 and a[1] == 2 and sum(a) == 7 and a[2] == 0")],
        "moves: permute",
    );
    check(
        &ring,
        &[("start", "a=0,1,2,3,4,5,5")],
        "moves: permute 7 pieces; backward: each move is undone by one; goals: 0",
    );

    let one_way = "do = 'for i in a: a[i] = a[(i + 1) % 7]'";
    check(
        &rules(SORTED, SEVEN, &[one_way, SWAP]),
        &[],
        "moves: permute 7 pieces; backward: each move can be followed",
    );
    let by_steps = "steps = [['a[0] = a[1]', 'a[1] = a[0]'], ['a[1] = a[2]', 'a[2] = a[1]']]";
    check(&rules(SORTED, SEVEN, &[TURN, by_steps]), &[], "moves: permute 7");
}

#[test]
fn a_deep_permutation_puzzle_gets_tables() {
    let variables = "variables.a = { values = '0 to 11', start = [1, 0, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2] }";
    let puzzle = open("a.toml", rules(SORTED, variables, &[&TURN.replace('7', "12"), SWAP]), &[]);
    assert!(puzzle.fastest().solve_plan(&Options::default()).engines.contains(&Engine::Tables));
    // The farthest state of LRX is n(n - 1)/2 moves away.
    assert_eq!(puzzle.fastest().solve(None, &Options::default()).solved().unwrap().moves.len(), 66);
}

#[test]
fn a_start_outside_the_group_is_unsolvable_at_once() {
    let variables =
        format!("variables.a = {{ values = '0 to 18', start = [1, 0, {}] }}", joined(2..19, ", "));
    let three_cycle = "do = ['a[0] = a[1]', 'a[1] = a[2]', 'a[2] = a[0]']";
    let puzzle = open("a.toml", rules(SORTED, &variables, &[&TURN.replace('7', "19"), three_cycle]), &[]);
    assert!(matches!(
        puzzle.fastest().solve(None, &Options::default()),
        Outcome::Unsolvable(Proof::Invariant(_))
    ));
}

#[test]
fn twists_go_into_the_pattern() {
    let variables = "variables.a = { values = '0 to 4', start = [4, 2, 1, 0, 3] }\nvariables.o = { values = '0 to 2', size = 5 }";
    let turn = "do = ['for i in a: a[i] = a[(i + 1) % 5]', 'for i in o: o[i] = o[(i + 1) % 5]']";
    let twist = "do = ['a[0] = a[1]', 'a[1] = a[0]', 'o[0] = (o[1] + 1) % 3', 'o[1] = (o[0] + 2) % 3']";
    let file = rules(&format!("{SORTED} and all(o == 0)"), variables, &[turn, twist]);
    assert!(matches!(check(&file, &[], "moves: carry 5 pieces among 81 patterns").1, Engine::Sweep(_)));
}

#[test]
fn what_a_rule_looks_at_is_no_piece() {
    for (near_miss, expected) in [
        ("when = 'a[0] != 4'\ndo = ['a[0] = a[1]', 'a[1] = a[0]']", "moves: carry 6 pieces among 7 patterns"),
        ("when = 'a[3] > 1'\ndo = ['a[0] = a[1]', 'a[1] = a[0]']", "moves: carry 5 pieces among 42 patterns"),
        ("when = 'a[0] < a[1]'\ndo = ['a[0] = a[1]', 'a[1] = a[0]']", "backward"),
        ("do = ['a[0] = 6 - a[1]', 'a[1] = 6 - a[0]']", "backward"),
        ("do = 'a[0] = a[1]'", "backward"),
    ] {
        let variables = SEVEN.replace("[3, 6, 0, 5, 1, 4, 2]", "[1, 0, 2, 3, 6, 5, 4]");
        check(&rules(SORTED, &variables, &[TURN, near_miss]), &[("moves", "m0 1, m1")], expected);
    }
}

const TILES: &str = "variables.t = { values = '0 to 7', start = [[4, 7, 2, 3], [0, 5, 1, 6]] }";
const HOME: &str = "all(t[r][c] == (4 * r + c + 1) % 8 for r in 0 to 1 for c in 0 to 3)";
const BLANK: &str = "variables.b = { values = '0 to 3', start = [1, 0] }";
const SLIDE: &str = "for = { d = 'directions' }\ndo = ['t[b] = t[b + d]', 't[b + d] = 0', 'b += d']";
const SEARCHED: &str = "for = { r = '0 to 1', c = '0 to 3', d = 'directions' }\nwhen = 't[r, c] == 0'\n\
    do = ['t[r, c] = t[[r, c] + d]', 't[[r, c] + d] = 0']";

#[test]
fn a_blank_is_found_however_it_is_spelled() {
    let with_blank = format!("{TILES}\n{BLANK}");
    let exchanged = SLIDE.replace("= 0", "= t[b]");
    let summed = "for = { d = 'directions' }\n\
        let = { p = '[sum(t[1] == 0), sum(c * (t[r, c] == 0) for r in 0 to 1 for c in 0 to 3)]' }\n\
        do = ['t[p] = t[p + d]', 't[p + d] = 0']";
    for (variables, slide) in
        [(&with_blank[..], SLIDE), (&with_blank, &exchanged), (TILES, SEARCHED), (TILES, summed)]
    {
        let file = rules(HOME, variables, &[slide]);
        let puzzle = open("a.toml", &file, &[]);
        assert!(["2 × 4", "4 × 2"].iter().any(|shape| findings(&puzzle).contains(shape)), "{file}");
        let (_, census) = check(&file, &[], "moves: slide 7 pieces into a blank");
        assert!(matches!(census, Engine::Sweep(_)));
        check(&file, &[("start", "t=7,4,2,3,0,5,1,6")], "moves: slide 7 pieces");
    }
}

#[test]
fn other_boards_and_near_misses_of_a_blank() {
    let with_blank = format!("{TILES}\n{BLANK}");
    let wrapped = "for = { s = [3, -3] }\ndo = ['t[b] = t[b + [0, s]]', 't[b + [0, s]] = 0', 'b[1] += s']";
    let diagonal = "for = { s = [1, -1] }\ndo = ['t[b] = t[b + s]', 't[b + s] = 0', 'b += s']";
    let one_way = diagonal.replace("[1, -1]", "[1]");
    let fussy = format!("when = 't[b + d] != 5 or d[0] == 0'\n{SLIDE}");
    for (moves, expected) in [
        (&[SLIDE, wrapped][..], "moves: slide 7 pieces into a blank, on a board of 8 places"),
        (&[SLIDE, diagonal], "moves: slide 7 pieces into a blank, on a board of 8 places"),
        (
            &[SLIDE, &one_way],
            "moves: carry 7 pieces among 8 patterns of the other values; backward: each move can be",
        ),
        (&[&fussy], "moves: carry 6 pieces"),
    ] {
        check(&rules(HOME, &with_blank, moves), &[], expected);
    }
    let two_blanks = [("start", "t=1,2,0,4,0,3,5,6"), ("goal", "t=1,2,3,4,5,6,0,0")];
    check(&rules(HOME, TILES, &[SEARCHED]), &two_blanks, "moves: carry 6 pieces among 28 patterns");
    let equal_tiles = [("start", "t=1,2,1,4,0,3,5,6"), ("goal", "t=1,1,2,3,4,5,6,0")];
    check(&rules(HOME, TILES, &[SEARCHED]), &equal_tiles, "moves: carry 7 pieces among 8 patterns");
    check(&rules("t[0, 0] == 1", TILES, &[SEARCHED]), &[], "moves: carry 7 pieces");
}

/// The moves then write a 0 over a tile, which none of the facts allows for.
#[test]
fn a_start_that_the_facts_do_not_cover_is_searched_as_written() {
    let puzzle = open("a.toml", rules("count(t) == 6", &format!("{TILES}\n{BLANK}"), &[SLIDE]), &[]);
    let astray = read_state(&puzzle, "b=0,3").unwrap();
    let solve = |start| puzzle.fastest_from(start).solve(start, &Options::default()).solved();
    assert_eq!(solve(Some(&astray)).unwrap().moves.len(), 1);
    assert!(solve(None).is_none());
    assert!(puzzle.read_further_start(fewest_puzzles::Source::from("b=0,3").span()).is_none());
}

/// On a rectangle the built-in tiles are the judge, and with one step fewer the search from both ends.
#[test]
fn a_large_sliding_puzzle_gets_additive_tables() {
    let variables = "variables.t = { values = '0 to 11', start = [[11, 8, 2, 1], [3, 7, 10, 5], [0, 4, 6, 9]] }\n\
        variables.b = { values = '0 to 3', start = [2, 0] }";
    let goal = "all(t[r][c] == (4 * r + c + 1) % 12 for r in 0 to 2 for c in 0 to 3)";
    let options = Options::default();
    let route = open("a.toml", rules(goal, variables, &[SLIDE]), &[])
        .fastest()
        .solve(None, &options)
        .solved()
        .unwrap();
    let built_in = open("tiles:3x4", "", &[("start", "11 8 2 1 3 7 10 5 0 4 6 9")]);
    assert_eq!(route.moves, built_in.search().solve(None, &options).solved().unwrap().moves);
    assert!(matches!(route.engine, Engine::IdaStar | Engine::AStar));

    let cut = format!("when = 'b + b + d != [0, 3]'\n{SLIDE}");
    let file = rules(goal, variables, &[&cut]);
    let puzzle = open("a.toml", &file, &[]);
    assert!(findings(&puzzle).contains("12 places"));
    let built = Arc::new(AtomicBool::new(false));
    let mut watched = options.clone();
    let seen = built.clone();
    watched.activity = Some(Arc::new(move |activity| {
        seen.fetch_or(matches!(activity, Activity::Building { .. }), Relaxed);
    }));
    let with_tables = puzzle.fastest().solve(None, &watched).solved().unwrap();
    assert!(built.load(Relaxed));
    // A second goal, which parity puts out of reach, leaves the puzzle without a bound.
    let far = "t == [[2, 1, 3, 4], [5, 6, 7, 8], [9, 10, 11, 0]]";
    let unbounded = open("a.toml", rules(&format!("{goal} or {far}"), variables, &[&cut]), &[]);
    let plain = unbounded.fastest().solve(None, &options).solved().unwrap();
    assert_eq!((plain.engine, plain.moves), (Engine::BothEnds, with_tables.moves));
}

#[test]
fn moves_are_followed_back_by_algebra_or_by_trying() {
    let followed = "backward: each move can be followed back; goals: ";
    let number = "variables.n = { values = '1 to 5000', start = 4999 }";
    for (goal, variables, moves) in [
        // Halving leads out of odd numbers, which doubling never leads into.
        (
            "n == 1003",
            number,
            &["do = 'n *= 2'", "do = 'n = n / 2'", "for = { k = [7, -7] }\ndo = 'n += k'"][..],
        ),
        ("n == 1", number, &["do = 'n = if n % 2 == 0 then n / 2 else 3 * n + 1'", "do = 'n -= 5'"]),
        (
            "n == 77",
            number,
            &["do = 'n = (3 * n + 5) % 4999'", "do = 'n = n + n & 4095'", "do = 'n >>= 2'", "do = 'n |= 64'"],
        ),
        (
            "all(peg == 2)",
            "variables.peg = { values = '0 to 2', size = 6 }\ndefine.'top(p)' = 'min(if peg[i] == p then i else 6 for i in peg)'",
            &["for = { a = '0 to 2', b = '0 to 2' }\nwhen = 'top(a) < top(b)'\ndo = 'peg[top(a)] = b'"],
        ),
        ("n == 76", number, &["for = { i = '0 to 11' }\ndo = 'n ^= 3 << i'"]),
        (
            "a == 1 and b == 0",
            "variables = { a = { values = '0 to 100', start = 58 }, b = { values = '0 to 100', start = 7 } }",
            &["do = 'a = (a + b) % 101'", "do = 'b = (b - 2 * a) % 101'"],
        ),
        (
            "all(peg == 2)",
            "variables.peg = { values = '0 to 2', size = 6 }",
            &["for = { d = 'peg', p = '0 to 2' }\ndo = 'peg[d] = p'\n\
               when = 'p == (peg[d] + 1) % 3 and all(peg[e] != peg[d] and peg[e] != p for e in 0 to d - 1)'"],
        ),
    ] {
        assert_eq!(check(&rules(goal, variables, moves), &[], followed).0, Some(Engine::BothEnds));
    }
    for forgetful in [
        "do = 'n = n % 10 + 1'",
        "do = 'n = n * n % 5000'",
        "steps = { repeat = 'if n % 3 then n -= 1', bound = 3 }",
    ] {
        let file = rules("n == 77", number, &["do = 'n -= 9'", "do = 'n += 2'", forgetful]);
        assert_eq!(check(&file, &[], "backward: not found for the move `m2`").0, Some(Engine::Hashed));
    }
}

#[test]
fn a_count_that_every_move_brings_nearer_is_a_bound() {
    let pegs = "variables.p = { values = '0 to 1', start = [[1, 0, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [0, 0, 0, 0]] }";
    let jump = "for = { r = '0 to 3', c = '0 to 3', d = 'directions' }\nlet = { a = '[r, c]' }\n\
        when = 'p[a] and p[a + d] and not p[a + 2 * d] and r + 2 * d[0] < 4'\n\
        do = ['p[a] = 0', 'p[a + d] = 0', 'p[a + 2 * d] = 1']";
    let has_bound = |file: &str| findings(&open("a.toml", file, &[])).contains("bound: a sum");
    let whole = "p == [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]";
    for goal in ["count(p) == 1", "sum(p) <= 2", "count(p == 0) >= 18", whole, "count(p) == 1 and p[0, 0]"] {
        let file = rules(goal, pegs, &[jump]);
        assert!(has_bound(&file), "{goal}");
        check(&file, &[], "backward");
    }
    let (solver, _) = check(&rules("count(p) == 1", pegs, &[jump]), &[], "backward");
    assert_eq!(solver, Some(Engine::AStar));

    let double = "when = 'all(p[1])'\ndo = 'p[1] = 0'";
    assert!(has_bound(&rules("count(p) == 1", pegs, &[jump, double])));
    check(&rules("count(p) == 1", pegs, &[jump, double]), &[], "backward");
    for near_miss in ["do = 'p[0, 0] = 1 - p[0, 0]'", "do = 'p[1] = 0'"] {
        assert!(!has_bound(&rules("count(p) == 1", pegs, &[jump, near_miss])));
    }
}

#[test]
fn a_place_that_steps_over_a_map_is_a_grid() {
    let map = "legend = { '.' = '', '#' = 'wall', '@' = 'me', E = 'exit', v = 'steep' }\nvariables.me = 'place'\n\
        map = '@..#...../.#.#.##.#/.#v..#.../...#...#E'";
    let step = "for = { d = 'directions' }\nwhen = 'not wall[me + d]'\ndo = 'me += d'";
    let slant = "for = { r = [1, -1], c = [-1, 1] }\nwhen = 'not wall[me + [r, c]]'\ndo = 'me += [r, c]'";
    let careful = slant.replace("not wall", "not wall[me + [r, 0]] and not wall[me + [0, c]] and not wall");
    for (moves, steps) in [(&[step][..], 4), (&[slant, step], 8), (&[step, &careful], 8)] {
        let engines = check(&rules("exit[me]", map, moves), &[], &format!("grid: 4 × 9, with {steps} steps"));
        assert_eq!(engines, (Some(Engine::Grid), Engine::Grid));
    }
    let walk = rules("exit[me]", map, &[step]);
    check(&walk, &[("start", "any me where me[0] == 0 and not wall[me]")], "grid");
    check(&walk, &[("goal", "me=1,1")], "grid");
    check(&walk, &[("start", "me=1,1")], "backward");

    let downhill = step.replace("wall[me + d]", "wall[me + d] and (d == down or not steep[me])");
    for near_miss in
        [&[&downhill[..]][..], &[step, "when = 'not wall[me + 2 * right]'\ndo = 'me += 2 * right'"], &[slant]]
    {
        check(&rules("exit[me]", map, near_miss), &[], "backward");
    }
}
