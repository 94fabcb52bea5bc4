use alloc::string::ToString;
use core::fmt::{self, Alignment, Write};

/// Writes `text` in the width that `f` asks for. `Formatter::pad` would also cut it
/// to the precision, and turn `16×30` into another size.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    let spare = f.width().map_or(0, |width| width.saturating_sub(text.to_string().chars().count()));
    let before = match f.align() {
        Some(Alignment::Right) => spare,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Left) | None => 0,
    };
    let fill = f.fill();
    (0..before).try_for_each(|_| f.write_char(fill))?;
    f.write_fmt(text)?;
    (before..spare).try_for_each(|_| f.write_char(fill))
}
