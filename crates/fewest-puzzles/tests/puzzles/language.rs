//! Steps, helpers, things, starts and reasons in rules files.

use fewest::Options;

use crate::{all_solutions, assert_refused, layers, length, open, read_moves, solve, total};

fn rules(body: &str) -> String {
    format!("version = 1\nkind = 'rules'\n{body}")
}

/// The state after the one move, or why that is illegal.
fn after(the_move: &str) -> String {
    let file = rules(&format!(
        "invariant = 'a != 7'\nvariables = {{ a = {{ values = '0 to 9', start = 1 }}, b = {{ values = '0 to 9', start = [2, 3] }} }}\n\
         define = {{ 'twice(x)' = '2 * x', total = 'twice(a) + sum(b)' }}\n[[moves]]\nname = 'go'\n{the_move}"
    ));
    let puzzle = open("a.toml", file, &[]);
    let (start, moves) = (&puzzle.search().first_starts(1)[0], read_moves(&puzzle, "go").unwrap());
    match puzzle.search().play(start, &moves) {
        (end, 1) => puzzle.write_state(&end),
        _ => puzzle.why_illegal(start, moves[0]).unwrap(),
    }
}

#[test]
fn a_move_does_what_its_parts_say_or_names_what_stops_it() {
    for (the_move, expected) in [
        ("do = ['a = b[0]', 'b[0] = a']", "a=2 b=1,3"),
        ("steps = ['a = b[0]', 'b[0] = a']", "a=2 b=2,3"),
        (
            "let = { old = 'a', more = 'old + 4' }\ndo = 'a = 0'\nsteps = ['a += 3', 'b = [more, a]']",
            "a=3 b=5,3",
        ),
        ("do = 'b *= twice(a)'", "a=1 b=4,6"),
        ("steps = ['a = 2', 'a = total']", "a=9 b=2,3"),
        ("do = 'a = (b == [2, 3]) + 2 * (b != [2, 3]) + 4 * count(b > 2)'", "a=5 b=2,3"),
        ("steps = { repeat = 'if a < 8 then a += 1', bound = 7 }", "a=8 b=2,3"),
        (
            "steps = { repeat = 'if a < 8 then a += 1', bound = 6 }",
            "its `repeat` does not come to rest within `6` rounds",
        ),
        ("do = 'a = 1 | 6 ^ 3 & 2 << 1 + 0'", "it would break the invariant `a != 7`"),
        ("do = 'a = len(b) + len([b, b, b])'", "a=5 b=2,3"),
        ("do = 'b = [2 ** 3 ** 0, 9 + -2 ** 2]'", "a=1 b=2,5"),
        ("do = 'b = [b[1] & 2 == 2, 1 << 2 + 1]'", "a=1 b=1,8"),
        ("steps = ['a <<= 3', 'b |= 4', 'b &= ~2', 'b[0] ^= 1', 'b[1] >>= 1']", "a=8 b=5,2"),
        (
            "do = 'a = 1 << a % 2 - 2 * (b[0] == 2)'",
            "it shifts or raises by `a % 2 - 2 * (b[0] == 2)`, which is negative",
        ),
        (
            "steps = { repeat = ['b[0] = b[0]', ['b[0] = b[1]', 'b[1] = b[0]']], bound = 9 }",
            "its `repeat` does not come to rest within `9` rounds",
        ),
        ("steps = { repeat = 'a += 3', bound = 9 }", "`a` would leave its values"),
        ("steps = ['a += 9', 'a -= 9']", "`a` would leave its values"),
        ("steps = ['a = 7']", "it would break the invariant `a != 7`"),
        ("when = 'a == 1 and b[0] > 2 and b[a + 1] == 0'\ndo = 'a = 2'", "`b[0] > 2` is false"),
        // What stops it in every state goes first.
        ("when = 'b[0] > 2 and b[5] == 0'\ndo = 'a = 2'", "an index of `b[5]` is out of bounds"),
        (
            "when = 'all(b[i] > 0 for i in 0 to 2)'\ndo = 'a = 2'",
            "`all(b[i] > 0 for i in 0 to 2)` has an index out of bounds or a division by 0, or is false",
        ),
        ("do = 'a = 4 / (a - 1)'", "it divides by `a - 1`, which is 0"),
    ] {
        assert_eq!(after(the_move), expected, "{the_move}");
    }
}

