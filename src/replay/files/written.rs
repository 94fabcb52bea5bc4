//! The events that a file gets. Other programs abort on unusual input or count it differently, so
//! it is written as the plain presses and releases that have the same effect.

use alloc::vec::Vec;

use crate::memory;
use crate::minefield::Action;
use crate::replay::Button::{Left, Middle, Right};
use crate::replay::Input::{Move, Press, PressBoth, Release, RightClick, ShiftPress};
use crate::replay::{ClickKind, Event, Input, Mouse, Replay, ReplayError, ReplayFormat};

/// The events up to the end of the game, and whether any of them flags a mine.
pub(super) fn events(
    replay: &Replay,
    format: ReplayFormat,
) -> Result<(Vec<Event>, bool), ReplayError> {
    let (is_evf, size) = (format == ReplayFormat::Evf, replay.layout.size());
    let (mut events, mut mouse, mut last_left_press) = (Vec::<Event>::new(), Mouse::new(), 0);
    let (mut lacking, mut has_flags, mut has_begun, mut moves) = (None, false, false, 0);
    replay.play(usize::MAX, |&(mut event), click, game| {
        let [left, right] = mouse.buttons();
        mouse.press(event.input);
        let (kind, counts) = (click.map(|it| it.kind), click.is_some_and(|it| it.counts));
        let made = click.and_then(|click| click.made).map(|(made, _)| made);
        let (action, is_covered) = (made.map(|made| made.action), game.open_count() == 0);
        let is_left_chord =
            event.input == Release(Left) && !right && kind == Some(ClickKind::Chord);
        has_flags |= made
            .is_some_and(|it| it.action == Action::Flag && replay.layout.plane().contains(it.pos));
        moves += usize::from(made.is_some());
        lacking = lacking.or(match action {
            _ if event.input == RightClick && (left || right) => {
                Some("a whole right click while a button is held")
            }
            _ if !is_evf => None,
            _ if is_left_chord => Some("a chord by the left button alone"),
            Some(Action::Question) => Some("question marks"),
            Some(_) if game.undo_count() > moves => Some("a flood that takes a flag off"),
            // ms_toollib would forget the clicks so far.
            Some(Action::Unmark) if is_covered && game.flag_count() == 0 => {
                Some("every flag taken off before the first reveal")
            }
            _ => None,
        });
        // flop-player ignores `SuperClick`, but chords after a press with Shift.
        if is_left_chord {
            events[last_left_press].input = ShiftPress;
        }
        // EVF begins with the press of the first click that counts, which must be on the board.
        if is_evf && counts && !core::mem::replace(&mut has_begun, true) {
            events.drain(
                ..if kind == Some(ClickKind::Left) { last_left_press } else { events.len() },
            );
            last_left_press = 0;
            if let Some(press) =
                events.first_mut().filter(|it| replay.mouse.pos_of(it, size).is_none())
            {
                (press.x, press.y) = (event.x, event.y);
            }
        }
        // ms_toollib misses a release on a flag before the first reveal. Off the board, it counts.
        if is_evf && is_covered && kind == Some(ClickKind::Left) && made.is_none() {
            event.x = -1;
        }
        let inputs: &[Input] = match event.input {
            RightClick => &[Press(Right), Release(Right)],
            PressBoth if !left && !right => &[Press(Left), Press(Right)],
            PressBoth | Press(Left) if !left => &[Press(Left)],
            PressBoth | Press(Right) if !right => &[Press(Right)],
            ShiftPress if !left => &[if is_evf { Press(Left) } else { ShiftPress }],
            Release(Left) if left => &[Release(Left)],
            Release(Right) if right => &[Release(Right)],
            Press(Middle) => &[Press(Middle)],
            Release(Middle) if counts || !is_evf => &[Release(Middle)],
            Input::ToggleQuestionMarks if !is_evf => &[Input::ToggleQuestionMarks],
            _ => &[Move],
        };
        if matches!(inputs[0], Press(Left) | ShiftPress) {
            last_left_press = events.len();
        }
        inputs.iter().try_for_each(|&input| memory::push(&mut events, Event { input, ..event }))
    })?;
    // ms_toollib aborts on a file with no event.
    if is_evf && !has_begun {
        events = [Event::new(core::time::Duration::ZERO, Move, 0, 0)].into();
    }
    if events.last().is_some_and(|last| last.time.as_millis() > u32::MAX.into()) {
        lacking = Some("a game of 49 days or more");
    }
    lacking.map_or(Ok((events, has_flags)), |what| Err(ReplayError::CannotHold { format, what }))
}
