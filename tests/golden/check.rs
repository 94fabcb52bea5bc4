//! Saved games of each version, which every release must load on every platform.
//!
//! Never write these files again. The check needs no file system and no entropy,
//! so that it also runs as WebAssembly.

use minegrid::{
    Cell, Difficulty, FirstReveal, Guesses, Minefield, MinefieldBuilder, Mines, Preset,
    RevealStrategy, Size, Status,
};

fn load(file: &[u8]) -> Minefield {
    let game = Minefield::from_bytes(file).unwrap();
    assert_eq!(Minefield::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
    game
}

#[cfg_attr(test, test)]
pub fn version_1_loads_whole() {
    // Holes, each kind of move, an undone loss, and no limit on the history.
    let mut played = Minefield::from_layout("*...~\n.....\n..*..".parse().unwrap());
    played.reveal_with((0, 1), RevealStrategy::OneRing).unwrap();
    played.toggle_flag((0, 0)).unwrap();
    played.chord((0, 1)).unwrap();
    played.reveal_with((2, 2), RevealStrategy::Recursive).unwrap();
    played.undo();
    assert_eq!(load(include_bytes!("history.v1")), played);

    // Mines that are not yet placed, on a tall board, with a flag older than the history.
    let mut unplaced = Minefield::builder(70, 3)
        .mines(Mines::Probability(0.25))
        .first_reveal(FirstReveal::Opening)
        .keep_clear([(69, 2), (1, 0)])
        .seed(0x0123_4567_89ab_cdef)
        .strategy(RevealStrategy::Recursive)
        .history_limit(1)
        .build()
        .unwrap();
    unplaced.toggle_flag((65, 1)).unwrap();
    unplaced.toggle_flag((2, 2)).unwrap();
    assert_eq!(load(include_bytes!("unplaced.v1")), unplaced);

    // A lost no-guess game. Its seed may give other mines now, so it is not built again.
    let mut lost = load(include_bytes!("expert.v1"));
    assert_eq!(
        (lost.seed(), lost.is_no_guess(), lost.mines()),
        (Some(2026), true, Mines::Count(99))
    );
    assert_eq!((lost.status(), lost.open_count(), lost.flag_count()), (Status::Lost, 57, 2));
    assert_eq!(lost.view().to_string().lines().next(), Some("F....F..X.101................."));
    assert_eq!(lost.no_guess_start(), Some((8, 15).into()));
    assert_eq!(lost.layout().unwrap().three_bv(), 195);
    assert_eq!([lost.undo(), lost.undo(), lost.undo()], [true, true, false]);
    assert_eq!([lost.cell((0, 0)), lost.cell((0, 5))], [Some(Cell::Flagged), Some(Cell::Covered)]);
}

#[cfg_attr(test, test)]
pub fn version_2_loads_whole() {
    // A topology, lives, a start, and each new move, with a question mark older than the history.
    let layout = "*...~\n.....\n..*..\n....*\ntopology: hex-torus".parse().unwrap();
    let builder = MinefieldBuilder::from_layout(layout).lives(300).start((0, 2)).history_limit(4);
    let mut marked = builder.build().unwrap();
    marked.set_question((3, 3), true).unwrap();
    marked.reveal((2, 2)).unwrap();
    marked.reveal((0, 2)).unwrap();
    marked.set_question((3, 4), true).unwrap();
    marked.toggle_flag((3, 4)).unwrap();
    marked.undo();
    assert_eq!(load(include_bytes!("marked.v2")), marked);

    let mut around = Minefield::from_layout(".*..".parse().unwrap());
    around.reveal((0, 0)).unwrap();
    around.flag_around((0, 0)).unwrap();
    assert_eq!(load(include_bytes!("around.v2")), around);

    // Loading runs the assists again, so they must go on doing just this.
    let builder =
        Minefield::builder(6, 9).mines(Mines::Count(9)).first_reveal(FirstReveal::Opening);
    let mut assisted = builder.auto_flag(true).auto_open(true).lives(2).seed(2026).build().unwrap();
    assisted.toggle_flag((0, 4)).unwrap();
    assisted.reveal((3, 4)).unwrap();
    assert_eq!(load(include_bytes!("assisted.v2")), assisted);
    assert_eq!(
        assisted.view().to_string().replace('\n', "/"),
        "F210FX11F/2F1011111/111000111/1211001F1/F3F210111/2F3F10000"
    );

    // A level, a range of 3BV, and mines that moved before the history, in it and in an undone move.
    let mut fair = load(include_bytes!("fair.v2"));
    let mines = |game: &Minefield| game.layout().unwrap().to_string().replace('\n', "/");
    assert_eq!((fair.difficulty(), fair.guesses()), (Some(Difficulty::Medium), Guesses::Strict));
    assert_eq!(mines(&fair), "....*../..*..*./......./......./**.*.*./....**.");
    assert!(fair.redo());
    assert_eq!(mines(&fair), "......*/..*..../......./......./**.**../...***.");
    fair.restart();
    assert_eq!(mines(&fair), "....*../..**.../...*.../......./**.*..*/......*");
}

#[cfg_attr(test, test)]
pub fn version_3_loads_whole_and_is_what_is_written() {
    // The JavaScript and Python packages play this game too, and compare it with the same file.
    let expert = Preset::Expert.builder().first_reveal(FirstReveal::Opening).seed(u64::MAX);
    let mut game = expert.build().unwrap();
    game.reveal((8, 15)).unwrap();
    for pos in Size::new(12, 30).positions() {
        if game.layout().unwrap().is_mine(pos) == Some(true) {
            game.toggle_flag(pos).unwrap();
        } else if game.cell(pos) == Some(Cell::Covered) {
            game.reveal(pos).unwrap();
        }
    }
    game.undo();
    let file = include_bytes!("packages.v3");
    assert_eq!((&load(file), &game.to_bytes()[..]), (&game, &file[..]));

    // A puzzle with marks and a hidden total, whose mines moved before its history and in it.
    let mut puzzle = load(include_bytes!("puzzle.v3"));
    assert_eq!(puzzle.to_bytes(), include_bytes!("puzzle.v3"));
    let state =
        |game: &Minefield| format!("{} {}", game.view(), game.layout().unwrap()).replace('\n', "/");
    assert_eq!(
        (puzzle.mines(), puzzle.view().update_number()),
        (Mines::Probability(0.25), Some(5))
    );
    assert_eq!(state(&puzzle), "112X./...../...?F ...*./.*.../.*.**");
    assert!(puzzle.redo() && state(&puzzle).ends_with(" ...*./*..*./.*.**"));
    puzzle.restart();
    assert_eq!(state(&puzzle), "1..../...../...?F .*.../...*./.*.**");
}

#[cfg_attr(test, test)]
pub fn version_4_loads_whole_and_is_written_where_3_will_not_do() {
    // An edit before the history, one in it, and one that is undone.
    let builder = Minefield::builder(4, 6).mines(Mines::Count(5)).history_limit(3);
    let mut edited = builder.seed(2027).build().unwrap();
    edited.reveal((0, 0)).unwrap();
    for pos in [(3, 5), (2, 5), (1, 5), (0, 5)] {
        let is_mine = edited.layout().unwrap().is_mine(pos) == Some(true);
        edited.set_mine(pos, !is_mine).unwrap();
    }
    edited.undo();

    // A puzzle whose position promises cells, with a seed for its fair guesses.
    let fair = Minefield::builder(4, 6).mines(Mines::Count(5)).guesses(Guesses::Forgiven);
    let mut game = fair.keep_clear([(3, 5), (0, 5)]).seed(2027).build().unwrap();
    game.reveal((0, 0)).unwrap();
    let (position, layout) = (game.view().to_snapshot().unwrap(), game.layout().unwrap().clone());
    let puzzle = MinefieldBuilder::from_position(position, layout).guesses(Guesses::Strict);
    let promised = puzzle.seed(7).build().unwrap();
    assert_eq!(promised.view().promised_safe().count(), 2);

    let files: [&[u8]; 2] = [include_bytes!("edited.v4"), include_bytes!("promised.v4")];
    for (file, game) in files.into_iter().zip([edited, promised]) {
        assert_eq!((file[4], &load(file), &game.to_bytes()[..]), (4, &game, file));
    }
}
