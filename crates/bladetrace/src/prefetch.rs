//! Asks for memory before it is needed.

/// Starts loading the cache line at any address. It changes nothing else.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn load(_token: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(token) = fearless_simd::Level::baseline().as_sse2() {
            load(token, item.cast());
        }
    }
    let _ = item;
}
