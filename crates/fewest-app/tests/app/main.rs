//! What the shells share.

mod loaded;
mod playground;
