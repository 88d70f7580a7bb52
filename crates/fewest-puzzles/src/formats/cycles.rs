//! Cycle notation: `(1,2,3)(4,5)` sends 1 to 2, 2 to 3 and 3 to 1.

use crate::text::{Span, integer, message, quoted};
use crate::{Error, Result};

/// A slot from 0, and the twist that a piece gains on arriving there.
pub(crate) type Stop = (usize, u8);

/// Reads disjoint cycles on `1..=slots`. `3+1` is a twist on arriving in slot 3.
pub(crate) fn read(text: Span<'_>, slots: usize, orientations: u8) -> Result<Vec<Vec<Stop>>> {
    let (mut rest, mut cycles, mut is_used) = (text.trim(), Vec::new(), vec![false; slots]);
    while !rest.is_empty() {
        let inside = rest
            .strip_prefix("(")
            .and_then(|rest| rest.split_once(")"))
            .filter(|(inside, _)| !inside.contains('('));
        let Some((inside, after)) = inside else {
            let error = Error::at(rest, message!("permutation-expected-cycle", found = quoted(rest)));
            return Err(error.help(message!("permutation-cycles-in-brackets")));
        };
        let stop = |word: Span<'_>| {
            let (slot, twist) = split_twist(word, orientations)?;
            let slot = integer(slot, &message!("permutation-a-slot"), 1..=slots)? - 1;
            if std::mem::replace(&mut is_used[slot], true) {
                let error = Error::at(word, message!("permutation-slot-twice", slot = slot + 1));
                return Err(error.help(message!("permutation-one-cycle-per-slot")));
            }
            Ok((slot, twist))
        };
        cycles.push(inside.words().map(stop).collect::<Result<_>>()?);
        rest = after.trim_start();
    }
    Ok(cycles)
}

pub(crate) fn transform(cycles: &[Vec<Stop>], slots: usize) -> crate::families::permutation::Transform {
    let mut transform = crate::families::permutation::Transform::identity(slots);
    for cycle in cycles {
        transform.add_cycle(&cycle.iter().map(|&(slot, _)| slot).collect::<Vec<_>>());
        for &(slot, twist) in cycle {
            transform.twists[slot] = twist;
        }
    }
    transform
}

/// `a+1` is `a` with one twist.
pub(crate) fn split_twist(word: Span<'_>, orientations: u8) -> Result<(Span<'_>, u8)> {
    let Some((name, twist)) = word.split_once("+") else { return Ok((word, 0)) };
    match integer(twist, &message!("permutation-a-twist"), 0..=orientations - 1) {
        Ok(twist) => Ok((name, twist)),
        Err(error) if orientations == 1 => Err(error.help(message!("permutation-pieces-cannot-turn"))),
        Err(error) => Err(error),
    }
}
