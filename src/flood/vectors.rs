//! The choice of vector instructions, which is made while the program runs.

/// An instruction set that this processor has. Without `std` none can be detected.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors {
    #[cfg(feature = "std")]
    pub level: fearless_simd::Level,
}

impl Vectors {
    #[inline]
    pub fn widest() -> Self {
        Self {
            #[cfg(feature = "std")]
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
        #[cfg(feature = "std")]
        let result = fearless_simd::dispatch!($vectors.level, $simd => $body);
        #[cfg(not(feature = "std"))]
        let (_, result) = ($vectors, $body);
        result
    }};
}

pub(super) use vectorised;