const COINS: &str = "goal = 'count(coin[c] == 2 for c in coin) == 2'\ninterchangeable = 'coin'\n\
    variables = { coin = { values = '0 to 2', start = [0, 1, 0] }, last = { values = '0 to 0' } }\n\
    [[moves]]\nname = 'turn {c + 1}'\nfor = { c = 'coin' }\ndo = 'coin[c] += 1'\n";

#[test]
fn interchangeable_things_are_met_once_and_named_as_they_are() {
    let (alike, distinct) = (rules(COINS), rules(&COINS.replace("interchangeable = 'coin'", "")));
    for choices in
        [&[][..], &[("moves", "turn 2, turn 3")], &[("goal", "coin=0,2,2")], &[("goal", "coin[2] == 2")]]
    {
        let answers = [&alike, &distinct].map(|file| {
            let puzzle = open("a.toml", file, choices);
            (solve(&puzzle), all_solutions(&puzzle).count().unwrap())
        });
        assert_eq!(answers[0], answers[1], "{choices:?}");
    }
    assert_eq!([alike, distinct].map(|file| total(&open("a.toml", file, &[]))), [9, 18]);
}

#[test]
fn no_rule_may_tell_interchangeable_things_apart() {
    for (assignment, words) in [
        ("coin[0] += 1", "could tell apart"),
        ("coin[c] += c", "no number"),
        ("coin = [1, 2, 2]", "could tell apart"),
        ("coin[c] = sum(coin * [1, 0, 0])", "could tell apart"),
        ("coin[c] = count(c < d for d in coin)", "no number"),
        ("for d in coin: last = coin[d]", "order of interchangeable"),
        ("for d in coin: coin[c] = coin[d]", "order of interchangeable"),
    ] {
        assert_refused("a.toml", rules(&COINS.replace("coin[c] += 1", assignment)), &[], None, words);
    }
}

const ROOM: &str = "goal = 'exit[player]'\ninvariant = 'not wall[player]'\nconstants = { stride = 1 }\n\
    legend = { '.' = '', '#' = 'wall', '@' = 'player', E = 'exit' }\nvariables = { player = 'place' }\nmap = '@..E/.#.#'\n\
    [[moves]]\nname = '{d}'\nfor = { d = 'directions' }\ndo = 'player += stride * d'\n";

#[test]
fn starts_levels_and_constants_come_from_outside_too() {
    let room = |choices: &[(&str, &str)]| open("a.toml", rules(ROOM), choices);
    assert_eq!(solve(&room(&[("set", "stride = 1 + 2")])).unwrap(), ["right"]);
    assert_eq!(length(&room(&[("start", "player=1,0")])), Some(4));
    assert_eq!(length(&room(&[("start", "Easy\n@E\n\n; Hard\n@ #\n. .\n# E\n"), ("level", "2")])), Some(3));
    assert_eq!(layers(&room(&[("start", "any player where player[0] == 1")])), [2, 2, 2]);
    let everywhere = open("a.toml", rules(&format!("starts = 'any player'\n{ROOM}")), &[])
        .search()
        .census_to_goal(0, &Options::default());
    assert_eq!(everywhere.census.layers, [1, 1, 2, 1, 1]);

    // Too many to try one by one.
    let lamps = rules(
        "variables = { lit = { values = '0 to 1', size = 50 } }\n[[moves]]\nname = 'off'\ndo = 'lit = 0'",
    );
    assert_eq!(layers(&open("a.toml", lamps, &[("start", "any lit where count(lit) == 2")])), [1225, 1]);

    for (choice, place, words) in [
        (("set", "strode=2"), Some((1, 1)), "did you mean `stride`"),
        (("start", "@.E\n.x.\n"), Some((2, 2)), "not in the legend"),
        (("start", "@.E\n..\n"), Some((2, 1)), "2 cells"),
        (("start", "..E\n"), Some((1, 1)), "0 places for `player`"),
        (("start", "any player where wall[player]"), Some((1, 1)), "no state"),
        (("level", "2"), None, "no level 2"),
    ] {
        assert_refused("a.toml", rules(ROOM), &[choice], place, words);
    }
}

