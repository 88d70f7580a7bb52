//! What the shells share.

mod playground;
