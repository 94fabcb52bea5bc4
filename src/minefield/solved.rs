//! How much of a board's 3BV a game has solved.

use super::Minefield;

impl Minefield {
    /// How much of the board's [3BV](crate::MineLayout::three_bv) is solved: the
    /// openings whose blanks are all open, and the open numbers that touch no
    /// opening. It is 0 before the mines are placed, and the whole 3BV
    /// once every safe cell is open.
    ///
    /// It takes linear time and one bit a cell. Like a `Vec`, it ends the
    /// program if memory runs out.
    ///
    /// ```
    /// let mut game = minegrid::Minefield::from_layout("..*.*..".parse()?);
    /// game.reveal((0, 0))?;
    /// game.reveal((0, 5))?;
    /// assert_eq!(game.solved_three_bv(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn solved_three_bv(&self) -> u64 {
        let Some(layout) = self.layout() else { return 0 };
        layout.three_bv_within(self.state.revealed()).unwrap_or_else(|error| error.abort())
    }
}
