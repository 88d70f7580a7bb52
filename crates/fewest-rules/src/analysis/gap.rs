//! A lower bound from a sum that the goal fixes.
//!
//! Peg solitaire wants one peg, and each move takes one away, so the pegs less one are a bound. In general it is the
//! gap between the sum and the goal's, over the most that one move closes. It is offered only if every move closes
//! some: a weaker bound costs more than it saves, since it is worked out for one state at a time.

use foldhash::HashMap;

use super::Steps;
use crate::Rules;
use crate::graph::{FALSE, Graph, GraphNode, Id};
use crate::model::{Cells, Change};
use crate::operator::{Bounds, Operator};
use crate::program::{BitField, Program};
use crate::simplify::Rewriter;

/// The moves that it takes at least to bring a sum to what the goal wants.
pub struct GapBound {
    sum: Sum,
    /// 1 if moves raise the sum, and -1 if they lower it.
    direction: i64,
    /// The nearest sum that a goal can have.
    wanted: i64,
    /// The most that one move changes it by.
    pub stride: i64,
}

enum Sum {
    /// Of distinct cells that are 0 or 1: the bits of each word that count.
    Bits(Vec<u64>),
    Computed(Program),
}

impl Sum {
    fn new(sum: Id, terms: &[Id], graph: &Graph, fields: &[BitField]) -> Self {
        let mut masks = vec![0_u64; fields.last().map_or(0, |field| field.word + 1)];
        for &term in terms.iter().filter(|&&term| graph.is_truth(term)) {
            if let GraphNode::Cell(cell) = graph.nodes[term] {
                masks[fields[cell].word] |= 1 << fields[cell].shift;
            }
        }
        let bits: u32 = masks.iter().map(|mask| mask.count_ones()).sum();
        if bits as usize == terms.len() {
            Self::Bits(masks)
        } else {
            Self::Computed(Program::of_values(graph, fields, vec![sum]))
        }
    }

    fn of(&self, state: &[u64]) -> i64 {
        match self {
            Self::Bits(masks) => {
                masks.iter().zip(state).map(|(mask, word)| i64::from((mask & word).count_ones())).sum()
            }
            Self::Computed(program) => {
                let mut sum = 0;
                program.run_one(state, &mut |_, results| sum = results.values(0)[0]);
                sum.into()
            }
        }
    }
}

/// A node, and the bounds that it keeps within in every goal.
struct Target {
    sum: Id,
    wanted: Bounds,
}

impl GapBound {
    pub(super) fn find(rules: &Rules, steps: &mut Steps) -> Option<Self> {
        let model = rules.model();
        if !model.graph.loops.is_empty() || model.moves.is_empty() {
            return None;
        }
        let mut graph = model.graph.clone();
        graph.may_overflow = false;
        let targets = targets(&mut graph, rules);
        if graph.may_overflow {
            return None;
        }
        'targets: for Target { sum, wanted } in targets {
            let terms = terms(&graph, sum, steps)?;
            let [mut least, mut most] = [i64::MAX, i64::MIN];
            for each in &model.moves {
                let [low, high] = change_of(&terms, &each.change, &mut graph, &model.cells, steps)?;
                [least, most] = [least.min(low), most.max(high)];
                if least <= 0 && most >= 0 {
                    continue 'targets;
                }
            }
            let (direction, wanted, stride) =
                if least > 0 { (1, wanted[0], most) } else { (-1, wanted[1], -least) };
            if wanted != graph.bounds(sum)[usize::from(direction < 0)] {
                let sum = Sum::new(sum, &terms, &graph, &rules.variables.fields);
                return Some(Self { sum, direction, wanted, stride });
            }
        }
        None
    }

    /// For a state.
    pub fn moves_needed(&self, state: &[u64]) -> u32 {
        let gap = (self.wanted - self.sum.of(state)) * self.direction;
        gap.max(0).cast_unsigned().div_ceil(self.stride.cast_unsigned()) as u32
    }
}

/// The sum of each array whose every cell the goal fixes, and each thing that it compares with a constant.
fn targets(graph: &mut Graph, rules: &Rules) -> Vec<Target> {
    let conjuncts = graph.conjuncts(rules.model().goal);
    let fixed: HashMap<_, _> = conjuncts.iter().filter_map(|&conjunct| graph.fixed_cell(conjunct)).collect();
    let mut targets = Vec::new();
    for variable in rules.variables.all.iter().filter(|variable| variable.cells.len() > 1) {
        let cells = &rules.model().cells.nodes[variable.cells.clone()];
        if let Some(total) = cells.iter().map(|cell| fixed.get(cell).map(|&value| i64::from(value))).sum() {
            let sum = cells.iter().fold(FALSE, |sum, &cell| graph.fold(Operator::Add, sum, cell));
            targets.push(Target { sum, wanted: [total; 2] });
        }
    }
    for (id, holds) in conjuncts {
        let GraphNode::Binary(operator, a, b) = graph.nodes[id] else { continue };
        let ([least, _], [_, greatest]) = (graph.bounds(a), graph.bounds(b));
        let [left, right] = [a, b].map(|side| graph.value(side).map(i64::from));
        let (sum, wanted) = match (operator, holds, left, right) {
            (Operator::Equal, true, _, Some(value)) => (a, [value; 2]),
            (Operator::Less, true, _, Some(value)) => (a, [least, value - 1]),
            (Operator::Less, false, _, Some(value)) => (a, [value, graph.bounds(a)[1]]),
            (Operator::Less, true, Some(value), _) => (b, [value + 1, greatest]),
            (Operator::Less, false, Some(value), _) => (b, [graph.bounds(b)[0], value]),
            _ => continue,
        };
        targets.push(Target { sum, wanted });
    }
    targets
}

/// The nodes that a sum adds up.
fn terms(graph: &Graph, sum: Id, steps: &mut Steps) -> Option<Vec<Id>> {
    let mut terms = Vec::new();
    let mut pending = vec![sum];
    while let Some(id) = pending.pop() {
        steps.spend(1)?;
        match graph.nodes[id] {
            GraphNode::Binary(Operator::Add, a, b) => pending.extend([a, b]),
            _ => terms.push(id),
        }
    }
    Some(terms)
}

/// The bounds of what a move adds to a sum, wherever it is legal.
fn change_of(
    terms: &[Id],
    change: &Change,
    graph: &mut Graph,
    cells: &Cells,
    steps: &mut Steps,
) -> Option<Bounds> {
    // 1. What its condition says of the state before it.
    let is_legal = graph.negation(change.fault);
    let mut known = Vec::new();
    for conjunct @ (id, holds) in graph.conjuncts(is_legal) {
        let (id, value) = graph.fixed_cell(conjunct).unwrap_or((id, holds.into()));
        if graph.value(id).is_none() {
            known.push((id, graph.literal(value)));
        }
    }
    let mut before = Rewriter::replacing(known);

    // 2. Each term afterwards, in terms of that state.
    let written = change.writes.iter().map(|&(cell, id)| (cells.nodes[cell], id));
    let mut after = Rewriter::replacing(written.filter(|&(cell, _)| graph.value(cell).is_none()));
    let [mut least, mut most] = [0, 0];
    for &term in terms {
        let new = after.rewrite(graph, term);
        if new != term {
            let [new, old] = [new, term].map(|id| before.rewrite(graph, id));
            let difference = graph.fold(Operator::Subtract, new, old);
            least += graph.bounds(difference)[0];
            most += graph.bounds(difference)[1];
        }
    }
    steps.spend_on_nodes(before.steps() + after.steps())?;
    (!graph.may_overflow).then_some([least, most])
}
