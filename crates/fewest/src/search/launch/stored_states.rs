//! Reads what the hash table, the dense rank or the grid has saved, for any engine to begin with.

use crate::engine::layered::{Age, Seeds, TryVisit};
use crate::puzzle::definition::Puzzle;
use crate::runtime::budget::{Budget, Pacer};
use crate::runtime::folder::Folder;
use crate::runtime::limit::Limit;
use crate::runtime::manifest::{FileRecord, FileRole, Format, Manifest};

pub(super) struct StoredStates<'a, P> {
    pub puzzle: &'a P,
    pub folder: &'a Folder,
    pub manifest: &'a Manifest,
    pub budget: &'a Budget,
}

impl<P: Puzzle> StoredStates<'_, P> {
    fn read(&self, file: &FileRecord, visit: TryVisit<'_, P::State>) -> Result<(), Limit> {
        let Self { puzzle, folder, .. } = *self;
        let foreign = || folder.damaged(&file.name, &"it does not hold this puzzle's states");
        match (self.manifest.format, puzzle.packing(), puzzle.ranking(), puzzle.on_grid()) {
            (Format::Hashed, Some(packing), ..) => {
                folder.read_items(file, packing.width(), &mut |bytes| visit(packing.unpack(bytes)))
            }
            (Format::Ranked, _, Some(rank), _) => self.read_words(file, &mut |index, mut word| {
                while word != 0 {
                    let number = index as u64 * u64::from(u64::BITS) + u64::from(word.trailing_zeros());
                    if number >= rank.ranks() {
                        return Err(foreign());
                    }
                    visit(rank.unrank(number))?;
                    word &= word - 1;
                }
                Ok(())
            }),
            (Format::Grid, .., Some(view)) => self.read_words(file, &mut |tile, word| {
                let open = &view.grid().open;
                match open.tiles.get(tile) {
                    Some(_) if word == 0 => Ok(()),
                    Some(open_cells) if word & !open_cells == 0 => {
                        open.tiling.cells_in(tile, word).try_for_each(|cell| visit(view.state(cell)))
                    }
                    _ => Err(foreign()),
                }
            }),
            _ => Err(foreign()),
        }
    }

    /// Shows `visit` each 64 bits of a bitmap, after their index.
    fn read_words(
        &self,
        file: &FileRecord,
        visit: &mut dyn FnMut(usize, u64) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let mut index = 0;
        self.folder.read_items(file, size_of::<u64>(), &mut |bytes| {
            visit(index, u64::from_le_bytes(bytes.try_into().expect("a word has eight bytes")))?;
            index += 1;
            Ok(())
        })
    }
}

impl<P: Puzzle> Seeds<P::State> for StoredStates<'_, P> {
    fn visit(&self, age: Age, visit: TryVisit<'_, P::State>) -> Result<(), Limit> {
        let role = if age == Age::Earlier { FileRole::Earlier } else { FileRole::Frontier };
        let mut pacer = Pacer::default();
        for file in self.manifest.files(role) {
            self.read(file, &mut |state| {
                pacer.count(1, self.budget)?;
                visit(state)
            })?;
        }
        Ok(())
    }
}
