//! Cycle notation: `(1,2,3)(4,5)` sends 1 to 2, 2 to 3 and 3 to 1.

use crate::text::{integer, quoted, words};
use crate::{Error, Result};

/// A slot from 0, and the twist that a piece gains on arriving there.
pub(crate) type Stop = (usize, u8);

/// Reads disjoint cycles on `1..=slots`. `3+1` is a twist on arriving in slot 3.
pub(crate) fn read(text: &str, slots: usize, orientations: u8) -> Result<Vec<Vec<Stop>>> {
    let (mut rest, mut cycles, mut is_used) = (text.trim(), Vec::new(), vec![false; slots]);
    while !rest.is_empty() {
        let inside = rest
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .filter(|(inside, _)| !inside.contains('('));
        let Some((inside, after)) = inside else {
            let error = Error::at(rest, format!("expected a cycle, found {}", quoted(rest)));
            return Err(error.help("write cycles in brackets, as in `(1,2,3)(4,5)`"));
        };
        let stop = |word: &str| {
            let (slot, twist) = word.split_once('+').unwrap_or((word, "0"));
            let slot = integer(slot, "a slot", 1..=slots)? - 1;
            if std::mem::replace(&mut is_used[slot], true) {
                let error =
                    Error::at(word, format!("this move is no permutation: {} appears twice", slot + 1));
                return Err(error.help("write each slot in at most one cycle"));
            }
            Ok((slot, self::twist(twist, orientations)?))
        };
        cycles.push(words(inside).map(stop).collect::<Result<_>>()?);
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

pub(crate) fn twist(word: &str, orientations: u8) -> Result<u8> {
    integer(word, "a twist", 0..=orientations - 1).map_err(|error| match orientations {
        1 => error.help("these pieces cannot turn; a .toml file allows that with `orientations`"),
        _ => error,
    })
}
