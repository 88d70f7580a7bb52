//! Fetches the chunks that other processes hold, a round of targets at a time.

use std::ops::Range;

use super::Layout;
use crate::Limit;
use crate::beyond::Team;
use crate::watch::Lease;

/// Bytes of target chunks in a round, at most: enough to even out the processes' work, and few
/// enough for what is fetched to stay in cache.
const ROUND_BYTES: usize = 8 << 20;

pub(super) struct Courier {
    chunk_bytes: usize,
    /// Chunks in each process's share, but perhaps the last.
    share: usize,
    per_round: usize,
    wanted: Vec<usize>,
    outgoing: Vec<Vec<u8>>,
    requests: Vec<Vec<u8>>,
    incoming: Vec<Vec<u8>>,
}

impl Courier {
    pub fn new(layout: &Layout, team: &Team<'_>, lease: &mut Lease) -> Result<Self, Limit> {
        let (chunk_bytes, share) = (layout.chunk_bytes, team.part(layout.chunks(), 0).len().max(1));
        let mut per_round = share;
        if team.ranks > 1 {
            let traffic = 2 * chunk_bytes * layout.edges().div_ceil(layout.chunks().max(1)).max(1);
            per_round = (ROUND_BYTES / chunk_bytes).min(share / 64).max(1);
            lease.grow((per_round * traffic) as u64)?;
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
        self.wanted
            .iter()
            .for_each(|&chunk| self.outgoing[chunk / self.share].extend((chunk as u32).to_le_bytes()));
        team.exchange(&mut self.outgoing, &mut self.requests)?;
        for (reply, request) in self.outgoing.iter_mut().zip(&self.requests) {
            request
                .as_chunks()
                .0
                .iter()
                .for_each(|&chunk| reply.extend_from_slice(own(u32::from_le_bytes(chunk) as usize)));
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
