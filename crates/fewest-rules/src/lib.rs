//! Puzzles written as rules over bounded integers. docs/puzzle-files.md describes the language.

mod analysis;
mod arrays;
mod audit;
mod calls;
mod choices;
mod clock;
mod compile;
mod components;
mod conditions;
mod constants;
mod draw;
mod draw_map;
mod effect;
mod enumeration;
pub mod exercise;
mod faults;
mod form;
mod goal;
mod graph;
mod legend;
mod level;
mod listing;
mod map;
mod membership;
mod model;
mod mover;
mod moves;
mod names;
mod neighbours;
mod network;
mod operations;
mod operator;
mod output;
mod pitfalls;
mod play;
mod program;
mod programs;
mod simplify;
mod starts;
mod syntax;
mod tables;
mod template;
mod term;
mod things;
mod variables;
mod wording;

pub use analysis::{Board, Facts, GapBound, Pieces, Walk};
pub use audit::MoveAudit;
pub use choices::{Choices, Kept};
use compile::Compiler;
use conditions::Conditions;
use draw::Draw;
use faults::Faults;
use form::{Case, InputForm};
use goal::Goal;
use graph::{FALSE, Id};
use level::Level;
pub use level::levels;
use model::Cells;
pub use mover::Successors;
use moves::{Impossible, LoopEnd, Moves};
use neighbours::NeighbourMoves;
use output::Question;
pub use program::{BitField, States};
use program::{Output, Program};
use programs::{LazyPrograms, Programs, Written};
use things::Things;
use variables::Variables;

use fewest_text::toml::Item;
use fewest_text::{Error, Result, message};

const KEYS: [&str; 20] = [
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
    "tables",
    "variables",
    "define",
    "moves",
    "draw",
];

/// A rules file, compiled.
#[allow(clippy::struct_excessive_bools, reason = "they are independent facts")]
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
    /// Only if some moves run through a node's neighbours. There is then a move for each node and each name.
    neighbour_moves: Option<NeighbourMoves>,
    loop_ends: Vec<LoopEnd>,
    has_several_sources: bool,
    programs: LazyPrograms,
    only_copies: bool,
    /// The cell of a [`clock`].
    clock: Option<usize>,
    faults: Faults,
    invariant: Program,
    goal_text: Option<String>,
    draw: Draw,
    /// The words of each in turn.
    starts: Vec<u64>,
    /// The error for a start that breaks the invariant, or for starts that are none.
    broken_start: Option<Error>,
}

/// Compiles the rules in the top table of a file.
pub fn read(top: Item<'_>, title: String, choices: &Choices<'_>) -> Result<Rules> {
    let mut rules = compile(top, title, choices, None)?;
    rules.broken_start.take().map_or(Ok(rules), Err)
}

