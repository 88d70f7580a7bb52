//! Jugs that are filled, emptied and poured into each other.

use fewest::{Packing, Puzzle};
use fewest_packed::{AnyState, IntoWords, Packable};

use crate::arithmetic::{gcd, numbered_pair};
use crate::look::{Jug, Look};
use crate::row::{HAS_ALL_SIZES, Row, pack_numbers, unpack_number};
use crate::text::{Message, Span, Vocabulary, integer, items, joined, message};
use crate::{About, Aim, AnyPuzzle, Count, Error, Family, Result, Setup, erase};

const MAX_JUGS: usize = 256;

/// The puzzle, with a state `R` of the litres in each jug.
#[derive(Clone)]
pub struct Jugs<R> {
    capacities: R,
    count: usize,
    has_tap: bool,
    start: R,
    /// Any will do.
    targets: Vec<Target>,
}

/// What is to be measured.
#[derive(Clone, Debug)]
pub enum Target {
    /// This much in any jug.
    Anywhere(u32),
    /// This much in each jug that has an amount here.
    Each(Vec<Option<u32>>),
}

impl<R: Row<Item = u32>> Jugs<R> {
    /// With a tap and a drain all jugs start empty; without, the first starts full.
    pub fn new(capacities: &[u32], has_tap: bool, target: Option<Target>) -> Self {
        let count = capacities.len();
        let start = R::build(count, |jug| if jug == 0 && !has_tap { capacities[0] } else { 0 });
        Self { capacities: R::padded(capacities), count, has_tap, start, targets: Vec::from_iter(target) }
    }

    fn capacities(&self) -> &[u32] {
        &self.capacities.as_ref()[..self.count]
    }

    fn first_pour(&self) -> u32 {
        if self.has_tap { 2 * self.count as u32 } else { 0 }
    }

    fn obstacle_to_every_goal(&self, start: &R) -> Option<Message> {
        let capacities = self.capacities();
        let unit = capacities.iter().chain(start.as_ref()).fold(0, |unit, &amount| gcd(unit, amount)).max(1);
        let check = |amount: u32, room: u32| {
            if amount > room {
                Some(message!("unsolvable-jug-too-small", amount, room))
            } else {
                (!amount.is_multiple_of(unit)).then(|| message!("unsolvable-jug-multiples", unit, amount))
            }
        };
        let before = |target: &Target| match target {
            Target::Anywhere(amount) => check(*amount, *capacities.iter().max()?),
            Target::Each(amounts) => {
                amounts.iter().zip(capacities).find_map(|(amount, &room)| check((*amount)?, room))
            }
        };
        let reasons: Vec<_> = self.targets.iter().map(before).collect::<Option<_>>()?;
        (!reasons.is_empty()).then(|| Message::list(reasons, message!("separator-clauses")))
    }

    fn describe_goal(&self) -> Result<Message> {
        let in_jug = |(jug, amount): (usize, &Option<u32>)| {
            amount.map(|amount| message!("aim-in-jug", amount, jug = jug_name(jug)))
        };
        let describe = |target: &Target| match target {
            Target::Anywhere(amount) => message!("aim-in-any-jug", amount),
            Target::Each(amounts) => {
                Message::list(amounts.iter().enumerate().filter_map(in_jug), message!("separator-comma"))
            }
        };
        if self.targets.is_empty() {
            return Err(Error::new(message!("jugs-no-goal")).help(message!("jugs-give-goal")));
        }
        Ok(Message::list(self.targets.iter().map(describe), message!("separator-comma-or")))
    }
}

impl Jugs<[u32; 2]> {
    /// The first shortest solution, by a plain queue that knows no limits. Two jugs have about two states in a
    /// layer, so that an engine spends most of its time between them.
    pub fn solve_plainly(&self) -> Option<Vec<u32>> {
        /// Each of two jugs is filled, emptied, or poured into the other.
        const MOST_MOVES: usize = 6;
        let results = |state: &[u32; 2]| {
            let mut results = [*state; MOST_MOVES];
            self.moves(state, |id, next| results[id as usize] = next);
            results
        };
        let states = fewest::bfs(self.start, results, |state| self.is_goal(state))?;
        let move_between = |pair: &[[u32; 2]]| results(&pair[0]).iter().position(|next| *next == pair[1]);
        states.windows(2).map(|pair| move_between(pair).map(|id| id as u32)).collect()
    }
}

