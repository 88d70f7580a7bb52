//! A projection of a sliding puzzle: one group of its tiles, among which the others move for nothing.
//!
//! Its search goes by *patterns*: the cells that the tiles take, and the region that the blank is in. A pattern has a bit for
//! each order of the tiles on those cells, and the same moves in all of them.

use fewest::{Limit, Options};
use foldhash::HashMap;

use super::floor::{Floor, members};
use super::orders::Orders;

/// While they are listed, each pattern takes about this much in a hash table.
const LISTED_BYTES: usize = 64;
/// Patterns between two looks at the clock.
const STRIDE: usize = 1024;

pub(super) struct Group {
    floor: Floor,
    tiles: Vec<usize>,
}

/// Sets of cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pattern {
    occupied: u64,
    region: u64,
}

/// The move of one tile.
#[derive(Clone, Copy)]
struct Slide {
    /// The number of the pattern that it leads to.
    target: u32,
    /// The tile's place among the occupied cells, before and after.
    from: u8,
    to: u8,
}

/// All that can be reached from the goal's, which is the first.
struct Patterns {
    all: Vec<Pattern>,
    slides: Vec<Slide>,
    /// Where those of each pattern begin, and where the last end.
    first_slides: Vec<u32>,
}

/// Fails once time is up, or if so many bytes do not fit.
type Check<'a> = &'a dyn Fn(u64) -> Result<(), Limit>;

/// An entry's number has a digit of this base for each tile's cell. Up to 16 cells, that is four bits.
pub(super) fn radix(floor: &Floor) -> usize {
    floor.cells().max(16)
}

impl Group {
    pub fn new(floor: &Floor, tiles: &[usize]) -> Self {
        Self { floor: floor.clone(), tiles: tiles.to_vec() }
    }

    pub fn entries(&self) -> usize {
        radix(&self.floor).pow(self.tiles.len() as u32)
    }

    /// If a `symmetry` of the floor takes some `tiles` and the blank to the goal of this group, its table serves them too.
    /// This is then the one that stands for each of its own.
    pub fn counterparts(&self, tiles: &[usize], symmetry: &[usize]) -> Option<Vec<usize>> {
        let homes = &self.floor.homes;
        let counterpart =
            |&own: &usize| tiles.iter().copied().find(|&tile| symmetry[homes[tile]] == homes[own]);
        let is_alike = tiles.len() == self.tiles.len() && self.goal().region >> symmetry[homes[0]] & 1 == 1;
        self.tiles.iter().map(counterpart).collect::<Option<_>>().filter(|_| is_alike)
    }

    /// The ways to place its tiles.
    pub fn placings(&self) -> f64 {
        (0..self.tiles.len()).map(|placed| (self.floor.cells() - placed) as f64).product()
    }

    /// All that its table depends on.
    pub fn identity(&self) -> String {
        let Floor { neighbours, homes, columns } = &self.floor;
        let own: Vec<_> = self.tiles.iter().map(|&tile| homes[tile]).collect();
        let shape = columns
            .map_or_else(|| format!("{neighbours:?}"), |cols| format!("{} {cols}", homes.len() / cols));
        format!("sliding tiles {shape} {} {own:?}", homes[0])
    }

