//! The mouse events of a recorded game.

use core::fmt;
use core::time::Duration;

use crate::parse;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Button {
    /// The left button reveals a cell.
    Left,
    /// The right button sets a flag or a question mark.
    Right,
    /// The middle button chords.
    Middle,
}

/// What happens in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Input {
    /// The pointer moves.
    Move,
    /// A button goes down.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// The left button goes down with Shift held, so that its release chords.
    ShiftPress,
    /// The left and the right button are now both down.
    PressBoth,
    /// A press and release of the right button. Files use it for a flag set before the game began.
    RightClick,
    /// Question marks are switched on or off.
    ToggleQuestionMarks,
}

impl Input {
    /// Every input. A later release may add more.
    // The first nine are in the order of their codes in EVF and RMV.
    pub const ALL: &'static [Self] = &[
        Self::Move,
        Self::Press(Button::Left),
        Self::Release(Button::Left),
        Self::Press(Button::Right),
        Self::Release(Button::Right),
        Self::Press(Button::Middle),
        Self::Release(Button::Middle),
        Self::RightClick,
        Self::PressBoth,
        Self::ShiftPress,
        Self::ToggleQuestionMarks,
    ];
}

/// Writes its name in lower case, such as `move` or `left-press`.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Move => "move",
            Self::Press(Button::Left) => "left-press",
            Self::Press(Button::Right) => "right-press",
            Self::Press(Button::Middle) => "middle-press",
            Self::Release(Button::Left) => "left-release",
            Self::Release(Button::Right) => "right-release",
            Self::Release(Button::Middle) => "middle-release",
            Self::ShiftPress => "shift-press",
            Self::PressBoth => "both-press",
            Self::RightClick => "right-click",
            Self::ToggleQuestionMarks => "toggle-question-marks",
        })
    }
}

parse::by_name!(Input, "an input, such as move, left-press or right-release");

/// One thing that the mouse does, with its time and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// The time since the recording began. Files keep whole milliseconds.
    pub time: Duration,
    /// What happens.
    pub input: Input,
    /// The pixels to the right of the board's left edge. The pointer may be off the board.
    pub x: i32,
    /// The pixels below its top edge.
    pub y: i32,
}

impl Event {
    /// The event with these fields.
    #[must_use]
    pub const fn new(time: Duration, input: Input, x: i32, y: i32) -> Self {
        Self { time, input, x, y }
    }
}
