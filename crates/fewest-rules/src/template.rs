//! One `[[moves]]` of a rules file, and what it compiles to for a choice of its parameters.

use crate::compile::{Compiler, MAX_RANGE};
use crate::conditions::Conditions;
use crate::effect::Effect;
use crate::faults::Fault;
use crate::graph::{FALSE, GraphNode, Id};
use crate::model::{Change, Step, WrittenMove};
use crate::names::Named;
use crate::syntax::{self, Assignment, Expression};
use crate::variables::constant;
use fewest_text::toml::{Field, Item};
use fewest_text::{Result, Span, message};

/// Assignments that all read one state.
type Together<'a> = Vec<(Item<'a>, Assignment<'a>)>;

enum TemplateStep<'a> {
    Together(Together<'a>),
    Repeat { body: Vec<Together<'a>>, bound: Item<'a> },
}

pub(crate) struct Template<'a> {
    pub name: Item<'a>,
    pub parameters: Field<'a>,
    locals: Vec<(Span<'a>, Item<'a>, Expression<'a>)>,
    guard: Conditions<'a>,
    first: Together<'a>,
    steps: Vec<TemplateStep<'a>>,
}

/// One move.
pub(crate) struct Compiled {
    pub written: WrittenMove,
    /// Whether its `do` is undefined in every state.
    pub is_undefined: bool,
}

fn read_together(items: Vec<Item<'_>>) -> Result<Together<'_>> {
    items.into_iter().map(|item| Ok((item, item.parse(syntax::assignment)?))).collect()
}

fn read_step(item: Item<'_>) -> Result<TemplateStep<'_>> {
    if !item.is_table() {
        return read_together(item.one_or_many()).map(TemplateStep::Together);
    }
    let [repeated, bound] = item.fields(["repeat", "bound"])?;
    let mut body = Vec::new();
    for item in repeated.required()?.one_or_many() {
        if item.is_table() {
            return Err(item.error(message!("rules-nested-repeat")).help(message!("rules-merge-repeats")));
        }
        body.push(read_together(item.one_or_many())?);
    }
    Ok(TemplateStep::Repeat { body, bound: bound.required()? })
}

fn compile_together(assignments: &Together<'_>, compiler: &mut Compiler<'_>) -> Result<Effect> {
    let mut effect = Effect::new();
    for (item, assignment) in assignments {
        item.parse(|_| effect.add(assignment, compiler))?;
    }
    Ok(effect)
}

fn compile_step(step: &TemplateStep<'_>, compiler: &mut Compiler<'_>) -> Result<Step> {
    let mut change = |assignments: &Together<'_>| {
        let change = compile_together(assignments, compiler)?.into_change(compiler)?;
        charged(change, compiler)
    };
    let (body, bound) = match step {
        TemplateStep::Together(assignments) => return change(assignments).map(Step::Once),
        TemplateStep::Repeat { body, bound } => (body.iter().map(change).collect::<Result<_>>()?, *bound),
    };
    let rounds = usize::try_from(constant(bound, compiler)?).ok().filter(|&rounds| rounds <= MAX_RANGE);
    let bound = rounds.ok_or_else(|| bound.error(message!("rules-bound-out-of-range", most = MAX_RANGE)))?;
    let unsettled = compiler.faults.certain(Fault::Unsettled, &bound.to_string(), &mut compiler.graph)?;
    Ok(Step::Repeat { body, bound, unsettled })
}

/// Moves share the nodes of a step until those are composed, and then each may need a copy.
fn charged(change: Change, compiler: &mut Compiler<'_>) -> Result<Change> {
    let roots = change.writes.iter().map(|&(_, id)| id).chain([change.fault]);
    compiler.graph.charge(compiler.graph.schedule(roots).len())?;
    Ok(change)
}

impl<'a> Template<'a> {
    pub fn read(item: Item<'a>) -> Result<Self> {
        let [name, parameters, locals, when, first, steps] =
            item.fields(["name", "for", "let", "when", "do", "steps"])?;
        let name = name.required()?;
        if steps.item.is_none() {
            first.required()?;
        }
        let local = |(name, item): (Span<'a>, Item<'a>)| Ok((name, item, item.parse(syntax::expression)?));
        Ok(Self {
            name,
            parameters,
            locals: locals.entries()?.into_iter().map(local).collect::<Result<_>>()?,
            guard: Conditions::read(when.one_or_many())?,
            first: read_together(first.one_or_many())?,
            steps: steps.one_or_many().into_iter().map(read_step).collect::<Result<_>>()?,
        })
    }

    /// What its `let` names stand for, in the state that the compiler reads.
    fn bindings(&self, compiler: &mut Compiler<'_>) -> Result<Vec<Named>> {
        let mut bound = Vec::new();
        for (name, item, expression) in &self.locals {
            compiler.names.check_new(*name)?;
            let meaning =
                compiler.with(bound.clone(), |compiler| item.parse(|_| compiler.bind(expression)))?;
            bound.push((name.to_string(), meaning));
        }
        Ok(bound)
    }

    /// With its parameters in force.
    pub fn compile(&self, invariant: &Conditions<'_>, compiler: &mut Compiler<'_>) -> Result<Compiled> {
        let bindings = self.bindings(compiler)?;
        let mut made = compiler.with(bindings, |compiler| {
            let guard = self.guard.fault(Fault::Clause, compiler)?;
            let effect = compile_together(&self.first, compiler)?;
            let is_undefined = compiler.graph.is_positive(effect.fault);
            let written = WrittenMove { guard, first: effect.into_change(compiler)?, steps: Vec::new() };
            Ok(Compiled { written, is_undefined })
        })?;
        let WrittenMove { guard, first, steps } = &mut made.written;
        if [*guard, first.fault].iter().any(|&fault| compiler.graph.is_positive(fault)) {
            return Ok(made);
        }
        // The invariant knows no names of the move's.
        let broken_after = |writes: &[(usize, Id)], compiler: &mut Compiler<'_>| {
            let locals = std::mem::take(&mut compiler.names.locals);
            let fault = compiler.after(writes, |compiler| invariant.fault(Fault::Invariant, compiler));
            compiler.names.locals = locals;
            fault
        };
        if self.steps.is_empty() {
            let broken = broken_after(&first.writes, compiler)?;
            first.fault = compiler.graph.either(first.fault, broken)?;
            return Ok(made);
        }
        let bindings = self.bindings_before(compiler)?;
        *steps = compiler.with(bindings, |compiler| {
            self.steps.iter().map(|step| compile_step(step, compiler)).collect()
        })?;
        let broken = broken_after(&[], compiler)?;
        if broken != FALSE {
            steps.push(Step::Once(charged(Change { fault: broken, writes: Vec::new() }, compiler)?));
        }
        Ok(made)
    }

    /// A step finds the state before the move in the cells after its own.
    fn bindings_before(&self, compiler: &mut Compiler<'_>) -> Result<Vec<Named>> {
        let count = if self.locals.is_empty() { 0 } else { compiler.cells.len() };
        let earlier = |cell: usize| {
            let range = compiler.cells[cell].range.map(i64::from);
            Ok((cell, compiler.graph.add(GraphNode::Cell(count + cell), range)?))
        };
        let earlier = (0..count).map(earlier).collect::<Result<Vec<_>>>()?;
        compiler.after(&earlier, |compiler| {
            compiler.calls = std::mem::take(&mut compiler.earlier_calls);
            let bindings = self.bindings(compiler);
            compiler.earlier_calls = std::mem::take(&mut compiler.calls);
            bindings
        })
    }
}
