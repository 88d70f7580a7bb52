//! Runs the hash table, sorted runs or the dense rank on stand-ins for a puzzle's states of stickers.

use std::sync::Arc;

use super::plan::Counter;
use super::sticker_plan::StickerPlan;
use crate::encoding::classes::key::{Fields, Key, weight};
use crate::encoding::classes::puzzle::Classes;
use crate::encoding::numbered::puzzle::Numbered;
use crate::engine::bfs::layers::Hashed;
use crate::engine::decoded::Decoded;
use crate::engine::layered::{Boxed, Layered, TryVisit};
use crate::engine::ranked;
use crate::group::permutation::Colour;
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::Budget;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, Manifest},
};

type OnStickers<'a> = Boxed<'a, Vec<Colour>>;

/// Begins the engines, at the start or at a checkpoint.
pub(super) trait Launcher {
    fn on_classes<'a, K: Key>(&self, classes: &'a Classes<K>) -> Result<Boxed<'a, K>, Limit>;
    fn on_numbers<'a>(&self, numbered: &'a Numbered) -> Result<Boxed<'a, u64>, Limit>;
}

/// In memory, at the start.
struct Afresh<'a>(&'a Arc<Budget>);

impl Launcher for Afresh<'_> {
    fn on_classes<'a, K: Key>(&self, classes: &'a Classes<K>) -> Result<Boxed<'a, K>, Limit> {
        Ok(Box::new(Hashed::counting(classes, &classes.starts(), self.0)?))
    }

    fn on_numbers<'a>(&self, numbered: &'a Numbered) -> Result<Boxed<'a, u64>, Limit> {
        ranked::begin(numbered, &numbered.starts(), self.0)
    }
}

enum StandIns {
    Numbers(Numbered),
    Short(Classes<[u64; 2]>),
    Medium(Classes<[u64; 5]>),
    Long(Classes<Box<[u64]>>),
}

self_cell::self_cell! {
    /// An engine, with the puzzle that it borrows.
    struct Owning {
        owner: StandIns,
        #[not_covariant]
        dependent: OnStickers,
    }
}

pub(super) fn begin_afresh(
    counter: Counter,
    plan: &StickerPlan,
    budget: &Arc<Budget>,
) -> Result<OnStickers<'static>, Limit> {
    begin(counter, plan, &Afresh(budget), budget)
}

pub(super) fn begin(
    counter: Counter,
    plan: &StickerPlan,
    launcher: &impl Launcher,
    budget: &Arc<Budget>,
) -> Result<OnStickers<'static>, Limit> {
    let analysis = &plan.analysis;
    let stand_ins = match Fields::new(&analysis.puzzle).words() {
        _ if counter == Counter::Ranked => StandIns::Numbers(plan.numbered(budget)?),
        ..=2 => StandIns::Short(Classes::new(analysis, budget)?),
        3..=5 => StandIns::Medium(Classes::new(analysis, budget)?),
        _ => StandIns::Long(Classes::new(analysis, budget)?),
    };
    let owning = Owning::try_new(stand_ins, |stand_ins| match stand_ins {
        StandIns::Numbers(numbered) => on_numbers(numbered, launcher),
        StandIns::Short(classes) => on_classes(classes, launcher),
        StandIns::Medium(classes) => on_classes(classes, launcher),
        StandIns::Long(classes) => on_classes(classes, launcher),
    })?;
    Ok(Box::new(owning))
}

fn on_numbers<'a>(numbered: &'a Numbered, launcher: &impl Launcher) -> Result<OnStickers<'a>, Limit> {
    Ok(Box::new(Decoded {
        inner: launcher.on_numbers(numbered)?,
        decode: Box::new(|number, visit| visit(numbered.state(number))),
        weigh: None,
    }))
}

fn on_classes<'a, K: Key>(
    classes: &'a Classes<K>,
    launcher: &impl Launcher,
) -> Result<OnStickers<'a>, Limit> {
    Ok(Box::new(Decoded {
        inner: launcher.on_classes(classes)?,
        decode: Box::new(|key, visit| classes.members(&key).into_iter().try_for_each(visit)),
        weigh: if classes.images > 1 { Some(weight) } else { None },
    }))
}

impl Layered<Vec<Colour>> for Owning {
    fn engine(&self) -> Engine {
        self.with_dependent(|_, engine| engine.engine())
    }

    fn origins(&self) -> u64 {
        self.with_dependent(|_, engine| engine.origins())
    }

    fn advance(&mut self, team: &Team<'_>) -> Result<u64, Limit> {
        self.with_dependent_mut(|_, engine| engine.advance(team))
    }

    fn visit_frontier(&self, visit: TryVisit<'_, Vec<Colour>>) -> Result<(), Limit> {
        self.with_dependent(|_, engine| engine.visit_frontier(visit))
    }

    #[cfg(feature = "disk")]
    fn save(&mut self, folder: &Folder) -> Result<Checkpoint, Limit> {
        self.with_dependent_mut(|_, engine| engine.save(folder))
    }

    #[cfg(feature = "disk")]
    fn saved(&mut self, manifest: &Manifest) -> Result<(), Limit> {
        self.with_dependent_mut(|_, engine| engine.saved(manifest))
    }
}
