//! Nodes and edges, as a graph file or a problem's input lists them.

mod layout;
mod levels;
mod neighbours;
mod spacing;
mod stress;

pub use layout::{MOST_DRAWN, NODE_HEIGHT, Side, node_width, places};
pub use neighbours::Neighbours;
