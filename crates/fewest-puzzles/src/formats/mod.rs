//! One module for each file format.

pub(crate) mod cycles;
pub(crate) mod gap;
pub(crate) mod kpuzzle;
pub(crate) mod ksolve;
mod own;
pub(crate) mod png;
pub(crate) mod table;

pub(crate) use own::load as load_toml;

use crate::families::permutation::{self, Definition};
use crate::{AnyPuzzle, Error, Result, Setup};

pub(crate) fn load_permutation(
    path: &str,
    setup: &Setup<'_>,
    read: fn(&str) -> Result<Definition>,
) -> Result<Box<dyn AnyPuzzle>> {
    let mut definition = setup.parse_definition(path, |text| {
        let definition = read(text)?;
        if definition.slots() == 0 || definition.named.is_empty() {
            let absent = if definition.slots() == 0 { "pieces" } else { "moves" };
            return Err(Error::new(format!("the file defines no {absent}")).help("check that it is complete"));
        }
        Ok(definition)
    })?;
    if definition.title.is_empty() {
        definition.title = file_title(path);
    }
    permutation::load(definition, setup)
}

/// A file's name without its folder and ending.
fn file_title(path: &str) -> String {
    std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
