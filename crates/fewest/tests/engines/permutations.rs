//! The sweep, on random permutation puzzles with twists, identical pieces and guards.

use fewest::{Engine, Pieces, Puzzle, Search, Simd, Slot};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::plain;

const SLOTS: usize = 13;
type State = [Slot; SLOTS];

#[derive(Clone)]
struct Turn {
    sources: [usize; SLOTS],
    flips: [u8; SLOTS],
    /// The move is illegal while piece 0 is here.
    blocked_at: Option<usize>,
}

struct Shuffler {
    starts: Vec<State>,
    turns: Vec<Turn>,
    passengers: Vec<Vec<u8>>,
}

impl Shuffler {
    /// `orbits` lists the pieces of each orbit. Piece 0 may block moves; repeated pieces are identical.
    fn random(orbits: &[&[u8]], flips: bool, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let pieces = orbits.concat();
        let start =
            std::array::from_fn(|slot| Slot { piece: pieces.get(slot).copied().unwrap_or(99), twist: 0 });
        let mut turn = || {
            let (mut sources, mut first) = (std::array::from_fn(|slot| slot), 0);
            for orbit in orbits {
                sources[first..first + orbit.len()].shuffle(&mut rng);
                first += orbit.len();
            }
            let flips = std::array::from_fn(|slot| u8::from(flips && slot < first && rng.random()));
            Turn { sources, flips, blocked_at: rng.random::<bool>().then(|| rng.random_range(0..first)) }
        };
        let is_passenger =
            |piece: &u8| *piece != 0 && pieces.iter().filter(|&other| other == piece).take(2).eq([piece]);
        let passengers =
            orbits.iter().map(|orbit| orbit.iter().copied().filter(is_passenger).collect()).collect();
        let mut starts: Vec<State> = vec![start; 1 + seed as usize % 2];
        starts[0].swap(0, 1);
        Self { starts, turns: (0..2 + seed % 2).map(|_| turn()).collect(), passengers }
    }
}

impl Puzzle for Shuffler {
    type State = State;
    type Move = usize;

    fn starts(&self) -> Vec<State> {
        self.starts.clone()
    }
    fn moves(&self, state: &State, mut visit: impl FnMut(usize, State)) {
        for (label, turn) in self.turns.iter().enumerate() {
            if turn.blocked_at.is_none_or(|slot| state[slot].piece != 0) {
                let mut next = turn.sources.map(|source| state[source]);
                next.iter_mut().zip(turn.flips).for_each(|(slot, flip)| slot.twist ^= flip);
                visit(label, next);
            }
        }
    }
    fn is_goal(&self, _: &State) -> bool {
        false
    }
    fn size(&self) -> Option<f64> {
        Some(1e6)
    }
    fn pieces(&self) -> Option<&dyn Pieces<State>> {
        Some(self)
    }
}

impl Pieces<State> for Shuffler {
    fn slots(&self) -> usize {
        SLOTS
    }
    fn passengers(&self) -> Vec<Vec<u8>> {
        self.passengers.clone()
    }
    fn read(&self, state: &State, slots: &mut [Slot]) {
        slots.copy_from_slice(state);
    }
    fn write(&self, slots: &[Slot]) -> State {
        slots.try_into().unwrap()
    }
}

#[test]
fn the_sweep_agrees_with_a_plain_search_on_every_instruction_set() {
    let shapes: [(&[&[u8]], bool); 8] = [
        (&[&[1, 2, 3, 4, 5, 6, 7]], false),
        (&[&[0, 1, 2, 3, 4, 5, 6, 7]], false),
        (&[&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10]], false),
        (&[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12]], false),
        (&[&[1, 2, 3, 4], &[5, 6, 7], &[8, 9, 10], &[11, 12]], false),
        (&[&[1, 1, 1, 2, 3, 4, 5, 6]], false),
        (&[&[1, 2, 3, 4, 5]], true),
        (&[&[0, 1, 2, 3], &[4, 5, 6]], true),
    ];
    let instruction_sets = Simd::available();
    for (orbits, flips) in shapes {
        let mut swept = 0;
        for seed in 0..12 {
            let puzzle = Shuffler::random(orbits, flips, seed);
            let simd = instruction_sets[seed as usize % instruction_sets.len()];
            let search = Search::new(&puzzle).simd(simd).threads(1 + seed as usize % 3);
            swept += usize::from(plain::assert_counts(&puzzle, &search) == Engine::Sweep(simd));
        }
        assert!(swept >= 3, "{orbits:?} was swept only {swept} times");
    }
}

#[test]
fn a_shallow_census_does_not_build_the_sweep() {
    let puzzle = Shuffler::random(&[&[1, 2, 3, 4, 5, 6, 7, 8]], false, 1);
    let search = Search::new(&puzzle);
    assert_eq!(search.census_plan().engines, [Engine::Hashed, Engine::Sweep(Simd::best())]);
    assert_eq!(search.clone().memory(100_000).census_plan().engines, [Engine::Hashed]);
    let shallow = search.clone().max_depth(5).census();
    assert!(shallow.total() > 256 && shallow.engine == Engine::Hashed, "{shallow:?}");
    assert_eq!(search.max_depth(12).census().engine, Engine::Sweep(Simd::best()));
}
