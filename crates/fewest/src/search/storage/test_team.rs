//! Threads that stand in for the processes of a cluster.

use std::path::Path;
use std::sync::{Barrier, Mutex};

use crate::{Census, Cluster, Workplace};

struct Member<'a> {
    rank: usize,
    mail: &'a [Mutex<Vec<Vec<u8>>>],
    barrier: &'a Barrier,
}

impl Cluster for Member<'_> {
    fn rank(&self) -> usize {
        self.rank
    }
    fn ranks(&self) -> usize {
        self.mail.len()
    }
    fn exchange(&self, outgoing: &[Vec<u8>], incoming: &mut [Vec<u8>]) {
        *self.mail[self.rank].lock().unwrap() = outgoing.to_vec();
        self.barrier.wait();
        incoming
            .iter_mut()
            .zip(self.mail)
            .for_each(|(inbox, sent)| inbox.clone_from(&sent.lock().unwrap()[self.rank]));
        self.barrier.wait();
    }
}

/// Runs a census on `ranks` threads, checks that they agree, and returns it.
pub fn in_team<S: PartialEq + Send>(
    ranks: usize,
    folder: Option<&Path>,
    run: impl Fn(&Workplace<'_>, usize) -> Census<S> + Sync,
) -> Census<S> {
    let (mail, barrier): (Vec<_>, _) = ((0..ranks).map(|_| Mutex::default()).collect(), Barrier::new(ranks));
    let member = |rank| {
        let member = Member { rank, mail: &mail, barrier: &barrier };
        run(
            &Workplace { folder: folder.map(Into::into), cluster: Some(&member), ..Workplace::new("test") },
            rank,
        )
    };
    let mut all: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..ranks).map(|rank| scope.spawn(move || member(rank))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(all.iter().all(|census| (&census.limit, &census.deepest) == (&all[0].limit, &all[0].deepest)));
    all.swap_remove(0)
}
