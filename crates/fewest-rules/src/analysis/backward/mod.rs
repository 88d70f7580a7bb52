//! Derives moves that lead from a state to all those before it.
//!
//! A move is some equations: for `a = (a + c) % p`, that the new `a` is `(old a + c) % p`. They are solved for the
//! old values by algebra, or by trying each value of a small cell. That gives candidates which include every true
//! predecessor. A backward move is one candidate, on condition that the forward move is legal there and does lead here.

use foldhash::HashSet;

use super::Steps;
use crate::Rules;
use crate::graph::{FALSE, Graph, GraphNode, Id};
use crate::model::{Cells, Change, Move};
use crate::mover::Mover;
use crate::operator::Operator;
use crate::simplify::Rewriter;

/// With more backward moves than this, a step back would cost far more than one forward.
const MOST_FOR_EACH_MOVE: usize = 8;
const MOST_BESIDES: usize = 64;
/// The most values that are tried for one old value.
const MOST_CANDIDATES: usize = 64;
const MOST_NESTED: usize = 32;

/// A move, some of whose old values are known by now. The others are the cells of the [earlier](Cells::earlier) state.
#[derive(Clone)]
struct Equations {
    /// Whether the earlier state keeps the invariant, and has this move.
    is_legal: Id,
    all: Vec<Equation>,
}

#[derive(Clone, Copy)]
struct Equation {
    cell: usize,
    /// What the move writes to the cell.
    new: Id,
    old: Id,
}

struct Solver<'a> {
    graph: Graph,
    cells: &'a Cells,
    steps: &'a mut Steps,
}

pub(super) fn derive(rules: &Rules, steps: &mut Steps) -> Option<Mover> {
    let model = rules.model();
    if !model.graph.loops.is_empty() {
        return None;
    }
    let mut solver = Solver { graph: model.graph.clone(), cells: &model.cells, steps };
    solver.graph.may_overflow = false;
    let most = MOST_FOR_EACH_MOVE * model.moves.len() + MOST_BESIDES;
    let mut moves = Vec::new();
    for forward in &model.moves {
        let mut pending = vec![solver.equations(&forward.change, model.invariant)?];
        while let Some(equations) = pending.pop() {
            if equations.is_legal == FALSE {
                continue;
            }
            if equations.all.iter().any(|equation| solver.is_unknown(equation.old)) {
                pending.extend(solver.solve_some(&equations)?);
            } else {
                moves.extend(solver.backward_move(&equations));
            }
            if moves.len() > most {
                return None;
            }
        }
    }
    // The algebra is that of whole numbers.
    (!solver.graph.may_overflow).then(|| Mover::new(&mut solver.graph, &rules.variables.fields, &moves))
}

