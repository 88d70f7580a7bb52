//! Tables of every size against the true distances, and IDA* against the plain search, on random puzzles.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bundle::Bundle;
use super::tree::StickerTree;
use crate::engine::goal_search::{Advance, Found, GoalSearch, Want, Way};
use crate::engine::idastar::search::IdaStar;
use crate::group::permutation::{Permutation, inverse, moved};
use crate::heuristic::maximum::{Heuristics, Tables};
use crate::heuristic::projection::goals::DueTables;
use crate::heuristic::projection::growth::DueTable;
use crate::runtime::budget::Budget;
use crate::{Options, Puzzle, Simd, Stickers, Undo};

type State = Vec<u16>;

const PIECES: usize = 6;

/// Pieces with two sides, under moves that are images of each other round a ring.
struct Coins {
    generators: Vec<Permutation>,
    goals: Vec<State>,
    /// Whether the pieces of the first colours are stuck together, as under `Block`.
    has_block: bool,
}

impl Coins {
    /// Each of the seed's low bits turns on one difficulty.
    fn random(seed: u64) -> Self {
        let [has_inverses, has_alike, has_open_goal, has_block, has_far_goal] =
            [0, 1, 2, 3, 4].map(|bit| seed >> bit & 1 == 1);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut slots: Vec<_> = (0..PIECES).collect();
        slots[..PIECES - 1].shuffle(&mut rng);
        let flips: Vec<_> = (0..PIECES).map(|slot| usize::from(slot < PIECES - 1 && rng.random())).collect();
        let shifted = |shift: usize| -> Permutation {
            let source = |point: usize| {
                let slot = (point / 2 + PIECES - shift) % PIECES;
                (2 * ((slots[slot] + shift) % PIECES) + ((point % 2) ^ flips[slot])) as u16
            };
            (0..2 * PIECES).map(source).collect()
        };
        let mut generators: Vec<_> = [0, 2, 4].map(shifted).into();
        if has_inverses {
            generators.extend(generators.clone().iter().map(|generator| inverse(generator)));
        }
        let last = if has_alike { PIECES - 2 } else { PIECES - 1 };
        let mut goals: Vec<State> =
            vec![(0..2 * PIECES).map(|point| (2 * last.min(point / 2) + point % 2) as u16).collect()];
        if has_open_goal {
            // The fourth piece may lie either way up, or change places with the third.
            goals.extend([goals[0].clone(), goals[0].clone()]);
            goals[1].swap(6, 7);
            goals[2][4..8].rotate_left(2);
        }
        if has_far_goal {
            goals.push(
                generators[..3].iter().fold(goals[0].clone(), |state, generator| moved(&state, generator)),
            );
        }
        Self { generators, goals, has_block }
    }

    /// The textbook search, backwards.
    fn distances(&self) -> HashMap<State, usize> {
        let mut distances: HashMap<_, _> = self.goals.iter().map(|goal| (goal.clone(), 0)).collect();
        let mut queue = VecDeque::from(self.goals.clone());
        while let Some(state) = queue.pop_front() {
            let distance = distances[&state] + 1;
            self.predecessors(&state, |before| {
                distances.entry(before).or_insert_with_key(|before| {
                    queue.push_back(before.clone());
                    distance
                });
            });
        }
        distances
    }
}

impl Puzzle for Coins {
    type State = State;
    type Move = usize;

    fn starts(&self) -> Vec<State> {
        self.goals[..1].to_vec()
    }
    fn moves(&self, state: &State, mut visit: impl FnMut(usize, State)) {
        for number in (0..self.generators.len()).filter(|&number| self.allows(state, number)) {
            visit(number, moved(state, &self.generators[number]));
        }
    }
    fn is_goal(&self, state: &State) -> bool {
        self.goals.contains(state)
    }
    fn goals(&self) -> Option<Vec<State>> {
        Some(self.goals.clone())
    }
    fn undo(&self) -> Undo {
        Undo::ByPredecessors
    }
    fn predecessors(&self, state: &State, mut visit: impl FnMut(State)) {
        for number in (0..self.generators.len()).filter(|&number| self.allows(state, number)) {
            visit(moved(state, &inverse(&self.generators[number])));
        }
    }
    fn stickers(&self) -> Option<&dyn Stickers<State>> {
        Some(self)
    }
}

impl Stickers<State> for Coins {
    fn generators(&self) -> Vec<Permutation> {
        self.generators.clone()
    }
    fn has_guards(&self) -> bool {
        self.has_block
    }
    fn allows(&self, state: &State, generator: usize) -> bool {
        let moves = |colour: u16| {
            state
                .iter()
                .zip(&self.generators[generator])
                .zip(0..)
                .any(|((&own, &source), point)| own == colour && source != point)
        };
        !self.has_block || moves(0) == moves(2)
    }
    fn colours_of(&self, state: &State) -> State {
        state.clone()
    }
    fn state_of(&self, colours: &[u16]) -> State {
        colours.to_vec()
    }
}

pub(super) fn run<'a, P: Puzzle>(
    starts: &[P::State],
    want: Want,
    heuristics: &Heuristics<'a, P>,
    budget: &Arc<Budget>,
) -> Option<Found<'a, P::State>> {
    let mut search = IdaStar::new(StickerTree::new(heuristics.puzzle, starts, want), 0, budget);
    loop {
        if let Advance::Done(found) = search.step(heuristics, 1000).unwrap() {
            return found;
        }
    }
}

