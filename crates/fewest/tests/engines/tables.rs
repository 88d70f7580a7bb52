//! Tables as a user meets them: earned by a search, kept in a folder, and asked for distances.

use std::path::Path;

use fewest::{Engine, Outcome, Permutations, Puzzle, Search, Undo};

use crate::plain;

/// A square board whose rows and columns turn both ways.
pub fn loopover(side: u16) -> Permutations {
    let cells = || 0..side * side;
    let mut generators = Vec::new();
    for (line, by) in (0..side).flat_map(|line| [(line, 1), (line, side - 1)]) {
        generators.push(
            cells()
                .map(|cell| if cell / side == line { line * side + (cell + by) % side } else { cell })
                .collect(),
        );
        generators.push(
            cells()
                .map(|cell| if cell % side == line { (cell + by * side) % (side * side) } else { cell })
                .collect(),
        );
    }
    Permutations::new(generators, cells().collect()).unwrap()
}

pub fn scrambled(puzzle: &Permutations, moves: &[usize]) -> Vec<u16> {
    let mut state = puzzle.starts().remove(0);
    for &wanted in moves {
        puzzle.moves(&state.clone(), |number, next| {
            if number == wanted {
                state = next;
            }
        });
    }
    state
}

/// The same puzzle, without the view that tables need.
pub struct Opaque<'a>(pub &'a Permutations);

impl Puzzle for Opaque<'_> {
    type State = Vec<u16>;
    type Move = usize;

    fn starts(&self) -> Vec<Vec<u16>> {
        self.0.starts()
    }
    fn moves(&self, state: &Vec<u16>, visit: impl FnMut(usize, Vec<u16>)) {
        self.0.moves(state, visit);
    }
    fn is_goal(&self, state: &Vec<u16>) -> bool {
        self.0.is_goal(state)
    }
    fn goals(&self) -> Option<Vec<Vec<u16>>> {
        self.0.goals()
    }
    fn undo(&self) -> Undo {
        Undo::ByMove
    }
}

const DEEP: [usize; 11] = [0, 5, 10, 3, 12, 9, 4, 15, 2, 7, 8];

#[test]
fn a_deep_start_earns_tables_and_gets_the_same_answer_in_any_memory() {
    let puzzle = loopover(4);
    let start = scrambled(&puzzle, &DEEP);
    let plain = Search::new(&Opaque(&puzzle))
        .starting_at([start.clone()])
        .solve_all()
        .solved()
        .map(|all| (all.iter().next().unwrap().moves, all.count().unwrap()));
    let search = Search::new(&puzzle).starting_at([start]);
    for search in [search.clone(), search.clone().threads(1), search.clone().memory(1 << 20)] {
        let solution = search.solve().solved().unwrap();
        assert_eq!(solution.engine, Engine::Tables);
        assert_eq!(Some((solution.moves, search.solve_all().solved().unwrap().count().unwrap())), plain);
    }
    let easy = Search::new(&puzzle).starting_at([scrambled(&puzzle, &DEEP[..3])]).solve();
    assert_eq!(easy.solved().unwrap().engine, Engine::BothEnds);
}

fn files(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn stored_tables_are_shared_and_built_again_when_damaged() {
    let puzzle = loopover(3);
    let states: Vec<_> =
        plain::layers(&puzzle, &puzzle.starts()).into_iter().map(|mut layer| layer.remove(0)).collect();
    let expected: Vec<_> = (0..states.len() as u64).map(Some).collect();
    let folder = tempfile::tempdir().unwrap();
    let check = || {
        assert_eq!(
            Search::new(&puzzle).tables(folder.path()).distance_table().unwrap().distances(&states),
            expected
        );
    };
    std::thread::scope(|scope| {
        scope.spawn(check);
        check();
    });
    let sound = files(folder.path());
    let [(path, bytes)] = &sound[..] else { panic!("{} files", sound.len()) };

    let written = || std::fs::metadata(path).unwrap().modified().unwrap();
    let long_ago = std::time::SystemTime::UNIX_EPOCH;
    std::fs::File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
    check();
    assert_eq!(written(), long_ago);

    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 1], &bytes[at + 1..]].concat();
    let damages = (0..150).step_by(13).chain([bytes.len() / 2, bytes.len() - 1]).map(flipped);
    for damaged in damages.chain([Vec::new(), bytes[..bytes.len() / 2].to_vec()]) {
        std::fs::write(path, damaged).unwrap();
        check();
        assert!(files(folder.path()) == sound);
    }

    // Of two drafts, one is another process's, and one was left by a process that was killed.
    let [fresh, abandoned] = [".fewest-draft-a", ".fewest-draft-b"].map(|name| folder.path().join(name));
    std::fs::File::create(&fresh).unwrap();
    std::fs::File::create(&abandoned).unwrap().set_modified(long_ago).unwrap();
    std::fs::remove_file(path).unwrap();
    check();
    assert!(fresh.exists() && !abandoned.exists());
}

#[test]
fn a_table_knows_every_distance() {
    let one_way =
        Permutations::new(vec![vec![1, 2, 3, 4, 5, 0], vec![1, 2, 0, 3, 4, 5]], (0..6).collect()).unwrap();
    let layers = plain::layers(&one_way, &one_way.starts());
    let table = Search::new(&one_way).distance_table().unwrap();
    for state in layers.iter().map(|layer| &layer[0]) {
        let expected = plain::solve(&one_way, std::slice::from_ref(state)).map(|moves| moves.len() as u64);
        assert_eq!(table.distances(std::slice::from_ref(state)), [expected]);
    }

    let puzzle = loopover(3);
    let table = Search::new(&puzzle).memory(1 << 20).distance_table().unwrap();
    for (distance, layer) in (0..).zip(plain::layers(&puzzle, &puzzle.starts())) {
        assert_eq!(table.distances(&layer), vec![Some(distance); layer.len()]);
    }
    assert_eq!(table.distances(&[vec![1, 0, 2, 3, 4, 5, 6, 7, 8], vec![9; 9]]), [None; 2]);
}

#[test]
fn under_a_depth_limit_the_status_is_the_same_whatever_is_stored_or_came_before() {
    let folder = tempfile::tempdir().unwrap();
    // Its group is that of all even orders. Of the two starts, one is solvable, and one has a stranger in it.
    let puzzle = loopover(3);
    let deep = scrambled(&puzzle, &[0, 5, 10, 3, 4, 9, 2, 7]);
    let strange = [&deep[1..], &[deep[1]]].concat();
    for (start, depth) in [(&deep, 2), (&strange, 3), (&strange, 7), (&strange, 40)] {
        let search = Search::new(&puzzle).starting_at([start.clone()]).max_depth(depth);
        let expected = search.clone().threads(1).distance();
        assert!(!matches!(expected, Outcome::Solved(_)));
        Search::new(&puzzle).tables(folder.path()).distance_table().unwrap();
        assert_eq!(search.clone().tables(folder.path()).distance(), expected);
        assert_eq!(search.clone().memory(4 << 20).distance(), expected);
        let in_pack = search.solve_each(vec![strange.clone(), deep.clone(), start.clone()]).last().unwrap();
        assert_eq!(in_pack.map(|solution| solution.moves.len() as u64), expected);
    }
}
