use std::hash::Hash;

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
