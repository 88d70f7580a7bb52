//! What one function has given for each state.

use std::ops::Range;

use fewest::Limit;

/// Edges are numbered, and those of one state lie together.
#[derive(Default)]
pub struct Edges {
    /// By state; `None` until it is expanded.
    ranges: Vec<Option<Range<u32>>>,
    targets: Vec<u32>,
}

impl Edges {
    pub fn len(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn of_state(&self, state: u32) -> Option<Range<u32>> {
        self.ranges.get(state as usize)?.clone()
    }

    #[inline]
    pub fn is_expanded(&self, state: u32) -> bool {
        self.of_state(state).is_some()
    }

    /// None for a state that has not been expanded.
    #[inline]
    pub fn targets_of(&self, state: u32) -> &[u32] {
        self.of_state(state).map_or(&[], |edges| &self.targets[edges.start as usize..edges.end as usize])
    }

    /// Whether `state` has been expanded, or is some edge's target.
    pub fn touches(&self, state: u32) -> bool {
        self.is_expanded(state) || self.targets.contains(&state)
    }

    /// Each as its state and its target.
    pub fn all(&self) -> impl Iterator<Item = [u32; 2]> {
        let states = 0..self.ranges.len() as u32;
        states.flat_map(|state| self.targets_of(state).iter().map(move |&target| [state, target]))
    }

    #[inline]
    pub fn push(&mut self, target: u32) {
        self.targets.push(target);
    }

    /// Gives `state` the edges that have been pushed, from the `first` on.
    #[inline]
    pub fn finish(&mut self, state: u32, first: usize) -> Result<(), Limit> {
        let end = u32::try_from(self.targets.len())
            .map_err(|_| Limit::States { most: self.ranges.len() as u64 })?;
        *grown_to(&mut self.ranges, state) = Some(first as u32..end);
        Ok(())
    }
}

/// The item of `state`, in a list that is only as long as it has needed to be.
#[inline]
pub fn grown_to<T: Clone + Default>(by_state: &mut Vec<T>, state: u32) -> &mut T {
    if by_state.len() <= state as usize {
        by_state.resize(state as usize + 1, T::default());
    }
    &mut by_state[state as usize]
}
