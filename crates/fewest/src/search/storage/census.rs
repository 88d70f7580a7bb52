//! Runs one process's part of a census, from its work folder if there is one.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::place::Workplace;
use crate::encoding::regrouping::Regrouping;
use crate::puzzle::definition::Puzzle;
use crate::puzzle::views::Packing;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::disk::Disk;
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{Format, Manifest};
use crate::runtime::progress::Engine;
use crate::search::counting::Counting;
use crate::search::launch::Normalised;
use crate::search::launch::checkpoints::{Checkpoints, changed_meaning};
use crate::search::launch::storage::Storage;
use crate::search::layers::Wave;
use crate::search::outcome::Census;
use crate::search::plan::census::Progression;
use crate::search::plan::cost::Counter;
use crate::search::smallest::smallest;

/// A folder's first layers are counted again, as far as they hold this many states.
const RECOUNTED: u64 = 5000;

pub(in crate::search) fn run<P: Puzzle<State: Ord>>(
    normalised: Normalised<'_, P>,
    budget: Arc<Budget>,
    place: &Workplace<'_>,
    deepest: usize,
    disk: Arc<dyn Disk>,
) -> Census<P::State> {
    let mut census = Census { layers: Vec::new(), limit: None, deepest: Vec::new(), engine: Engine::Hashed };
    let Some(packing) = normalised.puzzle.packing() else {
        census.limit = Some(Limit::Refused("a census beyond memory needs Puzzle::packing".to_owned()));
        return census;
    };
    let job = StoredCensus {
        puzzle: normalised.puzzle,
        starts: normalised.starts.clone(),
        budget,
        packing,
        place,
        deepest,
        team: Team::new(place.cluster),
    };
    let ending = job.open_and_count(normalised, disk, &mut census);
    if let Err(limit) = job.team.finish(ending) {
        census.limit = Some(limit);
        census.deepest.clear();
    }
    census
}

struct StoredCensus<'t, 'a, P: Puzzle> {
    puzzle: &'a P,
    starts: Option<Vec<P::State>>,
    budget: Arc<Budget>,
    packing: &'a dyn Packing<P::State>,
    place: &'t Workplace<'t>,
    deepest: usize,
    team: Team<'t>,
}

