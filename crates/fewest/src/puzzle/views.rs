//! Views of states that let a specialised engine hold them.

/// A numbering of states. Numbers may go unused, at two bits each. Work folders store the numbers,
/// so they must be the same in every run.
pub trait Rank<S>: Sync {
    /// One more than the largest number.
    fn ranks(&self) -> u64;
    /// The number of `state`, which no other state shares.
    fn rank(&self, state: &S) -> u64;
    /// The state that has this number.
    fn unrank(&self, rank: u64) -> S;
}

/// What one slot of a permutation puzzle holds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(C)]
pub struct Slot {
    /// Which piece. Identical pieces share a number.
    pub piece: u8,
    /// The piece's orientation.
    pub twist: u8,
}

/// A view of states as pieces in slots.
pub trait Pieces<S>: Sync {
    /// How many slots a state has.
    fn slots(&self) -> usize;

    /// The pieces that moves carry but never look at, in sets that travel among the same slots.
    ///
    /// Each must occur exactly once in every state, and exchanging two of one set must not change
    /// which moves are legal or what they do. A sliding puzzle's tiles are passengers; its blank
    /// is not.
    fn passengers(&self) -> Vec<Vec<u8>>;

    /// Spreads `state` over `slots`.
    fn read(&self, state: &S, slots: &mut [Slot]);

    /// The inverse of [`read`](Self::read).
    fn write(&self, slots: &[Slot]) -> S;
}

/// A view of states as coloured stickers, which every move permutes in a fixed way.
///
/// The search finds the rest: which stickers make a piece, and which symmetries the moves have.
/// [`Permutations`](crate::Permutations) is such a puzzle, ready made.
pub trait Stickers<S>: Sync {
    /// One for each move, in move order: `new[i] = old[generator[i]]`.
    fn generators(&self) -> Vec<Vec<u16>>;

    /// Whether some move is illegal in some state. A census then makes no use of this view, but a
    /// search for a goal still takes its bounds from it.
    fn has_guards(&self) -> bool {
        false
    }

    /// Whether the generator with this index is legal in `state`. Asked only if there are guards.
    fn allows(&self, _state: &S, _generator: usize) -> bool {
        true
    }

    /// The colour at each point, of which there are at most 65,535. Different states must differ here.
    fn colours_of(&self, state: &S) -> Vec<u16>;

    /// The inverse of [`colours_of`](Self::colours_of).
    fn state_of(&self, colours: &[u16]) -> S;

    /// For goals that each tell only some pieces apart: the colourings that meet each, as that goal sees them.
    /// Tables are then built for each, even if the goal states are too many to list.
    #[doc(hidden)]
    fn goal_patterns(&self) -> Option<Vec<Vec<Vec<u16>>>> {
        None
    }

    /// The colours of a state as the goal pattern with this index sees them.
    #[doc(hidden)]
    fn colours_to_goal(&self, state: &S, _pattern: usize) -> Vec<u16> {
        self.colours_of(state)
    }
}

/// States as bytes, for the disk and for other processes.
pub trait Packing<S>: Sync {
    /// The bytes of each state, at least 1.
    fn width(&self) -> usize;
    /// Overwrites `bytes`: alike for equal states, and differently for others, on every machine.
    fn pack(&self, state: &S, bytes: &mut [u8]);
    /// The inverse of [`pack`](Self::pack).
    fn unpack(&self, bytes: &[u8]) -> S;
}
