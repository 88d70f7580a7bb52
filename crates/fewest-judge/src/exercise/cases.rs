//! Draws random cases within a problem file's limits, and varies them.

use fewest::grid::Cell;
use fewest_puzzles::text::message;
use fewest_puzzles::{Error, Result};
use fewest_rules::exercise::{AllowedValues, Array, Case, Exercise, InputForm};

use crate::dice::{Dice, MAX_SIZE};
use crate::problems::terrain;

/// A part is drawn again this often if it misses its `require`, and then the whole case, a little larger.
const MOST_REDRAWS: usize = 40;
const MOST_CASES_TRIED: u32 = 60;
const SIZE_STEP: u32 = 5;
/// In how many cases of a hundred a number lies at an end of its range, or repeats an earlier one.
const AT_AN_END: u32 = 20;
const REPEATED: u32 = 8;
/// `terrain` has this many shapes; the last is the common one, and the second is one long corridor.
const TERRAINS: u32 = 6;
const CORRIDOR: u32 = 1;

pub(super) struct Drawer<'a, 'f> {
    pub exercise: &'a Exercise,
    pub form: &'a InputForm<'f>,
    pub dice: &'a mut Dice,
    /// Whether sizes are the largest that the dice allow, and other numbers lie at the ends of their ranges.
    pub is_extreme: bool,
}

impl Drawer<'_, '_> {
    pub fn case(&mut self) -> Result<Case> {
        let size = self.dice.size;
        for _ in 0..MOST_CASES_TRIED {
            if let Some(case) = self.complete(Vec::new(), &[])? {
                self.dice.size = size;
                return Ok(case);
            }
            self.dice.size = MAX_SIZE.min(self.dice.size + SIZE_STEP);
        }
        Err(Error::new(message!("judge-no-case-found")).help(message!("judge-put-into-range")))
    }

    /// The case with one part changed a little. A number may become one of the `hints`.
    pub fn varied(&mut self, case: &Case, hints: &[i32]) -> Result<Option<Case>> {
        let index = self.below(case.len());
        let allowed = self.form.allowed(&case[..index])?;
        let mut part = case[index].clone();
        let outline = &self.exercise.parts[index];
        if outline.is_map {
            self.repaint(&mut part);
        } else if part.size.is_empty() && !outline.is_a_limit && self.dice.percent(50) {
            let numbers: Vec<_> = numbers_of(case).chain(hints.iter().copied()).collect();
            part.numbers[0] = self.dice.pick(&numbers);
        } else if let Some(fresh) =
            self.part(&case[..index], &allowed).filter(|fresh| !fresh.numbers.is_empty())
        {
            let item = self.below(fresh.numbers.len());
            part.numbers[item] = fresh.numbers[item];
        }
        let kept = [&case[..index], &[part], &case[index + 1..]].concat();
        self.complete(case[..index].to_vec(), &kept)
    }

