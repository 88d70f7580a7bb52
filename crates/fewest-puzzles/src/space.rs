//! A puzzle's states as bytes, so that what is done with them is compiled once.

use fewest::{Limit, Narrowed, Options, Outcome, Packing, Puzzle, Search, Undo};

use crate::Family;

/// A state, in the same bytes on every machine.
pub type Packed = Vec<u8>;

/// Finds shortest solutions as their states: the first, or with `true` all of them.
pub type PackedSolver<'a> = Box<dyn FnMut(&[u8], bool) -> Outcome<Vec<Vec<Packed>>> + 'a>;

/// Is told each layer's distance and size. It may then have the layer's states shown to it.
pub trait LayerVisitor {
    /// Whether it wants this layer's states.
    fn wants(&mut self, distance: u64, size: u64) -> bool;
    /// Takes one of them.
    fn take(&mut self, state: &[u8]) -> Result<(), Limit>;
}

/// The methods are those of [`Puzzle`] and [`Family`], where they have their names.
#[allow(missing_docs, reason = "they are documented there")]
pub trait Space: Sync {
    fn first_start(&self) -> Packed;
    fn goal_states(&self) -> Option<Vec<Packed>>;
    fn way_back(&self) -> Undo;
    /// Whether a search cannot run back from the goals.
    fn knows_no_way_back(&self) -> bool {
        self.way_back() == Undo::Unknown || self.goal_states().is_none()
    }
    fn most_states(&self) -> Option<f64>;
    fn most_moves(&self) -> usize;
    fn after(&self, state: &[u8]) -> Vec<(u32, Packed)>;
    fn before(&self, state: &[u8]) -> Vec<Packed>;
    fn random(&self, below: &mut dyn FnMut(usize) -> usize) -> Option<Packed>;
    /// For about this many `questions`.
    fn solver(&self, questions: usize, options: &Options) -> PackedSolver<'_>;
    /// Goes through the solvable states by their distance from a goal, as far as `options` allow. If
    /// moves cannot be undone one for one, or the goals not listed, those are the ones that the starts reach.
    fn solvable_layers(&self, options: &Options, visitor: &mut dyn LayerVisitor) -> Result<(), Limit>;
}

fn packing<F: Family>(puzzle: &Narrowed<F>) -> &dyn Packing<F::State> {
    puzzle.packing().expect("every family can be packed")
}

fn pack<F: Family>(puzzle: &Narrowed<F>, state: &F::State) -> Packed {
    let mut bytes = vec![0; packing(puzzle).width()];
    packing(puzzle).pack(state, &mut bytes);
    bytes
}

impl<F: Family> Space for Narrowed<F> {
    fn first_start(&self) -> Packed {
        pack(self, &self.starts()[0])
    }

    fn goal_states(&self) -> Option<Vec<Packed>> {
        Some(self.goals()?.iter().map(|goal| pack(self, goal)).collect())
    }

    fn way_back(&self) -> Undo {
        self.undo()
    }

    fn most_states(&self) -> Option<f64> {
        self.size().or_else(|| Some(self.inner().count()?.approximate()))
    }

    fn most_moves(&self) -> usize {
        self.inner().move_count() as usize
    }

    fn after(&self, state: &[u8]) -> Vec<(u32, Packed)> {
        let mut all = Vec::new();
        self.moves(&packing(self).unpack(state), |id, next| all.push((id, pack(self, &next))));
        all
    }

    fn before(&self, state: &[u8]) -> Vec<Packed> {
        let mut all = Vec::new();
        self.predecessors(&packing(self).unpack(state), |before| all.push(pack(self, &before)));
        all
    }

    fn random(&self, below: &mut dyn FnMut(usize) -> usize) -> Option<Packed> {
        Some(pack(self, &self.inner().random_state(below).filter(|_| self.is_whole())?))
    }

    fn solver(&self, questions: usize, options: &Options) -> PackedSolver<'_> {
        let mut solving = Search::new(self).options(options).solving(questions);
        Box::new(move |start, wants_all| {
            let start = Some(packing(self).unpack(start));
            let packed = |states: Vec<F::State>| states.iter().map(|state| pack(self, state)).collect();
            if wants_all {
                solving
                    .solve_all(start)
                    .map(|all| all.iter().map(|solution| packed(solution.states)).collect())
            } else {
                solving.solve(start).map(|solution| vec![packed(solution.states)])
            }
        })
    }

    fn solvable_layers(&self, options: &Options, visitor: &mut dyn LayerVisitor) -> Result<(), Limit> {
        let mut bytes = vec![0; packing(self).width()];
        let mut show = |visitor: &mut dyn LayerVisitor, state: &F::State| {
            packing(self).pack(state, &mut bytes);
            visitor.take(&bytes)
        };
        if let Some(goals) = self.goals().filter(|_| self.undo() == Undo::ByMove) {
            let mut wave = Search::new(self).options(options).starting_at(goals).wave();
            while let Some(size) = wave.advance()? {
                if visitor.wants(wave.depth(), size) {
                    wave.try_for_each(|state| show(visitor, &state))?;
                }
            }
            return Ok(());
        }
        let mut whole = options.clone();
        whole.max_depth = None;
        let map = Search::new(self).options(&whole).map()?;
        let distances = map.distances_to_goal()?.into_iter().zip(0_u32..);
        let mut solvable: Vec<_> =
            distances.filter_map(|(distance, index)| Some((distance?, index))).collect();
        solvable.sort_unstable();
        for layer in solvable.chunk_by(|a, b| a.0 == b.0) {
            if visitor.wants(layer[0].0.into(), layer.len() as u64) {
                for &(_, index) in layer {
                    show(visitor, &map.states()[index as usize])?;
                }
            }
        }
        Ok(())
    }
}
