//! Lists the starts that a condition gives.

use crate::compile::Compiler;
use crate::graph::{Graph, GraphNode, Id, TRUE};
use crate::syntax;
use crate::variables::Variables;
use fewest_text::{Error, Result, Span, message};

const MOST_STARTS: usize = 10_000_000;
const MOST_WORDS: usize = 1 << 27;
/// Operations, in all the partial choices that are tried.
const MOST_WORK: usize = 1_000_000_000;

/// Chooses cell after cell, and goes back as soon as the bounds of the condition rule the choice out.
struct Lister<'a> {
    graph: &'a Graph,
    condition: Id,
    /// The nodes that it needs, and their bounds under the choice so far.
    order: Vec<Id>,
    bounds: Vec<[i64; 2]>,
    work: usize,
}

impl Lister<'_> {
    /// Whether it holds however the rest is chosen; `None` if that is open.
    fn verdict(&mut self) -> Option<bool> {
        self.work += self.order.len();
        for &id in &self.order {
            self.bounds[id] = self.graph.bounds_given(id, &self.bounds);
        }
        let [low, high] = self.bounds[self.condition];
        (low == high).then_some(low != 0)
    }

    fn narrow(&mut self, node: Id, bounds: [i32; 2]) {
        if matches!(self.graph.nodes[node], GraphNode::Cell(_)) {
            self.bounds[node] = bounds.map(i64::from);
        }
    }
}

/// The words of each state that `any NAMES where CONDITION` gives, and that keeps the `invariant`. Other
/// variables keep their start.
pub(crate) fn list(
    text: Span<'_>,
    invariant: Id,
    variables: &Variables,
    compiler: &mut Compiler<'_>,
) -> Result<Vec<u64>> {
    let choice = syntax::choice(text)?;
    let mut free = Vec::new();
    for &name in &choice.names {
        free.extend(variables.find(name)?.cells.clone());
    }
    free.sort_unstable();
    free.dedup();
    let compile = |condition| {
        compiler.seeing_things(|compiler| compiler.strictly(|compiler| compiler.condition(condition)))
    };
    let holds = choice.condition.as_ref().map_or(Ok(TRUE), compile)?;
    let condition = compiler.graph.and(holds, invariant)?;

    // Counting them first spares the memory for those that are then refused.
    let too_many = || {
        Error::at(text, message!("rules-too-many-starts", most = MOST_STARTS))
            .help(message!("rules-vary-fewer"))
    };
    let most = MOST_STARTS.min(MOST_WORDS / variables.words());
    let count = for_each(&free, condition, variables, compiler, most, &mut |_| {}).ok_or_else(too_many)?;
    if count == 0 {
        return Err(Error::at(text, message!("rules-no-start")).help(message!("rules-vary-more")));
    }
    let mut starts = Vec::new();
    starts.try_reserve_exact(count * variables.words()).map_err(|_| too_many())?;
    for_each(&free, condition, variables, compiler, most, &mut |words| starts.extend(words));
    Ok(starts)
}

/// Shows `take` the words of each choice for the `free` cells that meets the `condition`, and counts them.
/// `None` if they are more than `most`, or too hard to list.
fn for_each(
    free: &[usize],
    condition: Id,
    variables: &Variables,
    Compiler { graph, cells, state, .. }: &Compiler<'_>,
    most: usize,
    take: &mut dyn FnMut(&[u64]),
) -> Option<usize> {
    let order = graph.schedule([condition]);
    let mut lister = Lister { graph, condition, order, bounds: vec![[0; 2]; graph.nodes.len()], work: 0 };
    state.iter().zip(&variables.start).for_each(|(&node, &value)| lister.narrow(node, [value; 2]));
    for &cell in free {
        lister.narrow(state[cell], cells[cell].range);
    }

    let mut count = 0;
    let mut words = variables.pack(&variables.start);
    // The values of the first free cells.
    let mut chosen = Vec::<i32>::new();
    while count <= most && lister.work <= MOST_WORK {
        let next_cell = free.get(chosen.len());
        match (lister.verdict(), next_cell) {
            (Some(true) | None, Some(&cell)) => chosen.push(cells[cell].range[0]),
            (verdict, _) => {
                if verdict == Some(true) {
                    take(&words);
                    count += 1;
                }
                while let Some(&cell) = chosen.len().checked_sub(1).map(|last| &free[last])
                    && chosen.pop_if(|value| *value == cells[cell].range[1]).is_some()
                {
                    lister.narrow(state[cell], cells[cell].range);
                }
                let Some(last) = chosen.last_mut() else { return (count <= most).then_some(count) };
                *last += 1;
            }
        }
        let (cell, value) = (free[chosen.len() - 1], chosen[chosen.len() - 1]);
        let field = variables.fields[cell];
        lister.narrow(state[cell], [value; 2]);
        words[field.word] = field.set(words[field.word], value);
    }
    None
}
