//! One search with one threshold, shared among threads.
//!
//! The tree is cut into branches in move order, and each thread takes the next that is left. If only the first
//! solution is wanted, one in some branch stops all later ones. The earlier ones go on, so the first of all is found.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::tree::{Iteration, RoundSizes, Tree};
use crate::runtime::budget::{Budget, Lease};
use crate::runtime::limit::Limit;
use crate::runtime::threads;

/// A tree that is still narrow at this depth is not split further.
const LONGEST_BRANCH: u32 = 64;

/// What the threads of a round share.
struct Schedule {
    next_branch: AtomicUsize,
    /// The branches from this one on are not needed.
    end: AtomicUsize,
    /// Of all threads.
    work: AtomicU64,
}

/// A branch that a worker is to search.
pub(crate) struct Subtree<'r, B> {
    pub branch: &'r B,
    /// Its place in move order.
    pub number: usize,
    /// If not, the worker has begun it.
    pub is_new: bool,
    schedule: &'r Schedule,
}

impl<B> Subtree<'_, B> {
    /// In units of one successor of a depth-first search.
    pub fn add_work(&self, work: u64) {
        self.schedule.work.fetch_add(work, Relaxed);
    }

    /// It is not once an earlier branch has the only solution that is asked for.
    #[cfg(feature = "groups")]
    pub fn is_wanted(&self) -> bool {
        self.number < self.schedule.end.load(Relaxed)
    }

    /// Says that it has a solution, and that no later one is asked for.
    pub fn stop_later_branches(&self) {
        self.schedule.end.fetch_min(self.number + 1, Relaxed);
    }
}

/// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct Thread<W> {
    worker: W,
    /// The branch that it has begun and not finished.
    unfinished: Option<usize>,
}

pub(super) struct Round<B, W> {
    branches: Vec<B>,
    threads: Vec<Thread<W>>,
    schedule: Schedule,
    lease: Lease,
}

impl<B: Send + Sync, W: Send> Round<B, W> {
    pub fn new<'a, S, H>(
        tree: &impl Tree<'a, S, H, Branch = B, Worker = W>,
        pass: Iteration<'_, H>,
        sizes: RoundSizes,
        budget: &Arc<Budget>,
    ) -> Result<Self, Limit> {
        let cut = tree.cut(sizes, budget);
        let mut threads = Vec::new();
        for _ in 0..cut.threads {
            threads.push(Thread { worker: tree.worker(pass, sizes, budget)?, unfinished: None });
        }
        let mut lease = Lease::new(budget);
        let mut branches = tree.roots(pass.threshold);
        for depth in 1..=pass.threshold.min(LONGEST_BRANCH) {
            if branches.len() >= cut.branches {
                break;
            }
            for branch in std::mem::take(&mut branches) {
                tree.split(pass, &mut threads[0].worker, &branch, &mut branches);
                // The list may have room for twice as many.
                lease.resize((2 * branches.len() * tree.branch_bytes(depth)) as u64)?;
            }
            tree.drop_needless(pass, &mut branches, &cut);
        }
        let schedule = Schedule { next_branch: 0.into(), end: branches.len().into(), work: 0.into() };
        Ok(Self { branches, threads, schedule, lease })
    }

    /// Lets each thread do about `allowance` more work, and returns how much each did.
    pub fn run<'a, S, H: Sync>(
        &mut self,
        tree: &impl Tree<'a, S, H, Branch = B, Worker = W>,
        pass: Iteration<'_, H>,
        allowance: u64,
    ) -> Result<u64, Limit> {
        let Self { branches, threads, schedule, lease } = self;
        let count = threads.len();
        let before = schedule.work.load(Relaxed);
        let until = before.saturating_add(allowance.saturating_mul(count as u64));
        threads::try_for_each(count, threads.iter_mut(), |thread| {
            while schedule.work.load(Relaxed) < until {
                let begun = thread.unfinished.take();
                let number = begun.unwrap_or_else(|| schedule.next_branch.fetch_add(1, Relaxed));
                if number >= schedule.end.load(Relaxed) {
                    break;
                }
                let task = Subtree { branch: &branches[number], number, is_new: begun.is_none(), schedule };
                if !tree.search(pass, &mut thread.worker, &task)? {
                    thread.unfinished = Some(number);
                }
                lease.budget.check()?;
            }
            Ok(())
        })?;
        Ok((schedule.work.load(Relaxed) - before).div_ceil(count as u64))
    }

    pub fn is_finished(&self) -> bool {
        let end = self.schedule.end.load(Relaxed);
        let is_idle = |thread: &Thread<W>| thread.unfinished.is_none_or(|number| number >= end);
        self.schedule.next_branch.load(Relaxed) >= end && self.threads.iter().all(is_idle)
    }

    pub fn is_past_half(&self) -> bool {
        2 * self.schedule.next_branch.load(Relaxed) > self.branches.len()
    }

    pub fn workers(&self) -> impl Iterator<Item = &W> {
        self.threads.iter().map(|thread| &thread.worker)
    }

    pub fn into_workers(self) -> Vec<W> {
        self.threads.into_iter().map(|thread| thread.worker).collect()
    }
}
