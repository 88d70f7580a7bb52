//! Faults at every step, damage, and teams of threads standing in for processes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::census;
use super::test_team::in_team;
use crate::runtime::disk::Disk;
use crate::runtime::manifest::Manifest;
use crate::{Census, Engine, Limit, Packing, Pieces, Puzzle, Rank, Search, Slot, Undo, Workplace};

/// Seven pieces under moves that can, or cannot, be undone.
struct Ring {
    is_reversible: bool,
    view: View,
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    Pieces,
    Ranks,
    None,
}

type State = [u8; 7];
const RINGS: [Ring; 6] = [
    ring(true, View::Pieces),
    ring(false, View::Pieces),
    ring(true, View::Ranks),
    ring(false, View::Ranks),
    ring(true, View::None),
    ring(false, View::None),
];

const fn ring(is_reversible: bool, view: View) -> Ring {
    Ring { is_reversible, view }
}

impl Puzzle for Ring {
    type State = State;
    type Move = ();

    fn starts(&self) -> Vec<State> {
        vec![[0, 1, 2, 3, 4, 5, 6]]
    }
    fn moves(&self, state: &State, mut visit: impl FnMut((), State)) {
        let turns =
            [[1, 0, 2, 3, 4, 5, 6], [4, 3, 2, 1, 0, 5, 6], [1, 2, 3, 4, 5, 6, 0], [6, 0, 1, 2, 3, 4, 5]];
        turns[..3 + usize::from(self.is_reversible)]
            .iter()
            .for_each(|turn| visit((), turn.map(|from| state[from])));
    }
    fn is_goal(&self, _: &State) -> bool {
        false
    }
    fn undo(&self) -> Undo {
        if self.is_reversible { Undo::ByMove } else { Undo::Unknown }
    }
    fn size(&self) -> Option<f64> {
        Some(5040.0)
    }
    fn pieces(&self) -> Option<&dyn Pieces<State>> {
        (self.view == View::Pieces).then_some(self)
    }
    fn ranking(&self) -> Option<&dyn Rank<State>> {
        (self.view == View::Ranks).then_some(self)
    }
    fn packing(&self) -> Option<&dyn Packing<State>> {
        Some(self)
    }
}

impl Pieces<State> for Ring {
    fn slots(&self) -> usize {
        7
    }
    fn passengers(&self) -> Vec<Vec<u8>> {
        vec![(0..7).collect()]
    }
    fn read(&self, state: &State, slots: &mut [Slot]) {
        slots.copy_from_slice(&state.map(|piece| Slot { piece, twist: 0 }));
    }
    fn write(&self, slots: &[Slot]) -> State {
        std::array::from_fn(|slot| slots[slot].piece)
    }
}

/// The last piece follows from the others.
impl Rank<State> for Ring {
    fn ranks(&self) -> u64 {
        1 << 18
    }
    fn rank(&self, state: &State) -> u64 {
        state[..6].iter().rev().fold(0, |rank, &piece| rank << 3 | u64::from(piece))
    }
    fn unrank(&self, rank: u64) -> State {
        let mut state: State = std::array::from_fn(|slot| (rank >> (3 * slot)) as u8 & 7);
        state[6] = 21 - state.iter().sum::<u8>();
        state
    }
}

impl Packing<State> for Ring {
    fn width(&self) -> usize {
        if self.is_reversible { 7 } else { 10 }
    }
    fn pack(&self, state: &State, bytes: &mut [u8]) {
        bytes.fill(9);
        bytes[self.width() - 7..].copy_from_slice(state);
    }
    fn unpack(&self, bytes: &[u8]) -> State {
        bytes[self.width() - 7..].try_into().unwrap()
    }
}

/// Fails at one step, after half of a write. If `dies`, nothing works after that, as after a kill.
#[derive(Default)]
struct FaultyDisk {
    fails_at: Option<usize>,
    dies: bool,
    steps: AtomicUsize,
    free: Option<u64>,
    between_saves: Duration,
    log: Mutex<String>,
}

impl FaultyDisk {
    fn step(&self, letter: char) -> io::Result<()> {
        self.log.lock().unwrap().push(letter);
        let step = self.steps.fetch_add(1, SeqCst);
        let fails = self.fails_at.is_some_and(|at| step == at || (self.dies && step > at));
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}

impl Disk for FaultyDisk {
    fn write(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        let (first, second) = bytes.split_at(bytes.len() / 2);
        file.write_all(first).and_then(|()| self.step('w')).and_then(|()| file.write_all(second))
    }
    fn sync(&self, _: &File) -> io::Result<()> {
        self.step('s')
    }
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.step('R').and_then(|()| std::fs::rename(from, to))
    }
    fn remove(&self, path: &Path) -> io::Result<()> {
        let is_dead = self.dies && self.fails_at.is_some_and(|at| self.steps.load(SeqCst) > at);
        if is_dead { Err(io::ErrorKind::Interrupted.into()) } else { std::fs::remove_file(path) }
    }
    fn free_space(&self, _: &Path) -> io::Result<u64> {
        Ok(self.free.unwrap_or(u64::MAX))
    }
    fn time_between_saves(&self, _: Duration) -> Duration {
        self.between_saves
    }
}

