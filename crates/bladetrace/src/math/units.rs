//! Which vector instructions are used.

use fearless_simd::Level;

/// The vector instructions that searches use. All give the same bits.
///
/// It is for checking just that, and for benchmarks. It is no part of the stable interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorPath {
    /// The widest that this processor has: AVX2, SSE2, NEON or wasm's SIMD.
    #[default]
    Widest,
    /// The widest that the build can count on, which is SSE2 in a plain x86-64 build.
    Baseline,
    /// As `Baseline`, but a batch is searched one pair at a time.
    Scalar,
}

impl VectorPath {
    /// What this choice comes to on this processor, such as `"AVX2"`.
    pub fn name(self) -> &'static str {
        if self == Self::Scalar { "scalar" } else { self.unit().name() }
    }

    #[inline]
    pub(crate) fn unit(self) -> Unit {
        Unit::of(if self == Self::Widest { Level::new() } else { Level::baseline() })
    }
}

/// Proof that the processor has a set of vector instructions.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    Baseline(Baseline),
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
use fearless_simd::Fallback as Baseline;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use fearless_simd::Neon as Baseline;
#[cfg(target_feature = "sse2")]
use fearless_simd::Sse2 as Baseline;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use fearless_simd::WasmSimd128 as Baseline;

impl Unit {
    #[inline]
    #[allow(unreachable_code, unused_variables, reason = "each target takes one of the returns")]
    fn of(level: Level) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(simd) = level.as_avx2() {
            return Self::Avx2(simd);
        }
        #[cfg(target_feature = "sse2")]
        return Self::Baseline(level.as_sse2().expect("the build has it"));
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return Self::Baseline(level.as_neon().expect("the build has it"));
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return Self::Baseline(level.as_wasm_simd128().expect("the build has it"));
        #[cfg(not(any(
            target_feature = "sse2",
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128")
        )))]
        Self::Baseline(Baseline::new())
    }

    fn name(self) -> &'static str {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2(_) => "AVX2",
            _ if cfg!(target_feature = "sse2") => "SSE2",
            _ if cfg!(all(target_arch = "aarch64", target_feature = "neon")) => "NEON",
            _ if cfg!(target_feature = "simd128") => "SIMD128",
            _ => "scalar",
        }
    }
}

/// Compiles an expression for each [`Unit`], and runs it with the one that a [`VectorPath`] comes to.
macro_rules! on_lanes {
    ($path:expr, $simd:ident => $work:expr) => {
        match $path.unit() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::math::Unit::Avx2($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[cfg_attr(not(unoptimized), inline(always))]
                || $work,
            ),
            $crate::math::Unit::Baseline($simd) => $work,
        }
    };
}

pub(crate) use on_lanes;
