//! Sees that pieces slide one at a time into one blank, on a board of any shape.

use super::Pieces;
use crate::program::BitField;

/// A sliding puzzle. Its *places* are the cells that the blank can be in, and each move is undone by one.
pub struct Board {
    /// Where each place lies in a state. All have the same range.
    pub fields: Vec<BitField>,
    /// What the blank's field holds.
    pub blank: u64,
    /// For each place of the blank: its moves in order, each with the place that the blank goes to.
    pub exits: Vec<Vec<(u32, usize)>>,
    /// For each place of the blank, the words of its pattern. The fields of pieces are 0 there.
    pub patterns: Vec<Vec<u64>>,
}

impl Pieces {
    /// If it is such a puzzle, and its pieces all differ.
    pub fn board(&self) -> Option<Board> {
        let explored = &self.explored;
        if !self.is_reversible {
            return None;
        }
        // The blank of a pattern is the cell that its moves fill.
        let blanks = explored.transitions.iter().map(|all| Some(all.first()?.carried.first()?[1]));
        let blanks = blanks.collect::<Option<Vec<_>>>()?;
        let value = explored.patterns[0][blanks[0]]?;
        let slides =
            explored.all().all(|(source, each)| each.carried == [[blanks[each.target], blanks[source]]]);
        let has_one_blank = explored.patterns.iter().enumerate().all(|(own, pattern)| {
            blanks
                .iter()
                .enumerate()
                .all(|(place, &cell)| pattern[cell] == Some(value).filter(|_| place == own))
        });
        let on_board =
            |pieces: &[(usize, i32)]| pieces.iter().filter(|piece| piece.0 == self.orbits[blanks[0]]).count();
        if !slides || !has_one_blank || on_board(&self.kinds) != on_board(&self.stock) {
            return None;
        }
        let packed = |pattern: &Vec<Option<i32>>| {
            let mut words = vec![0; self.start.len()];
            for (field, value) in self.fields.iter().zip(pattern) {
                words[field.word] = field.set(words[field.word], value.unwrap_or(field.least));
            }
            words
        };
        // The places are in the order of their cells, which does not depend on the start.
        let mut order: Vec<_> = (0..blanks.len()).collect();
        order.sort_unstable_by_key(|&pattern| blanks[pattern]);
        let place = |pattern: usize| order.partition_point(|&other| blanks[other] < blanks[pattern]);
        let exits = |&pattern: &usize| {
            explored.transitions[pattern].iter().map(|each| (each.id, place(each.target))).collect()
        };
        Some(Board {
            fields: order.iter().map(|&pattern| self.fields[blanks[pattern]]).collect(),
            blank: value.abs_diff(self.fields[blanks[0]].least).into(),
            exits: order.iter().map(exits).collect(),
            patterns: order.iter().map(|&pattern| packed(&explored.patterns[pattern])).collect(),
        })
    }
}
