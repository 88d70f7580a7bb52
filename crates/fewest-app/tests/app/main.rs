//! What the shells share.

mod language;
mod playground;
