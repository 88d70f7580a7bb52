//! The moves of `--adjust`, which cost nothing before and after a solution.
//!
//! An *adjustment* is any product of them. Each makes a start, and each a goal. But a rotation of a cube whose faces can all turn
//! only renames the moves that it is carried past, so a solution that ends with one is the same as one that begins with it.
//! Such adjustments are made only at the start, which leaves one goal where there would be 24.

use foldhash::HashSet;

use super::algorithm;
use super::definition::{Definition, Position, Role, apply};
use super::generators::{MoveSet, named_powers};
use super::goal::Goal;
use super::transform::Transform;
use crate::text::{Error, Result, Source, Span, joined, message};

/// Each is a start, and most are a goal too.
const MOST_ADJUSTMENTS: usize = 256;

pub(super) struct Adjustment {
    /// The fewest moves that make it.
    pub names: Vec<String>,
    pub transform: Transform,
    /// Whether any move, made between it and its inverse, is a move again.
    only_renames: bool,
}

pub(super) struct Adjustments {
    /// By their lengths, beginning with that of no moves.
    pub all: Vec<Adjustment>,
    members: HashSet<Transform>,
    moduli: Vec<u8>,
}

/// A solution as it was written.
pub(super) struct Adjusted {
    /// `None` if no adjustment stands there.
    pub before: Option<Transform>,
    pub moves: Vec<u32>,
    pub after: Option<Transform>,
}

impl Adjustments {
    pub fn read(definition: &Definition, generators: &MoveSet, text: Span<'_>) -> Result<Self> {
        if definition.has_guards() {
            return Err(Error::at(text, message!("permutation-adjust-guards")));
        }
        let too_many = || {
            let error = Error::at(text, message!("permutation-adjust-too-many", most = MOST_ADJUSTMENTS));
            error.help(message!("permutation-adjust-fewer"))
        };
        let moduli = &definition.moduli;
        let steps = named_powers(definition, text)?;
        let moves: HashSet<_> = generators.moves.iter().map(|(_, transform)| transform).collect();
        let identity = Transform::identity(moduli.len());
        let mut members = HashSet::from_iter([identity.clone()]);
        let mut all = vec![Adjustment { names: Vec::new(), transform: identity, only_renames: true }];
        let mut next = 0;
        while next < all.len() {
            for (name, step) in &steps {
                let transform = all[next].transform.then(step, moduli);
                if !members.insert(transform.clone()) {
                    continue;
                }
                if all.len() == MOST_ADJUSTMENTS {
                    return Err(too_many());
                }
                let back = transform.inverse(moduli);
                let only_renames = moves
                    .iter()
                    .all(|step| moves.contains(&transform.then(step, moduli).then(&back, moduli)));
                let names = all[next].names.iter().chain([name]).cloned().collect();
                all.push(Adjustment { names, transform, only_renames });
            }
            next += 1;
        }
        Ok(Self { all, members, moduli: moduli.clone() })
    }

    /// Those of the puzzle's own rotations, and how `--adjust` would name them.
    pub fn of_rotations(definition: &Definition, generators: &MoveSet) -> Option<(Self, String)> {
        let mut rotations: Vec<_> =
            definition.named.iter().filter(|(_, named)| named.role == Role::Rotation).collect();
        rotations.sort_by_key(|(name, _)| (name.len(), *name));
        let mut names = Vec::new();
        let mut found: Option<Self> = None;
        for (name, named) in rotations {
            if found.as_ref().is_none_or(|found| !found.members.contains(&named.transform)) {
                names.push(name);
                found =
                    Some(Self::read(definition, generators, Source::from(&joined(&names, ",")).span()).ok()?);
            }
        }
        Some((found?, joined(names, ",")))
    }

