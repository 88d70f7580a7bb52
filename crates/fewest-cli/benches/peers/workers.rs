//! The contenders that are libraries. Each prints its answer, and the seconds that count.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use fewest::grid::{Cell, Grid};
use fewest::{Pieces, Puzzle, Rank, Search, Slot};
use pathfinding::prelude::{astar, bfs, bfs_reach};

fn timed<T: std::fmt::Debug>(repeats: u32, mut work: impl FnMut() -> T) {
    let began = Instant::now();
    (1..repeats).for_each(|_| drop(black_box(work())));
    let answer = work();
    println!("{answer:?}\nseconds {}", began.elapsed().as_secs_f64() / f64::from(repeats));
}

fn flips<const N: usize>(stack: &[u8; N]) -> impl Iterator<Item = [u8; N]> + use<N> {
    let stack = *stack;
    (2..=N).map(move |top| {
        let mut next = stack;
        next[..top].reverse();
        next
    })
}

fn slides(board: &[u8; 10]) -> impl Iterator<Item = [u8; 10]> + use<> {
    let (board, blank) = (*board, board.iter().position(|&tile| tile == 0).unwrap_or(0));
    let cells =
        [Some((blank + 5) % 10), (blank % 5 > 0).then(|| blank - 1), (blank % 5 < 4).then_some(blank + 1)];
    cells.into_iter().flatten().map(move |cell| {
        let mut next = board;
        next.swap(blank, cell);
        next
    })
}

/// Jugs of 12 and 13 litres have 50 states.
fn pours((a, b): (u32, u32)) -> [(u32, u32); 6] {
    let (to_b, to_a) = (a.min(13 - b), b.min(12 - a));
    [(12, b), (0, b), (a, 13), (a, 0), (a - to_b, b + to_b), (a + to_a, b - to_a)]
}

fn reach<I: Iterator<Item = [u8; 10]>>(contender: &str, successors: impl Fn(&[u8; 10]) -> I + Sync) {
    let start = std::array::from_fn(|slot| slot as u8);
    let puzzle = fewest::puzzle(|| [start], |state| successors(state).map(|next| ((), next)), |_| false);
    match contender {
        "census" => timed(1, || Search::new(&puzzle).census().total()),
        "reach" => timed(1, || fewest::reach(start, &successors).count()),
        _ => timed(1, || bfs_reach(start, &successors).count()),
    }
}

/// Lights Out as a programmer would write it, with the hint that suits it.
struct Lights([u32; 25]);

impl Puzzle for Lights {
    type State = u32;
    type Move = usize;

    fn starts(&self) -> Vec<u32> {
        vec![0]
    }
    fn moves(&self, lit: &u32, mut visit: impl FnMut(usize, u32)) {
        self.0.iter().enumerate().for_each(|(button, switched)| visit(button, lit ^ switched));
    }
    fn is_goal(&self, lit: &u32) -> bool {
        *lit == 0
    }
    fn ranking(&self) -> Option<&dyn Rank<u32>> {
        Some(self)
    }
}

impl Rank<u32> for Lights {
    fn ranks(&self) -> u64 {
        1 << 25
    }
    fn rank(&self, &lit: &u32) -> u64 {
        lit.into()
    }
    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}

/// Thirteen pancakes, for timing one layer of the sweep.
struct Pancakes;

impl Puzzle for Pancakes {
    type State = [u8; 13];
    type Move = ();

    fn starts(&self) -> Vec<[u8; 13]> {
        vec![std::array::from_fn(|slot| slot as u8)]
    }
    fn moves(&self, stack: &[u8; 13], mut visit: impl FnMut((), [u8; 13])) {
        flips(stack).for_each(|next| visit((), next));
    }
    fn is_goal(&self, _: &[u8; 13]) -> bool {
        false
    }
    fn size(&self) -> Option<f64> {
        Some(6_227_020_800.0)
    }
    fn pieces(&self) -> Option<&dyn Pieces<[u8; 13]>> {
        Some(self)
    }
}

impl Pieces<[u8; 13]> for Pancakes {
    fn slots(&self) -> usize {
        13
    }
    fn passengers(&self) -> Vec<Vec<u8>> {
        vec![(0..13).collect()]
    }
    fn read(&self, stack: &[u8; 13], slots: &mut [Slot]) {
        slots.copy_from_slice(&stack.map(|piece| Slot { piece, twist: 0 }));
    }
    fn write(&self, slots: &[Slot]) -> [u8; 13] {
        std::array::from_fn(|slot| slots[slot].piece)
    }
}

/// In layer 10 of pancake 13 every chunk is read once for itself and once for each of 12 moves,
/// and written once. `copy` times that same traffic as a plain stream over as much memory.
fn traffic(contender: &str) {
    const BYTES: usize = 6_227_020_800 / 120 * 16;
    let seconds = if contender == "copy" {
        let (from, mut to) = (vec![1_u64; BYTES / 8], vec![2_u64; BYTES / 8]);
        let part = from.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
        let began = Instant::now();
        std::thread::scope(|scope| {
            for (from, to) in from.chunks(part).zip(to.chunks_mut(part)) {
                scope.spawn(move || {
                    (0..12)
                        .for_each(|_| _ = black_box(black_box(from).iter().fold(0, |all, word| all | word)));
                    black_box(to).copy_from_slice(from);
                });
            }
        });
        began.elapsed()
    } else {
        let mut wave = Search::new(&Pancakes).wave();
        (0..10).for_each(|_| drop(wave.advance()));
        let began = Instant::now();
        assert_eq!(wave.advance(), Ok(Some(639_783_475)));
        began.elapsed()
    };
    println!(
        "{BYTES}\nseconds {0}\nremark {1:.0} GB/s",
        seconds.as_secs_f64(),
        14e-9 * BYTES as f64 / seconds.as_secs_f64()
    );
}