/// `A` to `Z`, then `AA`.
fn jug_name(jug: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (jug / 26).checked_sub(1).map(letter).into_iter().chain([letter(jug % 26)]).collect()
}

impl<R: Row<Item = u32>> Puzzle for Jugs<R> {
    type State = R;
    type Move = u32;

    fn starts(&self) -> Vec<R> {
        vec![self.start.clone()]
    }

    #[inline]
    fn moves(&self, state: &R, mut visit: impl FnMut(u32, R)) {
        let (litres, capacities) = (state.as_ref(), self.capacities());
        if self.has_tap {
            for (jug, &capacity) in capacities.iter().enumerate() {
                for (id, level) in (2 * jug as u32..).zip([capacity, 0]) {
                    visit(id, R::build(self.count, |other| if other == jug { level } else { litres[other] }));
                }
            }
        }
        let mut id = self.first_pour();
        for from in 0..capacities.len() {
            for to in (0..capacities.len()).filter(|&to| to != from) {
                let amount = litres[from].min(capacities[to] - litres[to]);
                let change = |jug: usize, at: usize| if jug == at { amount } else { 0 };
                visit(id, R::build(self.count, |jug| litres[jug] - change(jug, from) + change(jug, to)));
                id += 1;
            }
        }
    }

    #[inline]
    fn is_goal(&self, state: &R) -> bool {
        let litres = &state.as_ref()[..self.count];
        self.targets.iter().any(|target| match target {
            Target::Anywhere(amount) => litres.contains(amount),
            Target::Each(amounts) => {
                amounts.iter().zip(litres).all(|(want, &has)| want.is_none_or(|want| want == has))
            }
        })
    }

    fn obstacle(&self, start: &R) -> Option<String> {
        self.obstacle_to_every_goal(start).as_ref().map(Message::to_string)
    }

    fn packing(&self) -> Option<&dyn Packing<R>> {
        Some(self)
    }
}

impl<R: Row<Item = u32>> Packing<R> for Jugs<R> {
    fn width(&self) -> usize {
        4 * self.count
    }

    fn pack(&self, state: &R, bytes: &mut [u8]) {
        pack_numbers(state.as_ref().iter().copied(), 4, bytes);
    }

    fn unpack(&self, bytes: &[u8]) -> R {
        R::build(self.count, |jug| unpack_number(bytes, 4, jug) as u32)
    }
}

impl<R: Row<Item = u32> + IntoWords> Packable for Jugs<R> {}

impl<R: Row<Item = u32> + IntoWords> Family for Jugs<R> {
    fn about(&self) -> About {
        let capacities = Message::list(self.capacities(), message!("separator-items"));
        let title = if self.has_tap {
            message!("title-jugs", capacities)
        } else {
            message!("title-jugs-pouring", capacities)
        };
        About { title, metric: None, goal: self.describe_goal() }
    }

    fn own_aim(&self) -> Option<Aim> {
        self.describe_goal().ok().map(Aim::Said)
    }

    fn why_unsolvable(&self, start: &AnyState) -> Option<Message> {
        self.obstacle_to_every_goal(&start.get())
    }

    fn move_count(&self) -> u32 {
        self.first_pour() + (self.count * (self.count - 1)) as u32
    }

    fn move_name(&self, id: u32) -> String {
        let Some(pour) = id.checked_sub(self.first_pour()) else {
            return format!("{} {}", ["fill", "empty"][id as usize % 2], jug_name(id as usize / 2));
        };
        let [from, to] = numbered_pair(pour, self.count as u32).map(|jug| jug_name(jug as usize));
        format!("pour {from} {to}")
    }

