//! The layout of a drawn graph.

use fewest_text::network::{MOST_DRAWN, NODE_HEIGHT, Neighbours, node_width, places};

#[test]
fn no_name_covers_another() {
    for (nodes, stride) in [(2, 1), (30, 1), (30, 7), (60, 0), (MOST_DRAWN as u32, 13)] {
        // A line with a chord from every third node; all chords meet if the stride is 0.
        let edges =
            || (1..nodes).flat_map(|node| [[node, node - 1], [node / 3 * 3, node / 3 * stride % nodes]]);
        let forward = Neighbours::of(nodes as usize, || edges().flat_map(|[a, b]| [[a, b], [b, a]]));
        let widths: Vec<_> = (0..nodes as usize).map(|node| node_width(&"n".repeat(node * 7 % 20))).collect();
        let places = places(&forward, &widths, &[]);
        for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let [across, down] = [0, 1].map(|axis| places[a][axis].abs_diff(places[b][axis]) as f32);
            assert!(
                across > f32::midpoint(widths[a], widths[b]) || down > NODE_HEIGHT,
                "{nodes}: {a} and {b}"
            );
        }
    }
}