impl<'a, P: Puzzle<State: Ord>> StoredCensus<'_, 'a, P> {
    fn open_and_count(
        &self,
        normalised: Normalised<'a, P>,
        disk: Arc<dyn Disk>,
        census: &mut Census<P::State>,
    ) -> Result<(), Limit> {
        let regrouped = normalised.regrouping.as_ref().map(Regrouping::digest);
        let digest = self.digest(&normalised.start_states(), regrouped)?;
        let Some(path) = &self.place.folder else { return self.count(normalised, None, census) };
        let (folder, found) = Folder::open(path, digest, disk, &self.team, &self.budget)?;
        let manifest = found.unwrap_or_else(|| Manifest { regrouped, ..Manifest::default() });
        // A census goes on as it began, though there may be a faster way by now.
        let normalised = match manifest.regrouped {
            None => self.as_written(),
            digest if digest == regrouped => normalised,
            Some(_) => return Err(changed_meaning()),
        };
        let mut checkpoints = Checkpoints::new(folder, manifest);
        let ending = self.count(normalised, Some(&mut checkpoints), census);
        checkpoints.folder.discard_unsaved();
        ending
    }

    fn as_written(&self) -> Normalised<'a, P> {
        Normalised::as_written(self.puzzle, self.starts.clone())
    }

    /// What tells this puzzle's folder from another's.
    fn digest(&self, starts: &[P::State], regrouped: Option<u64>) -> Result<u128, Limit> {
        let starts = self.pack_all(starts);
        let digest =
            xxh3_128(&[&self.place.identity, &starts].map(|part| xxh3_128(part).to_le_bytes()).concat());
        // These decide which exchange comes next, so they must agree too.
        let question = (digest, self.budget.options.max_depth, self.deepest);
        let method = (env!("CARGO_PKG_VERSION"), regrouped);
        let question = format!("{question:?} {method:?}");
        if self.team.gather(question.as_bytes())?.iter().any(|other| other != question.as_bytes()) {
            return Err(Limit::Refused("the processes were given different puzzles or questions".to_owned()));
        }
        Ok(digest)
    }

    fn count(
        &self,
        normalised: Normalised<'a, P>,
        checkpoints: Option<&mut Checkpoints>,
        census: &mut Census<P::State>,
    ) -> Result<(), Limit> {
        let budget = &self.budget;
        let mut plan = normalised.plan(budget);
        plan.beyond_memory(checkpoints.is_some(), self.team.ranks);
        let mut growth = Progression::NONE;
        let mut is_complete = false;
        match checkpoints.as_deref() {
            Some(Checkpoints { manifest, .. }) if !manifest.layers.is_empty() => {
                if self.answer_from(manifest, census)? {
                    return Ok(());
                }
                for &size in &manifest.layers {
                    growth.add(size);
                }
                plan.resume(manifest.format, manifest.is_complete, &growth);
                is_complete = manifest.is_complete;
                // The dense rank cannot begin from classes, and would count all again.
                if is_complete && manifest.regrouped.is_some() && manifest.format == Format::Hashed {
                    plan.rule_out(Counter::Ranked);
                }
            }
            Some(Checkpoints { folder, .. }) => {
                if let (Some(states), Some(symmetries)) = (self.place.states, plan.final_sweep()) {
                    census.engine = Counter::Sweep.engine(&budget.options);
                    folder.require_space((states / symmetries as f64 / f64::from(u8::BITS)) as u64)?;
                }
            }
            None => {}
        }

        let mut counting = Counting::new(normalised, plan, growth, Arc::clone(budget));
        counting.is_complete = is_complete;
        let ending = counting.run(&mut Storage { team: &self.team, checkpoints }, &mut census.layers);
        census.engine = counting.engine;
        match ending {
            Ok(()) | Err(Limit::Depth) => census.limit = ending.err(),
            Err(limit) => return Err(limit),
        }
        census.deepest = self.deepest_of(&counting)?;
        Ok(())
    }

    /// Takes the layers that the folder has, and returns whether they are the whole answer.
    fn answer_from(&self, manifest: &Manifest, census: &mut Census<P::State>) -> Result<bool, Limit> {
        self.recount(manifest)?;
        let options = &self.budget.options;
        let wanted = options.max_depth.map_or(usize::MAX, |depth| (depth as usize).saturating_add(1));
        if manifest.layers.len() > wanted && self.deepest > 0 {
            let cause = "the work folder has gone past that depth, and no longer holds its states";
            return Err(Limit::Refused(cause.to_owned()));
        }
        census.layers = manifest.layers.iter().copied().take(wanted).collect();
        census.limit = (manifest.layers.len() >= wanted).then_some(Limit::Depth);
        let counter = match manifest.format {
            Format::Sorted => Counter::Sorted,
            Format::Sweep(_) => Counter::Sweep,
            Format::Hashed => Counter::Hashed,
            Format::Ranked => Counter::Ranked,
            Format::Grid => Counter::Grid,
        };
        census.engine = counter.engine(options);
        Ok((manifest.is_complete || census.limit.is_some()) && self.deepest == 0)
    }

    /// The identity names what the user wrote. A release that reads that otherwise than the one
    /// that began the folder must not add its own puzzle's layers to another's.
    fn recount(&self, manifest: &Manifest) -> Result<(), Limit> {
        let mut wave = Wave::of(self.as_written(), Budget::start(&self.budget.remainder()));
        let after_last = manifest.is_complete.then_some(0);
        let mut states = 0;
        for size in manifest.layers.iter().copied().chain(after_last) {
            states += size;
            if states > RECOUNTED {
                break;
            }
            match wave.advance() {
                Ok(found) if found.unwrap_or(0) != size => return Err(changed_meaning()),
                Ok(_) => {}
                // The census itself will meet the limit, if it matters.
                Err(_) => break,
            }
        }
        Ok(())
    }

    fn deepest_of(&self, counting: &Counting<'a, P>) -> Result<Vec<P::State>, Limit> {
        let budget = &self.budget;
        let own = smallest(self.deepest, budget, |visit| counting.visit_frontier(visit))?;
        if self.deepest == 0 || self.team.ranks == 1 {
            return Ok(own);
        }
        let width = self.packing.width();
        // Each process's states, on their way out and in.
        budget.require((2 * self.team.ranks * own.len() * width) as u64)?;
        let all = self.team.gather(&self.pack_all(&own))?;
        drop(own);
        let mut keys = all.iter().flat_map(|keys| keys.chunks(width));
        smallest(self.deepest, budget, |visit| keys.try_for_each(|key| visit(self.packing.unpack(key))))
    }

    fn pack_all(&self, states: &[P::State]) -> Vec<u8> {
        let width = self.packing.width();
        let mut keys = vec![0; states.len() * width];
        for (state, key) in states.iter().zip(keys.chunks_mut(width)) {
            self.packing.pack(state, key);
        }
        keys
    }
}
