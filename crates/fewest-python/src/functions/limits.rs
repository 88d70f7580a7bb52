//! The limits of a search of Python's objects.
//!
//! The library looks at the clock only after hundreds of moves, and cannot see what an object takes. So time and
//! memory are watched here, before each expansion.

use std::time::{Duration, Instant};

use fewest::{Limit, Options};
use pyo3::prelude::*;

use super::stop::{OrStop, stop};
use crate::call::BETWEEN_LOOKS;

/// Reading the clock takes a fiftieth of a quick expansion, so while those come this soon, it is read for only one of so many.
const QUICK_EXPANSION: Duration = Duration::from_micros(10);
const QUICK_STRIDE: u32 = 16;

pub struct Limits {
    /// When the clock was last read; for how many checks that stands, and how many of those are left.
    last_reading: Instant,
    stride: u32,
    checks_left: u32,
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
        if options.memory.is_some() {
            // What an earlier search has freed would be used again, and count as no growth.
            fewest::release_freed_memory();
        }
        let now = Instant::now();
        Self {
            last_reading: now,
            stride: 1,
            checks_left: 1,
            deadline: options.time_limit.and_then(|limit| now.checked_add(limit)),
            next_look: now + BETWEEN_LOOKS,
            memory: options.memory.map(Memory::from_now),
        }
    }

    /// Stops the search if one has been reached.
    #[inline]
    pub fn check(&mut self, py: Python<'_>) {
        self.checks_left -= 1;
        if self.checks_left == 0 {
            self.read_clock(py);
        }
    }

    fn read_clock(&mut self, py: Python<'_>) {
        let now = Instant::now();
        let are_quick = now - self.last_reading < QUICK_EXPANSION * self.stride;
        // It grows slowly, since the first expansions say little of the next.
        self.stride = if are_quick { (self.stride + 1).min(QUICK_STRIDE) } else { 1 };
        self.checks_left = self.stride;
        self.last_reading = now;
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            stop(Limit::Time);
        }
        if now >= self.next_look {
            self.next_look = now + BETWEEN_LOOKS;
            self.look(py);
        }
    }

    #[cold]
    fn look(&mut self, py: Python<'_>) {
        // A function that is written in C gives no other thread a turn, and hears no Ctrl-C.
        let resident = py.detach(fewest::resident_memory);
        py.check_signals().or_stop();
        let Memory { resident_before, budget } =
            *self.memory.get_or_insert_with(|| Memory::from_now(fewest::free_memory()));
        let needed = resident.saturating_sub(resident_before);
        if needed > budget {
            stop(Limit::Memory { needed, budget });
        }
    }
}
