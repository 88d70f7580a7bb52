//! The assignment problem.

/// Each state is matched anew, in time that grows with the cube of this.
pub(super) const MOST_MATCHED: usize = 24;
/// The sets of up to six columns.
const MOST_SETS: usize = 1 << 6;

/// The least sum of `costs[row][column]` that takes each row and each column once.
pub(super) fn cheapest_matching(costs: &[&[u16]]) -> u32 {
    match costs.len() {
        3 => by_subsets::<3>(costs),
        4 => by_subsets::<4>(costs),
        5 => by_subsets::<5>(costs),
        6 => by_subsets::<6>(costs),
        _ => by_augmenting_paths(costs),
    }
}

/// For each set of columns, the cheapest way to give it to the first rows. For a few rows that is faster,
/// since it unrolls into code with no branch.
fn by_subsets<const ROWS: usize>(costs: &[&[u16]]) -> u32 {
    let costs: [[u32; ROWS]; ROWS] =
        std::array::from_fn(|row| std::array::from_fn(|column| costs[row][column].into()));
    let mut cheapest = [0; MOST_SETS];
    seq_macro::seq! { SET in 1..64 {
        if const { SET < 1 << ROWS } {
            cheapest[SET] = cheapest_for(SET, &costs, &cheapest);
        }
    }}
    cheapest[(1 << ROWS) - 1]
}

/// The last of its rows takes one of the columns of `set`, and the others take the rest.
#[inline(always)]
#[allow(clippy::inline_always, reason = "its loop folds away once the set is a constant")]
fn cheapest_for<const ROWS: usize>(
    set: usize,
    costs: &[[u32; ROWS]; ROWS],
    cheapest: &[u32; MOST_SETS],
) -> u32 {
    let row = &costs[set.count_ones() as usize - 1];
    let mut least = u32::MAX;
    for column in 0..ROWS {
        if set >> column & 1 == 1 {
            least = least.min(cheapest[set ^ 1 << column] + row[column]);
        }
    }
    least
}

/// The Hungarian method.
fn by_augmenting_paths(costs: &[&[u16]]) -> u32 {
    const NONE: u8 = u8::MAX;
    let count = costs.len();
    let mut row_of = [NONE; MOST_MATCHED];
    // Less its column's price, the cost of each matched pair is the least in its row.
    let mut prices = [0; MOST_MATCHED];
    for row in 0..count {
        let net = |row: usize, column: usize| i32::from(costs[row][column]) - prices[column];
        // 1. Find the cheapest way to a free column, where each step displaces a matched row.
        let mut distances = [0; MOST_MATCHED];
        let mut before = [NONE; MOST_MATCHED];
        let mut settled = 0_u32;
        let is_open = |settled: u32, column: usize| settled >> column & 1 == 0;
        (0..count).for_each(|column| distances[column] = net(row, column));
        let free = loop {
            let open = (0..count).filter(|&column| is_open(settled, column));
            let nearest = open.min_by_key(|&column| distances[column]).expect("a column is free");
            if row_of[nearest] == NONE {
                break nearest;
            }
            settled |= 1 << nearest;
            let displaced = row_of[nearest] as usize;
            let so_far = distances[nearest] - net(displaced, nearest);
            for column in (0..count).filter(|&column| is_open(settled, column)) {
                if so_far + net(displaced, column) < distances[column] {
                    distances[column] = so_far + net(displaced, column);
                    before[column] = nearest as u8;
                }
            }
        };
        // 2. Correct the prices, and move the rows along that way.
        for column in (0..count).filter(|&column| !is_open(settled, column)) {
            prices[column] += distances[column] - distances[free];
        }
        let mut column = free;
        while before[column] != NONE {
            row_of[column] = row_of[before[column] as usize];
            column = before[column] as usize;
        }
        row_of[column] = row as u8;
    }
    (0..count).map(|column| u32::from(costs[row_of[column] as usize][column])).sum()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::cheapest_matching;

    fn by_trying_all(costs: &[&[u16]], taken: u32) -> u32 {
        let [first, rest @ ..] = costs else { return 0 };
        let free = (0..first.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| u32::from(first[column]) + by_trying_all(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn it_agrees_with_trying_every_matching() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in (1..=7).cycle().take(700) {
            let numbers: Vec<u16> = (0..count * count).map(|_| rng.random_range(0..12)).collect();
            let costs: Vec<_> = numbers.chunks(count).collect();
            assert_eq!(cheapest_matching(&costs), by_trying_all(&costs, 0), "{costs:?}");
        }
    }
}
