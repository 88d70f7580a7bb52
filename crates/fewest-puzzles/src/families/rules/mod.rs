//! Puzzles written as rules over bounded integers. docs/puzzle-files.md describes the language.

mod compile;
mod draw;
mod graph;
mod moves;
mod program;
mod syntax;
mod variables;

use std::marker::PhantomData;

use compile::Compiler;
use draw::Draw;
use fewest::{Packing, Puzzle, Rank};
use graph::{FALSE, Id};
use moves::{Conditions, Moves};
use program::{Output, Program};
use variables::Variables;

use crate::formats::table::Item;
use crate::look::Look;
use crate::row::{Row, unpack_number};
use crate::text::Span;
use crate::text::Vocabulary;
use crate::{About, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

/// Two bits for each of more ranks than this would fit in no machine.
const MOST_RANK_BITS: u32 = 42;

/// A rules file, compiled.
pub(crate) struct Rules {
    title: String,
    variables: Variables,
    move_names: Vec<String>,
    moves: Program,
    invariant: Program,
    goal: Program,
    goal_text: Option<String>,
    draw: Draw,
    start: Vec<u64>,
}

pub(crate) fn read(top: Item<'_>, title: String, setup: &Setup<'_>) -> Result<Rules> {
    let [_, _, _, goal, invariant, constants, declared, listed, draw] = top.fields([
        "version",
        "kind",
        "name",
        "goal",
        "invariant",
        "constants",
        "variables",
        "moves",
        "draw",
    ])?;
    let (mut compiler, mut variables, mut moves) = (Compiler::new(), Variables::default(), Moves::default());
    for (name, item) in constants.entries()? {
        variables::define_constant(name, item, &mut compiler)?;
    }
    for (name, item) in declared.required()?.entries()? {
        refuse_misplaced(name, item)?;
        variables.define(name, item, &mut compiler)?;
    }
    let conditions = Conditions::read(invariant.one_or_many())?;
    for item in listed.required()?.one_or_many() {
        item.entries()?.into_iter().try_for_each(|(name, item)| refuse_misplaced(name, item))?;
        moves.add(item, &conditions, &mut compiler)?;
    }
    let holds = compiler.strictly(true, |compiler| conditions.compile(compiler))?;
    let own_goal = Conditions::read(goal.one_or_many())?;
    let mut compile_goal = || compiler.strictly(true, |compiler| own_goal.compile(compiler));
    let own_goal = goal.item.map(|_| Ok((compile_goal()?, own_goal.text()))).transpose()?;
    let goal = match setup.read_goals(|text| read_goal(text, &variables, &mut compiler))? {
        Some(goals) => {
            let any = goals.iter().try_fold(FALSE, |any, &(goal, _)| compiler.graph.or(any, goal))?;
            Some((any, crate::text::joined(goals.iter().map(|(_, text)| text), ", or ")))
        }
        None => own_goal,
    };
    let draw = draw.item.map_or(Ok(Draw::Values), |item| Draw::read(item, &variables, &mut compiler))?;

    let test =
        |value: Id| Program::new(&compiler.graph, &variables.fields, &[Output { value, writes: Vec::new() }]);
    let rules = Rules {
        title,
        moves: Program::new(&compiler.graph, &variables.fields, &moves.outputs),
        move_names: moves.names,
        invariant: test(holds),
        goal: test(goal.as_ref().map_or(FALSE, |&(id, _)| id)),
        goal_text: goal.map(|(_, text)| text),
        draw,
        start: variables.pack(&variables.start),
        variables,
    };
    match invariant.item {
        Some(item) if !is_met(&rules.invariant, &rules.start) => {
            Err(item.error("the start breaks this invariant").help("change one of them"))
        }
        _ => Ok(rules),
    }
}

/// TOML gives a key to the heading above it.
fn refuse_misplaced(name: Span<'_>, item: Item<'_>) -> Result<()> {
    if matches!(name.as_str(), "goal" | "invariant") && !item.is_table() {
        return Err(Error::at(name, format!("`{name}` is under a heading"))
            .help("move it up, above the first [heading]"));
    }
    Ok(())
}

/// A condition, or values for some of the variables.
fn read_goal(text: Span<'_>, variables: &Variables, compiler: &mut Compiler) -> Result<(Id, String)> {
    let is_condition = ["==", "!=", "<", ">"].iter().any(|operator| text.contains(operator));
    let as_state = variables.read_given(text).map(|values| {
        let mut given = compiler.cells.iter().zip(values).filter_map(|(&cell, value)| Some((cell, value?)));
        let id = given.try_fold(graph::TRUE, |all, (cell, value)| {
            let is_equal = compiler.graph.is_within(cell, [value; 2])?;
            compiler.graph.and(all, is_equal)
        });
        Ok((id?, text.trim().to_string()))
    });
    as_state.unwrap_or_else(|as_state| {
        let as_condition = syntax::expression(text).and_then(|expression| match expression.form {
            syntax::Form::Number(_) => Err(as_state.clone()),
            _ => compiler.strictly(true, |compiler| compiler.condition(&expression)),
        });
        as_condition
            .map(|id| (id, text.trim().to_string()))
            .map_err(|error| if is_condition { error } else { as_state })
    })
}

fn is_met(test: &Program, state: &[u64]) -> bool {
    test.run(&[state], |results| results.value(0, 0) != 0)
}

impl Rules {
    fn read_state(&self, text: Span<'_>) -> Result<Vec<u64>> {
        let state = self.variables.read(text)?;
        is_met(&self.invariant, &state)
            .then_some(state)
            .ok_or_else(|| Error::at(text, "this state breaks the puzzle's invariant"))
    }
}

pub(crate) fn load(mut rules: Rules, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    if let Some(start) = setup.read_start(|text| rules.read_state(text))? {
        rules.start = start;
    }
    match rules.variables.words() {
        1 => erase(Packed::<[u64; 1]>(rules, PhantomData), setup.moves),
        2..=4 => erase(Packed::<[u64; 4]>(rules, PhantomData), setup.moves),
        _ => erase(Packed::<Box<[u64]>>(rules, PhantomData), setup.moves),
    }
}

/// Rules, with their states held as `R`.
struct Packed<R>(Rules, PhantomData<R>);

impl<R: Row<Item = u64>> Packed<R> {
    /// Visits `(index of state, move, result)`.
    #[inline]
    fn expand(&self, states: &[R], mut visit: impl FnMut(usize, u32, R)) {
        let (program, words) = (&self.0.moves, self.0.variables.words());
        for (batch, states) in states.chunks(program.batch).enumerate() {
            program.run(states, |results| {
                for lane in 0..states.len() {
                    for id in (0..program.outputs()).filter(|&id| results.value(id, lane) != 0) {
                        visit(
                            batch * program.batch + lane,
                            id as u32,
                            R::build(words, |word| results.word(id, lane, word)),
                        );
                    }
                }
            });
        }
    }

    fn bits(&self) -> u32 {
        self.0
            .variables
            .fields
            .last()
            .map_or(0, |last| 64 * last.word as u32 + last.shift + last.mask.count_ones())
    }
}

impl<R: Row<Item = u64>> Puzzle for Packed<R> {
    type State = R;
    type Move = u32;

    fn starts(&self) -> Vec<R> {
        vec![R::padded(&self.0.start)]
    }

    fn moves(&self, state: &R, mut visit: impl FnMut(u32, R)) {
        self.expand(std::slice::from_ref(state), |_, id, next| visit(id, next));
    }

    #[inline]
    fn successors(&self, states: &[R], mut visit: impl FnMut(usize, R)) {
        self.expand(states, |index, _, next| visit(index, next));
    }

    fn is_goal(&self, state: &R) -> bool {
        is_met(&self.0.goal, state.as_ref())
    }

    fn ranking(&self) -> Option<&dyn Rank<R>> {
        if self.bits() <= MOST_RANK_BITS { Some(self) } else { None }
    }

    fn packing(&self) -> Option<&dyn Packing<R>> {
        Some(self)
    }
}

impl<R: Row<Item = u64>> Rank<R> for Packed<R> {
    fn ranks(&self) -> u64 {
        1 << self.bits()
    }

    fn rank(&self, state: &R) -> u64 {
        state.as_ref()[0]
    }

    fn unrank(&self, rank: u64) -> R {
        R::padded(&[rank])
    }
}

impl<R: Row<Item = u64>> Packing<R> for Packed<R> {
    fn width(&self) -> usize {
        self.bits().div_ceil(8).max(1) as usize
    }

    fn pack(&self, state: &R, bytes: &mut [u8]) {
        bytes
            .iter_mut()
            .rev()
            .zip(state.as_ref().iter().flat_map(|word| word.to_le_bytes()))
            .for_each(|(to, byte)| *to = byte);
    }

    fn unpack(&self, bytes: &[u8]) -> R {
        R::build(self.0.variables.words(), |word| {
            bytes.rchunks(8).nth(word).map_or(0, |bytes| unpack_number(bytes, 8, 0))
        })
    }
}

impl<R: Row<Item = u64>> Family for Packed<R> {
    fn about(&self) -> About {
        let no_goal = || {
            Error::new("the puzzle has no goal")
                .help("add `goal = \"…\"` near the top of the file, or use --goal")
        };
        About {
            title: self.0.title.clone(),
            metric: None,
            goal: self.0.goal_text.clone().ok_or_else(no_goal),
        }
    }

    fn move_count(&self) -> u32 {
        self.0.move_names.len() as u32
    }

    fn move_name(&self, id: u32) -> String {
        self.0.move_names[id as usize].clone()
    }

    fn vocabulary(&self) -> Vocabulary {
        self.0.variables.vocabulary()
    }

    fn read_state(&self, text: Span<'_>) -> Result<R> {
        self.0.read_state(text).map(|words| R::padded(&words))
    }

    fn write_state(&self, state: &R) -> String {
        self.0.variables.write(state.as_ref())
    }

    fn look(&self, state: &R) -> Look {
        self.0.draw.look(&self.0.variables, state.as_ref())
    }

    fn count(&self) -> Option<Count> {
        let values = |variable: &variables::Variable| {
            fewest::BigUint::from(variable.range[1].abs_diff(variable.range[0]) as u64 + 1)
                .pow(variable.cells.len() as u32)
        };
        Some(Count { states: self.0.variables.all.iter().map(values).product(), is_exact: false })
    }
}
