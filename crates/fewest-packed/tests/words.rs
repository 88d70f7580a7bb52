//! States as words. The puzzles' own tests run the searches of each width against a plain one.

use std::fmt::Debug;

use fewest::grid::Cell;
use fewest_packed::{Boxed, IntoWords, Words};

/// Numbers with all their bits mixed.
fn noise(seed: u64) -> impl Iterator<Item = u64> {
    (1..).map(move |index: u64| (seed * 100 + index).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23))
}

fn assert_packs<S: IntoWords + Ord + Debug>(state: impl Fn(&mut dyn FnMut() -> u64) -> S) {
    let mut states = Vec::new();
    for seed in 0..40 {
        let mut numbers = noise(seed);
        // Every other state has few values, so that it shares a long beginning with others.
        let mask = if seed % 2 == 0 { u64::MAX } else { 1 };
        states.push(state(&mut || numbers.next().unwrap() & mask));
    }
    for state in &states {
        assert_eq!(&S::from_words(&state.to_words()), state);
        for other in &states {
            assert_eq!(state.to_words().cmp(&other.to_words()), state.cmp(other), "{state:?} {other:?}");
        }
    }
}

#[test]
fn packing_keeps_a_state_and_its_place_in_the_order() {
    assert_packs(|next| next() as u32);
    assert_packs(|next| u128::from(next()) << 64 | u128::from(next()));
    assert_packs(|next| Cell { row: next() as u32, col: next() as u32 });
    assert_packs(|next| [(); 16].map(|()| next() as u8));
    assert_packs(|next| [(); 32].map(|()| next() as u8));
    assert_packs(|next| [(); 4].map(|()| next() as u32));
    for length in 0..20 {
        assert_packs(|next| (0..length).map(|_| next() as u8).collect::<Box<[_]>>());
        assert_packs(|next| (0..length).map(|_| next() as u16).collect::<Box<[_]>>());
        assert_packs(|next| (0..length).map(|_| next() as u32).collect::<Box<[_]>>());
        assert_packs(|next| (0..length).map(|_| next()).collect::<Box<[_]>>());
    }
}

#[test]
fn only_the_key_tells_states_apart() {
    let last_bit_of_key = 1 << 48;
    let state = |third: u64| Words::<3, 144>([1, 2, third]);
    assert_eq!(state(0), state(last_bit_of_key - 1));
    assert_ne!(state(0), state(last_bit_of_key));

    let boxed = |key: u64, tag: u64| Boxed::new(0, [key].into_iter(), [tag].into_iter());
    assert_eq!(boxed(1, 2), boxed(1, 3));
    assert_ne!(boxed(1, 2), boxed(2, 2));
}
