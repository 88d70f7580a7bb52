//! A hash table as a task, for the questions that need the order of a queue.

use super::drive::Task;
use crate::engine::bfs::layers::Hashed;
use crate::engine::goal_search::Advance;
use crate::puzzle::definition::Puzzle;
use crate::runtime::limit::Limit;
use crate::runtime::progress::{Engine, Progress};

pub(super) struct Queue<'a, P: Puzzle> {
    pub hashed: Hashed<'a, P>,
    /// It gives up past this many states.
    most: usize,
    layers: u64,
    visited: u64,
}

impl<'a, P: Puzzle> Queue<'a, P> {
    pub fn new(hashed: Hashed<'a, P>, most: usize) -> Self {
        Self { hashed, most, layers: 0, visited: 0 }
    }
}

impl<P: Puzzle> Task for Queue<'_, P> {
    type End = ();

    fn next_depth(&self) -> u64 {
        self.layers
    }

    fn step(&mut self) -> Result<Advance<()>, Limit> {
        let size = if self.layers == 0 { self.hashed.frontier().len() } else { self.hashed.next_layer()? };
        if self.hashed.states().len() > self.most {
            return Err(Limit::States { most: self.most as u64 });
        }
        self.layers += 1;
        self.visited += size as u64;
        Ok(if size == 0 { Advance::Done(()) } else { Advance::Layer })
    }

    fn progress(&self) -> Progress {
        Progress { engine: Engine::Hashed, depth: self.layers - 1, visited: self.visited }
    }
}
