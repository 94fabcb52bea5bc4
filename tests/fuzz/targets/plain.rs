//! `FromStr` for a layout.
#![no_main]

use minegrid::MineLayout;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<MineLayout>() {
        Ok(layout) => {
            assert!(layout.size().area() <= text.len() as u64);
            assert_eq!(layout.to_string().parse().as_ref(), Ok(&layout));
            // With a zero byte it may be UTF-16.
            if !text.contains(['\r', '\0']) {
                assert_eq!(text.replace('\n', "\r\n").parse(), Ok(layout));
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