#[test]
fn an_audit_names_the_moves_that_were_never_legal() {
    let puzzle = open("a.toml", rules(ROOM), &[("start", "@.#E")]);
    let findings = "Never legal: `up`, `down`, as `player` would leave its values";
    assert_eq!(puzzle.audit(None, None, &Options::default()), Some((2, Some(findings.to_owned()))));
}

#[test]
fn helpers_cannot_run_away() {
    let doubling: String = (1..60)
        .map(|n| format!("'f{n}(x)' = 'f{0}(2 * x % 1009) + f{0}(x + {n}) > 0'\n", n - 1))
        .collect::<Vec<_>>()
        .concat();
    for (helpers, words) in
        [("'f59(x)' = 'f59(x)'".to_owned(), "by itself"), (format!("'f0(x)' = 'x'\n{doubling}"), "limit")]
    {
        let file = rules(&format!(
            "variables = {{ a = {{ values = '0 to 9' }} }}\n[define]\n{helpers}\n[[moves]]\nname = 'go'\ndo = 'a = f59(a)'"
        ));
        assert_refused("a.toml", file, &[], None, words);
    }
}

#[test]
fn a_comparison_that_could_be_of_wholes_or_of_items_is_refused_with_both_spellings() {
    let lamps = |goal: &str| {
        rules(&format!(
            "goal = '{goal}'\nconstants = {{ want = [2, 0, 2] }}\ndefine = {{ same = 'lamp == want' }}\n\
             variables = {{ lamp = {{ values = '0 to 2', start = [1, 1, 1] }} }}\n\
             [[moves]]\nname = 'turn'\nfor = {{ i = 'lamp' }}\ndo = 'lamp[i] = (lamp[i] + 1) % 3'"
        ))
    };
    for goal in [
        "all(want == 0 or lamp == want)",
        "all(same or want == 0)",
        "all(if want == 0 then 1 else lamp == want)",
        "sum((lamp == want) * want) == 4",
        "count(lamp == want) == 2",
        "any(lamp == want)",
    ] {
        assert_refused(
            "a.toml",
            lamps(goal),
            &[],
            None,
            "`lamp - want == 0`; as wholes, `all(lamp == want)`",
        );
    }
    for (goal, moves) in [
        ("all(want == 0 or lamp - want == 0)", 2),
        ("all(want == 0 or all(lamp == want))", 4),
        ("not any(lamp != want)", 4),
        ("(lamp[0] == 2) and lamp != want", 1),
    ] {
        assert_eq!(length(&open("a.toml", lamps(goal), &[])), Some(moves), "{goal}");
    }
}

#[test]
fn what_would_fill_the_memory_is_refused() {
    let doubling: Vec<_> = (1..40).map(|n| format!("d{n} = '[d{0}, d{0}]'\n", n - 1)).collect();
    let variables = "variables = { a = { values = '0 to 9', size = 4000 } }";
    let file = rules(&format!(
        "{variables}\n[define]\nd0 = 'a'\n{}[[moves]]\nname = 'go'\ndo = 'a = sum(d39)'",
        doubling.concat()
    ));
    assert_refused("a.toml", file, &[], None, "list is past the limit");
    let file = rules(&format!("starts = 'any a'\n{variables}\n[[moves]]\nname = 'go'\ndo = 'a = 0'"));
    assert_refused("a.toml", file, &[], None, "starts are past the limit");
}

#[test]
fn a_map_may_be_written_with_escapes_and_a_fault_in_it_is_placed_under_any_line_ending() {
    let escaped = rules(&ROOM.replace("'@..E/.#.#'", r#""@..E\n.#.#""#));
    assert_eq!(layers(&open("a.toml", escaped, &[])), [1, 2, 1, 2]);
    let faulty = rules(&ROOM.replace("'@..E/.#.#'", "'''\n@..E\n.x.#\n'''"));
    for bytes in crate::saved_forms(&faulty) {
        assert_refused("a.toml", bytes, &[], Some((10, 2)), "not in the legend");
    }
}
