//! Expressions as a graph of integer operations, with equal parts shared and constants folded.
//!
//! Every node knows the least and the greatest value that it can take. That removes most range
//! checks, and proves before the search that no operation overflows.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::operator::Operator;
use fewest_text::{Error, Result, message};

const MAX_NODES: usize = 1_000_000;
const MAX_REQUESTS: usize = 20_000_000;

pub(crate) type Id = usize;

/// Operands always have smaller ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GraphNode {
    Constant(i32),
    /// One number of the state.
    Cell(usize),
    Binary(Operator, Id, Id),
    /// The second if the first is not 0, else the third.
    Select(Id, Id, Id),
    /// An entry of a constant table. An index outside it is clamped, and discarded elsewhere.
    Lookup(usize, Id),
}

impl GraphNode {
    pub fn operands(self) -> impl Iterator<Item = Id> {
        let (ids, count) = match self {
            Self::Constant(_) | Self::Cell(_) => ([0; 3], 0),
            Self::Binary(_, a, b) => ([a, b, 0], 2),
            Self::Select(a, b, c) => ([a, b, c], 3),
            Self::Lookup(_, a) => ([a, 0, 0], 1),
        };
        ids.into_iter().take(count)
    }
}

#[inline]
pub(crate) fn look_up(table: &[i32], index: i32) -> i32 {
    table[index.clamp(0, table.len() as i32 - 1) as usize]
}

pub(crate) const FALSE: Id = 0;
pub(crate) const TRUE: Id = 1;

pub(crate) struct Graph {
    pub nodes: Vec<GraphNode>,
    pub tables: Vec<Arc<[i32]>>,
    bounds: Vec<[i64; 2]>,
    ids: HashMap<GraphNode, Id>,
    requests: usize,
}

impl Graph {
    pub fn new() -> Self {
        let nodes = vec![GraphNode::Constant(0), GraphNode::Constant(1)];
        let ids = nodes.iter().copied().zip([FALSE, TRUE]).collect();
        Self { nodes, tables: Vec::new(), bounds: vec![[0, 0], [1, 1]], ids, requests: 0 }
    }

    pub fn value(&self, id: Id) -> Option<i32> {
        if let GraphNode::Constant(value) = self.nodes[id] { Some(value) } else { None }
    }

    pub fn bounds(&self, id: Id) -> [i64; 2] {
        self.bounds[id]
    }

    /// Counts some work of compiling toward its limit.
    pub fn charge(&mut self, work: usize) -> Result<()> {
        self.requests += work;
        if self.nodes.len() >= MAX_NODES || self.requests > MAX_REQUESTS {
            let cause = message!("rules-too-many-operations", most = MAX_NODES, repeated = MAX_REQUESTS);
            return Err(Error::new(cause).help(message!("rules-narrow-loops")));
        }
        Ok(())
    }

