//! The loop that Watch shows, run just as it is printed there: with a queue, one state at a time, and from both ends by
//! turns. The engines finish whole layers and share them among threads, so their own record would not match it.

use std::collections::VecDeque;

use fewest::{Cancel, Limit, Options};
use fewest_puzzles::{AnyPuzzle, AnySearch, AnyState};
use foldhash::HashMap;
use web_time::Instant;

/// The moves that may be tried, for each state that may be reached.
const TRIES_PER_STATE: usize = 8;

pub struct Visit {
    pub state: AnyState,
    pub parent: Option<usize>,
    pub depth: usize,
    /// 0 for the start's end, and 1 for the goal's.
    pub side: usize,
}

/// A state taken from a queue, and the visit that each move leads to. Moves from the goal's end have no number.
pub struct Expansion {
    pub visit: usize,
    pub tries: Vec<(Option<u32>, usize)>,
}

pub enum End {
    /// The start's end has reached a goal.
    Found(usize),
    /// A move joins these visits of the start's end and the goal's.
    Met([usize; 2]),
    /// A queue ran empty.
    Exhausted,
    Stopped(Limit),
}

pub struct Textbook<'a> {
    search: &'a dyn AnySearch,
    starts: Vec<AnyState>,
    has_goal: bool,
    most: usize,
    tries: usize,
    reached: HashMap<Vec<u8>, usize>,
    queues: [VecDeque<usize>; 2],
    pub visits: Vec<Visit>,
    pub expansions: Vec<Expansion>,
}

impl<'a> Textbook<'a> {
    /// From `start`, or else from the puzzle's own starts. It stops at `most` states.
    pub fn new(puzzle: &'a AnyPuzzle, start: Option<&AnyState>, most: usize) -> Self {
        let search = puzzle.clockless().filter(|_| start.is_none()).unwrap_or(puzzle.search());
        Self {
            search,
            starts: start.map_or_else(|| search.first_starts(most + 1), |start| vec![start.clone()]),
            has_goal: puzzle.about().goal.is_ok(),
            most,
            tries: 0,
            reached: HashMap::default(),
            queues: Default::default(),
            visits: Vec::new(),
            expansions: Vec::new(),
        }
    }

    /// From both ends if `goals` are given.
    pub fn run(&mut self, goals: Vec<AnyState>, options: &Options) -> End {
        let began = Instant::now();
        let sides = if goals.is_empty() { 1 } else { 2 };
        if let Err(end) = self.begin(goals) {
            return end;
        }
        let mut side = 0;
        while self.queues[..sides].iter().all(|queue| !queue.is_empty()) {
            for _ in 0..self.queues[side].len() {
                if options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
                    return End::Stopped(Limit::Cancelled);
                }
                if options.time_limit.is_some_and(|limit| began.elapsed() > limit) {
                    return End::Stopped(Limit::Time);
                }
                if let Err(end) = self.expand(side, sides == 2, options.max_depth) {
                    return end;
                }
            }
            side = (side + 1) % sides;
        }
        End::Exhausted
    }

    fn begin(&mut self, goals: Vec<AnyState>) -> Result<(), End> {
        for start in std::mem::take(&mut self.starts) {
            self.reach(start, None, 0)?;
        }
        if let Some(start) = self.visits.iter().position(|visit| self.is_goal(&visit.state)) {
            return Err(End::Found(start));
        }
        goals.into_iter().try_for_each(|goal| self.reach(goal, None, 1).map(drop))
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.has_goal && self.search.is_goal(state)
    }

    /// The visit of `state`, which is marked and appended if it is new.
    fn reach(&mut self, state: AnyState, parent: Option<usize>, side: usize) -> Result<usize, End> {
        let key = self.search.key(&state);
        if let Some(&visit) = self.reached.get(&key) {
            return Ok(visit);
        }
        let visit = self.visits.len();
        if visit == self.most {
            return Err(End::Stopped(Limit::States { most: visit as u64 }));
        }
        let depth = parent.map_or(0, |parent| self.visits[parent].depth + 1);
        self.visits.push(Visit { state, parent, depth, side });
        self.reached.insert(key, visit);
        self.queues[side].push_back(visit);
        Ok(visit)
    }

    fn expand(&mut self, side: usize, is_from_both_ends: bool, max_depth: Option<u64>) -> Result<(), End> {
        let visit = self.queues[side].pop_front().expect("the layer was counted");
        let expansion = self.expansions.len();
        self.expansions.push(Expansion { visit, tries: Vec::new() });
        let Visit { state, depth, .. } = &self.visits[visit];
        if max_depth == Some(*depth as u64) {
            return Err(End::Stopped(Limit::Depth));
        }
        let successors: Vec<_> = match side {
            0 => self.search.moves(state).into_iter().map(|(id, next)| (Some(id), next)).collect(),
            _ => self.search.predecessors(state).into_iter().map(|before| (None, before)).collect(),
        };
        for (id, next) in successors {
            self.tries += 1;
            let other = self.reach(next, Some(visit), side)?;
            self.expansions[expansion].tries.push((id, other));
            if self.visits[other].side != side {
                return Err(End::Met(if side == 0 { [visit, other] } else { [other, visit] }));
            }
            if !is_from_both_ends && self.is_goal(&self.visits[other].state) {
                return Err(End::Found(other));
            }
        }
        if self.tries > TRIES_PER_STATE * self.most {
            return Err(End::Stopped(Limit::States { most: self.visits.len() as u64 }));
        }
        Ok(())
    }

    /// The start and the moves of the way from a start to `last`, and on to a goal from `meeting` if that is given.
    pub fn solution(&self, last: usize, meeting: Option<usize>) -> (AnyState, Vec<u32>) {
        let ancestors = |visit| std::iter::successors(visit, |&visit: &usize| self.visits[visit].parent);
        let mut way: Vec<_> = ancestors(Some(last)).collect();
        way.reverse();
        way.extend(ancestors(meeting));
        let start = self.visits[way[0]].state.clone();
        let mut state = start.clone();
        let mut moves = Vec::new();
        for visit in &way[1..] {
            let leads_there =
                |(_, next): &(u32, AnyState)| self.reached.get(&self.search.key(next)) == Some(visit);
            let (id, next) =
                self.search.moves(&state).into_iter().find(leads_there).expect("a move made that visit");
            moves.push(id);
            state = next;
        }
        (start, moves)
    }
}
