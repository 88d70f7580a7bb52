//! The graph that a list of edges in a problem's input makes.

use std::sync::OnceLock;

use crate::constants::Array;
use fewest_text::look::{Dot, Face, Look, Paint};
use fewest_text::network::{self, Neighbours};

pub(crate) struct Network {
    /// That of its part of the input.
    pub name: String,
    /// The least and the greatest node.
    pub nodes: [i32; 2],
    pub is_directed: bool,
    /// With the nodes counted from 0.
    neighbours: Neighbours,
    places: OnceLock<Vec<[u32; 2]>>,
}

impl Network {
    /// The ends of the `edges` must be among the `nodes`.
    pub fn new(name: &str, nodes @ [first, last]: [i32; 2], edges: &Array, is_directed: bool) -> Self {
        let arcs = |edge: &[i32; 2]| {
            let [a, b] = edge.map(|node| node.abs_diff(first));
            [[a, b], [b, a]].into_iter().take(if is_directed { 1 } else { 2 })
        };
        let count = last.abs_diff(first) as usize + 1;
        let neighbours = Neighbours::of(count, || edges.numbers.as_chunks().0.iter().flat_map(arcs));
        Self { name: name.to_owned(), nodes, is_directed, neighbours, places: OnceLock::new() }
    }

    pub fn count(&self) -> usize {
        self.neighbours.nodes()
    }

    /// In the order of the input, each once. A number that is no node has none.
    pub fn neighbours(&self, node: i32) -> impl Iterator<Item = i32> {
        let [first, last] = self.nodes;
        let own =
            if (first..=last).contains(&node) { self.neighbours.of_node(node.abs_diff(first)) } else { &[] };
        own.iter().map(move |&neighbour| first.wrapping_add_unsigned(neighbour))
    }

    /// `None` if it is too large to draw.
    pub fn look(&self, paint: impl Fn(i32) -> Paint) -> Option<Look> {
        if self.count() > network::MOST_DRAWN {
            return None;
        }
        let places = self.places.get_or_init(|| {
            let widths: Vec<_> =
                (self.nodes[0]..=self.nodes[1]).map(|node| network::node_width(&node.to_string())).collect();
            network::places(&self.neighbours, &widths, &[])
        });
        let dot = |(index, &place): (u32, &[u32; 2])| {
            let node = self.nodes[0].wrapping_add_unsigned(index);
            let face = Face { label: node.to_string(), paint: paint(node) };
            Dot { face, place, leads_to: self.neighbours.of_node(index).to_vec() }
        };
        Some(Look::Graph { nodes: (0..).zip(places).map(dot).collect() })
    }
}
