//! Whether moves lead from one colouring to another, decided without a search.

use std::fmt;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::chain::Group;
use super::effort::{Effort, Spent};
use super::permutation::{Colour, Permutation, Point, identity, inverse, moved};
use super::regrouped::Regrouped;

/// Looking for an element takes about a nanosecond a step.
const MOST_STEPS: u64 = 1_000_000;

/// The colourings that some permutations can make from one.
///
/// Stickers that travel together count as one piece, so a cube that is written as six colours is known as
/// well as one whose pieces all have names.
///
/// ```
/// // Two turns of three places each.
/// let orbit = fewest::Orbit::new(&[vec![1, 2, 0, 3], vec![0, 2, 3, 1]], &[0, 1, 2, 3]);
/// assert_eq!(orbit.contains(&[1, 0, 3, 2]), Some(true));
/// assert_eq!(orbit.contains(&[1, 0, 2, 3]), Some(false));
/// ```
pub struct Orbit {
    written: Vec<Colour>,
    /// `None` if no move shows, or the pieces take too long to find.
    puzzle: Option<Regrouped>,
    /// The regrouped points, those of the rarest colours first. They leave the least choice.
    base: Permutation,
    /// That of the moves, on the points in the order of `base`.
    group: OnceLock<Option<Group>>,
    /// That of the moves and of all exchanges and turns that do not show.
    wider_group: OnceLock<Option<Group>>,
}

impl Orbit {
    /// Move `m` makes `new[i] = old[generators[m][i]]`.
    pub fn new(generators: &[Vec<u16>], colours: &[u16]) -> Self {
        let puzzle = Regrouped::new(generators, colours);
        let start = puzzle.as_ref().map_or(&[][..], |puzzle| &puzzle.start);
        let mut copies = vec![0; start.len()];
        for &colour in start {
            copies[colour as usize] += 1;
        }
        let mut base = identity(start.len());
        base.sort_by_key(|&point| copies[start[point as usize] as usize]);
        Self { written: colours.to_vec(), puzzle, base, group: OnceLock::new(), wider_group: OnceLock::new() }
    }

    /// Whether the moves can make these `colours`. `None` if that takes too long to tell, as it may where the
    /// group is very large or many pieces look alike.
    pub fn contains(&self, colours: &[u16]) -> Option<bool> {
        if colours == self.written {
            return Some(true);
        }
        let puzzle = self.puzzle.as_ref()?;
        let Some(state) = puzzle.state_of(colours) else { return Some(false) };
        let Some(matching) = matching(puzzle, &state) else { return Some(false) };
        let backtrack = Backtrack {
            group: self.group()?,
            wanted: moved(&puzzle.start, &self.base),
            colours: moved(&state, &self.base),
        };
        if let Ok(is_found) = backtrack.finds(0, &identity(state.len()), &mut Effort(MOST_STEPS)) {
            return Some(is_found);
        }
        // A law that no exchange of identical pieces breaks, such as that of the twists, can still be seen.
        let wider = self.wider_group.get_or_init(|| {
            Group::generate(state.len(), puzzle.generators.iter().cloned().chain(unseen_changes(puzzle)))
        });
        (!wider.as_ref()?.contains(&matching)).then_some(false)
    }

    /// How many colourings it has, if all its pieces can be told apart and its group is not too large.
    pub fn size(&self) -> Option<BigUint> {
        self.puzzle.as_ref().filter(|puzzle| puzzle.is_distinct())?;
        Some(self.group()?.order())
    }

    fn group(&self) -> Option<&Group> {
        let puzzle = self.puzzle.as_ref()?;
        let generate = || {
            let places = inverse(&self.base);
            let in_base_order = |generator: &Permutation| moved(&places, &moved(generator, &self.base));
            Group::generate(self.base.len(), puzzle.generators.iter().map(in_base_order))
        };
        self.group.get_or_init(generate).as_ref()
    }
}

impl fmt::Debug for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Orbit").field("colours", &self.written).finish_non_exhaustive()
    }
}

/// Looks for an element that turns `colours` into those `wanted`, point by point along the stabiliser chain.
struct Backtrack<'a> {
    group: &'a Group,
    wanted: Vec<Colour>,
    colours: Vec<Colour>,
}

impl Backtrack<'_> {
    /// `element` is right on the points before `point`.
    fn finds(&self, point: usize, element: &[Point], effort: &mut Effort) -> Result<bool, Spent> {
        let Some(&wanted) = self.wanted.get(point) else { return Ok(true) };
        effort.spend(element.len())?;
        for (place, coset) in self.group.cosets_of(point) {
            let fits = self.colours[element[place] as usize] == wanted;
            if fits && self.finds(point + 1, &moved(element, coset), effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Sets `permutation` to bring the piece that has the sticker `from` to the slot of the point `to`.
fn bring(puzzle: &Regrouped, from: usize, to: usize, permutation: &mut [Point]) {
    for (&source, &point) in puzzle.twins(from).iter().zip(puzzle.twins(to)) {
        permutation[point as usize] = source;
    }
}

/// A way to turn `state` into the start by moving whole pieces. `None` if it has other pieces.
fn matching(puzzle: &Regrouped, state: &[Colour]) -> Option<Permutation> {
    let mut matching = identity(state.len());
    let mut is_taken = vec![false; state.len()];
    for slot in puzzle.slots() {
        let from = (0..state.len()).find(|&point| !is_taken[point] && state[point] == puzzle.start[slot])?;
        puzzle.twins(from).iter().for_each(|&side| is_taken[side as usize] = true);
        bring(puzzle, from, slot, &mut matching);
    }
    Some(matching)
}

/// These generate all exchanges of identical pieces, and the turns of a piece whose sides look alike.
fn unseen_changes(puzzle: &Regrouped) -> impl Iterator<Item = Permutation> {
    let start = &puzzle.start;
    (0..start.len()).filter_map(move |point| {
        let first = start[..point].iter().position(|&colour| colour == start[point])?;
        let mut change = identity(start.len());
        bring(puzzle, first, point, &mut change);
        if !puzzle.twins(first).contains(&(point as Point)) {
            bring(puzzle, point, first, &mut change);
        }
        Some(change)
    })
}
