//! Asks for memory before it is needed. It changes no result.

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of_val(value)).step_by(CACHE_LINE) {
        line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(sse2: Sse2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        hint(sse2, address);
    }
}

/// Safe Rust has no such hint for other processors.
#[cfg(not(target_arch = "x86_64"))]
fn line(_: *const i8) {}
