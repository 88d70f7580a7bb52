//! Gestures on a grid: a piece is dragged as far as the move takes it, or a cell is pressed.

use fewest_puzzles::look::{Face, Look, Paint};
use foldhash::{HashMap, HashSet};

use super::Gestures;

/// A piece that every move carries, and that has up to this many cells, is sent by pressing where it should go.
const LARGEST_TRAVELLER: usize = 2;
/// More alike cells than this that change at once are not matched up.
const MOST_ALIKE: usize = 16;

struct Board<'a> {
    cols: usize,
    cells: &'a [Face],
    /// The cells that show each face.
    showing: HashMap<&'a Face, Vec<usize>>,
}

/// How a move takes what has one face from cell to cell.
struct Carry<'a> {
    face: &'a Face,
    drags: Vec<[usize; 2]>,
}

fn is_piece(face: &Face) -> bool {
    !matches!(face.paint, Paint::Empty | Paint::Wall | Paint::Goal | Paint::Stone)
}

/// `changes` are the cells in which each of the `results` differs.
pub fn find(
    cols: usize,
    cells: &[Face],
    results: &[Look],
    changes: &[Vec<usize>],
    begins_with_walk: &[bool],
) -> Vec<Gestures> {
    let mut board = Board { cols, cells, showing: HashMap::default() };
    for (cell, face) in cells.iter().enumerate() {
        board.showing.entry(face).or_default().push(cell);
    }
    let middles: Vec<_> =
        changes.iter().filter(|_| results.len() == cells.len()).map(|own| board.middle(own)).collect();
    if middles.iter().flatten().collect::<HashSet<_>>().len() == cells.len() {
        return middles.into_iter().map(Gestures::press).collect();
    }

    let afters =
        results.iter().map(|result| if let Look::Grid { cells, .. } = result { &cells[..] } else { cells });
    let mut carries: Vec<_> =
        afters.clone().zip(changes).map(|(after, changes)| board.carries(after, changes)).collect();
    let lead = carries.first().and_then(|own| own.first()).map(|carry| carry.face);
    let has_traveller = results.len() > 1
        && lead.is_some_and(|face| !face.paint.is_block() && board.showing[face].len() <= LARGEST_TRAVELLER)
        && carries.iter().all(|own| own.len() == 1 && Some(own[0].face) == lead);
    let gestures = |(number, after): (usize, &[Face])| {
        let own = &mut carries[number];
        if begins_with_walk[number] {
            own.retain(|carry| carry.face.paint != Paint::Walker);
            return Gestures { drags: drags_of(own), presses: Vec::new() };
        }
        board.gestures(after, &changes[number], own, has_traveller)
    };
    afters.enumerate().map(gestures).collect()
}

