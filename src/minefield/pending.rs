//! The steps of a move that change the board: judge, open and mark.
//!
//! Each step notes a change in the move's effect before it can fail again. So no step takes
//! anything back, and the effect always tells [`make`](super::Minefield::make) what to undo.

use alloc::boxed::Box;
use core::ops::Deref;

use super::board_state::BoardState;
use super::effect::{Effect, Flip, Mark};
use super::mine_state::Placed;
use crate::flood::{self, Obstacles, RevealStrategy, TileIndex};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};
use crate::plane::Spot;
use crate::rules::{FirstReveal, Guesses, Mines, Rules};
use crate::solver::{Guess, Solver};

/// A move while it is being made.
pub(super) struct PendingMove<'a> {
    pub state: &'a mut BoardState,
    pub rules: &'a Rules,
    tiles: &'a mut TileIndex,
    /// It is in an array because only that can be boxed without an abort when memory runs out.
    solver: &'a mut Option<Box<[Solver; 1]>>,
    /// The rule by which this move is judged.
    pub guesses: Guesses,
    /// All that the move has changed so far.
    pub effect: Effect,
    /// What is left of the one budget that all guesses of the move share.
    units_left: u64,
    /// Whether the solver ran past that budget.
    pub is_unjudged: bool,
}

impl<'a> PendingMove<'a> {
    pub fn new(
        state: &'a mut BoardState,
        tiles: &'a mut TileIndex,
        solver: &'a mut Option<Box<[Solver; 1]>>,
        rules: &'a Rules,
    ) -> Self {
        Self {
            state,
            rules,
            tiles,
            solver,
            guesses: rules.guesses,
            effect: Effect::default(),
            units_left: Solver::DEFAULT_BUDGET,
            is_unjudged: false,
        }
    }

    /// Moves mines, if revealing `cells` around `centre` would not give what fair guesses promise.
    ///
    /// With assists, a move may be judged several times. The last layout agrees with all that the
    /// move showed, so the move is recorded, and loaded, as if it had been made on that one.
    pub fn judge(
        &mut self,
        placed: &mut Placed,
        centre: Pos,
        cells: &[Pos],
    ) -> Result<(), OutOfMemory> {
        if self.guesses == Guesses::Classic {
            return Ok(());
        }
        let (layout, view) = (&placed.layout, placed.view(self.state, self.rules));
        let hits = cells.iter().any(|&pos| layout.plane().contains(pos));
        // At a probability of one, no other layout is possible.
        let is_settled = view.status().is_over() || view.mines() == Mines::Probability(1.0);
        if is_settled || !(hits || self.guesses == Guesses::Strict) {
            return Ok(());
        }
        let [solver] = match &mut *self.solver {
            Some(solver) => &mut **solver,
            none => none.insert(memory::boxed(Solver::new)?),
        };
        let placement = placed.placement();
        let opening = self
            .rules
            .start
            .filter(|_| placement.is_some_and(|it| it.first_reveal == FirstReveal::Opening));
        let mut opening: Targets =
            opening.into_iter().flat_map(|start| view.shape().around(start)).collect();
        opening.cells[..opening.len].sort_unstable();
        let kept_clear = [placement.map_or(&[][..], |it| &it.keep_clear), &opening];
        let guess = Guess {
            centre,
            cells,
            hits,
            layout,
            kept_clear,
            seed: placement.map_or(0, |it| it.seed),
        };
        let ruling = solver.judge(view, &guess, &mut self.units_left)?;
        self.is_unjudged |= ruling.is_past_budget;
        self.move_mines(placed, ruling.moved.into_iter().map(Flip::of_mine))
    }

    /// Puts mines on the cells of `moved` that have none, and takes them off the others.
    pub fn move_mines(
        &mut self,
        placed: &mut Placed,
        moved: impl Iterator<Item = Flip>,
    ) -> Result<(), OutOfMemory> {
        for flip in moved {
            if placed.first.is_none() {
                placed.first = Some(placed.layout.try_clone()?);
            }
            memory::push(&mut self.effect.flips, flip)?;
            placed.layout.flip(flip.spot(0), flip.mines);
        }
        Ok(())
    }

    /// Reveals `cells`, and whatever `strategy` reaches from the blanks among them. An effect holds
    /// one flood, so any earlier one of this move must have been unpacked.
    #[inline]
    pub fn open(
        &mut self,
        layout: &MineLayout,
        cells: &[Pos],
        strategy: RevealStrategy,
    ) -> Result<(), OutOfMemory> {
        let mines = layout.plane();
        // A single number or mine opens nothing else, so it needs no flood.
        if let &[pos] = cells
            && let Some(spot) = layout.shape().spot(pos).filter(|&it| !mines.is_clear_around(it))
        {
            return self.flip(Flip::of_open(spot, 1 << spot.bit), Some(layout));
        }
        let (state, effect) = (&mut *self.state, &mut self.effect);
        let flags = state.flags.as_ref().filter(|_| state.flag_count > 0);
        let is_untouched = state.open_count == 0 && state.mines_hit == 0;
        let obstacles = Obstacles { layout, flags, is_untouched };
        effect.flood = flood::open(strategy, cells, obstacles, &mut state.open, self.tiles)?;
        effect.flood_hits = cells.iter().filter(|&&pos| mines.contains(pos)).count() as u8;
        state.count_flood(effect);
        Ok(())
    }

    /// Leaves `mark`, and no other, on each of some covered `cells`.
    pub fn mark(
        &mut self,
        cells: impl Iterator<Item = Pos>,
        mark: Option<Mark>,
    ) -> Result<(), OutOfMemory> {
        let frame = self.state.open.frame();
        cells
            .flat_map(|pos| frame.spot(pos))
            .try_for_each(|spot| self.mark_word(spot, 1 << spot.bit, mark))
    }

    /// Does the same for some covered `cells` in the word of `spot`.
    pub fn mark_word(
        &mut self,
        spot: Spot,
        cells: u64,
        mark: Option<Mark>,
    ) -> Result<(), OutOfMemory> {
        let flip = self.state.word(spot).to_mark(cells, mark);
        if flip.cells() != 0 {
            self.state.make_room(mark)?;
            self.flip(flip, None)?;
        }
        Ok(())
    }

    fn flip(&mut self, flip: Flip, layout: Option<&MineLayout>) -> Result<(), OutOfMemory> {
        memory::push(&mut self.effect.flips, flip)?;
        self.state.flip(flip, layout);
        Ok(())
    }
}

/// The cells that a move acts on: one cell, or up to eight neighbours of one.
#[derive(Default)]
pub(super) struct Targets {
    cells: [Pos; 8],
    len: usize,
}

impl Targets {
    pub const fn only(pos: Pos) -> Self {
        Self { cells: [pos; 8], len: 1 }
    }
}

impl FromIterator<Pos> for Targets {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut targets = Self::default();
        for (slot, pos) in targets.cells.iter_mut().zip(cells) {
            (*slot, targets.len) = (pos, targets.len + 1);
        }
        targets
    }
}

impl Deref for Targets {
    type Target = [Pos];

    fn deref(&self) -> &[Pos] {
        &self.cells[..self.len]
    }
}
