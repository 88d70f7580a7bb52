//! Derives moves that lead from a state to all those before it.
//!
//! A move is some equations: for `a = (a + c) % p`, that the new `a` is `(old a + c) % p`. They are solved for the
//! old values by algebra, or by trying each value of a small cell. That gives candidates which include every true
//! predecessor. A backward move is one candidate, on condition that the forward move is legal there and does lead here.

mod inverter;

use foldhash::HashSet;
use inverter::{Inverter, MOST_CANDIDATES};

use super::{Pieces, Steps};
use crate::Rules;
use crate::graph::{FALSE, Graph, GraphNode, Id};
use crate::model::{Cells, Change, Model, Move};
use crate::mover::Mover;
use crate::operator::Operator;
use crate::simplify::Rewriter;

/// A step back may cost this many times one forward, and so many instructions besides: about as long as some of its
/// look-ups in the hash table take.
const MOST_COST: usize = 4;
const MOST_INSTRUCTIONS_BESIDES: usize = 12_000;
/// A move of which there are more ways back is given up before its cost is known.
const MOST_WAYS_BACK: usize = 256;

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

/// For moves that have no loop. It fails with the number of a move that it cannot follow back, if one is to blame.
pub(super) fn derive(
    rules: &Rules,
    pieces: Option<&Pieces>,
    steps: &mut Steps,
) -> Result<Mover, Option<u32>> {
    let model = rules.model();
    let mut solver = Solver { graph: model.graph.clone(), cells: &model.cells, steps };
    solver.graph.may_overflow = false;
    let mut moves = Vec::new();
    match pieces.and_then(|pieces| pieces.backward_moves(&mut solver.graph, &model.cells)) {
        Some(of_pieces) => moves = of_pieces,
        None => {
            for (id, forward) in (0..).zip(&model.moves) {
                moves.extend(solver.ways_back(&forward.change, model.invariant).ok_or(Some(id))?);
            }
        }
    }
    let backward = Mover::new(&mut solver.graph, &rules.variables.fields, &moves);
    let most = MOST_COST * rules.programs.mover.instructions() + MOST_INSTRUCTIONS_BESIDES;
    if backward.instructions() <= most { Ok(backward) } else { Err(None) }
}

/// The number of the first move that has a `repeat`. Nothing follows that back.
pub(super) fn first_with_loop(Model { graph, moves, .. }: &Model) -> Option<u32> {
    let has_loop = |Move { change, .. }: &Move| {
        let roots = change.writes.iter().map(|&(_, id)| id).chain([change.fault]);
        graph.schedule(roots).into_iter().any(|id| matches!(graph.nodes[id], GraphNode::Loop(_)))
    };
    if graph.loops.is_empty() { None } else { moves.iter().position(has_loop).map(|id| id as u32) }
}

impl Solver<'_> {
    fn ways_back(&mut self, change: &Change, invariant: Id) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        let mut pending = vec![self.equations(change, invariant)?];
        while let Some(equations) = pending.pop() {
            if equations.is_legal == FALSE {
                continue;
            }
            if equations.all.iter().any(|equation| self.is_unknown(equation.old)) {
                pending.extend(self.solve_some(&equations)?);
            } else {
                moves.extend(self.backward_move(&equations));
            }
            if moves.len() > MOST_WAYS_BACK {
                return None;
            }
        }
        // The algebra is that of whole numbers.
        (!self.graph.may_overflow).then_some(moves)
    }

    fn is_unknown(&self, id: Id) -> bool {
        matches!(self.graph.nodes[id], GraphNode::Cell(cell) if cell >= self.cells.nodes.len())
    }

    /// The nodes that `root` needs and that depend on an unknown, the unknowns included.
    fn unsolved(&mut self, root: Id) -> Option<HashSet<Id>> {
        let order = self.graph.schedule([root]);
        self.steps.spend_on_nodes(order.len())?;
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
        self.steps.spend_on_nodes(rewriter.steps())?;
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
        if fewest.is_none()
            && let Some(index) = self.computed_index(equations)
        {
            return self.split_by_value(equations, index);
        }
        let (unknown, candidates) = fewest.or_else(|| self.every_value(equations))?;
        candidates.into_iter().map(|value| self.substituted(equations, vec![(unknown, value)])).collect()
    }

    /// A node that picks which of several cells is written, as `top` does in `peg[top] = 2`.
    fn computed_index(&self, equations: &Equations) -> Option<Id> {
        let index = |equation: &Equation| {
            let GraphNode::Select(condition, ..) = self.graph.nodes[equation.new] else { return None };
            let GraphNode::Binary(Operator::Equal, index, position) = self.graph.nodes[condition] else {
                return None;
            };
            self.graph.value(position).and(Some(index))
        };
        let indices: Vec<_> = equations.all.iter().filter_map(index).collect();
        indices.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    /// The equations for each value of a node. That it has that value becomes part of their condition.
    fn split_by_value(&mut self, equations: &Equations, node: Id) -> Option<Vec<Equations>> {
        let mut cases = Vec::new();
        for value in self.values(node)? {
            let mut case = self.substituted(equations, vec![(node, value)])?;
            // An unknown is solved by that, and is nowhere left.
            if !self.is_unknown(node) {
                let has_value = self.graph.fold(Operator::Equal, node, value);
                case.is_legal = self.graph.both(case.is_legal, has_value);
            }
            cases.push(case);
        }
        Some(cases)
    }

    /// All within its bounds, if they are few.
    fn values(&mut self, node: Id) -> Option<Vec<Id>> {
        let [low, high] = self.graph.bounds(node);
        (high - low < MOST_CANDIDATES as i64)
            .then(|| (low..=high).map(|value| self.graph.literal(value as i32)).collect())
    }

    /// The unknown that has the fewest values, and those.
    fn every_value(&mut self, equations: &Equations) -> Option<(Id, Vec<Id>)> {
        let count = |unknown: Id| self.graph.bounds(unknown)[1].abs_diff(self.graph.bounds(unknown)[0]) + 1;
        let unknowns = equations.all.iter().map(|equation| equation.old).filter(|&old| self.is_unknown(old));
        let unknown = unknowns.min_by_key(|&id| count(id))?;
        Some((unknown, self.values(unknown)?))
    }

    /// If the equation has one unknown and can be solved for it: that, and all the values that it may have.
    #[allow(clippy::option_option, reason = "the outer one says that the steps are used up")]
    fn candidates(&mut self, equation: &Equation) -> Option<Option<(Id, Vec<Id>)>> {
        let unsolved = self.unsolved(equation.new)?;
        let unknowns: Vec<_> = unsolved.iter().copied().filter(|&id| self.is_unknown(id)).collect();
        let [unknown] = unknowns[..] else { return Some(None) };
        let range = self.graph.bounds(unknown).map(|end| end as i32);
        let mut inverter = Inverter::new(&mut self.graph, unknown, unsolved);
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
