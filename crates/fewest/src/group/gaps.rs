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
/// A bound's strength is what it says of a random state, over the distance that counting the states shows. Below this it is of no use.
const LEAST_STRENGTH: f64 = 0.7;
/// Up to this many states, the search from both ends and the tables beat any bound that is not sharp. In one that is, this
/// share of a random state's neighbours are gaps; and unless a move parts but one pair, it has this strength.
const WITHIN_REACH: f64 = 1e14;
const SHARP_CHANCE: f64 = 2.0 / 3.0;
const SHARP_STRENGTH: f64 = 0.97;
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
        if generators.len() < 2 || !fits(goals.len(), colours) {
            return None;
        }
        let neighbours = best_neighbours(generators)?;
        let (mut parted, _) = count_parted(&neighbours, generators);
        let most_parted = parted.iter().copied().max()?;
        let ends = add_ends(&mut parted, most_parted, generators);
        let goal_gaps = goals.iter().map(|goal| GoalGaps::new(goal, &neighbours, &ends, colours)).collect();
        let gaps = Self { neighbours, ends, most_parted, colours, goals: goal_gaps };
        gaps.is_of_use(&goals[0], generators.len(), size).then_some(gaps)
    }

    fn is_of_use(&self, goal: &[Colour], moves: usize, size: f64) -> bool {
        // A size that no float holds is that of nearly all orders of the points.
        let log_size = if size.is_finite() {
            size.ln()
        } else {
            (1..=goal.len()).map(|factor| (factor as f64).ln()).sum()
        };
        let chance = self.chance_of_gap(goal);
        let pairs = (self.neighbours.len() + self.ends.len()) as f64;
        let strength = chance * pairs / f64::from(self.most_parted) / (log_size / (moves as f64).ln());
        let is_sharp = chance >= SHARP_CHANCE && (self.most_parted == 1 || strength >= SHARP_STRENGTH);
        strength >= LEAST_STRENGTH && (is_sharp || size > WITHIN_REACH)
    }

    /// The same for states that show numbers of their own, which stand for these `colours`. `None` if they are too many.
    pub fn recoded(self, colours: &[Colour]) -> Option<Self> {
        if !fits(self.goals.len(), colours.len()) {
            return None;
        }
        let known = || colours.iter().map(|&colour| usize::from(colour).min(self.colours - 1));
        let recoded = |goal: &GoalGaps| GoalGaps {
            between: known().flat_map(|a| known().map(move |b| goal.between[a * self.colours + b])).collect(),
            at_end: known().map(|colour| goal.at_end[colour]).collect(),
        };
        Some(Self { goals: self.goals.iter().map(recoded).collect(), colours: colours.len(), ..self })
    }

    /// The pairs of points that it looks at.
    pub fn neighbours(&self) -> &[Pair] {
        &self.neighbours
    }

    /// The single points that it looks at.
    pub fn ends(&self) -> &[Point] {
        &self.ends
    }

    /// The moves that a state needs at least, from what it shows at the [`ends`](Self::ends) and at the
    /// [`neighbours`](Self::neighbours). A pair is its first colour times the number of colours, plus its second.
    #[inline]
    pub fn moves_needed(
        &self,
        pairs: impl Iterator<Item = usize> + Clone,
        ends: impl Iterator<Item = usize> + Clone,
    ) -> u32 {
        // A state with a colour that no goal has is unsolvable, so any bound holds for it.
        let is_gap = |gaps: &[u8], at: usize| u32::from(gaps.get(at).copied().unwrap_or(1));
        let count = move |goal: &GoalGaps| {
            let between: u32 = pairs.clone().map(|pair| is_gap(&goal.between, pair)).sum();
            between + ends.clone().map(|colour| is_gap(&goal.at_end, colour)).sum::<u32>()
        };
        let gaps = self.goals.iter().map(count).fold(u32::MAX, u32::min);
        if self.most_parted == 1 { gaps } else { gaps.div_ceil(self.most_parted) }
    }

    /// The same for a state that is given as the colour at every point.
    #[inline]
    pub fn moves_for_colours(&self, colours: &[Colour]) -> u32 {
        let colour = |point: Point| usize::from(colours[usize::from(point)]);
        let pairs = self.neighbours.iter().map(|&[a, b]| colour(a) * self.colours + colour(b));
        self.moves_needed(pairs, self.ends.iter().copied().map(colour))
    }

    /// Between two neighbours, if the colours of the first `goal` are shuffled.
    fn chance_of_gap(&self, goal: &[Colour]) -> f64 {
        let mut shares = vec![0.0; self.colours];
        for &colour in goal {
            shares[usize::from(colour)] += 1.0 / goal.len() as f64;
        }
        let chance_beside = |row: &[u8]| {
            row.iter().zip(&shares).map(|(&is_gap, share)| f64::from(is_gap) * share).sum::<f64>()
        };
        let rows = self.goals[0].between.chunks(self.colours);
        rows.zip(&shares).map(|(row, share)| chance_beside(row) * share).sum()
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

fn fits(goals: usize, colours: usize) -> bool {
    goals <= MOST_GOALS && colours.saturating_pow(2) <= MOST_COLOUR_PAIRS / goals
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
        if is_never_parted(seed, generators) {
            steps += points.len() * generators.len();
            continue;
        }
        let mut pairs: Vec<_> =
            generators.iter().map(|generator| sources(seed, generator)).chain([seed]).collect();
        pairs.sort_unstable();
        pairs.dedup();
        while !pairs.is_empty() {
            steps += pairs.len() * generators.len();
            let (by_move, by_pair) = count_parted(&pairs, generators);
            let Some(most_parted) = by_move.into_iter().max().filter(|&most| most > 0) else { break };
            // The more of all pairs are neighbours, the fewer of them are gaps.
            let share = pairs.len() as f64 / (points.len() * (points.len() - 1) / 2) as f64;
            let merit = pairs.len() as f64 * (1.0 - share) / f64::from(most_parted);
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

/// Whether the moves take a pair to no more pairs than there are points, as they do the two sides of one piece. Some of those
/// would seem to be good neighbours, but never have a gap.
fn is_never_parted(pair: Pair, generators: &[Permutation]) -> bool {
    let images = crate::reach(pair, |&pair| generators.iter().map(move |generator| sources(pair, generator)));
    images.take(generators[0].len() + 1).count() <= generators[0].len()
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
