//! Random programs of the kinds that proofs are about, with the analysis on and off.

use std::collections::{BTreeSet, HashMap};

use fewest::Undo;
use fewest_puzzles::AnyPuzzle;
use fewest_puzzles::text::joined;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain::assert_analysis_changes_nothing;
use crate::try_open;

/// Fills in `I`, `J` and `L` with three indices below `cells`, and each `K` with a small number.
fn fill(form: &str, cells: usize, rng: &mut ChaCha8Rng) -> String {
    let mut indices: Vec<_> = (0..cells).collect();
    indices.shuffle(rng);
    let fill = |letter: char| match letter {
        'I' => indices[0].to_string(),
        'J' => indices[1].to_string(),
        'L' => indices[2].to_string(),
        'K' => rng.random_range(0..4).to_string(),
        other => other.to_string(),
    };
    form.chars().map(fill).collect()
}

fn moves(guards: &[&str], effects: &[&str], cells: usize, rng: &mut ChaCha8Rng) -> String {
    let each = |number| {
        let form = format!("when = '{}'\n{}", guards.choose(rng).unwrap(), effects.choose(rng).unwrap());
        format!("[[moves]]\nname = 'm{number}'\n{}\n", fill(&form, cells, rng))
    };
    (0..4).map(each).collect()
}

/// Counts how many of the puzzles that `file` makes have a finding that contains each of `wanted`.
fn compare_all<const N: usize>(
    wanted: [&str; N],
    file: impl Fn(&mut ChaCha8Rng) -> String,
    also: impl Fn(&AnyPuzzle, &str),
) -> [usize; N] {
    let mut counts = [0; N];
    for seed in 0..400 {
        let file = format!("version = 1\nkind = 'rules'\n{}", file(&mut ChaCha8Rng::seed_from_u64(seed)));
        let puzzle = match try_open("a.toml", &file, &[]) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let cause = error.cause().to_string();
                assert!(cause.contains("invariant") || cause.contains("always"), "{error}");
                continue;
            }
        };
        assert_analysis_changes_nothing(&puzzle, &file);
        also(&puzzle, &file);
        for (count, wanted) in counts.iter_mut().zip(wanted) {
            *count += usize::from(puzzle.findings().unwrap().iter().any(|(_, found)| found.contains(wanted)));
        }
    }
    counts
}

#[test]
fn backward_moves_lead_to_all_predecessors_and_no_others() {
    const GUARDS: [&str; 6] = ["1", "1", "x[I] != K", "x[I] < x[J]", "x[J] == K", "x[I] + x[L] > K"];
    const EFFECTS: [&str; 24] = [
        "do = 'x[I] += K'",
        "do = 'x[I] -= x[J]'",
        "do = 'x[I] = K - x[I]'",
        "do = 'x[I] *= K - 2'",
        "do = 'x[I] = x[I] / (K + 1)'",
        "do = 'x[I] ^= x[J]'",
        "do = 'x[I] |= K'",
        "do = 'x[I] = (x[I] + x[J]) % (K + 4) - 1'",
        "do = 'x[I] = (x[J] - x[I]) % 6 - 1'",
        "do = 'x[I] = (2 * x[I] + K) % 6 - 1'",
        "do = 'x[I] = x[J]'",
        "do = 'x[I] = not x[I]'",
        "do = ['x[I] = x[J]', 'x[J] = x[I] + K']",
        "do = ['x[I] = x[I] + x[J]', 'x[J] = x[I] - x[J]']",
        "do = 'x[I] = if x[J] > K then x[I] + 1 else x[I] - 2'",
        "do = 'x[I] = if x[I] > K then x[I] - 1 else x[I] + 2'",
        "do = 'x[x[J]] += 1'",
        "do = 'x[(x[I] + x[J]) % 3] = K'",
        "do = 'x[I] = x[I] + x[J] & 3'",
        "do = 'x[I] &= ~(1 << K)'",
        "do = 'x[I] >>= K'",
        "do = 'x[I] = (x[I] + x[I]) % (K + 2)'",
        "do = 'x[I] = (x[I] << 1) - K'",
        "steps = ['x[I] += 1', 'x[J] -= x[I]']",
    ];
    let file = |rng: &mut ChaCha8Rng| {
        let ends = "goal = 'x[I] == K and x[J] >= K'\ninvariant = 'x[L] != K - 1'\n";
        let variables = "variables.x = { values = '-1 to 4', start = [K, K, K] }\n";
        fill(&format!("{ends}{variables}"), 3, rng) + &moves(&GUARDS, &EFFECTS, 3, rng)
    };
    let exact = |puzzle: &AnyPuzzle, file: &str| {
        if puzzle.fastest().undo() != Undo::ByPredecessors {
            return;
        }
        let values = (0..216).map(|number| [1, 6, 36].map(|unit| number / unit % 6 - 1));
        let states: Vec<_> = values.filter_map(|values| puzzle.with_values(&values)).collect();
        let mut expected = HashMap::<_, BTreeSet<_>>::new();
        for state in &states {
            for (_, next) in puzzle.search().moves(state) {
                expected.entry(puzzle.values(&next)).or_default().insert(puzzle.values(state));
            }
        }
        for state in &states {
            let found: BTreeSet<_> =
                puzzle.fastest().predecessors(state).iter().map(|each| puzzle.values(each)).collect();
            assert_eq!(found, expected.remove(&puzzle.values(state)).unwrap_or_default(), "{file}");
        }
    };
    let [followed] = compare_all(["followed back"], file, exact);
    assert!(followed > 200, "{followed}");
}

