//! The cells of a sliding puzzle, as a graph.

/// A set of cells is one word.
pub(crate) const MOST_CELLS: usize = u64::BITS as usize;

/// Tile 0 is the blank.
#[derive(Clone)]
pub(crate) struct Floor {
    /// For each cell, the set of those next to it.
    pub neighbours: Vec<u64>,
    /// For each tile, its cell in the goal.
    pub homes: Vec<usize>,
    /// If the cells are those of a rectangle in reading order, how many are in a row.
    pub columns: Option<usize>,
}

/// The members of a set, in order.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl Floor {
    pub fn rectangle(columns: usize, homes: Vec<usize>) -> Self {
        let cells = homes.len();
        let steps =
            |a: usize, b: usize| (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns);
        let around =
            |cell| (0..cells).filter(|&other| steps(cell, other) == 1).fold(0, |set, other| set | 1 << other);
        Self { neighbours: (0..cells).map(around).collect(), homes, columns: Some(columns) }
    }

    pub fn cells(&self) -> usize {
        self.homes.len()
    }

    /// The steps from one cell to each. All must be connected.
    pub fn distances(&self, from: usize) -> Vec<u8> {
        let mut distances = vec![0; self.cells()];
        let mut reached: u64 = 1 << from;
        let mut layer = reached;
        for distance in 1..self.cells() {
            layer = members(layer).fold(0, |next, cell| next | self.neighbours[cell]) & !reached;
            reached |= layer;
            members(layer).for_each(|cell| distances[cell] = distance as u8);
        }
        distances
    }

    /// The image of each cell, for each way to mirror or turn a rectangle onto itself. The first changes nothing.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let mut all = vec![(0..self.cells()).collect::<Vec<_>>()];
        let Some(cols) = self.columns else { return all };
        let rows = self.cells() / cols;
        let mut add_images = |mirror: &dyn Fn(usize, usize) -> usize| {
            let image =
                |known: &Vec<usize>| known.iter().map(|cell| mirror(cell / cols, cell % cols)).collect();
            let images: Vec<_> = all.iter().map(image).collect();
            all.extend(images);
        };
        if rows == cols {
            add_images(&|row, col| col * cols + row);
        }
        add_images(&|row, col| row * cols + cols - 1 - col);
        add_images(&|row, col| (rows - 1 - row) * cols + col);
        all
    }

    /// Whether every way back to a cell has an even number of steps.
    pub fn is_bipartite(&self) -> bool {
        let distances = self.distances(0);
        (0..self.cells())
            .all(|cell| members(self.neighbours[cell]).all(|next| distances[next] != distances[cell]))
    }

    /// If it is a rectangle however its cells are numbered: that, and the new number of each cell.
    pub fn as_rectangle(&self) -> Option<(Self, Vec<usize>)> {
        // The distances from the two corners of one side fix a cell's row and column.
        let is_corner = |&cell: &usize| self.neighbours[cell].count_ones() == 2;
        let from_blank = self.distances(self.homes[0]);
        let origin = (0..self.cells()).filter(is_corner).min_by_key(|&cell| from_blank[cell])?;
        let from_origin = self.distances(origin);
        (0..self.cells()).filter(is_corner).filter(|&corner| corner != origin).find_map(|corner| {
            let width = from_origin[corner] as usize;
            let columns = width + 1;
            let number = |(&near, far): (&u8, u8)| {
                let row = (near as usize + far as usize - width) / 2;
                row * columns + near as usize - row
            };
            let numbers: Vec<_> = from_origin.iter().zip(self.distances(corner)).map(number).collect();
            let mut sorted = numbers.clone();
            sorted.sort_unstable();
            if !self.cells().is_multiple_of(columns) || !sorted.into_iter().eq(0..self.cells()) {
                return None;
            }
            let rectangle = Self::rectangle(columns, self.homes.iter().map(|&home| numbers[home]).collect());
            let renumbered = |set| members(set).fold(0, |set, cell| set | 1 << numbers[cell]);
            let is_same =
                |cell: usize| renumbered(self.neighbours[cell]) == rectangle.neighbours[numbers[cell]];
            (0..self.cells()).all(is_same).then_some((rectangle, numbers))
        })
    }
}
