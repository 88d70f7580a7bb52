//! Scramble files.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::sets::{self, Style};
use super::syntax::{
    REFUSED_KEYWORDS, SCRAMBLE_KEYWORDS, Statement, Tool, is_end, keyword_among, lines, skip_title,
};
use crate::families::permutation::definition::{Definition, Position, Role, apply};
use crate::families::permutation::play;
use crate::text::{Error, Result, Span, integer, message};

/// `RandomScramble` takes this many moves or one more, as in ksolve.
const RANDOM_MOVES: u64 = 10_000;

/// One block of a scramble file.
pub(crate) struct Scramble<'a> {
    pub text: Span<'a>,
    /// What follows its keyword, if anything.
    pub name: Option<Span<'a>>,
    /// What the last `QTM` or `HTM` before it says.
    pub metric: Option<&'static str>,
}

/// The blocks of a scramble file, or `None` if the text is not one.
pub(crate) fn split_scrambles(text: Span<'_>) -> Option<Result<Vec<Scramble<'_>>>> {
    let is_keyword = |line: Statement<'_>| {
        let word = line.words[0];
        keyword_among(&word, &SCRAMBLE_KEYWORDS).or(keyword_among(&word, &REFUSED_KEYWORDS)).is_some()
    };
    lines(text).take(2).any(is_keyword).then(|| read_blocks(skip_title(text)))
}

fn read_blocks(text: Span<'_>) -> Result<Vec<Scramble<'_>>> {
    let mut lines = lines(text);
    let mut scrambles = Vec::new();
    let mut metric = None;
    while let Some(line) = lines.next() {
        match line.keyword(&SCRAMBLE_KEYWORDS)? {
            "QTM" => metric = Some("qtm"),
            "HTM" => metric = Some("htm"),
            // They say how far ksolve looks, which does not change what is shortest.
            keyword @ ("Slack" | "MaxDepth") => {
                let [moves] = line.arguments(message!("ksolve-write-depth", keyword))?;
                integer(moves, &message!("ksolve-a-number-of-moves"), 0..=u32::MAX)?;
            }
            _ => scrambles.push(Scramble {
                name: Some(line.after(1).trim()).filter(|name| !name.is_empty()),
                text: line.body(line.words.len(), &mut lines)?.whole,
                metric,
            }),
        }
    }
    if scrambles.is_empty() {
        return Err(Error::at(text, message!("ksolve-no-scramble")).help(message!("ksolve-add-scramble")));
    }
    Ok(scrambles)
}

/// One scramble block, or just the sets of one; `None` if the text is neither.
pub(super) fn read_position(definition: &Definition, text: Span<'_>, tool: Tool) -> Option<Result<Position>> {
    if let Some(scrambles) = split_scrambles(text) {
        return Some(scrambles.and_then(|scrambles| {
            match &scrambles[..] {
                [only] => read_block(definition, only.text, tool),
                _ => Err(Error::at(scrambles[1].text, message!("ksolve-several-scrambles"))
                    .help(message!("ksolve-use-starts"))),
            }
        }));
    }
    let mut body: Vec<_> = lines(text).collect();
    body.pop_if(|line| is_end(line.text));
    let opens_with_set = body.len() > 1 && definition.orbit_named(body[0].text).is_ok();
    opens_with_set.then(|| sets::read_scramble(definition, &body, Style { tool, is_newer: false }))
}

fn read_block(definition: &Definition, block: Span<'_>, tool: Tool) -> Result<Position> {
    let mut lines = lines(block);
    let heading = lines.next().expect("a block has its heading");
    let body = heading.body(heading.words.len(), &mut lines)?.lines;
    match heading.keyword(&SCRAMBLE_KEYWORDS)? {
        "ScrambleAlg" => body
            .iter()
            .try_fold(definition.solved.clone(), |position, line| play(definition, line.text, &position)),
        "RandomScramble" => Ok(random_position(definition, xxh3_64(heading.after(1).as_bytes()))),
        keyword => sets::read_scramble(definition, &body, Style { tool, is_newer: keyword != "Scramble" }),
    }
}

/// Where a random walk ends. The scramble's name is the seed, so that a file always means the same.
fn random_position(definition: &Definition, seed: u64) -> Position {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let moves = definition.named.values().filter(|named| named.role == Role::Move);
    let moves: Vec<_> =
        moves.flat_map(|named| [1, -1].map(|way| named.transform.power(way, &definition.moduli))).collect();
    let mut position = definition.solved.clone();
    for _ in 0..RANDOM_MOVES + seed % 2 {
        let Some(turn) = moves.choose(&mut random).filter(|turn| !definition.is_blocked(turn, &position))
        else {
            continue;
        };
        let next = apply(turn, &position);
        if definition.illegal_piece(&next).is_none() {
            position = next;
        }
    }
    position
}
