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
/// The large ones do not in a debug build, where one frame would overflow a small stack.
macro_rules! vectorised {
    ($vectors:expr, $simd:pat => $body:expr) => {{
        #[cfg(feature = "simd")]
        let result = fearless_simd::dispatch!($vectors.level, $simd => $body);
        #[cfg(not(feature = "simd"))]
        let (_, result) = ($vectors, $body);
        result
    }};
}

pub(super) use vectorised;
