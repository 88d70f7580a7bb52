//! Compiles calls of the built-in functions, and of a file's own helpers.

use std::rc::Rc;

use super::compile::Compiler;
use super::names::Meaning;
use super::syntax::{Expression, Loop};
use super::term::{Term, Value};
use crate::text::{Span, counted, quoted};
use crate::{Error, Result};

const FUNCTIONS: [&str; 8] = ["abs", "min", "max", "sum", "count", "all", "any", "inside"];

impl Compiler<'_> {
    pub fn call(
        &mut self,
        function: Span<'_>,
        arguments: &[Expression<'_>],
        loops: &[Loop<'_>],
    ) -> Result<Term> {
        let helper = match self.names.find(&function) {
            Some(&Meaning::Helper(number)) => Some(number),
            _ => None,
        };
        if !loops.is_empty() && (helper.is_some() || matches!(function.as_str(), "abs" | "inside")) {
            return Err(Error::at(function, format!("{} takes no loop", quoted(function))));
        }
        if let Some(number) = helper {
            return self.call_helper(number, function, arguments);
        }
        match (function.as_str(), arguments) {
            ("abs", [argument]) => {
                let term = self.term(argument)?;
                Term::zipped([&term], |[value]| {
                    let larger = self.operate(value, "max", Value::ZERO)?;
                    let negated = self.operate(Value::ZERO, "-", value)?;
                    self.operate(larger, "max", negated)
                })
            }
            ("abs", _) => Err(Error::at(function, "`abs` takes one number")),
            ("inside", _) => self.is_inside(arguments).map(Term::from),
            _ => self.aggregate(function, arguments, loops).map(Term::from),
        }
    }

    fn is_inside(&mut self, arguments: &[Expression<'_>]) -> Result<Value> {
        let size =
            self.map_size.clone().ok_or_else(|| Error::new("`inside` needs a map").help("add a `legend`"))?;
        let place = self.flattened(arguments)?;
        if place.len() != size.len() {
            return Err(Error::new("`inside` takes a place, or a row and a column"));
        }
        place.into_iter().zip(size).try_fold(Value::ONE, |all, (index, length)| {
            let id = self.graph.is_within(index.id, [0, length as i32 - 1])?;
            self.operate(all, "min", Value { id, ..index })
        })
    }

    fn aggregate(
        &mut self,
        function: Span<'_>,
        arguments: &[Expression<'_>],
        loops: &[Loop<'_>],
    ) -> Result<Value> {
        let (operator, mut total) = match function.as_str() {
            "min" | "max" => (function.as_str(), None),
            "sum" | "count" => ("+", Some(Value::ZERO)),
            "all" => ("and", Some(Value::ONE)),
            "any" => ("or", Some(Value::ZERO)),
            _ => return Err(Error::unknown(function, "function", FUNCTIONS)),
        };
        let counts_truths = matches!(function.as_str(), "count" | "all" | "any");
        self.repeat(loops, &mut |compiler| {
            // Things have no order, so none of them may settle the answer before another's fault counts.
            let is_thing =
                |each: &Loop<'_>| matches!(compiler.names.find(&each.name), Some(Meaning::Thing { .. }));
            let operator = match operator {
                "and" if loops.iter().any(is_thing) => "min",
                "or" if loops.iter().any(is_thing) => "max",
                _ => operator,
            };
            for argument in arguments {
                for mut value in compiler.spread(argument)?.items {
                    if counts_truths {
                        value.id = compiler.graph.truth(value.id)?;
                    }
                    total = Some(total.map_or(Ok(value), |total| compiler.operate(total, operator, value))?);
                }
            }
            Ok(())
        })?;
        total.ok_or_else(|| Error::new(format!("`{function}` of nothing has no value")))
    }

    /// The order of the items does not matter, so this may be a whole array of things.
    fn spread(&mut self, argument: &Expression<'_>) -> Result<Term> {
        match argument.as_name().and_then(|name| self.names.find(&name)) {
            Some(Meaning::Variable { .. }) => self.seeing_things(|compiler| compiler.term(argument)),
            _ => self.term(argument),
        }
    }

    /// What a local name gets to stand for.
    pub fn bind(&mut self, expression: &Expression<'_>) -> Result<Meaning> {
        match self.names.thing(expression) {
            Some((set, index)) => Ok(Meaning::Thing { set, index }),
            None => Ok(Meaning::Term(Rc::new(self.term(expression)?))),
        }
    }

    pub fn call_helper(
        &mut self,
        number: usize,
        name: Span<'_>,
        arguments: &[Expression<'_>],
    ) -> Result<Term> {
        let helper = Rc::clone(&self.helpers[number]);
        if arguments.len() != helper.parameters.len() {
            let wanted = counted(helper.parameters.len(), "argument");
            return Err(Error::at(name, format!("{} takes {wanted}, not {}", quoted(name), arguments.len())));
        }
        if self.calling.contains(&number) {
            return Err(Error::at(name, format!("{} is defined by itself", quoted(name)))
                .help("use a loop, or `repeat`"));
        }
        let bind =
            |argument: &Expression<'_>| match argument.as_name().and_then(|name| self.names.find(&name)) {
                Some(meaning) if !matches!(meaning, Meaning::Helper(_)) => Ok(meaning.clone()),
                _ => self.bind(argument),
            };
        let call = (number, arguments.iter().map(bind).collect::<Result<Vec<_>>>()?, self.mode);
        self.graph.charge(1)?;
        if let Some(term) = self.calls.get(&call) {
            return Ok(term.clone());
        }
        // A helper sees its parameters, and not the names of its caller.
        let locals = helper.parameters.iter().map(Span::to_string).zip(call.1.clone()).collect();
        let callers = std::mem::replace(&mut self.names.locals, locals);
        self.calling.push(number);
        let term = self.term(&helper.body);
        self.calling.pop();
        self.names.locals = callers;
        let term = term?;
        self.calls.insert(call, term.clone());
        Ok(term)
    }
}
