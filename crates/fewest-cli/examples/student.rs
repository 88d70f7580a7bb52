//! Contest programs with one classic mistake each, for `fewest stress` to catch.
//!
//! ```text
//! cargo build --example student
//! fewest stress maze -- target/debug/examples/student maze missing-direction
//! ```
//!
//! Any other word for the mistake gives a right program.

use std::collections::{HashSet, VecDeque};

fn maze<'a>(words: &mut impl Iterator<Item = &'a str>, mistake: &str) {
    let [mut rows, mut cols] = [(); 2].map(|()| words.next().unwrap().parse::<usize>().unwrap());
    let grid: Vec<_> = words.take(rows).map(str::as_bytes).collect();
    let (top, line) = grid.iter().enumerate().find(|(_, line)| line.contains(&b's')).unwrap();
    let start = (top, line.iter().position(|&cell| cell == b's').unwrap());
    if mistake == "rows-and-columns-swapped" {
        (rows, cols) = (cols, rows);
    }
    let side = if mistake == "arrays-too-small" { 50 } else { 100 };
    let (mut seen, mut queue) = (vec![vec![false; side]; side], VecDeque::from([(start, 0)]));
    seen[start.0][start.1] = true;
    while let Some(((row, col), steps)) =
        if mistake == "depth-first" { queue.pop_back() } else { queue.pop_front() }
    {
        if grid[row][col] == b't' {
            return println!("{steps}");
        }
        let neighbours =
            [(row + 1, col), (row, col + 1), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)];
        for (row, col) in neighbours.into_iter().take(if mistake == "missing-direction" { 3 } else { 4 }) {
            let is_open = row < rows
                && col < cols
                && grid.get(row).and_then(|line| line.get(col)).is_some_and(|&cell| cell != b'#');
            if is_open && !std::mem::replace(&mut seen[row][col], true) {
                queue.push_back(((row, col), steps + 1));
            }
        }
    }
    println!("-1");
}

fn three_jugs(sizes: [u32; 3], amount: u32, mistake: &str) -> Option<u32> {
    let (mut seen, mut queue) = (HashSet::from([[sizes[0], 0, 0]]), VecDeque::from([([sizes[0], 0, 0], 0)]));
    while let Some((litres, pours)) = queue.pop_front() {
        if litres.contains(&amount) && (pours > 0 || mistake != "goal-only-on-children") {
            return Some(pours);
        }
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let (mut next, poured) = (litres, litres[from].min(sizes[to] - litres[to]));
            (next[from], next[to]) = (next[from] - poured, next[to] + poured);
            if seen.insert(next) {
                queue.push_back((next, pours + 1));
            }
        }
    }
    None
}

fn can_cross(board: &[&[u8]], mistake: &str) -> bool {
    let (mut seen, mut queue, mut taken) = (HashSet::new(), VecDeque::from([(7_usize, 0_usize, 0)]), 0);
    while let Some((row, col, turn)) = queue.pop_front() {
        if turn == 8 {
            return true;
        }
        let fallen = if mistake == "falling-for-each-state" { taken } else { turn };
        let has_stone = |row: usize, col: usize, fallen| {
            row.checked_sub(fallen).is_some_and(|row| board[row][col] == b'S')
        };
        taken += 1;
        for step in (0..9).filter(|&step| step != 8 || mistake != "missing-direction") {
            let (row, col) = ((row + step / 3).wrapping_sub(1), (col + step % 3).wrapping_sub(1));
            if row < 8
                && col < 8
                && !has_stone(row, col, fallen)
                && !has_stone(row, col, fallen + 1)
                && seen.insert((row, col, turn))
            {
                queue.push_back((row, col, turn + 1));
            }
        }
    }
    false
}

fn main() {
    let (args, input): (Vec<_>, _) =
        (std::env::args().collect(), std::io::read_to_string(std::io::stdin()).unwrap());
    let (mut words, mistake) = (input.split_whitespace(), args[2].as_str());
    match args[1].as_str() {
        "maze" => maze(&mut words, mistake),
        "three-jugs" => {
            let numbers: Vec<u32> = words.map(|word| word.parse().unwrap()).collect();
            for &[a, b, c, amount] in numbers.as_chunks().0 {
                println!(
                    "{}",
                    three_jugs([a, b, c], amount, mistake)
                        .map_or("no".to_owned(), |pours| format!("yes\n{pours}"))
                );
            }
        }
        _ => {
            let rows: Vec<_> = words.skip(1).map(str::as_bytes).collect();
            for (number, board) in (1..).zip(rows.chunks(8)) {
                println!("Case #{number}: {}", if can_cross(board, mistake) { "Yes" } else { "No" });
            }
        }
    }
}