/// A budget so small that the states do not fit.
fn tight(ring: &Ring) -> Search<'_, Ring> {
    Search::new(ring).memory(if ring.view == View::Pieces { 6000 } else { 30_000 })
}

fn census_on(
    search: &Search<'_, Ring>,
    place: &Workplace<'_>,
    deepest: usize,
    disk: Arc<dyn Disk>,
) -> Census<State> {
    census::run(search.normalised(), search.budget(), place, deepest, disk)
}

fn run_in(search: &Search<'_, Ring>, folder: &Path, disk: FaultyDisk) -> Census<State> {
    census_on(search, &Workplace { folder: Some(folder.into()), ..Workplace::new("test") }, 3, Arc::new(disk))
}

fn assert_right(ring: &Ring, census: &Census<State>) {
    let expected = Search::new(ring).census_with_deepest(3);
    assert_eq!(
        (&census.layers, &census.limit, &census.deepest),
        (&expected.layers, &None, &expected.deepest)
    );
    assert_eq!(matches!(census.engine, Engine::Sweep(_)), ring.view == View::Pieces);
}

fn saved_layers(folder: &Path) -> usize {
    std::fs::read(folder.join("fewest.manifest"))
        .map_or(0, |bytes| Manifest::parse(&bytes).unwrap().layers.len())
}

#[test]
fn a_fault_at_any_write_sync_or_rename_loses_at_most_the_layer_in_hand() {
    for ring in [ring(true, View::Pieces), ring(false, View::None)] {
        for fails_at in 0.. {
            let folder = tempfile::tempdir().unwrap();
            let disk =
                FaultyDisk { fails_at: Some(fails_at), dies: fails_at % 3 != 0, ..FaultyDisk::default() };
            let stopped = run_in(&tight(&ring), folder.path(), disk);
            if stopped.limit.is_none() {
                assert!(fails_at > 100);
                break;
            }
            assert!(matches!(stopped.limit, Some(Limit::Disk(_))), "{:?}", stopped.limit);
            // A sweep on disk repeats the hash table's layers, and saves them again.
            let is_repeating = matches!(stopped.engine, Engine::Sweep(_)) && stopped.total() < 256;
            assert!(saved_layers(folder.path()) >= stopped.layers.len() || is_repeating);
            assert_right(
                &ring,
                &run_in(&Search::new(&ring).memory(1 << 20), folder.path(), FaultyDisk::default()),
            );
        }
    }
}

#[test]
fn everything_is_synced_before_the_manifest_is_renamed_and_the_folder_after() {
    for ring in &RINGS {
        let (folder, disk) = (tempfile::tempdir().unwrap(), Arc::new(FaultyDisk::default()));
        let place = Workplace { folder: Some(folder.path().into()), ..Workplace::new("test") };
        assert_right(ring, &census_on(&tight(ring), &place, 3, disk.clone()));
        let log = disk.log.lock().unwrap();
        let commits = log.matches('R').count();
        assert!(commits > saved_layers(folder.path()) && log.matches("wssRs").count() == commits);
        assert!(log.matches("swssRs").count() + 1 >= commits, "{log}");
    }
}

#[test]
fn a_census_goes_on_from_any_depth_and_leaves_other_files_alone() {
    for ring in &RINGS {
        let folder = tempfile::tempdir().unwrap();
        let own = ["notes.txt", "fewest-0-0", "fewest.manifest.old"].map(|name| folder.path().join(name));
        for path in &own {
            std::fs::write(path, "mine").unwrap();
        }
        for depth in [0, 3, 4, 9] {
            let census = run_in(&tight(ring).max_depth(depth), folder.path(), FaultyDisk::default());
            let expected = Search::new(ring).max_depth(depth).census_with_deepest(3);
            assert_eq!(
                (census.layers, census.limit, census.deepest),
                (expected.layers, expected.limit, expected.deepest)
            );
        }
        assert_right(ring, &run_in(&tight(ring), folder.path(), FaultyDisk::default()));
        // A finished folder is only read.
        assert_right(
            ring,
            &run_in(&tight(ring), folder.path(), FaultyDisk { fails_at: Some(0), ..FaultyDisk::default() }),
        );
        assert!(own.iter().all(|path| std::fs::read(path).unwrap() == b"mine"));
        assert!(std::fs::read_dir(folder.path()).unwrap().count() <= 10);
    }
}

#[test]
fn a_folder_saves_the_fastest_engine_and_any_memory_goes_on_from_it() {
    for (ring, between_saves) in
        RINGS.iter().flat_map(|ring| [0, 3600].map(|seconds| (ring, Duration::from_secs(seconds))))
    {
        let disk = || FaultyDisk { between_saves, ..FaultyDisk::default() };
        let roomy = Search::new(ring);
        for (first, second) in [(&roomy, &roomy), (&roomy, &tight(ring)), (&tight(ring), &roomy)] {
            let folder = tempfile::tempdir().unwrap();
            let begun = run_in(&first.clone().max_depth(8), folder.path(), disk());
            assert_eq!(saved_layers(folder.path()), 9);
            if std::ptr::eq(first, &raw const roomy) {
                assert_eq!(begun.engine, roomy.census().engine);
            }
            assert_right(ring, &run_in(second, folder.path(), disk()));
        }
    }
}

