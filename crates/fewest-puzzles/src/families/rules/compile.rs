//! Turns expressions into the graph, with loops unrolled and names resolved.

use foldhash::HashMap;

use super::graph::{FALSE, Graph, Id, Node, Operator, TRUE};
use super::syntax::{self, Assignment, Expression, Form, Loop};
use crate::text::Span;
use crate::text::{counted, quoted};
use crate::{Error, Result};

/// The most values that one loop or parameter may run through.
pub(super) const MAX_RANGE: usize = 100_000;
const FUNCTIONS: [&str; 7] = ["abs", "min", "max", "sum", "count", "all", "any"];

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Number(i32),
    Table { table: usize, size: Vec<usize> },
    Variable { first_cell: usize, size: Vec<usize> },
}

/// A value, and whether it is defined: free of division by zero and of indices out of bounds.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub id: Id,
    pub is_defined: Id,
}

pub(super) struct Compiler {
    pub graph: Graph,
    globals: HashMap<String, Meaning>,
    locals: Vec<(String, Meaning)>,
    /// The node that each cell of the state reads as.
    pub cells: Vec<Id>,
    /// The least and greatest value of each cell.
    pub ranges: Vec<[i32; 2]>,
    /// Whether an index that is always out of bounds is a mistake. In a move it may be just an edge.
    is_strict: bool,
}

/// What a move does: the cells that it writes, and whether all of that is defined.
pub(super) struct Effect {
    pub writes: indexmap::IndexMap<usize, Id>,
    pub is_defined: Id,
}

impl Compiler {
    pub fn new() -> Self {
        Self {
            graph: Graph::new(),
            globals: HashMap::default(),
            locals: Vec::new(),
            cells: Vec::new(),
            ranges: Vec::new(),
            is_strict: false,
        }
    }

    pub fn find(&self, name: &str) -> Option<&Meaning> {
        let local = self.locals.iter().rev().find(|(local, _)| local == name);
        local.map(|(_, meaning)| meaning).or_else(|| self.globals.get(name))
    }

    pub fn meaning(&self, name: Span<'_>) -> Result<Meaning> {
        self.find(&name).cloned().ok_or_else(|| {
            let mut known: Vec<_> =
                self.globals.keys().chain(self.locals.iter().map(|(local, _)| local)).collect();
            known.sort();
            Error::unknown(name, "name", known)
        })
    }

    pub fn check_new_name(&self, name: Span<'_>) -> Result<()> {
        if !syntax::is_name(&name) {
            let error = Error::at(name, format!("{} cannot be a name", quoted(name)));
            return Err(error.help("begin with a letter, go on with letters, digits or `_`, and avoid words such as `to` and `in`"));
        }
        match self.find(&name) {
            Some(_) => {
                Err(Error::at(name, format!("the name {} is already taken", quoted(name)))
                    .help("choose another"))
            }
            None => Ok(()),
        }
    }

    pub fn define(&mut self, name: Span<'_>, meaning: Meaning) -> Result<()> {
        self.check_new_name(name)?;
        self.globals.insert(name.to_string(), meaning);
        Ok(())
    }

    /// Runs `work` with some more names in force.
    pub fn with<T>(
        &mut self,
        names: Vec<(String, Meaning)>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.locals.len();
        self.locals.extend(names);
        let result = work(self);
        self.locals.truncate(before);
        result
    }

