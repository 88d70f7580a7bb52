use std::sync::{Arc, Mutex};
use std::time::Duration;

use fewest::{Activity, Cancel, Limit, Outcome, Puzzle, Search};

/// An endless binary tree with no goal.
fn tree() -> impl Puzzle<State = u64, Move = ()> {
    fewest::puzzle(|| [1_u64], |&n| [((), 2 * n), ((), 2 * n + 1)], |_| false)
}

fn powers_of_two(count: usize) -> Vec<u64> {
    (0..count).map(|depth| 1 << depth).collect()
}

#[test]
fn a_depth_limit_keeps_that_layer() {
    let census = Search::new(&tree()).max_depth(4).census_with_deepest(2);
    assert_eq!(
        (census.layers, census.limit, census.deepest),
        (powers_of_two(5), Some(Limit::Depth), vec![16, 17])
    );
}

#[test]
fn a_memory_limit_keeps_the_finished_layers_and_proves_a_bound() {
    let tree = tree();
    let search = Search::new(&tree).memory(1 << 20);
    let census = search.census_with_deepest(1);
    assert!(matches!(census.limit, Some(Limit::Memory { needed, budget: 0x10_0000 }) if needed > 1 << 20));
    assert!((14..18).contains(&census.layers.len()) && census.deepest.is_empty());
    assert_eq!(census.layers, powers_of_two(census.layers.len()));
    assert!(matches!(search.solve(), Outcome::Limit { limit: Limit::Memory { .. }, lower_bound: 14..18 }));
    assert!(matches!(search.layers().last(), Some(Err(Limit::Memory { .. }))));
}

#[test]
fn memory_that_states_own_counts_too() {
    let heavy = fewest::puzzle(
        || [vec![1_u64; 200]],
        |state: &Vec<u64>| [0, 1].map(|bit| ((), vec![2 * state[0] + bit; 200])),
        |_| false,
    );
    let census = Search::new(&heavy).memory(40 << 20).max_depth(18).census();
    assert!(matches!(census.limit, Some(Limit::Memory { .. })));
}

#[test]
fn a_time_limit_stops_an_endless_search() {
    let line = fewest::puzzle(|| [0_u64], |&n| [((), n + 1)], |_| false);
    let outcome = Search::new(&line).time_limit(Duration::from_millis(20)).distance();
    assert!(matches!(outcome, Outcome::Limit { limit: Limit::Time, lower_bound: 1.. }));
}

#[test]
fn progress_can_cancel() {
    let (cancel, seen) = (Cancel::default(), Arc::new(Mutex::new(Vec::new())));
    let (trigger, log) = (cancel.clone(), Arc::clone(&seen));
    let tree = tree();
    let search = Search::new(&tree).cancel(&cancel).progress(move |progress| {
        log.lock().unwrap().push(progress.visited);
        if progress.depth == 10 {
            trigger.cancel();
        }
    });
    let census = search.census();
    assert_eq!((census.layers, census.limit), (powers_of_two(11), Some(Limit::Cancelled)));
    assert_eq!(seen.lock().unwrap()[..4], [1, 3, 7, 15]);
}

#[test]
fn a_map_that_was_cut_short_calls_nothing_a_dead_end() {
    let line = fewest::puzzle(|| [0_u8], |&n| [((), (n + 1) % 6)], |&n| n == 5);
    let distances = |depth| Search::new(&line).max_depth(depth).map().unwrap().distances_to_goal();
    assert_eq!(distances(4), Err(Limit::Depth));
    assert_eq!(distances(5).unwrap()[0], Some(5));
}

#[test]
fn a_map_that_gives_up_is_not_out_of_memory() {
    let tree = tree();
    assert!(Search::new(&tree).map_up_to(100).unwrap().is_none());
    let map = Search::new(&tree).max_depth(6).map_up_to(127).unwrap().unwrap();
    assert_eq!((map.states().len(), map.parent(5)), (127, Some(2)));
}

#[test]
fn a_sudden_burst_of_moves_changes_no_layer() {
    // 3000 states with one move each, and then with up to 400.
    let moves = |&(depth, n): &(u8, u32)| {
        let count = [3000, 1, n % 7 * n % 400, 0][depth as usize];
        (0..count).map(move |step| (step, (depth + 1, (n * 31 + step) % 50_000)))
    };
    let burst = fewest::puzzle(|| [(0, 0)], moves, |&state| state == (3, 49_999));
    crate::plain::assert_solves(&burst, 2);
    for memory in [2 << 20, 16 << 20, 1 << 30] {
        crate::plain::assert_counts(&burst, &Search::new(&burst).memory(memory));
    }
}

#[test]
fn answers_and_searches_can_be_sent_to_another_thread() {
    fn sent<T: Send>(value: T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value).join().unwrap())
    }
    let ring = fewest::puzzle(|| [0_u8], |&n| [((), (n + 1) % 6), ((), (n + 5) % 6)], |&n| n == 3);
    let search = sent(Search::new(&ring));
    assert_eq!(sent(search.wave()).advance(), Ok(Some(1)));
    assert_eq!(sent(search.layers()).count(), 4);
    assert_eq!(sent(search.map()).unwrap().states().len(), 6);
    assert_eq!(sent(search.solve_all()).solved().unwrap().count(), Ok(2_u8.into()));
    assert_eq!(sent(search.solve_each(vec![1, 2])).count(), 2);
}

#[test]
fn a_wide_layer_tells_of_its_activity_before_it_is_finished() {
    let tree = fewest::puzzle(|| [1_u32], |&n| [((), 2 * n), ((), 2 * n + 1)], |_| false);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let search = Search::new(&tree).max_depth(21).activity(move |activity| {
        if let Activity::Searching(progress) = activity {
            log.lock().unwrap().push(progress.visited);
        }
    });
    assert!(matches!(search.solve(), Outcome::Limit { limit: Limit::Depth, .. }));
    let seen = seen.lock().unwrap();
    assert_eq!(seen.last(), Some(&((1 << 22) - 1)));
    assert!(seen.iter().any(|visited| !(visited + 1).is_power_of_two()), "{seen:?}");
}
