//! Begins an engine on an encoding of a puzzle's stickers: their classes under symmetry, their ranks, or a sweep's chunks.

use std::sync::Arc;

use super::storage::Origin;
use crate::encoding::classes::key::{Key, KeyFields, weight};
use crate::encoding::classes::puzzle::Classes;
use crate::encoding::numbered::puzzle::Numbered;
use crate::encoding::regrouping::Regrouping;
use crate::engine::decoded::Decoded;
#[cfg(feature = "disk")]
use crate::engine::layered::MappedSeeds;
use crate::engine::layered::{AnyLayered, Layered, TryVisit};
use crate::engine::ranked;
use crate::engine::sweep::stickers::state_of;
use crate::group::permutation::Colour;
use crate::runtime::cluster::Team;
use crate::runtime::limit::Limit;
use crate::runtime::progress::Engine;
#[cfg(feature = "disk")]
use crate::runtime::{
    folder::Folder,
    manifest::{Checkpoint, Format, Manifest},
};
use crate::search::plan::cost::Counter;

type OnStickers<'a> = AnyLayered<'a, Vec<Colour>>;

enum Encoded {
    Numbers(Numbered),
    Short(Classes<[u64; 2]>),
    Medium(Classes<[u64; 5]>),
    Long(Classes<Box<[u64]>>),
}

self_cell::self_cell! {
    /// An engine, with the puzzle that it borrows.
    struct Owning {
        owner: Encoded,
        #[not_covariant]
        dependent: OnStickers,
    }
}

pub(super) fn begin(regrouping: &Regrouping, origin: &Origin<'_>) -> Result<OnStickers<'static>, Limit> {
    let analysis = Arc::clone(&regrouping.analysis);
    let budget = origin.budget;
    if origin.counter.is_sweep() {
        let sweep = origin.sweep(regrouping.layout(budget)?)?;
        return Ok(Box::new(sweep.of(move |slots| state_of(slots, &analysis.puzzle))));
    }
    let encoded = match KeyFields::new(&analysis.puzzle).words() {
        _ if origin.counter == Counter::Ranked => Encoded::Numbers(regrouping.numbered(budget)?),
        ..=2 => Encoded::Short(Classes::new(&analysis, budget)?),
        3..=5 => Encoded::Medium(Classes::new(&analysis, budget)?),
        _ => Encoded::Long(Classes::new(&analysis, budget)?),
    };
    let owning = Owning::try_new(encoded, |encoded| match encoded {
        Encoded::Numbers(numbered) => on_numbers(numbered, origin),
        Encoded::Short(classes) => on_classes(classes, regrouping, origin),
        Encoded::Medium(classes) => on_classes(classes, regrouping, origin),
        Encoded::Long(classes) => on_classes(classes, regrouping, origin),
    })?;
    Ok(Box::new(owning))
}

fn on_numbers<'a>(numbered: &'a Numbered, origin: &Origin<'_>) -> Result<OnStickers<'a>, Limit> {
    Ok(Box::new(Decoded {
        inner: ranked::begin(numbered, &*origin.seeds(numbered, None), origin.budget)?,
        decode: Box::new(|number, visit| visit(numbered.state(number))),
        weigh: None,
    }))
}

fn on_classes<'a, K: Key>(
    classes: &'a Classes<K>,
    regrouping: &Regrouping,
    origin: &Origin<'_>,
) -> Result<OnStickers<'a>, Limit> {
    Ok(Box::new(Decoded {
        inner: count_classes(classes, regrouping, origin)?,
        decode: Box::new(|key, visit| classes.members(&key).into_iter().try_for_each(visit)),
        weigh: if classes.images > 1 { Some(weight) } else { None },
    }))
}

#[cfg_attr(not(feature = "disk"), allow(unused_variables, reason = "only a checkpoint holds ranks"))]
fn count_classes<'a, K: Key>(
    classes: &'a Classes<K>,
    regrouping: &Regrouping,
    origin: &Origin<'_>,
) -> Result<AnyLayered<'a, K>, Limit> {
    #[cfg(feature = "disk")]
    if origin.resumed.is_some_and(|resumed| resumed.manifest.format == Format::Ranked) {
        let numbered = regrouping.numbered(origin.budget)?;
        let convert = &|number| classes.class_of(&numbered.state(number));
        return origin
            .hashed_or_sorted(classes, &MappedSeeds { seeds: &*origin.seeds(&numbered, None), convert });
    }
    origin.hashed_or_sorted(classes, &*origin.seeds(classes, None))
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
