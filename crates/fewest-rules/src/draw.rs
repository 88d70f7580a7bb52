//! How a rules file draws a state: as its `[draw]` says, or as its map.

use crate::compile::Compiler;
use crate::draw_map::{draw_map, targets};
use crate::graph::FALSE;
use crate::map::Map;
use crate::names::Meaning;
use crate::program::Program;
use crate::syntax;
use crate::variables::{Variable, Variables, constant};
use fewest_text::look::{Backdrop, Face, Jug, Look, Paint, Party};
use fewest_text::toml::Item;
use fewest_text::{Error, Result, Span, message, quoted};

pub(crate) enum Draw {
    Values,
    Map {
        map: Box<Map>,
        /// If its rows are numbered, the number of the first.
        first_row: Option<i32>,
    },
    Grid {
        cols: usize,
        cells: Program,
        symbols: Vec<String>,
    },
    /// Indices of variables.
    Jugs(Vec<usize>),
    /// Their names.
    Banks([String; 2]),
}

impl Draw {
    /// Floors lie one under another.
    pub fn of_map(map: Option<Map>, first_row: Option<i32>) -> Self {
        map.filter(|map| map.cells.len() as u64 <= Look::MAX_CELLS)
            .map_or(Self::Values, |map| Self::Map { map: map.into(), first_row })
    }

    pub fn read(
        item: Item<'_>,
        map: Option<Map>,
        variables: &Variables,
        compiler: &mut Compiler<'_>,
    ) -> Result<Self> {
        let [jugs, banks, rows, columns, cell, symbols, first_row] =
            item.fields(["jugs", "banks", "rows", "columns", "cell", "symbols", "first_row"])?;
        if let Some(first_row) = first_row.item {
            let is_alone =
                [jugs, banks, rows, columns, cell, symbols].iter().all(|other| other.item.is_none());
            if !is_alone || map.is_none() {
                return Err(first_row
                    .error(message!("rules-first-row-needs-map"))
                    .help(message!("rules-first-row-alone")));
            }
            return Ok(Self::of_map(map, Some(constant(first_row, compiler)?)));
        }
        if let Some(banks) = banks.item {
            return read_banks(banks, variables).map(Self::Banks);
        }
        if jugs.item.is_some() {
            let find = |name: Span<'_>| {
                let names = || variables.all.iter().map(|variable| &variable.name);
                names()
                    .position(|known| name == known.as_str())
                    .ok_or_else(|| Error::unknown(name, &message!("rules-noun-variable"), names()))
            };
            return jugs
                .one_or_many()
                .into_iter()
                .map(|item| item.parse(find))
                .collect::<Result<_>>()
                .map(Self::Jugs);
        }
        let (rows, cols) = (constant(rows.required()?, compiler)?, constant(columns.required()?, compiler)?);
        if rows.min(cols) < 1 {
            return Err(item.error(message!("rules-empty-drawing")));
        }
        // A level or an input may make it too large, and should be solved all the same.
        if rows as u64 * cols as u64 > Look::MAX_CELLS {
            return Ok(Self::Values);
        }
        let outputs = cell.required()?.parse(|text| {
            let expression = syntax::expression(text)?;
            for name in ["row", "column"] {
                compiler
                    .names
                    .check_new(text.standing_for(name))
                    .map_err(|error| error.help(message!("rules-row-and-column-taken")))?;
            }
            let output = |at: i32| {
                let place = [("row", at / cols), ("column", at % cols)]
                    .map(|(name, value)| (name.to_owned(), Meaning::Number(value)));
                let value = compiler.with(place.into(), |compiler| compiler.value(&expression))?;
                compiler.graph.select(value.fault, FALSE, value.id)
            };
            (0..rows * cols).map(output).collect::<Result<Vec<_>>>()
        })?;
        let symbols = symbols
            .one_or_many()
            .into_iter()
            .map(|item| item.string().map(|symbol| symbol.to_string()))
            .collect::<Result<_>>()?;
        Ok(Self::Grid {
            cols: cols as usize,
            cells: Program::of_values(&compiler.graph, &variables.fields, outputs),
            symbols,
        })
    }

    pub fn look(&self, variables: &Variables, state: &[u64]) -> Look {
        match self {
            Self::Values => {
                let rows = variables.all.iter().flat_map(|variable| {
                    let values: Vec<_> =
                        variables.values(variable, state).map(|value| variable.show(value)).collect();
                    let names =
                        std::iter::once(variable.name.clone()).chain(std::iter::repeat(String::new()));
                    names
                        .zip(values.chunks(*variable.size.last().unwrap_or(&1)).map(<[_]>::to_vec))
                        .collect::<Vec<_>>()
                });
                Look::Values { rows: rows.collect() }
            }
            Self::Grid { cols, cells, symbols } => {
                let symbol =
                    |value: i32| symbols.get(value as usize).map_or_else(|| value.to_string(), String::clone);
                let cells = cells.values(state).into_iter().map(|value| face(symbol(value), value as u16));
                Look::grid(*cols, cells.collect())
            }
            Self::Map { map, first_row } => Look::Grid {
                cols: map.columns(),
                cells: draw_map(map, variables, state),
                backdrop: Backdrop { goals: targets(map), first_row: *first_row },
            },
            Self::Banks(banks) => {
                let party = |variable: &Variable| {
                    let values: Vec<_> =
                        variables.values(variable, state).map(|value| value as u32).collect();
                    let is_single = variable.size.is_empty();
                    let counts = if is_single { [1 - values[0], values[0]] } else { [values[0], values[1]] };
                    Party { name: variable.name.clone(), counts, is_single }
                };
                Look::Banks { banks: banks.clone(), parties: variables.all.iter().map(party).collect() }
            }
            Self::Jugs(chosen) => {
                let jugs = chosen.iter().map(|&index| &variables.all[index]).flat_map(|variable| {
                    variables.values(variable, state).enumerate().map(|(at, litres)| Jug {
                        name: if variable.size.is_empty() {
                            variable.name.clone()
                        } else {
                            format!("{}{at}", variable.name)
                        },
                        litres: litres.max(0) as u32,
                        capacity: variable.ranges[0][1].max(1) as u32,
                    })
                });
                Look::Jugs { jugs: jugs.collect() }
            }
        }
    }
}

fn read_banks(item: Item<'_>, variables: &Variables) -> Result<[String; 2]> {
    let fits = |variable: &Variable| match variable.size[..] {
        [] => variable.ranges[0] == [0, 1],
        [2] => variable.ranges.iter().all(|&[least, _]| least >= 0),
        _ => false,
    };
    if let Some(misfit) = variables.all.iter().find(|variable| !fits(variable)) {
        return Err(item
            .error(message!("rules-unfit-for-banks", name = quoted(&misfit.name)))
            .help(message!("rules-bank-or-counts")));
    }
    match item.one_or_many()[..] {
        [first, second] => Ok([first.string()?.to_string(), second.string()?.to_string()]),
        _ => Err(item.error(message!("rules-expected-two-banks"))),
    }
}

pub(crate) fn face(label: String, colour: u16) -> Face {
    match label.trim() {
        "" | "." => Face::plain(Paint::Empty),
        _ if label == "#" => Face::plain(Paint::Wall),
        _ => Face { label, paint: Paint::Tile(colour) },
    }
}
