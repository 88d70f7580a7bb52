//! Turns named moves, a metric and `--moves` into the list of single moves.

use foldhash::{HashMap, HashSet};

use super::algorithm::{self, Base, Term};
use super::definition::{Definition, Metric, Role, most_moves, past_most_moves};
use super::naming::{Layers, names_in, rename};
use super::transform::Transform;
use crate::notation::without_angle_brackets;
use crate::setup::Setup;
use crate::text::{Error, Result, Source, Span, joined, message, quoted};

const LONGEST_SOLUTION: usize = 10_000_000;

pub(super) struct MoveSet {
    pub metric: &'static str,
    pub moves: Vec<(String, Transform)>,
    /// Whether the user's choices left the puzzle's whole group in reach.
    pub is_whole: bool,
}

/// A move before the metric adds its powers. It is written `text`, and is `stem` to the `exponent`.
#[derive(Clone)]
struct Seed {
    text: String,
    stem: String,
    exponent: i32,
    transform: Transform,
}

impl MoveSet {
    pub fn choose(definition: &Definition, setup: &Setup<'_>) -> Result<Self> {
        let mut choices = [("htm", Metric::Half), ("qtm", Metric::Quarter), ("listed", Metric::Listed)];
        choices.sort_by_key(|&(_, metric)| metric != definition.metric);
        let seeds = match setup.moves {
            Some(chosen) => chosen_seeds(definition, chosen.span())?,
            None => own_seeds(definition),
        };
        let layers =
            seeds.iter().map(|seed| Layers::of(definition, &seed.stem)).max().unwrap_or(Layers::Face);
        // A result's name for its metric can be given back.
        let by_layers = choices.map(|(_, metric)| (layers.metric_name(metric), metric));
        let others = by_layers.into_iter().filter(|choice| !choices.contains(choice));
        let (_, metric) = setup.metric(&choices.into_iter().chain(others).collect::<Vec<_>>())?;
        let mut moves = with_powers(definition, &seeds, metric)?;
        if let Some(start) = setup.start.filter(|_| setup.moves.is_none() && metric != Metric::Listed) {
            let seed = |name: &String| seeds.iter().find(|seed| seed.text == *name).cloned();
            let written: Vec<_> = names_in(definition, start.span()).iter().filter_map(seed).collect();
            rename(&mut moves, &with_powers(definition, &written, metric)?);
        }
        Ok(Self { metric: layers.metric_name(metric), moves, is_whole: setup.moves.is_none() })
    }

    pub fn is_reversible(&self, moduli: &[u8]) -> bool {
        let all: HashSet<_> = self.moves.iter().map(|(_, transform)| transform).collect();
        all.iter().all(|transform| all.contains(&transform.inverse(moduli)))
    }

    /// A turn that is not one move here is read as several, so that `R2` is two quarter turns.
    pub fn read(&self, definition: &Definition, text: Span<'_>) -> Result<Vec<u32>> {
        self.read_terms(definition, &algorithm::parse(text, definition, 0)?)
    }

