//! The constants and variables of a rules file, and how a state is packed and written.

use super::compile::{Compiler, Meaning};
use super::graph::Node;
use super::program::Field;
use super::syntax;
use crate::formats::table::Item;
use crate::text::Span;
use crate::text::Vocabulary;
use crate::text::{counted, folded, integer, joined, quoted};
use crate::{Error, Result};

const MAX_CELLS: usize = 4096;

pub(super) struct Variable {
    pub name: String,
    pub cells: std::ops::Range<usize>,
    pub size: Vec<usize>,
    pub range: [i32; 2],
    /// What its values are called, if they are not just numbers.
    value_names: Vec<String>,
}

impl Variable {
    pub fn show(&self, value: i32) -> String {
        self.value_names.get(value as usize).cloned().unwrap_or_else(|| value.to_string())
    }

    fn read(&self, word: Span<'_>) -> Result<i32> {
        match self.value_names.iter().position(|name| word == name.as_str()) {
            Some(value) => Ok(value as i32),
            None if self.value_names.is_empty() => {
                integer(word, &format!("a value of {}", quoted(&self.name)), self.range[0]..=self.range[1])
            }
            None => Err(Error::unknown(word, "value", &self.value_names)),
        }
    }
}

#[derive(Default)]
pub(super) struct Variables {
    pub all: Vec<Variable>,
    pub fields: Vec<Field>,
    /// The value of each cell at the start.
    pub start: Vec<i32>,
}

pub(super) fn constant(item: Item<'_>, compiler: &mut Compiler) -> Result<i32> {
    item.parse(|text| compiler.constant(&syntax::expression(text)?))
}

/// A number, or evenly nested lists of numbers: the numbers, and the length at each level.
fn read_array(item: Item<'_>, compiler: &mut Compiler) -> Result<(Vec<i32>, Vec<usize>)> {
    let Some(items) = item.as_list() else { return Ok((vec![constant(item, compiler)?], Vec::new())) };
    let (mut numbers, mut inner_size) = (Vec::new(), None);
    for &inner in &items {
        let (more, size) = read_array(inner, compiler)?;
        if *inner_size.get_or_insert_with(|| size.clone()) != size {
            return Err(inner
                .error("this differs in length from the first item of its list")
                .help("give every row the same length"));
        }
        numbers.extend(more);
    }
    let inner_size =
        inner_size.ok_or_else(|| item.error("this list is empty").help("give it at least one number"))?;
    Ok((numbers, [vec![items.len()], inner_size].concat()))
}

pub(super) fn define_constant(name: Span<'_>, item: Item<'_>, compiler: &mut Compiler) -> Result<()> {
    let (numbers, size) = read_array(item, compiler)?;
    if size.is_empty() {
        return compiler.define(name, Meaning::Number(numbers[0]));
    }
    compiler.graph.tables.push(numbers);
    compiler.define(name, Meaning::Table { table: compiler.graph.tables.len() - 1, size })
}

/// `"0 to 5"`, or a list of names for 0, 1, ….
fn read_values(item: Item<'_>, compiler: &mut Compiler) -> Result<([i32; 2], Vec<String>)> {
    let mut names = Vec::new();
    let range = match item.as_list() {
        None => item.parse(|text| {
            let [low, high] = syntax::range(text)?;
            Ok([compiler.constant(&low)?, compiler.constant(&high)?])
        })?,
        Some(items) => {
            for (value, item) in (0..).zip(items) {
                if item.as_str().is_none() {
                    let error = item.error("a list of values holds names");
                    return Err(error.help("for numbers, write a range such as \"0 to 17\""));
                }
                names.push(item.parse(|name| {
                    match compiler.find(&name) {
                        Some(Meaning::Number(known)) if *known == value => Ok(name.to_string()),
                        Some(_) => Err(Error::at(
                            name,
                            format!("the name {} already means something else", quoted(name)),
                        )
                        .help("lists that share a name must have it in the same place")),
                        None => compiler.define(name, Meaning::Number(value)).map(|()| name.to_string()),
                    }
                })?);
            }
            [0, names.len() as i32 - 1]
        }
    };
    if range[0] > range[1] {
        return Err(item.error("there are no values in this range").help("write the smaller number first"));
    }
    Ok((range, names))
}

