//! What the core does alone, and what it says of the features that are off.

use minegrid::format::LoadError;
use minegrid::{BuildError, Difficulty, Guesses, MineLayout, Minefield, Preset};

const HAS_SOLVER: bool = cfg!(feature = "solver");

#[test]
fn a_game_that_needs_the_solver_is_built_or_names_the_feature() {
    let plain = || Preset::Beginner.builder().seed(1);
    for options in [
        plain().no_guess(true),
        plain().difficulty(Difficulty::Easy).start((4, 4)),
        plain().guesses(Guesses::Forgiven),
        plain().guesses(Guesses::Strict),
    ] {
        match options.build() {
            Ok(_) => assert!(std::hint::black_box(HAS_SOLVER)),
            Err(error) => {
                assert!(matches!(error, BuildError::MissingFeature { feature: "solver", .. }));
                assert_eq!((HAS_SOLVER, error.code()), (false, "missing-feature"));
                assert!(error.to_string().contains("`solver`"));
            }
        }
    }
    let mut game = plain().three_bv(5..=10).auto_flag(true).auto_open(true).build().unwrap();
    game.reveal((4, 4)).unwrap();
    assert!(game.layout().is_some_and(|layout| (5..=10).contains(&layout.three_bv())));
}

#[test]
fn a_save_made_with_all_features_loads_or_names_the_feature() {
    let files: [(&[u8], bool); 9] = [
        (include_bytes!("golden/history.v1"), false),
        (include_bytes!("golden/unplaced.v1"), false),
        // This board needs no guess, but it has been made already.
        (include_bytes!("golden/expert.v1"), false),
        (include_bytes!("golden/marked.v2"), false),
        (include_bytes!("golden/around.v2"), false),
        (include_bytes!("golden/assisted.v2"), false),
        (include_bytes!("golden/fair.v2"), true),
        (include_bytes!("golden/packages.v3"), false),
        (include_bytes!("golden/puzzle.v3"), true),
    ];
    for (index, (file, needs_solver)) in files.into_iter().enumerate() {
        match Minefield::from_bytes(file) {
            Ok(game) => {
                assert!(HAS_SOLVER || !needs_solver, "file {index}");
                assert_eq!(Minefield::from_bytes(&game.to_bytes()), Ok(game));
            }
            Err(error) => {
                assert!(matches!(error, LoadError::MissingFeature { feature: "solver", .. }));
                assert!(!HAS_SOLVER && needs_solver, "file {index}");
            }
        }
    }
}

#[test]
fn a_plain_layout_reads_alike_with_and_without_the_formats() {
    let clean: MineLayout = "*.~\n...".parse().unwrap();
    assert_eq!((clean.number((1, 1)), clean.is_mine((0, 2))), (Some(1), None));
    for text in ["*.~\r\n...\r\n", "\u{feff}*.~\n...", "\n\n    *.~\n    ...\n\n", "*.~ \r... "] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
    let hex: MineLayout = "*..\n...\nTopology: HEX\n".parse().unwrap();
    assert_eq!(hex.to_string(), "*..\n...\ntopology: hex");

    let refusal = |text: &str| text.parse::<MineLayout>().unwrap_err();
    assert_eq!([refusal("").code(), refusal("*..\n..").code()], ["no-board", "row-length"]);
    match "My board\n*, ., ~\n., ., .".parse::<MineLayout>() {
        Ok(layout) => assert_eq!((layout, cfg!(feature = "formats")), (clean, true)),
        Err(error) => assert!(
            error.to_string().contains("line 1, column 1: expected a row")
                && error.to_string().contains("`formats`") != cfg!(feature = "formats")
        ),
    }
}
