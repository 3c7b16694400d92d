//! Asking for memory before it is needed. Any address will do, as nothing is read from it.

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn prefetch<S: Simd, T>(simd: S, address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, address.cast());
    }
}

/// Stable Rust has a prefetch instruction for x86 only.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<S: Simd, T>(_: S, _: *const T) {}
