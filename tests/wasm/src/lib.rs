//! The checks of stored data, exported for `run.mjs`. A failed one traps.

#[path = "../../golden/check.rs"]
mod golden;
#[path = "../../golden/graph.rs"]
mod golden_graph;
mod no_guess;
#[path = "../../engine/pinned_seeds.rs"]
mod pinned_seeds;

#[unsafe(no_mangle)]
pub extern "C" fn check_pinned_seeds() {
    pinned_seeds::seeds_keep_their_boards();
    pinned_seeds::seeds_keep_their_boards_within_a_range_of_3bv();
}

#[unsafe(no_mangle)]
pub extern "C" fn check_no_guess_boards(of_the_host: u32) {
    assert_eq!(no_guess::fingerprint_of_all(), of_the_host);
}

#[unsafe(no_mangle)]
pub extern "C" fn check_golden_games() {
    golden_graph::a_graph_of_version_1_loads_whole_and_its_seed_keeps_its_board();
    golden::version_1_loads_whole();
    golden::version_2_loads_whole();
    golden::version_3_loads_whole_and_is_what_is_written();
    golden::version_4_loads_whole_and_is_written_where_3_will_not_do();
}

#[unsafe(no_mangle)]
pub extern "C" fn check_no_entropy_is_an_error() {
    let unseeded = minegrid::Preset::Beginner.builder().build();
    assert_eq!(unseeded, Err(minegrid::BuildError::NoEntropy));
}
