//! Sokoban's moves, forwards and backwards, in both metrics.

use fewest::{Packing, Puzzle, Undo};

use super::cells::Squares;
use super::level::Level;
use super::position::Position;
use super::room::Room;
use crate::row::{Row, pack_numbers, unpack_number};
use crate::text::{Message, message};

pub(super) const DIRECTIONS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SokobanMetric {
    /// A move's number is four times its box's cell, plus its direction.
    Push,
    /// A move's number is twice its direction, plus one if it pushes.
    Step,
}

pub(super) struct Sokoban<R> {
    pub title: Message,
    pub level: Level,
    pub room: Room<R>,
    pub metric: SokobanMetric,
}

impl<R: Row<Item = u64>> Sokoban<R> {
    /// That of a level with the same backdrop.
    pub fn position_of(&self, level: &Level) -> Position<R> {
        let numbering = self.room.numbering;
        let boxes = Squares::of(numbering.cells, level.boxes.iter().map(|&square| numbering.cell(square)));
        self.position(boxes, numbering.cell(level.player))
    }

    #[inline]
    fn position(&self, boxes: Squares<R>, player: usize) -> Position<R> {
        match self.metric {
            SokobanMetric::Step => Position { boxes, anchor: player as u16, player: player as u16 },
            SokobanMetric::Push => self.after_walks(boxes.only(player), boxes, player),
        }
    }

    /// The player can walk to all of `known`.
    #[inline]
    fn after_walks(&self, known: Squares<R>, boxes: Squares<R>, player: usize) -> Position<R> {
        let anchor = self.room.reach(known, &boxes).iter().next().expect("the player is somewhere");
        Position { boxes, anchor: anchor as u16, player: player as u16 }
    }

    #[inline]
    fn reach(&self, position: &Position<R>) -> Squares<R> {
        let [anchor, player] =
            [position.anchor, position.player].map(|cell| position.boxes.only(cell.into()));
        self.room.reach(&anchor | &player, &position.boxes)
    }

    /// After the box `from` a cell has gone `to` another. The player had this `reach` before.
    #[inline]
    fn shoved(
        &self,
        boxes: &Squares<R>,
        [from, to]: [usize; 2],
        player: usize,
        reach: &Squares<R>,
    ) -> Position<R> {
        let boxes = boxes.toggled(from).toggled(to);
        // Unless the box has come into the player's area, none of that is lost.
        let known = if reach.has(to) { boxes.only(player) } else { reach | &boxes.only(player) };
        self.after_walks(known, boxes, player)
    }

    #[inline]
    fn pushes(&self, position: &Position<R>, mut visit: impl FnMut(u32, Position<R>)) {
        let (reach, open) = (self.reach(position), &self.room.floor - &position.boxes);
        for cell in position.boxes.iter() {
            for (direction, step) in self.room.steps.into_iter().enumerate() {
                let beyond = cell.wrapping_add_signed(step);
                if reach.has(cell.wrapping_add_signed(-step)) && open.has(beyond) {
                    let id = (cell * DIRECTIONS + direction) as u32;
                    visit(id, self.shoved(&position.boxes, [cell, beyond], cell, &reach));
                }
            }
        }
    }

    #[inline]
    fn pulls(&self, position: &Position<R>, mut visit: impl FnMut(Position<R>)) {
        let reach = self.reach(position);
        for cell in position.boxes.iter() {
            for step in self.room.steps {
                let [near, far] = [step, 2 * step].map(|steps| cell.wrapping_add_signed(steps));
                if reach.has(near) && reach.has(far) {
                    visit(self.shoved(&position.boxes, [cell, near], far, &reach));
                }
            }
        }
    }

    /// The boxes after the player has stepped onto a cell, and whether one has moved. `None` if it cannot.
    #[inline]
    pub fn step_onto(&self, cell: usize, step: isize, boxes: &Squares<R>) -> Option<(Squares<R>, bool)> {
        if !boxes.has(cell) {
            return self.room.floor.has(cell).then(|| (boxes.clone(), false));
        }
        let beyond = cell.wrapping_add_signed(step);
        (self.room.floor.has(beyond) && !boxes.has(beyond))
            .then(|| (boxes.toggled(cell).toggled(beyond), true))
    }

    #[inline]
    fn steps(&self, position: &Position<R>, mut visit: impl FnMut(u32, Position<R>)) {
        for (direction, step) in (0..).zip(self.room.steps) {
            let cell = usize::from(position.player).wrapping_add_signed(step);
            if let Some((boxes, has_pushed)) = self.step_onto(cell, step, &position.boxes) {
                visit(
                    2 * direction + u32::from(has_pushed),
                    Position { boxes, anchor: cell as u16, player: cell as u16 },
                );
            }
        }
    }