    pub fn strictly<T>(&mut self, is_strict: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.is_strict, is_strict);
        let result = work(self);
        self.is_strict = before;
        result
    }

    /// A value that does not count if `condition` is always `skipping`.
    fn guarded(&mut self, expression: &Expression<'_>, condition: Id, skipping: bool) -> Result<Value> {
        let is_skipped = self.graph.value(condition).is_some_and(|value| (value != 0) == skipping);
        self.strictly(self.is_strict && !is_skipped, |compiler| compiler.value(expression))
    }

    pub fn constant(&mut self, expression: &Expression<'_>) -> Result<i32> {
        let Value { id, is_defined } = self.value(expression)?;
        let cause = match self.graph.value(id) {
            Some(value) if is_defined == TRUE => return Ok(value),
            _ if is_defined == FALSE => "this divides by zero or indexes out of bounds",
            _ => "this must be a constant, but it depends on a variable",
        };
        Err(Error::at(expression.text, cause))
    }

    pub fn range(&mut self, [first, last]: &[Expression<'_>; 2]) -> Result<std::ops::RangeInclusive<i32>> {
        let (low, high) = (self.constant(first)?, self.constant(last)?);
        if high as i64 - low as i64 >= MAX_RANGE as i64 {
            let cause = format!(
                "this range has {} values, past the limit of {MAX_RANGE}",
                high as i64 - low as i64 + 1
            );
            return Err(Error::at(last.text, cause).help("narrow it"));
        }
        Ok(low..=high)
    }

    /// Whether the expression is defined and true.
    pub fn condition(&mut self, expression: &Expression<'_>) -> Result<Id> {
        let Value { id, is_defined } = self.value(expression)?;
        let holds = self.graph.truth(id)?;
        self.graph.and(holds, is_defined)
    }

    pub fn value(&mut self, expression: &Expression<'_>) -> Result<Value> {
        self.form(&expression.form).map_err(|error| error.or_at(expression.text))
    }

    fn form(&mut self, form: &Form<'_>) -> Result<Value> {
        match form {
            Form::Number(number) => self.number(*number),
            Form::Name(name, indices) => self.read(*name, indices),
            Form::Negate(operand) => self.value(operand).and_then(|value| self.operate(ZERO, "-", value)),
            Form::Not(operand) => self.value(operand).and_then(|value| self.operate(value, "==", ZERO)),
            Form::Chain(first, rest) => {
                let mut left = self.value(first)?;
                let is_comparison = rest[0].0.contains(['=', '<', '>']);
                let mut total = if is_comparison { ONE } else { left };
                for (operator, operand) in rest {
                    let right = match operator.as_str() {
                        "and" | "&&" => self.guarded(operand, total.id, false),
                        "or" | "||" => self.guarded(operand, total.id, true),
                        _ => self.value(operand),
                    }?;
                    total = if is_comparison {
                        let holds = self.operate(std::mem::replace(&mut left, right), operator, right)?;
                        self.operate(total, "and", holds)?
                    } else {
                        self.operate(total, operator, right)?
                    };
                }
                Ok(total)
            }
            Form::If(parts) => {
                let condition = self.value(&parts[0])?;
                let (a, b) = (
                    self.guarded(&parts[1], condition.id, false)?,
                    self.guarded(&parts[2], condition.id, true)?,
                );
                let branch_is_defined = self.graph.select(condition.id, a.is_defined, b.is_defined)?;
                let is_defined = self.graph.and(condition.is_defined, branch_is_defined)?;
                Ok(Value { id: self.graph.select(condition.id, a.id, b.id)?, is_defined })
            }
            Form::Call(function, arguments, loops) => self.call(*function, arguments, loops),
        }
    }

    fn number(&mut self, number: i32) -> Result<Value> {
        Ok(Value { id: self.graph.constant(number)?, is_defined: TRUE })
    }

    fn operate(&mut self, a: Value, operator: &str, b: Value) -> Result<Value> {
        let graph = &mut self.graph;
        let mut right_is_fine = b.is_defined;
        let id = match operator {
            "and" | "&&" | "or" | "||" => {
                // The right side counts only if the left leaves the answer open.
                let (is_and, left, right) =
                    (matches!(operator, "and" | "&&"), graph.truth(a.id)?, graph.truth(b.id)?);
                let is_decided = if is_and { graph.not(left)? } else { left };
                right_is_fine = graph.or(is_decided, b.is_defined)?;
                if is_and { graph.and(left, right) } else { graph.or(left, right) }
            }
            "/" | "%" => {
                let can_divide = graph.truth(b.id)?;
                right_is_fine = graph.and(can_divide, b.is_defined)?;
                graph.binary(if operator == "/" { Operator::Divide } else { Operator::Remainder }, a.id, b.id)
            }
            "+" => graph.binary(Operator::Add, a.id, b.id),
            "-" => graph.binary(Operator::Subtract, a.id, b.id),
            "*" => graph.binary(Operator::Multiply, a.id, b.id),
            "min" => graph.binary(Operator::Min, a.id, b.id),
            "max" => graph.binary(Operator::Max, a.id, b.id),
            "==" | "!=" => graph.binary(Operator::Equal, a.id, b.id),
            "<" | ">=" => graph.binary(Operator::Less, a.id, b.id),
            _ => graph.binary(Operator::Less, b.id, a.id),
        }?;
        let id = if matches!(operator, "!=" | "<=" | ">=") { graph.not(id)? } else { id };
        Ok(Value { id, is_defined: graph.and(a.is_defined, right_is_fine)? })
    }

    fn repeat(&mut self, loops: &[Loop<'_>], body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let [outer, inner @ ..] = loops else { return body(self) };
        self.check_new_name(outer.name)?;
        self.range(&outer.range)?.try_for_each(|value| {
            self.with(vec![(outer.name.to_string(), Meaning::Number(value))], |compiler| {
                compiler.repeat(inner, body)
            })
        })
    }

    fn call(
        &mut self,
        function: Span<'_>,
        arguments: &[Expression<'_>],
        loops: &[Loop<'_>],
    ) -> Result<Value> {
        let (operator, mut total) = match function.as_str() {
            "abs" if arguments.len() > 1 || !loops.is_empty() => {
                return Err(Error::at(function, "`abs` takes one number"));
            }
            "abs" => {
                let value = self.value(&arguments[0])?;
                let (larger, negated) = (self.operate(value, "max", ZERO)?, self.operate(ZERO, "-", value)?);
                return self.operate(larger, "max", negated);
            }
            "min" | "max" => (function.as_str(), None),
            "sum" | "count" => ("+", Some(ZERO)),
            "all" => ("and", Some(ONE)),
            "any" => ("or", Some(ZERO)),
            _ => return Err(Error::unknown(function, "function", FUNCTIONS)),
        };
        self.repeat(loops, &mut |compiler| {
            for argument in arguments {
                for mut value in compiler.spread(argument)? {
                    if function == "count" {
                        value.id = compiler.graph.truth(value.id)?;
                    }
                    total = Some(total.map_or(Ok(value), |total| compiler.operate(total, operator, value))?);
                }
            }
            Ok(())
        })?;
        total.ok_or_else(|| Error::new(format!("`{function}` of nothing has no value")))
    }

    /// The value of an expression, or every value of a whole array.
    pub fn spread(&mut self, expression: &Expression<'_>) -> Result<Vec<Value>> {
        let whole = match &expression.form {
            Form::Name(name, indices) if indices.is_empty() => self.find(name).cloned(),
            _ => None,
        };
        match whole {
            Some(Meaning::Variable { first_cell, size }) => Ok(self.cells[first_cell..]
                [..size.iter().product()]
                .iter()
                .map(|&id| Value { id, is_defined: TRUE })
                .collect()),
            Some(Meaning::Table { table, .. }) => {
                self.graph.tables[table].clone().into_iter().map(|n| self.number(n)).collect()
            }
            _ => Ok(vec![self.value(expression)?]),
        }
    }

    /// The offset of an element, which is defined only if every index is in bounds.
    fn offset(&mut self, name: Span<'_>, size: &[usize], indices: &[Expression<'_>]) -> Result<Value> {
        if indices.len() != size.len() {
            let wanted = counted(size.len(), "index").replace("indexs", "indices");
            return Err(Error::at(name, format!("{} takes {wanted}, not {}", quoted(name), indices.len())));
        }
        indices.iter().zip(size).try_fold(ZERO, |offset, (index, &length)| {
            let (text, mut index) = (index.text, self.value(index)?);
            let is_inside = self.graph.is_within(index.id, [0, length as i32 - 1])?;
            if self.is_strict && is_inside == FALSE {
                let error = Error::at(text, format!("this index goes out of the bounds of {}", quoted(name)));
                return Err(error.help(format!("indices count from 0, here up to {}", length - 1)));
            }
            index.is_defined = self.graph.and(index.is_defined, is_inside)?;
            let length = self.number(length as i32)?;
            let scaled = self.operate(offset, "*", length)?;
            self.operate(scaled, "+", index)
        })
    }

    /// The elements that `offset` may pick, each with the condition on which it does.
    fn candidates(&mut self, offset: Id, size: &[usize]) -> Result<Vec<(usize, Id)>> {
        let [low, high] = self.graph.bounds(offset);
        let candidate = |at: i64| {
            let number = self.graph.constant(at as i32)?;
            Ok((at as usize, self.graph.binary(Operator::Equal, offset, number)?))
        };
        (low.max(0)..=high.min(size.iter().product::<usize>() as i64 - 1)).map(candidate).collect()
    }

    fn read(&mut self, name: Span<'_>, indices: &[Expression<'_>]) -> Result<Value> {
        match self.meaning(name)? {
            Meaning::Number(number) => self.offset(name, &[], indices).and_then(|_| self.number(number)),
            Meaning::Table { table, size } => {
                let offset = self.offset(name, &size, indices)?;
                let entries = &self.graph.tables[table];
                let [low, high] =
                    self.graph.bounds(offset.id).map(|at| at.clamp(0, entries.len() as i64 - 1) as usize);
                let bounds = entries[low..=high]
                    .iter()
                    .fold([i64::MAX, i64::MIN], |[low, high], &n| [low.min(n as i64), high.max(n as i64)]);
                Ok(Value { id: self.graph.add(Node::Lookup(table, offset.id), bounds)?, ..offset })
            }
            Meaning::Variable { first_cell, size } => {
                let offset = self.offset(name, &size, indices)?;
                let mut id = None;
                for (at, is_picked) in self.candidates(offset.id, &size)? {
                    let cell = self.cells[first_cell + at];
                    id = Some(id.map_or(Ok(cell), |others| self.graph.select(is_picked, cell, others))?);
                }
                Ok(Value { id: id.unwrap_or(FALSE), ..offset })
            }
        }
    }

    /// Adds an assignment to `effect`. It reads the state as it was before the move.
    pub fn assign(&mut self, assignment: &Assignment<'_>, effect: &mut Effect) -> Result<()> {
        let Assignment { loops, condition, target, operator, value } = assignment;
        self.repeat(loops, &mut |compiler| {
            let not_variable = || {
                Error::at(target.text, format!("{} is not a variable", quoted(target.text)))
                    .help("only variables can change")
            };
            let Form::Name(name, ref indices) = target.form else { return Err(not_variable()) };
            let Meaning::Variable { first_cell, size } = compiler.meaning(name)? else {
                return Err(not_variable());
            };
            let condition = condition.as_ref().map_or(Ok(ONE), |condition| compiler.value(condition))?;
            let applies = compiler.graph.truth(condition.id)?;
            let (offset, mut value) = (compiler.offset(name, &size, indices)?, compiler.value(value)?);
            if *operator != "=" {
                let before = compiler.value(target)?;
                value = compiler.operate(before, &operator[..1], value)?;
            }
            for (at, is_picked) in compiler.candidates(offset.id, &size)? {
                let (cell, is_written) = (first_cell + at, compiler.graph.and(applies, is_picked)?);
                let earlier = effect.writes.get(&cell).copied().unwrap_or(compiler.cells[cell]);
                effect.writes.insert(cell, compiler.graph.select(is_written, value.id, earlier)?);
            }
            let graph = &mut compiler.graph;
            let parts_are_defined = graph.and(offset.is_defined, value.is_defined)?;
            let is_fine = graph.select(applies, parts_are_defined, TRUE)?;
            effect.is_defined = [condition.is_defined, is_fine]
                .into_iter()
                .try_fold(effect.is_defined, |all, part| graph.and(all, part))?;
            Ok(())
        })
    }
}

const ZERO: Value = Value { id: FALSE, is_defined: TRUE };
const ONE: Value = Value { id: TRUE, is_defined: TRUE };
