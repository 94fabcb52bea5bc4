//! What a hand does with a mouse.

use core::time::Duration;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Button {
    /// It reveals.
    Left,
    /// It marks.
    Right,
    /// It chords.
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
    /// A whole right click, as files note a flag that was set before the game began.
    RightClick,
    /// Question marks are switched on or off.
    ToggleQuestionMarks,
}

/// One thing that the mouse does, with its time and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// Since the recording began. Files keep whole milliseconds.
    pub time: Duration,
    /// What happens.
    pub input: Input,
    /// Pixels to the right of the board's left edge. The pointer may be off the board.
    pub x: i32,
    /// Pixels below its top edge.
    pub y: i32,
}

impl Event {
    /// The event with these fields.
    #[must_use]
    pub const fn new(time: Duration, input: Input, x: i32, y: i32) -> Self {
        Self { time, input, x, y }
    }
}
