//! What fair guesses make of a reveal.

use alloc::vec::Vec;

use super::assumption::Facts;
use super::census::Census;
use super::clue::{Block, Clue, Key};
use super::count::pick;
use super::error::Stop;
use super::knowledge::Knowledge;
use super::{SolveError, Solver, count_uncertain, sample};
use crate::geometry::Pos;
use crate::layout::MineLayout;
use crate::memory;
use crate::random::Stream;
use crate::view::View;

/// A reveal or a chord whose result may have to be the opposite of what the mines give.
pub(crate) struct Case<'a> {
    pub centre: Pos,
    /// The covered cells that it reveals: the centre, or neighbours of it.
    pub cells: &'a [Pos],
    /// Whether it hits a mine as they lie. If so it may be forgiven, and if not, punished.
    pub hits: bool,
    /// Cells that stay safe, though the player is not told.
    pub kept_clear: &'a [Pos],
}

impl Solver {
    /// A layout that turns the result of `case` round, if it deserves that and one exists.
    /// A hit is undeserved while no cell is certainly safe, and a miss while one is.
    pub(crate) fn overturn(
        &mut self,
        view: View<'_>,
        case: &Case<'_>,
        seed: impl Fn() -> u64,
    ) -> Result<Option<MineLayout>, SolveError> {
        let key = |&pos: &Pos| view.shape().spot(pos).map(Key::at);
        let Some(centre) = key(&case.centre) else { return Ok(None) };
        self.work(view, |known, budget| {
            let is_open_question = |known: &Knowledge| {
                case.cells.iter().filter_map(key).any(|it| known.is_undecided(it))
            };
            case.cells.iter().filter_map(key).for_each(|cell| known.expect_news_at(cell));
            known.safe_cell(view);
            known.catch_up(view)?;
            known.deduce(view, |_| false)?;
            if !is_open_question(known) || (case.hits && known.safe_cell(view).is_some()) {
                return Ok(None);
            }
            let census = count_uncertain(known, view, budget)?;
            let has_interior = known.undecided_count > census.frontier.len() as u64;
            let has_safe_cell = known.safe_cell(view).is_some()
                || view.safe_start().is_some()
                || (has_interior && census.odds.interior == 0.0);
            let is_mine = |cell: Key| known.mines.get(cell.spot());
            if has_safe_cell == case.hits || case.cells.iter().filter_map(key).any(is_mine) {
                return Ok(None);
            }
            drop(census);

            let (frame, around) = (&known.frame(), known.undecided_around(centre));
            let masks = case
                .cells
                .iter()
                .filter_map(key)
                .map(|it| around.shared_with(Block::only(it), frame).mask);
            let (cells, mut facts) = (Block { centre, mask: masks.sum() }, Facts::default());
            for &pos in case.kept_clear.iter().chain(&view.safe_start()) {
                facts.add(view, pos, false, None).map_err(|_| Stop::Contradiction(centre))?;
            }
            let mut more = facts.clues(known, view)?;
            let mut censuses = Vec::new();
            for mines in
                (0..=cells.len()).filter(|&mines| !cells.is_empty() && (mines == 0) == case.hits)
            {
                memory::push(&mut more, Clue { cells, mines })?;
                censuses
                    .extend(Stop::unless_impossible(Census::assuming(&more, known, view, budget))?);
                more.pop();
            }
            let random = &mut Stream::new(seed(), 0);
            let census = pick(censuses.iter().map(|census| (census, census.odds.evidence)), random);
            census.map(|census| sample::draw(known, census, view, random, budget)).transpose()
        })
    }
}
