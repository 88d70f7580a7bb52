//! Buffers for vector instructions.

use std::ops::{Deref, DerefMut, Range};

use crate::runtime::budget::Lease;
use crate::runtime::limit::Limit;

const CACHE_LINE: usize = 64;

/// Zeroed bytes that begin on a cache line.
pub(crate) struct Aligned {
    buffer: Vec<u8>,
    span: Range<usize>,
}

impl Aligned {
    pub fn new(len: usize, lease: &mut Lease) -> Result<Self, Limit> {
        Ok(Self::within(lease.zeroed(len.saturating_add(CACHE_LINE))?))
    }

    pub fn scratch(len: usize) -> Self {
        Self::within(vec![0; len + CACHE_LINE])
    }

    fn within(buffer: Vec<u8>) -> Self {
        let lead = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        Self { span: lead..lead + buffer.len() - CACHE_LINE, buffer }
    }
}

impl Deref for Aligned {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.span.clone()]
    }
}