/// A maze with a wall all round, as one array.
struct Flat {
    cells: Vec<u8>,
    stride: usize,
    ends: [usize; 2],
}

impl Flat {
    fn read(path: &str) -> Self {
        let text = std::fs::read_to_string(path).expect("the maze was written");
        let stride = text.lines().nth(1).map_or(0, str::len) + 1;
        let mut cells = Vec::with_capacity(text.len() + 2 * stride);
        cells.resize(stride, b'#');
        for line in text.lines().skip(1) {
            cells.extend_from_slice(line.as_bytes());
            cells.push(b'#');
        }
        cells.resize(cells.len() + stride, b'#');
        let ends =
            [cells.iter().position(|&cell| cell == b's'), cells.iter().rposition(|&cell| cell == b't')];
        Self { cells, stride, ends: ends.map(|end| end.expect("the maze has both ends")) }
    }

    fn neighbours(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at + self.stride, at - 1, at + 1]
    }

    /// The textbook search: a queue, and an array of distances.
    fn queue(&self) -> Option<u64> {
        let (mut distances, mut queue) =
            (vec![u32::MAX; self.cells.len()], std::collections::VecDeque::from([self.ends[0] as u32]));
        distances[self.ends[0]] = 0;
        while let Some(at) = queue.pop_front().map(|at| at as usize) {
            if at == self.ends[1] {
                return Some(distances[at].into());
            }
            for next in self.neighbours(at) {
                if self.cells[next] != b'#' && distances[next] == u32::MAX {
                    distances[next] = distances[at] + 1;
                    queue.push_back(next as u32);
                }
            }
        }
        None
    }

    fn grid(&self) -> Grid {
        let cell = |at: usize| Cell { row: (at / self.stride - 1) as u32, col: (at % self.stride) as u32 };
        let mut grid = Grid::new((self.cells.len() / self.stride - 2) as u32, self.stride as u32 - 1);
        (0..self.cells.len()).filter(|&at| self.cells[at] != b'#').for_each(|at| grid.open.insert(cell(at)));
        grid.starts.insert(cell(self.ends[0]));
        grid.goals.insert(cell(self.ends[1]));
        grid
    }
}

fn maze(contender: &str, path: &str) {
    let maze = Flat::read(path);
    let open = |&at: &usize| maze.neighbours(at).into_iter().filter(|&next| maze.cells[next] != b'#');
    let [start, goal] = maze.ends;
    let bound = |&at: &usize| {
        ((at / maze.stride).abs_diff(goal / maze.stride) + (at % maze.stride).abs_diff(goal % maze.stride))
            as u32
    };
    match contender {
        "astar" => timed(1, || {
            let found = astar(&start, |at| open(at).map(|next| (next, 1)), bound, |&at| at == goal);
            found.map(|(path, _)| path.len())
        }),
        // As closures, so that the grid engine has no part in it.
        "bounded" => timed(1, || {
            let puzzle = fewest::puzzle(|| [start], |at| open(at).map(|next| ((), next)), |&at| at == goal);
            let puzzle = puzzle.reversible().with_goals([goal]).with_lower_bound(bound);
            Search::new(&puzzle).solve().solved().map(|solution| solution.states.len())
        }),
        "whole" => println!("{}", maze.queue().map_or(-1, |length| length as i64)),
        "queue" => timed(1, || maze.queue()),
        "pathfinding" => {
            timed(1, || bfs(&start, open, |&at| at == goal).map(|path| path.len() - 1));
        }
        _ => {
            let grid = maze.grid();
            timed(1, || Search::new(&grid).distance().solved());
        }
    }
}

/// Runs a program that takes one level on each of a pack's.
fn each_level(program: &str, game: &str, pack: &str) -> std::io::Result<()> {
    for level in std::fs::read_to_string(pack)?.trim().split("\n\n") {
        let mut child = Command::new(program).arg(game).stdin(Stdio::piped()).spawn()?;
        child.stdin.take().expect("it is piped").write_all(level.as_bytes())?;
        child.wait()?;
    }
    Ok(())
}

pub fn run(args: &[String]) {
    let is_goal = |state: &(u32, u32)| *state == (0, 6);
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["pancakes", contender] => reach(contender, flips),
        ["tiles", contender] => reach(contender, slides),
        ["small", "pathfinding"] => {
            timed(100_000, || bfs(&black_box((0, 0)), |&state| pours(state), is_goal).map(|path| path.len()));
        }
        ["small", "bfs"] => {
            timed(100_000, || {
                fewest::bfs(black_box((0, 0)), |&state| pours(state), is_goal).map(|path| path.len())
            });
        }
        ["small", _] => timed(100_000, || {
            let puzzle = fewest::puzzle(
                || [black_box((0, 0))],
                |&state| pours(state).into_iter().enumerate(),
                is_goal,
            );
            Search::new(&puzzle).solve().solved().map(|solution| solution.states.len())
        }),
        ["lights"] => {
            let is_near = |a: usize, b: usize| (a / 5).abs_diff(b / 5) + (a % 5).abs_diff(b % 5) <= 1;
            let lights = Lights(std::array::from_fn(|button| {
                (0..25).filter(|&light| is_near(button, light)).map(|light| 1 << light).sum()
            }));
            println!("{{\"layers\": {:?}}}", Search::new(&lights).census().layers);
        }
        ["each-level", program, game, pack] => each_level(program, game, pack).expect("the peer runs"),
        ["traffic", contender] => traffic(contender),
        ["maze", contender, path] => maze(contender, path),
        _ => unreachable!("the workloads name only these workers"),
    }
}
