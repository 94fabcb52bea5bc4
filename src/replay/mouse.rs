//! From presses and releases to the engine's moves.

use alloc::vec::Vec;
use std::collections::HashSet;

use super::{Button, Event, Input};
use crate::geometry::{Pos, Size};
use crate::memory::{self, OutOfMemory};
use crate::minefield::{Action, Minefield, Move, Outcome, RevealError};
use crate::view::Cell;

/// The mouse of the classic game, as a state machine.
///
/// | input | move |
/// |---|---|
/// | the left button comes up | reveal, unless this press has already chorded |
/// | the right button goes down, with the left one up | flag, question mark or unmark |
/// | either comes up while both are down, or the middle one comes up | chord |
///
/// So the *1.5 click* needs no rule of its own: flag, hold, press the left button, and
/// release over the number. Each move is made on the cell under the event that causes it.
///
/// ```
/// use std::time::Duration;
/// use minegrid::Preset;
/// use minegrid::replay::{Button, Event, Input, Mouse, Replay};
///
/// let mut game = Preset::Beginner.builder().seed(1).build()?;
/// let (mut mouse, mut events) = (Mouse::new().with_cell_size(32), Vec::new());
/// for (millis, input) in [(0, Input::Press(Button::Left)), (80, Input::Release(Button::Left))] {
///     let event = Event::new(Duration::from_millis(millis), input, 140, 140);
///     mouse.feed(&mut game, event)?;
///     events.push(event);
/// }
/// let replay = Replay::record(&game, &mouse, events)?;
/// assert_eq!(replay.game_at(Duration::MAX)?.view(), game.view());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mouse {
    cell_size: u16,
    /// Whether question marks are on before any event switches them.
    pub(crate) has_question_marks: bool,
    pub(crate) has_left_chords: bool,
    /// Whether a flood takes off the flags in its way, as in LlamaSweeper.
    pub(crate) floods_through_flags: bool,
    state: MouseState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct MouseState {
    left: bool,
    right: bool,
    /// Shift was held at this left press.
    is_shifted: bool,
    /// This left press has already chorded.
    is_spent: bool,
    /// This right press marked nothing.
    is_idle: bool,
    /// Question marks have been switched an odd number of times.
    is_toggled: bool,
    /// How many flags and question marks the mouse has set and not taken off.
    marks: u64,
    clicks: u64,
}

/// A click, and what came of it.
#[derive(Clone, Copy)]
pub(crate) struct Click {
    pub kind: ClickKind,
    /// Whether statistics count it. They skip clicks that do nothing before the game begins, and
    /// chords off the board.
    pub counts: bool,
    /// Whether the last right click turned out to be only a part of this chord.
    pub cancels_right_click: bool,
    /// The move, if it changed anything.
    pub made: Option<(Move, Outcome)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClickKind {
    Left,
    Right,
    Chord,
}

impl Default for Mouse {
    fn default() -> Self {
        Self::new()
    }
}

impl Mouse {
    /// A mouse with all buttons up, over cells of 16 pixels.
    #[must_use]
    pub fn new() -> Self {
        Self {
            cell_size: 16,
            has_question_marks: false,
            has_left_chords: false,
            floods_through_flags: false,
            state: MouseState::default(),
        }
    }

    /// Sets the side of a cell. Cells are squares in rows, whatever the topology. At 0 pixels,
    /// every event is off the board.
    #[must_use]
    pub const fn with_cell_size(mut self, pixels: u16) -> Self {
        self.cell_size = pixels;
        self
    }

    /// Sets whether a right click turns a flag into a question mark. The default is `false`.
    #[must_use]
    pub const fn with_question_marks(mut self, is_on: bool) -> Self {
        self.has_question_marks = is_on;
        self
    }

    /// Sets whether a left click on an open cell chords. The default is `false`.
    #[must_use]
    pub const fn with_left_chords(mut self, is_on: bool) -> Self {
        self.has_left_chords = is_on;
        self
    }

