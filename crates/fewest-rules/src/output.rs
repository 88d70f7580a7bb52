//! What the `[output]` of a problem file asks about one case.

use crate::compile::Compiler;
use crate::graph::{FALSE, Id};
use crate::program::Program;
use crate::variables::{Variable, Variables, constant};
use crate::wording::split_braces;
use crate::{Rules, starts, syntax};
use fewest_text::toml::{Field, Item};
use fewest_text::{Result, joined, message};

pub(crate) const KEYS: [&str; 7] =
    ["solved", "impossible", "between", "within", "distances", "state", "must_reach"];
/// The most numbers in a table of distances.
const LARGEST_TABLE: u64 = 100_000_000;

/// What is asked about one case.
#[derive(Default)]
pub struct Question {
    /// A solution of more moves does not count.
    pub within: Option<i32>,
    /// If it is a table of distances: for each of its axes, which of a state's values that is, and their range.
    pub axes: Vec<(usize, [i32; 2])>,
    /// The words of the states that must all be reached.
    must_reach: Vec<u64>,
    state_form: Option<StateForm>,
}

/// How an answer writes a state: texts, with the values of a program between them.
struct StateForm {
    texts: Vec<String>,
    values: Program,
}

impl StateForm {
    fn read(item: Item<'_>, variables: &Variables, compiler: &mut Compiler<'_>) -> Result<Self> {
        item.parse(|text| {
            let (first, rest) = split_braces(text)?;
            let (mut texts, mut values) = (vec![first.to_string()], Vec::new());
            for [inner, after] in rest {
                let value = compiler.seeing_things(|compiler| compiler.value(&syntax::expression(inner)?))?;
                values.push(compiler.graph.select(value.fault, FALSE, value.id)?);
                texts.push(after.to_string());
            }
            Ok(Self { texts, values: Program::of_values(&compiler.graph, &variables.fields, values) })
        })
    }
}

impl Question {
    pub(crate) fn read(
        output: Field<'_>,
        invariant: Id,
        variables: &Variables,
        compiler: &mut Compiler<'_>,
    ) -> Result<Self> {
        let Some(output) = output.item else { return Ok(Self::default()) };
        let [.., within, distances, state, must_reach] = output.fields(KEYS)?;
        let mut axes = Vec::new();
        let mut size = 1_u64;
        for item in distances.one_or_many() {
            let variable = item.parse(|name| variables.find(name))?;
            for cell in variable.cells.clone() {
                let range @ [least, greatest] = variable.range(cell);
                size = size.saturating_mul(u64::from(greatest.abs_diff(least)) + 1);
                axes.push((cell, range));
            }
            if size > LARGEST_TABLE {
                return Err(item.error(message!("rules-table-too-large", most = LARGEST_TABLE)));
            }
        }
        let list = |item: Item<'_>| item.parse(|text| starts::list(text, invariant, variables, compiler));
        Ok(Self {
            must_reach: must_reach.item.map_or(Ok(Vec::new()), list)?,
            within: within.item.map(|item| constant(item, compiler)).transpose()?,
            axes,
            state_form: state.item.map(|item| StateForm::read(item, variables, compiler)).transpose()?,
        })
    }
}

impl Rules {
    /// What its `[output]` asks.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The depth limit that its `within` makes.
    pub fn within(&self) -> Option<u64> {
        self.question.within.map(|within| within.max(0) as u64)
    }

    /// Whether some start keeps the invariant. If not, nothing can be reached.
    pub fn has_start(&self) -> bool {
        self.broken_start.is_none()
    }

    /// The values of each state that must be reached.
    pub fn must_reach(&self) -> impl Iterator<Item = Vec<i32>> {
        self.question.must_reach.chunks(self.words()).map(|state| self.values(state))
    }

    /// The state with these `values`, as an answer has it. Unless the file says how, that is all but a clock.
    pub fn write_for_answer(&self, values: &[i32]) -> String {
        let Some(StateForm { texts, values: program }) = &self.question.state_form else {
            let write = |variable: &Variable| {
                let shown = values[variable.cells.clone()].iter().map(|&value| variable.show(value));
                joined(shown, if variable.is_spelled() { "" } else { " " })
            };
            return joined(self.variables_but_clock().map(write), " ");
        };
        let numbers = program.values(&self.variables.pack(values));
        let rest = numbers.iter().zip(&texts[1..]).map(|(number, text)| format!("{number}{text}"));
        texts[0].clone() + &joined(rest, "")
    }

    pub(crate) fn variables_but_clock(&self) -> impl Iterator<Item = &Variable> {
        self.variables
            .all
            .iter()
            .filter(|variable| self.clock.is_none_or(|cell| variable.cells != (cell..cell + 1)))
    }
}
