//! One path from one start, on its way to several targets at once.

use foldhash::HashSet;

use super::walker::{Branch, Course, Walker};
use crate::group::permutation::{Colour, inverse, is_permutation};
use crate::heuristic::projection::goals::GoalTables;
use crate::puzzle::views::Stickers;

#[derive(Clone)]
pub(crate) struct Bundle {
    /// The index of its start.
    pub start: usize,
    /// One for each target that it may still reach.
    pub branches: Vec<Branch>,
}

impl Bundle {
    /// That of a start, which has this index.
    pub fn root<S>(start: usize, state: &S, view: &dyn Stickers<S>, tables: &GoalTables) -> Self {
        let root =
            |target| Branch::root(target, tables.state_for(target, view, state)?, tables.projections(target));
        Self { start, branches: (0..tables.targets.len()).filter_map(root).collect() }
    }

    /// The moves that it needs at least; `None` if it can reach no goal.
    pub fn bound(&self) -> Option<usize> {
        self.branches.iter().map(Branch::bound).min()
    }

    /// With only the targets that it may reach in so many moves.
    pub fn within(&self, moves: usize) -> Self {
        let branches = self.branches.iter().filter(|branch| branch.bound() <= moves);
        Self { start: self.start, branches: branches.cloned().collect() }
    }

    /// Adds its admitted children, in move order.
    pub fn split(&self, walker: &mut Walker, course: Course<'_>, children: &mut Vec<Self>) {
        let mut all = Vec::new();
        for branch in &self.branches {
            walker.children(course, branch, &mut all);
        }
        for step in 0..course.tables.generators.len() as u16 {
            let branches: Vec<_> = all.extract_if(.., |child| child.path.last() == Some(&step)).collect();
            if !branches.is_empty() {
                children.push(Self { start: self.start, branches });
            }
        }
    }

    /// Whether a symmetry keeps one of its states. Some of that one's children are then images of each other.
    pub fn is_symmetric(&self, tables: &GoalTables) -> bool {
        self.branches.iter().any(|branch| {
            let state = colours(branch, tables);
            let symmetries = &tables.projections(branch.target).goal.symmetries.all;
            symmetries[1..].iter().any(|symmetry| symmetry.image(&state) == state)
        })
    }
}

/// Drops each branch whose state is an image of one in an earlier bundle, as deep. Any solution of it would show that there
/// is one as short that comes first. That holds only if the targets are exact.
pub(super) fn drop_images(bundles: &mut Vec<Bundle>, tables: &GoalTables) {
    let mut earlier = HashSet::default();
    for bundle in &mut *bundles {
        let mut own = Vec::new();
        bundle.branches.retain(|branch| {
            own.push((tables.targets[branch.target].1, least_image(branch, tables)));
            !earlier.contains(&own[own.len() - 1])
        });
        earlier.extend(own);
    }
    bundles.retain(|bundle| !bundle.branches.is_empty());
}

fn colours(branch: &Branch, tables: &GoalTables) -> Vec<Colour> {
    let points = tables.projections(branch.target).goal.puzzle.start.len();
    bytemuck::cast_slice::<_, u8>(&branch.state)[..points].iter().copied().map(Colour::from).collect()
}

/// Of the state, and of its inverse where that is as far from the goal.
fn least_image(branch: &Branch, tables: &GoalTables) -> Option<Vec<Colour>> {
    let goal = &tables.projections(branch.target).goal;
    let mut states = vec![colours(branch, tables)];
    if goal.is_reversible && goal.puzzle.is_distinct() && is_permutation(&states[0], goal.puzzle.start.len())
    {
        states.push(inverse(&states[0]));
    }
    states.iter().flat_map(|state| goal.symmetries.all.iter().map(|symmetry| symmetry.image(state))).min()
}
