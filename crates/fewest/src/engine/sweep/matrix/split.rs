//! What the pattern, the rows and the columns each know of every kind of piece.

use crate::group::analysis::Analysis;
use crate::group::permutation::Colour;
use crate::group::regrouped::Regrouped;
use crate::group::symmetry::Symmetry;

pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;
/// For each axis and orbit.
pub(super) const TEAMS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PieceRole {
    /// The pattern knows where these pieces are, and how they are turned.
    Pinned,
    /// The pattern knows where they are, and the axis how they are turned.
    Turned { axis: usize },
    /// The pattern knows only where their team is. The axis knows the rest.
    Shuffled { axis: usize, team: usize },
}

impl PieceRole {
    pub fn axis(self) -> Option<usize> {
        match self {
            Self::Pinned => None,
            Self::Turned { axis } | Self::Shuffled { axis, .. } => Some(axis),
        }
    }
}

/// A role for each kind, and what follows from that.
pub(super) struct Split {
    /// For each colour, the first that a pattern cannot tell from it.
    pub looks: Vec<Colour>,
    /// For each colour, the axis that knows it.
    pub axes: Vec<Option<usize>>,
    /// Those that take patterns to patterns, rows to rows and columns to columns.
    pub symmetries: Vec<Symmetry>,
}

impl Split {
    pub fn new(analysis: &Analysis, roles: &[PieceRole]) -> Self {
        let Regrouped { kinds, .. } = &analysis.puzzle;
        let mut split = Self { looks: Vec::new(), axes: Vec::new(), symmetries: Vec::new() };
        for (kind, &role) in kinds.iter().zip(roles) {
            let mut team = kinds.iter().zip(roles).filter(|(other, _)| other.orbit == kind.orbit);
            let (leader, _) = team.find(|&(_, &other)| other == role).expect("a kind is in its own team");
            for colour in kind.colours.clone() {
                let look = match role {
                    PieceRole::Pinned => colour,
                    PieceRole::Turned { .. } => kind.colours.start,
                    PieceRole::Shuffled { .. } => leader.colours.start,
                };
                split.looks.push(look as Colour);
                split.axes.push(role.axis());
            }
        }
        let kept = analysis.symmetries.all.iter().filter(|symmetry| split.is_kept_by(symmetry));
        split.symmetries = kept.cloned().collect();
        split
    }

    fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        let image = |colour: usize| symmetry.colours[colour] as usize;
        (0..self.looks.len()).all(|colour| {
            let alike = self.looks[colour] as usize;
            self.axes[image(colour)] == self.axes[colour]
                && self.looks[image(colour)] == self.looks[image(alike)]
        })
    }
}
