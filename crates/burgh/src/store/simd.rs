//! Wider vectors on x86-64. Kernels work on integers, so this cannot change a result.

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
