//! The bytecode against a plain evaluator of the same expressions.

use fewest::Options;
use proptest::prelude::*;

use crate::{layers, open, seeded, solve, try_open};

/// An expression as text, with its value for each `x` and `y`; `None` where it is undefined.
type Sample = (String, Vec<Option<i64>>);

const TABLE: [i64; 3] = [5, -2, 0];

fn points() -> impl Iterator<Item = (i64, i64)> {
    (-3..=3).flat_map(|x| (0..=2).map(move |y| (x, y)))
}

fn apply(operator: &str, a: Option<i64>, b: Option<i64>) -> Option<i64> {
    let a = a?;
    let floor = |b: i64| (b != 0).then(|| (a as f64 / b as f64).floor() as i64);
    Some(match operator {
        "and" => i64::from(a != 0 && b? != 0),
        "or" => i64::from(a != 0 || b? != 0),
        "+" => a.saturating_add(b?),
        "-" => a.saturating_sub(b?),
        "*" => a.saturating_mul(b?),
        "/" => floor(b?)?,
        "%" => a.wrapping_sub(floor(b?)?.wrapping_mul(b?)),
        "&" => a & b?,
        "|" => a | b?,
        "^" => a ^ b?,
        "<<" => a.saturating_mul(2_i64.saturating_pow(b?.try_into().ok()?)),
        ">>" => a >> u32::try_from(b?).ok()?.min(63),
        "**" => a.saturating_pow(b?.try_into().ok()?),
        "<" => i64::from(a < b?),
        ">=" => i64::from(a >= b?),
        "==" => i64::from(a == b?),
        _ => i64::from(a != b?),
    })
}

fn samples() -> impl Strategy<Value = Sample> {
    let leaf = prop_oneof![
        // Products of the large ones lie at the edges of each width of lane.
        prop::sample::select(&[0, 1, 2, 3, 0, 1, 2, 3, 43, 64, 127, 10_923, 16_384])
            .prop_map(|number| (number.to_string(), points().map(|_| Some(number)).collect())),
        Just(("x".to_owned(), points().map(|(x, _)| Some(x)).collect())),
        Just(("y".to_owned(), points().map(|(_, y)| Some(y)).collect())),
    ];
    leaf.prop_recursive(3, 16, 3, |inner: BoxedStrategy<Sample>| {
        let operators = prop::sample::select(&["and", "or", "+", "-", "*", "/", "%", "<", ">=", "==", "!=", "&", "|", "^", "<<", ">>", "**"]);
        let unary = |form: &'static str, apply: fn(i64) -> Option<i64>| {
            inner.clone().prop_map(move |(text, values)| (form.replace('_', &text), values.into_iter().map(|value| apply(value?)).collect()))
        };
        prop_oneof![
            6 => (inner.clone(), operators, inner.clone()).prop_map(|(a, operator, b)| {
                (format!("({} {operator} {})", a.0, b.0), a.1.iter().zip(b.1).map(|(&a, b)| apply(operator, a, b)).collect())
            }),
            1 => (inner.clone(), inner.clone(), inner.clone()).prop_map(|(test, a, b)| {
                let values = (0..test.1.len()).map(|at| if test.1[at]? == 0 { b.1[at] } else { a.1[at] });
                (format!("(if {} then {} else {})", test.0, a.0, b.0), values.collect())
            }),
            1 => unary("(-_)", |a| Some(a.saturating_neg())),
            1 => unary("(~_)", |a| Some(!a)),
            1 => unary("(not _)", |a| Some(i64::from(a == 0))),
            1 => unary("abs(_)", |a| Some(a.saturating_abs())),
            1 => unary("min(1, _)", |a| Some(a.min(1))),
            1 => unary("table[_]", |a| TABLE.get(a as usize).copied()),
            1 => unary("array[_]", |a| TABLE.get(a as usize).copied()),
        ]
    })
}