    /// Adds the goals that an adjustment takes to one of these, unless one at the start does as well.
    pub fn add_goals(&self, goals: &mut Vec<Goal>) {
        let asked = goals.clone();
        let renaming: Vec<_> = self.all.iter().filter(|each| each.only_renames).collect();
        for last in self.one_of_each(&renaming, |first, last| first.then(last, &self.moduli)) {
            let back = self.all[last].transform.inverse(&self.moduli);
            for goal in asked.iter().map(|goal| goal.moved(&back)) {
                if !goals.contains(&goal) {
                    goals.push(goal);
                }
            }
        }
    }

    /// The numbers of those that a solution may begin with. One that renames the moves and keeps the `goals` leads to nothing new.
    pub fn beginnings(&self, goals: &[Goal]) -> Vec<usize> {
        let keeps_goals =
            |each: &&Adjustment| goals.iter().all(|goal| goals.contains(&goal.moved(&each.transform)));
        let idle: Vec<_> = self.all.iter().filter(|each| each.only_renames).filter(keeps_goals).collect();
        self.one_of_each(&idle, |last, first| first.then(last, &self.moduli))
    }

    /// The number of the first of each coset of a `subgroup`, whose members `combine` with one to give the others.
    fn one_of_each(
        &self,
        subgroup: &[&Adjustment],
        combine: impl Fn(&Transform, &Transform) -> Transform,
    ) -> Vec<usize> {
        let mut covered = HashSet::default();
        let mut firsts = Vec::new();
        for (number, each) in self.all.iter().enumerate() {
            if !covered.contains(&each.transform) {
                covered.extend(subgroup.iter().map(|member| combine(&member.transform, &each.transform)));
                firsts.push(number);
            }
        }
        firsts
    }

    /// The first that takes a position to one of the `goals`.
    pub fn ending(
        &self,
        definition: &Definition,
        position: &Position,
        goals: &[Goal],
    ) -> Option<&Adjustment> {
        self.all.iter().find(|last| {
            let end = apply(&last.transform, position);
            goals.iter().any(|goal| goal.is_met_by(definition, &end))
        })
    }

    /// Whether some moves in a row do only what an adjustment at either end would: as `U` does in `D U R`.
    pub fn could_spare(&self, moves: &[&Transform]) -> bool {
        let moduli = &self.moduli;
        let has_idle_run = |steps: &mut dyn Iterator<Item = Transform>| {
            let mut done = Transform::identity(moduli.len());
            let mut undoings = vec![done.clone()];
            for step in steps {
                done = done.then(&step, moduli);
                if undoings.iter().any(|undoing| self.members.contains(&done.then(undoing, moduli))) {
                    return true;
                }
                undoings.push(done.inverse(moduli));
            }
            false
        };
        has_idle_run(&mut moves.iter().map(|&step| step.clone()))
            || has_idle_run(&mut moves.iter().rev().map(|step| step.inverse(moduli)))
    }

    /// Sets apart the adjustments at both ends of a solution, whether or not they stand in brackets.
    pub fn read_solution(
        &self,
        definition: &Definition,
        generators: &MoveSet,
        text: Span<'_>,
    ) -> Result<Adjusted> {
        let terms = algorithm::parse(text, definition, 0)?;
        let mut is_free = Vec::new();
        for term in terms.chunks(1) {
            is_free.push(self.members.contains(&algorithm::evaluate(term, definition, 0)?));
        }
        let first = is_free.iter().position(|is_free| !is_free).unwrap_or(terms.len());
        let end = is_free.iter().rposition(|is_free| !is_free).map_or(terms.len(), |last| last + 1);
        let product = |terms| algorithm::evaluate(terms, definition, 0);
        let is_only_adjustments = first == terms.len() && first > 0;
        Ok(Adjusted {
            before: (first > 0).then(|| product(&terms[..first])).transpose()?,
            moves: generators.read_terms(definition, &terms[first..end])?,
            after: (end < terms.len() || is_only_adjustments).then(|| product(&terms[end..])).transpose()?,
        })
    }
}