    #[inline]
    fn steps_back(&self, Position { boxes, player, .. }: &Position<R>, mut visit: impl FnMut(Position<R>)) {
        let player = usize::from(*player);
        for step in self.room.steps {
            let [behind, ahead] = [-step, step].map(|step| player.wrapping_add_signed(step));
            if self.room.floor.has(behind) && !boxes.has(behind) {
                let before = |boxes| Position { boxes, anchor: behind as u16, player: behind as u16 };
                visit(before(boxes.clone()));
                if boxes.has(ahead) {
                    visit(before(boxes.toggled(ahead).toggled(player)));
                }
            }
        }
    }

    /// A box or a target that lies outside the player's walls, and so stays as it is.
    fn stranded(&self) -> Option<(usize, usize)> {
        let rows = (0..).zip(&self.level.backdrop);
        let squares =
            rows.flat_map(|(row, line)| (0..).zip(line).map(move |(col, &symbol)| ((row, col), symbol)));
        let unfinished = squares.filter(|&(_, symbol)| matches!(symbol, '$' | '.')).map(|(square, _)| square);
        unfinished.into_iter().find(|square| self.level.floor.binary_search(square).is_err())
    }

    pub(super) fn why_lost(&self, start: &Position<R>) -> Option<Message> {
        if let Some((row, col)) = self.stranded() {
            return Some(message!("unsolvable-walled-off", row = row + 1, col = col + 1));
        }
        let (row, col) = self.room.numbering.square(self.room.lost(&start.boxes).iter().next()?);
        Some(message!("unsolvable-lost-box", row = row + 1, col = col + 1))
    }
}

impl<R: Row<Item = u64>> Puzzle for Sokoban<R> {
    type State = Position<R>;
    type Move = u32;

    fn starts(&self) -> Vec<Position<R>> {
        vec![self.position_of(&self.level)]
    }

    #[inline]
    fn moves(&self, position: &Position<R>, visit: impl FnMut(u32, Position<R>)) {
        match self.metric {
            SokobanMetric::Push => self.pushes(position, visit),
            SokobanMetric::Step => self.steps(position, visit),
        }
    }

    #[inline]
    fn is_goal(&self, position: &Position<R>) -> bool {
        position.boxes == self.room.targets && self.stranded().is_none()
    }

    fn goals(&self) -> Option<Vec<Position<R>>> {
        let targets = &self.room.targets;
        let mut unplaced = &self.room.floor - targets;
        let mut goals = Vec::new();
        while let Some(cell) = { unplaced.iter().next() } {
            let goal = self.position(targets.clone(), cell);
            unplaced = match self.metric {
                SokobanMetric::Push => &unplaced - &self.reach(&goal),
                SokobanMetric::Step => unplaced.toggled(cell),
            };
            goals.push(goal);
        }
        self.stranded().is_none().then_some(goals)
    }

    fn undo(&self) -> Undo {
        Undo::ByPredecessors
    }

    #[inline]
    fn predecessors(&self, position: &Position<R>, visit: impl FnMut(Position<R>)) {
        match self.metric {
            SokobanMetric::Push => self.pulls(position, visit),
            SokobanMetric::Step => self.steps_back(position, visit),
        }
    }

    fn obstacle(&self, start: &Position<R>) -> Option<String> {
        self.why_lost(start).as_ref().map(Message::to_string)
    }

    #[inline]
    fn is_dead_end(&self, position: &Position<R>) -> bool {
        !self.room.lost(&position.boxes).is_empty()
    }

    #[inline]
    fn lower_bound(&self, position: &Position<R>) -> Option<u32> {
        Some(match self.metric {
            SokobanMetric::Push => self.room.pushes_to_own(&position.boxes),
            // Most steps move no box, so a matching for each would cost more than it saves.
            SokobanMetric::Step => self.room.pushes_to_nearest(&position.boxes),
        })
    }

    fn packing(&self) -> Option<&dyn Packing<Position<R>>> {
        Some(self)
    }
}

const ANCHOR_BYTES: usize = size_of::<u16>();

impl<R: Row<Item = u64>> Packing<Position<R>> for Sokoban<R> {
    fn width(&self) -> usize {
        ANCHOR_BYTES * (self.level.boxes.len() + 1)
    }

    fn pack(&self, position: &Position<R>, bytes: &mut [u8]) {
        pack_numbers(
            position.boxes.iter().map(|cell| cell as u16).chain([position.anchor]),
            ANCHOR_BYTES,
            bytes,
        );
    }

    fn unpack(&self, bytes: &[u8]) -> Position<R> {
        let cell = |index: usize| unpack_number(bytes, ANCHOR_BYTES, index) as usize;
        let anchor = cell(self.level.boxes.len()) as u16;
        let boxes = Squares::of(self.room.numbering.cells, (0..self.level.boxes.len()).map(cell));
        Position { boxes, anchor, player: anchor }
    }
}