fn assert_solves(
    puzzle: &Coins,
    starts: &[State],
    distances: &HashMap<State, usize>,
    heuristics: &Heuristics<'_, Coins>,
    budget: &Arc<Budget>,
) {
    let start = starts.iter().min_by_key(|&start| distances[start]).unwrap();
    // Each state of the first solution, with all its successors.
    let mut expected = vec![(start.clone(), Vec::new())];
    while let Some((state, successors)) = expected.last_mut().filter(|(state, _)| !puzzle.is_goal(state)) {
        puzzle.moves(state, |_, next| successors.push(next));
        let next = successors
            .iter()
            .find(|&next| distances.get(next) == Some(&(distances[state] - 1)))
            .unwrap()
            .clone();
        expected.push((next, Vec::new()));
    }
    let Way::Begun { trail, .. } = run(starts, Want::First, heuristics, budget).unwrap().way else {
        panic!()
    };
    assert!(trail.iter().eq(expected.iter().map(|(state, _)| state)));
    let Way::Guided { leads_on, starts: nearest } = run(starts, Want::Every, heuristics, budget).unwrap().way
    else {
        panic!()
    };
    assert!(nearest.iter().eq(starts.iter().filter(|&other| distances[other] == distances[start])));
    for (steps, (_, successors)) in (1..).zip(&expected) {
        for next in successors {
            assert_eq!(leads_on(next, steps), distances.get(next) == Some(&(distances[start] - steps)));
        }
    }
}

#[test]
fn no_table_overestimates_and_the_first_solution_is_found() {
    /// Farther starts take long under the weakest tables.
    const FARTHEST_START: usize = 9;
    let (mut projected, mut symmetric, mut exact, mut inverted, mut split) = (0, 0, 0, 0, 0);
    for seed in 0..32 {
        let puzzle = Coins::random(seed);
        let distances = puzzle.distances();
        let mut states: Vec<_> = distances.keys().cloned().collect();
        states.sort();
        let instruction_sets = Simd::available();
        let simd = Some(instruction_sets[seed as usize % instruction_sets.len()]);
        let budget =
            Budget::start(&Options { simd, threads: Some(1 + seed as usize % 3), ..Options::default() });
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut heuristics = Heuristics { puzzle: &puzzle, tables: Tables::default() };
        for bytes in [Some(400), Some(1000), Some(2000), None] {
            let tables = heuristics.tables.projections.analyse(&puzzle, &budget).unwrap();
            let sets = tables.targets.iter().map(|&(_, set)| set + 1).max().unwrap();
            let due = (0..sets).map(|set| (set, bytes.map_or(DueTable::Whole(0), DueTable::Projection)));
            tables.build(&DueTables(due.collect()), &budget).unwrap();
            let projections = tables.projections(0);
            for state in states.choose_multiple(&mut rng, 500) {
                let bound = Bundle::root(0, state, &puzzle, tables).bound().unwrap();
                assert!(bound <= distances[state], "seed {seed}");
                assert!(bound == distances[state] || !tables.is_exact(), "seed {seed}");
            }
            projected += usize::from(!projections.probes.is_empty() && !projections.has_whole_table());
            symmetric += usize::from(projections.probes.len() > 2);
            exact += usize::from(tables.is_exact());
            inverted += usize::from(projections.inverses.is_some());
            split += usize::from(tables.targets.len() > 1);
            let near: Vec<_> = states.iter().filter(|&state| distances[state] <= FARTHEST_START).collect();
            for count in [1, 1, 1, 4] {
                let starts: Vec<_> =
                    near.choose_multiple(&mut rng, count).map(|&start| start.clone()).collect();
                assert_solves(&puzzle, &starts, &distances, &heuristics, &budget);
            }
        }
    }
    assert!(projected >= 20 && symmetric >= 5 && exact >= 4, "{projected}, {symmetric} and {exact}");
    assert!(inverted >= 2 && split >= 20, "{inverted} and {split}");
}

#[test]
fn a_table_proves_that_a_start_outside_it_is_unsolvable() {
    let mut proofs = 0;
    for seed in (1..400).step_by(32) {
        let puzzle = Coins::random(seed);
        let distances = puzzle.distances();
        let budget = Budget::start(&Options::default());
        let mut heuristics = Heuristics { puzzle: &puzzle, tables: Tables::default() };
        heuristics
            .tables
            .projections
            .analyse(&puzzle, &budget)
            .unwrap()
            .build(&DueTables(vec![(0, DueTable::Whole(0))]), &budget)
            .unwrap();
        for (first, second) in [(0, 1), (0, 2), (3, 11)] {
            let mut start = puzzle.goals[0].clone();
            start.swap(first, second);
            let found = run(std::slice::from_ref(&start), Want::First, &heuristics, &budget);
            assert_eq!(
                found.map(|found| found.length as usize),
                distances.get(&start).copied(),
                "seed {seed}"
            );
            proofs += usize::from(!distances.contains_key(&start));
        }
    }
    assert!(proofs > 26, "{proofs}");
}
