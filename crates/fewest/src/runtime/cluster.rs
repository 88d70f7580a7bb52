//! Keeps several processes in step.
//!
//! Every collective step is the same all-to-all exchange, and every message ends in a status. So a
//! process that must stop makes one last exchange, and the others learn of it wherever they are.

use std::cell::Cell;
use std::ops::Range;

use super::limit::Limit;

/// Processes that can exchange bytes, such as the ranks of an MPI job.
pub trait Cluster {
    /// This process's number, from 0.
    fn rank(&self) -> usize;
    /// How many processes there are.
    fn ranks(&self) -> usize;
    /// Sends `outgoing[r]` to process `r`, and replaces `incoming[r]` by what that process sent to
    /// this one. Every process calls this equally often.
    fn exchange(&self, outgoing: &[Vec<u8>], incoming: &mut [Vec<u8>]);
}

// The status that ends a message.
const FINE: u8 = 0;
const DEPTH: u8 = 1;
const TIME: u8 = 2;
const CANCELLED: u8 = 3;
const MEMORY: u8 = 4;
const DISK: u8 = 5;
const REFUSED: u8 = 6;
const STATES: u8 = 7;

pub(crate) struct Team<'a> {
    cluster: Option<&'a dyn Cluster>,
    pub rank: usize,
    pub ranks: usize,
    /// Whether every process already knows that the work has stopped.
    has_stopped: Cell<bool>,
}

impl<'a> Team<'a> {
    #[inline]
    pub fn new(cluster: Option<&'a dyn Cluster>) -> Self {
        let (rank, ranks) = cluster.map_or((0, 1), |cluster| (cluster.rank(), cluster.ranks()));
        Self { cluster, rank, ranks, has_stopped: Cell::new(false) }
    }

    #[inline]
    pub fn alone() -> Self {
        Self::new(None)
    }

    /// The part of `0..count` that a process owns.
    pub fn part(&self, count: usize, rank: usize) -> Range<usize> {
        let each = count.div_ceil(self.ranks);
        count.min(rank * each)..count.min((rank + 1) * each)
    }

    pub fn mailboxes(&self) -> Vec<Vec<u8>> {
        vec![Vec::new(); self.ranks]
    }

    /// Empties `outgoing` into the other processes' `incoming`.
    pub fn exchange(&self, outgoing: &mut [Vec<u8>], incoming: &mut [Vec<u8>]) -> Result<(), Limit> {
        self.exchange_with(FINE, outgoing, incoming)
    }

    fn exchange_with(
        &self,
        status: u8,
        outgoing: &mut [Vec<u8>],
        incoming: &mut [Vec<u8>],
    ) -> Result<(), Limit> {
        for message in &mut *outgoing {
            message.push(status);
        }
        match self.cluster {
            Some(cluster) => cluster.exchange(outgoing, incoming),
            None => incoming.swap_with_slice(outgoing),
        }
        outgoing.iter_mut().for_each(Vec::clear);
        let stop = incoming.iter_mut().find_map(|message| decode(message.pop()?, message));
        self.has_stopped.set(stop.is_some());
        stop.map_or(Ok(()), Err)
    }

    /// What each process says, by rank.
    pub fn gather(&self, message: &[u8]) -> Result<Vec<Vec<u8>>, Limit> {
        let mut incoming = self.mailboxes();
        self.exchange(&mut vec![message.to_vec(); self.ranks], &mut incoming).map(|()| incoming)
    }

    #[inline]
    pub fn sum(&self, number: u64) -> Result<u64, Limit> {
        if self.ranks == 1 {
            return Ok(number);
        }
        Ok(self.gather(&number.to_le_bytes())?.iter().map(|message| numbers(message).sum::<u64>()).sum())
    }

    /// Gives every process the same ending.
    #[cfg(feature = "disk")]
    pub fn finish(&self, ending: Result<(), Limit>) -> Result<(), Limit> {
        if self.has_stopped.get() {
            return ending;
        }
        let (status, details) = ending.as_ref().map_or_else(encode, |()| (FINE, Vec::new()));
        self.exchange_with(status, &mut vec![details; self.ranks], &mut self.mailboxes())
    }
}

fn numbers(message: &[u8]) -> impl Iterator<Item = u64> {
    message.as_chunks().0.iter().copied().map(u64::from_le_bytes)
}

#[cfg(feature = "disk")]
fn encode(limit: &Limit) -> (u8, Vec<u8>) {
    match limit {
        Limit::Depth => (DEPTH, Vec::new()),
        Limit::Time => (TIME, Vec::new()),
        Limit::Cancelled => (CANCELLED, Vec::new()),
        Limit::Memory { needed, budget } => (MEMORY, [needed.to_le_bytes(), budget.to_le_bytes()].concat()),
        Limit::Disk(cause) => (DISK, cause.clone().into_bytes()),
        Limit::States { most } => (STATES, most.to_le_bytes().to_vec()),
        Limit::Refused(cause) => (REFUSED, cause.clone().into_bytes()),
    }
}

fn decode(status: u8, details: &[u8]) -> Option<Limit> {
    let cause = || String::from_utf8_lossy(details).into_owned();
    Some(match status {
        FINE => return None,
        DEPTH => Limit::Depth,
        TIME => Limit::Time,
        CANCELLED => Limit::Cancelled,
        MEMORY => Limit::Memory { needed: numbers(details).next()?, budget: numbers(details).nth(1)? },
        DISK => Limit::Disk(cause()),
        STATES => Limit::States { most: numbers(details).next()? },
        REFUSED => Limit::Refused(cause()),
        _ => Limit::Refused("another process runs another version of fewest".to_owned()),
    })
}
