//! The playground: its page, and the answers to what the page asks. web/api.js has their shapes as types.

mod api;
mod assets;
mod contest;
mod context;
mod ending;
mod gallery;
mod gestures;
mod guess;
mod kind;
mod map;
mod opened;
mod own;
mod play;
mod sketch;
mod textbook;
mod tile_board;
mod watch;

pub use api::{MEMORY_EACH, Playground, Query, Refusal, TIME_EACH};
pub use assets::{Asset, asset};