    pub fn read_terms(&self, definition: &Definition, terms: &[Term<'_>]) -> Result<Vec<u32>> {
        let mut ids = Vec::new();
        for term in terms {
            let (once, times) = match (self.find(definition, term), &term.base) {
                (Ok((id, times)), _) => (vec![id], times),
                // Cubers put brackets round the moves that they think of as one.
                (Err(_), Base::Group(terms)) if term.exponent >= 0 => {
                    (self.read_terms(definition, terms)?, term.exponent as usize)
                }
                (Err(error), _) => return Err(error),
            };
            if ids.len().saturating_add(once.len().saturating_mul(times)) > LONGEST_SOLUTION {
                let cause = message!("permutation-sequence-too-long", most = LONGEST_SOLUTION);
                return Err(Error::at(term.text, cause));
            }
            ids.extend(once.repeat(times));
        }
        Ok(ids)
    }

    /// The move that `term` is, and how often.
    fn find(&self, definition: &Definition, term: &Term<'_>) -> Result<(u32, usize)> {
        let base = term.base.evaluate(definition, 0)?;
        let is_bracket = !matches!(term.base, Base::Name(_));
        let find_power = |exponent: i32| {
            let wanted = base.power(exponent, &definition.moduli);
            // A bracket counts as one move only if `--moves` made it one.
            let is_it = |(name, transform): &(String, Transform)| {
                *transform == wanted && (!is_bracket || name.starts_with(['(', '[']))
            };
            let equal = || (0..).zip(&self.moves).filter(|(_, entry)| is_it(entry));
            let by_name = equal().find(|(_, (name, _))| term.text == name.as_str());
            by_name.or_else(|| equal().next()).map(|(id, _)| id)
        };
        if let Some(id) = find_power(term.exponent) {
            return Ok((id, 1));
        }
        if let Some(id) = find_power(term.exponent.signum()) {
            return Ok((id, term.exponent.unsigned_abs() as usize));
        }
        if is_bracket {
            return Err(Error::at(term.text, message!("permutation-no-brackets-here"))
                .help(message!("permutation-write-out-moves")));
        }
        let shown = definition.shown(&term.text);
        let error = Error::new(message!("permutation-move-not-in-use", name = quoted(&shown)));
        // The text of aliases is not the user's.
        let error = if term.text == shown.as_str() { error.or_at(term.text) } else { error };
        Err(error.suggesting("", self.moves.iter().map(|(name, _)| name)))
    }
}

/// The moves that `text` lists, with all their powers.
pub(super) fn named_powers(definition: &Definition, text: Span<'_>) -> Result<Vec<(String, Transform)>> {
    with_powers(definition, &chosen_seeds(definition, text)?, Metric::Half)
}

fn own_seeds(definition: &Definition) -> Vec<Seed> {
    let moves = definition.named.iter().filter(|(_, named)| named.role == Role::Move);
    let seed = |name: &String, transform: &Transform| Seed {
        text: name.clone(),
        stem: name.clone(),
        exponent: 1,
        transform: transform.clone(),
    };
    moves.map(|(name, named)| seed(name, &named.transform)).collect()
}

/// Between commas, a sequence is one move. With no comma at all, spaces part the moves.
fn chosen_seeds(definition: &Definition, text: Span<'_>) -> Result<Vec<Seed>> {
    // A move may itself be called `<` or `>`.
    let parse = |text| algorithm::parse_list(text, definition, 0);
    let mut parts = parse(text).or_else(|_| parse(without_angle_brackets(text)))?;
    if parts.len() == 1 {
        parts = parts.into_iter().flatten().map(|term| vec![term]).collect();
    }
    parts.retain(|terms| !terms.is_empty());
    if parts.is_empty() {
        return Err(Error::new(message!("no-move-named")).help(message!("list-moves-with-commas")));
    }
    parts.iter().map(|terms| seed_of(definition, terms)).collect()
}

fn seed_of(definition: &Definition, terms: &[Term<'_>]) -> Result<Seed> {
    let transform = algorithm::evaluate(terms, definition, 0)?;
    let written = joined(terms.iter().flat_map(|term| term.text.as_str().split_whitespace()), " ");
    if let [Term { base: Base::Name(name), exponent, .. }] = terms {
        return Ok(Seed { text: written, stem: name.clone(), exponent: *exponent, transform });
    }
    if !definition.blocks.is_empty() {
        let error = Error::at(terms[0].text, message!("permutation-sequence-with-block"));
        return Err(error.help(message!("comma-after-each-move")));
    }
    let is_one_bracket = terms.len() == 1 && written.ends_with([')', ']']);
    let text = if is_one_bracket { written } else { format!("({written})") };
    Ok(Seed { stem: text.clone(), text, exponent: 1, transform })
}

fn with_powers(definition: &Definition, seeds: &[Seed], metric: Metric) -> Result<Vec<(String, Transform)>> {
    // A power that has a name of its own goes by that name, unless the file derives that one from other moves.
    let is_given = |seed: &&Seed| definition.named.get(&seed.text).is_none_or(|named| !named.is_derived);
    let own_names: HashMap<_, _> =
        seeds.iter().rev().filter(is_given).map(|seed| (&seed.transform, &seed.text)).collect();
    let by_shown_name: HashMap<_, _> = definition
        .shown_names
        .iter()
        .map(|(name, shown)| (shown, &definition.named[name].transform))
        .collect();
    let mut moves = Vec::new();
    let mut seen_transforms = HashSet::default();
    let mut seen_names = HashSet::default();
    for seed in seeds.iter().filter(|seed| seen_names.insert(&seed.text)) {
        for (exponent, transform) in powers(&seed.transform, metric, &definition.moduli) {
            let is_repeat = metric != Metric::Listed && !seen_transforms.insert(transform.clone());
            if transform.is_identity() || is_repeat {
                continue;
            }
            let own_name = if exponent == 1 { Some(&seed.text) } else { own_names.get(&transform).copied() };
            let name = own_name.cloned().unwrap_or_else(|| power_name(definition, seed, exponent));
            let shown = definition.shown(&name);
            if own_name.is_none() && by_shown_name.get(&shown).is_some_and(|&given| *given != transform) {
                let cause = message!("permutation-move-defined-twice", name = quoted(&shown));
                return Err(Error::new(cause).help(message!("permutation-rename-not-a-power")));
            }
            moves.push((shown, transform));
        }
        if moves.len() > most_moves(definition.slots()) {
            let excess = past_most_moves(definition.slots());
            let cause = message!("permutation-with-powers", name = quoted(&seed.text), excess);
            return Err(Error::new(cause).help(message!("permutation-use-fewer-moves")));
        }
    }
    Ok(moves)
}

/// Exponents rise to half a full turn and go on as inverses: `U U2 U2' U'`.
fn powers(base: &Transform, metric: Metric, moduli: &[u8]) -> Vec<(i32, Transform)> {
    match metric {
        Metric::Listed => vec![(1, base.clone())],
        Metric::Quarter => vec![(1, base.clone()), (-1, base.inverse(moduli))],
        Metric::Half => {
            let all = std::iter::successors(Some(base.clone()), |power| Some(power.then(base, moduli)));
            let all: Vec<_> =
                all.take_while(|power| !power.is_identity()).take(most_moves(moduli.len()) + 1).collect();
            let order = all.len() as i32 + 1;
            let shortest = |exponent: i32| if 2 * exponent <= order { exponent } else { exponent - order };
            (1..).map(shortest).zip(all).collect()
        }
    }
}

fn power_name(definition: &Definition, seed: &Seed, exponent: i32) -> String {
    let Seed { stem, .. } = seed;
    let exponent = seed.exponent.saturating_mul(exponent);
    let prime = if exponent < 0 { "'" } else { "" };
    let amount = if exponent.abs() == 1 { String::new() } else { exponent.abs().to_string() };
    let plain = format!("{stem}{amount}{prime}");
    let reads_back = match algorithm::parse(Source::from(&plain).span(), definition, 0).as_deref() {
        Ok([Term { base: Base::Name(name), .. }]) => name == stem,
        Ok([_bracket]) => true,
        _ => false,
    };
    if reads_back { plain } else { format!("{stem}^{amount}{prime}") }
}
