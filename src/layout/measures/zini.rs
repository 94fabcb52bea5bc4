//! Greedy ZiNi: playing a known board with the chords that save most.
//!
//! A safe cell's *premium* is what a chord on it saves over plain reveals: the
//! unsolved 3BV in it and around it, less a click for each mine still to flag, one for the
//! chord, and one more if the cell is covered.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geometry::{Lattice, Pos};
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

/// One of the clicks that ZiNi counts.
#[derive(Clone, Copy)]
pub(crate) enum ZiniClick {
    Reveal,
    Flag,
    Chord,
}

#[derive(Clone, Copy, PartialEq)]
enum SiteKind {
    /// A hole, or the border around the board.
    Outside,
    Mine,
    Blank,
    /// A number that touches a blank, and so opens with it.
    Shore,
    /// A number that touches no blank, and so is one point of 3BV.
    Inland,
}

#[derive(Clone, Copy)]
struct Site {
    kind: SiteKind,
    premium: i8,
    /// Whether the cell is open or, if it is a mine, flagged.
    is_done: bool,
    /// Whether the walk through an opening has reached it. It is false between walks.
    is_seen: bool,
}

/// A chord that would save clicks. The greatest is the one to play.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ChordOffer {
    premium: i8,
    at: Reverse<usize>,
}

/// Sites lie column by column, so that the lowest index wins a tie.
struct GreedyGame {
    sites: Vec<Site>,
    lattice: Lattice<true>,
    /// A number is offered anew whenever its premium changes, and outdated offers are skipped.
    offers: BinaryHeap<ChordOffer>,
}

impl MineLayout {
    /// Clears the board by the greedy rule, and tells `follow` of each click.
    pub(crate) fn play_greedily(
        &self,
        mut follow: impl FnMut(ZiniClick, Pos) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let mut game = GreedyGame::new(self)?;
        let (lattice, mut next) = (game.lattice, 0);
        let mut click = |click, at| follow(click, lattice.pos(at));
        while let Some(&site) = game.sites.get(next) {
            if let Some(best) = game.best_offer() {
                game.chord(best, &mut click)?;
            } else if !site.is_done && matches!(site.kind, SiteKind::Blank | SiteKind::Inland) {
                game.reveal(next)?;
                click(ZiniClick::Reveal, next)?;
            } else {
                next += 1;
            }
        }
        Ok(())
    }
}

impl GreedyGame {
    fn new(layout: &MineLayout) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(layout.size(), layout.shape().topology())?;
        let outside = Site { kind: SiteKind::Outside, premium: -2, is_done: false, is_seen: false };
        let sites = memory::filled(lattice.len() as u64, outside)?;
        let mut play = Self { sites, lattice, offers: BinaryHeap::new() };
        for pos in layout.shape().positions() {
            let site = &mut play.sites[lattice.index(pos)];
            let number = layout.number(pos).unwrap_or(0);
            site.premium -= number as i8;
            site.kind = match (layout.is_mine(pos), number) {
                (Some(true), _) => SiteKind::Mine,
                (_, 0) => SiteKind::Blank,
                _ => SiteKind::Inland,
            };
        }
        play.credit_three_bv()?;
        Ok(play)
    }

    /// Finds the shores, and adds each point of 3BV to the premiums around it.
    fn credit_three_bv(&mut self) -> Result<(), OutOfMemory> {
        for at in 0..self.sites.len() {
            // Until the second pass, a blank that is done is one whose opening is credited.
            if self.sites[at].kind == SiteKind::Blank && !self.sites[at].is_done {
                for member in self.opening(at)? {
                    let site = &mut self.sites[member];
                    site.premium += 1;
                    site.is_done = true;
                    if site.kind == SiteKind::Inland {
                        site.kind = SiteKind::Shore;
                    }
                }
            }
        }
        for at in 0..self.sites.len() {
            self.sites[at].is_done = false;
            if self.sites[at].kind == SiteKind::Inland {
                for near in self.vicinity(at) {
                    self.sites[near].premium = self.sites[near].premium.wrapping_add(1);
                }
            }
        }
        (0..self.sites.len()).try_for_each(|at| self.adjust(at, 0))
    }

    /// Gives a cell and its neighbours.
    fn vicinity(&self, at: usize) -> [usize; 9] {
        let [a, b, c, d, e, f, g, h] = self.lattice.around(at);
        [a, b, c, d, at, e, f, g, h]
    }

    /// Gives the cells that open with a blank, each once.
    fn opening(&mut self, blank: usize) -> Result<Vec<usize>, OutOfMemory> {
        let mut members = Vec::new();
        memory::push(&mut members, blank)?;
        self.sites[blank].is_seen = true;
        let mut walked = 0;
        while let Some(&at) = members.get(walked) {
            walked += 1;
            if self.sites[at].kind != SiteKind::Blank {
                continue;
            }
            for near in self.vicinity(at) {
                let site = &mut self.sites[near];
                if site.kind != SiteKind::Outside && !site.is_seen {
                    site.is_seen = true;
                    memory::push(&mut members, near)?;
                }
            }
        }
        members.iter().for_each(|&member| self.sites[member].is_seen = false);
        Ok(members)
    }

    fn adjust(&mut self, at: usize, change: i8) -> Result<(), OutOfMemory> {
        let site = &mut self.sites[at];
        // A site outside the board may be the missing neighbour of any number of cells. Its
        // premium is never read, so that may overflow.
        site.premium = site.premium.wrapping_add(change);
        if site.premium >= 0 && matches!(site.kind, SiteKind::Shore | SiteKind::Inland) {
            let wanted = OutOfMemory::for_items::<ChordOffer>(self.offers.len() as u64);
            self.offers.try_reserve(1).map_err(|_| wanted)?;
            self.offers.push(ChordOffer { premium: site.premium, at: Reverse(at) });
        }
        Ok(())
    }

    fn best_offer(&mut self) -> Option<usize> {
        core::iter::from_fn(|| self.offers.pop())
            .find(|offer| self.sites[offer.at.0].premium == offer.premium)
            .map(|offer| offer.at.0)
    }

    /// Opens a number, flags its mines and chords.
    fn chord(
        &mut self,
        at: usize,
        mut click: impl FnMut(ZiniClick, usize) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        if !self.sites[at].is_done {
            click(ZiniClick::Reveal, at)?;
        }
        for near in self.vicinity(at) {
            match self.sites[near] {
                Site { is_done: true, .. } | Site { kind: SiteKind::Outside, .. } => {}
                Site { kind: SiteKind::Mine, .. } => {
                    self.sites[near].is_done = true;
                    self.vicinity(near)
                        .into_iter()
                        .try_for_each(|helped| self.adjust(helped, 1))?;
                    click(ZiniClick::Flag, near)?;
                }
                _ => self.reveal(near)?,
            }
        }
        click(ZiniClick::Chord, at)
    }

    /// Opens a covered, safe cell, and takes the 3BV it solves off the premiums.
    fn reveal(&mut self, at: usize) -> Result<(), OutOfMemory> {
        if self.sites[at].kind == SiteKind::Blank {
            return self.opening(at)?.into_iter().try_for_each(|member| {
                let was_open = core::mem::replace(&mut self.sites[member].is_done, true);
                // Each cell loses the opening from its premium. One that was covered no longer
                // costs a click to open, which makes up for that.
                if was_open { self.adjust(member, -1) } else { Ok(()) }
            });
        }
        self.sites[at].is_done = true;
        if self.sites[at].kind == SiteKind::Inland {
            self.vicinity(at).into_iter().try_for_each(|near| self.adjust(near, -1))?;
        }
        self.adjust(at, 1)
    }
}
