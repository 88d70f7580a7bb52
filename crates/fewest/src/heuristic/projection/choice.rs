//! Chooses projections: those that prune the most for their memory.
//!
//! A projection is made by merging random colours, in a way that keeps some symmetries, until its table
//! fits. The best so far are varied further. A table prunes by how few of its states are near the goal,
//! which the first layers show.

use foldhash::HashSet;

use super::probe::Design;
use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, mix, moved};
use crate::group::projection::{Projection, Sizer};
use crate::group::symmetry::Symmetry;

/// The states near the goal by which a projection is judged.
const BALL: usize = 2000;
/// A table is looked up through this many symmetries at most.
pub(crate) const MOST_VIEWS: usize = 4;
/// Tables that together see this many times as many states as one alone are as good as independent.
const INDEPENDENT: f64 = 1e4;
/// Two bits, in rows that are padded.
const BYTES_PER_ENTRY: f64 = 0.26;
/// By how much views that miss every last move speed a search up.
const LAST_MOVE_GAIN: f64 = 2.5;
const BEST_KEPT: usize = 8;
/// A new recipe keeps up to this many symmetries, and the group that they generate.
const MOST_SYMMETRIES: usize = 3;
/// A recipe is varied by taking back up to this many of its merges.
const MOST_UNDONE: usize = 3;
/// A merge is drawn from these. A single step of a move is the likeliest, since it gives up the least.
const MERGES: [Merge; 8] = [
    Merge::MoveInOrbit,
    Merge::WholeMove,
    Merge::Sides,
    Merge::AnyTwo,
    Merge::StepOfMove,
    Merge::StepOfMove,
    Merge::StepOfMove,
    Merge::StepOfMove,
];

/// Which colours to make alike.
#[derive(Clone, Copy)]
enum Merge {
    /// Those of one orbit that a move takes to each other's places.
    MoveInOrbit,
    /// The same in every orbit, so that the move changes nothing in the goal.
    WholeMove,
    /// Two sides of a piece, so that its twist is not seen.
    Sides,
    /// Any two of an orbit.
    AnyTwo,
    /// One, and the one that a move brings to its place.
    StepOfMove,
}

pub(super) struct Chooser {
    pub sizer: Sizer,
    /// For each state of the ball in turn, the colour of each slot.
    ball: Vec<Colour>,
    slots: usize,
}