/// The same, where there may be no start that keeps the invariant.
///
/// If `read_case` is given, it is what START says. It is then only to be answered, and is not drawn.
fn compile(top: Item<'_>, title: String, choices: &Choices<'_>, read_case: Option<&Case>) -> Result<Rules> {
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
        tables,
        declared,
        helpers,
        listed,
        draw,
    ] = top.fields(KEYS)?;

    // 1. The names.
    let mut compiler = Compiler::new();
    constants::define_directions(&mut compiler)?;
    let Level { map, networks, start } = match input.item {
        Some(input) => {
            if let Some(own) = map.item {
                return Err(own
                    .error(message!("rules-map-in-problem"))
                    .help(message!("rules-move-map-to-sample")));
            }
            let form = InputForm::read(input, [legend, declared, constants, helpers])?;
            level::of_case(&form, declared, choices, read_case, &mut compiler)?
        }
        None => level::read([legend, map, declared], choices, &mut compiler)?,
    };
    constants::define_constants(constants, choices.constants, &mut compiler)?;
    compiler.refuses_undefined_moves = input.item.is_none() || choices.start.is_none();
    compiler.kept_sources = choices.kept_sources;
    tables::define(tables, helpers, &mut compiler)?;
    let mut variables = Variables::default();
    for (name, item) in declared.required()?.entries()? {
        item.refuse_misplaced(name)?;
        variables.define(name, item, map.as_ref(), &mut compiler)?;
    }
    let mut things = Things::read(interchangeable.one_or_many(), &variables, &mut compiler)?;
    constants::define_helpers(helpers, &mut compiler)?;

    // 2. The rules.
    let conditions = Conditions::read(invariant.one_or_many())?;
    let templates = listed.required()?.one_or_many();
    let moves = Moves::read(&templates, networks, &variables.fields, &conditions, &mut compiler)?;
    let holds = compiler.strictly(|compiler| conditions.compile(compiler))?;
    let goal = goal::read(goal, &variables, &things, choices, &mut compiler)?;
    if choices.names_moves || goal.as_ref().is_some_and(|goal| goal.sees_things) {
        things = Things::default();
    }
    let has_map = map.is_some() && input.item.is_none();
    let question = Question::read(output, holds, &variables, &mut compiler)?;
    let draw = match draw.item.filter(|_| read_case.is_none()) {
        Some(item) => compiler.seeing_things(|compiler| Draw::read(item, map, &variables, compiler))?,
        None => Draw::of_map(map, None),
    };

    // 3. The starts. A condition for them is the last of the user's text to be compiled.
    let listed = starts::read(start, starts.item, holds, &variables, &mut compiler)?;

    // 4. The programs.
    let counters = clock::counters(&moves, &compiler);
    let parts = Parts { title, variables, things, moves, goal, invariant: holds, question, draw };
    let mut rules = Rules { has_map, has_input: input.item.is_some(), ..parts.assemble(compiler)? };
    let is_broken = starts.item.is_none() && !rules.invariant.holds(&rules.starts);
    let error = |item: Item<'_>| {
        item.error(message!("rules-start-breaks-invariant")).help(message!("rules-change-start-or-invariant"))
    };
    rules.broken_start = invariant.item.filter(|_| is_broken).map(error);
    rules.starts = match (listed, start) {
        (Some(listed), _) => {
            rules.broken_start = listed.lack().or(rules.broken_start);
            if listed.words.is_empty() { rules.starts } else { listed.words }
        }
        (None, Some(text)) => rules.read_state(text)?,
        (None, None) => rules.starts,
    };
    rules.clock = rules.find_clock(&counters);
    Ok(rules)
}

/// What a file has been read into.
struct Parts {
    title: String,
    variables: Variables,
    things: Things,
    moves: Moves,
    goal: Option<Goal>,
    invariant: Id,
    question: Question,
    draw: Draw,
}

impl Parts {
    /// Rules that start where their variables do.
    fn assemble(self, compiler: Compiler<'_>) -> Result<Rules> {
        let Self { title, variables, things, moves, goal, invariant, question, draw } = self;
        let Compiler { mut graph, faults, state, cells, has_several_sources, .. } = compiler;
        let state_fields = variables.fields.clone();
        let fields = moves.choice_cells.as_ref().map_or(&state_fields, |cells| &cells.fields).clone();
        let neighbour_moves =
            moves.choice_cells.map(|cells| NeighbourMoves::new(cells, &mut graph)).transpose()?;
        let keeps_invariant = Program::new(
            &graph,
            &state_fields,
            &[Output { conditions: vec![invariant], values: Vec::new() }],
        );
        let only_copies =
            neighbour_moves.is_none() && moves.written.iter().all(|each| each.only_copies(&graph));
        let written = Written {
            graph,
            cells: Cells { nodes: state, ranges: cells.iter().map(|cell| cell.range).collect() },
            state_fields,
            fields,
            moves: moves.written,
            goal: goal.as_ref().map_or(FALSE, |goal| goal.holds),
            invariant,
        };
        Ok(Rules {
            title,
            has_map: false,
            has_input: false,
            question,
            things,
            move_names: moves.names,
            directions: moves.directions,
            impossible: moves.impossible,
            neighbour_moves,
            loop_ends: moves.loop_ends,
            has_several_sources,
            programs: Programs::lazily(written),
            only_copies,
            clock: None,
            faults,
            invariant: keeps_invariant,
            goal_text: goal.map(|goal| goal.text),
            draw,
            starts: variables.pack(&variables.start),
            variables,
            broken_start: None,
        })
    }
}
