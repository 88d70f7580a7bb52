//! Solves one equation for one unknown.

use foldhash::HashSet;

use crate::graph::{Graph, GraphNode, Id};
use crate::operator::Operator;

/// The most values that are tried for one unknown.
pub(super) const MOST_CANDIDATES: usize = 64;
const MOST_NESTED: usize = 32;

pub(super) struct Inverter<'a> {
    graph: &'a mut Graph,
    unknown: Id,
    /// The nodes that depend on it.
    unsolved: HashSet<Id>,
    calls_left: usize,
}

impl<'a> Inverter<'a> {
    pub fn new(graph: &'a mut Graph, unknown: Id, unsolved: HashSet<Id>) -> Self {
        Self { graph, unknown, unsolved, calls_left: MOST_CANDIDATES * MOST_NESTED }
    }

    /// Values for the unknown, among which is every one at which `expression` comes to `value`.
    pub fn invert(&mut self, expression: Id, value: Id, depth: usize) -> Option<Vec<Id>> {
        self.calls_left = self.calls_left.checked_sub(1).filter(|_| depth < MOST_NESTED)?;
        if expression == self.unknown {
            return Some(vec![value]);
        }
        let candidates = match self.graph.nodes[expression] {
            GraphNode::Select(condition, a, b) => {
                let if_true = self.invert(a, value, depth + 1)?;
                let if_false = self.invert(b, value, depth + 1)?;
                match (&if_true[..], &if_false[..]) {
                    (&[a], &[b]) if !self.unsolved.contains(&condition) => {
                        vec![self.graph.choice(condition, a, b)]
                    }
                    _ => [if_true, if_false].concat(),
                }
            }
            GraphNode::Binary(operator, a, b) => self.invert_binary(operator, [a, b], value, depth)?,
            _ => return None,
        };
        (candidates.len() <= MOST_CANDIDATES).then_some(candidates)
    }

    fn invert_binary(
        &mut self,
        operator: Operator,
        [a, b]: [Id; 2],
        value: Id,
        depth: usize,
    ) -> Option<Vec<Id>> {
        let (inner, known) = match [a, b].map(|operand| self.unsolved.contains(&operand)) {
            [true, false] => (a, b),
            [false, true] => (b, a),
            _ => return None,
        };
        let constant = self.graph.value(b);
        let modulus = match (operator, constant) {
            (Operator::Remainder, Some(modulus @ 1..)) => Some(modulus),
            (Operator::BitAnd, Some(mask @ 0..)) if mask.leading_zeros() == mask.count_zeros() => {
                mask.checked_add(1)
            }
            _ => None,
        };
        let values = match modulus {
            Some(modulus) if self.is_fixed_by_remainder(inner, modulus) => {
                return self.invert_remainder(inner, modulus, value, depth);
            }
            Some(modulus) => self.with_remainder(inner, modulus, value)?,
            None if operator == Operator::Subtract && inner == b => {
                vec![self.graph.fold(operator, known, value)]
            }
            None => self.operand_values(operator, inner, known, constant, value)?,
        };
        let each = values.into_iter().map(|value| self.invert(inner, value, depth + 1));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// The values that the `inner` operand may have. `constant` is the right one, if it is one.
    fn operand_values(
        &mut self,
        operator: Operator,
        inner: Id,
        known: Id,
        constant: Option<i32>,
        value: Id,
    ) -> Option<Vec<Id>> {
        use Operator::{Add, BitAnd, BitOr, BitXor, Divide, Equal, Multiply, ShiftRight, Subtract};
        let graph = &mut *self.graph;
        Some(match (operator, constant) {
            (Add, _) => vec![graph.fold(Subtract, value, known)],
            (Subtract, _) => vec![graph.fold(Add, value, known)],
            (BitXor, _) => vec![graph.fold(BitXor, value, known)],
            (BitOr, Some(bit)) if bit.count_ones() == 1 => vec![value, graph.fold(BitXor, value, known)],
            (BitAnd, Some(mask)) if mask.count_zeros() == 1 => {
                vec![value, graph.fold_with(BitXor, value, !mask)]
            }
            (Equal, Some(0)) if graph.is_truth(inner) => vec![graph.negation(value)],
            (Multiply, Some(factor)) if factor != 0 => vec![graph.fold(Divide, value, known)],
            (Divide, Some(divisor)) => self.with_quotient(divisor, value)?,
            (ShiftRight, Some(count)) => {
                self.with_quotient(2_i32.checked_pow(count.try_into().ok()?)?, value)?
            }
            _ => return None,
        })
    }

    /// The numbers that have this quotient.
    fn with_quotient(&mut self, divisor: i32, quotient: Id) -> Option<Vec<Id>> {
        let least = self.graph.fold_with(Operator::Multiply, quotient, divisor);
        let is_few = (1..=MOST_CANDIDATES as i32).contains(&divisor);
        is_few.then(|| {
            (0..divisor).map(|remainder| self.graph.fold_with(Operator::Add, least, remainder)).collect()
        })
    }

    /// The numbers that have this remainder, within the bounds of the `dividend`.
    fn with_remainder(&mut self, dividend: Id, modulus: i32, remainder: Id) -> Option<Vec<Id>> {
        let [first, last] = self.graph.bounds(dividend).map(|end| end.div_euclid(modulus.into()));
        if last - first >= MOST_CANDIDATES as i64 {
            return None;
        }
        let number = |quotient| {
            let multiple = i32::try_from(quotient * i64::from(modulus)).ok()?;
            Some(self.graph.fold_with(Operator::Add, remainder, multiple))
        };
        (first..=last).map(number).collect()
    }

    /// Whether the unknown is only added or subtracted in the `dividend`, and has no more values than the modulus.
    fn is_fixed_by_remainder(&self, dividend: Id, modulus: i32) -> bool {
        let [low, high] = self.graph.bounds(self.unknown);
        let is_sum = |id: Id| {
            matches!(self.graph.nodes[id], GraphNode::Binary(Operator::Add | Operator::Subtract, ..))
        };
        let mut path = self.graph.schedule([dividend]).into_iter().filter(|id| self.unsolved.contains(id));
        high - low < i64::from(modulus) && path.all(|id| id == self.unknown || is_sum(id))
    }

    /// Its one value, where it is so.
    fn invert_remainder(
        &mut self,
        dividend: Id,
        modulus: i32,
        remainder: Id,
        depth: usize,
    ) -> Option<Vec<Id>> {
        let least = self.graph.bounds(self.unknown)[0] as i32;
        let [congruent] = self.invert(dividend, remainder, depth + 1)?[..] else { return None };
        let above_least = self.graph.fold_with(Operator::Subtract, congruent, least);
        let reduced = self.graph.fold_with(Operator::Remainder, above_least, modulus);
        Some(vec![self.graph.fold_with(Operator::Add, reduced, least)])
    }
}