    /// The side of a cell, in pixels.
    #[must_use]
    pub const fn cell_size(&self) -> u16 {
        self.cell_size
    }

    /// Takes in one event, and makes the move that it causes. Gives that move, if it changed
    /// the game. A click on a flag, off the board or after the end does nothing.
    ///
    /// # Errors
    ///
    /// [`RevealError`] if a first reveal cannot place the mines, or memory runs out.
    pub fn feed(
        &mut self,
        game: &mut Minefield,
        event: Event,
    ) -> Result<Option<(Move, Outcome)>, RevealError> {
        Ok(self.click(game, &event)?.and_then(|click| click.made))
    }

    /// As [`feed`](Self::feed), for a caller that makes the move itself: on an endless board, say,
    /// or on another thread. `cell` is what the pointer is over, and `None` off the board.
    /// `has_open_cells` matters only to the count of [clicks](Self::clicks).
    pub fn choose(
        &mut self,
        input: Input,
        cell: Option<Cell>,
        has_open_cells: bool,
    ) -> Option<Action> {
        self.judge(input, cell, cell.is_some(), has_open_cells)?.1
    }

    /// The clicks so far, as [`Stats::clicks`](super::Stats::clicks) counts them, under any rules.
    #[must_use]
    pub const fn clicks(&self) -> u64 {
        self.state.clicks
    }

    pub(super) fn untouched(&self) -> Self {
        Self { state: MouseState::default(), ..*self }
    }

    /// Whether the left and the right button are down.
    pub(crate) const fn buttons(&self) -> [bool; 2] {
        [self.state.left, self.state.right]
    }

    /// The position under an event, unless it is off a board of this size.
    pub(crate) fn pos_of(&self, event: &Event, size: Size) -> Option<Pos> {
        let index = |pixels: i32| u32::try_from(pixels).ok()?.checked_div(self.cell_size.into());
        Some(Pos::from((index(event.y)?, index(event.x)?))).filter(|&pos| size.contains(pos))
    }

    #[inline]
    pub(super) fn click(
        &mut self,
        game: &mut Minefield,
        event: &Event,
    ) -> Result<Option<Click>, RevealError> {
        // Most events only move the pointer, and need no look at the board.
        if event.input == Input::Move {
            return Ok(None);
        }
        let pos = self.pos_of(event, game.size());
        let cell = pos.and_then(|pos| game.cell(pos)).filter(|_| !game.status().is_over());
        let judged = self.judge(event.input, cell, pos.is_some(), game.open_count() > 0);
        let Some((click, action)) = judged else { return Ok(None) };
        let made = action.zip(pos).map(|(action, pos)| Move::new(action, pos));
        if let Some(made) = made.filter(|_| self.floods_through_flags && game.flag_count() > 0) {
            take_off_flooded_flags(game, made)?;
        }
        let made = made.map(|made| game.play(made).map(|outcome| (made, outcome))).transpose()?;
        Ok(Some(Click { made: made.filter(|(_, outcome)| outcome.changed()), ..click }))
    }

    /// Follows the buttons, and gives the click that `input` completes.
    #[inline]
    pub(crate) fn press(&mut self, input: Input) -> Option<ClickKind> {
        let state = &mut self.state;
        let (left, right) = (state.left, state.right);
        match input {
            Input::Press(Button::Left) | Input::ShiftPress if !left => {
                (state.left, state.is_spent, state.is_shifted) =
                    (true, false, input == Input::ShiftPress);
            }
            Input::Press(Button::Right) if !right => {
                state.right = true;
                return (!left).then_some(ClickKind::Right);
            }
            Input::PressBoth => (state.left, state.right) = (true, true),
            Input::Release(button @ (Button::Left | Button::Right)) if left && right => {
                (state.left, state.right) = (button != Button::Left, button != Button::Right);
                (state.is_spent, state.is_idle) = (true, false);
                return Some(ClickKind::Chord);
            }
            Input::Release(Button::Left) if left => {
                state.left = false;
                let kind = if state.is_shifted { ClickKind::Chord } else { ClickKind::Left };
                return (!state.is_spent).then_some(kind);
            }
            Input::Release(Button::Right) if right => (state.right, state.is_idle) = (false, false),
            Input::Release(Button::Middle) => return Some(ClickKind::Chord),
            Input::RightClick => return Some(ClickKind::Right),
            Input::ToggleQuestionMarks => state.is_toggled ^= true,
            _ => {}
        }
        None
    }

