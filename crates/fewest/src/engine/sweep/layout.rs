//! Gives each state a bit in some chunk, and carries chunks along moves, whatever their axes are.

#[cfg(feature = "groups")]
use super::matrix::layout::MatrixLayout;
use super::orders::layout::OrderLayout;
use crate::puzzle::views::Slot;
use crate::runtime::limit::Limit;
use crate::runtime::simd::Simd;

pub(super) type VisitSlots<'a> = &'a mut dyn FnMut(&[Slot]) -> Result<(), Limit>;

pub(crate) struct ChunkLayout {
    axes: Axes,
    pub chunk_bytes: usize,
    /// The states of a full chunk.
    pub chunk_states: u32,
    pub simd: Simd,
}

enum Axes {
    Orders(Box<OrderLayout>),
    #[cfg(feature = "groups")]
    Matrix(Box<MatrixLayout>),
}

impl ChunkLayout {
    pub fn of_orders(layout: OrderLayout) -> Self {
        let OrderLayout { chunk_bytes, chunk_states, simd, .. } = layout;
        Self { axes: Axes::Orders(Box::new(layout)), chunk_bytes, chunk_states, simd }
    }

    #[cfg(feature = "groups")]
    pub fn of_matrices(layout: MatrixLayout, simd: Simd) -> Self {
        let (chunk_bytes, chunk_states) = (layout.chunk_bytes(), layout.chunk_states());
        Self { axes: Axes::Matrix(Box::new(layout)), chunk_bytes, chunk_states, simd }
    }

    pub fn chunks(&self) -> usize {
        match &self.axes {
            Axes::Orders(layout) => layout.chunks(),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.chunks(),
        }
    }

    /// How many states each bit of a chunk stands for.
    #[inline]
    #[cfg_attr(not(feature = "groups"), allow(unused_variables, reason = "only matrices differ"))]
    pub fn weight(&self, chunk: usize) -> u64 {
        match &self.axes {
            Axes::Orders(_) => 1,
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.weight(chunk),
        }
    }

    /// Differs between layouts that give some bit a different meaning.
    #[cfg(feature = "disk")]
    pub fn digest(&self) -> u64 {
        match &self.axes {
            Axes::Orders(layout) => layout.digest(),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.digest(),
        }
    }

    pub fn count(&self, bits: &[u8]) -> u32 {
        self.simd.count(bits)
    }

    /// Whether a chunk with this count is neither empty nor full.
    #[cfg(feature = "disk")]
    pub fn is_partial(&self, count: u32) -> bool {
        (1..self.chunk_states).contains(&count)
    }

    /// Makes a chunk full, or else empty.
    #[cfg(feature = "disk")]
    pub fn fill(&self, bits: &mut [u8], is_full: bool) {
        bits.fill(0);
        match &self.axes {
            _ if !is_full => {}
            Axes::Orders(layout) => layout.fill(bits),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.fill(bits),
        }
    }

    /// Each chunk that holds a start, in order, with its bits.
    pub fn origin_chunks(&self) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let mut origins: Vec<_> = match &self.axes {
            Axes::Orders(layout) => layout.origins().collect(),
            // Patterns, blocks, rows and columns are all numbered from the one start.
            #[cfg(feature = "groups")]
            Axes::Matrix(_) => vec![(0, 0, 1)],
        };
        origins.sort_unstable();
        let mut origins = origins.into_iter().peekable();
        std::iter::from_fn(move || {
            let &(chunk, ..) = origins.peek()?;
            let mut bits = vec![0; self.chunk_bytes];
            while let Some((_, byte, bit)) = origins.next_if(|&(other, ..)| other == chunk) {
                bits[byte] |= bit;
            }
            Some((chunk, bits))
        })
    }

    /// The chunks with a move into `chunk`.
    #[inline]
    pub fn sources(&self, chunk: usize) -> impl Iterator<Item = usize> {
        let sources = match &self.axes {
            Axes::Orders(layout) => layout.sources(chunk),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.sources(chunk),
        };
        sources.iter().map(|&source| source as usize)
    }

    /// Adds to `bits` every state of `chunk` that is one move from a state of the chunks that
    /// `source` supplies. `count` is how many `bits` held before, and the result how many it holds now.
    pub fn pull<'s>(
        &self,
        chunk: usize,
        bits: &mut [u8],
        count: u32,
        source: impl Fn(usize) -> Option<&'s [u8]>,
    ) -> u32 {
        match &self.axes {
            Axes::Orders(layout) => layout.pull(chunk, bits, count, source),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => {
                layout.pull(chunk, bits, &source, self.simd);
                self.count(bits)
            }
        }
    }

    /// Visits the states of `chunk` that are in `now` and not in `before`.
    pub(super) fn visit_new(
        &self,
        chunk: usize,
        now: &[u8],
        before: &[u8],
        visit: VisitSlots<'_>,
    ) -> Result<(), Limit> {
        match &self.axes {
            Axes::Orders(layout) => layout.visit_new(chunk, now, before, visit),
            #[cfg(feature = "groups")]
            Axes::Matrix(layout) => layout.visit_new(chunk, now, before, visit),
        }
    }
}
