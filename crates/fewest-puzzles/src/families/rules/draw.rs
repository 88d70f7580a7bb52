//! The `[draw]` table of a rules file.

use super::compile::{Compiler, Meaning};
use super::program::{Output, Program};
use super::syntax;
use super::variables::{Variables, constant};
use crate::formats::table::Item;
use crate::look::{Face, Jug, Look, Paint};
use crate::text::Span;
use crate::{Error, Result};

pub(super) enum Draw {
    Values,
    Grid {
        cols: usize,
        cells: Program,
        symbols: Vec<String>,
    },
    /// Indices of variables.
    Jugs(Vec<usize>),
}

impl Draw {
    pub fn read(item: Item<'_>, variables: &Variables, compiler: &mut Compiler) -> Result<Self> {
        let [jugs, rows, columns, cell, symbols] =
            item.fields(["jugs", "rows", "columns", "cell", "symbols"])?;
        if jugs.item.is_some() {
            let find = |name: Span<'_>| {
                let names = || variables.all.iter().map(|variable| &variable.name);
                names()
                    .position(|known| name == known.as_str())
                    .ok_or_else(|| Error::unknown(name, "variable", names()))
            };
            return jugs
                .one_or_many()
                .into_iter()
                .map(|item| item.parse(find))
                .collect::<Result<_>>()
                .map(Self::Jugs);
        }
        let (rows, cols) = (constant(rows.required()?, compiler)?, constant(columns.required()?, compiler)?);
        if rows.min(cols) < 1 || rows as u64 * cols as u64 > Look::MAX_CELLS {
            return Err(
                item.error(format!("a drawing must have from 1 to the limit of {} cells", Look::MAX_CELLS))
            );
        }
        let outputs = cell.required()?.parse(|text| {
            let expression = syntax::expression(text)?;
            for name in ["row", "column"] {
                compiler.check_new_name(text.standing_for(name)).map_err(|error| {
                    error.help("in `cell`, `row` and `column` are the cell being drawn; rename yours")
                })?;
            }
            let output = |at: i32| {
                let place = [("row", at / cols), ("column", at % cols)]
                    .map(|(name, value)| (name.to_owned(), Meaning::Number(value)));
                let value = compiler.with(place.into(), |compiler| compiler.value(&expression))?;
                Ok(Output {
                    value: compiler.graph.select(value.is_defined, value.id, super::graph::FALSE)?,
                    writes: Vec::new(),
                })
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
            cells: Program::new(&compiler.graph, &variables.fields, &outputs),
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
                let face = |value: i32| match symbols
                    .get(value as usize)
                    .map_or_else(|| value.to_string(), String::clone)
                {
                    label if matches!(label.trim(), "" | ".") => Face::plain(Paint::Empty),
                    label if label == "#" => Face::plain(Paint::Wall),
                    label => Face { label, paint: Paint::Tile(value as u16) },
                };
                let cells = cells.run(&[state], |results| {
                    (0..cells.outputs()).map(|cell| face(results.value(cell, 0))).collect()
                });
                Look::Grid { cols: *cols, cells }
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
                        capacity: variable.range[1].max(1) as u32,
                    })
                });
                Look::Jugs { jugs: jugs.collect() }
            }
        }
    }
}
