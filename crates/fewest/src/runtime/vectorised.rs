//! Compiles a plain loop once for each instruction set.
//!
//! Calling code that needs more than the build's baseline is `unsafe`; a `Simd` value exists only
//! if the processor has been seen to support it. The loop itself is the safe twin.
#![allow(unsafe_code)]

use super::simd::{InstructionSet, Simd};

impl Simd {
    /// Runs `work` with this instruction set. That holds only for what is inlined into it, so the
    /// closure and its hot functions must be `#[inline(always)]`.
    #[inline]
    pub fn vectorised<R>(self, work: impl FnOnce() -> R) -> R {
        match self.kind() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` detected the features.
            InstructionSet::Avx512 => unsafe { with_avx512(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx2 => unsafe { with_avx2(work) },
            // Every 64-bit ARM build has NEON.
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => work(),
            InstructionSet::Portable => work(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi,avx512vl,avx512vpopcntdq,popcnt,bmi1,bmi2")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}
