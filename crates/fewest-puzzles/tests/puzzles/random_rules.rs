//! Random programs with arrays, steps and things, against a plain evaluator.

use std::collections::HashSet;

use fewest_puzzles::text::joined;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain::search;
use crate::{layers, length, try_open};

const THINGS: usize = 3;
const LARGEST: i32 = 3;
const TABLE: [i32; 4] = [0, 2, 0, 1];
const ROUNDS: usize = 2;

/// `at` has a value for each thing, and `row` is a plain array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    at: [i32; THINGS],
    row: [i32; 2],
}

enum Expression {
    Number(i32),
    /// Of the thing with this number among those that have names.
    At(usize),
    Row(Box<Self>),
    Table(Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    If(Box<[Self; 3]>),
    /// A function over a loop that names one more thing.
    OverThings(&'static str, Box<Self>),
    /// A function of `at` or `row` under an operator, item by item, as in `all(at == 2)`.
    OverItems {
        function: &'static str,
        array: &'static str,
        operator: &'static str,
        left: Box<Self>,
    },
}

/// To an item of `row`, or else to the `at` of the move's own thing.
struct Assignment {
    index: Option<Expression>,
    value: Expression,
}

struct Move {
    when: Expression,
    first: Assignment,
    step: Option<Assignment>,
    is_repeated: bool,
}

fn operate(operator: &str, a: i32, b: i32) -> Option<i32> {
    Some(match operator {
        "+" => a + b,
        "-" => a - b,
        "/" => (b != 0).then(|| (f64::from(a) / f64::from(b)).floor() as i32)?,
        "==" => (a == b).into(),
        _ => (a < b).into(),
    })
}

/// As docs/puzzle-files.md has it. `None` is a value that has gone wrong.
fn aggregate(function: &str, items: &[Option<i32>]) -> Option<i32> {
    let sound = || items.iter().copied().collect::<Option<Vec<_>>>();
    match function {
        "any" if items.iter().flatten().any(|&item| item != 0) => Some(1),
        "all" if items.contains(&Some(0)) => Some(0),
        "any" | "all" => sound().map(|_| (function == "all").into()),
        "count" => Some(sound()?.iter().filter(|&&item| item != 0).count() as i32),
        _ => sound()?.into_iter().max(),
    }
}

impl Expression {
    fn random(depth: u32, things: usize, rng: &mut ChaCha8Rng) -> Self {
        let function = *["any", "all", "any", "all", "count", "max"].choose(rng).unwrap();
        let operator = *["+", "-", "/", "==", "<"].choose(rng).unwrap();
        let array = *["at", "row"].choose(rng).unwrap();
        let logical = *["and", "or"].choose(rng).unwrap();
        let kind = rng.random_range(if depth == 0 { 0..3 } else { 2..12 });
        let number = rng.random_range(0..=LARGEST);
        let mut inner = |things| Self::random(depth - 1, things, rng);
        match kind {
            0 => Self::Number(number),
            1 | 2 if things == 0 => Self::Row(Self::Number(number % 2).into()),
            1 | 2 => Self::At(number as usize % things),
            3 => Self::Row(inner(things).into()),
            4 => Self::Table(Self::Binary("+", [inner(things), Self::Number(1)].into()).into()),
            5 | 6 => Self::Binary(operator, [inner(things), inner(things)].into()),
            7 => Self::Binary(logical, [inner(things), inner(things)].into()),
            8 => Self::If([inner(things), inner(things), inner(things)].into()),
            9 => Self::OverItems { function, array, operator, left: inner(things).into() },
            _ => Self::OverThings(function, inner(things + 1).into()),
        }
    }

    fn text(&self, things: usize) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::At(thing) => format!("at[t{thing}]"),
            Self::Row(index) => format!("row[{}]", index.text(things)),
            Self::Table(index) => format!("table[{}]", index.text(things)),
            Self::Binary(operator, sides) => {
                format!("({} {operator} {})", sides[0].text(things), sides[1].text(things))
            }
            Self::If(parts) => {
                let [condition, a, b] = parts.each_ref().map(|part| part.text(things));
                format!("(if {condition} then {a} else {b})")
            }
            Self::OverThings(function, body) => {
                format!("{function}({} for t{things} in at)", body.text(things + 1))
            }
            Self::OverItems { function, array, operator, left } => {
                format!("{function}({} {operator} {array})", left.text(things))
            }
        }
    }

    fn value(&self, state: &State, things: &[usize]) -> Option<i32> {
        let value = |inner: &Self| inner.value(state, things);
        match self {
            Self::Number(number) => Some(*number),
            Self::At(thing) => Some(state.at[things[*thing]]),
            Self::Row(index) => state.row.get(value(index)? as usize).copied(),
            Self::Table(index) => TABLE.get(value(index)? as usize).copied(),
            Self::Binary("and", sides) => Some((value(&sides[0])? != 0 && value(&sides[1])? != 0).into()),
            Self::Binary("or", sides) => Some((value(&sides[0])? != 0 || value(&sides[1])? != 0).into()),
            Self::Binary(operator, sides) => operate(operator, value(&sides[0])?, value(&sides[1])?),
            Self::If(parts) => value(&parts[if value(&parts[0])? == 0 { 2 } else { 1 }]),
            Self::OverThings(function, body) => {
                let of_thing = |thing| body.value(state, &[things, &[thing]].concat());
                aggregate(function, &(0..THINGS).map(of_thing).collect::<Vec<_>>())
            }
            Self::OverItems { function, array, operator, left } => {
                let items = if *array == "at" { &state.at[..] } else { &state.row };
                aggregate(
                    function,
                    &items.iter().map(|&item| operate(operator, value(left)?, item)).collect::<Vec<_>>(),
                )
            }
        }
    }

