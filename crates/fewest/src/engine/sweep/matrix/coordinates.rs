//! Tells where any state's bit is, for those who keep the chunks as a table.
//!
//! The colours in a state's *pattern slots* pick a listed pattern and a *frame*: a symmetry that takes
//! the state to that pattern. There, the colours at some *sources* pick its row, and others its column.

use super::cosets::inverse_bytes;
use super::layout::MatrixLayout;
use super::point_map::PointMap;
use super::split::ROWS;
use super::transpose::TILE;

impl MatrixLayout {
    pub fn pattern_slots(&self) -> &[u8] {
        &self.cosets.keys.slots
    }

    /// What a pattern sees of a colour.
    pub fn look(&self, colour: u8) -> u8 {
        self.cosets.looks[colour as usize]
    }

    /// Each frame takes a state to `colours[state[points[i]]]`, and is given as `[points, colours]`.
    pub fn frames(&self) -> impl Iterator<Item = [[u8; 256]; 2]> {
        let puzzle = &self.analysis.puzzle;
        self.cosets.views.iter().map(|view| {
            [
                inverse_bytes(&view.points[..puzzle.start.len()]),
                inverse_bytes(&view.colours[..puzzle.colours()]),
            ]
        })
    }

    pub fn listed_patterns(&self) -> usize {
        self.cosets.len()
    }

    /// The bits of one pattern's chunks.
    pub fn pattern_bits(&self) -> u64 {
        self.blocks as u64 * self.chunk_bits()
    }

    fn chunk_bits(&self) -> u64 {
        self.chunk_bytes() as u64 * u64::from(u8::BITS)
    }

    /// Each pattern that a listed one stands for: what its slots look like, and its frame.
    pub fn images_of(&self, pattern: usize) -> impl Iterator<Item = (Vec<u8>, usize)> {
        let (start, route) = (&self.analysis.puzzle.start, self.cosets.route(pattern));
        self.cosets.distinct_images(pattern, start).into_iter().map(move |frame| {
            let view = &self.cosets.views[frame];
            let sources = view.points.as_slice().then(route);
            let colour = |&slot: &u8| start[sources.image(slot) as usize];
            let looks =
                self.pattern_slots().iter().map(|slot| self.look(view.colours[colour(slot) as usize]));
            (looks.collect(), frame)
        })
    }

    /// For the rows and for the columns.
    pub fn axis_sources(&self, pattern: usize) -> [Vec<u8>; 2] {
        let home = inverse_bytes(self.cosets.route(pattern));
        self.orbit.axes.each_ref().map(|axis| axis.slots().iter().map(|&slot| home[slot as usize]).collect())
    }

    /// Each row, or each column: its colours, and what it adds to the number of a bit in its pattern.
    pub fn axis_values(&self, number: usize) -> impl Iterator<Item = (Vec<u8>, u64)> {
        let axis = &self.orbit.axes[number];
        let (block_bits, value_bits) =
            if number == ROWS { (self.chunk_bits(), (self.matrix.words() * TILE) as u64) } else { (0, 1) };
        (0..).zip(&self.orbit.blocks[number]).flat_map(move |(block, values)| {
            (0..).zip(values).map(move |(index, &value)| {
                let colours = axis.slots().iter().map(|&slot| axis.value(value as usize)[slot as usize]);
                (colours.collect(), block * block_bits + index * value_bits)
            })
        })
    }
}
