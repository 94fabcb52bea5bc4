//! The choice of vector instructions, which is made while the program runs.

/// An instruction set that this processor has. Without the feature `simd`, none can be detected.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors {
    #[cfg(feature = "simd")]
    pub level: fearless_simd::Level,
}

impl Vectors {
    #[inline]
    pub fn widest() -> Self {
        Self {
            #[cfg(feature = "simd")]
            level: fearless_simd::Level::new(),
        }
    }
}

/// Evaluates `$body` as compiled for `$vectors`.
///
/// That holds only for what is inlined into it, so the functions that it calls force inlining.
/// On x86-64 no copy is compiled for SSE4.2, which few processors have without AVX2.
macro_rules! vectorised {
    ($vectors:expr, $simd:pat => $body:expr) => {{
        #[cfg(all(feature = "simd", target_arch = "x86_64", target_feature = "sse2"))]
        let result = vectorised!(@ $vectors.level, $simd => $body, as_avx512 as_avx2 as_sse2);
        #[cfg(all(feature = "simd", not(all(target_arch = "x86_64", target_feature = "sse2"))))]
        let result = super::vectors::apart(|| fearless_simd::dispatch!($vectors.level, $simd => $body));
        #[cfg(not(feature = "simd"))]
        let (_, result) = ($vectors, $body);
        result
    }};
    (@ $level:expr, $simd:pat => $body:expr, $($choose:ident)*) => {
        $(if let Some(simd) = $level.$choose() {
            let $simd = simd;
            fearless_simd::Simd::vectorize(simd, #[inline(always)] || $body)
        } else)* {
            unreachable!("the target has SSE2")
        }
    };
}

pub(super) use vectorised;

/// Keeps `work` in a function of its own. A browser optimises a small one much sooner.
#[allow(dead_code, reason = "some targets have no use for it")]
#[inline(never)]
pub(super) fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}