#[test]
fn a_hash_table_that_outgrows_the_memory_goes_on_in_sorted_runs() {
    let ring = ring(false, View::None);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run_in(&tight(&ring).max_depth(3), folder.path(), FaultyDisk::default()).engine,
        Engine::Hashed
    );
    let census = run_in(&tight(&ring), folder.path(), FaultyDisk::default());
    assert_right(&ring, &census);
    assert_eq!(census.engine, Engine::Sorted);
}

#[test]
fn a_folder_of_the_same_name_and_other_moves_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let whole = ring(true, View::None);
    assert_right(&whole, &run_in(&Search::new(&whole), folder.path(), FaultyDisk::default()));
    let narrowed = crate::Narrowed::new(whole, |()| false);
    let place = Workplace { folder: Some(folder.path().into()), ..Workplace::new("test") };
    assert!(refusal(Search::new(&narrowed).census_in(&place, 0)).contains("not those of this puzzle"));
}

fn refusal(census: Census<State>) -> String {
    match census.limit {
        Some(Limit::Refused(cause)) => cause,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn damage_to_any_file_is_refused() {
    for ring in &RINGS {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            run_in(&tight(ring).max_depth(6), folder.path(), FaultyDisk::default()).limit,
            Some(Limit::Depth)
        );
        let paths = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| !path.ends_with("fewest.lock")).collect::<Vec<_>>() {
            let whole = std::fs::read(&path).unwrap();
            if whole.is_empty() {
                continue;
            }
            let mut flipped = whole.clone();
            flipped[whole.len() / 2] ^= 1;
            for damaged in [&flipped[..], &whole[..whole.len() - 1]] {
                std::fs::write(&path, damaged).unwrap();
                assert!(
                    refusal(run_in(&tight(ring), folder.path(), FaultyDisk::default())).contains("damaged")
                );
            }
            std::fs::write(&path, whole).unwrap();
        }
        assert_right(ring, &run_in(&tight(ring), folder.path(), FaultyDisk::default()));
    }
}

#[test]
fn another_puzzle_a_second_process_and_a_small_disk_are_refused() {
    let (ring, folder) = (&RINGS[0], tempfile::tempdir().unwrap());
    for (states, free) in [(None, 4000), (Some(5040.0), 600)] {
        let folder = tempfile::tempdir().unwrap();
        let place = Workplace { folder: Some(folder.path().into()), states, ..Workplace::new("test") };
        let cramped = census_on(
            &tight(ring),
            &place,
            0,
            Arc::new(FaultyDisk { free: Some(free), ..FaultyDisk::default() }),
        );
        assert!(matches!(cramped.limit, Some(Limit::Disk(cause)) if cause.contains("free")));
        assert_eq!(cramped.layers.is_empty(), states.is_some());
    }
    assert_eq!(
        run_in(&tight(ring).max_depth(2), folder.path(), FaultyDisk::default()).limit,
        Some(Limit::Depth)
    );
    let elsewhere = tight(ring).starting_at([[1, 0, 2, 3, 4, 5, 6]]);
    assert!(refusal(run_in(&elsewhere, folder.path(), FaultyDisk::default())).contains("another puzzle"));
    let lock = File::open(folder.path().join("fewest.lock")).unwrap();
    lock.lock().unwrap();
    assert!(refusal(run_in(&tight(ring), folder.path(), FaultyDisk::default())).contains("in use"));
}

#[test]
fn any_number_of_processes_count_alike() {
    for ring in &RINGS {
        for ranks in [1, 2, 3, 8] {
            assert_right(
                ring,
                &in_team(ranks, None, |place, _| Search::new(ring).memory(1 << 20).census_in(place, 3)),
            );
        }
    }
}

#[test]
fn one_failing_process_stops_the_others_and_another_number_resumes() {
    for ring in &RINGS {
        let folder = tempfile::tempdir().unwrap();
        // The fault must come before the census ends, and a sweep takes more steps for a layer.
        let fails_at = if ring.view == View::Pieces { 25 } else { 11 };
        for ranks in [2, 3, 1] {
            let stopped = in_team(ranks, Some(folder.path()), |place, rank| {
                let disk = FaultyDisk {
                    fails_at: (rank == ranks - 1).then_some(fails_at),
                    dies: true,
                    ..FaultyDisk::default()
                };
                census_on(&Search::new(ring).memory(1 << 20), place, 3, Arc::new(disk))
            });
            assert!(matches!(stopped.limit, Some(Limit::Disk(_))));
        }
        assert!(saved_layers(folder.path()) > 4);
        assert_right(
            ring,
            &in_team(4, Some(folder.path()), |place, _| {
                census_on(&tight(ring), place, 3, Arc::new(FaultyDisk::default()))
            }),
        );
    }
}
