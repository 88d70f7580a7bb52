//! Expands the `[[moves]]` of a rules file, one move for each choice of parameters.

use foldhash::HashSet;

use super::compile::{Compiler, Effect, Meaning};
use super::graph::{FALSE, Id, TRUE};
use super::program::Output;
use super::syntax::{self, Expression};
use crate::formats::table::Item;
use crate::text::Span;
use crate::text::{joined, quoted, words};
use crate::{Error, Result};

const MAX_MOVES: usize = 100_000;

/// A parameter's name, and each of its values with how it is written.
type Parameter<'a> = (&'a str, Vec<(String, Meaning)>);

/// Conditions that must all hold, each with the value that it was written in.
pub(super) struct Conditions<'a>(Vec<(Item<'a>, Expression<'a>)>);

impl<'a> Conditions<'a> {
    pub fn read(items: Vec<Item<'a>>) -> Result<Self> {
        items
            .into_iter()
            .map(|item| Ok((item, item.parse(syntax::expression)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    pub fn compile(&self, compiler: &mut Compiler) -> Result<Id> {
        self.0.iter().try_fold(TRUE, |all, (item, expression)| {
            let holds = item.parse(|_| compiler.condition(expression))?;
            compiler.graph.and(all, holds)
        })
    }

    pub fn text(&self) -> String {
        joined(self.0.iter().map(|(_, expression)| joined(expression.text.split_whitespace(), " ")), "; ")
    }
}

#[derive(Default)]
pub(super) struct Moves {
    pub names: Vec<String>,
    /// For each move: whether it is legal, and what it writes.
    pub outputs: Vec<Output>,
    taken: HashSet<String>,
    expanded: usize,
}

impl Moves {
    pub fn add(&mut self, item: Item<'_>, invariant: &Conditions<'_>, compiler: &mut Compiler) -> Result<()> {
        let [name, parameters, when, assignments] = item.fields(["name", "for", "when", "do"])?;
        let (name, guard) = (name.required()?, Conditions::read(when.one_or_many())?);
        let assignments = assignments
            .required()?
            .one_or_many()
            .into_iter()
            .map(|item| Ok((item, item.parse(syntax::assignment)?)));
        let assignments = assignments.collect::<Result<Vec<_>>>()?;
        let (mut choices, mut count) = (Vec::new(), 1_usize);
        for (name, item) in parameters.entries()? {
            compiler.check_new_name(name)?;
            let values = read_parameter(item, compiler)?;
            count = count.saturating_mul(values.len());
            if self.expanded.saturating_add(count) > MAX_MOVES {
                return Err(item
                    .error(format!("the parameters make more moves than the limit of {MAX_MOVES}"))
                    .help("narrow their ranges"));
            }
            choices.push((name.as_str(), values));
        }
        self.expanded += count;

        let mut is_ever_defined = count == 0;
        for choice in (0..count).map(|number| choose(&choices, number)) {
            let bindings =
                choice.iter().map(|(name, (_, meaning))| ((*name).to_owned(), meaning.clone())).collect();
            let (is_allowed, effect) = compiler.with(bindings, |compiler| {
                let (is_allowed, mut effect) = (
                    guard.compile(compiler)?,
                    Effect { writes: indexmap::IndexMap::new(), is_defined: TRUE },
                );
                for (item, assignment) in &assignments {
                    item.parse(|_| compiler.assign(assignment, &mut effect))?;
                }
                Ok((is_allowed, effect))
            })?;
            is_ever_defined |= effect.is_defined != FALSE;
            let output =
                finish(is_allowed, effect, invariant, compiler).map_err(|error| error.or_at(item.text()))?;
            let label = name.parse(|template| label(template, &choice))?;
            if output.value != FALSE {
                if !self.taken.insert(joined(words(&label), " ")) {
                    let error = name.error(format!("two moves are called {}", quoted(&label)));
                    return Err(error.help(
                        "rename one, or put every parameter in the name, as in \"press {row} {column}\"",
                    ));
                }
                self.names.push(label);
                self.outputs.push(output);
            }
        }
        if !is_ever_defined {
            let error = name.error("this move always indexes out of bounds or divides by zero");
            return Err(error.help("check its `do`; indices count from 0"));
        }
        Ok(())
    }
}

/// A move is legal if its guard holds, all of it is defined, every value stays in range, and the
/// invariant holds afterwards.
fn finish(
    is_allowed: Id,
    effect: Effect,
    invariant: &Conditions<'_>,
    compiler: &mut Compiler,
) -> Result<Output> {
    let mut is_legal = compiler.graph.and(is_allowed, effect.is_defined)?;
    let writes: Vec<_> = effect.writes.into_iter().filter(|&(cell, id)| compiler.cells[cell] != id).collect();
    for &(cell, id) in &writes {
        let is_in_range = compiler.graph.is_within(id, compiler.ranges[cell])?;
        is_legal = compiler.graph.and(is_legal, is_in_range)?;
    }
    if is_legal != FALSE {
        let before: Vec<_> = writes
            .iter()
            .map(|&(cell, id)| (cell, std::mem::replace(&mut compiler.cells[cell], id)))
            .collect();
        let holds = invariant.compile(compiler)?;
        for (cell, id) in before {
            compiler.cells[cell] = id;
        }
        is_legal = compiler.graph.and(is_legal, holds)?;
    }
    Ok(Output { value: is_legal, writes })
}

/// `"1 to 3"`, or a list of numbers, named values or variables.
fn read_parameter(item: Item<'_>, compiler: &mut Compiler) -> Result<Vec<(String, Meaning)>> {
    let number = |number: i32| (number.to_string(), Meaning::Number(number));
    let Some(items) = item.as_list() else {
        return item.parse(|text| Ok(compiler.range(&syntax::range(text)?)?.map(number).collect()));
    };
    let value = |item: Item<'_>| match item.as_str().filter(|text| syntax::is_name(text)) {
        Some(name) => item.parse(|_| Ok((name.to_string(), compiler.meaning(name)?))),
        None => super::variables::constant(item, compiler).map(number),
    };
    items.into_iter().map(value).collect()
}

/// The last parameter changes fastest.
fn choose<'a>(parameters: &'a [Parameter<'a>], mut number: usize) -> Vec<(&'a str, &'a (String, Meaning))> {
    let mut choice = Vec::new();
    for (name, values) in parameters.iter().rev() {
        choice.insert(0, (*name, &values[number % values.len()]));
        number /= values.len();
    }
    choice
}

/// Fills in each `{parameter}`; a name without any gets all the values appended.
fn label(template: Span<'_>, choice: &[(&str, &(String, Meaning))]) -> Result<String> {
    if template.words().next().is_none() || template.len() > 200 || template.contains(char::is_control) {
        return Err(Error::at(template, "a move's name must be one line, up to the limit of 200 bytes"));
    }
    let mut parts = template.split(|c| c == '{');
    let mut label = parts.next().unwrap_or(template).to_string();
    for part in parts {
        let (name, after) =
            part.split_once("}").ok_or_else(|| Error::at(part, "a `{` is not closed").help("add `}`"))?;
        let found = choice.iter().find(|(parameter, _)| name == *parameter);
        let (_, (value, _)) =
            found.ok_or_else(|| Error::unknown(name, "parameter", choice.iter().map(|(name, _)| name)))?;
        label.extend([value.as_str(), after.as_str()]);
    }
    if !template.contains('{') {
        label.extend(choice.iter().flat_map(|(_, (value, _))| [" ", value.as_str()]));
    }
    Ok(label)
}