fn rules(body: &str) -> String {
    format!("version = 1\nkind = 'rules'\n{body}")
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_move_is_legal_if_its_value_is_defined_and_in_range((text, values) in samples()) {
        let file = rules(&format!(
            "[constants]\ntable = {TABLE:?}\n[variables]\nx = {{ values = '-3 to 3' }}\ny = {{ values = '0 to 2' }}\n\
             array = {{ values = '-2 to 5', start = {TABLE:?} }}\nout = {{ values = '-6 to 99999' }}\n[[moves]]\nname = 'go'\ndo = 'out = {text}'"
        ));
        let puzzle = match try_open("a.toml", file, &[("start", "any x, y")]) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let may_overflow = error.cause().to_string().contains("past the limit");
                prop_assert!(may_overflow || values.iter().all(Option::is_none), "{} was refused", text);
                return Ok(());
            }
        };
        let mut new = Vec::new();
        for ((x, y), value) in points().zip(values) {
            let moves = puzzle.search().moves(&crate::read_state(&puzzle, &format!("x={x} y={y}")).unwrap());
            let expected = value.filter(|value| (-6..=99_999).contains(value)).map(|value| format!("x={x} y={y} array=5,-2,0 out={value}"));
            prop_assert_eq!(&moves.first().map(|(_, next)| puzzle.write_state(next)), &expected, "{}", text);
            new.extend(expected.filter(|_| value != Some(-6)));
        }
        // The same as one batch.
        let mut layers = Vec::new();
        let listed = puzzle.search().layers_in_order(&Options::default(), &mut |layer| {
            layers.push(layer.map(|words| puzzle.write_state(&words.into())).collect::<Vec<_>>());
            std::ops::ControlFlow::Continue(())
        });
        prop_assert_eq!((listed, layers[1..].concat()), (Ok(()), new), "{}", text);
    }
}

/// Indices that depend on the state, batches, and states of one, a few and many words.
#[test]
fn a_sliding_puzzle_in_rules_agrees_with_the_built_in_one() {
    let built_in = open("tiles:2x4", "", &[("start", "4 1 2 3 0 5 6 7")]);
    for largest in [7, 1_000_000, 2_000_000_000] {
        let file = rules(&format!(
            "goal = 'all(tile[i / 4][i % 4] == (i + 1) % 8 for i in 0 to 7)'\n[constants]\nU = 0\nD = 1\nL = 2\nR = 3\n\
             down = [-1, 1, 0, 0]\nright = [0, 0, -1, 1]\n\
             [variables]\ntile = {{ values = '0 to {largest}', start = [[4, 1, 2, 3], [0, 5, 6, 7]] }}\n\
             r = {{ values = '0 to 1', start = 1 }}\nc = {{ values = '0 to 3' }}\n\
             [[moves]]\nname = '{{way}}'\nfor = {{ way = ['U', 'D', 'L', 'R'] }}\n\
             do = ['tile[r][c] = tile[r + down[way], c + right[way]]', 'tile[r + down[way]][c + right[way]] = 0', \
             'r += down[way]', 'c += right[way]']"
        ));
        let own = open("a.toml", file, &[]);
        assert_eq!((layers(&own), solve(&own)), (layers(&built_in), solve(&built_in)));
        let packed = own.search().census_in(&fewest::Workplace::new("test"), 0, &Options::default());
        assert_eq!(packed.layers, layers(&built_in));
    }
}

#[test]
fn a_goal_is_a_condition_or_a_state_and_dead_ends_are_counted() {
    let file = rules(
        "invariant = 'n != 5'\n[variables]\nn = { values = '0 to 9' }\n[[moves]]\nname = 'add'\nfor = { k = [2, 3] }\ndo = 'n += k'",
    );
    for goal in ["n == 7", "n=7", "7", "6 < n < 8"] {
        assert_eq!(solve(&open("a.toml", &file, &[("goal", goal)])).unwrap(), ["add 2", "add 2", "add 3"]);
    }
    let found = open("a.toml", &file, &[("goal", "7")]).search().census_to_goal(0, &Options::default());
    assert_eq!((found.census.layers, found.dead_ends), (vec![1, 1, 1, 1], Some(4)));
}

#[test]
fn a_goal_leaves_open_the_variables_that_it_does_not_name() {
    let file = "version = 1\nkind = 'Rules'\n[variables]\na = { values = '0 to 3' }\nb = { values = '0 to 3' }\n\
        [[moves]]\nname = 'both'\ndo = ['a += 1', 'b += 1']\n";
    assert_eq!(solve(&open("a.toml", file, &[("goal", "a=2")])).unwrap(), ["both"; 2]);
    assert_eq!(solve(&open("a.toml", file, &[("goal", "a=2 b=0")])), None);
}
