//! Runs the moves with a *token* in place of each value that they should only carry about.
//!
//! A token stands for any of a set of values. If a move's legality and all that it writes come out as numbers and
//! tokens, that holds whichever values the tokens have. This is data independence, as in Murphi's scalarsets.

use crate::graph::{Graph, GraphNode, Id, look_up};
use crate::model::Model;
use crate::operator::Operator;
use crate::variables::Variables;

/// An outcome is allocated, and looked up.
const STEPS_FOR_OUTCOME: usize = 40;

/// The value of each cell, or `None` for a token.
pub(super) type Pattern = Vec<Option<i32>>;

/// Which values are tokens.
#[derive(Clone)]
pub(super) struct Split {
    /// By cell. The others never hold one.
    pub may_hold_token: Vec<bool>,
    /// In order.
    pub tokens: Vec<i32>,
}

/// What the rules look at, and so cannot be a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Watched {
    Cell(usize),
    Value(i32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Number(i32),
    /// The one that lies in this cell before the move.
    Token(usize),
    /// It depends on the value of a token.
    Unknown(Watched),
}

/// A legal move from a pattern.
pub(super) struct Outcome {
    pub id: u32,
    pub pattern: Pattern,
    /// The cell that each token leaves and the one that it goes to, in order.
    pub carried: Vec<[usize; 2]>,
}

impl Split {
    pub fn is_token(&self, cell: usize, value: i32) -> bool {
        self.may_hold_token[cell] && self.tokens.binary_search(&value).is_ok()
    }

    pub fn pattern(&self, values: impl Iterator<Item = i32>) -> Pattern {
        values.enumerate().map(|(cell, value)| Some(value).filter(|_| !self.is_token(cell, value))).collect()
    }

    /// What holds of one cell of an array is taken to hold of all.
    pub fn watch(&mut self, watched: Watched, variables: &Variables) {
        match watched {
            Watched::Cell(cell) => {
                for array in variables.all.iter().filter(|array| array.cells.contains(&cell)) {
                    self.may_hold_token[array.cells.clone()].fill(false);
                }
            }
            Watched::Value(value) => self.tokens.retain(|&token| token != value),
        }
    }
}

