//! Greedy ZiNi: playing a known board with the chords that save most.
//!
//! A safe cell's *premium* is what a chord on it saves over plain reveals: the
//! unsolved 3BV in it and around it, less a click for each mine still to flag, one for the
//! chord, and one more if the cell is covered.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geometry::Lattice;
use crate::layout::MineLayout;
use crate::memory::{self, OutOfMemory};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A hole, or the border around the board.
    Outside,
    Mine,
    Blank,
    /// A number that touches a blank, and so opens with it.
    Shore,
    /// A number that touches none: one point of 3BV.
    Inland,
}

#[derive(Clone, Copy)]
struct Site {
    kind: Kind,
    premium: i8,
    /// Open or, for a mine, flagged.
    is_done: bool,
    /// Scratch for walking an opening.
    is_seen: bool,
}

/// Sites lie column by column, so that the lowest index wins a tie.
struct Play {
    sites: Vec<Site>,
    lattice: Lattice<true>,
    /// Every premium from 0 up that a number has had; stale ones are skipped.
    offers: BinaryHeap<(i8, Reverse<usize>)>,
}

pub(super) fn greedy(layout: &MineLayout) -> Result<u64, OutOfMemory> {
    let mut play = Play::new(layout)?;
    let (mut clicks, mut next) = (0, 0);
    while next < play.sites.len() {
        let site = play.sites[next];
        if let Some(best) = play.best_offer() {
            clicks += play.chord(best)?;
        } else if !site.is_done && matches!(site.kind, Kind::Blank | Kind::Inland) {
            play.reveal(next)?;
            clicks += 1;
        } else {
            next += 1;
        }
    }
    Ok(clicks)
}

impl Play {
    fn new(layout: &MineLayout) -> Result<Self, OutOfMemory> {
        let lattice = Lattice::new(layout.size(), layout.shape().topology())?;
        let outside = Site { kind: Kind::Outside, premium: -2, is_done: false, is_seen: false };
        let sites = memory::filled(lattice.len() as u64, outside)?;
        let mut play = Self { sites, lattice, offers: BinaryHeap::new() };
        for pos in layout.shape().positions() {
            let site = &mut play.sites[lattice.index(pos)];
            let number = layout.number(pos).unwrap_or(0);
            site.premium -= number as i8;
            site.kind = match (layout.is_mine(pos), number) {
                (Some(true), _) => Kind::Mine,
                (_, 0) => Kind::Blank,
                _ => Kind::Inland,
            };
        }
        play.credit_three_bv()?;
        Ok(play)
    }

    /// Finds the shores, and adds each point of 3BV to the premiums around it.
    fn credit_three_bv(&mut self) -> Result<(), OutOfMemory> {
        for at in 0..self.sites.len() {
            // Until the second pass, a blank that is done is one whose opening is credited.
            if self.sites[at].kind == Kind::Blank && !self.sites[at].is_done {
                for member in self.opening(at)? {
                    let site = &mut self.sites[member];
                    site.premium += 1;
                    site.is_done = true;
                    if site.kind == Kind::Inland {
                        site.kind = Kind::Shore;
                    }
                }
            }
        }
        for at in 0..self.sites.len() {
            self.sites[at].is_done = false;
            if self.sites[at].kind == Kind::Inland {
                for near in self.block(at) {
                    self.sites[near].premium = self.sites[near].premium.wrapping_add(1);
                }
            }
        }
        (0..self.sites.len()).try_for_each(|at| self.adjust(at, 0))
    }

    /// A cell and its neighbours.
    fn block(&self, at: usize) -> [usize; 9] {
        let [a, b, c, d, e, f, g, h] = self.lattice.around(at);
        [a, b, c, d, at, e, f, g, h]
    }

    /// The cells that open with a blank, each once.
    fn opening(&mut self, blank: usize) -> Result<Vec<usize>, OutOfMemory> {
        let mut members = Vec::new();
        memory::push(&mut members, blank)?;
        self.sites[blank].is_seen = true;
        let mut walked = 0;
        while let Some(&at) = members.get(walked) {
            walked += 1;
            if self.sites[at].kind != Kind::Blank {
                continue;
            }
            for near in self.block(at) {
                let site = &mut self.sites[near];
                if site.kind != Kind::Outside && !site.is_seen {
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
        // Only the margin, where one site stands for many, can wrap.
        site.premium = site.premium.wrapping_add(change);
        if site.premium >= 0 && matches!(site.kind, Kind::Shore | Kind::Inland) {
            let wanted = OutOfMemory::for_items::<(i8, usize)>(self.offers.len() as u64);
            self.offers.try_reserve(1).map_err(|_| wanted)?;
            self.offers.push((site.premium, Reverse(at)));
        }
        Ok(())
    }

    fn best_offer(&mut self) -> Option<usize> {
        core::iter::from_fn(|| self.offers.pop())
            .find(|&(premium, Reverse(at))| self.sites[at].premium == premium)
            .map(|(_, Reverse(at))| at)
    }

    /// Opens a number, flags its mines and chords. Gives the clicks that takes.
    fn chord(&mut self, at: usize) -> Result<u64, OutOfMemory> {
        let mut clicks = 1 + u64::from(!self.sites[at].is_done);
        for near in self.block(at) {
            match self.sites[near] {
                Site { is_done: true, .. } | Site { kind: Kind::Outside, .. } => {}
                Site { kind: Kind::Mine, .. } => {
                    self.sites[near].is_done = true;
                    self.block(near).into_iter().try_for_each(|helped| self.adjust(helped, 1))?;
                    clicks += 1;
                }
                _ => self.reveal(near)?,
            }
        }
        Ok(clicks)
    }

    /// Opens a covered, safe cell, and takes the 3BV it solves off the premiums.
    fn reveal(&mut self, at: usize) -> Result<(), OutOfMemory> {
        if self.sites[at].kind == Kind::Blank {
            return self.opening(at)?.into_iter().try_for_each(|member| {
                let was_open = core::mem::replace(&mut self.sites[member].is_done, true);
                // Losing the opening and being uncovered cancel out.
                if was_open { self.adjust(member, -1) } else { Ok(()) }
            });
        }
        self.sites[at].is_done = true;
        if self.sites[at].kind == Kind::Inland {
            self.block(at).into_iter().try_for_each(|near| self.adjust(near, -1))?;
        }
        self.adjust(at, 1)
    }
}
