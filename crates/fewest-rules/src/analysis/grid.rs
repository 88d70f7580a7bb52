//! Sees that one place steps to its neighbours over a fixed map, by trying every move on every cell.

use fewest::grid::{Cell, Grid, Step};

use crate::Rules;
use crate::model::Move;
use crate::program::{BitField, Output, Program};

/// As many as the largest map has.
const MOST_CELLS: f64 = crate::map::MOST_CELLS as f64;

/// A state of two numbers, as a cell of a grid.
pub struct Walk {
    /// It has the same starts, steps and goals.
    pub grid: Grid,
    row: BitField,
    col: BitField,
}

impl Walk {
    pub(super) fn find(rules: &Rules) -> Option<Self> {
        let [row, col] = rules.variables.fields[..] else { return None };
        if rules.size() > MOST_CELLS || rules.has_interchangeable_things() {
            return None;
        }
        let steps =
            rules.model().moves.iter().map(|each| step_of(each, rules)).collect::<Option<Vec<_>>>()?;
        let [rows, cols] = [0, 1].map(|cell| {
            let [least, greatest] = rules.model().cells.ranges[cell];
            greatest.abs_diff(least) + 1
        });
        let mut walk = Self { grid: Grid::new(rows, cols), row, col };
        walk.grid.diagonal = steps.iter().any(|step| !walk.grid.steps().contains(step));
        if !walk.grid.steps().iter().all(|step| steps.contains(step)) {
            return None;
        }
        for start in rules.starts() {
            let cell = walk.cell(start);
            walk.grid.starts.insert(cell);
            walk.grid.open.insert(cell);
        }
        let legal = walk.try_every_cell(rules, &steps);
        let fits = |cuts_corners: &bool| {
            walk.grid.cuts_corners = *cuts_corners;
            walk.grid.open.iter().all(|cell| walk.steps_from(cell) == legal[walk.index(cell)])
        };
        [true, false].into_iter().find(fits)?;
        Some(walk)
    }

    /// Marks the goals, and as open each cell that a move leads to. Gives the set of the steps from each cell.
    fn try_every_cell(&mut self, rules: &Rules, steps: &[Step]) -> Vec<u8> {
        let model = rules.model();
        let mut graph = model.graph.clone();
        let mut conditions: Vec<_> =
            model.moves.iter().map(|each| graph.negation(each.change.fault)).collect();
        conditions.push(model.goal);
        let outputs: Vec<_> =
            conditions.into_iter().map(|id| Output { conditions: vec![id], values: Vec::new() }).collect();
        let program = Program::new(&graph, &rules.variables.fields, &outputs);
        let (rows, cols) = (self.grid.open.rows(), self.grid.open.cols());
        let mut legal = vec![0; rows as usize * cols as usize];
        for (row, legal) in (0..).zip(legal.chunks_mut(cols as usize)) {
            let states: Vec<_> = (0..cols).map(|col| self.state(Cell { row, col })).collect();
            let mut states = states.iter().map(|state| &state[..]);
            let mut machine = program.machine();
            while machine.load(&mut states, usize::MAX) {
                machine.run(&mut |output, results| {
                    for col in results.lanes.iter().map(|&lane| results.first + lane as usize) {
                        let cell = Cell { row, col: col as u32 };
                        let Some(&step) = steps.get(output) else {
                            self.grid.goals.insert(cell);
                            continue;
                        };
                        legal[col] |= 1 << step as u8;
                        self.grid.open.insert(step.from(cell));
                    }
                });
            }
        }
        legal
    }

    /// The set of those that the grid allows.
    fn steps_from(&self, cell: Cell) -> u8 {
        let allowed = self.grid.steps().iter().filter(|&&step| self.grid.after(cell, step).is_some());
        allowed.fold(0, |set, &step| set | 1 << step as u8)
    }

    fn index(&self, Cell { row, col }: Cell) -> usize {
        row as usize * self.grid.open.cols() as usize + col as usize
    }

    pub(super) fn covers(&self, state: &[u64]) -> bool {
        self.grid.open.contains(self.cell(state))
    }

    /// The cell that a state stands for.
    #[inline]
    pub fn cell(&self, state: &[u64]) -> Cell {
        Cell { row: self.row.raw(state) as u32, col: self.col.raw(state) as u32 }
    }

    /// The inverse of that.
    #[inline]
    pub fn state(&self, cell: Cell) -> [u64; 1] {
        [u64::from(cell.row) << self.row.shift | u64::from(cell.col) << self.col.shift]
    }
}

/// The step that a move is wherever it is legal, if it is one.
fn step_of(each: &Move, rules: &Rules) -> Option<Step> {
    let model = rules.model();
    let middle = Cell { row: 1, col: 1 };
    let mut place = [middle.row, middle.col];
    for &(cell, id) in &each.change.writes {
        let (base, offset) = model.graph.offset(id);
        place[cell] = place[cell].checked_add_signed(offset).filter(|_| base == model.cells.nodes[cell])?;
    }
    Step::ALL.into_iter().find(|step| step.from(middle) == Cell { row: place[0], col: place[1] })
}
