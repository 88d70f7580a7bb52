//! Lower bounds and dead ends where there are many ways to a state. Cost is counted in expansions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fewest::{Bound, BoundTables, Engine, Limit, Options, Outcome, Proof, Puzzle, Search, Tier, Undo};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain;

type Place = (usize, usize);

/// From one corner to the opposite one, and not declared as a grid.
struct Maze {
    walls: Vec<Vec<bool>>,
    has_bound: bool,
    has_tables: bool,
    expansions: AtomicU64,
    builds: AtomicU64,
}

impl Maze {
    fn random(side: usize, density: f64, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let is_near_corner = |row: usize, col: usize| row + col < 6 || row + col > 2 * side - 8;
        let mut row =
            |row| (0..side).map(|col| rng.random_bool(density) && !is_near_corner(row, col)).collect();
        let walls = (0..side).map(&mut row).collect();
        Self { walls, has_bound: true, has_tables: false, expansions: 0.into(), builds: 0.into() }
    }

    fn goal(&self) -> Place {
        (self.walls.len() - 1, self.walls.len() - 1)
    }

    fn cost(&self) -> u64 {
        self.expansions.store(0, Relaxed);
        plain::decided(Search::new(self).threads(1).solve());
        self.expansions.load(Relaxed)
    }
}

impl Puzzle for Maze {
    type State = Place;
    type Move = usize;

    fn starts(&self) -> Vec<Place> {
        vec![(0, 0)]
    }
    fn moves(&self, &(row, col): &Place, mut visit: impl FnMut(usize, Place)) {
        self.expansions.fetch_add(1, Relaxed);
        let steps = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        for (label, (row, col)) in steps.into_iter().enumerate() {
            if self.walls.get(row).and_then(|walls| walls.get(col)) == Some(&false) {
                visit(label, (row, col));
            }
        }
    }
    fn is_goal(&self, &place: &Place) -> bool {
        place == self.goal()
    }
    fn goals(&self) -> Option<Vec<Place>> {
        Some(vec![self.goal()])
    }
    fn undo(&self) -> Undo {
        Undo::ByMove
    }
    fn lower_bound(&self, &(row, col): &Place) -> Option<u32> {
        self.has_bound.then(|| (self.goal().0 - row + self.goal().1 - col) as u32)
    }
    fn bound_tables(&self) -> Option<&dyn BoundTables<Place>> {
        self.has_tables.then_some(self)
    }
}

struct TrueDistances(std::collections::HashMap<Place, u32>);

impl Bound<Place> for TrueDistances {
    fn lower_bound(&self, place: &Place) -> u32 {
        self.0.get(place).copied().unwrap_or(u32::MAX)
    }
}

impl BoundTables<Place> for Maze {
    fn tiers(&self) -> Vec<Tier> {
        vec![Tier { effort: 500, bytes: 1 << 30 }]
    }
    fn build(&self, _: usize, _: &Options) -> Result<Box<dyn Bound<Place>>, Limit> {
        self.builds.fetch_add(1, Relaxed);
        let ways = plain::bfs(self, &[self.goal()]).into_iter();
        Ok(Box::new(TrueDistances(ways.map(|(place, way)| (place, way.len() as u32)).collect())))
    }
}

#[test]
fn a_bound_on_a_maze_changes_no_answer_and_costs_little() {
    let mut winners = Vec::new();
    for seed in 0..16 {
        let mut maze = Maze::random(60 + 4 * seed as usize, 0.25 + 0.01 * seed as f64, seed);
        plain::assert_solves(&maze, 1 + seed as usize % 2);
        winners.push(Search::new(&maze).solve().map(|solution| solution.engine));
        let with_bound = maze.cost();
        maze.has_bound = false;
        assert!(with_bound <= 4 * maze.cost() + 10_000, "seed {seed}: {with_bound} against {}", maze.cost());
    }
    assert!(winners.contains(&Outcome::Solved(Engine::AStar)), "{winners:?}");
    assert!(winners.contains(&Outcome::Unsolvable(Proof::Exhausted)), "{winners:?}");
}

#[test]
fn a_good_bound_saves_most_of_the_search() {
    let mut maze = Maze::random(600, 0.1, 1);
    let with_bound = maze.cost();
    maze.has_bound = false;
    assert!(5 * with_bound < maze.cost(), "{with_bound} against {}", maze.cost());
}

#[test]
fn tables_are_built_once_for_many_starts_and_only_if_they_fit() {
    let maze = Maze { has_tables: true, ..Maze::random(100, 0.3, 2) };
    let starts = vec![(0, 0), (0, 1), (1, 0)];
    let expected: Vec<_> = starts.iter().map(|&start| plain::solve(&maze, &[start])).collect();
    for (memory, builds) in [(1 << 29, 0), (1 << 31, 1)] {
        let outcomes = Search::new(&maze).memory(memory).solve_each(starts.clone());
        let moves: Vec<_> =
            outcomes.map(|outcome| plain::decided(outcome).map(|solution| solution.moves)).collect();
        assert_eq!((&moves, maze.builds.load(Relaxed)), (&expected, builds));
    }
}

#[test]
fn dead_ends_are_not_expanded_but_are_counted() {
    let moves = |&n: &u64| [("+3", n + 3), ("*2", n * 2)];
    let endless = fewest::puzzle(|| [3], moves, |&n| n == 100_000).with_dead_ends(|&n| n > 100_000);
    assert_eq!(Search::new(&endless).distance(), Outcome::Unsolvable(Proof::Exhausted));
    assert_eq!(Search::new(&endless).starting_at([200_000]).max_depth(2).census().layers, [1, 2, 4]);
    let bounded = endless.with_lower_bound(|&n| (100_000 / n).checked_ilog2().unwrap_or(0));
    assert_eq!(Search::new(&bounded).distance(), Outcome::Unsolvable(Proof::Exhausted));
}

#[test]
fn closures_can_declare_the_way_back() {
    let moves = |&n: &u64| [("+1", n + 1), ("*2", n * 2)];
    let before = |&n: &u64| [n.checked_sub(1), (n % 2 == 0).then_some(n / 2)].into_iter().flatten();
    let goal = (1 << 40) - 1;
    let puzzle = fewest::puzzle(|| [1], moves, |&n| n == goal).with_goals([goal]).with_predecessors(before);
    assert_eq!(Search::new(&puzzle).solve_plan().engines, [Engine::BothEnds]);
    assert_eq!(Search::new(&puzzle).distance(), Outcome::Solved(78));
}

#[test]
fn under_a_depth_limit_a_bound_proves_no_more_and_no_less_than_the_plain_search() {
    let mut statuses = std::collections::BTreeSet::new();
    for (seed, depth) in (0..12).zip([20, 60, 90, 500].into_iter().cycle()) {
        let bounded = Maze::random(40, 0.42, seed);
        let plain = Maze { has_bound: false, ..Maze::random(40, 0.42, seed) };
        let [bounded, plain] =
            [bounded, plain].map(|maze| match Search::new(&maze).max_depth(depth).distance() {
                Outcome::Solved(_) => "solved",
                Outcome::Unsolvable(_) => "unsolvable",
                Outcome::Limit { .. } => "stopped",
            });
        assert_eq!(bounded, plain, "seed {seed}");
        statuses.insert(plain);
    }
    assert!(statuses.contains("unsolvable") && statuses.contains("stopped"), "{statuses:?}");
}
