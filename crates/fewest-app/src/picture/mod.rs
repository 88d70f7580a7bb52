//! Pictures: the same scenes as SVG, PNG, GIF or a page, and the state graph as DOT.

mod banks;
mod board;
pub(crate) mod chart;
mod dot;
mod form;
mod heat;
mod layers;
mod network;
mod page;
mod raster;
pub(crate) mod scene;
mod scenes;
pub(crate) mod state;
mod subject;
pub(crate) mod svg;

pub use form::{Form, Picture};
pub use layers::{LayerNode, chart_svg, layers_svg};
pub use subject::Subject;

/// One state as SVG.
pub fn state_svg(look: &fewest_puzzles::look::Look) -> String {
    svg::write(&state::draw(look))
}
