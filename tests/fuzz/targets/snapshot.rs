//! The reader of `.mine` positions.
#![no_main]

use minegrid::format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match format::read_snapshot(file) {
        Ok(snapshot) => {
            let written = format::write_snapshot(snapshot.view()).unwrap();
            assert_eq!(format::read_snapshot(&written), Ok(snapshot));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
