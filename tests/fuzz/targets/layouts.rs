//! The layout readers. The first byte names a format or, as often, asks for a guess.
#![cfg_attr(not(test), no_main)]

use minegrid::format::{self, Format, ReadErrorKind, Reader};

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
});

/// Panics on a fault, and tells whether the input was read.
pub fn check(data: &[u8]) -> bool {
    let [choice, file @ ..] = data else { return false };
    let named = Format::ALL.get(usize::from(*choice) % (2 * Format::ALL.len()));
    let reader = named.map_or(Reader::new(), |&format| Reader::new().format(format));
    let boards = match reader.read_boards(file) {
        Ok(boards) => boards,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control));
            if let ReadErrorKind::Ambiguous { legends, .. } = error.kind {
                for legend in legends {
                    reader.clone().legend(legend).read_boards(file).unwrap();
                }
            }
            return false;
        }
    };
    let layout = &boards[0].layout;
    assert!(layout.opening_count() + layout.island_count() <= layout.three_bv());
    if layout.size().area() > 2000 {
        return true;
    }
    assert!(layout.greedy_zini().unwrap() <= layout.three_bv());
    for &format in Format::ALL {
        if let Ok(written) = format::write_boards(&boards[..1], format) {
            assert_eq!(format::read_boards(&written).as_deref(), Ok(&boards[..1]), "{format}");
        }
    }
    true
}
