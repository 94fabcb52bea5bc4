//! What the `analyse` example says of a position.

use crate::support::program::run;

#[test]
fn a_report_has_the_certain_cells_the_probabilities_and_the_best_move() {
    let report = run("analyse", &["-"], b"4x2x2\nH2HH\n12HF").output;
    for line in
        ["Sure safe:   (0, 3) (1, 3)", "Sure mines:  (0, 0)", "  0 | 100   -  50   0", "), safe"]
    {
        assert!(report.contains(line), "{line:?} is not in\n{report}");
    }
    assert!(
        run("analyse", &["-"], b"3x1x1\nH1H")
            .output
            .contains("(0, 0), a guess with a risk of 50.0%")
    );
}

#[test]
fn a_heat_map_labels_each_uncertain_cell() {
    let picture = run("analyse", &["-", "--to", "svg"], b"8x1x2\nH1H1HHHH").output;
    assert_eq!((picture.matches(">25%<").count(), picture.matches(">75%<").count()), (5, 1));
}

#[test]
fn a_contradiction_is_an_error() {
    let refused = run("analyse", &["-"], b"5x1x3\nH1H1H");
    assert!(!refused.success && refused.errors.contains("a mine total of 3"), "{refused:?}");
}

#[test]
fn a_report_reads_back_although_its_percentages_look_like_cells() {
    for position in ["Mines: 2\n1??\n???", "Mines: 1\n?1?", "Mines: 1\n1?\n1?\n??"] {
        let report = run("analyse", &["-"], position.as_bytes()).output;
        assert!(report.contains('%'), "{report}");
        assert_eq!(run("analyse", &["-"], report.as_bytes()).output, report);
    }
}

#[test]
fn strict_reading_takes_a_position_as_a_mine_file_only() {
    let strict = |text: &str| run("analyse", &["-", "--strict"], text.as_bytes());
    assert!(strict("3x2x2\n1HH\nHHH").output.contains("Best move:"));
    assert!(!strict("Mines: 2\n1??\n???").success);
}
