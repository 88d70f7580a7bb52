//! Reads moves by their names.

use foldhash::HashMap;

use crate::text::Span;
use crate::text::words;
use crate::{Error, Result};

/// Names may be several words, in any letter case that leaves no doubt, and short ones may run
/// together, as in `UDLR`. The longest name that fits is taken.
pub(crate) fn read_moves(text: Span<'_>, names: &[String]) -> Result<Vec<u32>> {
    let key = |name: &str| words(name).collect::<Vec<_>>().join(" ");
    let mut known: HashMap<String, Option<u32>> = HashMap::default();
    for (id, name) in (0..).zip(names) {
        known.entry(key(name).to_lowercase()).and_modify(|clash| *clash = None).or_insert(Some(id));
    }
    known.extend((0..).zip(names).map(|(id, name)| (key(name), Some(id))));
    let find = |name: &str| known.get(name).or_else(|| known.get(&name.to_lowercase())).copied().flatten();
    let most_words = names.iter().map(|name| words(name).count()).max().unwrap_or(0);
    let longest = names.iter().map(String::len).max().unwrap_or(0);

    let (given, mut moves, mut at): (Vec<_>, _, _) = (text.words().collect(), Vec::new(), 0);
    let phrase = |words: &[Span<'_>]| crate::text::joined(words, " ");
    while at < given.len() {
        let mut lengths = (1..=most_words.min(given.len() - at)).rev();
        if let Some((id, used)) = lengths.find_map(|used| Some((find(&phrase(&given[at..at + used]))?, used)))
        {
            moves.push(id);
            at += used;
            continue;
        }
        let mut rest = given[at].as_str();
        while !rest.is_empty() {
            let prefix =
                (1..=longest.min(rest.len())).rev().find_map(|end| Some((find(rest.get(..end)?)?, end)));
            let (id, end) = prefix.ok_or_else(|| {
                let attempt = phrase(&given[at..given.len().min(at + most_words.max(1))]);
                Error::unknown(given[at].standing_for(&attempt), "move", names)
            })?;
            moves.push(id);
            rest = &rest[end..];
        }
        at += 1;
    }
    Ok(moves)
}
