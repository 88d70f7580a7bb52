//! Builds nodes in their simplest form, and rewrites a graph with that.
//!
//! A negation is kept outermost, where the next operation absorbs it; and a constant is kept on the right.

use foldhash::{HashMap, HashMapExt};

use crate::graph::{FALSE, Graph, GraphNode, Id, TRUE, USUAL_EXPRESSION};
use crate::operator::Operator;

impl Graph {
    pub fn literal(&mut self, value: i32) -> Id {
        self.intern(GraphNode::Constant(value), [value.into(); 2])
    }

    pub fn negation(&mut self, a: Id) -> Id {
        self.fold(Operator::Equal, a, FALSE)
    }

    /// For operands that are 0 or 1.
    pub fn both(&mut self, a: Id, b: Id) -> Id {
        self.fold(Operator::Min, a, b)
    }

    pub fn fold_with(&mut self, operator: Operator, a: Id, value: i32) -> Id {
        let b = self.literal(value);
        self.fold(operator, a, b)
    }

    /// The nearest value in a range.
    pub fn clamped(&mut self, a: Id, [least, greatest]: [i32; 2]) -> Id {
        let raised = self.fold_with(Operator::Max, a, least);
        self.fold_with(Operator::Min, raised, greatest)
    }

    pub fn fold(&mut self, operator: Operator, a: Id, b: Id) -> Id {
        let rank = |id: Id| (self.value(id).is_some(), id);
        let (a, b) = if operator.is_commutative() && rank(a) > rank(b) { (b, a) } else { (a, b) };
        let bounds @ [low, high] = operator.bounds(self.bounds(a), self.bounds(b));
        if low == high {
            return self.intern(GraphNode::Binary(operator, a, b), bounds);
        }
        self.same_operand(operator, a, b)
            .or_else(|| self.fold_arithmetic(operator, a, b))
            .or_else(|| self.fold_logic(operator, a, b))
            .unwrap_or_else(|| self.intern(GraphNode::Binary(operator, a, b), bounds))
    }

    /// A node as something plus a constant.
    pub fn offset(&self, id: Id) -> (Id, i32) {
        match self.nodes[id] {
            GraphNode::Binary(Operator::Add, a, b) => self.value(b).map_or((id, 0), |offset| (a, offset)),
            _ => (id, 0),
        }
    }

    fn fold_arithmetic(&mut self, operator: Operator, a: Id, b: Id) -> Option<Id> {
        use Operator::{Add, Equal, Less, Multiply, ShiftLeft, Subtract};
        let (left, left_offset) = self.offset(a);
        let (right, right_offset) = self.offset(b);
        Some(match (operator, self.value(a), self.value(b)) {
            (Subtract | Equal | Less, ..) if left == right => {
                self.literal(operator.apply(left_offset, right_offset))
            }
            (Add, ..) if a == b => self.fold_with(Multiply, a, 2),
            (ShiftLeft, _, Some(count)) => {
                self.fold_with(Multiply, a, 2_i32.checked_pow(count.try_into().ok()?)?)
            }
            (Subtract, _, Some(value)) => self.fold_with(Add, a, value.checked_neg()?),
            (Add, _, Some(value)) if left != a => self.fold_with(Add, left, value.checked_add(left_offset)?),
            (Equal | Less, _, Some(value)) if left != a => {
                self.fold_with(operator, left, value.checked_sub(left_offset)?)
            }
            (Less, Some(value), _) if right != b => {
                let value = self.literal(value.checked_sub(right_offset)?);
                self.fold(Less, value, right)
            }
            _ => return None,
        })
    }

    /// For truths, `a < b` is "`b` and not `a`".
    fn fold_logic(&mut self, operator: Operator, a: Id, b: Id) -> Option<Id> {
        use Operator::{Equal, Less, Max, Min};
        if !self.is_truth(a) || !self.is_truth(b) {
            return None;
        }
        let negated = match (operator, self.negated(a), self.negated(b)) {
            (Equal, ..) if b == TRUE => return Some(a),
            (Equal, Some(inner), _) if b == FALSE => return Some(inner),
            (Less, ..) if a == FALSE => return Some(b),
            (Less, ..) if b == TRUE => a,
            (Min, Some(a), None) => return Some(self.fold(Less, a, b)),
            (Min, None, Some(b)) => return Some(self.fold(Less, b, a)),
            (Min, Some(a), Some(b)) => self.fold(Max, a, b),
            (Max, Some(a), Some(b)) => self.fold(Min, a, b),
            (Max, Some(a), None) => self.fold(Less, b, a),
            (Max, None, Some(b)) => self.fold(Less, a, b),
            _ => return None,
        };
        Some(self.negation(negated))
    }

    /// The truth that a node is the negation of.
    fn negated(&self, id: Id) -> Option<Id> {
        match self.nodes[id] {
            GraphNode::Binary(Operator::Equal, inner, FALSE) if self.is_truth(inner) => Some(inner),
            _ => None,
        }
    }

