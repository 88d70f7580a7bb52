//! Random graphs, with every mix of hints.

use fewest::{Engine, Narrowed, Puzzle, Rank, Search, Undo};
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain;

struct Graph {
    arrows: Vec<Vec<u32>>,
    reversed: Vec<Vec<u32>>,
    starts: Vec<u32>,
    goals: Vec<u32>,
    undo: Undo,
    is_ranked: bool,
    /// True distances to a goal, from which a lower bound is made.
    distances: Option<Vec<Option<u32>>>,
    quarters: u32,
}

impl Graph {
    fn random(nodes: u32, seed: u64, undo: Undo) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut arrows, mut reversed) = (vec![vec![]; nodes as usize], vec![vec![]; nodes as usize]);
        for _ in 0..nodes * rng.random_range(2..7) / 2 {
            let (from, to) = (rng.random_range(0..nodes), rng.random_range(0..nodes));
            for (from, to) in
                [(from, to), (to, from)].into_iter().take(if undo == Undo::ByMove { 2 } else { 1 })
            {
                arrows[from as usize].push(to);
                reversed[to as usize].push(from);
            }
        }
        let [starts, goals] =
            [(); 2].map(|()| (0..rng.random_range(1..4)).map(|_| rng.random_range(0..nodes)).collect());
        Self { arrows, reversed, starts, goals, undo, is_ranked: false, distances: None, quarters: 0 }
    }

    /// The bound is this many quarters of the distance, less a little that makes it inconsistent.
    fn with_lower_bound(self, quarters: u32) -> Self {
        let backward = fewest::puzzle(
            Vec::new,
            |&n: &u32| self.reversed[n as usize].iter().map(|&n| ((), n)),
            |_| false,
        );
        let mut distances = vec![None; self.arrows.len()];
        for (node, way) in plain::bfs(&backward, &self.goals) {
            distances[node as usize] = Some(way.len() as u32);
        }
        drop(backward);
        Self { distances: Some(distances), quarters, ..self }
    }
}

impl Puzzle for Graph {
    type State = u32;
    type Move = usize;

    fn starts(&self) -> Vec<u32> {
        self.starts.clone()
    }
    fn moves(&self, &node: &u32, mut visit: impl FnMut(usize, u32)) {
        self.arrows[node as usize].iter().enumerate().for_each(|(label, &next)| visit(label, next));
    }
    fn is_goal(&self, node: &u32) -> bool {
        self.goals.contains(node)
    }
    fn goals(&self) -> Option<Vec<u32>> {
        Some(self.goals.clone())
    }
    fn undo(&self) -> Undo {
        self.undo
    }
    fn predecessors(&self, &node: &u32, visit: impl FnMut(u32)) {
        self.reversed[node as usize].iter().copied().for_each(visit);
    }
    fn is_dead_end(&self, &node: &u32) -> bool {
        node % 3 == 0 && self.distances.as_ref().is_some_and(|distances| distances[node as usize].is_none())
    }
    fn lower_bound(&self, &node: &u32) -> Option<u32> {
        Some(
            self.distances.as_ref()?[node as usize]
                .map_or(9, |distance| (distance * self.quarters / 4).saturating_sub(node % 2)),
        )
    }
    fn ranking(&self) -> Option<&dyn Rank<u32>> {
        self.is_ranked.then_some(self)
    }
}

impl Rank<u32> for Graph {
    fn ranks(&self) -> u64 {
        self.arrows.len() as u64 * 7
    }
    fn rank(&self, &node: &u32) -> u64 {
        node as u64 * 7
    }
    fn unrank(&self, rank: u64) -> u32 {
        (rank / 7) as u32
    }
}

fn any_undo() -> impl Strategy<Value = Undo> {
    prop::sample::select(&[Undo::Unknown, Undo::ByPredecessors, Undo::ByMove])
}

