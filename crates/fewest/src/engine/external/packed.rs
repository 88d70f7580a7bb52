//! A puzzle seen only as bytes, so that this engine is compiled once and not for each puzzle.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use xxhash_rust::xxh3::xxh3_64;

use crate::puzzle::definition::{Puzzle, Undo};
use crate::puzzle::views::Packing;
use crate::runtime::budget::Budget;
use crate::runtime::threads;

/// The most parents in one task.
const PARENTS_PER_TASK: usize = 256;
/// Mailboxes take this many times the bytes that they are expected to.
const SLACK: usize = 2;
/// Until it is measured, a state is taken to have this many successors.
const FIRST_GUESS: usize = 1 << 16;

/// Visits the packed successors of some packed states.
type ByteSuccessors<'a> = Box<dyn Fn(&[u8], &mut dyn FnMut(&[u8])) + Send + Sync + 'a>;

pub(super) struct Packed<'a> {
    pub width: usize,
    pub is_reversible: bool,
    successors: ByteSuccessors<'a>,
    /// Successors of a state, as last measured.
    branching: usize,
}

/// The process that keeps a state, by a hash that is the same on every machine.
pub(super) fn owner(key: &[u8], ranks: usize) -> usize {
    if ranks == 1 { 0 } else { (xxh3_64(key) % ranks as u64) as usize }
}

impl<'a> Packed<'a> {
    pub fn of<P: Puzzle>(puzzle: &'a P, packing: &'a dyn Packing<P::State>) -> Self {
        let width = packing.width();
        let successors = Box::new(move |keys: &[u8], visit: &mut dyn FnMut(&[u8])| {
            let parents: Vec<_> = keys.chunks(width).map(|key| packing.unpack(key)).collect();
            let mut key = vec![0; width];
            puzzle.successors(&parents, |_, next| {
                packing.pack(&next, &mut key);
                visit(&key);
            });
        });
        Self { width, is_reversible: puzzle.undo() == Undo::ByMove, successors, branching: FIRST_GUESS }
    }

    /// How many parents are likely to have `bytes` of successors.
    pub fn parents_for(&self, bytes: usize) -> usize {
        (bytes / (self.branching * self.width)).max(1)
    }

    /// Moves about `bytes` of the successors of `parents` into their owners' mailboxes. The parents
    /// that it did not come to stay in the list.
    pub fn expand(
        &mut self,
        parents: &mut Vec<u8>,
        bytes: usize,
        mailboxes: &mut [Vec<u8>],
        budget: &Budget,
    ) {
        let threads = budget.threads();
        let width = self.width;
        let ranks = mailboxes.len();
        let per_task = self.parents_for(bytes / threads).min(PARENTS_PER_TASK);
        let threads = if parents.len() > 2 * per_task * width { threads } else { 1 };
        let room = SLACK * bytes;
        let made = AtomicUsize::new(0);
        let tried = AtomicUsize::new(0);
        // Of the tasks that had no room. The next ones must be small enough for them.
        let widest = AtomicUsize::new(0);
        let results = Mutex::new((mailboxes, Vec::new()));
        threads::for_each(threads, parents.chunks(per_task * width), |parents| {
            let mut own = vec![Vec::new(); ranks];
            let mut own_bytes = 0;
            // A single state is expanded whatever that takes, so that the search goes on.
            let own_room = if parents.len() == width { usize::MAX } else { room / threads };
            let has_room = made.load(Relaxed) <= room && budget.check().is_ok();
            if has_room {
                (self.successors)(parents, &mut |key| {
                    own_bytes += width;
                    if own_bytes <= own_room {
                        own[owner(key, ranks)].extend_from_slice(key);
                    }
                });
                made.fetch_add(own_bytes, Relaxed);
                tried.fetch_add(parents.len(), Relaxed);
                if own_bytes > own_room {
                    widest.fetch_max(own_bytes / parents.len() + 1, Relaxed);
                }
            }
            let (mailboxes, left) = &mut *threads::lock(&results);
            if has_room && own_bytes <= own_room {
                for (mailbox, keys) in mailboxes.iter_mut().zip(own) {
                    mailbox.extend(keys);
                }
            } else {
                left.extend_from_slice(parents);
            }
        });
        let (_, left) = threads::into_inner(results);
        let measured = made.into_inner() / tried.into_inner().max(1) + 1;
        self.branching = measured.max(widest.into_inner());
        *parents = left;
    }
}
