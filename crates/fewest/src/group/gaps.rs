//! The gap bound, for any generators.
//!
//! A flip of pancakes changes only one pair of neighbours, so each pair that the goal does not have costs a flip.
//! In general, take any pairs of points as *neighbours*. If no move parts more than k of them, then the *gaps*, which are the
//! neighbours whose colours the goal does not have side by side, need a kth as many moves. All that is left is to find
//! many pairs of which each move parts few.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::permutation::{Colour, Permutation, Point};

/// Pairs are grown from this many of the points that the most moves disturb, each with every other point in turn.
const SEED_POINTS: usize = 2;
/// After the first few seeds, no more than about this many pairs are moved in all.
const FEWEST_SEEDS: usize = 6;
const MOST_STEPS: usize = 300_000;
/// A bound is of use if for a random state it says this share of what counting the states shows.
const LEAST_STRENGTH: f64 = 0.7;
/// It is worked out for each goal, so they must be few, and so must the pairs of their colours.
const MOST_GOALS: usize = 64;
const MOST_COLOUR_PAIRS: usize = 16 << 20;

type Pair = [Point; 2];

/// A lower bound for a puzzle in which a move breaks few neighbourings.
#[derive(Clone, Debug)]
pub struct Gaps {
    neighbours: Vec<Pair>,
    /// The points that have a neighbour which never moves, as the last pancake has the plate.
    ends: Vec<Point>,
    /// By one move.
    most_parted: u32,
    colours: usize,
    goals: Vec<GoalGaps>,
}

/// 1 for what one goal does not have, and else 0.
#[derive(Clone, Debug)]
struct GoalGaps {
    /// By two colours.
    between: Vec<u8>,
    at_end: Vec<u8>,
}

impl Gaps {
    /// `None` unless the bound is strong. The puzzle has about `size` states.
    pub fn new(generators: &[Permutation], goals: &[Vec<Colour>], size: f64) -> Option<Self> {
        let colours = usize::from(*goals.iter().flatten().max()?) + 1;
        if generators.len() < 2
            || goals.len() > MOST_GOALS
            || goals.len() * colours * colours > MOST_COLOUR_PAIRS
        {
            return None;
        }
        let neighbours = best_neighbours(generators)?;
        let (mut parted, _) = count_parted(&neighbours, generators);
        let most_parted = parted.iter().copied().max()?;
        let ends = add_ends(&mut parted, most_parted, generators);
        let goal_gaps = goals.iter().map(|goal| GoalGaps::new(goal, &neighbours, &ends, colours)).collect();
        let gaps = Self { neighbours, ends, most_parted, colours, goals: goal_gaps };
        // A size that no float holds is that of nearly all orders of the points.
        let log_size = if size.is_finite() {
            size.ln()
        } else {
            (1..=goals[0].len()).map(|factor| (factor as f64).ln()).sum()
        };
        (gaps.expected(&goals[0]) >= LEAST_STRENGTH * log_size / (generators.len() as f64).ln())
            .then_some(gaps)
    }

    /// The moves that a state needs at least. It has `colour_at` each point.
    #[inline]
    pub fn moves_needed(&self, colour_at: impl Fn(usize) -> Colour) -> u32 {
        let colour = |point: Point| usize::from(colour_at(point.into())).min(self.colours - 1);
        let count = |goal: &GoalGaps| {
            let between =
                self.neighbours.iter().map(|&[a, b]| goal.between[colour(a) * self.colours + colour(b)]);
            let at_ends = self.ends.iter().map(|&end| goal.at_end[colour(end)]);
            between.map(u32::from).sum::<u32>() + at_ends.map(u32::from).sum::<u32>()
        };
        self.goals.iter().map(count).min().unwrap_or(0).div_ceil(self.most_parted)
    }

    /// About what it says if the colours of the first `goal` are shuffled.
    fn expected(&self, goal: &[Colour]) -> f64 {
        let mut shares = vec![0.0; self.colours];
        for &colour in goal {
            shares[usize::from(colour)] += 1.0 / goal.len() as f64;
        }
        let chance_beside = |row: &[u8]| {
            row.iter().zip(&shares).map(|(&is_gap, share)| f64::from(is_gap) * share).sum::<f64>()
        };
        let rows = self.goals[0].between.chunks(self.colours);
        let chance: f64 = rows.zip(&shares).map(|(row, share)| chance_beside(row) * share).sum();
        chance * (self.neighbours.len() + self.ends.len()) as f64 / f64::from(self.most_parted)
    }
}

