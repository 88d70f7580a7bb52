//! Plain programs for the exercises, each with one mistake that can be switched on.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

fn distances<S: Copy + Eq + Hash>(start: S, next: impl Fn(S) -> Vec<S>) -> HashMap<S, i64> {
    let mut distances = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state] + 1;
        for next in next(state) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

fn nearest<S>(distances: HashMap<S, i64>, is_goal: impl Fn(&S) -> bool) -> Option<i64> {
    distances.into_iter().filter(|(state, _)| is_goal(state)).map(|(_, distance)| distance).min()
}

fn numbers<const N: usize>(words: &mut Words<'_>) -> [i64; N] {
    [(); N].map(|()| words.next().unwrap().parse().unwrap())
}

fn cells(words: &mut Words<'_>, rows: i64) -> Vec<u8> {
    words.take(rows as usize).flat_map(str::bytes).collect()
}

/// Its array is too small. `None` is a crash.
fn cow(words: &mut Words<'_>, errs: bool) -> Option<String> {
    let [from, to] = numbers(words);
    let places = 0..=2 * from.max(to);
    let reached = distances(from, |at| {
        [at - 1, at + 1, 2 * at].into_iter().filter(|next| places.contains(next)).collect()
    });
    (!errs || from.max(to) < 5000).then(|| reached[&to].to_string())
}

/// It never goes down.
fn lift(words: &mut Words<'_>, errs: bool) -> String {
    let [floors, from, to] = numbers(words);
    let jumps: Vec<_> = (0..floors).map(|_| numbers::<1>(words)[0]).collect();
    let next = |at: i64| {
        let ways = [1, -1].into_iter().take(if errs { 1 } else { 2 });
        ways.map(|way| at + way * jumps[at as usize - 1]).filter(|next| (1..=floors).contains(next)).collect()
    };
    distances(from, next).get(&to).unwrap_or(&-1).to_string()
}

/// It takes the start's column for its row.
fn knight(words: &mut Words<'_>, errs: bool) -> String {
    let [rows, cols, x, y] = numbers(words);
    let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
    let is_inside = |(row, col): &(i64, i64)| (1..=rows).contains(row) && (1..=cols).contains(col);
    let next =
        |(row, col)| jumps.iter().map(|(down, right)| (row + down, col + right)).filter(is_inside).collect();
    let reached = distances(if errs { (y, x) } else { (x, y) }, next);
    let squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col)));
    squares.map(|square| reached.get(&square).unwrap_or(&-1).to_string() + " ").collect()
}

/// It keeps the last case's answer where there is no way.
fn dungeon(words: &mut Words<'_>, errs: bool, last: &mut Option<i64>) -> String {
    let size @ [floors, rows, cols] = numbers(words);
    let cells = cells(words, floors * rows);
    let mark = |[floor, row, col]: [i64; 3]| cells[((floor * rows + row) * cols + col) as usize];
    let start = cells.iter().position(|&cell| cell == b'S').unwrap() as i64;
    let next = |at: [i64; 3]| {
        let steps = (0..3).flat_map(|axis| [-1, 1].map(|way| (axis, way)));
        let inside = steps.filter(|&(axis, way)| (0..size[axis]).contains(&(at[axis] + way)));
        let places =
            inside.map(|(axis, way)| std::array::from_fn(|own| at[own] + if own == axis { way } else { 0 }));
        places.filter(|&next| mark(next) != b'#').collect()
    };
    let reached = distances([start / cols / rows, start / cols % rows, start % cols], next);
    *last = nearest(reached, |&at| mark(at) == b'E').or(last.filter(|_| errs));
    last.map_or("Trapped!".to_owned(), |minutes| format!("Escaped in {minutes} minute(s)."))
}

/// It lets the first digit be 0.
fn primes(words: &mut Words<'_>, errs: bool) -> String {
    let [from, to] = numbers(words);
    let is_prime = |&number: &i64| {
        number >= if errs { 2 } else { 1000 } && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
    };
    let changed =
        |number: i64, place: i64| (0..10).map(move |digit| number + (digit - number / place % 10) * place);
    let next = |number| {
        [1, 10, 100, 1000].into_iter().flat_map(|place| changed(number, place)).filter(is_prime).collect()
    };
    distances(from, next)[&to].to_string()
}

/// It rounds half of an odd amount down.
fn cola(words: &mut Words<'_>, errs: bool) -> String {
    let room @ [total, ..] = numbers::<3>(words);
    let pour = |mut cola: [i64; 3], pair: usize| {
        let amount = cola[pair / 3].min(room[pair % 3] - cola[pair % 3]);
        cola[pair / 3] -= amount;
        cola[pair % 3] += amount;
        cola
    };
    let reached = distances([total, 0, 0], |cola| (0..9).map(|pair| pour(cola, pair)).collect());
    let is_shared = |cola: &[i64; 3]| {
        (errs || total % 2 == 0) && cola.iter().filter(|&&amount| amount == total / 2).count() >= 2
    };
    nearest(reached, is_shared).map_or("NO".to_owned(), |pours| pours.to_string())
}

/// It allows as many steps as there are minutes.
fn escape(words: &mut Words<'_>, errs: bool) -> String {
    let [rows, cols, minutes] = numbers(words);
    let cells = cells(words, rows);
    let enter = |at: i64, keys: u32| match cells[at as usize] {
        b'*' => None,
        door @ b'A'..=b'J' if keys >> (door - b'A') & 1 == 0 => None,
        key @ b'a'..=b'j' => Some((at, keys | 1 << (key - b'a'))),
        _ => Some((at, keys)),
    };
    let next = |(at, keys): (i64, u32)| {
        let steps = [
            (-cols, at >= cols),
            (cols, at / cols + 1 < rows),
            (-1, at % cols > 0),
            (1, at % cols + 1 < cols),
        ];
        steps
            .into_iter()
            .filter(|&(_, is_inside)| is_inside)
            .filter_map(|(step, _)| enter(at + step, keys))
            .collect()
    };
    let reached = distances((cells.iter().position(|&cell| cell == b'@').unwrap() as i64, 0), next);
    let steps = nearest(reached, |&(at, _)| cells[at as usize] == b'^');
    steps.filter(|&steps| steps < minutes + i64::from(errs)).unwrap_or(-1).to_string()
}

/// `None` is a crash.
pub fn run(problem: &str, input: &str, errs: bool) -> Option<String> {
    let words = &mut input.split_whitespace().peekable();
    if problem == "poj3126" {
        words.next();
    }
    let (mut output, mut last) = (String::new(), None);
    while words.peek().is_some_and(|&first| first != "0" || problem == "poj3278") {
        output += &match problem {
            "poj3278" => cow(words, errs)?,
            "luogu1135" => lift(words, errs),
            "luogu1443" => knight(words, errs),
            "poj2251" => dungeon(words, errs, &mut last),
            "poj3126" => primes(words, errs),
            "hdu1495" => cola(words, errs),
            _ => escape(words, errs),
        };
        output.push('\n');
    }
    Some(output)
}
