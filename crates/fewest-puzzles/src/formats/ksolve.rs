//! twsearch `.tws` and ksolve `.def` files, and their scramble files.

use crate::families::permutation::definition::{Metric, Orbit, Position, Spot, apply, is_rotation};
use crate::families::permutation::{Definition, Derived, Transform, algorithm};
use crate::text::Span;
use crate::text::{Reader, Vocabulary, counted, integer, quoted};
use crate::{AnyPuzzle, Error, Result, Setup};

const KEYWORDS: [&str; 11] = [
    "Name",
    "Set",
    "Solved",
    "StartState",
    "Move",
    "MoveTransformation",
    "MoveAlias",
    "MoveSequence",
    "Illegal",
    "Block",
    "Ignore",
];
const SCRAMBLES: [&str; 4] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg"];
/// They change which solutions count, so to skip them would give a wrong answer.
const REFUSED: [&str; 12] = [
    "ForbiddenPairs",
    "ForbiddenGroups",
    "MoveLimits",
    "Multiplicators",
    "ParallelMoves",
    "RandomScramble",
    "MaxDepth",
    "Slack",
    "QTM",
    "HTM",
    "CPOS",
    "SwizzleSet",
];

fn keyword_among(word: Span<'_>, known: &[&'static str]) -> Option<&'static str> {
    known.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(&word))
}

/// A line without its comment, split into words. It has at least one.
struct Line<'a> {
    text: Span<'a>,
    words: Vec<Span<'a>>,
}

fn read_lines(text: Span<'_>) -> impl Iterator<Item = Line<'_>> {
    let uncommented = text.lines().map(|line| line.until("#").trim_end());
    uncommented.map(|text| Line { text, words: text.words().collect() }).filter(|line| !line.words.is_empty())
}

impl<'a> Line<'a> {
    fn keyword(&self, known: &[&'static str]) -> Result<&'static str> {
        let word = self.words[0];
        keyword_among(word, known).ok_or_else(|| match keyword_among(word, &REFUSED) {
            Some(refused) => Error::at(word, format!("fewest does not implement `{refused}`"))
                .help("remove it if the puzzle can do without; for QTM or HTM use --metric"),
            None => Error::unknown(word, "keyword", known),
        })
    }

    fn arguments<const N: usize>(&self, form: &str) -> Result<[Span<'a>; N]> {
        let expected = || {
            Error::at(self.text, format!("expected {}", counted(N, "argument")))
                .help(format!("write `{form}`"))
        };
        self.words[1..].try_into().map_err(|_| expected())
    }

    /// The text after the first `count` words.
    fn after(&self, count: usize) -> Span<'a> {
        let mut reader = Reader::new(self.text);
        (0..count).for_each(|_| _ = reader.word());
        reader.rest().trim()
    }

    /// The lines up to this block's `End`.
    fn body(&self, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
        let mut body = Vec::new();
        for line in lines {
            if line.words[0].eq_ignore_ascii_case("End") {
                return Ok(body);
            }
            body.push(line);
        }
        Err(Error::at(self.text, "this block is never closed").help("add a line `End` after it"))
    }
}

/// A set's part of a block: a line of pieces and perhaps one of orientations.
struct Part<'a, 'b> {
    orbit: usize,
    pieces: &'b Line<'a>,
    twists: Option<&'b Line<'a>>,
}

fn parts<'a, 'b>(definition: &Definition, mut body: &'b [Line<'a>]) -> Result<Vec<Part<'a, 'b>>> {
    let is_numbers = |line: &Line<'_>| {
        line.words[0].starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c))
            && !definition.orbits.iter().any(|orbit| line.words[0] == orbit.name.as_str())
    };
    let mut parts: Vec<Part<'a, 'b>> = Vec::new();
    while let [name, rest @ ..] = body {
        let unclosed = |error: Error| match keyword_among(name.words[0], &KEYWORDS) {
            Some(_) => Error::at(name.words[0], "the block before this is not closed")
                .help("add a line `End` before it"),
            None => error,
        };
        let orbit = definition.orbit_named(name.words[0]).map_err(unclosed)?;
        name.arguments::<0>("the set's name alone on its line")?;
        if parts.iter().any(|part| part.orbit == orbit) {
            return Err(Error::at(name.text, "this set is given twice in one block").help("keep one"));
        }
        let given = rest.iter().take(2).take_while(|line| is_numbers(line)).count();
        if given == 0 {
            return Err(Error::at(name.text, "no line of numbers follows this set")
                .help("add one, or remove the name"));
        }
        parts.push(Part { orbit, pieces: &rest[0], twists: rest[..given].get(1) });
        body = &rest[given..];
    }
    Ok(parts)
}

