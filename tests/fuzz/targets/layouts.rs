//! The layout readers. The first byte names a format or, as often, asks for a guess.
#![no_main]

use minegrid::format::{self, Format, Reader};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, file @ ..] = data else { return };
    let named = Format::ALL.get(usize::from(*choice) % (2 * Format::ALL.len()));
    let reader = named.map_or(Reader::new(), |&format| Reader::new().format(format));
    let boards = match reader.read_boards(file) {
        Ok(boards) => boards,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let layout = &boards[0].layout;
    assert!(layout.opening_count() + layout.island_count() <= layout.three_bv());
    if layout.size().area() > 2000 {
        return;
    }
    assert!(layout.greedy_zini().unwrap() <= layout.three_bv());
    for &format in Format::ALL {
        if let Ok(written) = format::write_layout(layout, format) {
            assert_eq!(format::read_layout(&written).as_ref(), Ok(layout), "{format}");
        }
    }
});
