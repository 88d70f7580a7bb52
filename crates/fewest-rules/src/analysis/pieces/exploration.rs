//! Explores the patterns that a start leads to, and narrows what counts as a piece until that gets through.

use foldhash::HashSet;
use indexmap::IndexSet;

use super::tokens::{self, Evaluator, Pattern, Split, Watched};
use crate::Rules;
use crate::analysis::Steps;

/// A shorter array is more likely a place or a pair of counters.
const SHORTEST_ARRAY: usize = 3;

/// A legal move from one pattern to another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Transition {
    pub id: u32,
    pub target: usize,
    /// The cell that each piece leaves and the one that it goes to, in order.
    pub carried: Vec<[usize; 2]>,
}

/// The patterns that a start leads to.
pub(super) struct Exploration {
    pub split: Split,
    /// The start's is the first.
    pub patterns: IndexSet<Pattern>,
    /// By pattern, in move order.
    pub transitions: Vec<Vec<Transition>>,
}

impl Exploration {
    /// `Some(Err)` names something that the rules look at.
    fn attempt(
        split: &Split,
        start: &[i32],
        evaluator: &mut Evaluator<'_>,
        steps: &mut Steps,
    ) -> Option<Result<Self, Watched>> {
        let mut patterns = IndexSet::from([split.pattern(start.iter().copied())]);
        let mut transitions = Vec::new();
        while let Some(pattern) = patterns.get_index(transitions.len()) {
            let outcomes = evaluator.moves(pattern, split);
            steps.spend(std::mem::take(&mut evaluator.steps))?;
            let outcomes = match outcomes {
                Ok(outcomes) => outcomes,
                Err(watched) => return Some(Err(watched)),
            };
            let transition = |outcome: tokens::Outcome| Transition {
                id: outcome.id,
                target: patterns.insert_full(outcome.pattern).0,
                carried: outcome.carried,
            };
            transitions.push(outcomes.into_iter().map(transition).collect());
        }
        Some(Ok(Self { split: split.clone(), patterns, transitions }))
    }

    pub fn new(rules: &Rules, start: &[i32], steps: &mut Steps) -> Option<Self> {
        let arrays = rules.variables.all.iter();
        let may_hold_token: Vec<_> = arrays
            .flat_map(|array| array.cells.clone().map(|_| array.cells.len() >= SHORTEST_ARRAY))
            .collect();
        let mut tokens: Vec<_> =
            (0..start.len()).filter(|&cell| may_hold_token[cell]).map(|cell| start[cell]).collect();
        tokens.sort_unstable();
        tokens.dedup();
        let mut split = Split { may_hold_token, tokens };
        let mut evaluator = Evaluator::new(rules.model());
        let explored = loop {
            let mut held =
                (0..start.len()).filter(|&cell| split.is_token(cell, start[cell])).map(|cell| start[cell]);
            let first = held.next()?;
            held.find(|&other| other != first)?;
            match Self::attempt(&split, start, &mut evaluator, steps)? {
                Ok(explored) => break explored,
                Err(watched) => split.watch(watched, &rules.variables),
            }
        };

        // A blank that is exchanged like any piece, while other variables say where it is, belongs in the pattern too.
        let is_always_carried = |&cell: &usize| {
            explored.transitions[0].iter().all(|each| each.carried.iter().any(|&[from, _]| from == cell))
        };
        let suspects = (0..start.len())
            .filter(|&cell| explored.patterns.len() > 1 && explored.patterns[0][cell].is_none());
        for cell in suspects.filter(is_always_carried).take(2) {
            let mut split = split.clone();
            split.watch(Watched::Value(start[cell]), &rules.variables);
            if let Some(Ok(better)) = Self::attempt(&split, start, &mut evaluator, steps)
                && better.patterns.len() == explored.patterns.len()
            {
                return Some(better);
            }
        }
        Some(explored)
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &Transition)> {
        self.transitions
            .iter()
            .enumerate()
            .flat_map(|(source, all)| all.iter().map(move |each| (source, each)))
    }

    pub fn is_reversible(&self) -> bool {
        let known: HashSet<_> =
            self.all().map(|(source, each)| (source, each.target, &each.carried[..])).collect();
        self.all().all(|(source, each)| {
            let mut back: Vec<_> = each.carried.iter().map(|&[from, to]| [to, from]).collect();
            back.sort_unstable();
            known.contains(&(each.target, source, &back[..]))
        })
    }

    pub fn orbits(&self) -> Vec<usize> {
        let mut parents: Vec<_> = (0..self.split.may_hold_token.len()).collect();
        let root = |parents: &[usize], mut cell: usize| {
            while parents[cell] != cell {
                cell = parents[cell];
            }
            cell
        };
        for &[from, to] in self.all().flat_map(|(_, each)| &each.carried) {
            let roots = [root(&parents, from), root(&parents, to)];
            for cell in [from, to, roots[0], roots[1]] {
                parents[cell] = roots[0].min(roots[1]);
            }
        }
        (0..parents.len()).map(|cell| root(&parents, cell)).collect()
    }
}
