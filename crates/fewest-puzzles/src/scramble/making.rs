//! A shortest sequence that makes a state.

use fewest::{Limit, Options, Puzzle, Search, Undo};

use crate::space::{Packed, PackedSolver, Space};

/// Finds such sequences, with shared tables.
pub struct Maker<'a> {
    space: &'a dyn Space,
    solver: PackedSolver<'a>,
    options: Options,
}

impl<'a> Maker<'a> {
    /// For about this many `states`.
    pub fn new(space: &'a dyn Space, states: usize, options: &Options) -> Self {
        Self { space, solver: space.solver(states, options), options: options.clone() }
    }

    /// Where the sequence is played from, and its moves. That is a nearest goal if each move is undone by
    /// one. Otherwise it is the first goal if the goals can be listed, and else the puzzle's start.
    /// `None` if no sequence leads from there.
    pub fn sequence(&mut self, state: &[u8]) -> Result<Option<(Packed, Vec<u32>)>, Limit> {
        let space = self.space;
        if space.way_back() != Undo::ByMove {
            let goal = space.goal_states().and_then(|goals| goals.into_iter().next());
            let between =
                Between { space, from: goal.unwrap_or_else(|| space.first_start()), to: state.to_vec() };
            let solution = Search::new(&between).options(&self.options).solve().into_result()?;
            return Ok(solution.map(|solution| (between.from, solution.moves)));
        }
        let Some(mut states) = (self.solver)(state, false).into_result()?.and_then(|mut ways| ways.pop())
        else {
            return Ok(None);
        };
        states.reverse();
        let undoing = |pair: &[Packed]| space.after(&pair[0]).into_iter().find(|(_, next)| *next == pair[1]);
        let moves =
            states.windows(2).map(|pair| undoing(pair).expect("each move is undone by one").0).collect();
        Ok(Some((states.swap_remove(0), moves)))
    }
}

struct Between<'a> {
    space: &'a dyn Space,
    from: Packed,
    to: Packed,
}

impl Puzzle for Between<'_> {
    type State = Packed;
    type Move = u32;

    fn starts(&self) -> Vec<Packed> {
        vec![self.from.clone()]
    }

    fn moves(&self, state: &Packed, mut visit: impl FnMut(u32, Packed)) {
        for (id, next) in self.space.after(state) {
            visit(id, next);
        }
    }

    fn is_goal(&self, state: &Packed) -> bool {
        *state == self.to
    }

    fn goals(&self) -> Option<Vec<Packed>> {
        Some(vec![self.to.clone()])
    }

    fn undo(&self) -> Undo {
        self.space.way_back()
    }

    fn predecessors(&self, state: &Packed, visit: impl FnMut(Packed)) {
        self.space.before(state).into_iter().for_each(visit);
    }
}
