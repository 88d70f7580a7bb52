//! GAP generators, as `CayleyPy` and `PuzzleGeometry` write them.

use indexmap::IndexMap;

use super::cycles::{self, Stop};
use crate::families::permutation::algorithm::Spelling;
use crate::families::permutation::definition::{MAX_SLOTS, Metric, Role, most_moves, past_most_moves};
use crate::families::permutation::{Definition, Transform};
use crate::text::{Span, Vocabulary, integer, message, quoted};
use crate::{AnyPuzzle, Error, Result, Setup};

pub(crate) fn load(path: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    super::generators_file::load(path, setup, read)
}

fn read(text: Span<'_>) -> Result<Definition> {
    // Comments become spaces, byte for byte, so that an error's offset holds for the original.
    let mut is_comment = false;
    let blanked = text.bytes().map(|byte| {
        is_comment = byte == b'#' || (is_comment && !matches!(byte, b'\n' | b'\r'));
        if is_comment { b' ' } else { byte }
    });
    let code = String::from_utf8(blanked.collect()).expect("only whole characters were blanked");
    read_code(text.overlaid(&code))
}

/// Each permutation with its name, and where that is written.
type GapPermutations<'a> = IndexMap<String, (Span<'a>, Vec<Vec<Stop>>)>;

fn read_code(code: Span<'_>) -> Result<Definition> {
    let code = Vocabulary::of_names(["Gen", "ip"]).skip_title(code);
    let mut permutations = GapPermutations::new();
    let mut chosen = None;
    let mut classes = Vec::new();
    for statement in code.split(|c| c == ';').map(Span::trim).filter(|text| !text.is_empty()) {
        let Some((name, value)) = statement.split_once(":=") else {
            let word = statement.words().next().unwrap_or(statement);
            return Err(Error::at(word, message!("gap-not-implemented", word = quoted(word)))
                .help(message!("gap-keep-only")));
        };
        let (name, value) = (name.trim(), value.trim());
        if name.eq_ignore_ascii_case("Gen") {
            chosen = Some(list(value)?);
        } else if name.eq_ignore_ascii_case("ip") {
            classes = read_classes(list(value)?)?;
        } else {
            define(&mut permutations, name.to_string(), name, value)?;
        }
    }
    let chosen = match chosen {
        Some(list) => read_generators(list, &mut permutations)?,
        None => (0..permutations.len()).collect(),
    };

    let moved = permutations.values().flat_map(|(_, cycles)| cycles).flatten().map(|&(point, _)| point);
    let points = moved.chain(classes.iter().flatten().copied()).max().map_or(0, |last| last + 1);
    // Checked before each takes room for every point.
    if chosen.len() > most_moves(points) {
        return Err(Error::new(past_most_moves(points)));
    }
    let generator = |index: usize| {
        let (name, (place, cycles)) = permutations.get_index(index).expect("it was just found");
        (place.standing_for(name), cycles::transform(cycles, points))
    };
    let generators: Vec<_> = chosen.into_iter().map(generator).collect();
    let pieces = GapPieces::of_stickers(points, &classes, &generators)
        .unwrap_or_else(|| GapPieces::new((0..=points).collect()));
    pieces.define(&classes, &generators)
}

fn define<'a>(
    permutations: &mut GapPermutations<'a>,
    name: String,
    place: Span<'a>,
    value: Span<'a>,
) -> Result<()> {
    if permutations.len() == most_moves(1) {
        return Err(Error::at(place, past_most_moves(1)));
    }
    if permutations.contains_key(&name) {
        return Err(Error::at(place, message!("permutation-defined-twice", name = quoted(name)))
            .help(message!("permutation-rename-one")));
    }
    permutations.insert(name, (place, cycles::read(value, MAX_SLOTS, 1)?));
    Ok(())
}

/// The index of each permutation in `Gen`. One that is written out there is named after its place
/// in the list: `g1`, `g2`, ….
fn read_generators<'a>(list: Span<'a>, permutations: &mut GapPermutations<'a>) -> Result<Vec<usize>> {
    let mut chosen = Vec::new();
    let mut rest = list.trim_start();
    while !rest.is_empty() && chosen.len() <= most_moves(1) {
        let (item, after) = rest.split_at(length_of_item(&rest));
        if item.starts_with('(') {
            let mut name = format!("g{}", chosen.len() + 1);
            while permutations.contains_key(&name) {
                name.push('_');
            }
            chosen.push(permutations.len());
            define(permutations, name, item, item)?;
        } else {
            for name in item.words() {
                let index = permutations.get_index_of(name.as_str());
                chosen.push(index.ok_or_else(|| {
                    Error::unknown(name, &message!("gap-noun-permutation"), permutations.keys())
                })?);
            }
        }
        rest = after.trim_start_matches(|c| c == ',' || c.is_whitespace());
    }
    Ok(chosen)
}