pub(super) struct Evaluator<'a> {
    model: &'a Model,
    /// The nodes of all moves.
    order: Vec<Id>,
    symbols: Vec<Symbol>,
    /// Operations so far.
    pub steps: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a Model) -> Self {
        let changes = model.moves.iter().map(|each| &each.change);
        let roots = changes.flat_map(|change| change.writes.iter().map(|&(_, id)| id).chain([change.fault]));
        let symbols = vec![Symbol::Number(0); model.graph.nodes.len()];
        Self { model, order: model.graph.schedule(roots), symbols, steps: 0 }
    }

    /// The legal moves in order, or else something that they look at.
    pub fn moves(&mut self, pattern: &Pattern, split: &Split) -> Result<Vec<Outcome>, Watched> {
        self.steps += self.order.len();
        for index in 0..self.order.len() {
            let id = self.order[index];
            self.symbols[id] = self.evaluate(id, pattern, split);
        }
        let mut outcomes = Vec::new();
        for (id, each) in (0..).zip(&self.model.moves) {
            match self.symbols[each.change.fault] {
                Symbol::Number(0) => outcomes.push(self.outcome(id, pattern, split)?),
                Symbol::Number(_) => {}
                Symbol::Token(cell) => return Err(Watched::Cell(cell)),
                Symbol::Unknown(watched) => return Err(watched),
            }
        }
        self.steps += outcomes.len() * (pattern.len() + STEPS_FOR_OUTCOME);
        Ok(outcomes)
    }

    fn outcome(&self, id: u32, before: &Pattern, split: &Split) -> Result<Outcome, Watched> {
        let writes = &self.model.moves[id as usize].change.writes;
        let ranges = &self.model.cells.ranges;
        let mut pattern = before.clone();
        let mut carried = Vec::new();
        // The cells whose tokens are overwritten.
        let mut left = Vec::new();
        for &(cell, node) in writes.iter().filter(|&&(cell, node)| self.symbols[node] != Symbol::Token(cell))
        {
            pattern[cell] = match self.symbols[node] {
                Symbol::Number(value) if split.is_token(cell, value) => return Err(Watched::Value(value)),
                Symbol::Number(value) => Some(value),
                Symbol::Token(from) if split.may_hold_token[cell] && ranges[from] == ranges[cell] => {
                    carried.push([from, cell]);
                    None
                }
                Symbol::Token(from) => return Err(Watched::Cell(from)),
                Symbol::Unknown(watched) => return Err(watched),
            };
            left.extend(before[cell].is_none().then_some(cell));
        }
        // No token may be lost, or copied twice.
        carried.sort_unstable();
        left.sort_unstable();
        let source = |index: usize| carried.get(index).map(|&[from, _]| from);
        match (0..carried.len().max(left.len())).find(|&index| source(index) != left.get(index).copied()) {
            Some(index) => Err(Watched::Cell(source(index).unwrap_or_else(|| left[index]))),
            None => Ok(Outcome { id, pattern, carried }),
        }
    }

    fn evaluate(&mut self, id: Id, pattern: &Pattern, split: &Split) -> Symbol {
        use Symbol::{Number, Token, Unknown};
        let graph: &Graph = &self.model.graph;
        match graph.nodes[id] {
            GraphNode::Constant(value) => Number(value),
            GraphNode::Cell(cell) => pattern[cell].map_or(Token(cell), Number),
            GraphNode::Binary(operator, a, b) => {
                let is_test = matches!(operator, Operator::Equal | Operator::Less);
                match (self.symbols[a], self.symbols[b]) {
                    (Number(a), Number(b)) => Number(operator.apply(a, b)),
                    (Token(cell), Number(b)) => {
                        self.of_token(cell, split, is_test, &|a| operator.apply(a, b))
                    }
                    (Number(a), Token(cell)) => {
                        self.of_token(cell, split, is_test, &|b| operator.apply(a, b))
                    }
                    (Unknown(watched), _) | (_, Unknown(watched)) => {
                        self.by_bounds(operator, [a, b], watched)
                    }
                    (Token(cell), Token(_)) => Unknown(Watched::Cell(cell)),
                }
            }
            GraphNode::Select(condition, a, b) => {
                let condition = match self.symbols[condition] {
                    Token(cell) => self.of_token(cell, split, true, &|value| (value != 0).into()),
                    other => other,
                };
                match condition {
                    Number(value) => self.symbols[if value == 0 { b } else { a }],
                    Token(cell) => Unknown(Watched::Cell(cell)),
                    Unknown(_) => condition,
                }
            }
            GraphNode::Lookup(table, index) => match self.symbols[index] {
                Number(index) => Number(look_up(&graph.tables[table], index)),
                Token(cell) => {
                    self.of_token(cell, split, true, &|index| look_up(&graph.tables[table], index))
                }
                unknown @ Unknown(_) => unknown,
            },
            _ => unreachable!("the moves have neither codes nor loops"),
        }
    }

    /// One operand may settle an operation, as a false one does for `and`.
    fn by_bounds(&self, operator: Operator, operands: [Id; 2], watched: Watched) -> Symbol {
        let [a, b] = operands.map(|id| match self.symbols[id] {
            Symbol::Number(value) => [value.into(); 2],
            _ => self.model.graph.bounds(id),
        });
        let [low, high] = operator.bounds(a, b);
        if low == high { Symbol::Number(low as i32) } else { Symbol::Unknown(watched) }
    }

    /// A function of the token in a cell. A test singles some values out; any other function computes with the cell.
    fn of_token(
        &mut self,
        cell: usize,
        split: &Split,
        is_test: bool,
        function: &dyn Fn(i32) -> i32,
    ) -> Symbol {
        self.steps += split.tokens.len();
        let [least, greatest] = self.model.cells.ranges[cell];
        let values = || split.tokens.iter().copied().filter(|value| (least..=greatest).contains(value));
        let first = values().next().expect("the cell holds one of them");
        let Some(other) = values().find(|&value| function(value) != function(first)) else {
            return Symbol::Number(function(first));
        };
        if values().all(|value| function(value) == value) {
            return Symbol::Token(cell);
        }
        let like_first = values().filter(|&value| function(value) == function(first)).count();
        let rarer = if 2 * like_first <= values().count() { first } else { other };
        Symbol::Unknown(if is_test { Watched::Value(rarer) } else { Watched::Cell(cell) })
    }
}
