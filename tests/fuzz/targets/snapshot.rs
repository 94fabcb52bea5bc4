//! The readers of positions. A file of odd length is given a mine total.
#![cfg_attr(not(test), no_main)]

use minegrid::Mines;
use minegrid::format::{self, Format, ReadErrorKind, Reader};

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    check(file);
});

/// Panics on a fault, and tells whether the input was read.
pub fn check(file: &[u8]) -> bool {
    let reader =
        if file.len() % 2 == 1 { Reader::new().mines(Mines::Count(2)) } else { Reader::new() };
    match reader.read_snapshot(file) {
        Ok(snapshot) => {
            let labelled = format::write_snapshot_as(snapshot.view(), Format::Labelled).unwrap();
            for written in [labelled].into_iter().chain(format::write_snapshot(snapshot.view())) {
                assert_eq!(format::read_snapshot(&written).as_ref(), Ok(&snapshot));
            }
            true
        }
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            if let ReadErrorKind::Ambiguous { legends, .. } = error.kind {
                for legend in legends {
                    reader.clone().legend(legend).read_snapshot(file).unwrap();
                }
            }
            false
        }
    }
}
