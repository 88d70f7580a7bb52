//! One `[[moves]]` of a rules file, and what it compiles to for a choice of its parameters.

use crate::compile::{Compiler, MAX_RANGE};
use crate::conditions::Conditions;
use crate::effect::Effect;
use crate::faults::Fault;
use crate::graph::{FALSE, GraphNode, Id};
use crate::names::Named;
use crate::program::Output;
use crate::stages::Stage;
use crate::syntax::{self, Assignment, Expression};
use crate::variables::{Variables, constant};
use fewest_text::toml::{Field, Item};
use fewest_text::{Result, Span, message};

/// Assignments that all read one state.
type Together<'a> = Vec<(Item<'a>, Assignment<'a>)>;

enum TemplateStep<'a> {
    Together(Together<'a>),
    Repeat { body: Vec<TemplateStep<'a>>, bound: Item<'a> },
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
    /// The fault of its `when`.
    pub guard: Id,
    /// Its `do`, and unless there are steps, the invariant after that.
    pub effect: Output,
    /// How many operations that added.
    pub effect_size: usize,
    /// Whether its `do` is undefined in every state.
    pub is_undefined: bool,
    pub stages: Vec<Stage>,
}

fn read_together(items: Vec<Item<'_>>) -> Result<Together<'_>> {
    items.into_iter().map(|item| Ok((item, item.parse(syntax::assignment)?))).collect()
}

fn read_steps(items: Vec<Item<'_>>, is_repeated: bool) -> Result<Vec<TemplateStep<'_>>> {
    let mut steps = Vec::new();
    for item in items {
        steps.push(if !item.is_table() {
            TemplateStep::Together(read_together(item.one_or_many())?)
        } else if is_repeated {
            return Err(item.error(message!("rules-nested-repeat")).help(message!("rules-merge-repeats")));
        } else {
            let [body, bound] = item.fields(["repeat", "bound"])?;
            TemplateStep::Repeat {
                body: read_steps(body.required()?.one_or_many(), true)?,
                bound: bound.required()?,
            }
        });
    }
    Ok(steps)
}

fn compile_together(assignments: &Together<'_>, compiler: &mut Compiler<'_>) -> Result<Effect> {
    let mut effect = Effect::new();
    for (item, assignment) in assignments {
        item.parse(|_| effect.add(assignment, compiler))?;
    }
    Ok(effect)
}

fn compile_steps(
    steps: &[TemplateStep<'_>],
    variables: &Variables,
    compiler: &mut Compiler<'_>,
) -> Result<Vec<Stage>> {
    let compile = |step: &TemplateStep<'_>| match step {
        TemplateStep::Together(assignments) => {
            let output = compile_together(assignments, compiler)?.into_output(compiler)?;
            stage(output, variables, compiler)
        }
        TemplateStep::Repeat { body, bound } => {
            let body = compile_steps(body, variables, compiler)?;
            let rounds =
                usize::try_from(constant(*bound, compiler)?).ok().filter(|&rounds| rounds <= MAX_RANGE);
            let rounds =
                rounds.ok_or_else(|| bound.error(message!("rules-bound-out-of-range", most = MAX_RANGE)))?;
            Ok(Stage::Repeat {
                body,
                bound: rounds,
                fault: compiler.faults.code(Fault::Unsettled, &rounds.to_string()),
            })
        }
    };
    steps.iter().map(compile).collect()
}

fn stage(output: Output, variables: &Variables, compiler: &mut Compiler<'_>) -> Result<Stage> {
    let program = variables.program(&compiler.graph, &[output]);
    compiler.graph.charge(program.instructions())?;
    Ok(Stage::Once(program))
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
            steps: read_steps(steps.one_or_many(), false)?,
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
    pub fn compile(
        &self,
        invariant: &Conditions<'_>,
        variables: &Variables,
        compiler: &mut Compiler<'_>,
    ) -> Result<Compiled> {
        let bindings = self.bindings(compiler)?;
        let mut made = compiler.with(bindings, |compiler| {
            let guard = self.guard.fault(Fault::Clause, compiler)?;
            let nodes_before = compiler.graph.nodes.len();
            let effect = compile_together(&self.first, compiler)?;
            let is_undefined = compiler.graph.is_positive(effect.fault);
            let effect = effect.into_output(compiler)?;
            let effect_size = compiler.graph.nodes.len() - nodes_before;
            Ok(Compiled { guard, effect, effect_size, is_undefined, stages: Vec::new() })
        })?;
        if [made.guard, made.effect.value].iter().any(|&fault| compiler.graph.is_positive(fault)) {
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
            let broken = broken_after(&made.effect.writes, compiler)?;
            made.effect.value = compiler.graph.either(made.effect.value, broken)?;
            return Ok(made);
        }
        let bindings = self.bindings_before(compiler)?;
        made.stages = compiler.with(bindings, |compiler| compile_steps(&self.steps, variables, compiler))?;
        let broken = broken_after(&[], compiler)?;
        if broken != FALSE {
            made.stages.push(stage(broken.into(), variables, compiler)?);
        }
        Ok(made)
    }

    /// A stage finds the state before the move in the cells after its own.
    fn bindings_before(&self, compiler: &mut Compiler<'_>) -> Result<Vec<Named>> {
        let count = if self.locals.is_empty() { 0 } else { compiler.cells.len() };
        let earlier = |cell: usize| {
            let range = compiler.cells[cell].range.map(i64::from);
            Ok((cell, compiler.graph.add(GraphNode::Cell(count + cell), range)?))
        };
        let earlier = (0..count).map(earlier).collect::<Result<Vec<_>>>()?;
        compiler.after(&earlier, |compiler| self.bindings(compiler))
    }
}
