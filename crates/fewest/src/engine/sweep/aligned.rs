use std::ops::{Deref, DerefMut, Range};

use crate::Limit;
use crate::runtime::budget::Lease;

/// Zeroed bytes that begin on a cache line.
pub(super) struct Aligned {
    buffer: Vec<u8>,
    span: Range<usize>,
}

impl Aligned {
    pub fn new(len: usize, lease: &mut Lease) -> Result<Self, Limit> {
        Ok(Self::within(lease.zeroed(len + 64)?))
    }

    pub fn scratch(len: usize) -> Self {
        Self::within(vec![0; len + 64])
    }

    fn within(buffer: Vec<u8>) -> Self {
        let lead = buffer.as_ptr().addr().wrapping_neg() % 64;
        Self { span: lead..lead + buffer.len() - 64, buffer }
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
