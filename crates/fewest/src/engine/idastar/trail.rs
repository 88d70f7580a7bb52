//! The states that a depth-first search has entered and may still need, each with a link to its parent.

/// In place of the index of a start's parent.
pub(super) const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub parent: u32,
    /// The moves that a solution has after this state.
    pub left: u32,
}

/// A parent comes before its children.
pub(super) struct Trail<S> {
    pub states: Vec<S>,
    pub links: Vec<Link>,
    /// The first states are those above the branch's tip, which is searched in part elsewhere.
    above_tip: usize,
    new_indices: Vec<u32>,
}

impl<S: Clone> Trail<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), links: Vec::new(), above_tip: 0, new_indices: Vec::new() }
    }

    /// Begins again with a path, for solutions of this `length`. Returns the link of the state that follows that.
    pub fn restart(&mut self, path: &[S], length: u32) -> Link {
        self.states.clear();
        self.links.clear();
        self.above_tip = path.len();
        let mut link = Link { parent: NO_PARENT, left: length };
        for state in path {
            link = Link { parent: self.push(state.clone(), link), left: link.left - 1 };
        }
        link
    }

    /// Returns its index.
    #[inline]
    pub fn push(&mut self, state: S, link: Link) -> u32 {
        self.states.push(state);
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    /// From the state with this index up to its start, each with the moves that are left.
    pub fn ancestors(&self, mut index: u32) -> impl Iterator<Item = (&S, u32)> {
        std::iter::from_fn(move || {
            let (state, link) = (self.states.get(index as usize)?, self.links[index as usize]);
            index = link.parent;
            Some((state, link.left))
        })
    }

    /// Keeps only the ancestors of the states that are `waiting`, whose links it mends. All below any other has been
    /// searched, and it is handed to `finished`.
    pub fn collect(&mut self, waiting: &mut [(S, Link)], mut finished: impl FnMut(S, u32)) {
        const NEEDED: u32 = 0;
        const UNNEEDED: u32 = u32::MAX;
        let Self { states, links, above_tip, new_indices } = self;
        new_indices.clear();
        new_indices.resize(*above_tip, NEEDED);
        new_indices.resize(links.len(), UNNEEDED);
        for (_, link) in &*waiting {
            let mut index = link.parent as usize;
            while new_indices.get(index) == Some(&UNNEEDED) {
                new_indices[index] = NEEDED;
                index = links[index].parent as usize;
            }
        }

        let renumbered = |link: Link, new_indices: &[u32]| Link {
            parent: new_indices.get(link.parent as usize).copied().unwrap_or(NO_PARENT),
            ..link
        };
        let mut kept = 0;
        for index in 0..links.len() {
            if new_indices[index] == NEEDED {
                new_indices[index] = kept as u32;
                links[index] = renumbered(links[index], new_indices);
                links.swap(kept, index);
                states.swap(kept, index);
                kept += 1;
            }
        }
        for (state, link) in states.drain(kept..).zip(links.drain(kept..)) {
            finished(state, link.left);
        }
        for (_, link) in waiting {
            *link = renumbered(*link, new_indices);
        }
    }
}