impl Solver<'_> {
    fn is_unknown(&self, id: Id) -> bool {
        matches!(self.graph.nodes[id], GraphNode::Cell(cell) if cell >= self.cells.nodes.len())
    }

    /// The nodes that `root` needs and that depend on an unknown, the unknowns included.
    fn unsolved(&mut self, root: Id) -> Option<HashSet<Id>> {
        let order = self.graph.schedule([root]);
        self.steps.spend(order.len())?;
        let mut unsolved = HashSet::default();
        for id in order {
            if self.is_unknown(id)
                || self.graph.nodes[id].operands().any(|operand| unsolved.contains(&operand))
            {
                unsolved.insert(id);
            }
        }
        Some(unsolved)
    }

    fn equations(&mut self, change: &Change, invariant: Id) -> Option<Equations> {
        let is_sound = self.graph.negation(change.fault);
        let is_legal = self.graph.both(is_sound, invariant);
        let all: Vec<_> = change
            .writes
            .iter()
            .map(|&(cell, new)| Equation { cell, new, old: self.cells.nodes[cell] })
            .collect();
        let changing =
            all.iter().filter(|equation| self.graph.value(equation.old).is_none()).collect::<Vec<_>>();
        let unknowns: Vec<_> =
            changing.iter().map(|each| (each.old, self.cells.earlier(each.cell, &mut self.graph))).collect();
        self.substituted(&Equations { is_legal, all }, unknowns)
    }

    fn substituted(&mut self, equations: &Equations, values: Vec<(Id, Id)>) -> Option<Equations> {
        let mut rewriter = Rewriter::replacing(values);
        let mut rewrite = |id| rewriter.rewrite(&mut self.graph, id);
        let is_legal = rewrite(equations.is_legal);
        let all = equations.all.iter().map(|each| Equation {
            new: rewrite(each.new),
            old: rewrite(each.old),
            ..*each
        });
        let all = all.collect();
        self.steps.spend(rewriter.steps())?;
        Some(Equations { is_legal, all })
    }

    /// Finds all the unknowns that have one candidate; or else splits the equations by the one that has fewest.
    fn solve_some(&mut self, equations: &Equations) -> Option<Vec<Equations>> {
        let mut determined: Vec<(Id, Id)> = Vec::new();
        let mut fewest: Option<(Id, Vec<Id>)> = None;
        for equation in &equations.all {
            let Some((unknown, candidates)) = self.candidates(equation)? else { continue };
            match candidates[..] {
                [only] => determined.push((unknown, only)),
                _ if fewest.as_ref().is_none_or(|(_, best)| candidates.len() < best.len()) => {
                    fewest = Some((unknown, candidates));
                }
                _ => {}
            }
        }
        if !determined.is_empty() {
            return Some(vec![self.substituted(equations, determined)?]);
        }
        let (unknown, candidates) = fewest.or_else(|| self.every_value(equations))?;
        candidates.into_iter().map(|value| self.substituted(equations, vec![(unknown, value)])).collect()
    }

    /// The unknown that has the fewest values, and those.
    fn every_value(&mut self, equations: &Equations) -> Option<(Id, Vec<Id>)> {
        let count = |unknown: Id| self.graph.bounds(unknown)[1].abs_diff(self.graph.bounds(unknown)[0]) + 1;
        let unknowns = equations.all.iter().map(|equation| equation.old).filter(|&old| self.is_unknown(old));
        let unknown =
            unknowns.min_by_key(|&id| count(id)).filter(|&id| count(id) <= MOST_CANDIDATES as u64)?;
        let [low, high] = self.graph.bounds(unknown);
        Some((unknown, (low..=high).map(|value| self.graph.literal(value as i32)).collect()))
    }

    /// If the equation has one unknown and can be solved for it: that, and all the values that it may have.
    #[allow(clippy::option_option, reason = "the outer one says that the steps are used up")]
    fn candidates(&mut self, equation: &Equation) -> Option<Option<(Id, Vec<Id>)>> {
        let unsolved = self.unsolved(equation.new)?;
        let unknowns: Vec<_> = unsolved.iter().copied().filter(|&id| self.is_unknown(id)).collect();
        let [unknown] = unknowns[..] else { return Some(None) };
        let range = self.graph.bounds(unknown).map(|end| end as i32);
        let mut inverter =
            Inverter { graph: &mut self.graph, unknown, unsolved, calls_left: MOST_CANDIDATES * MOST_NESTED };
        let Some(mut candidates) = inverter.invert(equation.new, self.cells.nodes[equation.cell], 0) else {
            return Some(None);
        };
        // One that is out of range is no predecessor, and what it is clamped to is tested like any other.
        for candidate in &mut candidates {
            *candidate = self.graph.clamped(*candidate, range);
        }
        candidates.sort_unstable();
        candidates.dedup();
        Some(Some((unknown, candidates)))
    }

    /// `None` if it is never legal.
    fn backward_move(&mut self, equations: &Equations) -> Option<Move> {
        let mut leads_here = crate::graph::TRUE;
        for &Equation { cell, new, .. } in &equations.all {
            let is_equal = self.graph.fold(Operator::Equal, new, self.cells.nodes[cell]);
            leads_here = self.graph.both(leads_here, is_equal);
        }
        let is_legal = Some(self.graph.both(leads_here, equations.is_legal)).filter(|&id| id != FALSE)?;
        let writes = equations.all.iter().map(|equation| (equation.cell, equation.old)).collect();
        Some(Move {
            guard: self.graph.negation(leads_here),
            change: Change { fault: self.graph.negation(is_legal), writes },
        })
    }
}