    /// The nodes that `root` needs and that are not yet `listed`, each after its operands.
    pub fn schedule(&self, root: Id, listed: &mut HashSet<Id>) -> Vec<Id> {
        let mut order = Vec::new();
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            if let Some(operand) = self.nodes[id].operands().find(|operand| !listed.contains(operand)) {
                pending.push(operand);
            } else if pending.pop().is_some() && listed.insert(id) {
                order.push(id);
            }
        }
        order
    }

    /// The bounds of a node if its operands keep within `known`, which is indexed as the nodes are.
    pub fn bounds_given(&self, id: Id, known: &[[i64; 2]]) -> [i64; 2] {
        let only = |id: Id| Some(known[id][0] as i32).filter(|_| known[id][0] == known[id][1]);
        match self.nodes[id] {
            GraphNode::Constant(_) => self.bounds[id],
            GraphNode::Cell(_) => known[id],
            GraphNode::Binary(operator, a, b) => match only(a).zip(only(b)) {
                Some((a, b)) => [operator.apply(a, b).into(); 2],
                None => operator.bounds(known[a], known[b]),
            },
            GraphNode::Select(condition, a, b) => match known[condition] {
                [0, 0] => known[b],
                [low, high] if low > 0 || high < 0 => known[a],
                _ => [known[a][0].min(known[b][0]), known[a][1].max(known[b][1])],
            },
            GraphNode::Lookup(table, index) => {
                only(index).map_or(self.bounds[id], |index| [look_up(&self.tables[table], index).into(); 2])
            }
        }
    }

    /// The parts of a condition that must all hold.
    pub fn conjuncts(&self, condition: Id) -> Vec<Id> {
        let is_truth = |id: Id| matches!(self.bounds[id], [0 | 1, 0 | 1]);
        let (mut parts, mut met) = (Vec::new(), HashSet::default());
        let mut pending = vec![condition];
        while let Some(id) = pending.pop() {
            match self.nodes[id] {
                _ if !met.insert(id) => {}
                GraphNode::Binary(Operator::Min, a, b) if is_truth(a) && is_truth(b) => {
                    pending.extend([b, a]);
                }
                _ => parts.push(id),
            }
        }
        parts
    }

    /// Whether a node is above 0 in every state.
    pub fn is_positive(&self, id: Id) -> bool {
        self.bounds[id][0] > 0
    }

    pub fn add(&mut self, node: GraphNode, bounds @ [low, high]: [i64; 2]) -> Result<Id> {
        self.charge(1)?;
        if low < -(i32::MAX as i64) || high > i32::MAX as i64 {
            let value = if high > -low { high } else { low };
            let cause = message!("rules-overflow", value, most = i32::MAX);
            return Err(Error::new(cause).help(message!("rules-narrow-variables")));
        }
        let node = if low == high { GraphNode::Constant(low as i32) } else { node };
        Ok(*self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.bounds.push(bounds);
            self.nodes.len() - 1
        }))
    }

    pub fn constant(&mut self, value: i32) -> Result<Id> {
        self.add(GraphNode::Constant(value), [value as i64; 2])
    }

    pub fn binary(&mut self, operator: Operator, a: Id, b: Id) -> Result<Id> {
        let ([a0, a1], [b0, b1]) = (self.bounds[a], self.bounds[b]);
        let bounds = operator.bounds([a0, a1], [b0, b1]);
        let same = match (operator, self.value(a), self.value(b)) {
            (Operator::Add | Operator::Subtract, _, Some(0))
            | (Operator::Multiply | Operator::Divide, _, Some(1)) => Some(a),
            (Operator::Add, Some(0), _) | (Operator::Multiply, Some(1), _) => Some(b),
            (Operator::Min | Operator::Max, ..) if a1 <= b0 || b1 <= a0 || a == b => {
                Some(if (operator == Operator::Min) == (a1 <= b0) { a } else { b })
            }
            _ => None,
        };
        self.requests += 1;
        same.map_or_else(|| self.add(GraphNode::Binary(operator, a, b), bounds), Ok)
    }

    pub fn select(&mut self, condition: Id, a: Id, b: Id) -> Result<Id> {
        let ([a0, a1], [b0, b1]) = (self.bounds[a], self.bounds[b]);
        match self.value(condition) {
            Some(0) => Ok(b),
            None if a != b => self.add(GraphNode::Select(condition, a, b), [a0.min(b0), a1.max(b1)]),
            _ => Ok(a),
        }
    }

    pub fn not(&mut self, a: Id) -> Result<Id> {
        self.binary(Operator::Equal, a, FALSE)
    }

    /// 1 for anything but 0.
    pub fn truth(&mut self, a: Id) -> Result<Id> {
        if matches!(self.bounds[a], [0 | 1, 0 | 1]) {
            Ok(a)
        } else {
            self.not(a).and_then(|not| self.not(not))
        }
    }

    /// For operands that are 0 or 1.
    pub fn and(&mut self, a: Id, b: Id) -> Result<Id> {
        self.binary(Operator::Min, a, b)
    }

    /// For operands that are 0 or 1.
    pub fn or(&mut self, a: Id, b: Id) -> Result<Id> {
        self.binary(Operator::Max, a, b)
    }

    pub fn is_within(&mut self, a: Id, [low, high]: [i32; 2]) -> Result<Id> {
        let (low, high) = (self.constant(low)?, self.constant(high)?);
        let (is_below, is_above) =
            (self.binary(Operator::Less, a, low)?, self.binary(Operator::Less, high, a)?);
        let is_outside = self.or(is_below, is_above)?;
        self.not(is_outside)
    }
}
