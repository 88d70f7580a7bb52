//! Looks for the cases that break programs. One case of each input has an aim, and is varied until it meets that.

use fewest::Options;
use fewest_puzzles::Result;

use super::cases::Drawer;
use super::{ExerciseAnswer, ExerciseCase, FileProblem};
use crate::contest::GenerateAll;
use crate::dice::Dice;
use crate::scene::all_but;

/// Up to each size, how many cases are solved in the search for one.
const TRIES: [(u32, usize); 3] = [(40, 24), (70, 8), (u32::MAX, 3)];
const MET: i64 = i64::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sought {
    Anything,
    /// The start on the goal, or as near as can be.
    Nearest,
    Farthest,
    Impossible,
    /// Another answer without one of the moves.
    NeedsMove,
    /// A length that is just allowed, or just not.
    AtBound,
    /// The largest sizes, and the ends of the ranges.
    Extreme,
}

const AIMS: [Sought; 7] = [
    Sought::Anything,
    Sought::Nearest,
    Sought::Farthest,
    Sought::Impossible,
    Sought::NeedsMove,
    Sought::AtBound,
    Sought::Extreme,
];

impl GenerateAll for FileProblem {
    fn generate_all(&self, count: u32, dice: &mut Dice) -> Result<Vec<String>> {
        // Seeds in a row go through the aims, and each round of those takes the next move.
        let turn = dice.shape(u32::MAX) as usize;
        let aimed = dice.between(1, count);
        self.exercise.with_form(|form| {
            let mut drawer = Drawer { exercise: &self.exercise, form, dice, is_extreme: false };
            let mut texts = Vec::new();
            for number in 1..=count {
                let aim = if number == aimed { AIMS[turn % AIMS.len()] } else { Sought::Anything };
                drawer.is_extreme = aim == Sought::Extreme;
                let parts = match aim {
                    Sought::Anything | Sought::Extreme => drawer.case()?,
                    _ => self.seek(aim, turn / AIMS.len(), &mut drawer)?.parts,
                };
                texts.push(self.exercise.write(&parts));
            }
            Ok(texts)
        })
    }
}

impl FileProblem {
    fn seek(&self, aim: Sought, round: usize, drawer: &mut Drawer<'_, '_>) -> Result<ExerciseCase> {
        let tries = TRIES.iter().find(|&&(size, _)| drawer.dice.size <= size).map_or(1, |&(_, tries)| tries);
        let mut rated = |parts| -> Result<_> {
            let (case, answer) = self.trial(parts)?;
            let length = Self::length_without_bound(&case, &answer, aim);
            Ok((self.merit(aim, round, &case, &answer, length), case, length))
        };
        let (mut best_merit, mut best, mut best_length) = rated(drawer.case()?)?;
        for attempt in 1..tries {
            if best_merit == MET {
                break;
            }
            let hints =
                best_length.map_or(Vec::new(), |length| (length as i32 - 1..=length as i32 + 2).collect());
            let parts =
                if attempt % 3 == 0 { Some(drawer.case()?) } else { drawer.varied(&best.parts, &hints)? };
            if let Some(found) = parts.map(&mut rated).transpose()?.filter(|&(merit, ..)| merit >= best_merit)
            {
                (best_merit, best, best_length) = found;
            }
        }
        Ok(best)
    }

    fn length_without_bound(case: &ExerciseCase, answer: &ExerciseAnswer, aim: Sought) -> Option<usize> {
        let is_in_doubt =
            aim == Sought::AtBound && case.question.within.is_some() && case.question.axes.is_empty();
        let unbounded = || Some(case.puzzle.search().solve(None, &Options::default()).solved()?.moves.len());
        answer.length().or_else(|| is_in_doubt.then(unbounded).flatten())
    }

    fn merit(
        &self,
        aim: Sought,
        round: usize,
        case: &ExerciseCase,
        answer: &ExerciseAnswer,
        length: Option<usize>,
    ) -> i64 {
        let Some(length) = length.map(|length| length as i64) else {
            return if aim == Sought::Impossible { MET } else { i64::MIN };
        };
        let miss = match (aim, case.question.within.map(i64::from)) {
            (Sought::Nearest, _) => length,
            (Sought::Impossible, _) => i64::from(!answer.has_impossible()),
            (Sought::NeedsMove, _) => i64::from(!self.needs_move(round, case, answer)),
            (Sought::AtBound, Some(within)) => (length - within - (round % 2) as i64).abs(),
            _ => return length,
        };
        if miss == 0 { MET } else { -miss }
    }

    fn needs_move(&self, round: usize, case: &ExerciseCase, answer: &ExerciseAnswer) -> bool {
        let moves = case.puzzle.explain_moves();
        let Some(id) = round.checked_rem(moves.len()) else { return false };
        if matches!(answer, ExerciseAnswer::Way(Some((route, _))) if !route.moves.contains(&(id as u32))) {
            return false;
        }
        let narrowed = self.puzzle(&case.text, Some(&all_but(&moves[id].0, &case.puzzle)));
        let other = narrowed
            .ok()
            .and_then(|(puzzle, question)| self.answer(&question, &puzzle, &Options::default()).ok());
        match (answer, other) {
            (
                ExerciseAnswer::Table { distances, .. },
                Some(ExerciseAnswer::Table { distances: others, .. }),
            ) => *distances != others,
            (_, other) => other.is_none_or(|other| other.length() != answer.length()),
        }
    }
}