/// Up to the first comma outside brackets.
fn length_of_item(list: &str) -> usize {
    let mut is_inside = false;
    let ends_item = |c: char| {
        is_inside = c == '(' || (is_inside && c != ')');
        c == ',' && !is_inside
    };
    list.find(ends_item).unwrap_or(list.len())
}

fn list(value: Span<'_>) -> Result<Span<'_>> {
    let inside = value.strip_prefix("[").and_then(|value| value.strip_suffix("]"));
    inside
        .ok_or_else(|| Error::at(value, message!("gap-expected-list")).help(message!("gap-list-in-brackets")))
}

fn read_classes(text: Span<'_>) -> Result<Vec<Vec<usize>>> {
    let mut is_used = vec![false; MAX_SLOTS];
    let mut point = |word: Span<'_>| match integer(word, &message!("gap-a-point"), 1..=MAX_SLOTS)? - 1 {
        point if std::mem::replace(&mut is_used[point], true) => {
            Err(Error::at(word, message!("gap-point-twice")).help(message!("permutation-keep-one")))
        }
        point => Ok(point),
    };
    text.split(|c| c == ']').map(|class| class.words().map(&mut point).collect()).collect()
}

/// Runs of points that move as one piece with orientations.
struct GapPieces {
    /// The first point of each piece, and then the number of points.
    firsts: Vec<usize>,
    /// The pieces in slot order: those of one size together.
    order: Vec<usize>,
}

impl GapPieces {
    fn new(firsts: Vec<usize>) -> Self {
        let mut order: Vec<_> = (0..firsts.len() - 1).collect();
        order.sort_by_key(|&piece| firsts[piece + 1] - firsts[piece]);
        Self { firsts, order }
    }

    /// `PuzzleGeometry` numbers a piece's stickers in a row and lists the first of each in `ip`.
    /// `None` if the moves do not bear that out.
    fn of_stickers(
        points: usize,
        classes: &[Vec<usize>],
        generators: &[(Span<'_>, Transform)],
    ) -> Option<Self> {
        let mut firsts: Vec<_> = classes.iter().flatten().copied().chain([points]).collect();
        firsts.sort_unstable();
        let pieces = (firsts[0] == 0).then(|| Self::new(firsts))?;
        let holds = pieces.order.iter().all(|&piece| u8::try_from(pieces.size(piece)).is_ok())
            && generators.iter().all(|(_, on_points)| pieces.transform(on_points).is_some());
        holds.then_some(pieces)
    }

    fn size(&self, piece: usize) -> usize {
        self.firsts[piece + 1] - self.firsts[piece]
    }

    fn piece_at(&self, point: usize) -> usize {
        self.firsts.partition_point(|&first| first <= point) - 1
    }

    fn slot_of(&self, piece: usize) -> usize {
        self.order.partition_point(|&other| (self.size(other), other) < (self.size(piece), piece))
    }

    fn transform(&self, on_points: &Transform) -> Option<Transform> {
        let mut transform = Transform::identity(self.order.len());
        for (slot, &piece) in self.order.iter().enumerate() {
            let (sources, size) =
                (&on_points.sources[self.firsts[piece]..self.firsts[piece + 1]], self.size(piece));
            let from = self.piece_at(sources[0] as usize);
            let shift = sources[0] as usize - self.firsts[from];
            let turned = (0..size).map(|sticker| (self.firsts[from] + (sticker + shift) % size) as u16);
            (self.size(from) == size && turned.eq(sources.iter().copied())).then_some(())?;
            (transform.sources[slot], transform.twists[slot]) =
                (self.slot_of(from) as u16, ((size - shift) % size) as u8);
        }
        Some(transform)
    }

    fn define(&self, classes: &[Vec<usize>], generators: &[(Span<'_>, Transform)]) -> Result<Definition> {
        let mut definition =
            Definition { spelling: Spelling::Separate, ..Definition::new(None, Metric::Quarter) };
        for run in self.order.chunk_by(|&a, &b| self.size(a) == self.size(b)) {
            let size = self.size(run[0]);
            let name = if size == 1 { "points".to_owned() } else { format!("{size}-point pieces") };
            definition.add_orbit(&name, run.len(), size as u8)?;
        }
        for class in classes {
            let mut slots: Vec<_> = class.iter().map(|&point| self.slot_of(self.piece_at(point))).collect();
            slots.sort_unstable();
            for &slot in &slots {
                let alike =
                    slots.iter().find(|&&other| definition.orbit_of(other) == definition.orbit_of(slot));
                definition.solved[slot] = definition.solved[*alike.unwrap_or(&slot)];
            }
        }
        for (name, on_points) in generators {
            definition
                .add_named(name, self.transform(on_points).expect("the pieces were checked"), Role::Move)
                .map_err(|error| error.or_at(*name))?;
        }
        Ok(definition)
    }
}
