//! Asks for memory before it is needed.

/// Starts loading the cache line at any address. It changes nothing else.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[cfg_attr(not(unoptimized), inline(always))]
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

/// The same for every line of some items, up to a kilobyte.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    let start = items.as_ptr().cast::<u8>();
    let (lead, size) = (start.addr() % 64, size_of_val(items).min(1024));
    (0..lead + size).step_by(64).for_each(|offset| prefetch(start.wrapping_add(offset)));
}
