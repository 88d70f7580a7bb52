//! The floor of a level, and what follows from its shape alone.

use super::cells::Squares;
use super::level::{Level, Square};
use super::matching::{MOST_MATCHED, cheapest_matching};
use crate::row::Row;

/// The pushes from a cell to a target that it cannot reach. Any number is a lower bound for that.
const OUT_OF_REACH: u16 = 20_000;

/// Numbers the squares of the rectangle around the floor. A spare column keeps the rows apart.
#[derive(Clone, Copy)]
pub(super) struct SquareNumbering {
    corner: Square,
    stride: usize,
    pub cells: usize,
}

impl SquareNumbering {
    pub fn of(level: &Level) -> Self {
        let cols = || level.floor.iter().map(|&(_, col)| col);
        let corner = (level.floor[0].0, cols().min().unwrap_or(0));
        let stride = cols().max().unwrap_or(0) - corner.1 + 2;
        let rows = level.floor[level.floor.len() - 1].0 - corner.0 + 1;
        Self { corner, stride, cells: rows * stride - 1 }
    }

    pub fn cell(self, (row, col): Square) -> usize {
        (row - self.corner.0) * self.stride + col - self.corner.1
    }

    pub fn square(self, cell: usize) -> Square {
        (self.corner.0 + cell / self.stride, self.corner.1 + cell % self.stride)
    }
}

pub(super) struct Room<R> {
    pub numbering: SquareNumbering,
    /// What a step left, up, right and down adds to a cell.
    pub steps: [isize; 4],
    pub floor: Squares<R>,
    pub targets: Squares<R>,
    /// From which a lone box can be pushed to a target.
    live: Squares<R>,
    /// For each axis, the cells from which a box can be pushed along it to a live cell.
    slides: [Squares<R>; 2],
    /// By cell, the pushes that take a lone box to the nearest target.
    to_nearest: Vec<u16>,
    /// The same by cell and then target, unless those are too many to match.
    to_each: Vec<u16>,
}

impl<R: Row<Item = u64>> Room<R> {
    pub fn new(level: &Level) -> Self {
        let numbering = SquareNumbering::of(level);
        let cells = |squares: &mut dyn Iterator<Item = &Square>| {
            Squares::of(numbering.cells, squares.map(|&square| numbering.cell(square)))
        };
        let floor = cells(&mut level.floor.iter());
        let targets = cells(&mut level.floor.iter().filter(|&&(row, col)| level.backdrop[row][col] == '.'));
        let stride = numbering.stride as isize;
        let steps = [-1, -stride, 1, stride];

        let pushes_to = |targets: Squares<R>| pushes_to(targets, &floor, steps, numbering.cells);
        let to_nearest = pushes_to(targets.clone());
        let live = Squares::of(numbering.cells, floor.iter().filter(|&cell| to_nearest[cell] < OUT_OF_REACH));
        let slides = [1, stride].map(|step| {
            let can_push = |step: isize| &floor.shifted(step) & &live.shifted(-step);
            &can_push(step) | &can_push(-step)
        });
        let mut to_each = Vec::new();
        if targets.iter().count() <= MOST_MATCHED {
            let by_target: Vec<_> = targets.iter().map(|target| pushes_to(targets.only(target))).collect();
            to_each.extend(
                (0..numbering.cells).flat_map(|cell| by_target.iter().map(move |pushes| pushes[cell])),
            );
        }
        Self { numbering, steps, floor, targets, live, slides, to_nearest, to_each }
    }

    /// The cells that the player can walk to from `seeds`.
    #[inline]
    pub fn reach(&self, seeds: Squares<R>, boxes: &Squares<R>) -> Squares<R> {
        seeds.flooded(&(&self.floor - boxes), self.numbering.stride as isize)
    }

    /// The boxes that are not on a target and can never get to one, as far as a glance shows.
    #[inline]
    pub fn lost(&self, boxes: &Squares<R>) -> Squares<R> {
        let astray = boxes - &self.live;
        if !astray.is_empty() {
            return astray;
        }
        // Of boxes that all block each other, none can be the first to move.
        let mut frozen = boxes.clone();
        loop {
            let can_slide = |axis: usize, step: isize| {
                &(&self.slides[axis] - &frozen.shifted(step)) - &frozen.shifted(-step)
            };
            let loose = &frozen & &(&can_slide(0, 1) | &can_slide(1, self.numbering.stride as isize));
            frozen = &frozen - &loose;
            let lost = &frozen - &self.targets;
            if loose.is_empty() || lost.is_empty() {
                return lost;
            }
        }
    }

    /// The pushes if each box were alone, and went to its nearest target.
    #[inline]
    pub fn pushes_to_nearest(&self, boxes: &Squares<R>) -> u32 {
        boxes.iter().map(|cell| u32::from(self.to_nearest[cell])).sum()
    }

    /// The pushes if each box were alone, and went to a target of its own.
    pub fn pushes_to_own(&self, boxes: &Squares<R>) -> u32 {
        let targets = self.to_each.len() / self.numbering.cells;
        let mut costs = [&[][..]; MOST_MATCHED];
        let mut count = 0;
        for (costs, cell) in costs.iter_mut().zip(boxes.iter()) {
            *costs = &self.to_each[cell * targets..][..targets];
            count += 1;
        }
        if count == targets { cheapest_matching(&costs[..count]) } else { self.pushes_to_nearest(boxes) }
    }
}

/// By cell, the pushes that take a lone box to one of `targets`, if the player could jump over it.
fn pushes_to<R: Row<Item = u64>>(
    targets: Squares<R>,
    floor: &Squares<R>,
    steps: [isize; 4],
    cells: usize,
) -> Vec<u16> {
    let mut pushes = vec![OUT_OF_REACH; cells];
    let mut reached = targets;
    for distance in 0.. {
        for cell in reached.iter() {
            pushes[cell] = pushes[cell].min(distance);
        }
        let pushed_from = |&step: &isize| &(&reached.shifted(-step) & floor) & &floor.shifted(step);
        let wider = steps.iter().map(pushed_from).fold(reached.clone(), |all, more| &all | &more);
        if wider == reached {
            break;
        }
        reached = wider;
    }
    pushes
}
