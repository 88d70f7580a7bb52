//! Interchangeable things. States that differ only in their order are one state.
//!
//! That is sound because the compiler lets no rule tell them apart, as with Murphi's scalarsets.

use crate::compile::Compiler;
use crate::variables::Variables;
use fewest_text::toml::Item;
use fewest_text::{Result, message, quoted};

/// So many things are sorted without a call of the allocator.
const FEW_THINGS: usize = 32;

/// Neighbouring bits of a packed state.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    word: usize,
    shift: u32,
    bits: u32,
}

impl Run {
    #[inline]
    fn mask(self) -> u64 {
        u64::MAX >> (u64::BITS - self.bits)
    }
}

/// The runs of each thing of a set.
type ThingRuns = Vec<Vec<Run>>;

/// A set whose things lie side by side in one word, as most do.
struct Adjacent {
    first: Run,
    count: usize,
}

#[derive(Default)]
pub(crate) struct Things {
    set_count: usize,
    /// The sets that have several things.
    adjacent: Vec<Adjacent>,
    scattered: Vec<ThingRuns>,
    /// Those of all the sets.
    pub cells: Vec<usize>,
}

impl Things {
    /// Each item is a variable, or a list of those whose first indices pick the same things.
    pub fn read(items: Vec<Item<'_>>, variables: &Variables, compiler: &mut Compiler<'_>) -> Result<Self> {
        let mut things = Self::default();
        let mut named = Vec::new();
        for item in items {
            let mut set: Option<ThingRuns> = None;
            for item in item.one_or_many() {
                let variable = item.parse(|name| variables.find(name))?;
                let name = quoted(&variable.name);
                if variable.size.len() <= usize::from(variable.holds_places()) || named.contains(&name) {
                    return Err(item
                        .error(message!("rules-not-things", name))
                        .help(message!("rules-name-things-once")));
                }
                let count = variable.size[0];
                let set = set.get_or_insert_with(|| vec![Vec::new(); count]);
                if set.len() != count {
                    return Err(item
                        .error(message!("rules-thing-counts-differ", name, count, before = set.len()))
                        .help(message!("rules-same-things")));
                }
                for (offset, cell) in variable.cells.clone().enumerate() {
                    let field = variables.fields[cell];
                    let runs = &mut set[offset / (variable.cells.len() / count)];
                    extend(runs, Run { word: field.word, shift: field.shift, bits: field.mask.count_ones() });
                    things.cells.push(cell);
                }
                compiler.names.join_set(&variable.name, things.set_count);
                named.push(name);
            }
            let set = set.unwrap_or_default();
            if set.iter().any(|runs| runs.iter().map(|run| run.bits).sum::<u32>() > u128::BITS) {
                return Err(item.error(message!("rules-thing-too-large", most = u128::BITS)));
            }
            things.set_count += 1;
            if set.len() > 1 {
                match Adjacent::of(&set) {
                    Some(adjacent) => things.adjacent.push(adjacent),
                    None => things.scattered.push(set),
                }
            }
        }
        Ok(things)
    }

    pub fn are_several(&self) -> bool {
        !self.adjacent.is_empty() || !self.scattered.is_empty()
    }

    /// Puts the things of each set in the order of their values.
    #[inline]
    pub fn sort(&self, words: &mut [u64]) {
        for set in &self.adjacent {
            words[set.first.word] = set.sorted(words[set.first.word]);
        }
        if !self.scattered.is_empty() {
            self.sort_scattered(words);
        }
    }

    fn sort_scattered(&self, words: &mut [u64]) {
        for set in &self.scattered {
            match [0; FEW_THINGS].get_mut(..set.len()) {
                Some(keys) => sort_set(set, keys, words),
                None => sort_set(set, &mut vec![0; set.len()], words),
            }
        }
    }
}

impl Adjacent {
    /// Up to this many are sorted with no branch.
    const MOST: usize = 6;

    fn of(set: &ThingRuns) -> Option<Self> {
        let first = *set[0].first()?;
        let is_next = |(index, runs): (u32, &Vec<Run>)| {
            runs[..] == [Run { shift: first.shift + index * first.bits, ..first }]
        };
        (set.len() <= Self::MOST && (0..).zip(set).all(is_next)).then_some(Self { first, count: set.len() })
    }

    fn sorted(&self, word: u64) -> u64 {
        match self.count {
            2 => self.sorted_as::<2>(word),
            3 => self.sorted_as::<3>(word),
            4 => self.sorted_as::<4>(word),
            5 => self.sorted_as::<5>(word),
            _ => self.sorted_as::<{ Self::MOST }>(word),
        }
    }

    #[inline]
    fn sorted_as<const COUNT: usize>(&self, mut word: u64) -> u64 {
        let shift = |index: usize| self.first.shift + index as u32 * self.first.bits;
        let before: [u64; COUNT] = std::array::from_fn(|index| word >> shift(index) & self.first.mask());
        let mut keys = before;
        for last in 1..COUNT {
            for index in (0..last).rev() {
                [keys[index], keys[index + 1]] =
                    [keys[index].min(keys[index + 1]), keys[index].max(keys[index + 1])];
            }
        }
        for index in 0..COUNT {
            word ^= (before[index] ^ keys[index]) << shift(index);
        }
        word
    }
}

fn extend(runs: &mut Vec<Run>, next: Run) {
    match runs.last_mut() {
        _ if next.bits == 0 => {}
        Some(last) if last.word == next.word && last.shift + last.bits == next.shift => {
            last.bits += next.bits;
        }
        _ => runs.push(next),
    }
}

#[inline]
fn sort_set(set: &[Vec<Run>], keys: &mut [u128], words: &mut [u64]) {
    for (key, runs) in keys.iter_mut().zip(set) {
        *key = runs
            .iter()
            .rev()
            .fold(0, |key, run| key << run.bits | u128::from(words[run.word] >> run.shift & run.mask()));
    }
    keys.sort_unstable();
    for (&key, runs) in keys.iter().zip(set) {
        let mut rest = key;
        for run in runs {
            words[run.word] =
                words[run.word] & !(run.mask() << run.shift) | (rest as u64 & run.mask()) << run.shift;
            rest >>= run.bits;
        }
    }
}
