//! How a state looks: the one description behind the terminal, the pictures and the playground.

use fewest::grid::Cell;
use serde::Serialize;

/// In pixels, for the small text of a picture.
pub const LETTER_WIDTH: f32 = 7.5;

/// A state, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Look {
    /// A board.
    Grid {
        /// Cells in a row.
        cols: usize,
        /// Row by row.
        cells: Vec<Face>,
        /// What else is drawn.
        backdrop: Backdrop,
    },
    /// Vessels side by side.
    Jugs {
        /// From the left.
        jugs: Vec<Jug>,
    },
    /// Piles side by side.
    Stacks {
        /// From the left; each from the bottom.
        stacks: Vec<Vec<Disc>>,
    },
    /// Nodes and edges.
    Graph {
        /// By number.
        nodes: Vec<Dot>,
    },
    /// The two sides of a river.
    Banks {
        /// Their names.
        banks: [String; 2],
        /// Who is on them.
        parties: Vec<Party>,
    },
    /// Anything else.
    Values {
        /// A name and its values.
        rows: Vec<(String, Vec<String>)>,
    },
}

/// What a board shows besides the faces of its cells. No move changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Backdrop {
    /// The cells that are goals, and stay marked so when a piece stands on them.
    pub goals: Vec<usize>,
    /// If its rows are numbered, the number of the first.
    pub first_row: Option<i32>,
}

/// One cell of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Face {
    /// What is written on it.
    pub label: String,
    /// What it is.
    pub paint: Paint,
}

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Paint {
    /// Open floor.
    Empty,
    /// Never entered.
    Wall,
    /// Where a walker must get to.
    Goal,
    /// The walker.
    Walker,
    /// A falling stone.
    Stone,
    /// A loose piece of the colour with this number.
    Tile(u16),
    /// Part of a piece that joins its neighbours of the same label, in the colour with this number.
    Block(u16),
    /// Part of the block that must leave by the right edge.
    RedCar,
}

/// A node of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dot {
    /// Its name, and what it is.
    pub face: Face,
    /// Its centre, in pixels across and down.
    pub place: [u32; 2],
    /// The numbers of its neighbours.
    pub leads_to: Vec<u32>,
}

/// Someone who crosses a river, or several who are alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Party {
    /// What they are called.
    pub name: String,
    /// How many are on each bank.
    pub counts: [u32; 2],
    /// Whether there is only ever one.
    pub is_single: bool,
}

/// A vessel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Jug {
    /// Its name.
    pub name: String,
    /// What it holds now.
    pub litres: u32,
    /// What it can hold.
    pub capacity: u32,
}

/// A disc or a pancake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Disc {
    /// From 1.
    pub size: u16,
    /// Whether its burnt side is up.
    pub is_flipped: bool,
}

impl Party {
    /// What is written for those of it on a bank, if any are there.
    pub fn label(&self, bank: usize) -> Option<String> {
        match self.counts[bank] {
            0 => None,
            _ if self.is_single => Some(self.name.clone()),
            count => Some(format!("{}×{count}", self.name)),
        }
    }
}

impl Backdrop {
    /// What stands beside each of so many `rows`; nothing if they are not numbered.
    pub fn row_numbers(&self, rows: usize) -> Vec<String> {
        let numbers = self.first_row.into_iter().flat_map(|first| (i64::from(first)..).take(rows));
        numbers.map(|number| number.to_string()).collect()
    }
}

impl Paint {
    /// Whether it is part of a piece that may have several cells.
    pub fn is_block(self) -> bool {
        matches!(self, Self::Block(_) | Self::RedCar)
    }
}

impl Face {
    /// A cell with nothing written on it.
    pub fn plain(paint: Paint) -> Self {
        Self { label: String::new(), paint }
    }
}

impl Look {
    /// Boards with more cells than this are described by coordinates instead.
    pub const MAX_CELLS: u64 = 10_000;

    /// A board with no backdrop.
    pub fn grid(cols: usize, cells: Vec<Face>) -> Self {
        Self::Grid { cols, cells, backdrop: Backdrop::default() }
    }

    /// A board of this size, if it is small enough to draw.
    pub fn board(rows: u32, cols: u32, paint: impl Fn(Cell) -> Paint) -> Option<Self> {
        (rows as u64 * cols as u64 <= Self::MAX_CELLS).then(|| {
            let cells =
                (0..rows * cols).map(|at| Face::plain(paint(Cell { row: at / cols, col: at % cols })));
            Self::grid(cols as usize, cells.collect())
        })
    }

    /// What each of its cells or nodes is; nothing for any other look.
    pub fn paints(&self) -> Vec<Paint> {
        match self {
            Self::Grid { cells, .. } => cells.iter().map(|face| face.paint).collect(),
            Self::Graph { nodes } => nodes.iter().map(|node| node.face.paint).collect(),
            _ => Vec::new(),
        }
    }

    /// The cell or the node that the walker is on.
    pub fn walker(&self) -> Option<usize> {
        self.paints().iter().position(|&paint| paint == Paint::Walker)
    }

    /// A few named numbers.
    pub fn numbers<const N: usize>(values: [(&str, u32); N]) -> Self {
        Self::Values { rows: values.map(|(name, value)| (name.to_owned(), vec![value.to_string()])).into() }
    }

    /// Stacks on this many pegs, from the peg of each disc, smallest first.
    pub fn pegs(pegs: u32, discs: impl Iterator<Item = u32>) -> Self {
        let mut stacks = vec![Vec::new(); pegs as usize];
        for (size, peg) in (1..).zip(discs) {
            stacks[peg as usize].insert(0, Disc { size, is_flipped: false });
        }
        Self::Stacks { stacks }
    }
}
