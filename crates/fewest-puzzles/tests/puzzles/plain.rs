//! A textbook search, and boards as characters, to check the real ones against.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;

use fewest::{Engine, Options};
use fewest_puzzles::{AnyPuzzle, AnySearch};
use rand::SeedableRng;
use rand::seq::SliceRandom;

pub type Place = (i32, i32);
/// Up, down, left and right.
pub const STEPS: [Place; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The size of each layer, and the depth of the nearest goal.
pub fn search<S: Clone + Eq + Hash>(
    start: S,
    next: impl Fn(&S) -> Vec<S>,
    is_goal: impl Fn(&S) -> bool,
) -> (Vec<u64>, Option<usize>) {
    let (mut layers, mut nearest) = (Vec::new(), None);
    let mut reached = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, depth)) = queue.pop_front() {
        layers.resize(depth + 1, 0);
        layers[depth] += 1;
        nearest = nearest.or(is_goal(&state).then_some(depth));
        let new = next(&state).into_iter().filter(|next| reached.insert(next.clone()));
        queue.extend(new.map(|next| (next, depth + 1)));
    }
    (layers, nearest)
}

/// Compares the searches with what is proved, and those without, with each other and with [`search`]. Returns the
/// engines of the former: that of a solution if there is one, and that of the census.
#[track_caller]
pub fn assert_analysis_changes_nothing(puzzle: &AnyPuzzle, file: &str) -> (Option<Engine>, Engine) {
    let options = Options::default();
    let answers = |search: &dyn AnySearch| {
        let census = search.census(2, &options);
        let deepest: Vec<_> = census.deepest.iter().map(|state| puzzle.write_state(state)).collect();
        let route = search.solve(None, &options).into_result().unwrap();
        let solutions = search.solver(1, false, &options).solve_all(None).solved();
        let to_goal = search.census_to_goal(0, &options);
        let engines = (route.as_ref().map(|route| route.engine), census.engine);
        let first = route.map(|route| (puzzle.write_state(&route.start), route.moves));
        let count = solutions.map(|solutions| solutions.count().unwrap());
        (engines, (census.layers, first, deepest, count, to_goal.census.layers, to_goal.dead_ends))
    };
    let written = puzzle.search();
    let (engines, found) = answers(puzzle.fastest());
    assert_eq!(found, answers(written).1, "{file}");
    if let [start] = &written.first_starts(2)[..] {
        let next = |key: &Vec<u8>| {
            written.moves(&written.with_key(key)).iter().map(|(_, next)| written.key(next)).collect()
        };
        let expected = search(written.key(start), next, |key| written.is_goal(&written.with_key(key)));
        assert_eq!((found.0, found.1.map(|(_, moves)| moves.len())), expected, "{file}");
    }
    engines
}

pub fn plus(place: Place, step: Place) -> Place {
    (place.0 + step.0, place.1 + step.1)
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(pub Vec<Vec<u8>>);

impl Board {
    /// `marks` in a seeded order, in rows of `cols`.
    pub fn shuffled(marks: &str, cols: usize, seed: u64) -> Self {
        let mut cells = marks.as_bytes().to_vec();
        cells.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
        Self(cells.chunks(cols).map(<[u8]>::to_vec).collect())
    }

    pub fn walled(self) -> Self {
        let wall = vec![b'#'; self.0[0].len() + 2];
        let rows = self.0.into_iter().map(|row| [b"#", &row[..], b"#"].concat());
        Self([wall.clone()].into_iter().chain(rows).chain([wall]).collect())
    }

    /// `?` off the board.
    pub fn at(&self, (row, col): Place) -> u8 {
        *self.0.get(row as usize).and_then(|line| line.get(col as usize)).unwrap_or(&b'?')
    }

    pub fn set(&mut self, (row, col): Place, mark: u8) {
        self.0[row as usize][col as usize] = mark;
    }

    pub fn all(&self, marks: &str) -> Vec<Place> {
        let places =
            (0..).zip(&self.0).flat_map(|(row, line)| (0..line.len() as i32).map(move |col| (row, col)));
        places.filter(|&place| marks.as_bytes().contains(&self.at(place))).collect()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect()
    }
}

/// A step of Sokoban: the player and the sorted boxes after it.
pub fn shove(
    board: &Board,
    (player, boxes): &(Place, Vec<Place>),
    step: Place,
) -> Option<(Place, Vec<Place>)> {
    let (to, mut boxes) = (plus(*player, step), boxes.clone());
    if let Some(index) = boxes.iter().position(|&other| other == to) {
        let beyond = plus(to, step);
        if board.at(beyond) == b'#' || boxes.contains(&beyond) {
            return None;
        }
        boxes[index] = beyond;
        boxes.sort_unstable();
    }
    (board.at(to) != b'#').then_some((to, boxes))
}

pub fn sokoban_by_steps(board: &Board) -> (Vec<u64>, Option<usize>) {
    let next = |state: &_| STEPS.iter().filter_map(|&step| shove(board, state, step)).collect();
    let targets = board.all(".*+");
    search((board.all("@+")[0], board.all("$*")), next, |(_, boxes)| *boxes == targets)
}