fn drags_of(carries: &[Carry<'_>]) -> Vec<[usize; 2]> {
    carries.iter().flat_map(|carry| carry.drags.clone()).collect()
}

impl<'a> Board<'a> {
    fn offset(&self, from: usize, to: usize) -> [isize; 2] {
        let place = |cell: usize| [(cell / self.cols) as isize, (cell % self.cols) as isize];
        [0, 1].map(|axis| place(to)[axis] - place(from)[axis])
    }

    fn squared_distance(&self, from: usize, to: usize) -> isize {
        self.offset(from, to).into_iter().map(|along| along * along).sum()
    }

    /// The one of `cells` that is nearest to all the others.
    fn middle(&self, cells: &[usize]) -> Option<usize> {
        cells
            .iter()
            .copied()
            .min_by_key(|&cell| cells.iter().map(|&other| self.squared_distance(cell, other)).sum::<isize>())
    }

    /// The walker's first, and then the rarest face's.
    fn carries(&self, after: &[Face], changes: &[usize]) -> Vec<Carry<'a>> {
        let mut arrivals = HashMap::<&Face, Vec<usize>>::default();
        for &cell in changes.iter().filter(|&&cell| is_piece(&after[cell])) {
            arrivals.entry(&after[cell]).or_default().push(cell);
        }
        let mut faces: Vec<_> =
            changes.iter().map(|&cell| &self.cells[cell]).filter(|face| is_piece(face)).collect();
        faces.sort_by_key(|face| {
            (face.paint != Paint::Walker, self.showing[face].len(), self.showing[face][0])
        });
        faces.dedup();
        // A piece may change its face on the way, as a box does on a target.
        let is_new = |&cell: &usize| is_piece(&after[cell]) && !faces.contains(&&after[cell]);
        let newcomers: Vec<_> = changes.iter().copied().filter(is_new).collect();
        let carry = |face: &'a Face| {
            let drags = if face.paint.is_block() {
                self.shifted(face, after)
            } else {
                let left: Vec<_> =
                    self.showing[face].iter().copied().filter(|&cell| after[cell] != *face).collect();
                self.paired(&left, arrivals.get(face).unwrap_or(&newcomers))
            };
            Carry { face, drags }
        };
        let mut carries: Vec<_> =
            faces.iter().copied().map(carry).filter(|carry| !carry.drags.is_empty()).collect();
        // What a rarer piece uncovers and covers is the ground, and has not moved.
        if let Some(lead) = carries.first().map(|carry| carry.face).filter(|face| face.paint != Paint::Walker)
        {
            let is_ground = |carry: &Carry<'_>| {
                self.showing[carry.face].len() > self.showing[lead].len()
                    && carry.drags.iter().all(|&[_, to]| self.cells[to] == *lead)
            };
            carries.retain(|carry| !is_ground(carry));
        }
        carries
    }

    /// Each cell of a block goes as far as the block does.
    fn shifted(&self, face: &Face, after: &[Face]) -> Vec<[usize; 2]> {
        let arrived = (0..after.len()).filter(|&cell| after[cell] == *face);
        self.showing[face].iter().copied().zip(arrived).map(Into::into).collect()
    }

    fn paired(&self, left: &[usize], arrived: &[usize]) -> Vec<[usize; 2]> {
        match *arrived {
            // The nearer ones were only jumped over.
            [to] => {
                let farthest = left
                    .iter()
                    .filter(|&&from| from != to)
                    .max_by_key(|&&from| self.squared_distance(from, to));
                farthest.map(|&from| [from, to]).into_iter().collect()
            }
            _ if left.len().max(arrived.len()) > MOST_ALIKE || left == arrived => Vec::new(),
            _ => left.iter().flat_map(|&from| arrived.iter().map(move |&to| [from, to])).collect(),
        }
    }

    /// The cells after `from` up to `to`, if they lie in a line; or else just `to`.
    fn run(&self, from: usize, to: usize) -> Vec<usize> {
        let [down, right] = self.offset(from, to);
        if down != 0 && right != 0 {
            return vec![to];
        }
        let step = down.signum() * self.cols as isize + right.signum();
        (1..=(down + right).abs()).rev().map(|steps| from.saturating_add_signed(steps * step)).collect()
    }

    fn gestures(
        &self,
        after: &[Face],
        changes: &[usize],
        carries: &[Carry<'_>],
        has_traveller: bool,
    ) -> Gestures {
        let drags = drags_of(carries);
        let ends = |end: usize| drags.iter().map(|drag| drag[end]).collect::<Vec<_>>();
        let pressed = match carries {
            // The walker waits; or else a colour spreads, and is picked where the board has it.
            [] => {
                let walker = self.showing.get(&Face::plain(Paint::Walker));
                let spreading = || self.showing.get(&after[*changes.first()?]);
                walker.or_else(spreading).cloned().unwrap_or_default()
            }
            [only] if only.face.paint == Paint::Walker => {
                let [from, to] = drags[0];
                let run = self.run(from, to);
                return Gestures {
                    drags: run.iter().map(|&to| [from, to]).collect(),
                    ..Gestures::press(run)
                };
            }
            [first, ..] if first.face.paint == Paint::Walker => vec![drags[0][1]],
            [_] if has_traveller => ends(1),
            [only] if !only.face.paint.is_block() && drags.len() == 1 => ends(0),
            _ => Vec::new(),
        };
        Gestures { drags, ..Gestures::press(pressed) }
    }
}