    fn move_label(&self, id: u32) -> Message {
        let Some(pour) = id.checked_sub(self.first_pour()) else {
            let jug = jug_name(id as usize / 2);
            return if id.is_multiple_of(2) {
                message!("move-fill", jug)
            } else {
                message!("move-empty", jug)
            };
        };
        let [from, to] = numbered_pair(pour, self.count as u32).map(|jug| jug_name(jug as usize));
        message!("move-pour", from, to)
    }

    fn read_state(&self, text: Span<'_>) -> Result<AnyState> {
        let text = Vocabulary::numbers().skip_title(text);
        let mut given: Vec<_> = text.words().collect();
        if given.len() != self.count {
            given = items(text, self.count, &message!("jugs-amount"))?;
        }
        let litres = given.into_iter().zip(self.capacities()).enumerate();
        let litres = litres.map(|(jug, (word, &room))| {
            integer(word, &message!("jugs-litres-in", jug = jug_name(jug)), 0..=room)
        });
        Ok(AnyState::new(&R::padded(&litres.collect::<Result<Vec<_>>>()?)))
    }

    fn write_state(&self, state: &AnyState) -> String {
        let state = &state.get::<R>();
        joined(&state.as_ref()[..self.count], ",")
    }

    fn look(&self, state: &AnyState) -> Look {
        let state = &state.get::<R>();
        let jugs = self.capacities().iter().zip(state.as_ref()).enumerate();
        Look::Jugs {
            jugs: jugs
                .map(|(jug, (&capacity, &litres))| Jug { name: jug_name(jug), litres, capacity })
                .collect(),
        }
    }

    fn count_with_all_moves(&self) -> Option<Count> {
        // After any move, some jug is empty or full.
        let levels = || self.capacities().iter().map(|&capacity| capacity as u64 + 1);
        let all: fewest::BigUint = levels().product();
        let partly_full: fewest::BigUint = levels().map(|levels| levels.saturating_sub(2)).product();
        Some(Count { states: all - partly_full + 1_u8, is_exact: false })
    }
}

fn read_target(text: Span<'_>, jugs: usize) -> Result<Target> {
    let text = Vocabulary::numbers().skip_title(text);
    let amount = |word| integer(word, &message!("jugs-an-amount"), 0..=u32::MAX);
    match text.words().collect::<Vec<_>>()[..] {
        [only] => amount(only).map(Target::Anywhere),
        ref given if given.is_empty() || given.len() > jugs => {
            Err(Error::at(given.get(jugs).copied().unwrap_or(text), message!("jugs-wrong-amounts", jugs))
                .help(message!("jugs-give-amounts")))
        }
        ref given => {
            let each = given
                .iter()
                .map(|&word| (!matches!(word.as_str(), "_" | "?" | "x")).then(|| amount(word)).transpose());
            each.collect::<Result<_>>().map(Target::Each)
        }
    }
}

fn load(parameters: Span<'_>, has_tap: bool, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    fn sized<R: Row<Item = u32> + IntoWords>(
        capacities: &[u32],
        has_tap: bool,
        setup: &Setup<'_>,
    ) -> Result<AnyPuzzle> {
        let mut jugs = Jugs::<R>::new(capacities, has_tap, None);
        jugs.targets = setup.read_goals(|text| read_target(text, capacities.len()))?.unwrap_or_default();
        if let Some(start) = setup.read_start(|text| jugs.read_state(text))? {
            jugs.start = start.get();
        }
        erase(jugs, setup.moves)
    }
    let capacities = parameters.words().map(|word| integer(word, &message!("jugs-capacity"), 1..=u32::MAX));
    let capacities = capacities.collect::<Result<Vec<_>>>()?;
    match capacities.len() {
        1..=4 if HAS_ALL_SIZES => sized::<[u32; 4]>(&capacities, has_tap, setup),
        1..=MAX_JUGS => sized::<Box<[u32]>>(&capacities, has_tap, setup),
        _ => Err(Error::at(parameters, message!("jugs-wrong-count", most = MAX_JUGS))),
    }
}

pub(crate) fn load_with_tap(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    load(parameters, true, setup)
}

pub(crate) fn load_without_tap(parameters: Span<'_>, setup: &Setup<'_>) -> Result<AnyPuzzle> {
    load(parameters, false, setup)
}