    /// `a` if the condition is not 0, and else `b`.
    pub fn choice(&mut self, condition: Id, a: Id, b: Id) -> Id {
        let [low, high] = self.bounds(condition);
        if a == b || low > 0 || high < 0 {
            return a;
        }
        if condition == FALSE {
            return b;
        }
        if let Some(inner) = self.negated(condition) {
            return self.choice(inner, b, a);
        }
        if [condition, a, b].iter().all(|&id| self.is_truth(id)) && a.min(b) <= TRUE {
            let (constant, other) = if a <= TRUE { (a, b) } else { (b, a) };
            let is_constant = if a <= TRUE { condition } else { self.negation(condition) };
            if constant == TRUE {
                return self.fold(Operator::Max, is_constant, other);
            }
            let is_other = self.negation(is_constant);
            return self.both(is_other, other);
        }
        let ([a0, a1], [b0, b1]) = (self.bounds(a), self.bounds(b));
        self.intern(GraphNode::Select(condition, a, b), [a0.min(b0), a1.max(b1)])
    }

    /// The truths that a simplified condition is the conjunction of, each with the value that it must have.
    pub fn conjuncts(&self, condition: Id) -> Vec<(Id, bool)> {
        let mut parts = Vec::new();
        let mut met = foldhash::HashSet::default();
        let mut pending = vec![(condition, true)];
        while let Some((id, wanted)) = pending.pop() {
            match self.nodes[id] {
                _ if !met.insert((id, wanted)) => {}
                GraphNode::Binary(operator, a, b) if self.is_truth(a) && self.is_truth(b) => {
                    match (operator, wanted) {
                        (Operator::Min, true) | (Operator::Max, false) => {
                            pending.extend([(b, wanted), (a, wanted)]);
                        }
                        (Operator::Less, true) => pending.extend([(b, true), (a, false)]),
                        (Operator::Equal, _) if b == FALSE => pending.push((a, !wanted)),
                        _ => parts.push((id, wanted)),
                    }
                }
                _ => parts.push((id, wanted)),
            }
        }
        parts
    }

    /// The cell that a conjunct leaves only one value, and that value.
    pub fn fixed_cell(&self, (id, wanted): (Id, bool)) -> Option<(Id, i32)> {
        let is_cell = |id: Id| matches!(self.nodes[id], GraphNode::Cell(_));
        match self.nodes[id] {
            GraphNode::Cell(_) => Some((id, wanted.into())),
            GraphNode::Binary(Operator::Equal, a, b) if wanted && is_cell(a) => Some((a, self.value(b)?)),
            _ => None,
        }
    }
}

/// Simplifies nodes, with some of them replaced. It does not look into loops.
#[derive(Clone, Default)]
pub(crate) struct Rewriter {
    rewritten: HashMap<Id, Id>,
    /// Whether a fault becomes just 1. That fits a narrow lane, and legality is then plain logic.
    forgets_codes: bool,
}

impl Rewriter {
    pub fn new(forgets_codes: bool, replaced: impl IntoIterator<Item = (Id, Id)>) -> Self {
        let mut rewritten = HashMap::with_capacity(USUAL_EXPRESSION);
        rewritten.extend(replaced);
        Self { rewritten, forgets_codes }
    }

    pub fn replacing(replaced: impl IntoIterator<Item = (Id, Id)>) -> Self {
        Self::new(false, replaced)
    }

    /// How many nodes it has been through.
    pub fn steps(&self) -> usize {
        self.rewritten.len()
    }

    pub fn rewrite(&mut self, graph: &mut Graph, root: Id) -> Id {
        if let Some(&new) = self.rewritten.get(&root) {
            return new;
        }
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            let mut operands = [FALSE; 3];
            let waiting = pending.len();
            for (new, old) in operands.iter_mut().zip(graph.nodes[id].operands()) {
                match self.rewritten.get(&old) {
                    Some(&known) => *new = known,
                    None => pending.push(old),
                }
            }
            if pending.len() == waiting {
                pending.pop();
                let new = self.rebuild(graph, id, operands);
                self.rewritten.insert(id, new);
            }
        }
        self.rewritten[&root]
    }

    fn rebuild(&self, graph: &mut Graph, id: Id, [a, b, c]: [Id; 3]) -> Id {
        match graph.nodes[id] {
            GraphNode::Code(_) if self.forgets_codes => TRUE,
            GraphNode::Binary(operator, ..) => graph.fold(operator, a, b),
            GraphNode::Select(..) => graph.choice(a, b, c),
            GraphNode::Lookup(table, _) => match graph.value(a) {
                Some(index) => graph.literal(crate::graph::look_up(&graph.tables[table], index)),
                None => graph.intern(GraphNode::Lookup(table, a), graph.bounds(id)),
            },
            _ => id,
        }
    }
}