    /// Counts the click that `input` completes, and gives it with the action that it asks for.
    fn judge(
        &mut self,
        input: Input,
        cell: Option<Cell>,
        is_on_board: bool,
        has_open_cells: bool,
    ) -> Option<(Click, Option<Action>)> {
        let was_idle = self.state.is_idle;
        let mut kind = self.press(input)?;
        let cancels_right_click = kind == ClickKind::Chord && was_idle && !self.state.is_idle;
        if kind == ClickKind::Left && self.has_left_chords && matches!(cell, Some(Cell::Open(_))) {
            kind = ClickKind::Chord;
        }
        let asks = self.has_question_marks != self.state.is_toggled;
        let action = match (kind, cell) {
            (ClickKind::Left, Some(Cell::Covered | Cell::Questioned)) => Some(Action::Reveal),
            (ClickKind::Chord, Some(Cell::Open(_))) => Some(Action::Chord),
            (ClickKind::Right, Some(Cell::Covered)) => Some(Action::Flag),
            (ClickKind::Right, Some(Cell::Flagged)) if asks => Some(Action::Question),
            (ClickKind::Right, Some(Cell::Flagged | Cell::Questioned)) => Some(Action::Unmark),
            _ => None,
        };

        // A click that does nothing is not counted while the board has no open cell and no mark.
        let counts = action.is_some() || has_open_cells || self.state.marks > 0;
        let marks =
            i64::from(action == Some(Action::Flag)) - i64::from(action == Some(Action::Unmark));
        self.state.marks = self.state.marks.saturating_add_signed(marks);
        if input == Input::Press(Button::Right) {
            self.state.is_idle = counts && action.is_none();
        }
        let counts = counts && (kind != ClickKind::Chord || is_on_board);
        self.state.clicks = self.state.clicks + u64::from(counts) - u64::from(cancels_right_click);
        Some((Click { kind, counts, cancels_right_click, made: None }, action))
    }
}

/// Takes off the flags that would hold up the flood of `made`, each by a move of its own.
fn take_off_flooded_flags(game: &mut Minefield, made: Move) -> Result<(), RevealError> {
    let Some(layout) = game.layout() else { return Ok(()) };
    let is_flagged = |pos| game.cell(pos) == Some(Cell::Flagged);
    let is_closed = |pos: &Pos| !matches!(game.cell(*pos), Some(Cell::Open(_)));
    let is_mine = |pos| layout.is_mine(pos) == Some(true);
    let around = |pos| layout.shape().around(pos).filter(is_closed);
    let mut reached: Vec<Pos> = match made.action {
        Action::Reveal => [made.pos].into(),
        Action::Chord => game.view().to_chord(made.pos).collect(),
        _ => return Ok(()),
    };
    // A move that hits a mine ends the game, and leaves the flags as they are.
    if reached.iter().any(|&pos| is_mine(pos)) {
        return Ok(());
    }
    let (mut seen, mut flags) = (HashSet::new(), Vec::new());
    while let Some(pos) = reached.pop() {
        seen.try_reserve(1).map_err(|_| OutOfMemory::for_items::<Pos>(seen.len() as u64))?;
        if is_mine(pos) || !seen.insert(pos) {
            continue;
        }
        if is_flagged(pos) {
            memory::push(&mut flags, pos)?;
        }
        if layout.number(pos) == Some(0) {
            around(pos).try_for_each(|near| memory::push(&mut reached, near))?;
        }
    }
    flags.into_iter().try_for_each(|pos| game.set_flag(pos, false).map(drop))
}
