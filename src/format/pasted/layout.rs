//! Reads a table of symbols as a layout. Here each symbol has one meaning.

use super::stated::{Stated, check_count};
use super::symbols::Symbol;
use super::table::SymbolTable;
use crate::file::Meaning::{Covered, Flag, Hit, Hole, Mine, QuestionMark, Safe, WrongFlag};
use crate::file::{Fault, Meaning, ReadErrorKind, expected};
use crate::format::kind::Board;
use crate::geometry::Pos;
use crate::layout::MineLayout;

pub(super) fn read(table: &mut SymbolTable<'_>, stated: &Stated<'_>) -> Result<Board, Fault> {
    if table.is_binary() {
        for symbol in table.symbols.iter_mut().filter(|symbol| symbol.number.is_some()) {
            symbol.meaning = if symbol.number.take() == Some(1) { Mine } else { Safe };
        }
    }
    // Among numbers alone, `10` is a mine if each one has a number beside it to confirm that.
    let is_number = |pos| table.symbol_at(pos).is_digit();
    if table.symbols.iter().all(|it| it.is_digit() || it.name == "10")
        && let Some(ten) = table.symbols.iter().position(|it| it.name == "10")
        && table.positions(&table.symbols[ten]).all(|it| table.rectangle.around(it).any(is_number))
    {
        table.symbols[ten].meaning = Mine;
    }
    check_mines_are_known(table, stated)?;
    check_symbols_agree(table)?;

    let (symbols, has_total) = (&table.symbols, table.total.or(stated.total()).is_some());
    let symbol = |pos| table.symbol_at(pos);
    let mut shape = table.rectangle.clone();
    if symbols.iter().any(|symbol| symbol.meaning == Hole) {
        shape = shape.with_holes(|pos| symbol(pos).meaning == Hole)?;
    }
    let layout =
        MineLayout::from_fn(shape, |pos| matches!(symbol(pos).meaning, Mine | Hit | Flag))?;

    // On a board with numbers, a safe cell without one is either a blank or still covered. It may
    // be covered only if all mines are known: their total is stated, or they are drawn as a
    // finished game draws them.
    let is_sure =
        has_total || (symbols.iter().any(is_sure_mine) && !table.has("-") && !table.has("_"));
    let shown = |symbol: &Symbol<'_>| {
        symbol.number.or((symbol.meaning == Safe && !symbol.is_given && !is_sure).then_some(0))
    };
    let has_digits = table.has_digits();
    for pos in layout.size().positions().take_while(|_| has_digits) {
        let checked = shown(symbol(pos)).map_or(Ok(()), |it| check_number(&layout, pos, it));
        checked.map_err(|kind| Fault::new(table.place(pos), kind))?;
    }
    check_count(table.total, "mines", layout.mine_count())?;
    stated.board(layout.into())
}

/// Fails unless the mines around `pos` make the number that is `shown` there.
pub(crate) fn check_number(layout: &MineLayout, pos: Pos, shown: u8) -> Result<(), ReadErrorKind> {
    match layout.number(pos) {
        Some(actual) if actual != shown => Err(ReadErrorKind::WrongNumber { shown, actual }),
        _ => Ok(()),
    }
}

/// Whether a symbol can only be a mine. `#` and `-1` may also be covered cells.
fn is_sure_mine(symbol: &Symbol<'_>) -> bool {
    symbol.meaning == Mine && !symbol.choices.contains(&Covered)
}

/// Refuses a player's position, which flags and covered cells give away. The last view of a game is
/// accepted, because it shows every mine.
fn check_mines_are_known(table: &SymbolTable<'_>, stated: &Stated<'_>) -> Result<(), Fault> {
    let (symbols, has_total) = (&table.symbols, table.total.or(stated.total()).is_some());
    let has = |meaning: Meaning| symbols.iter().any(|symbol| symbol.meaning == meaning);
    let shows_mines = symbols.iter().any(is_sure_mine) || has(WrongFlag);
    let is_all_open =
        symbols.iter().all(|it| it.number.is_some() || matches!(it.meaning, Flag | Hit | Hole));
    let is_last_view = (shows_mines && (has_total || has(Hit)))
        || (is_all_open && has_total && table.board.header.is_some());
    let of_play =
        symbols.iter().find(|it| matches!(it.meaning, Covered | Flag | QuestionMark | WrongFlag));
    // Where nothing is a mine, a dash or a dot beside numbers is a covered cell.
    let hides_mines = !(has(Mine) || has(Hit) || has_total)
        && table.has_digits()
        && symbols.iter().any(|it| it.choices.contains(&Covered));
    let count = |symbol| table.positions(symbol).count();
    match (of_play, symbols.iter().find(|it| is_sure_mine(it))) {
        _ if is_last_view => Ok(()),
        // Of two symbols that do not go together, the rarer is the likelier slip.
        (Some(symbol), Some(mine)) if count(mine) < count(symbol) => {
            Err(expected(table.first(mine), "no mine on show among covered cells and flags"))
        }
        (Some(symbol), _) if shows_mines => Err(table.stray(symbol)),
        (None, _) if shows_mines || !(hides_mines || stated.tells_of_play()) => Ok(()),
        _ => Err(ReadErrorKind::PositionOnly.into()),
    }
}

/// A notation has one symbol for a mine and one for a safe cell, so a second one must mean
/// something that is not known. `x` goes with `*`, as the mine that was hit.
fn check_symbols_agree(table: &SymbolTable<'_>) -> Result<(), Fault> {
    let symbols = &table.symbols;
    let own = symbols.iter().filter(|symbol| !symbol.is_given);
    let mines = own.clone().filter(|symbol| matches!(symbol.meaning, Mine | Hit));
    let is_usual = |symbol: &Symbol<'_>| ["*", "x", "-4", "-5"].contains(&symbol.name);
    let has_safe = symbols.iter().any(|symbol| symbol.meaning == Safe && !symbol.is_space());
    if let Some(second) = mines.clone().nth(1)
        && let Some(stray) =
            mines.clone().find(|it| !is_usual(it)).or((!has_safe).then_some(second))
    {
        return Err(table.stray(stray));
    }
    // Under column labels, the last view of a game may have both spaces for its blanks and another
    // symbol for its covered safe cells.
    let is_labelled = table.board.header.is_some() && table.has_digits();
    let safe =
        own.filter(|it| it.meaning == Safe && !it.is_digit() && !(it.is_space() && is_labelled));
    let has_zero = symbols.iter().any(|symbol| symbol.is_digit() && symbol.number == Some(0));
    let space = symbols.iter().find(|symbol| symbol.is_space() && !symbol.is_given);
    match (space, safe.clone().nth(1)) {
        (Some(space), second) if has_zero || (second.is_some() && !is_labelled) => {
            Err(table.stray(space))
        }
        (_, Some(second)) => {
            Err(table.stray(safe.clone().find(|it| it.name != ".").unwrap_or(second)))
        }
        _ => Ok(()),
    }
}
