//! The keywords of a question, as typed values.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use fewest::Options;
use fewest_cli::args::{self, AdjustArgs, LimitArgs, MOST_THREADS, PuzzleArgs, SearchArgs};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::call::InputError;

/// Each is taken once, and any that is left over is refused. `None` and `False` count as left out.
pub struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        let kept = PyDict::new(given.py());
        for (name, value) in given {
            let is_false = value.is_instance_of::<PyBool>() && !value.is_truthy()?;
            if !value.is_none() && !is_false {
                kept.set_item(name, value)?;
            }
        }
        Ok(Self(kept))
    }

    pub fn take(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        if value.is_some() {
            self.0.del_item(name)?;
        }
        Ok(value)
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        let Some(value) = self.take(name)? else { return Ok(false) };
        value.extract().map_err(|_| invalid(name, &value, "write True or False"))
    }

    pub fn path(&self, name: &str) -> PyResult<Option<PathBuf>> {
        let path =
            |value: Bound<'_, PyAny>| value.extract().map_err(|_| invalid(name, &value, "give a path"));
        self.take(name)?.map(path).transpose()
    }

    pub fn text(&self, name: &str) -> PyResult<Option<String>> {
        self.parsed(name, |text| Ok(text.to_owned()))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> PyResult<Option<T>> {
        self.parsed(name, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn any_number(&self, name: &str) -> PyResult<Option<u64>> {
        self.number(name, 0..=u64::MAX)
    }

    fn texts(&self, name: &str) -> PyResult<Vec<String>> {
        self.take(name)?.map_or(Ok(Vec::new()), |value| value.extract())
    }

    fn choice(&self, name: &str, [first, second]: [&str; 2]) -> PyResult<Option<String>> {
        self.parsed(name, |text| {
            let is_known = text == first || text == second;
            is_known.then(|| text.to_owned()).ok_or_else(|| format!("write {first:?} or {second:?}"))
        })
    }

    /// By its text, so that a size may be `"1M"` or a number, and a number may be one of NumPy's.
    fn parsed<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> PyResult<Option<T>> {
        let Some(value) = self.take(name)? else { return Ok(None) };
        let parsed = parse(&value.str()?.to_cow()?).map_err(|help| invalid(name, &value, &help))?;
        if value.is_instance_of::<PyBool>() {
            return Err(invalid(name, &value, "give text"));
        }
        Ok(Some(parsed))
    }

    /// Those that choose a puzzle.
    pub fn puzzle(&self, spec: &str) -> PyResult<PuzzleArgs> {
        Ok(PuzzleArgs {
            puzzle: spec.to_owned(),
            start: self.text("start")?,
            goal: self.texts("goal")?,
            metric: self.text("metric")?,
            moves: self.text("moves")?,
            level: self.number("level", 0..=usize::MAX)?,
            set: self.texts("set")?,
            diagonal: self.flag("diagonal")?,
            walls: self.text("walls")?,
            directed: self.flag("directed")?,
            first_line: self.choice("first_line", ["header", "data"])?,
            columns: self.choice("columns", ["ignored", "neighbours"])?,
        })
    }

    pub fn adjust(&self) -> PyResult<AdjustArgs> {
        Ok(AdjustArgs { adjust: self.text("adjust")? })
    }

    pub fn limits(&self) -> PyResult<LimitArgs> {
        Ok(LimitArgs {
            memory: self.parsed("memory", args::size)?,
            time_limit: self.parsed("time_limit", args::duration)?,
        })
    }

    /// Those that every search of a loaded puzzle takes.
    pub fn search(&self) -> PyResult<Options> {
        let search = SearchArgs {
            json: false,
            threads: self.number("threads", 1..=MOST_THREADS)?,
            limits: self.limits()?,
            tables: self.path("tables")?,
            simd: self.parsed("simd", args::simd)?,
        };
        Ok(search.options(None))
    }

    /// Fails if `name` is given with one of the `others`. None of them may have been taken yet.
    pub fn forbid_together(&self, name: &str, others: &[&str]) -> PyResult<()> {
        for other in others {
            if self.0.contains(name)? && self.0.contains(other)? {
                return Err(InputError::new_err(format!("`{name}` cannot be used with `{other}`")));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> PyResult<()> {
        match self.0.iter().next() {
            Some((name, _)) => Err(InputError::new_err(format!("this question has no keyword `{name}`"))),
            None => Ok(()),
        }
    }
}

fn invalid(name: &str, value: &Bound<'_, PyAny>, help: &str) -> PyErr {
    InputError::new_err(format!("{value:?} is no value for `{name}`: {help}"))
}
