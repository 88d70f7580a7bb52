use std::hash::Hash;

/// Each type of state brings its own copy of every engine. A browser must download those, so it does without the
/// sizes that only make large searches faster.
pub(crate) const HAS_ALL_SIZES: bool = !cfg!(target_family = "wasm");

/// A state that is a row of numbers: a fixed array for speed, or a box for any length.
pub trait Row:
    Clone + Ord + Hash + Send + Sync + AsRef<[Self::Item]> + AsMut<[Self::Item]> + 'static
{
    /// One number.
    type Item: Copy;

    /// Calls `item` for each index below `len`, and for an array also for those past it.
    fn build(len: usize, item: impl FnMut(usize) -> Self::Item) -> Self;

    /// A copy of `items`, padded with zeros.
    fn padded(items: &[Self::Item]) -> Self
    where
        Self::Item: Default,
    {
        Self::build(items.len(), |at| items.get(at).copied().unwrap_or_default())
    }
}

impl<T: Copy + Ord + Hash + Send + Sync + 'static, const N: usize> Row for [T; N] {
    type Item = T;

    #[inline]
    fn build(_: usize, item: impl FnMut(usize) -> T) -> Self {
        std::array::from_fn(item)
    }
}

impl<T: Copy + Ord + Hash + Send + Sync + 'static> Row for Box<[T]> {
    type Item = T;

    #[inline]
    fn build(len: usize, item: impl FnMut(usize) -> T) -> Self {
        (0..len).map(item).collect()
    }
}

/// Writes each number in `size` bytes, the most significant first.
#[inline]
pub(crate) fn pack_numbers(numbers: impl IntoIterator<Item: Into<u64>>, size: usize, bytes: &mut [u8]) {
    for (bytes, number) in bytes.chunks_exact_mut(size).zip(numbers) {
        let number = number.into();
        bytes
            .iter_mut()
            .rev()
            .zip((0..).step_by(8))
            .for_each(|(byte, shift)| *byte = (number >> shift) as u8);
    }
}

/// The number at `index`, as [`pack_numbers`] wrote it; 0 past the last.
#[inline]
pub(crate) fn unpack_number(bytes: &[u8], size: usize, index: usize) -> u64 {
    bytes.iter().skip(index * size).take(size).fold(0, |number, &byte| number << 8 | byte as u64)
}