    /// For each placing of its tiles, the fewest moves of those that bring them home.
    pub fn fill(&self, table: &mut [u8], options: &Options) -> Result<(), Limit> {
        let check = options.start_checking();
        let orders = Orders::new(self.tiles.len(), radix(&self.floor));
        let words = orders.count().div_ceil(u64::BITS as usize);
        let patterns = self.patterns(3 * words * size_of::<u64>(), &check)?;
        let [mut reached, mut layer, mut next] = [(); 3].map(|()| vec![0_u64; patterns.all.len() * words]);
        let homes: Vec<_> = self.tiles.iter().map(|&tile| self.floor.homes[tile]).collect();
        set_bit(&mut layer, orders.number_of(&homes));
        table.fill(u8::MAX);

        let mut fresh = Vec::new();
        for depth in 0_usize.. {
            let mut has_grown = false;
            for (number, (bits, reached)) in
                layer.chunks_mut(words).zip(reached.chunks_mut(words)).enumerate()
            {
                if number % STRIDE == 0 {
                    check(0)?;
                }

                // 1. List the orders that are new in this pattern.
                fresh.clear();
                for (word, (bits, reached)) in bits.iter_mut().zip(reached).enumerate() {
                    *bits &= !*reached;
                    *reached |= *bits;
                    fresh.extend(members(*bits).map(|bit| (word * u64::BITS as usize + bit) as u16));
                }
                if fresh.is_empty() {
                    continue;
                }
                has_grown = true;

                // 2. Enter them. Another region of the blank may have got there first.
                let entry_of = orders.entry_finder(patterns.all[number].occupied);
                for &order in &fresh {
                    let entry = &mut table[entry_of(order)];
                    *entry = depth.min(usize::from(*entry)) as u8;
                }

                // 3. Make their moves. A tile that passes no other's cell keeps every order.
                for &Slide { target, from, to } in patterns.slides_of(number) {
                    let onward = &mut next[target as usize * words..][..words];
                    if from == to {
                        onward.iter_mut().zip(&*bits).for_each(|(onward, bits)| *onward |= bits);
                    } else {
                        let moved = orders.after_move(from.into(), to.into());
                        for &order in &fresh {
                            set_bit(onward, moved[usize::from(order)]);
                        }
                    }
                }
                bits.fill(0);
            }
            if !has_grown {
                break;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(())
    }

    /// Each is going to need `bytes_each` more.
    fn patterns(&self, bytes_each: usize, check: Check<'_>) -> Result<Patterns, Limit> {
        let goal = self.goal();
        let mut numbers = HashMap::from_iter([(goal, 0)]);
        let mut patterns = Patterns { all: vec![goal], slides: Vec::new(), first_slides: vec![0] };
        while let Some(&Pattern { occupied, region }) = patterns.all.get(patterns.first_slides.len() - 1) {
            for (place, from) in members(occupied).enumerate() {
                for to in members(self.floor.neighbours[from] & region) {
                    let after = self.pattern(occupied ^ (1 << from) ^ (1 << to), from);
                    let target = *numbers.entry(after).or_insert_with(|| {
                        patterns.all.push(after);
                        patterns.all.len() as u32 - 1
                    });
                    let new_place = (after.occupied & ((1 << to) - 1)).count_ones();
                    patterns.slides.push(Slide { target, from: place as u8, to: new_place as u8 });
                }
            }
            patterns.first_slides.push(patterns.slides.len() as u32);
            let slide_bytes = patterns.slides.capacity() * size_of::<Slide>();
            check((patterns.all.len() * (bytes_each + LISTED_BYTES) + slide_bytes) as u64)?;
        }
        Ok(patterns)
    }

    fn goal(&self) -> Pattern {
        let homes = &self.floor.homes;
        self.pattern(self.tiles.iter().fold(0, |set, &tile| set | 1 << homes[tile]), homes[0])
    }

    fn pattern(&self, occupied: u64, blank: usize) -> Pattern {
        let mut region = 1 << blank;
        let mut unexpanded: u64 = region;
        while unexpanded != 0 {
            let new = self.floor.neighbours[unexpanded.trailing_zeros() as usize] & !occupied & !region;
            unexpanded = (unexpanded & (unexpanded - 1)) | new;
            region |= new;
        }
        Pattern { occupied, region }
    }
}

impl Patterns {
    fn slides_of(&self, number: usize) -> &[Slide] {
        &self.slides[self.first_slides[number] as usize..self.first_slides[number + 1] as usize]
    }
}

#[inline]
fn set_bit(words: &mut [u64], bit: u16) {
    words[usize::from(bit) / u64::BITS as usize] |= 1 << (u32::from(bit) % u64::BITS);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_has_the_fewest_moves_of_its_own_tiles() {
        for (columns, homes, tiles) in [
            (3, vec![8, 0, 1, 2, 3, 4, 5, 6, 7], vec![2, 4, 1, 8]),
            (4, vec![1, 0, 2, 3, 4, 5, 6, 7], vec![7, 1, 5]),
        ] {
            let floor = Floor::rectangle(columns, homes);
            let group = Group::new(&floor, &tiles);
            let mut table = vec![0; group.entries()];
            group.fill(&mut table, &Options::default()).unwrap();

            // A state is the blank's cell and those of the tiles. A move is a walk of the blank, and then a step into a tile.
            let moves = |(blank, cells): &(usize, Vec<usize>)| {
                let around = |&cell: &usize| members(floor.neighbours[cell]).collect::<Vec<_>>();
                let walks = fewest::reach(*blank, |cell| {
                    around(cell).into_iter().filter(|next| !cells.contains(next))
                });
                let steps =
                    walks.flat_map(|(cell, _)| around(&cell).into_iter().map(move |next| (cell, next)));
                let slide = |(cell, next)| {
                    (next, cells.iter().map(|&own| if own == next { cell } else { own }).collect())
                };
                steps.filter(|(_, next)| cells.contains(next)).map(slide).collect::<Vec<_>>()
            };
            let goal = (floor.homes[0], tiles.iter().map(|&tile| floor.homes[tile]).collect());
            let mut expected = vec![u8::MAX; group.entries()];
            for ((_, cells), distance) in fewest::reach(goal, moves) {
                let entry = cells.iter().rev().fold(0, |entry, cell| entry * radix(&floor) + cell);
                expected[entry] = expected[entry].min(distance as u8);
            }
            assert!(table == expected, "{tiles:?}");
        }
    }
}
