//! From presses and releases to the engine's moves.

use super::{Button, Event, Input};
use crate::geometry::{Pos, Size};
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
    /// At the start.
    pub(crate) has_question_marks: bool,
    pub(crate) has_left_chords: bool,
    state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct State {
    left: bool,
    right: bool,
    is_shifted: bool,
    /// This left press has already chorded.
    is_spent: bool,
    /// This right press marked nothing.
    is_idle: bool,
    is_toggled: bool,
    /// The flags and question marks that it has set and not taken off.
    marks: u64,
}

/// A click, as statistics count it.
#[derive(Clone, Copy)]
pub(crate) struct Click {
    /// `None` if it does not count.
    pub hand: Option<Hand>,
    /// Whether the last right click turned out to be only a part of this chord.
    pub takes_back: bool,
    /// The move, if it changed anything.
    pub made: Option<(Move, Outcome)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hand {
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
            state: State::default(),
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

    pub(super) fn untouched(&self) -> Self {
        Self { state: State::default(), ..*self }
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
        match self.press(event.input) {
            Some((hand, takes_back)) => self.act(game, event, hand, takes_back).map(Some),
            None => Ok(None),
        }
    }

    /// Follows the buttons. Gives the click that this makes, and whether it takes one back.
    #[inline]
    pub(crate) fn press(&mut self, input: Input) -> Option<(Hand, bool)> {
        let state = &mut self.state;
        let (left, right) = (state.left, state.right);
        match input {
            Input::Press(Button::Left) | Input::ShiftPress if !left => {
                (state.left, state.is_spent, state.is_shifted) =
                    (true, false, input == Input::ShiftPress);
            }
            Input::Press(Button::Right) if !right => {
                state.right = true;
                return (!left).then_some((Hand::Right, false));
            }
            Input::PressBoth => (state.left, state.right) = (true, true),
            Input::Release(button @ (Button::Left | Button::Right)) if left && right => {
                (state.left, state.right, state.is_spent) =
                    (button != Button::Left, button != Button::Right, true);
                return Some((Hand::Chord, core::mem::take(&mut state.is_idle)));
            }
            Input::Release(Button::Left) if left => {
                state.left = false;
                let hand = if state.is_shifted { Hand::Chord } else { Hand::Left };
                return (!state.is_spent).then_some((hand, false));
            }
            Input::Release(Button::Right) if right => (state.right, state.is_idle) = (false, false),
            Input::Release(Button::Middle) => return Some((Hand::Chord, false)),
            Input::RightClick => return Some((Hand::Right, false)),
            Input::ToggleQuestionMarks => state.is_toggled ^= true,
            _ => {}
        }
        None
    }

    fn act(
        &mut self,
        game: &mut Minefield,
        event: &Event,
        mut hand: Hand,
        takes_back: bool,
    ) -> Result<Click, RevealError> {
        let pos = self.pos_of(event, game.size());
        let cell = pos.and_then(|pos| game.cell(pos)).filter(|_| !game.status().is_over());
        if hand == Hand::Left && self.has_left_chords && matches!(cell, Some(Cell::Open(_))) {
            hand = Hand::Chord;
        }
        let asks = self.has_question_marks != self.state.is_toggled;
        let action = match (hand, cell) {
            (Hand::Left, Some(Cell::Covered | Cell::Questioned)) => Some(Action::Reveal),
            (Hand::Chord, Some(Cell::Open(_))) => Some(Action::Chord),
            (Hand::Right, Some(Cell::Covered)) => Some(Action::Flag),
            (Hand::Right, Some(Cell::Flagged)) if asks => Some(Action::Question),
            (Hand::Right, Some(Cell::Flagged | Cell::Questioned)) => Some(Action::Unmark),
            _ => None,
        };
        let made = action.zip(pos).map(|(action, pos)| Move::new(action, pos));
        let made = made.map(|made| game.play(made).map(|outcome| (made, outcome))).transpose()?;

        // Idle clicks on a board that is still bare are no part of the game.
        let counts = action.is_some() || game.open_count() > 0 || self.state.marks > 0;
        let marks =
            i64::from(action == Some(Action::Flag)) - i64::from(action == Some(Action::Unmark));
        self.state.marks = self.state.marks.saturating_add_signed(marks);
        if event.input == Input::Press(Button::Right) {
            self.state.is_idle = counts && action.is_none();
        }
        let hand = Some(hand).filter(|&hand| counts && (hand != Hand::Chord || pos.is_some()));
        Ok(Click { hand, takes_back, made: made.filter(|(_, outcome)| outcome.changed()) })
    }
}
