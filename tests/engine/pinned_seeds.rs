//! Seeded boards, which no release may change. Never update these values.

use minegrid::{
    FirstReveal, MineLayout, Minefield, MinefieldBuilder, Mines, Preset, RevealStrategy, Shape,
};

fn placed(builder: MinefieldBuilder, seed: u64, first: (i32, i32)) -> MineLayout {
    let mut game = builder.seed(seed).build().unwrap();
    game.reveal_with(first, RevealStrategy::OneRing).unwrap();
    game.layout().unwrap().clone()
}

/// The number of mines, and a hash (FNV-1a over words) of where they are.
fn fingerprint(layout: &MineLayout) -> (u64, u64) {
    let coordinates = layout.mine_positions().flat_map(|pos| [pos.row as u64, pos.col as u64]);
    let hash = coordinates
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, word| (hash ^ word).wrapping_mul(0x100_0000_01b3));
    (layout.mine_count(), hash)
}

#[cfg_attr(test, test)]
pub fn seeds_keep_their_boards() {
    let beginner = placed(Preset::Beginner.builder(), 1, (4, 4)).to_string().replace('\n', "/");
    assert_eq!(
        beginner,
        "...*..*../..*....../........./...*...../*....*..*/.*......./......*../........./.....*..."
    );

    let board = |rows, cols, mines| Minefield::builder(rows, cols).mines(mines);
    let lattice = Shape::from_fn(50, 150, |pos| pos.row % 3 != 1 || pos.col % 2 == 0).unwrap();
    let boards = [
        (Preset::Expert.builder().first_reveal(FirstReveal::Opening), 7),
        (board(8, 8, Mines::Count(10)).first_reveal(FirstReveal::Unprotected), 0),
        (board(100, 200, Mines::Probability(0.1)), u64::MAX),
        (board(100, 200, Mines::Count(19_000)), 2),
        // Either side of where a narrow board is turned.
        (board(65, 32, Mines::Count(300)), 3),
        (board(64, 32, Mines::Count(300)), 3),
        (board(65, 33, Mines::Count(300)), 3),
        (
            MinefieldBuilder::from_shape(lattice)
                .mines(Mines::Count(900))
                .keep_clear([(9, 70), (40, 3)]),
            4,
        ),
        // Large enough for the `rayon` feature to use its threads.
        (board(1500, 1500, Mines::Count(20_000)), 5),
        (board(1500, 1500, Mines::Probability(0.01)), 5),
    ];
    let found = boards.map(|(builder, seed)| fingerprint(&placed(builder, seed, (3, 3))));
    let pinned = [
        (99, 0x0843_59bc_0735_6ad1),
        (10, 0xd257_d3a7_5a6b_5040),
        (1954, 0xe342_31cf_7d5f_090b),
        (19000, 0x3574_a775_f217_ecdf),
        (300, 0x9c7b_6013_37a8_7c68),
        (300, 0xc34f_74b2_415c_e28f),
        (300, 0x67ac_d0be_59bb_afb4),
        (900, 0x497e_81b3_38e0_45d7),
        (20000, 0x4433_374c_e363_75f4),
        (22354, 0x5136_0c9f_02e4_afda),
    ];
    assert_eq!(found, pinned);
}

#[cfg_attr(test, test)]
pub fn seeds_keep_their_boards_within_a_range_of_3bv() {
    let found = [160..=162, 90..=95, 280..=300]
        .map(|range| fingerprint(&placed(Preset::Expert.builder().three_bv(range), 1, (3, 3))));
    assert_eq!(
        found,
        [(99, 0xd74258fe91b1f1f1), (99, 0x5a4cefae8e85a6b0), (99, 0x456458080ee7b2a5)]
    );
}