    fn holds(&self, state: &State, things: &[usize]) -> bool {
        self.value(state, things).is_some_and(|value| value != 0)
    }
}

impl Assignment {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let index = rng.random_bool(0.4).then(|| Expression::random(1, 1, rng));
        Self { index, value: Expression::random(2, 1, rng) }
    }

    fn text(&self) -> String {
        let target =
            self.index.as_ref().map_or("at[t0]".to_owned(), |index| format!("row[{}]", index.text(1)));
        format!("'{target} = {}'", self.value.text(1))
    }

    fn after(&self, mut state: State, thing: usize) -> Option<State> {
        let value = self.value.value(&state, &[thing]).filter(|value| (0..=LARGEST).contains(value))?;
        match &self.index {
            Some(index) => {
                let index = index.value(&state, &[thing])?;
                *state.row.get_mut(index as usize)? = value;
            }
            None => state.at[thing] = value,
        }
        Some(state)
    }
}

impl Move {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let step = rng.random_bool(0.5).then(|| Assignment::random(rng));
        Self {
            when: Expression::random(2, 1, rng),
            first: Assignment::random(rng),
            step,
            is_repeated: rng.random(),
        }
    }

    fn text(&self, number: usize) -> String {
        let steps = match &self.step {
            Some(step) if self.is_repeated => format!("{{ repeat = {}, bound = {ROUNDS} }}", step.text()),
            step => format!("[{}]", step.as_ref().map(Assignment::text).unwrap_or_default()),
        };
        let (when, first) = (self.when.text(1), self.first.text());
        format!(
            "[[moves]]\nname = 'm{number}'\nfor = {{ t0 = 'at' }}\nwhen = '{when}'\ndo = {first}\nsteps = {steps}\n"
        )
    }

    fn after(&self, state: State, thing: usize) -> Option<State> {
        let mut state = self.first.after(state, thing).filter(|_| self.when.holds(&state, &[thing]))?;
        let Some(step) = &self.step else { return Some(state) };
        if !self.is_repeated {
            return step.after(state, thing);
        }
        for _ in 0..=ROUNDS {
            let next = step.after(state, thing)?;
            if next == state {
                return Some(state);
            }
            state = next;
        }
        None
    }
}

#[test]
fn they_do_what_a_plain_evaluator_does_with_and_without_interchangeable() {
    let (mut compared, mut deep) = (0, 0);
    for seed in 0..1200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let start = State { at: [(); THINGS].map(|()| rng.random_range(0..=LARGEST)), row: [1, 0] };
        let goal = Expression::random(3, 0, rng);
        let moves: Vec<_> = (0..4).map(|_| Move::random(rng)).collect();
        let file = |interchangeable: &str| {
            format!(
                "version = 1\nkind = 'rules'\n{interchangeable}\ngoal = '{}'\nconstants = {{ table = {TABLE:?} }}\n[variables]\n\
                 at = {{ values = '0 to {LARGEST}', start = {:?} }}\nrow = {{ values = '0 to {LARGEST}', start = {:?} }}\n{}",
                goal.text(0),
                start.at,
                start.row,
                joined(moves.iter().enumerate().map(|(number, each)| each.text(number)), "")
            )
        };
        let next = |&state: &State| -> Vec<_> {
            moves
                .iter()
                .flat_map(|each| (0..THINGS).filter_map(move |thing| each.after(state, thing)))
                .collect()
        };
        let sorted = |mut state: State| {
            state.at.sort_unstable();
            state
        };
        let is_goal = |state: &State| goal.holds(state, &[]);
        let distinct = search(start, next, is_goal);
        let alike = search(sorted(start), |state| next(state).into_iter().map(sorted).collect(), is_goal);
        assert_eq!(alike.1, distinct.1);

        let mut refusals = HashSet::new();
        for (file, expected) in [(file(""), &distinct), (file("interchangeable = 'at'"), &alike)] {
            match try_open("a.toml", &file, &[]) {
                Ok(puzzle) => {
                    assert_eq!(&(layers(&puzzle), length(&puzzle)), expected, "{file}");
                }
                Err(error) => {
                    let cause = error.cause().to_string();
                    assert!(
                        cause.contains("always indexes") || cause.contains("out of the bounds"),
                        "{error}"
                    );
                    refusals.insert(file);
                }
            }
        }
        assert_ne!(refusals.len(), 1, "{refusals:?}");
        compared += usize::from(refusals.is_empty());
        deep += usize::from(refusals.is_empty() && distinct.1.is_some_and(|length| length > 0));
    }
    assert!(compared > 500 && deep > 30, "{compared} were compared, and {deep} needed moves");
}