#[test]
fn pieces_change_no_answer() {
    const GUARDS: [&str; 9] = ["1", "1", "1", "1", "1", "x[I] == 0", "x[L] != K", "turn == 0", "x[I] < x[J]"];
    const EFFECTS: [&str; 9] = [
        "do = ['x[I] = x[J]', 'x[J] = x[I]']",
        "do = ['x[I] = x[J]', 'x[J] = x[I]']",
        "do = ['x[I] = x[J]', 'x[J] = x[L]', 'x[L] = x[I]']",
        "do = 'for i in x: x[i] = x[5 - i]'",
        "do = 'for i in x: x[i] = x[(i + 1) % 6]'",
        "do = ['x[I] = x[J]', 'x[J] = x[I]', 'turn = 1 - turn']",
        "do = ['x[turn] = x[J]', 'x[J] = x[turn]']",
        "do = 'for i in 0 to 4: if x[i] == 0 or x[i + 1] == 0 and i == I then x[i] = x[i + 1]'",
        "do = ['x[I] = x[J]', 'x[J] = K']",
    ];
    let file = |rng: &mut ChaCha8Rng| {
        let mut pieces = *[[0, 1, 2, 3, 4, 5], [0, 0, 1, 2, 3, 4], [1, 1, 2, 2, 3, 3]].choose(rng).unwrap();
        let goal = joined(pieces, ", ");
        pieces.shuffle(rng);
        let variables =
            format!("x = {{ values = '0 to 5', start = {pieces:?} }}, turn = {{ values = '0 to 1' }}");
        format!("goal = 'x == [{goal}]'\nvariables = {{ {variables} }}\n{}", moves(&GUARDS, &EFFECTS, 6, rng))
    };
    let [permuted, carried] = compare_all(["permute", "carry"], file, |_, _| {});
    assert!(permuted > 20 && carried > 60, "{permuted}, {carried}");
}

/// The idle variable makes the puzzle look large, so that the bound is used.
#[test]
fn gap_bounds_change_no_answer() {
    const GUARDS: [&str; 4] = ["1", "x[L] != K", "x[I] > x[J]", "x[I] == 3"];
    const EFFECTS: [&str; 7] = [
        "do = 'x[I] -= 1'",
        "do = 'x[I] -= K + 1'",
        "do = ['x[I] -= 2', 'x[J] += 1']",
        "do = ['x[I] -= 1', 'x[J] -= 1', 'x[L] -= 1']",
        "do = 'x[I] -= 1 + x[J] % 2'",
        "do = 'x[I] = 1'",
        "do = ['x[I] -= K', 'x[J] += 1']",
    ];
    let file = |rng: &mut ChaCha8Rng| {
        let goal =
            ["sum(x) == K + 8", "sum(x) < K + 7", "x == [K, K, K + 2]", "sum(x) >= 17"].choose(rng).unwrap();
        let variables = "x = { values = '0 to 7', start = [5, 6, 5] }, idle = { values = '0 to 99999' }";
        format!(
            "goal = '{}'\nvariables = {{ {variables} }}\n{}",
            fill(goal, 3, rng),
            moves(&GUARDS, &EFFECTS, 3, rng)
        )
    };
    let [bounded] = compare_all(["a sum that"], file, |_, _| {});
    assert!(bounded > 60, "{bounded}");
}