impl Variables {
    pub fn define(&mut self, name: Span<'_>, item: Item<'_>, compiler: &mut Compiler) -> Result<()> {
        if !item.is_table() {
            return Err(item
                .error("a variable needs its values")
                .help(format!("write `{name} = {{ values = \"0 to 9\", start = 0 }}`")));
        }
        let [values, start, size] = item.fields(["values", "start", "size"])?;
        let (range @ [least, greatest], value_names) = read_values(values.required()?, compiler)?;
        let (mut numbers, start_size) =
            start.item.map_or(Ok((vec![least], Vec::new())), |start| read_array(start, compiler))?;
        let size = match size.item {
            Some(size) => {
                read_array(size, compiler)?.0.into_iter().map(|length| length.max(0) as usize).collect()
            }
            None => start_size.clone(),
        };
        let count = size.iter().fold(1_usize, |count, &length| count.saturating_mul(length));
        if count == 0 || count > MAX_CELLS - self.start.len() {
            return Err(item
                .error(format!("a state must have from 1 to the limit of {MAX_CELLS} numbers"))
                .help("change `size`"));
        }
        let at_start = |cause: String| start.item.unwrap_or(item).error(cause);
        if start_size.is_empty() {
            numbers.resize(count, numbers[0]);
        } else if start_size != size {
            return Err(at_start(format!(
                "this start is {}, but the size is {}",
                joined(start_size, " × "),
                joined(&size, " × ")
            )));
        }
        if let Some(stray) = numbers.iter().find(|&number| !(least..=greatest).contains(number)) {
            return Err(at_start(format!("the start {stray} is not from {least} to {greatest}"))
                .help("change `start` or `values`"));
        }

        let cells = self.start.len()..self.start.len() + count;
        let bits = u32::BITS - greatest.abs_diff(least).leading_zeros();
        for cell in cells.clone() {
            let (word, used) =
                self.fields.last().map_or((0, 0), |last| (last.word, last.shift + last.mask.count_ones()));
            let (word, shift) = if used + bits.max(1) > u64::BITS { (word + 1, 0) } else { (word, used) };
            self.fields.push(Field { word, shift, mask: (1 << bits) - 1, least });
            compiler.cells.push(compiler.graph.add(Node::Cell(cell), range.map(i64::from))?);
            compiler.ranges.push(range);
        }
        compiler.define(name, Meaning::Variable { first_cell: cells.start, size: size.clone() })?;
        self.start.extend(numbers);
        self.all.push(Variable { name: name.to_string(), cells, size, range, value_names });
        Ok(())
    }

    pub fn words(&self) -> usize {
        self.fields.last().map_or(1, |field| field.word + 1)
    }

    pub fn pack(&self, values: &[i32]) -> Vec<u64> {
        let mut words = vec![0; self.words()];
        self.fields
            .iter()
            .zip(values)
            .for_each(|(field, &value)| words[field.word] = field.set(words[field.word], value));
        words
    }

    pub fn values(&self, variable: &Variable, words: &[u64]) -> impl Iterator<Item = i32> {
        self.fields[variable.cells.clone()].iter().map(|field| field.get(words[field.word]))
    }

    pub fn write(&self, words: &[u64]) -> String {
        let write = |variable: &Variable| {
            format!(
                "{}={}",
                variable.name,
                joined(self.values(variable, words).map(|value| variable.show(value)), ",")
            )
        };
        joined(self.all.iter().map(write), " ")
    }

    /// `name=values` for the variables that differ from the file's start, or every value in order.
    pub fn read(&self, text: Span<'_>) -> Result<Vec<u64>> {
        let values = self.read_given(text)?.into_iter().zip(&self.start);
        Ok(self.pack(&values.map(|(given, &start)| given.unwrap_or(start)).collect::<Vec<_>>()))
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of_names(
            self.all.iter().flat_map(|variable| variable.value_names.iter().chain([&variable.name])),
        )
    }

    /// The value that `text` gives each cell, if any.
    pub fn read_given(&self, text: Span<'_>) -> Result<Vec<Option<i32>>> {
        let text = self.vocabulary().skip_title(text);
        let mut values = vec![None; self.start.len()];
        let mut fill = |variables: &[Variable], text: Span<'_>| {
            let count: usize = variables.iter().map(|variable| variable.cells.len()).sum();
            let mut given: Vec<_> = text.words().collect();
            let are_digits =
                variables.iter().all(|variable| variable.range[0] >= 0 && variable.range[1] <= 9);
            if given.len() < count && folded(&text).is_ascii() && (are_digits || given.len() == 1) {
                given = given.into_iter().flat_map(Span::characters).collect();
            }
            if given.len() != count {
                let cause = format!("expected {}, found {}", counted(count, "value"), text.words().count());
                return Err(Error::at(text, cause)
                    .help(format!("write a state as in {}", quoted(self.write(&self.pack(&self.start))))));
            }
            let cells = variables
                .iter()
                .flat_map(|variable| variable.cells.clone().map(move |cell| (variable, cell)));
            cells.zip(given).try_for_each(|((variable, cell), word)| {
                variable.read(word).map(|value| values[cell] = Some(value))
            })
        };
        // Each name is the last word before a `=`, and its values run up to the next name.
        let mut named = None;
        let last = text.matches('=').count();
        for (index, part) in text.split(|c| c == '=').enumerate() {
            let is_last = index == last;
            let name = if is_last { part.ending() } else { part.words().last().unwrap_or(part) };
            let before_name = part.through(name.beginning());
            if index > 0 || is_last || before_name.words().next().is_some() {
                fill(named.map_or(&self.all[..], std::slice::from_ref), before_name)?;
            }
            named = self.all.iter().find(|variable| name == variable.name.as_str());
            if named.is_none() && !is_last {
                return Err(Error::unknown(name, "variable", self.all.iter().map(|variable| &variable.name)));
            }
        }
        Ok(values)
    }
}
