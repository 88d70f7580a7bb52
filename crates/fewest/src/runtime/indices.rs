//! Lists of indices into a batch.
#![allow(clippy::inline_always, reason = "it must be compiled for its caller's instruction set")]

/// Keeps the indices that pass a test, which also gets their place in the list. Which do cannot be
/// predicted, so the others are dropped without a branch.
#[inline(always)]
pub(crate) fn keep_where(indices: &mut Vec<u32>, mut passes: impl FnMut(usize, usize) -> bool) {
    let all = &mut indices[..];
    let mut kept = 0;
    for at in 0..all.len() {
        let index = all[at];
        all[kept] = index;
        kept += usize::from(passes(at, index as usize));
    }
    indices.truncate(kept);
}
