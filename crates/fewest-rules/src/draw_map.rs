//! A state drawn as its map.

use std::cmp::Reverse;

use crate::draw::face;
use crate::legend::Mark;
use crate::map::Map;
use crate::term::item_at;
use crate::variables::{Variable, Variables};
use fewest_text::look::{Face, Paint};

/// As in Sokoban.
const WALKER: char = '@';
const TARGET: char = '.';

fn mark_of(map: &Map, symbol: char) -> Option<&Mark> {
    map.legend.marks.iter().find(|mark| mark.symbol == symbol)
}

/// Whether `mark` stands for all that `other` does, and that is something.
fn includes(mark: &Mark, other: &Mark) -> bool {
    !other.values.is_empty() && other.values.iter().all(|value| mark.values.contains(value))
}

/// A dot is the floor, unless it stands for something that the walker is not always on.
fn target_mark(map: &Map) -> Option<&Mark> {
    let walker = mark_of(map, WALKER)?;
    mark_of(map, TARGET).filter(|target| !target.values.is_empty() && !includes(walker, target))
}

/// The cells that the map marks as targets, whatever stands on them.
pub(crate) fn targets(map: &Map) -> Vec<usize> {
    let Some(target) = target_mark(map) else { return Vec::new() };
    map.marks().enumerate().filter(|(_, mark)| includes(mark, target)).map(|(cell, _)| cell).collect()
}

/// The value that a variable has in each cell of a map; 0 where it is not.
fn spread(variable: &Variable, map: &Map, variables: &Variables, state: &[u64]) -> Vec<i32> {
    let values: Vec<_> = variables.values(variable, state).collect();
    if !variable.holds_places() {
        return values;
    }
    // Each of several places keeps the value that it was drawn with.
    let mut drawn: Vec<_> = map.marks().filter_map(|mark| mark.value(&variable.name)).collect();
    drawn.sort_unstable();
    let mut cells = vec![0; map.cells.len()];
    for (place, value) in values.chunks(map.size.len()).zip(drawn) {
        cells[item_at(place, &map.size)] = value;
    }
    cells
}

/// Each cell gets the character that shows the most of its variables, and then is the truest.
pub(crate) fn draw_map(map: &Map, variables: &Variables, state: &[u64]) -> Vec<Face> {
    let drawn = variables.all.iter().filter(|variable| map.legend.has(&variable.name));
    let layers: Vec<_> =
        drawn.map(|variable| (&variable.name, spread(variable, map, variables, state))).collect();
    let (walker, target) = (mark_of(map, WALKER), target_mark(map));
    let is_walker = |mark: &Mark| {
        let is_on_target = walker
            .zip(target)
            .is_some_and(|(walker, target)| includes(mark, walker) && includes(mark, target));
        mark.symbol == WALKER || is_on_target
    };
    let draw = |(cell, original): (usize, &Mark)| {
        let merit = |mark: &Mark| {
            let (mut variables_shown, mut constants_shown, mut wrong) = (0, 0, 0);
            for (name, value) in &mark.values {
                match layers.iter().find(|(variable, _)| *variable == name) {
                    Some((_, layer)) if layer[cell] == *value => variables_shown += 1,
                    None if original.value(name) == Some(*value) => constants_shown += 1,
                    _ => wrong += 1,
                }
            }
            (variables_shown, Reverse(wrong), constants_shown, mark.symbol == original.symbol)
        };
        let best = map.legend.marks.iter().enumerate().min_by_key(|(_, mark)| Reverse(merit(mark)));
        match best.map(|(number, mark)| (number, mark, merit(mark))) {
            None | Some((_, _, (0, Reverse(1..), ..))) => Face::plain(Paint::Empty),
            Some((_, mark, _)) if is_walker(mark) => Face::plain(Paint::Walker),
            Some((_, mark, _)) if mark.symbol == TARGET && target.is_some() => Face::plain(Paint::Goal),
            Some((number, mark, _)) => face(mark.symbol.into(), number as u16),
        }
    };
    let mut faces: Vec<_> = map.marks().enumerate().map(draw).collect();
    let is_undrawn = |variable: &&Variable| variable.holds_places() && !map.legend.has(&variable.name);
    for variable in variables.all.iter().filter(is_undrawn) {
        let place: Vec<_> = variables.values(variable, state).collect();
        faces[item_at(&place, &map.size)] = Face::plain(Paint::Walker);
    }
    faces
}