/// Solves for one unknown.
struct Inverter<'a> {
    graph: &'a mut Graph,
    unknown: Id,
    /// The nodes that depend on it.
    unsolved: HashSet<Id>,
    calls_left: usize,
}

impl Inverter<'_> {
    /// Values for the unknown, among which is every one at which `expression` comes to `value`.
    fn invert(&mut self, expression: Id, value: Id, depth: usize) -> Option<Vec<Id>> {
        self.calls_left = self.calls_left.checked_sub(1).filter(|_| depth < MOST_NESTED)?;
        if expression == self.unknown {
            return Some(vec![value]);
        }
        let candidates = match self.graph.nodes[expression] {
            GraphNode::Select(condition, a, b) => {
                let [if_true, if_false] =
                    [self.invert(a, value, depth + 1)?, self.invert(b, value, depth + 1)?];
                match (&if_true[..], &if_false[..]) {
                    (&[a], &[b]) if !self.unsolved.contains(&condition) => {
                        vec![self.graph.choice(condition, a, b)]
                    }
                    _ => [if_true, if_false].concat(),
                }
            }
            GraphNode::Binary(Operator::Remainder, dividend, modulus) => {
                vec![self.invert_remainder(dividend, modulus, value, depth)?]
            }
            GraphNode::Binary(operator, a, b) => {
                let (inner, values) = self.invert_operator(operator, [a, b], value)?;
                let each = values.into_iter().map(|value| self.invert(inner, value, depth + 1));
                each.collect::<Option<Vec<_>>>()?.concat()
            }
            _ => return None,
        };
        (candidates.len() <= MOST_CANDIDATES).then_some(candidates)
    }

    /// The operand that has the unknown, and the values that it may have.
    fn invert_operator(&mut self, operator: Operator, [a, b]: [Id; 2], value: Id) -> Option<(Id, Vec<Id>)> {
        use Operator::{Add, BitXor, Divide, Equal, Multiply, Subtract};
        let (inner, known) = match [a, b].map(|operand| self.unsolved.contains(&operand)) {
            [true, false] => (a, b),
            [false, true] => (b, a),
            _ => return None,
        };
        let graph = &mut *self.graph;
        let values = match (operator, graph.value(b)) {
            (Add, _) => vec![graph.fold(Subtract, value, known)],
            (Subtract, _) if inner == a => vec![graph.fold(Add, value, known)],
            (Subtract, _) => vec![graph.fold(Subtract, known, value)],
            (BitXor, _) => vec![graph.fold(BitXor, value, known)],
            (Equal, Some(0)) if graph.is_truth(inner) => vec![graph.negation(value)],
            (Multiply, Some(factor)) if factor != 0 => vec![graph.fold(Divide, value, known)],
            (Divide, Some(divisor)) if (1..=MOST_CANDIDATES as i32).contains(&divisor) => {
                let least = graph.fold(Multiply, value, known);
                (0..divisor).map(|remainder| graph.fold_with(Add, least, remainder)).collect()
            }
            _ => return None,
        };
        Some((inner, values))
    }

    /// Where the unknown is only added or subtracted, the remainder fixes its own. That leaves one value, if it has
    /// no more values than the modulus.
    fn invert_remainder(&mut self, dividend: Id, modulus: Id, value: Id, depth: usize) -> Option<Id> {
        let [low, high] = self.graph.bounds(self.unknown);
        let is_linear = |&id: &Id| {
            id == self.unknown
                || matches!(self.graph.nodes[id], GraphNode::Binary(Operator::Add | Operator::Subtract, ..))
        };
        let mut path = self.graph.schedule([dividend]).into_iter().filter(|id| self.unsolved.contains(id));
        if i64::from(self.graph.value(modulus)?) <= high - low || !path.all(|id| is_linear(&id)) {
            return None;
        }
        let [congruent] = self.invert(dividend, value, depth + 1)?[..] else { return None };
        let above_least = self.graph.fold_with(Operator::Subtract, congruent, low as i32);
        let reduced = self.graph.fold(Operator::Remainder, above_least, modulus);
        Some(self.graph.fold_with(Operator::Add, reduced, low as i32))
    }
}
