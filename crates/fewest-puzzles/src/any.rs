//! A puzzle of any family, behind one type.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use fewest::Options;
use fewest_packed::{AnySearch, AnyState, Packable};

use crate::text::Message;
use crate::{Aim, Analysed, Captions, Count, Family, Result, Source, Span, notation};

/// An audit is shown this many states at a time.
const AUDITED_TOGETHER: usize = 64;
/// If the search has not counted the states that can be reached, an audit counts no more than this many.
const MOST_RECOUNTED: u64 = 10_000_000;
/// More goals than this are not drawn.
const MOST_DRAWN: usize = 3;

/// A puzzle with the moves that the user allows. It dereferences to its [`Family`], which reads and shows it.
/// A clone shares all with it.
#[derive(Clone)]
pub struct AnyPuzzle {
    family: Arc<dyn Family>,
    search: Arc<dyn AnySearch>,
    analysed: Arc<OnceLock<Option<Analysed>>>,
    clockless: Option<Arc<dyn AnySearch>>,
    metric: Option<&'static str>,
    /// What its file says for people alone.
    pub captions: Arc<Captions>,
}

/// Erases the type of a puzzle. If `moves` names some of its moves, the others are illegal.
pub fn erase<F: Family + Packable>(family: F, moves: Option<&Source>) -> Result<AnyPuzzle> {
    let allowed = moves.map(|moves| read_allowed(&family, moves)).transpose()?;
    let family = Arc::new(family);
    Ok(AnyPuzzle::new(family.clone(), fewest_packed::erase(family, allowed.clone()), allowed))
}

fn read_allowed(family: &dyn Family, moves: &Source) -> Result<Vec<bool>> {
    let names: Vec<_> = (0..family.move_count()).map(|id| family.move_name(id)).collect();
    notation::read_choice(moves.span(), &names)
}

impl Deref for AnyPuzzle {
    type Target = dyn Family;

    fn deref(&self) -> &Self::Target {
        &*self.family
    }
}

impl AnyPuzzle {
    fn new(family: Arc<dyn Family>, search: Box<dyn AnySearch>, allowed: Option<Vec<bool>>) -> Self {
        Self {
            clockless: family.ignoring_clock(allowed).map(Arc::from),
            metric: family.about().metric,
            family,
            search: search.into(),
            analysed: Arc::default(),
            captions: Arc::default(),
        }
    }

    /// Its graph as it is written, and the searches on that.
    pub fn search(&self) -> &dyn AnySearch {
        &*self.search
    }

    /// The same, for a table that is to outlive a borrow.
    pub fn shared_search(&self) -> Arc<dyn AnySearch> {
        Arc::clone(&self.search)
    }

    fn analysed(&self) -> Option<&Analysed> {
        let allowed = || (0..self.move_count()).map(|id| self.search.allows(id)).collect();
        self.analysed
            .get_or_init(|| self.family.analyse((!self.search.has_all_moves()).then(allowed)))
            .as_ref()
    }

    /// The searches that are fastest from its own starts. They give the same answers as [`search`](Self::search).
    pub fn fastest(&self) -> &dyn AnySearch {
        self.fastest_from([])
    }

    /// The same from other starts.
    pub fn fastest_from<'s>(&self, starts: impl IntoIterator<Item = &'s AnyState>) -> &dyn AnySearch {
        match self.analysed() {
            Some(analysed) if starts.into_iter().all(&analysed.covers) => &*analysed.search,
            _ => &*self.search,
        }
    }

    /// The graph [without its clock](Family::ignoring_clock), if it has one.
    pub fn clockless(&self) -> Option<&dyn AnySearch> {
        self.clockless.as_deref()
    }

    /// The fastest search for shortest solutions alone, from `start` or else from the puzzle's own starts.
    pub fn for_shortest(&self, start: Option<&AnyState>) -> &dyn AnySearch {
        self.clockless().filter(|_| start.is_none()).unwrap_or_else(|| self.fastest_from(start))
    }

    /// Reads a start for a further search. `None` if that needs a puzzle of its own, or would be faster in one.
    pub fn read_further_start(&self, text: Span<'_>) -> Option<AnyState> {
        self.read_state(text)
            .ok()
            .filter(|start| self.analysed().is_none_or(|analysed| (analysed.covers)(start)))
    }

    /// What has been proved of it for [`fastest`](Self::fastest); `None` if it is of a kind that needs no proof.
    pub fn findings(&self) -> Option<&[(&'static str, String)]> {
        Some(&self.analysed()?.findings)
    }

    /// What counts as one move, where there is a choice.
    pub fn metric(&self) -> Option<&'static str> {
        self.metric
    }

    /// How many [`values`](Family::values) a state has; 0 if its states are only text.
    pub fn width(&self) -> usize {
        self.values(&self.search.start()).len()
    }

    /// Its goal, for those who do not read its notation.
    pub fn aim(&self) -> Aim {
        let drawn = || {
            let goals = self.search.goals().filter(|goals| (1..=MOST_DRAWN).contains(&goals.len()))?;
            Some(Aim::Drawn(goals.iter().map(|goal| self.look(goal)).collect()))
        };
        let stated = self.captions.aim.as_ref().map(|aim| Aim::Said(Message::name(aim)));
        stated.or_else(|| self.family.own_aim()).or_else(drawn).unwrap_or(Aim::Unsaid)
    }

    /// How many states can be reached, as far as is known without a search.
    pub fn count(&self) -> Option<Count> {
        let count = self.family.count_with_all_moves()?;
        Some(Count { is_exact: count.is_exact && self.search.has_all_moves(), ..count })
    }

    /// Each move's name, and what it does if the name does not say.
    pub fn explain_moves(&self) -> Vec<(String, String)> {
        if self.search.has_all_moves() {
            return self.family.explain_all_moves();
        }
        let ids = (0..self.move_count()).filter(|&id| self.search.allows(id));
        ids.map(|id| (self.move_name(id), String::new())).collect()
    }

    /// What forbids a move in a state, if there is more to say than that it is illegal.
    pub fn why_illegal(&self, state: &AnyState, id: u32) -> Option<String> {
        if !self.search.allows(id) {
            return Some("it is not among the moves that were chosen".to_owned());
        }
        self.family.why_rules_forbid(state, id)
    }

    /// For a search that has found no goal: how many states it can reach, which it may have `counted`, and what else
    /// the puzzle finds in them. `None` if the puzzle has no such audit, or a limit comes first.
    pub fn audit(
        &self,
        start: Option<&AnyState>,
        counted: Option<u64>,
        options: &Options,
    ) -> Option<(u64, Option<String>)> {
        let mut audit = self.family.auditor()?;
        let mut layers = self.for_shortest(start).layers(start.map(std::slice::from_ref), options);
        let mut reached = 0;
        let mut batch = Vec::new();
        while !(counted.is_some() && audit.is_settled())
            && let Some(size) = layers.advance().ok()?
        {
            reached += size;
            if reached > counted.unwrap_or(MOST_RECOUNTED) {
                return None;
            }
            if audit.is_settled() {
                continue;
            }
            let mut see = |words: &[u64]| {
                batch.push(AnyState::from(words));
                if batch.len() == AUDITED_TOGETHER {
                    audit.see(&std::mem::take(&mut batch));
                }
                Ok(())
            };
            layers.visit(&mut see).ok()?;
        }
        audit.see(&batch);
        Some((counted.unwrap_or(reached), audit.findings(&|id| self.search.allows(id))))
    }
}
