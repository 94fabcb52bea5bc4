//! One short game in every format: a reveal, a 1.5 click, and a last reveal.

pub const NAME: &[u8] = b"A\xcd\xe6 b";
/// Row and column, on a board of 8×8.
pub const MINES: [[u8; 2]; 2] = [[0, 1], [1, 3]];
/// The code as in EVF, milliseconds, x and y.
pub const EVENTS: [(u8, u32, u16, u16); 13] = [
    (2, 0, 120, 120),
    (3, 0, 120, 120),
    (1, 100, 118, 117),
    (1, 400, 24, 8),
    (4, 500, 24, 8),
    (1, 600, 20, 24),
    (2, 700, 20, 24),
    (3, 800, 20, 24),
    (5, 900, 20, 24),
    (1, 1000, 56, 8),
    (2, 1100, 56, 8),
    (1, 1200, 56, 9),
    (3, 1300, 56, 9),
];

fn two(number: usize) -> [u8; 2] {
    (number as u16).to_be_bytes()
}

fn three(number: u32) -> Vec<u8> {
    number.to_be_bytes()[1..].into()
}

fn board(first: u8) -> Vec<u8> {
    [8, 8, 0, 2]
        .into_iter()
        .chain(MINES.iter().flat_map(|[row, col]| [col + first, row + first]))
        .collect()
}

pub fn avf(version: u8) -> Vec<u8> {
    let mut file = vec![version, 9, 8, 9, 9, 6, 7, 7, 0, 2];
    file.extend(MINES.iter().flatten().map(|index| index + 1));
    file.extend(b"a[1|x\x7fx[3|W8H8M2|29.2.2020.23:59:59:6500|1.00:00:00:8801|HS|B5T2.30]\x91\x92\x93\x94\x95");
    for (code, millis, x, y) in EVENTS {
        let code = [1, 3, 5, 9, 17][usize::from(code - 1)];
        file.extend([
            code,
            0,
            1 + (millis / 1000) as u8,
            x as u8,
            (millis % 1000 / 10) as u8,
            0,
            0,
            y as u8,
        ]);
    }
    file.extend(b"\0\0\0\0\0\0\0\0xyzcs=");
    file.extend(vec![0x40; if version == 0 { EVENTS.len() } else { 0 }]);
    [&file[..], &[b'\r'; 17], b"\rSkin: 1\r", NAME, b"\rArbiter 0.52. Copyright \xa9 2005"].concat()
}

pub fn rmv(version: u8, mode: u8) -> Vec<u8> {
    let (left, top) = if version == 1 { (12, 56) } else { (0, 0) };
    let mut events = Vec::new();
    for (code, millis, x, y) in &EVENTS[1..] {
        events.extend(match (version, millis) {
            (2, 100) => vec![28, 100, 0xed],
            _ => [
                &[*code],
                &three(*millis)[..],
                &[0],
                &(x + left).to_be_bytes(),
                &(y + top).to_be_bytes(),
                &[18, 0, 0],
            ]
            .concat(),
        });
    }
    events.extend([16, 0, 5, 20, 1, 2, 3, 4, 5]);
    let (player, mines) = (
        [&[0, 1, NAME.len() as u8], NAME].concat(),
        [&1_583_020_799_u32.to_be_bytes(), &board(0)[..]].concat(),
    );
    let properties = [0, 0, mode, 3, 5, 0, 16];
    let mut sections: Vec<&[u8]> = vec![b"program", &player, &mines, &[], &properties];
    if version == 1 {
        sections.insert(0, b"\n3BV:1#\n")
    } else {
        sections.push(&[0, 0])
    }
    let mut file = [b"*rmv\0", &[version][..], &vec![1; 2 + 2 * usize::from(version)]].concat();
    file.extend(sections.iter().flat_map(|section| two(section.len())));
    [&file[..], &[0, 0], &two(events.len()), &[0, 3], &sections.concat(), &events, b"sum"].concat()
}

/// Each event as the state of the left and the right button.
fn samples() -> impl Iterator<Item = (u64, u64, u64, u64, u64)> {
    EVENTS.into_iter().scan((0, 0), |(left, right), (code, millis, x, y)| {
        match code {
            2 | 3 => *left = u64::from(code == 2),
            4 | 5 => *right = u64::from(code == 4),
            _ => {}
        }
        Some((*left, *right, millis.into(), x.into(), y.into()))
    })
}

