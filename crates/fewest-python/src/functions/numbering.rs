//! Numbers Python's objects in the order that they are met.

use std::hash::BuildHasher;

use fewest::Limit;
use hashbrown::HashTable;
use pyo3::prelude::*;

use super::definition::hash_of;
use super::stop::Stop;

#[derive(Default)]
pub struct Numbering {
    objects: Vec<Py<PyAny>>,
    table: HashTable<Entry>,
}

struct Entry {
    /// Python's.
    hash: isize,
    number: u32,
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

    pub fn object<'py>(&self, py: Python<'py>, number: u32) -> &Bound<'py, PyAny> {
        self.objects[number as usize].bind(py)
    }

    /// Objects are compared as a `dict` compares its keys, and the first of equal ones is kept.
    #[inline]
    pub fn number(&mut self, object: Bound<'_, PyAny>) -> Result<u32, Stop> {
        let hash = hash_of(&object)?;
        for entry in self.table.iter_hash(mixed(hash)).filter(|entry| entry.hash == hash) {
            let known = self.object(object.py(), entry.number);
            if known.is(&object) || known.eq(&object)? {
                return Ok(entry.number);
            }
        }
        let number = to_number(self.objects.len())?;
        self.table.insert_unique(mixed(hash), Entry { hash, number }, |entry| mixed(entry.hash));
        self.objects.push(object.unbind());
        Ok(number)
    }
}

/// States and edges are numbered in 32 bits.
#[inline]
pub fn to_number(index: usize) -> Result<u32, Limit> {
    u32::try_from(index).map_err(|_| Limit::States { most: u32::MAX.into() })
}
