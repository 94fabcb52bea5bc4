//! The readers of positions. A file of odd length is given a mine total.
#![no_main]

use minegrid::Mines;
use minegrid::format::{self, Reader};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let reader =
        if file.len() % 2 == 1 { Reader::new().mines(Mines::Count(2)) } else { Reader::new() };
    match reader.read_snapshot(file) {
        Ok(snapshot) => {
            // A pasted position can show what a `.mine` file cannot hold.
            if let Ok(written) = format::write_snapshot(snapshot.view()) {
                let again = format::read_snapshot(&written).unwrap();
                assert_eq!(format::write_snapshot(again.view()), Ok(written));
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
