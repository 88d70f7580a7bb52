//! A `repeat` over a row of cells, of which a round computes only those whose neighbours have changed.

use std::collections::BTreeSet;

use fewest::Options;
use fewest_text::joined;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{open, read_state};

const MOVES: usize = 7;
const TURNS: usize = 3;
const TABLE: [i32; 4] = [2, 0, 3, 1];

/// What a cell becomes, from its left neighbour, itself and its right neighbour.
type Rule = (&'static str, fn([i32; 3]) -> i32);

const RULES: [Rule; 8] = [
    ("max(own, left - 1, right - 1)", |[left, own, right]| own.max(left - 1).max(right - 1)),
    ("min(own, left + 1)", |[left, own, _]| own.min(left + 1)),
    ("if own == 1 and (left == 0 or right == 0) then 0 else own", |[left, own, right]| {
        if own == 1 && (left == 0 || right == 0) { 0 } else { own }
    }),
    ("if own == table[right % 4] then right else own", |[_, own, right]| {
        if own == TABLE[right as usize % 4] { right } else { own }
    }),
    ("min(own, (left * 300 + right * 300) / 500)", |[left, own, right]| own.min((left + right) * 300 / 500)),
    // These copy a cell, may leave its range, and may never come to rest.
    ("left", |[left, ..]| left),
    ("if left == right and left > own then own + 2 else own", |[left, own, right]| {
        if left == right && left > own { own + 2 } else { own }
    }),
    ("if left > right then right else own", |[left, own, right]| if left > right { right } else { own }),
];

struct Automaton {
    start: Vec<i32>,
    largest: i32,
    /// Each is a step of the `repeat`, for all cells but those at the ends.
    rules: Vec<Rule>,
    bound: usize,
    /// The cell that each move sets first, and to what.
    writes: [[i32; 2]; MOVES],
}

impl Automaton {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        // Past 64 cells, neighbours share the bit that says that they have changed.
        let length = *[6, 30, 66, 67, 140].choose(rng).unwrap();
        let largest = *[3, 9, 200, 40_000].choose(rng).unwrap();
        let values = [0, 1, 1, 2, 3, largest];
        let steps = rng.random_range(1..=2);
        Self {
            start: (0..length).map(|_| *values.choose(rng).unwrap()).collect(),
            largest,
            rules: RULES.choose_multiple(rng, steps).copied().collect(),
            bound: *[4, length, 2 * length].choose(rng).unwrap(),
            writes: [(); MOVES].map(|()| [rng.random_range(0..length as i32), *values.choose(rng).unwrap()]),
        }
    }

    fn file(&self) -> String {
        let Self { start, largest, bound, writes, .. } = self;
        let step = |(rule, _): &Rule| {
            let value =
                rule.replace("left", "cell[i - 1]").replace("own", "cell[i]").replace("right", "cell[i + 1]");
            format!("'for i in 1 to {}: cell[i] = {value}'", start.len() - 2)
        };
        let steps = joined(self.rules.iter().map(step), ", ");
        let last = MOVES - 1;
        format!(
            "version = 1
            kind = 'rules'
            constants = {{ table = {TABLE:?}, writes = {writes:?} }}
            [variables]
            turn = {{ values = '0 to {TURNS}' }}
            cell = {{ values = '0 to {largest}', start = {start:?} }}
            [[moves]]
            name = 'set'
            for = {{ k = '0 to {last}' }}
            do = ['turn += 1', 'cell[writes[k, 0]] = writes[k, 1]']
            steps = {{ repeat = [{steps}], bound = {bound} }}"
        )
    }

    fn round(&self, cells: &[i32]) -> Option<Vec<i32>> {
        let mut cells = cells.to_vec();
        for (_, rule) in &self.rules {
            let inner: Vec<_> = cells.windows(3).map(|near| rule([near[0], near[1], near[2]])).collect();
            if inner.iter().any(|value| !(0..=self.largest).contains(value)) {
                return None;
            }
            cells[1..=inner.len()].copy_from_slice(&inner);
        }
        Some(cells)
    }

    fn after(&self, cells: &[i32], [place, value]: [i32; 2]) -> Option<Vec<i32>> {
        let mut cells = cells.to_vec();
        cells[place as usize] = value;
        for _ in 0..=self.bound {
            let next = self.round(&cells)?;
            if next == cells {
                return Some(cells);
            }
            cells = next;
        }
        None
    }

    fn successors(&self, cells: &[i32]) -> Vec<Vec<i32>> {
        self.writes.iter().filter_map(|&write| self.after(cells, write)).collect()
    }
}

#[test]
fn a_repeat_ends_as_a_plain_loop_does_for_one_state_and_for_many() {
    let mut with_wide_layer = 0;
    for seed in 0..120 {
        let automaton = Automaton::random(&mut ChaCha8Rng::seed_from_u64(seed));
        let file = automaton.file();
        let puzzle = open("a.toml", &file, &[]);
        let written = |turn: usize, cells: &Vec<i32>| format!("turn={turn} cell={}", joined(cells, ","));

        let mut layer = BTreeSet::from([automaton.start.clone()]);
        let mut deepest = BTreeSet::from([written(0, &automaton.start)]);
        for turn in 1..=TURNS {
            with_wide_layer += usize::from(turn == TURNS && layer.len() > MOVES);
            let mut next_layer = BTreeSet::new();
            for cells in &layer {
                let state = read_state(&puzzle, &written(turn - 1, cells)).unwrap();
                let moves = puzzle.search().moves(&state);
                let found: Vec<_> = moves.iter().map(|(_, next)| puzzle.write_state(next)).collect();
                let expected = automaton.successors(cells);
                let texts: Vec<_> = expected.iter().map(|next| written(turn, next)).collect();
                assert_eq!(found, texts, "{file}");
                next_layer.extend(expected);
            }
            layer = next_layer;
            if !layer.is_empty() {
                deepest = layer.iter().map(|cells| written(turn, cells)).collect();
            }
        }

        let census = puzzle.search().census(deepest.len() + 1, &Options::default());
        let found: BTreeSet<_> = census.deepest.iter().map(|state| puzzle.write_state(state)).collect();
        assert_eq!(found, deepest, "{file}");
    }
    assert!(with_wide_layer > 30, "only {with_wide_layer} had a layer that is expanded as a batch");
}
