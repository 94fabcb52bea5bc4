//! `FromStr` for a layout.
#![cfg_attr(not(test), no_main)]

use minegrid::MineLayout;

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
});

/// Panics on a fault, and tells whether the input was read.
pub fn check(text: &str) -> bool {
    match text.parse::<MineLayout>() {
        Ok(layout) => {
            assert!(layout.size().area() <= text.len() as u64);
            assert_eq!(layout.to_string().parse().as_ref(), Ok(&layout));
            if !text.contains('\r') {
                assert_eq!(text.replace('\n', "\r\n").parse(), Ok(layout));
            }
            true
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            false
        }
    }
}