/// The words of a line that must have one for each piece of `orbit`.
fn each_piece<'a, 'b>(line: &'b Line<'a>, orbit: &Orbit) -> Result<&'b [Span<'a>]> {
    if line.words.len() != orbit.slots.len() {
        let cause = format!(
            "{} has {}, but this line has {}",
            orbit.name,
            counted(orbit.slots.len(), "piece"),
            line.words.len()
        );
        return Err(Error::at(line.text, cause).help("give one number for each piece"));
    }
    Ok(&line.words)
}

/// ksolve itself reduces orientations, so its files hold `-1`, and `1` for a centre with one orientation.
fn twist(word: Span<'_>, orbit: &Orbit) -> Result<u8> {
    let orientations = i32::from(orbit.orientations);
    let most = if orbit.slots.len() == 1 { orientations } else { orientations - 1 };
    Ok(integer(word, "an orientation", -most..=most)?.rem_euclid(orientations) as u8)
}

fn read_transform(definition: &Definition, body: &[Line<'_>], is_zero_based: bool) -> Result<Transform> {
    let mut transform = Transform::identity(definition.slots());
    for part in parts(definition, body)? {
        let (orbit, first) = (&definition.orbits[part.orbit], usize::from(!is_zero_based));
        let twists = part.twists.map(|line| each_piece(line, orbit)).transpose()?;
        let mut is_used = vec![false; orbit.slots.len()];
        for (slot, &word) in orbit.slots.clone().zip(each_piece(part.pieces, orbit)?) {
            let from = integer(word, "a slot", first..=first + orbit.slots.len() - 1)? - first;
            if std::mem::replace(&mut is_used[from], true) {
                let error = Error::at(word, format!("this move is no permutation: {word} appears twice"));
                return Err(
                    error.help(format!("use each of {first} to {} once", first + orbit.slots.len() - 1))
                );
            }
            transform.sources[slot] = (orbit.slots.start + from) as u16;
            // The older form lists orientations by the slot that a piece leaves.
            let at = if is_zero_based { slot - orbit.slots.start } else { from };
            transform.twists[slot] = twists.map_or(Ok(0), |twists| twist(twists[at], orbit))?;
        }
    }
    Ok(transform)
}

/// Sets that the block omits stay as they are in `definition.solved`.
fn read_position(
    definition: &Definition,
    body: &[Line<'_>],
    is_zero_based: bool,
    is_scramble: bool,
) -> Result<Position> {
    let mut position = definition.solved.clone();
    for part in parts(definition, body)? {
        let (orbit, first) = (&definition.orbits[part.orbit], usize::from(!is_zero_based));
        let twists = part.twists.map(|line| each_piece(line, orbit)).transpose()?;
        let mut unplaced: Vec<_> =
            definition.solved[orbit.slots.clone()].iter().map(|spot| spot.kind).collect();
        for (at, &word) in each_piece(part.pieces, orbit)?.iter().enumerate() {
            let hint = word.strip_prefix("?").filter(|_| is_scramble);
            let label = match hint {
                Some(hint) if hint.is_empty() => 0,
                _ => integer(hint.unwrap_or(word), "a piece", first..=60_000)? + 1 - first,
            };
            let mut spot = Spot { is_label_open: hint.is_some(), ..Spot::new(label, orbit.orientations) };
            if is_scramble && label != 0 {
                let found = unplaced.iter().position(|kind| kind.label as usize == label);
                let surplus = || {
                    Error::at(word, format!("`Solved` has no further piece {word}"))
                        .help("use the same pieces as `Solved`")
                };
                spot.kind = unplaced.swap_remove(found.ok_or_else(surplus)?);
            }
            let word = twists.map_or(word.standing_for("0"), |twists| twists[at]);
            match word.strip_prefix("?") {
                Some(hint) if hint.is_empty() && !is_scramble => spot.kind.modulus = 1,
                Some(hint) if is_scramble => {
                    spot.is_twist_open = spot.kind.modulus > 1;
                    spot.twist = if hint.is_empty() { 0 } else { twist(hint, orbit)? % spot.kind.modulus };
                }
                _ => spot.twist = twist(word, orbit)? % spot.kind.modulus,
            }
            position[orbit.slots.start + at] = spot;
        }
        let spots = &position[orbit.slots.clone()];
        let clashes = |a: &Spot| spots.iter().any(|b| a.kind.label == b.kind.label && a.kind != b.kind);
        if let (Some(line), true) = (part.twists, spots.iter().any(clashes)) {
            return Err(Error::at(line.text, "identical pieces differ in `?`")
                .help("mark all of them with `?`, or none"));
        }
    }
    Ok(position)
}

fn read_label(definition: &Definition, orbit: usize, word: Span<'_>) -> Result<u16> {
    let (label, orbit) = (integer(word, "a piece", 1..=60_000)?, &definition.orbits[orbit]);
    let exists = definition.solved[orbit.slots.clone()].iter().any(|spot| spot.kind.label == label);
    exists.then_some(label).ok_or_else(|| {
        Error::at(word, format!("{} has no piece {label}", orbit.name)).help("use a number from `Solved`")
    })
}

pub(crate) fn load(path: Span<'_>, setup: &Setup<'_>) -> Result<Box<dyn AnyPuzzle>> {
    super::generators_file::load(path, setup, read)
}

fn read(text: Span<'_>) -> Result<Definition> {
    let mut definition = Definition { read_native: read_scramble, ..Definition::new("", Metric::Half) };
    let (mut lines, mut has_solved, mut derived) = (read_lines(skip_title(text)), false, Vec::new());

    while let Some(line) = lines.next() {
        let keyword = line.keyword(&KEYWORDS)?;
        let is_header = matches!(keyword, "Set" | "Solved" | "StartState");
        if keyword != "Name" && is_header == has_solved {
            let side = if has_solved { "after" } else { "before" };
            let error = Error::at(line.words[0], format!("`{keyword}` comes {side} the solved position"));
            return Err(error.help("write the sets first, then one `Solved` block, then the rest"));
        }
        match keyword {
            "Name" => line.after(1).as_str().clone_into(&mut definition.title),
            "Set" => {
                let [name, pieces, orientations] = line.arguments("Set NAME PIECES ORIENTATIONS")?;
                let pieces = integer(pieces, "the number of pieces", 1..=u32::MAX as usize)?;
                definition
                    .add_orbit(
                        &name,
                        pieces,
                        integer(orientations, "the number of orientations", 1..=u8::MAX)?,
                    )
                    .map_err(|error| error.or_at(name))?;
            }
            "Solved" | "StartState" => {
                definition.solved =
                    read_position(&definition, &line.body(&mut lines)?, keyword == "StartState", false)?;
                has_solved = true;
            }
            "Move" | "MoveTransformation" => {
                let [name] = line.arguments("Move NAME")?;
                let transform = read_transform(&definition, &line.body(&mut lines)?, keyword != "Move")?;
                definition
                    .add_named(&name, transform, !is_rotation(&name))
                    .map_err(|error| error.or_at(name))?;
            }
            "MoveAlias" | "MoveSequence" => {
                let [_, name, _, ..] = line.words[..] else {
                    return Err(Error::at(line.text, "expected a name and moves")
                        .help(format!("write `{keyword} NAME MOVES`")));
                };
                let is_move = keyword == "MoveSequence" && !is_rotation(&name);
                derived.push(Derived { name: name.as_str(), sequence: line.after(2), is_move });
            }
            "Illegal" => read_illegal(&mut definition, &line)?,
            "Block" => read_block(&mut definition, &line.body(&mut lines)?)?,
            _ => check_ignore(&definition, &line.body(&mut lines)?)?,
        }
    }
    definition.add_derived(&derived)?;
    Ok(definition)
}

fn skip_title(text: Span<'_>) -> Span<'_> {
    Vocabulary::of_names(KEYWORDS.iter().chain(&SCRAMBLES).chain(&REFUSED)).skip_title(text)
}

fn read_illegal(definition: &mut Definition, line: &Line<'_>) -> Result<()> {
    let [_, name, slot, ref labels @ ..] = line.words[..] else {
        return Err(
            Error::at(line.text, "expected a set, a slot and pieces").help("write `Illegal SET SLOT PIECE…`")
        );
    };
    let orbit = definition.orbit_named(name)?;
    let slots = definition.orbits[orbit].slots.clone();
    let slot = slots.start + integer(slot, "a slot", 1..=slots.len())? - 1;
    for &word in labels {
        definition.illegal.push((slot, read_label(definition, orbit, word)?));
    }
    Ok(())
}

fn read_block(definition: &mut Definition, body: &[Line<'_>]) -> Result<()> {
    let mut block = Vec::new();
    for Part { orbit, pieces, twists } in parts(definition, body)? {
        for &word in pieces.words.iter().chain(twists.iter().flat_map(|line| &line.words)) {
            block.push((orbit, read_label(definition, orbit, word)?));
        }
    }
    definition.blocks.push(block);
    Ok(())
}

/// As in ksolve, `Ignore` leaves nothing open by itself: a scramble does that with `?`.
fn check_ignore(definition: &Definition, body: &[Line<'_>]) -> Result<()> {
    for Part { orbit, pieces, twists } in parts(definition, body)? {
        for line in std::iter::once(pieces).chain(twists) {
            each_piece(line, &definition.orbits[orbit])?
                .iter()
                .try_for_each(|&word| integer(word, "a flag", 0..=1).map(drop))?;
        }
    }
    Ok(())
}

/// The blocks of a scramble file, or `None` if the text is not one.
pub(crate) fn split_scrambles(text: Span<'_>) -> Option<Result<Vec<Span<'_>>>> {
    let opens_block = |line: Line<'_>| {
        [&SCRAMBLES[..], &REFUSED].iter().any(|known| keyword_among(line.words[0], known).is_some())
    };
    read_lines(text).take(2).any(opens_block).then(|| {
        let (mut lines, mut blocks) = (read_lines(skip_title(text)), Vec::new());

        while let Some(line) = lines.next() {
            line.keyword(&SCRAMBLES)?;
            let mut last = line.text;
            line.body(&mut lines.by_ref().inspect(|line| last = line.text))?;
            blocks.push(line.text.through(last));
        }
        Ok(blocks)
    })
}

/// One scramble block, or just the sets of one.
fn read_scramble(definition: &Definition, text: Span<'_>) -> Option<Result<Position>> {
    let Some(blocks) = split_scrambles(text) else {
        let mut body: Vec<_> = read_lines(text).collect();
        body.pop_if(|line| line.text.eq_ignore_ascii_case("End"));
        let opens_with_set = body.len() > 1 && definition.orbit_named(body[0].text).is_ok();
        return opens_with_set.then(|| read_position(definition, &body, false, true));
    };
    Some(blocks.and_then(|blocks| {
        if let Some(&second) = blocks.get(1) {
            return Err(
                Error::at(second, "there is more than one scramble").help("use --starts to solve them all")
            );
        }
        let mut lines = blocks.into_iter().flat_map(read_lines);
        let header =
            lines.next().ok_or_else(|| Error::at(text, format!("{} holds no scramble", quoted(text))))?;
        let body = header.body(&mut lines)?;
        match header.keyword(&SCRAMBLES)? {
            "ScrambleAlg" => body.iter().try_fold(definition.solved.clone(), |position, line| {
                Ok(apply(&algorithm::evaluate(line.text, definition, 0)?, &position))
            }),
            keyword => read_position(definition, &body, keyword != "Scramble", true),
        }
    }))
}
