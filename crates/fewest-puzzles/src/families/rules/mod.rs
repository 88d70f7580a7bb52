//! Puzzles written as rules over bounded integers. docs/puzzle-files.md describes the language.

mod arrays;
mod audit;
mod calls;
mod compile;
mod conditions;
mod constants;
mod draw;
mod effect;
pub mod exercise;
mod faults;
mod form;
mod goal;
mod graph;
mod legend;
mod level;
mod map;
mod moves;
mod names;
mod output;
mod packed;
mod program;
mod stages;
mod starts;
mod state;
mod syntax;
mod template;
mod term;
mod things;
mod variables;

use compile::Compiler;
use conditions::Conditions;
use draw::Draw;
use faults::Faults;
use form::Form;
use graph::{FALSE, Id};
pub(crate) use level::levels;
use moves::{Impossible, Moves};
use output::Question;
pub(crate) use packed::load;
use program::{Output, Program};
use stages::Mover;
use things::Things;
use variables::Variables;

use crate::text::{Source, Span};
use crate::{Error, Result, Setup};
use fewest_text::toml::Item;

const KEYS: [&str; 19] = [
    "version",
    "kind",
    "name",
    "aim",
    "translations",
    "source",
    "input",
    "output",
    "goal",
    "invariant",
    "starts",
    "interchangeable",
    "legend",
    "map",
    "constants",
    "variables",
    "define",
    "moves",
    "draw",
];

/// A rules file, compiled.
pub(crate) struct Rules {
    title: String,
    has_map: bool,
    /// Then bare numbers are a case of that, and no state.
    has_input: bool,
    question: Question,
    variables: Variables,
    things: Things,
    move_names: Vec<String>,
    impossible: Vec<Impossible>,
    mover: Mover,
    faults: Faults,
    invariant: Program,
    goal: Program,
    goal_text: Option<String>,
    draw: Draw,
    /// The words of each in turn.
    starts: Vec<u64>,
    /// The error for a start that breaks the invariant.
    broken_start: Option<Error>,
}

pub(crate) fn read(top: Item<'_>, title: String, setup: &Setup<'_>) -> Result<Rules> {
    let mut rules = compile(top, title, setup)?;
    rules.broken_start.take().map_or(Ok(rules), Err)
}

/// The same, where the start may break the invariant.
fn compile(top: Item<'_>, title: String, setup: &Setup<'_>) -> Result<Rules> {
    let [
        ..,
        input,
        output,
        goal,
        invariant,
        starts,
        interchangeable,
        legend,
        map,
        constants,
        declared,
        helpers,
        listed,
        draw,
    ] = top.fields(KEYS)?;

    // 1. The names.
    let mut compiler = Compiler::new();
    constants::define_directions(&mut compiler)?;
    let (map, start) = match input.item {
        Some(input) => {
            if let Some(own) = map.item {
                return Err(own
                    .error("a problem takes its map from its input")
                    .help("put this one into `sample`"));
            }
            let form = Form::read(input, [legend, declared, constants, helpers])?;
            let (names, start) = (level::declared(declared.item)?, setup.start.map(Source::span));
            let given = start.filter(|&start| level::is_drawn(start, &names));
            let (case, text) = form.only_case(given)?;
            (form.define(&case, text, &mut compiler)?, start.filter(|_| given.is_none()))
        }
        None => level::read([legend, map, declared], setup, &mut compiler)?,
    };
    constants::define_constants(constants, setup.constants, &mut compiler)?;
    let mut variables = Variables::default();
    for (name, item) in declared.required()?.entries()? {
        item.refuse_misplaced(name)?;
        variables.define(name, item, map.as_ref(), &mut compiler)?;
    }
    let mut things = Things::read(interchangeable.one_or_many(), &variables, &mut compiler)?;
    constants::define_helpers(helpers, &mut compiler)?;

    // 2. The rules.
    let conditions = Conditions::read(invariant.one_or_many())?;
    let mut moves = Moves::default();
    for item in listed.required()?.one_or_many() {
        item.entries()?.into_iter().try_for_each(|(name, item)| item.refuse_misplaced(name))?;
        moves.add(item, &conditions, &variables, &mut compiler)?;
    }
    let holds = compiler.strictly(|compiler| conditions.compile(compiler))?;
    let goal = goal::read(goal, &variables, &things, setup, &mut compiler)?;
    if setup.moves.is_some() || goal.as_ref().is_some_and(|goal| goal.sees_things) {
        things = Things::default();
    }
    let has_map = map.is_some() && input.item.is_none();
    let question = Question::read(output, &variables, &mut compiler)?;
    let draw = match draw.item {
        Some(item) => compiler.seeing_things(|compiler| Draw::read(item, &variables, compiler))?,
        None => Draw::of_map(map),
    };
    let predicate = |condition: Id| {
        let parts: Vec<_> = compiler.graph.conjuncts(condition).into_iter().map(Output::from).collect();
        variables.program(&compiler.graph, &parts)
    };
    let mut rules = Rules {
        title,
        has_map,
        has_input: input.item.is_some(),
        question,
        things,
        mover: moves.take_mover(&variables, &compiler),
        move_names: moves.names,
        impossible: moves.impossible,
        faults: Faults::default(),
        invariant: predicate(holds),
        goal: predicate(goal.as_ref().map_or(FALSE, |goal| goal.holds)),
        goal_text: goal.map(|goal| goal.text),
        draw,
        starts: variables.pack(&variables.start),
        variables,
        broken_start: None,
    };

    // 3. The starts.
    let is_broken = starts.item.is_none() && !rules.invariant.holds(&rules.starts);
    let error = |item: Item<'_>| item.error("the start breaks this invariant").help("change one of them");
    rules.broken_start = invariant.item.filter(|_| is_broken).map(error);
    let mut list = |condition| starts::list(condition, holds, &rules.variables, &mut compiler);
    rules.starts = match (start, starts.item) {
        (Some(text), _) if text.trim().starts_with("any ") => {
            rules.read_state(text).or_else(|_| list(text))?
        }
        (Some(text), _) => rules.read_state(text)?,
        (None, Some(item)) => item.parse(list)?,
        (None, None) => rules.starts,
    };
    rules.faults = compiler.faults;
    Ok(rules)
}

impl Rules {
    fn read_state(&self, text: Span<'_>) -> Result<Vec<u64>> {
        if self.has_input && !text.contains('=') {
            return Err(Error::at(text, "a state of a problem is written `NAME=VALUES`"));
        }
        let state = self.variables.read(text)?;
        if self.invariant.holds(&state) {
            Ok(state)
        } else {
            Err(Error::at(text, "this state breaks the puzzle's invariant"))
        }
    }
}
