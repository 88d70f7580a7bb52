//! The memory of a pattern database.

use fewest::Limit;

#[cfg(not(target_family = "wasm"))]
pub(super) type Table = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
pub(super) type Table = Vec<u8>;

/// Zeros on huge pages, without which most look-ups would miss the TLB too.
#[cfg(not(target_family = "wasm"))]
pub(super) fn zeros(len: usize) -> Result<Table, Limit> {
    let table = Table::map_anon(len).map_err(|_| Limit::Memory { needed: len as u64, budget: 0 })?;
    #[cfg(target_os = "linux")]
    let _ = table.advise(memmap2::Advice::HugePage);
    Ok(table)
}

#[cfg(target_family = "wasm")]
pub(super) fn zeros(len: usize) -> Result<Table, Limit> {
    let mut table = Table::new();
    table.try_reserve_exact(len).map_err(|_| Limit::Memory { needed: len as u64, budget: 0 })?;
    table.resize(len, 0);
    Ok(table)
}
