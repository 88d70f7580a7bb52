//! Puzzles written as rules over bounded integers. docs/puzzle-files.md describes the language.

mod arrays;
mod audit;
mod calls;
mod choices;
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
mod operator;
mod output;
mod play;
mod program;
mod stages;
mod starts;
mod syntax;
mod template;
mod term;
mod things;
mod variables;

pub use audit::MoveAudit;
pub use choices::Choices;
use compile::Compiler;
use conditions::Conditions;
use draw::Draw;
use faults::Faults;
use form::InputForm;
use graph::{FALSE, Id};
pub use level::levels;
use moves::{Impossible, Moves};
use output::Question;
use program::{Output, Program};
pub use stages::Builder;
use stages::Mover;
use things::Things;
use variables::Variables;

use fewest_text::toml::Item;
use fewest_text::{Error, Result, message};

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
pub struct Rules {
    /// What the puzzle is called.
    pub title: String,
    has_map: bool,
    /// Then bare numbers are a case of that, and no state.
    has_input: bool,
    question: Question,
    variables: Variables,
    things: Things,
    move_names: Vec<String>,
    directions: Vec<String>,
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

/// Compiles the rules in the top table of a file.
pub fn read(top: Item<'_>, title: String, choices: &Choices<'_>) -> Result<Rules> {
    let mut rules = compile(top, title, choices)?;
    rules.broken_start.take().map_or(Ok(rules), Err)
}

/// The same, where the start may break the invariant.
fn compile(top: Item<'_>, title: String, choices: &Choices<'_>) -> Result<Rules> {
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
                    .error(message!("rules-map-in-problem"))
                    .help(message!("rules-move-map-to-sample")));
            }
            let form = InputForm::read(input, [legend, declared, constants, helpers])?;
            let (names, start) = (level::declared(declared.item)?, choices.start);
            let given = start.filter(|&start| level::is_drawn(start, &names));
            let (case, text) = form.only_case(given)?;
            (form.define(&case, text, &mut compiler)?, start.filter(|_| given.is_none()))
        }
        None => level::read([legend, map, declared], choices, &mut compiler)?,
    };
    constants::define_constants(constants, choices.constants, &mut compiler)?;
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
    let goal = goal::read(goal, &variables, &things, choices, &mut compiler)?;
    if choices.names_moves || goal.as_ref().is_some_and(|goal| goal.sees_things) {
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
        directions: moves.directions,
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
    let error = |item: Item<'_>| {
        item.error(message!("rules-start-breaks-invariant")).help(message!("rules-change-start-or-invariant"))
    };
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