pub fn mvf(version: u8) -> Vec<u8> {
    // What the key 56766 gives. Samples of six bytes need eight more digits.
    let sine = ((56766.0_f64 + 1000.0).sqrt() + 1000.0).sqrt().sin();
    let digits = format!("0340782620344987807234366450751578936573{:08.0}", sine.abs() * 1e8);
    let len = if version == b'5' { 5 } else { 6 };
    let mut order: Vec<usize> = (0..8 * len).collect();
    order.sort_by_key(|&bit| digits.as_bytes()[bit]);

    let mut file = vec![b' '; if len == 5 { 96 } else { 83 }];
    (file[0], file[1], file[27]) = (0x11, b'M', version);
    file[53..57].copy_from_slice(b"\x03new");
    // The date, a custom level, and a mode: classic in 0.97, and later a known board.
    let (at, mode) = if len == 5 { (74, 1) } else { (71, 3) };
    file[at..at + 9].copy_from_slice(&[2, 29, 7, 228, 23, 59, 59, 4, mode]);
    file.extend(
        [&[0], &board(1)[..], &[NAME.len() as u8], NAME, &two(56766), &three(EVENTS.len() as u32)]
            .concat(),
    );
    for (left, right, millis, x, y) in samples() {
        let value = right
            | left << 2
            | match len {
                5 => y << 3 | x << 12 | (millis % 1000 / 10) << 21 | (millis / 1000) << 28,
                _ => (y + 32) << 3 | (x + 32) << 14 | millis << 25,
            };
        let shuffled: u64 = (0..).zip(&order).map(|(from, to)| (value >> from & 1) << to).sum();
        file.extend(&shuffled.to_le_bytes()[..len]);
    }
    [file, vec![7; 32]].concat()
}

pub fn oldest_mvf() -> Vec<u8> {
    let mut file = [board(0), vec![0, 0]].concat();
    for (left, right, millis, x, y) in samples().take(EVENTS.len() - 1) {
        // Its last release is not stored, and takes the time of the sample before.
        let millis = if millis == 1200 { 1300 } else { millis };
        file.extend(
            [millis / 1000, millis % 1000 / 10, left + 4 * right, 0, x, 0, y, 0].map(|it| it as u8),
        );
    }
    [&file[..], &[0, 1, 30], NAME, &[b' '; 100][NAME.len()..], &[b'x'; 22]].concat()
}

pub fn evf(version: u8, mode: u8) -> Vec<u8> {
    let mut file = vec![version, 0x88];
    file.extend((version >= 3).then_some(0));
    file.extend([8, 8, 0, 2, 16, 0, mode, 0, 9]);
    file.extend(match version {
        4 => {
            let dates = [1_583_020_799_500_000_u64, 0].map(u64::to_be_bytes).concat();
            [&[0; 6], &dates[..], b"program\0by\0gbk\0", NAME, b"\0\0id\0\0\x01d"].concat()
        }
        _ => [
            &b"\0\0\0program\0"[..],
            NAME,
            b"\0\0id\x001583020799500000\x002\0XX\0",
            if version < 2 { b"" } else { b"d\0" },
        ]
        .concat(),
    });
    file.extend([0x40, 0x10, 0, 0, 0, 0, 0, 0]);
    if version < 4 {
        for (code, millis, x, y) in EVENTS {
            let code = if version == 3 { [1, 10, 10, 11, 11][usize::from(code - 1)] } else { code };
            file.extend([&[code], &three(millis)[..], &x.to_be_bytes(), &y.to_be_bytes()].concat());
        }
        return [file, if version == 2 { vec![0; 33] } else { vec![255] }].concat();
    }
    file.extend(b"\0\x01speed\0\x64\0\0\0\xc8\0\x27\x10fraction\xc9\0\x27\x10text\0");
    let mut last = (0, 0, 0);
    for (code, millis, x, y) in EVENTS {
        file.extend([[255, 0], [(millis - last.0).min(200) as u8, code]].concat());
        file.push((millis - last.0).saturating_sub(200) as u8);
        file.extend(
            [x.wrapping_sub(last.1), y.wrapping_sub(last.2)].map(u16::to_be_bytes).concat(),
        );
        last = (millis, x, y);
    }
    [&file[..], &[82, 0, 0, 0, 1, 7]].concat()
}

pub fn series(games: &[Vec<u8>]) -> Vec<u8> {
    let entry = |game: &Vec<u8>| [b"a.evf\0\0\0", &two(game.len())[..], game, b"sum"].concat();
    [0, 0, 3].into_iter().chain(games.iter().flat_map(entry)).collect()
}

pub fn rawvf() -> Vec<u8> {
    let mut file =
        [b"Player: ", NAME, b"\nWidth: 8\nHeight: 8\nBoard:\n0*000000\n000*0000\n"].concat();
    file.extend(("00000000\n".repeat(6) + "Events:\n0.00 start\n").bytes());
    for (code, millis, x, y) in EVENTS {
        let name = ["mv", "lc", "lr", "rc", "rr"][usize::from(code - 1)];
        file.extend(
            format!("{:.2} {name} 1 1 ({x} {y}) (l)\npressed 1 1\n", f64::from(millis) / 1e3)
                .bytes(),
        );
    }
    file
}

pub fn all() -> Vec<Vec<u8>> {
    let mut files =
        vec![avf(52), avf(0), rmv(1, 0), rmv(2, 5), mvf(b'5'), mvf(b'7'), oldest_mvf(), rawvf()];
    files.extend((0..5).map(|version| evf(version, 0)).chain([series(&[evf(4, 10)])]));
    files
}
