//! Turns named moves, a metric and `--moves` into the list of single moves.

use foldhash::{HashMap, HashSet};

use super::algorithm::{Turn, turns};
use super::definition::{MAX_MOVES, Metric};
use super::{Definition, Transform};
use crate::text::Span;
use crate::text::quoted;
use crate::{Error, Result, Setup};

pub(super) struct Generators {
    pub metric: &'static str,
    pub moves: Vec<(String, Transform)>,
    /// Whether the user's choices left the puzzle's whole group in reach.
    pub is_whole: bool,
}

impl Generators {
    pub fn choose(definition: &Definition, setup: &Setup<'_>) -> Result<Self> {
        let mut choices = [("htm", Metric::Half), ("qtm", Metric::Quarter), ("listed", Metric::Listed)];
        choices.sort_by_key(|&(_, metric)| metric != definition.metric);
        let (metric_name, metric) = setup.metric(&choices)?;
        let moduli = &definition.moduli;
        let own = definition.named.iter().filter(|(_, named)| named.is_move);
        let own = crate::Source::new("", crate::text::joined(own.map(|(name, _)| name), " "));
        let bases = turns(setup.moves.unwrap_or(&own).span(), definition)?;
        if bases.is_empty() && setup.moves.is_some() {
            return Err(Error::new("--moves names no move").help("list moves with commas between them"));
        }
        let transform_of =
            |turn: &Turn<'_>| definition.named[turn.name.as_str()].transform.power(turn.exponent, moduli);
        // A power that has a name of its own goes by that name.
        let own_names: HashMap<_, _> =
            bases.iter().rev().map(|base| (transform_of(base), base.text.as_str())).collect();
        let (mut moves, mut seen, mut seen_names) = (Vec::new(), HashSet::default(), HashSet::default());
        for base in bases.iter().filter(|base| seen_names.insert(base.text.as_str())) {
            for (exponent, transform) in powers(transform_of(base), metric, moduli) {
                if !transform.is_identity() && (seen.insert(transform.clone()) || metric == Metric::Listed) {
                    let own_name = if exponent == 1 {
                        Some(base.text.as_str())
                    } else {
                        own_names.get(&transform).copied()
                    };
                    let name = own_name.map_or_else(|| power_name(definition, base, exponent), str::to_owned);
                    moves.push((name, transform));
                }
            }
            if moves.len() > MAX_MOVES {
                let cause = format!(
                    "with the powers of {}, the puzzle is past the limit of {MAX_MOVES} moves",
                    quoted(base.text.as_str())
                );
                return Err(Error::new(cause).help("use `--metric qtm`, or choose some with --moves"));
            }
        }
        Ok(Self { metric: metric_name, moves, is_whole: setup.moves.is_none() })
    }

    pub fn is_reversible(&self, moduli: &[u8]) -> bool {
        let all: HashSet<_> = self.moves.iter().map(|(_, transform)| transform).collect();
        all.iter().all(|transform| all.contains(&transform.inverse(moduli)))
    }

    /// A turn that is not one move here is read as several, so that `R2` is two quarter turns.
    pub fn read(&self, definition: &Definition, text: Span<'_>) -> Result<Vec<u32>> {
        let mut ids = Vec::new();
        for turn in turns(text, definition)? {
            let find = |exponent: i32| {
                let wanted =
                    definition.named[turn.name.as_str()].transform.power(exponent, &definition.moduli);
                let equal = || (0..).zip(&self.moves).filter(|(_, (_, transform))| *transform == wanted);
                equal()
                    .find(|(_, (name, _))| turn.text == name.as_str())
                    .or_else(|| equal().next())
                    .map(|(id, _)| id)
            };
            let repeated = || Some((find(turn.exponent.signum())?, turn.exponent.unsigned_abs() as usize));
            let (id, times) = find(turn.exponent).map(|id| (id, 1)).or_else(repeated).ok_or_else(|| {
                Error::at(turn.text, format!("{} is not among the moves in use", quoted(turn.text)))
                    .suggesting("", self.moves.iter().map(|(name, _)| name))
            })?;
            if ids.len() + times > 10_000_000 {
                return Err(Error::at(turn.text, "the sequence is past the limit of 10000000 moves"));
            }
            ids.extend(std::iter::repeat_n(id, times));
        }
        Ok(ids)
    }
}

/// Exponents rise to half a full turn and go on as inverses: `U U2 U2' U'`.
fn powers(base: Transform, metric: Metric, moduli: &[u8]) -> Vec<(i32, Transform)> {
    match metric {
        Metric::Listed => vec![(1, base)],
        Metric::Quarter => vec![(1, base.clone()), (-1, base.inverse(moduli))],
        Metric::Half => {
            let all = std::iter::successors(Some(base.clone()), |power| Some(power.then(&base, moduli)));
            let all: Vec<_> = all.take_while(|power| !power.is_identity()).take(MAX_MOVES + 1).collect();
            let order = all.len() as i32 + 1;
            (1..)
                .map(|exponent| if 2 * exponent <= order { exponent } else { exponent - order })
                .zip(all)
                .collect()
        }
    }
}

fn power_name(definition: &Definition, base: &Turn<'_>, exponent: i32) -> String {
    let (name, exponent) = (base.name, base.exponent * exponent);
    let prime = if exponent < 0 { "'" } else { "" };
    let amount = if exponent.abs() == 1 { String::new() } else { exponent.abs().to_string() };
    let plain = format!("{name}{amount}{prime}");
    let reads_back = turns(crate::Source::new("", &plain).span(), definition)
        .is_ok_and(|turns| matches!(&turns[..], [turn] if turn.name == name.as_str()));
    if reads_back { plain } else { format!("{name}^{amount}{prime}") }
}
