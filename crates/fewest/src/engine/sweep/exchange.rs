//! Fetches the chunks that other processes hold, a round of targets at a time.

use std::ops::Range;

use super::layout::ChunkLayout;
use crate::runtime::budget::Lease;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;

/// Processes wait for each other after each round, so long rounds even out their work. These two
/// bound the mailboxes: the fewest rounds, and the most bytes of target chunks in one.
const FEWEST_ROUNDS: usize = 12;
const ROUND_BYTES: usize = 128 << 20;

pub(super) struct Exchange {
    chunk_bytes: usize,
    /// Chunks in each process's share, but perhaps the last.
    share: usize,
    per_round: usize,
    wanted: Vec<usize>,
    outgoing: Vec<Vec<u8>>,
    requests: Vec<Vec<u8>>,
    incoming: Vec<Vec<u8>>,
}

impl Exchange {
    pub fn new(layout: &ChunkLayout, team: &Team<'_>, lease: &mut Lease) -> Result<Self, Limit> {
        let chunk_bytes = layout.chunk_bytes;
        let share = team.part(layout.chunks(), 0).len().max(1);
        let mut per_round = share;
        if team.ranks > 1 {
            // Every process finds the same length, since each counts the busiest mailbox of them all.
            per_round = (ROUND_BYTES / chunk_bytes).min(share / FEWEST_ROUNDS).max(1);
            let mut mail = busiest_round(layout, share, per_round);
            while per_round > 1 && mail > share / 4 {
                per_round /= 2;
                mail = busiest_round(layout, share, per_round);
            }
            lease.grow((mail * chunk_bytes) as u64)?;
        }
        let [outgoing, requests, incoming] = [(); 3].map(|()| team.mailboxes());
        Ok(Self { chunk_bytes, share, per_round, wanted: Vec::new(), outgoing, requests, incoming })
    }

    /// Splits `0..owned` into rounds. Every process gets equally many, even if some are empty.
    pub fn rounds(&self, owned: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let per_round = self.per_round;
        (0..self.share).step_by(per_round).map(move |start| owned.min(start)..owned.min(start + per_round))
    }

    /// Asks for the `wanted` chunks, and serves the other processes from `own`.
    pub fn fetch<'c>(
        &mut self,
        team: &Team<'_>,
        wanted: impl Iterator<Item = usize>,
        own: impl Fn(usize) -> &'c [u8],
    ) -> Result<(), Limit> {
        if team.ranks == 1 {
            return Ok(());
        }
        self.wanted.clear();
        self.wanted.extend(wanted);
        self.wanted.sort_unstable();
        self.wanted.dedup();
        for &chunk in &self.wanted {
            self.outgoing[chunk / self.share].extend((chunk as u32).to_le_bytes());
        }
        team.exchange(&mut self.outgoing, &mut self.requests)?;
        for (reply, request) in self.outgoing.iter_mut().zip(&self.requests) {
            for &chunk in request.as_chunks().0 {
                reply.extend_from_slice(own(u32::from_le_bytes(chunk) as usize));
            }
        }
        team.exchange(&mut self.outgoing, &mut self.incoming)
    }

    /// A chunk that the last fetch asked for.
    pub fn fetched(&self, chunk: usize) -> &[u8] {
        let position = |chunk: usize| self.wanted.partition_point(|&other| other < chunk);
        let owner = chunk / self.share;
        &self.incoming[owner][(position(chunk) - position(owner * self.share)) * self.chunk_bytes..]
            [..self.chunk_bytes]
    }
}

/// The most chunks that any process sends and receives in one round.
fn busiest_round(layout: &ChunkLayout, share: usize, per_round: usize) -> usize {
    let ranks = layout.chunks().div_ceil(share);
    let in_round = |start: usize| {
        let mut mail = vec![0; ranks];
        for rank in 0..ranks {
            let end = layout.chunks().min(rank * share + share.min(start + per_round));
            let sources = (rank * share + start..end).flat_map(|chunk| layout.sources(chunk));
            for owner in sources.map(|source| source / share).filter(|&owner| owner != rank) {
                mail[owner] += 1;
                mail[rank] += 1;
            }
        }
        mail.into_iter().max()
    };
    (0..share).step_by(per_round).filter_map(in_round).max().unwrap_or(0)
}
