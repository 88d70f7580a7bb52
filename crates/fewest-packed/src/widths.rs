//! The widths for which the searches are compiled. Each takes some seconds to build, so there are few.

use crate::batched::BatchedPuzzle;
use crate::erased::Searches;
use crate::search::AnySearch;
use crate::words::{Boxed, Width, Words};

macro_rules! compile_searches {
    (cells: $cells:literal, stickers: $stickers:literal; $($width:ty),*) => {$(
        impl Width for $width {
            const HOLDS_CELLS: bool = $cells;
            const HOLDS_STICKERS: bool = $stickers;

            #[inline]
            fn from_slice(words: &[u64]) -> Self {
                Self(words.try_into().expect("a state is used only with the puzzle that made it"))
            }

            #[inline(never)]
            fn searches<'a>(
                puzzle: Box<dyn BatchedPuzzle<Self> + 'a>,
                allowed: Option<Vec<bool>>,
            ) -> Box<dyn AnySearch + 'a> {
                Box::new(Searches::new(puzzle, allowed))
            }
        }
    )*};
}

// All key.
compile_searches!(cells: true, stickers: false; Words<1, 64>);
compile_searches!(cells: false, stickers: true; Words<2, 128>, Words<4, 256>);
// A tag as long as the key, for things that are interchangeable.
compile_searches!(cells: false, stickers: false; Words<2, 64>, Words<4, 128>, Words<8, 256>);
// A board of two or five words, and one place on it that counts and one that does not.
compile_searches!(cells: false, stickers: false; Words<3, 144>, Words<6, 336>);
// Any other.
compile_searches!(cells: false, stickers: true; Boxed);
