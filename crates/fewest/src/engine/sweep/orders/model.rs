//! What the sweep sees of a puzzle.

use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::{Pieces, Slot};

/// Appends the successors of a state to a list of slots.
type SlotSuccessors<'a> = Box<dyn Fn(&[Slot], &mut Vec<Slot>) + Sync + 'a>;

/// A puzzle seen only as rows of slots, so that the sweep is compiled once and not for each puzzle.
pub(crate) struct Model<'a> {
    pub width: usize,
    pub size: Option<f64>,
    pub passengers: Vec<Vec<u8>>,
    pub starts: Vec<Slot>,
    pub successors: SlotSuccessors<'a>,
}

impl<'a> Model<'a> {
    pub fn of<P: Puzzle>(puzzle: &'a P, view: &'a dyn Pieces<P::State>, start_states: &[P::State]) -> Self {
        let width = view.slots();
        let mut starts = Vec::new();
        let append = move |state: &P::State, rows: &mut Vec<Slot>| {
            let end = rows.len();
            rows.resize(end + width, Slot::default());
            view.read(state, &mut rows[end..]);
        };
        for start in start_states {
            append(start, &mut starts);
        }
        let successors = Box::new(move |slots: &[Slot], rows: &mut Vec<Slot>| {
            puzzle.moves(&view.write(slots), |_, next| append(&next, rows));
        });
        Self { width, size: puzzle.size(), passengers: view.passengers(), starts, successors }
    }
}