impl GoalGaps {
    fn new(goal: &[Colour], neighbours: &[Pair], ends: &[Point], colours: usize) -> Self {
        let colour = |point: Point| usize::from(goal[usize::from(point)]);
        let mut gaps = Self { between: vec![1; colours * colours], at_end: vec![1; colours] };
        for &[a, b] in neighbours {
            gaps.between[colour(a) * colours + colour(b)] = 0;
            gaps.between[colour(b) * colours + colour(a)] = 0;
        }
        for &end in ends {
            gaps.at_end[colour(end)] = 0;
        }
        gaps
    }
}

/// The points that a move brings to a pair.
fn sources(pair: Pair, generator: &[Point]) -> Pair {
    let [a, b] = pair.map(|point| generator[usize::from(point)]);
    [a.min(b), a.max(b)]
}

/// How many of the `pairs` each move parts, and by how many moves each pair is parted.
fn count_parted(pairs: &[Pair], generators: &[Permutation]) -> (Vec<u32>, Vec<u32>) {
    let all: HashSet<_> = pairs.iter().copied().collect();
    let (mut by_move, mut by_pair) = (vec![0; generators.len()], vec![0; pairs.len()]);
    for (generator, by_move) in generators.iter().zip(&mut by_move) {
        for (&pair, by_pair) in pairs.iter().zip(&mut by_pair) {
            let is_parted = u32::from(!all.contains(&sources(pair, generator)));
            *by_move += is_parted;
            *by_pair += is_parted;
        }
    }
    (by_move, by_pair)
}

/// The moves take one pair of neighbours to most of the others, and to a few pairs that they have parted. Those are told by how
/// many moves part them again.
fn best_neighbours(generators: &[Permutation]) -> Option<Vec<Pair>> {
    let disturbing =
        |point: Point| generators.iter().filter(|generator| generator[usize::from(point)] != point).count();
    let mut points: Vec<_> =
        (0..generators[0].len() as Point).map(|point| (Reverse(disturbing(point)), point)).collect();
    points.sort_unstable();
    let seeds =
        (1..points.len()).flat_map(|other| (0..SEED_POINTS.min(other)).map(move |first| [first, other]));

    let mut best: Option<(f64, Vec<Pair>)> = None;
    let mut steps = 0;
    for (tried, seed) in seeds.enumerate() {
        if tried >= FEWEST_SEEDS && steps > MOST_STEPS {
            break;
        }
        let [a, b] = seed.map(|place| points[place].1);
        let seed = [a.min(b), a.max(b)];
        let mut pairs: Vec<_> =
            generators.iter().map(|generator| sources(seed, generator)).chain([seed]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        while !pairs.is_empty() {
            steps += pairs.len() * generators.len();
            let (by_move, by_pair) = count_parted(&pairs, generators);
            let Some(most_parted) = by_move.into_iter().max().filter(|&most| most > 0) else { break };
            let merit = pairs.len() as f64 / f64::from(most_parted);
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, pairs.clone()));
            }
            let mean = by_pair.iter().map(|&parted| f64::from(parted)).sum::<f64>() / pairs.len() as f64;
            let mut is_kept = by_pair.iter().map(|&parted| f64::from(parted) <= mean);
            pairs.retain(|_| is_kept.next() == Some(true));
            // Where none was parted more often than the others, or a few were parted less, there is nothing left to tell apart.
            if pairs.len() == by_pair.len() || most_parted == 1 {
                break;
            }
        }
    }
    best.map(|(_, pairs)| pairs)
}

/// The points that can have a fixed neighbour too, without any move parting more than `most_parted`.
fn add_ends(parted: &mut [u32], most_parted: u32, generators: &[Permutation]) -> Vec<Point> {
    let mut ends = Vec::new();
    for point in 0..generators[0].len() as Point {
        let is_parted = |generator: &Permutation| {
            let source = generator[usize::from(point)];
            u32::from(source != point && !ends.contains(&source))
        };
        let more: Vec<_> = generators.iter().map(is_parted).collect();
        let fits = parted.iter().zip(&more).all(|(parted, more)| parted + more <= most_parted);
        if fits && more.contains(&1) {
            parted.iter_mut().zip(more).for_each(|(parted, more)| *parted += more);
            ends.push(point);
        }
    }
    ends
}
