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

/// Evaluates `$body` as compiled for `$vectors`. That holds only for what is inlined into it, so the
/// functions that it calls force inlining.
///
/// Few x86-64 processors lack AVX2, and a copy for them takes seconds to compile. So they get
/// `$otherwise`, if that is given.
macro_rules! vectorised {
    ($vectors:expr, _ => $body:expr) => { vectorised!($vectors, _ => $body, else $body) };
    ($vectors:expr, $simd:pat => $body:expr, else $otherwise:expr) => {{
        #[cfg(all(feature = "simd", target_arch = "x86_64"))]
        let result = vectorised!(@ $vectors, $simd => $body, as_avx512 as_avx2, $otherwise);
        #[cfg(all(feature = "simd", not(target_arch = "x86_64")))]
        let result = super::vectors::apart(|| fearless_simd::dispatch!($vectors.level, $simd => $body));
        #[cfg(not(feature = "simd"))]
        let (_, result) = ($vectors, $otherwise);
        result
    }};
    (@ $vectors:expr, $simd:pat => $body:expr, $($choose:ident)*, $otherwise:expr) => {
        $(if let Some(simd) = $vectors.level.$choose() {
            let $simd = simd;
            fearless_simd::Simd::vectorize(simd, #[inline(always)] || $body)
        } else)* { $otherwise }
    };
}

pub(super) use vectorised;

/// Keeps `work` in a function of its own. A browser optimises a small one much sooner.
#[cfg(all(feature = "simd", not(target_arch = "x86_64")))]
#[inline(never)]
pub(super) fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}
