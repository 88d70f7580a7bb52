//! The limits of a search of Python's objects.
//!
//! The library looks at the clock only after hundreds of moves, and cannot see what an object takes. So time and
//! memory are watched here, before each expansion.

use std::time::Instant;

use fewest::{Limit, Options};
use pyo3::prelude::*;

use super::stop::Stop;
use crate::call::BETWEEN_LOOKS;

pub struct Limits {
    deadline: Option<Instant>,
    next_look: Instant,
    /// By default it is found at the first look, so that a small search does not ask the system.
    memory: Option<Memory>,
}

struct Memory {
    resident_before: u64,
    budget: u64,
}

impl Memory {
    fn from_now(budget: u64) -> Self {
        Self { resident_before: fewest::resident_memory(), budget }
    }
}

impl Limits {
    pub fn new(options: &Options) -> Self {
        let now = Instant::now();
        Self {
            deadline: options.time_limit.and_then(|limit| now.checked_add(limit)),
            next_look: now + BETWEEN_LOOKS,
            memory: options.memory.map(Memory::from_now),
        }
    }

    #[inline]
    pub fn check(&mut self, py: Python<'_>) -> Result<(), Stop> {
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Limit::Time.into());
        }
        if now < self.next_look {
            return Ok(());
        }
        self.next_look = now + BETWEEN_LOOKS;
        self.look(py)
    }

    #[cold]
    fn look(&mut self, py: Python<'_>) -> Result<(), Stop> {
        // A function that is written in C gives no other thread a turn, and hears no Ctrl-C.
        let resident = py.detach(fewest::resident_memory);
        py.check_signals()?;
        let Memory { resident_before, budget } =
            *self.memory.get_or_insert_with(|| Memory::from_now(fewest::free_memory()));
        let needed = resident.saturating_sub(resident_before);
        if needed > budget { Err(Limit::Memory { needed, budget }.into()) } else { Ok(()) }
    }
}
