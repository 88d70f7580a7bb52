//! Proposes ways to split the pieces, by what they would cost if no law tied the pieces together.
//!
//! To keep some symmetries, kinds that these exchange must share a role. So each subgroup makes
//! *cells* of kinds, and a short annealing finds good roles for its cells.

use foldhash::HashSet;

use super::cost::{Costs, Measures, Needs};
use super::keys::MOST_POINTS;
use super::split::{COLUMNS, PieceRole, ROWS, TEAMS};
use crate::group::analysis::Analysis;
use crate::group::permutation::{Colour, mix};
use crate::group::regrouped::Regrouped;

/// Subgroups are sampled as those of this many sets of one to three symmetries.
const SUBGROUPS_SAMPLED: u64 = 96;
const MOST_SUBGROUPS: usize = 12;
const STEPS_PER_CELL: usize = 150;
const MOST_STEPS: usize = 3000;
/// At first the annealing takes a step that costs this many times as much.
const FIRST_TOLERANCE: f64 = 6.0;
/// Parity and the sum of twists make up to this many blocks. Other laws only shorten the axes.
const USUAL_BLOCKS: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Proposal {
    pub(super) roles: Vec<PieceRole>,
    pub cost: f64,
    pub needs: Needs,
    /// How many symmetries it keeps, at least.
    pub symmetries: usize,
}

/// The kinds that a subgroup exchanges.
struct RoleCells {
    cell_of: Vec<usize>,
    count: usize,
    symmetries: usize,
}

/// The cheapest first.
pub(crate) fn proposals(analysis: &Analysis, costs: &Costs) -> Vec<Proposal> {
    if analysis.puzzle.start.len() > MOST_POINTS {
        return Vec::new();
    }
    let mut estimator = Estimator::new(&analysis.puzzle, costs);
    let mut proposals = Vec::new();
    for cells in subgroups(analysis) {
        // Rows and columns are fastest, but a group may have no two axes that are independent.
        for axes in [&[ROWS, COLUMNS][..], &[COLUMNS]] {
            proposals.push(estimator.anneal(&cells, &roles_on(axes)));
        }
    }
    proposals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    proposals.dedup_by(|a, b| a.roles == b.roles);
    proposals
}

fn roles_on(axes: &[usize]) -> Vec<PieceRole> {
    let mut roles = vec![PieceRole::Pinned];
    for &axis in axes {
        roles.push(PieceRole::Turned { axis });
        roles.extend((0..TEAMS).map(|team| PieceRole::Shuffled { axis, team }));
    }
    roles
}

/// The cells of some large subgroups that are unlike each other, and of the trivial one.
fn subgroups(analysis: &Analysis) -> Vec<RoleCells> {
    let puzzle = &analysis.puzzle;
    let on_kinds = |colours: &[Colour]| -> Vec<_> {
        puzzle.kinds.iter().map(|kind| puzzle.kind_of(colours[kind.colours.start])).collect()
    };
    let symmetries: Vec<_> = analysis.symmetries.all.iter().map(|each| on_kinds(&each.colours)).collect();
    let mut found = vec![RoleCells::of(&symmetries, &symmetries.iter().collect::<Vec<_>>())];
    for kind in 0..puzzle.kinds.len() {
        let keepers: Vec<_> = symmetries.iter().filter(|symmetry| symmetry[kind] == kind).collect();
        found.push(RoleCells::of(&symmetries, &keepers));
    }
    for sample in 0..SUBGROUPS_SAMPLED.min((symmetries.len() as u64 - 1) * 3) {
        let pick = |turn| &symmetries[(mix(3 * sample + turn) % symmetries.len() as u64) as usize];
        found.push(RoleCells::of(&symmetries, &(0..=sample % 3).map(pick).collect::<Vec<_>>()));
    }
    found.sort_by_key(|cells| std::cmp::Reverse(cells.symmetries));
    found.truncate(found.partition_point(|cells| cells.count < puzzle.kinds.len()));
    let mut profiles = HashSet::default();
    found.retain(|cells| profiles.insert((cells.symmetries, cells.profile(puzzle))));
    found.truncate(MOST_SUBGROUPS);
    found.push(RoleCells::of(&symmetries, &[]));
    found
}

impl RoleCells {
    /// Symmetries are given by what they make of each kind.
    fn of(all: &[Vec<usize>], generators: &[&Vec<usize>]) -> Self {
        let mut cell_of = vec![usize::MAX; all[0].len()];
        let mut count = 0;
        for first in 0..cell_of.len() {
            let mut pending = vec![first];
            let is_new = cell_of[first] == usize::MAX;
            while let Some(kind) = pending.pop() {
                if cell_of[kind] == usize::MAX {
                    cell_of[kind] = count;
                    pending.extend(generators.iter().map(|generator| generator[kind]));
                }
            }
            count += usize::from(is_new);
        }
        let keeps = |symmetry: &&Vec<usize>| {
            symmetry.iter().zip(&cell_of).all(|(&image, &cell)| cell_of[image] == cell)
        };
        Self { symmetries: all.iter().filter(keeps).count(), cell_of, count }
    }