proptest! {
    #![proptest_config(plain::seeded(300))]

    #[test]
    fn small_graphs(nodes in 1..60_u32, seed: u64, undo in any_undo()) {
        let graph = Graph::random(nodes, seed, undo);
        plain::assert_solves(&graph, 1);
        plain::assert_counts(&graph, &Search::new(&graph));
        plain::assert_counts_to_goal(&graph);
        plain::assert_shares_tables(&graph, &(0..nodes).collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(plain::seeded(16))]

    #[test]
    fn wide_graphs(seed: u64, undo in any_undo(), threads in 1..4_usize, is_ranked: bool) {
        let graph = Graph { is_ranked, ..Graph::random(60_000, seed, undo) };
        plain::assert_solves(&graph, threads);
        plain::assert_shares_tables(&graph, &[1, 2, 3]);
        let search = Search::new(&graph).threads(threads);
        let engine = plain::assert_counts(&graph, &search);
        prop_assert_eq!(engine == Engine::Ranked, is_ranked && search.census().total() > 1000);
    }
}

#[test]
fn a_bound_changes_no_answer_whichever_engine_wins() {
    let mut winners = std::collections::HashSet::new();
    // The hash table alone wins only with no way back, a bound of 0 and a long solution, as the last seed has.
    for seed in (0..36).chain([156]) {
        let undo = [Undo::Unknown, Undo::ByPredecessors, Undo::ByMove][seed as usize % 3];
        let graph = Graph::random(60_000, seed, undo).with_lower_bound(seed as u32 % 4);
        plain::assert_solves(&graph, 1 + seed as usize / 3 % 3);
        plain::assert_shares_tables(&graph, &[1, 2, 3]);
        winners.extend(Search::new(&graph).solve().solved().map(|solution| solution.engine));
    }
    assert!(
        [Engine::IdaStar, Engine::BothEnds, Engine::Hashed].iter().all(|engine| winners.contains(engine)),
        "{winners:?}"
    );
}

/// The bound is a quarter of the distance.
#[test]
fn ida_star_often_wins_where_there_is_no_way_back() {
    let mut wins = 0;
    for seed in 0..16 {
        let graph = Graph::random(60_000, seed, Undo::Unknown).with_lower_bound(1);
        let solution = Search::new(&graph).solve().solved();
        wins += usize::from(solution.as_ref().is_some_and(|solution| solution.engine == Engine::IdaStar));
        assert_eq!(solution.map(|solution| solution.moves), plain::solve(&graph, &graph.starts));
    }
    assert!(wins >= 4, "{wins}");
}

#[test]
fn fewer_moves_keep_the_bound_and_the_way_back() {
    for seed in 0..60 {
        let undo = [Undo::ByPredecessors, Undo::ByMove][seed as usize % 2];
        let graph = Narrowed::new(Graph::random(300, seed, undo).with_lower_bound(3), |&label| label != 1);
        assert!(graph.lower_bound(&0).is_some() && graph.undo() == Undo::ByPredecessors);
        plain::assert_solves(&graph, 1);
        plain::assert_counts(&graph, &Search::new(&graph));
        plain::assert_solves(&Narrowed::new(Graph::random(300, seed, undo), |&label| label != 1), 1);
    }
}

#[test]
fn the_shortcuts_meet_states_as_a_queue_does() {
    for (nodes, seed) in (0..40).map(|seed| (50, seed)).chain((0..6).map(|seed| (60_000, seed))) {
        let graph = Graph::random(nodes, seed, Undo::Unknown);
        let start = graph.starts[0];
        let successors = |&node: &u32| graph.arrows[node as usize].iter().copied();
        let expected = plain::bfs(&graph, &[start]);
        let distances: Vec<_> = expected.iter().map(|(node, way)| (*node, way.len())).collect();
        assert_eq!(fewest::reach(start, successors).collect::<Vec<_>>(), distances);

        let (farthest, way) = expected.last().unwrap();
        let mut path = vec![start];
        for &label in way {
            path.push(graph.arrows[path[path.len() - 1] as usize][label]);
        }
        assert_eq!(fewest::bfs(start, successors, |node| node == farthest), Some(path));
        assert_eq!(fewest::bfs(start, successors, |_| false), None);
    }
}

#[test]
fn a_map_knows_the_way_to_every_state() {
    let graph = Graph::random(3000, 5, Undo::ByMove);
    let map = Search::new(&graph).map().unwrap();
    let expected = plain::bfs(&graph, &graph.starts);
    assert_eq!(map.states().len(), expected.len());
    for (index, (state, way)) in expected.into_iter().enumerate() {
        assert_eq!(
            map.parent(index).map(|parent| map.way_to(parent).moves),
            way.split_last().map(|(_, before)| before.to_vec())
        );
        assert_eq!(
            (map.index_of(&state), map.depth(index), map.way_to(index).moves),
            (Some(index), way.len(), way)
        );
    }
}
