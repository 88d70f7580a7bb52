//! A state of Sokoban.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use fewest_packed::{Boxed, IntoWords, Words};

use super::cells::Squares;

/// Where the boxes and the player are.
#[derive(Clone)]
pub(super) struct Position<R> {
    pub boxes: Squares<R>,
    /// What counts of the player: its cell, or if walks are free, the first cell that it can walk to.
    pub anchor: u16,
    pub player: u16,
}

impl<R> Position<R> {
    #[inline]
    fn key(&self) -> (&Squares<R>, u16) {
        (&self.boxes, self.anchor)
    }
}

impl<R: Eq> PartialEq for Position<R> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<R: Eq> Eq for Position<R> {}

impl<R: Ord> PartialOrd for Position<R> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R: Ord> Ord for Position<R> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl<R: Hash> Hash for Position<R> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

/// In the word after the boxes, the anchor is at the top, where it ends the key.
const ANCHOR_SHIFT: u32 = u64::BITS - u16::BITS;

macro_rules! into_words {
    ($boxes:literal, $width:ty) => {
        impl IntoWords for Position<[u64; $boxes]> {
            type Words = $width;

            #[inline]
            fn to_words(&self) -> $width {
                let places = u64::from(self.anchor) << ANCHOR_SHIFT | u64::from(self.player);
                Words(std::array::from_fn(|index| self.boxes.0.get(index).copied().unwrap_or(places)))
            }

            #[inline]
            fn from_words(&Words([boxes @ .., places]): &$width) -> Self {
                Self { boxes: Squares(boxes), anchor: (places >> ANCHOR_SHIFT) as u16, player: places as u16 }
            }
        }
    };
}

into_words!(2, Words<3, 144>);
into_words!(5, Words<6, 336>);

impl IntoWords for Position<Box<[u64]>> {
    type Words = Boxed;

    fn to_words(&self) -> Boxed {
        let boxes = &self.boxes.0;
        #[allow(clippy::range_plus_one, reason = "an inclusive range has no exact size")]
        let key = (0..boxes.len() + 1).map(|index| boxes.get(index).copied().unwrap_or(self.anchor.into()));
        Boxed::new(0, key, [self.player.into()].into_iter())
    }

    fn from_words(words: &Boxed) -> Self {
        let (&anchor, boxes) = words.key().split_last().expect("the anchor ends the key");
        Self { boxes: Squares(boxes.into()), anchor: anchor as u16, player: words.tag()[0] as u16 }
    }
}
