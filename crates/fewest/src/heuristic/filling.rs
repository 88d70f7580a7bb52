//! The memory and the threads for the tables that a puzzle fills itself.

use std::sync::Mutex;

use crate::runtime::budget::Budget;
use crate::runtime::limit::Limit;
use crate::runtime::options::Options;
use crate::runtime::{machine, threads};

/// Fills the table with an index, within the options that it gets.
type Fill<'a> = &'a (dyn Fn(usize, &mut [u8], &Options) -> Result<(), Limit> + Sync);

impl Options {
    /// Makes tables for [`BoundTables::build`](crate::BoundTables::build): side by side if the threads and the
    /// memory allow, and else in turn. Each has an identity, which must differ whenever its contents would, and a
    /// length. It is read from the folder of [`tables`](Self::tables) if that has a sound copy, and else filled.
    pub fn build_tables(&self, tables: &[(Vec<u8>, usize)], fill: Fill<'_>) -> Result<Vec<Vec<u8>>, Limit> {
        let budget = Budget::start(self);
        let at_once = budget.threads().min(tables.len());
        match build_all(tables, at_once, fill, &budget) {
            Err(Limit::Memory { .. }) if at_once > 1 => build_all(tables, 1, fill, &budget),
            built => built,
        }
    }

    /// For one who fills a table without a search. The function fails once time is up, or if the bytes that it is given do not fit.
    #[doc(hidden)]
    pub fn start_checking(&self) -> impl Fn(u64) -> Result<(), Limit> + use<> {
        let budget = Budget::start(self);
        move |bytes| budget.check().and_then(|()| budget.require(bytes))
    }
}

fn build_all(
    tables: &[(Vec<u8>, usize)],
    at_once: usize,
    fill: Fill<'_>,
    budget: &Budget,
) -> Result<Vec<Vec<u8>>, Limit> {
    let built = Mutex::new(vec![Vec::new(); tables.len()]);
    threads::try_for_each(at_once, tables.iter().enumerate(), |(index, (identity, length))| {
        let mut options = budget.remainder();
        options.memory = options.memory.map(|bytes| bytes / at_once as u64);
        let mut table = bytemuck::try_zeroed_vec(*length).map_err(|()| budget.out_of_memory(0))?;
        // Without them, most look-ups would miss the TLB too.
        machine::prefer_huge_pages(&table);
        #[cfg(feature = "disk")]
        options.fill_table(identity, &mut table, |table| fill(index, table, &options))?;
        #[cfg(not(feature = "disk"))]
        {
            let _ = identity;
            fill(index, &mut table, &options)?;
        }
        threads::lock(&built)[index] = table;
        Ok(())
    })?;
    Ok(threads::into_inner(built))
}
