//! What x86-64's vector extensions offer: wider kernels, and prefetching. Kernels work on integers,
//! so neither can change a result.

/// Runs a kernel with the widest vectors that the processor has.
///
/// `kernel` must be `#[inline(always)]` all the way down, to be compiled once for each width.
#[inline(always)]
pub(crate) fn widest<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if std::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[expect(unsafe_code)]
        // SAFETY: the processor has AVX2, as just checked.
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}

pub(crate) const CAN_PREFETCH: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse"));

/// Starts to fetch the cache lines at both ends of a thing, and does not wait for them.
#[inline(always)]
pub(crate) fn prefetch<T>(thing: &T) {
    let first = core::ptr::from_ref(thing).cast::<i8>();
    for _byte in [first, first.wrapping_add(size_of::<T>() - align_of::<T>())] {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
        #[expect(unsafe_code)]
        // SAFETY: the target has SSE, and a prefetch neither reads nor faults.
        unsafe {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_byte);
        }
    }
}