    /// Each kind's orbit and the size of its cell, in order.
    fn profile(&self, puzzle: &Regrouped) -> Vec<(usize, usize)> {
        let size = |&cell: &usize| self.cell_of.iter().filter(|&&other| other == cell).count();
        let orbits = puzzle.kinds.iter().map(|kind| kind.orbit);
        let mut profile: Vec<_> = orbits.zip(self.cell_of.iter().map(size)).collect();
        profile.sort_unstable();
        profile
    }
}

struct Estimator<'a> {
    puzzle: &'a Regrouped,
    costs: &'a Costs,
    arrangements: f64,
    /// For each orbit, axis and team, its pieces.
    teams: Vec<[[usize; TEAMS]; 2]>,
}

impl<'a> Estimator<'a> {
    fn new(puzzle: &'a Regrouped, costs: &'a Costs) -> Self {
        let teams = vec![[[0; TEAMS]; 2]; puzzle.orbits.len()];
        Self { puzzle, costs, arrangements: puzzle.arrangements(), teams }
    }

    fn anneal(&mut self, cells: &RoleCells, choices: &[PieceRole]) -> Proposal {
        let mut roles = vec![PieceRole::Pinned; cells.count];
        let mut cost = self.cost(cells, &roles);
        let mut best = (cost, roles.clone());
        let steps = (STEPS_PER_CELL * cells.count).min(MOST_STEPS);
        for step in 0..steps {
            let pick = |turn: usize, count: usize| (mix((4 * step + turn) as u64) % count as u64) as usize;
            let mut changed = roles.clone();
            // Two changes at once can trade a piece between the axes.
            for change in 0..=step % 2 {
                changed[pick(2 * change, cells.count)] = choices[pick(2 * change + 1, choices.len())];
            }
            let left = (steps - step) as f64 / steps as f64;
            let new_cost = self.cost(cells, &changed);
            if new_cost <= cost * (1.0 + (FIRST_TOLERANCE - 1.0) * left * left * left) {
                (cost, roles) = (new_cost, changed);
            }
            if cost < best.0 {
                best = (cost, roles.clone());
            }
        }
        let roles = cells.cell_of.iter().map(|&cell| best.1[cell]).collect();
        let needs = self.costs.needs(&self.measure(cells, &best.1).0);
        Proposal { roles, needs, cost: best.0, symmetries: cells.symmetries }
    }

    fn cost(&mut self, cells: &RoleCells, roles: &[PieceRole]) -> f64 {
        let (measures, slots) = self.measure(cells, roles);
        if slots > self.costs.most_slots { f64::INFINITY } else { self.costs.of(&measures) }
    }

    /// Also gives the most slots that an axis knows.
    fn measure(&mut self, cells: &RoleCells, roles: &[PieceRole]) -> (Measures, usize) {
        let symmetries = cells.symmetries as f64;
        let mut sides = [1.0_f64; 2];
        let mut actions = [symmetries; 2];
        let mut slots = [0; 2];
        self.teams.fill([[0; TEAMS]; 2]);
        for (kind, &cell) in self.puzzle.kinds.iter().zip(&cells.cell_of) {
            let mut alone = 0;
            let (axis, team) = match roles[cell] {
                PieceRole::Pinned => continue,
                PieceRole::Turned { axis } => (axis, &mut alone),
                PieceRole::Shuffled { axis, team } => (axis, &mut self.teams[kind.orbit][axis][team]),
            };
            let ways = kind.ways_among(*team) * kind.turns();
            if ways > 1.0 {
                let orders: f64 = (*team + 1..=*team + kind.pieces).map(|piece| piece as f64).product();
                sides[axis] *= ways;
                actions[axis] *= orders * kind.turns();
            }
            *team += kind.pieces;
            slots[axis] += kind.pieces;
        }

        // Laws are taken to leave the patterns alone, and to shorten both axes alike.
        let patterns = (self.arrangements / (sides[0] * sides[1])).min(self.costs.states);
        let orbit = self.costs.states / patterns;
        let slack = sides[0] * sides[1] / orbit;
        let blocks = slack.min(USUAL_BLOCKS).min(sides[0]).min(sides[1]).max(1.0);
        let shorter = (sides[0].min(sides[1]) / (slack * blocks).sqrt()).max(1.0);
        let longer = (orbit / blocks / shorter).max(1.0);
        let sides = if sides[0] < sides[1] { [shorter, longer] } else { [longer, shorter] };

        // Patterns that are their own images make more classes than a division would.
        let classes =
            (patterns / symmetries + patterns.sqrt() * (1.0 - 1.0 / symmetries) / 2.0).min(patterns);
        let actions = actions.map(|actions| actions.min(classes * self.costs.moves));
        (Measures { patterns: classes, symmetries, blocks, sides, actions }, slots[0].max(slots[1]))
    }
}
