//! The sweep's inner loop for each instruction set.
//!
//! Calling code that needs more than the build's baseline is `unsafe`; a `Simd` value exists only
//! if the processor has been seen to support it. `portable` is the safe twin of them all.
#![allow(unsafe_code)]

mod dispatch;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub mod shuffle;
#[cfg(target_arch = "x86_64")]
mod x86;
