//! Every game comes back whole.

use minegrid::format::{LoadError, Reader};
use minegrid::{
    Difficulty, FirstReveal, Guesses, Minefield, MinefieldBuilder, RevealStrategy, Status,
    Topology, Wrap,
};
use proptest::prelude::*;

use crate::support::{Dice, game, seeded};
use crate::{any_game, any_move};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_state_loads_equal_and_plays_on_alike(seed: u64) {
        let dice = &mut Dice(seed);
        let mut game = any_game(dice);
        for _ in 0..25 {
            let mut loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
            assert!(loaded == game && loaded.changes().is_empty(), "{game:?}");
            if dice.percent(5) {
                let pos = (dice.below(2), dice.below(2));
                assert_eq!(loaded.set_question(pos, true), game.set_question(pos, true));
                assert_eq!(loaded.flag_around((0, 0)), game.flag_around((0, 0)));
            }
            any_move(&mut loaded, &mut Dice(dice.0));
            any_move(&mut game, dice);
            assert_eq!(loaded, game);
        }
    }
}

#[test]
fn a_finished_game_loads_without_its_history() {
    // A chord that hits two mines, and a win.
    let mut lost = game("*.*/...");
    lost.reveal((0, 1)).unwrap();
    for col in [0, 2] {
        lost.toggle_flag((1, col)).unwrap();
    }
    assert_eq!(lost.chord((0, 1)).unwrap().mines_hit(), 2);
    let mut won = game("*..");
    won.reveal((0, 2)).unwrap();
    for (mut game, status) in [(lost, Status::Lost), (won, Status::Won)] {
        game.set_history_limit(0);
        let loaded = Minefield::from_bytes(&game.to_bytes()).unwrap();
        assert_eq!((loaded.status(), loaded), (status, game));
    }
}

/// A value's number is its place in `ALL`, so this holds those lists in their order.
#[test]
fn every_option_keeps_its_number() {
    use RevealStrategy::{Iterative, OneRing, Recursive};

    let options = || Minefield::builder(10, 10).seed(1);
    let byte = |options: MinefieldBuilder, at: usize| options.build().unwrap().to_bytes()[at];
    let strategies = [OneRing, Recursive, Iterative];
    assert_eq!(strategies.map(|it| byte(options().strategy(it), 6)), [0, 1, 2]);
    let kinds = [Topology::KING, Topology::ORTHOGONAL, Topology::HEX, Topology::KNIGHT];
    let wraps = [Wrap::None, Wrap::LeftRight, Wrap::TopBottom, Wrap::Both];
    let topologies = kinds.into_iter().flat_map(|kind| wraps.map(|wrap| kind.wrapped(wrap)));
    assert!(topologies.map(|it| byte(options().topology(it), 7)).eq(0..16));
    let guesses = [Guesses::Classic, Guesses::Forgiven, Guesses::Strict];
    assert_eq!(guesses.map(|it| byte(options().guesses(it), 8) >> 4), [0, 1, 2]);
    let protections = [FirstReveal::Unprotected, FirstReveal::Safe, FirstReveal::Opening];
    assert_eq!(protections.map(|it| byte(options().first_reveal(it), 15)), [0, 1, 2]);
    let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    assert_eq!(levels.map(|it| byte(options().no_guess(true).difficulty(it), 33)), [1, 2, 3]);
}

#[test]
fn the_limits_are_the_callers() {
    let mut game = game("*../...");
    game.toggle_flag((0, 0)).unwrap();
    game.toggle_flag((0, 0)).unwrap();
    let load = |reader: Reader| reader.read_game(&game.to_bytes());
    assert_eq!(load(Reader::new().max_cells(6).max_moves(2)).as_ref(), Ok(&game));
    let error = load(Reader::new().max_cells(5));
    assert!(matches!(error, Err(LoadError::TooManyCells { cells: 6, limit: 5, .. })));
    let error = load(Reader::new().max_moves(1));
    assert!(matches!(error, Err(LoadError::TooManyMoves { moves: 2, limit: 1, .. })));
}

#[cfg(feature = "std")]
mod streams {
    use std::io::{self, ErrorKind, Read, Write};

    use super::*;

    #[test]
    fn games_follow_each_other_in_a_stream() {
        let mut large = Minefield::builder(300, 301).seed(1).build().unwrap();
        large.reveal((7, 7)).unwrap();
        let games = [large, game("*~.")];
        let mut file = Vec::new();
        games.iter().for_each(|game| game.write_to(&mut file).unwrap());
        assert_eq!(file, games.each_ref().map(Minefield::to_bytes).concat());

        let mut stream = file[..9].chain(&file[9..]);
        for game in games {
            assert_eq!(Minefield::read_from(&mut stream).unwrap(), game);
        }
        let end = Minefield::read_from(&mut stream).unwrap_err();
        assert_eq!(end.kind(), ErrorKind::UnexpectedEof);
        assert_eq!(end.downcast::<LoadError>().unwrap(), LoadError::Truncated);
    }

    #[test]
    fn a_full_disk_is_reported() {
        let error = game("*..").write_to(&mut [0; 14][..]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WriteZero);
    }

    #[test]
    fn nothing_is_written_after_a_write_that_failed() {
        /// It refuses the first write, and counts them all.
        struct FailsOnce(usize);

        impl Write for FailsOnce {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0 += 1;
                if self.0 == 1 { Err(ErrorKind::TimedOut.into()) } else { Ok(bytes.len()) }
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }

        let mut writer = FailsOnce(0);
        let error = game("*..").write_to(&mut writer).unwrap_err();
        assert_eq!((error.kind(), writer.0), (ErrorKind::TimedOut, 1));
    }
}