/// What a new table is for.
#[derive(Clone, Copy)]
pub(super) enum TablePurpose<'a> {
    /// To do most of the pruning, beside an older table that sees this.
    Main(Option<&'a Projection>),
    /// To see what all the others, which together see this, do not.
    Complement(&'a Projection),
}

/// How a projection was made.
#[derive(Clone)]
struct Recipe {
    /// The numbers of the symmetries that it keeps.
    symmetries: Vec<usize>,
    merges: Vec<[Colour; 2]>,
}

struct RatedDesign {
    recipe: Recipe,
    design: Design,
    merit: f64,
}

/// The same numbers on every machine.
struct FixedRandom(u64);

impl FixedRandom {
    fn below(&mut self, count: usize) -> usize {
        self.0 += 1;
        (mix(self.0) % count as u64) as usize
    }
}

impl Chooser {
    pub fn new(goal: &Analysis) -> Self {
        let puzzle = &goal.puzzle;
        let mut states = vec![puzzle.start.clone()];
        let mut seen = HashSet::from_iter(states.clone());
        let mut next = 0;
        while next < states.len() && states.len() < BALL {
            for generator in &puzzle.generators {
                let state = moved(&states[next], generator);
                if seen.insert(state.clone()) {
                    states.push(state);
                }
            }
            next += 1;
        }
        let ball = states.iter().flat_map(|state| puzzle.slots().map(|slot| state[slot])).collect();
        Self { sizer: Sizer::new(goal), ball, slots: puzzle.slots().count() }
    }

    /// About how large a projection's table is.
    pub fn bytes(&self, projection: &Projection, goal: &Analysis) -> f64 {
        let kept = goal.symmetries.all.iter().filter(|symmetry| projection.is_kept_by(symmetry)).count();
        self.sizer.states(projection, &goal.puzzle) / kept as f64 * BYTES_PER_ENTRY
    }

    /// The best first, after so many `trials`.
    pub fn designs(&self, goal: &Analysis, bytes: u64, aim: TablePurpose<'_>, trials: usize) -> Vec<Design> {
        let mut dice = FixedRandom(0);
        let mut tried = HashSet::default();
        let mut best: Vec<RatedDesign> = Vec::new();
        for trial in 0..trials {
            let mut recipe = if best.is_empty() || trial < trials / 2 {
                let count = goal.symmetries.all.len();
                Recipe {
                    symmetries: (0..dice.below(MOST_SYMMETRIES + 1)).map(|_| dice.below(count)).collect(),
                    merges: Vec::new(),
                }
            } else {
                best[dice.below(best.len())].recipe.clone()
            };
            for _ in 0..recipe.merges.len().min(1 + dice.below(MOST_UNDONE)) {
                recipe.merges.remove(dice.below(recipe.merges.len()));
            }
            let projection = self.complete(&mut recipe, goal, bytes as f64, &mut dice);
            if !tried.insert(projection.clone()) {
                continue;
            }
            let states = self.sizer.states(&projection, &goal.puzzle);
            let merit = self.merit(&projection, states, aim, goal);
            let place = best.partition_point(|other| other.merit > merit);
            // Equal merits are those of images of one projection.
            if best.get(place).is_none_or(|other| other.merit < merit) {
                best.insert(
                    place,
                    RatedDesign { recipe, design: Design { projection, states, bytes }, merit },
                );
                best.truncate(BEST_KEPT);
            }
        }
        best.into_iter().map(|candidate| candidate.design).collect()
    }

    /// Follows a recipe, and adds to it until the table fits in `bytes`.
    fn complete(
        &self,
        recipe: &mut Recipe,
        goal: &Analysis,
        bytes: f64,
        dice: &mut FixedRandom,
    ) -> Projection {
        let puzzle = &goal.puzzle;
        let symmetries: Vec<_> =
            recipe.symmetries.iter().map(|&number| &goal.symmetries.all[number]).collect();
        let mut projection = Projection::whole(puzzle);
        for &pair in &recipe.merges {
            projection.merge(pair, puzzle, &symmetries);
        }
        let mut is_changed = true;
        while !is_changed || self.bytes(&projection, goal) > bytes {
            is_changed = false;
            for pair in random_merges(goal, dice) {
                if projection.0[pair[0] as usize] != projection.0[pair[1] as usize] {
                    projection.merge(pair, puzzle, &symmetries);
                    recipe.merges.push(pair);
                    is_changed = true;
                }
            }
        }
        projection
    }

    /// In proportion to how much faster it makes a search.
    pub fn merit(&self, projection: &Projection, states: f64, aim: TablePurpose<'_>, goal: &Analysis) -> f64 {
        let views = self.views(projection, goal);
        let views: Vec<_> = views.iter().map(|view| projection.through(view)).collect();
        let seen = views.iter().cloned().reduce(|all, one| all.with(&one)).expect("the identity is a view");
        let size = |projection: &Projection| self.sizer.states(projection, &goal.puzzle);
        let alone = states / self.near_goal(projection) as f64;
        match aim {
            TablePurpose::Main(older) => {
                // One table alone follows each of its false leads to the end. Another view cuts them short,
                // and an older, smaller table does so later.
                let novelty = |together: f64| gain_of_seeing(together / states);
                let beside = older.map_or(1.0, |older| novelty(size(&seen.with(older))).sqrt());
                let sees_further = Projection::miss_every_last_move(&views, &goal.puzzle);
                let gain = if sees_further { LAST_MOVE_GAIN } else { 1.0 };
                alone * novelty(size(&seen)).max(beside) * (views.len() as f64).sqrt() * gain
            }
            TablePurpose::Complement(others) => alone.sqrt() * size(&projection.with(others)) / size(others),
        }
    }

    /// How many states the ball has in a projection.
    fn near_goal(&self, projection: &Projection) -> usize {
        const MULTIPLIER: u64 = 0x0100_0000_01b3;
        let hash = |state: &[Colour]| {
            let looks = state.iter().map(|&colour| u64::from(projection.0[colour as usize]));
            looks.fold(0, |hash: u64, look| hash.wrapping_mul(MULTIPLIER).wrapping_add(look))
        };
        self.ball.chunks(self.slots).map(hash).collect::<HashSet<_>>().len()
    }

    /// The symmetries to look through: each in turn the one that adds the most to those before.
    pub fn views<'a>(&self, projection: &Projection, goal: &'a Analysis) -> Vec<&'a Symmetry> {
        let mut seen = HashSet::from_iter([projection.clone()]);
        let others = goal.symmetries.all.iter().filter(|symmetry| !projection.is_kept_by(symmetry));
        let mut others: Vec<_> = others.map(|symmetry| (symmetry, projection.through(symmetry))).collect();
        others.retain(|(_, image)| seen.insert(image.clone()));

        let mut views = vec![&goal.symmetries.all[0]];
        let mut together = projection.clone();
        while views.len() < MOST_VIEWS {
            let sizes =
                others.iter().map(|(_, image)| self.sizer.states(&together.with(image), &goal.puzzle));
            let Some((best, _)) = sizes.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            let (symmetry, image) = others.swap_remove(best);
            together = together.with(&image);
            views.push(symmetry);
        }
        views
    }
}

/// How much faster a search is whose tables together tell apart `ratio` times as many states as one alone.
/// It is taken to be the fourth root, so that independent tables gain ten times.
fn gain_of_seeing(ratio: f64) -> f64 {
    // Unlike `powf`, square roots give the same on every machine.
    ratio.min(INDEPENDENT).sqrt().sqrt()
}

/// Pairs of colours to make alike. If a move then leaves the goal as it is, few states are near the goal.
fn random_merges(goal: &Analysis, dice: &mut FixedRandom) -> Vec<[Colour; 2]> {
    let puzzle = &goal.puzzle;
    let orbit = &puzzle.orbits[dice.below(puzzle.orbits.len())];
    let generator = &puzzle.generators[dice.below(puzzle.generators.len())];
    let [point, other] = [(); 2].map(|()| orbit.points.start + dice.below(orbit.points.len()));
    let colour = puzzle.start[point];
    let by_move = |point: usize| [puzzle.start[point], puzzle.start[generator[point] as usize]];
    match MERGES[dice.below(MERGES.len())] {
        Merge::MoveInOrbit => orbit.slots().map(by_move).collect(),
        Merge::WholeMove => puzzle.slots().map(by_move).collect(),
        Merge::Sides => vec![[colour, puzzle.sides(colour)[dice.below(orbit.sides)]]],
        Merge::AnyTwo => vec![[colour, puzzle.start[other]]],
        Merge::StepOfMove => vec![by_move(point)],
    }
}