    /// Adds the remaining parts: those of `kept` where they are allowed, and else new ones.
    fn complete(&mut self, mut case: Case, kept: &[Array]) -> Result<Option<Case>> {
        'parts: for index in case.len()..self.exercise.parts.len() {
            let allowed @ AllowedValues { range: [low, high], .. } = self.form.allowed(&case)?;
            let fits = |part: &&Array| {
                part.size == allowed.size && part.numbers.iter().all(|number| (low..=high).contains(number))
            };
            let mut kept = kept.get(index).filter(fits).cloned();
            for _ in 0..MOST_REDRAWS {
                let Some(part) = kept.take().or_else(|| self.part(&case, &allowed)) else { break };
                case.push(part);
                if self.form.meets_requirement(&case)? {
                    continue 'parts;
                }
                case.pop();
                self.is_extreme = false;
            }
            return Ok(None);
        }
        Ok(Some(case))
    }

    fn below(&mut self, count: usize) -> usize {
        self.dice.between(0, count as u32 - 1) as usize
    }

    /// `None` if nothing is allowed.
    fn part(
        &mut self,
        earlier: &[Array],
        AllowedValues { range: [low, high], size }: &AllowedValues,
    ) -> Option<Array> {
        let outline = &self.exercise.parts[earlier.len()];
        let span = (low <= high).then(|| high.abs_diff(*low))?;
        let count = size.iter().product();
        let numbers = if outline.is_map {
            self.map(size)?
        } else if size.is_empty() {
            let repeated = numbers_of(earlier).filter(|number| (low..=high).contains(&number)).last();
            let repeated =
                repeated.filter(|_| !outline.is_a_limit && !self.is_extreme && self.dice.percent(REPEATED));
            vec![repeated.unwrap_or_else(|| low.wrapping_add_unsigned(self.number(earlier.len(), span)))]
        } else {
            // Small items make long ways.
            let top = self.dice.pick(&[span, span / 2, span.min(3), span.isqrt()]);
            (0..count).map(|_| low.wrapping_add_unsigned(self.dice.between(0, top))).collect()
        };
        Some(Array { numbers, size: size.clone() })
    }

    /// How far above the least of its range a number is.
    fn number(&mut self, index: usize, span: u32) -> u32 {
        let outline = &self.exercise.parts[index];
        let top = if outline.is_dependent { span } else { self.dice.scaled(0, span) };
        if outline.is_a_limit && !outline.is_dependent {
            // The least size, such as a single row, is a case of its own.
            return if !self.is_extreme && self.dice.percent(AT_AN_END / 2) { 0 } else { top };
        }
        if self.is_extreme || self.dice.percent(AT_AN_END) {
            self.dice.pick(&[0, top])
        } else {
            self.dice.between(0, top)
        }
    }

    /// The first of the legend's other marks serves as walls.
    fn map(&mut self, size: &[usize]) -> Option<Vec<i32>> {
        let marks = &self.exercise.marks;
        let count: usize = size.iter().product();
        let &[.., rows, cols] = size else { return None };
        if count < marks.once.len().max(1) {
            return None;
        }
        let shape = if self.is_extreme {
            self.dice.between(0, CORRIDOR)
        } else {
            self.dice.pick(&[0, 1, 2, TERRAINS - 1, TERRAINS - 1, TERRAINS - 1])
        };
        let mut cells = Vec::new();
        while cells.len() < count {
            let floor = terrain(shape, (rows as u32, cols as u32), false, self.dice);
            let is_wall = |cell: usize| {
                floor.get(Cell { row: (cell / cols) as u32, col: (cell % cols) as u32 }) == b'#'
            };
            cells.extend((0..rows * cols).map(|cell| {
                marks.others.first().filter(|_| is_wall(cell)).map_or(marks.blank, |&wall| wall)
            }));
        }
        // Few kinds of things at a time meet each other often, as a key must meet its door.
        if let [_, things @ ..] = &marks.others[..]
            && !things.is_empty()
        {
            let every = self.dice.between(1, things.len() as u32) as usize;
            let kinds: Vec<_> = things.iter().copied().skip(self.below(every)).step_by(every).collect();
            let density = self.dice.between(0, 30);
            for cell in cells.iter_mut().filter(|cell| **cell == marks.blank) {
                if self.dice.percent(density) {
                    *cell = self.dice.pick(&kinds);
                }
            }
        }
        let mut places = self.dice.shuffled((1..count.max(2) - 1).collect());
        let ends = self.dice.shuffled(vec![0, count - 1]);
        for end in ends.into_iter().take(count) {
            places.insert(if self.is_extreme { 0 } else { self.below(places.len() + 1) }, end);
        }
        places.into_iter().zip(&marks.once).for_each(|(place, &mark)| cells[place] = mark);
        Some(cells)
    }

    /// Moves a mark, or paints a few cells anew.
    fn repaint(&mut self, map: &mut Array) {
        let marks = &self.exercise.marks;
        let cells = &mut map.numbers;
        if !marks.once.is_empty() && self.dice.percent(50) {
            let mark = self.dice.pick(&marks.once);
            let (from, to) =
                (cells.iter().position(|&cell| cell == mark).unwrap_or(0), self.below(cells.len()));
            return cells.swap(from, to);
        }
        let paint = if marks.others.is_empty() {
            marks.blank
        } else {
            self.dice.pick(&[marks.blank, marks.others[0]])
        };
        for _ in 0..=cells.len().isqrt() / 2 {
            let cell = self.below(cells.len());
            if !marks.once.contains(&cells[cell]) {
                cells[cell] = paint;
            }
        }
    }
}

/// The parts that are single numbers.
pub(super) fn numbers_of(case: &[Array]) -> impl Iterator<Item = i32> {
    case.iter().filter(|part| part.size.is_empty()).map(|part| part.numbers[0])
}
