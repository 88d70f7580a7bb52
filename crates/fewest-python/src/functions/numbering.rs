//! Numbers Python's objects in the order that they are met.

use std::hash::BuildHasher;

use fewest::Limit;
use hashbrown::HashTable;
use pyo3::prelude::*;

use super::definition::hash_of;
use super::stop::{OrStop, stop};

#[derive(Default)]
pub struct Numbering {
    /// Each with its hash.
    objects: Vec<(Py<PyAny>, isize)>,
    table: HashTable<u32>,
}

/// A small int is its own hash, and the table needs every bit to vary.
#[inline]
fn mixed(hash: isize) -> u64 {
    foldhash::fast::FixedState::default().hash_one(hash)
}

impl Numbering {
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    #[inline]
    pub fn object<'py>(&self, py: Python<'py>, number: u32) -> &Bound<'py, PyAny> {
        self.objects[number as usize].0.bind(py)
    }

    /// Objects are compared as a `dict` compares its keys, and the first of equal ones is kept. It is tried against
    /// a `likely` one before the table, which is seldom in the cache. An exception [`stop`]s the search.
    #[inline]
    pub fn number(&mut self, object: Bound<'_, PyAny>, likely: Option<u32>) -> u32 {
        let hash = hash_of(&object).or_stop();
        let is_it = |&number: &u32| {
            let (known, known_hash) = &self.objects[number as usize];
            let is_equal = || known.bind(object.py()).eq(&object).or_stop();
            *known_hash == hash && (known.is(&object) || is_equal())
        };
        if let Some(number) = likely.filter(is_it).or_else(|| self.table.find(mixed(hash), is_it).copied()) {
            return number;
        }
        let Ok(number) = u32::try_from(self.objects.len()) else {
            stop(Limit::States { most: u32::MAX.into() })
        };
        self.objects.push((object.unbind(), hash));
        self.table.insert_unique(mixed(hash), number, |&number| mixed(self.objects[number as usize].1));
        number
    }
}
