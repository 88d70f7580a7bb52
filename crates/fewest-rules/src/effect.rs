//! Compiles assignments that all read one state.

use indexmap::IndexMap;

use crate::arrays::Access;
use crate::compile::Compiler;
use crate::faults::Fault;
use crate::graph::{FALSE, Id};
use crate::model::Change;
use crate::names::Meaning;
use crate::syntax::{Assignment, ExpressionKind};
use crate::term::{Term, Value, describe};
use fewest_text::{Error, Result, message, quoted};

/// The cells that they write, and the fault that leaves any of that undefined.
pub(crate) struct Effect {
    writes: IndexMap<usize, Id>,
    pub fault: Id,
}

impl Effect {
    pub fn new() -> Self {
        Self { writes: IndexMap::new(), fault: FALSE }
    }

    /// Its fault may now also be that a number is out of range.
    pub fn into_change(self, compiler: &mut Compiler<'_>) -> Result<Change> {
        let Compiler { graph, faults, cells, state, .. } = compiler;
        let writes: Vec<_> = self.writes.into_iter().filter(|&(cell, id)| state[cell] != id).collect();
        let mut fault = self.fault;
        for &(cell, id) in &writes {
            let is_in_range = graph.is_within(id, cells[cell].range)?;
            let is_out = faults.unless(is_in_range, Fault::Range, &cells[cell].variable, graph)?;
            fault = graph.either(fault, is_out)?;
        }
        Ok(Change { fault, writes })
    }

    pub fn add(&mut self, assignment: &Assignment<'_>, compiler: &mut Compiler<'_>) -> Result<()> {
        compiler.repeat(&assignment.loops, &mut |compiler| self.add_one(assignment, compiler))
    }

    fn add_one(&mut self, assignment: &Assignment<'_>, compiler: &mut Compiler<'_>) -> Result<()> {
        let Assignment { condition, target, operator, value, .. } = assignment;
        let not_variable = || {
            Error::at(target.text, message!("rules-not-a-variable", name = quoted(target.text)))
                .help(message!("rules-only-variables-change"))
        };
        let ExpressionKind::Name(name, ref indices) = target.form else { return Err(not_variable()) };
        let Meaning::Variable { first_cell, size, set } = compiler.names.meaning(name)? else {
            return Err(not_variable());
        };
        refuse_order_of_things(assignment, compiler)?;

        let condition = condition.as_ref().map_or(Ok(Value::ONE), |condition| compiler.value(condition))?;
        let applies = compiler.graph.truth(condition.id)?;
        let part = compiler.part(Access { name, indices, text: target.text }, &size, set)?;
        let mut new = compiler.term(value)?;
        if new.single().is_none() && new.size != part.size {
            let cause = message!(
                "rules-assigned-size-differs",
                found = describe(&new.size),
                name = quoted(target.text),
                wanted = describe(&part.size)
            );
            return Err(Error::at(value.text, cause));
        }
        if *operator != "=" {
            let operator = operator.as_str().trim_end_matches('=');
            let before = compiler.term(target)?;
            compiler.check_right_side(operator, &mut new, value.text)?;
            new = Term::zipped([&before, &new], |[a, b]| compiler.operate(a, operator, b))?;
        }

        for (first, is_picked) in compiler.candidates(&part)? {
            let is_written = compiler.graph.and(applies, is_picked)?;
            for (offset, cell) in (first_cell + first..).take(part.len()).enumerate() {
                let earlier = self.writes.get(&cell).copied().unwrap_or(compiler.state[cell]);
                self.writes.insert(cell, compiler.graph.select(is_written, new.item(offset).id, earlier)?);
            }
        }
        let graph = &mut compiler.graph;
        let own =
            new.items.iter().try_fold(part.number.fault, |first, item| graph.either(first, item.fault))?;
        let if_applied = graph.select(applies, own, FALSE)?;
        self.fault = [condition.fault, if_applied]
            .into_iter()
            .try_fold(self.fault, |first, next| graph.either(first, next))?;
        Ok(())
    }
}

/// Of two writes to one place the later wins, and among interchangeable things none may be the later.
fn refuse_order_of_things(
    Assignment { loops, target, value, .. }: &Assignment<'_>,
    compiler: &Compiler<'_>,
) -> Result<()> {
    let owner = match &target.form {
        ExpressionKind::Name(_, indices) => indices.first().and_then(crate::syntax::Expression::as_name),
        _ => None,
    };
    let others =
        || loops.iter().map(|each| each.name).filter(|name| owner.is_none_or(|owner| owner != name.as_str()));
    let has_other_things =
        others().any(|name| matches!(compiler.names.find(&name), Some(Meaning::Thing { .. })));
    if has_other_things && others().any(|name| value.mentions(&name)) {
        return Err(Error::at(value.text, message!("rules-depends-on-order"))
            .help(message!("rules-set-own-variables")));
    }
    Ok(())
}
