//! Places nodes so that they lie about as far apart as they do in the graph (stress majorisation).

use super::Neighbours;

const ROUNDS: usize = 200;

/// An edge is about 1 long.
pub(super) fn places(forward: &Neighbours, backward: &Neighbours) -> Vec<[f32; 2]> {
    let count = forward.nodes();
    let distances = distances(forward, backward);
    let farthest = |from: usize| {
        (0..count).max_by(|&a, &b| distances[from][a].total_cmp(&distances[from][b])).unwrap_or(0)
    };
    // The distances from two far nodes give a first draft, and a slight slope parts nodes that are alike.
    let far = farthest(0);
    let spread = |node: usize| distances[0][node].min(distances[far][node]);
    let other = (0..count).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
    let slope = |node: usize| node as f32 / count as f32;
    let draft = |node: usize| {
        [
            distances[0][node] - distances[far][node] + slope(node).powi(2),
            distances[other][node] + slope(node),
        ]
    };
    let mut places: Vec<_> = (0..count).map(draft).collect();

    for node in (0..ROUNDS).flat_map(|_| 0..count).filter(|_| count > 1) {
        let (mut pull, mut weights) = ([0.0; 2], 0.0);
        for other in (0..count).filter(|&other| other != node) {
            let apart = [0, 1].map(|axis| places[node][axis] - places[other][axis]);
            let wanted = distances[node][other];
            let stretch = wanted / (apart[0] * apart[0] + apart[1] * apart[1]).sqrt().max(f32::EPSILON);
            let weight = 1.0 / (wanted * wanted);
            pull = [0, 1].map(|axis| pull[axis] + weight * (places[other][axis] + stretch * apart[axis]));
            weights += weight;
        }
        places[node] = pull.map(|sum| sum / weights);
    }
    places
}

/// Whichever way the edges go. Parts that are not joined lie as far apart as the farthest that are.
fn distances(forward: &Neighbours, backward: &Neighbours) -> Vec<Vec<f32>> {
    const LEAST_GAP: usize = 2;
    let around = |&node: &u32| forward.of_node(node).iter().chain(backward.of_node(node)).copied();
    let reached: Vec<Vec<_>> =
        (0..forward.nodes() as u32).map(|from| fewest::reach(from, around).collect()).collect();
    let gap = reached.iter().flatten().map(|&(_, distance)| distance).fold(LEAST_GAP, usize::max);
    let row = |reached: Vec<(u32, usize)>| {
        let mut row = vec![shortened(gap); forward.nodes()];
        for (node, distance) in reached {
            row[node as usize] = shortened(distance);
        }
        row
    };
    reached.into_iter().map(row).collect()
}

/// To the power of three quarters. A long line then curls up, and leaves more room for its names.
fn shortened(distance: usize) -> f32 {
    let root = (distance as f32).sqrt();
    root * root.sqrt()
}
