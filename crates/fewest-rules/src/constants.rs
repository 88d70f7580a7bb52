//! The constants and helpers of a rules file.

use std::rc::Rc;

use crate::compile::Compiler;
use crate::names::{Helper, Meaning, Named};
use crate::syntax;
use fewest_text::Message;
use fewest_text::toml::{Field, Item};
use fewest_text::{Error, Result, Source, Span, message, quoted};

/// What a step that way adds to the row and the column.
const DIRECTIONS: [(&str, [i32; 2]); 4] =
    [("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1])];

/// Numbers, and the length along each index. One number has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// The last index changes fastest.
    pub numbers: Vec<i32>,
    /// By index.
    pub size: Vec<usize>,
}

impl Array {
    pub(crate) fn into_meaning(self, compiler: &mut Compiler<'_>) -> Meaning {
        if self.size.is_empty() {
            return Meaning::Number(self.numbers[0]);
        }
        compiler.graph.tables.push(self.numbers.into());
        Meaning::Table { table: compiler.graph.tables.len() - 1, size: self.size.into() }
    }

    fn of(text: Span<'_>, compiler: &mut Compiler<'_>) -> Result<Self> {
        let term = compiler.term(&syntax::expression(text)?)?;
        let numbers = term.items.iter().map(|&value| compiler.fixed(value, text.trim()));
        Ok(Self { numbers: numbers.collect::<Result<_>>()?, size: term.size.into_vec() })
    }
}

pub(crate) fn define_directions(compiler: &mut Compiler<'_>) -> Result<()> {
    let mut all = Vec::new();
    for (name, step) in DIRECTIONS {
        let step = compiler.place(&step)?;
        compiler.names.built_in.insert(name, step.clone());
        all.push((name.to_owned(), step));
    }
    compiler.names.built_in.insert("directions", Meaning::Group(all.into()));
    Ok(())
}

/// An expression, or evenly nested lists of them.
pub(crate) fn read_array(item: Item<'_>, compiler: &mut Compiler<'_>) -> Result<Array> {
    let Some(items) = item.as_list() else { return item.parse(|text| Array::of(text, compiler)) };
    let (mut numbers, mut inner_size) = (Vec::new(), None);
    for &inner in &items {
        let array = read_array(inner, compiler)?;
        if *inner_size.get_or_insert_with(|| array.size.clone()) != array.size {
            return Err(inner.error(message!("rules-uneven-list")).help(message!("rules-give-same-length")));
        }
        numbers.extend(array.numbers);
    }
    let inner_size = inner_size
        .ok_or_else(|| item.error(message!("rules-empty-list")).help(message!("rules-give-one-number")))?;
    Ok(Array { numbers, size: [vec![items.len()], inner_size].concat() })
}

/// A table of named values.
pub(crate) fn read_group(item: Item<'_>, compiler: &mut Compiler<'_>) -> Result<Rc<[Named]>> {
    let named = |(name, item): (Span<'_>, Item<'_>)| {
        Ok((name.to_string(), read_array(item, compiler)?.into_meaning(compiler)))
    };
    item.entries()?.into_iter().map(named).collect()
}

/// `settings` are `NAME=VALUE`, and go before the file's values.
pub(crate) fn define_constants(
    constants: Field<'_>,
    settings: &[Source],
    compiler: &mut Compiler<'_>,
) -> Result<()> {
    let constants = constants.entries()?;
    let mut given = Vec::<(Span<'_>, Span<'_>)>::new();
    for setting in settings.iter().map(Source::span) {
        let (name, value) =
            setting.split_once("=").ok_or_else(|| Error::at(setting, message!("rules-expected-setting")))?;
        let name = name.trim();
        if !constants.iter().any(|(known, item)| *known == name.as_str() && !item.is_table()) {
            let settable = constants.iter().filter(|(_, item)| !item.is_table());
            return Err(Error::unknown(
                name,
                &message!("rules-noun-constant"),
                settable.map(|(known, _)| known),
            ));
        }
        if given.iter().any(|(earlier, _)| *earlier == name.as_str()) {
            return Err(Error::at(name, message!("rules-set-twice", name = quoted(name)))
                .help(message!("rules-remove-one")));
        }
        given.push((name, value));
    }
    for (name, item) in constants {
        let value = given.iter().find(|(set, _)| *set == name.as_str()).map(|&(_, value)| value);
        define_constant(name, item, value, compiler)?;
    }
    Ok(())
}

pub(crate) fn define_constant(
    name: Span<'_>,
    item: Item<'_>,
    instead: Option<Span<'_>>,
    compiler: &mut Compiler<'_>,
) -> Result<()> {
    let meaning = match instead {
        Some(value) => Array::of(value, compiler)?.into_meaning(compiler),
        None if item.is_table() => Meaning::Group(read_group(item, compiler)?),
        None => read_array(item, compiler)?.into_meaning(compiler),
    };
    compiler.names.define(name, meaning)
}

pub(crate) fn define_helpers<'a>(helpers: Field<'a>, compiler: &mut Compiler<'a>) -> Result<()> {
    for (signature, item) in helpers.entries()? {
        item.refuse_misplaced(signature)?;
        let (name, parameters) = syntax::signature(signature)?;
        for (index, &parameter) in parameters.iter().enumerate() {
            compiler.names.check_new(parameter)?;
            if parameters[..index].iter().any(|earlier| *earlier == parameter.as_str()) {
                return Err(Error::at(
                    parameter,
                    message!("rules-parameter-twice", name = quoted(parameter)),
                ));
            }
        }
        compiler.names.define(name, Meaning::Helper(compiler.helpers.len()))?;
        compiler.helpers.push(Rc::new(Helper { parameters, body: item.parse(syntax::expression)? }));
    }
    Ok(())
}

/// The words for one of the built-in `directions`.
pub(crate) fn direction_label(name: &str) -> Message {
    match name {
        "up" => message!("rules-up"),
        "down" => message!("rules-down"),
        "left" => message!("rules-left"),
        _ => message!("rules-right"),
    }
}
