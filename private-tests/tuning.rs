//! Compares [`Tactics`] on paired Expert games. It is a program, run as a test so that it can
//! reach the solver's private settings:
//!
//! ```text
//! GAMES=20000 TRY=width cargo test --release --lib tuning -- --ignored --nocapture
//! ```
//!
//! A game is scored without its luck, as `autoplay --without-luck` does. Two tactics then play
//! the very same game until they first differ, so most pairs differ by exactly nothing.

use std::prelude::rust_2024::*;
use std::time::Instant;
use std::{env, println};

use super::Tactics;
use crate::minefield::Preset;
use crate::rules::{FirstReveal, Guesses};
use crate::solver::Solver;

/// Reported win rates use seeds below this one.
const FIRST_SEED: u64 = 1 << 40;
const BEST: Tactics = Tactics::BEST;

static VARIANTS: &[(&str, Tactics)] = &[
    ("search: no narrow one", Tactics { narrow_layouts: 0.0, ..BEST }),
    ("search: width 3", Tactics { width: 3, ..BEST }),
    ("search: 200,000 layouts", Tactics { narrow_layouts: 2e5, search_units: 45_000_000, ..BEST }),
    ("weight: more progress", Tactics { progress: 0.03, ..BEST }),
    ("weight: more information", Tactics { information: 0.07, ..BEST }),
    ("weight: less information", Tactics { information: 0.01, ..BEST }),
    ("weight: more second moves", Tactics { second_best: 0.3, third_best: 0.25, ..BEST }),
    ("weight: more far", Tactics { close: 0.03, far: 0.8, ..BEST }),
    ("weight: less toss credit", Tactics { toss_credit: 0.6, ..BEST }),
];

/// The chance that `tactics` win, given the numbers that this game shows.
fn score(tactics: &'static Tactics, seed: u64) -> f64 {
    let first_reveal = [FirstReveal::Safe, FirstReveal::Opening][seed as usize % 2];
    let options = Preset::Expert.builder().first_reveal(first_reveal).guesses(Guesses::Forgiven);
    let (mut game, mut solver, mut chance) =
        (options.seed(seed).build().unwrap(), Solver::new(), 1.0);
    solver.tactics = tactics;
    while let Some(best) = solver.best_move(game.view()).unwrap() {
        if let Some(rest) = best.win_chance() {
            return chance * rest;
        }
        chance *= 1.0 - best.risk();
        game.reveal(best).unwrap();
    }
    chance
}

#[test]
#[ignore = "takes minutes"]
fn no_variant_is_clearly_better() {
    let games: u64 = env::var("GAMES").map_or(20_000, |games| games.parse().unwrap());
    let wanted = env::var("TRY").unwrap_or_default();
    let play = |tactics| {
        let start = Instant::now();
        let scores: Vec<f64> =
            (0..games).map(|game| 100.0 * score(tactics, FIRST_SEED + game)).collect();
        (scores, start.elapsed().as_secs_f64() * 1e3 / games as f64)
    };
    let summarise = |name: &str, values: &[f64], milliseconds: f64| {
        let mean = values.iter().sum::<f64>() / games as f64;
        let margin =
            1.96 * values.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / games as f64;
        println!("{name:<30} {mean:+.3} ± {margin:.3} points, {milliseconds:.2} ms a game");
        mean - margin
    };
    let (base, milliseconds) = play(&BEST);
    summarise("best", &base, milliseconds);
    let mut better: Vec<&str> = Vec::new();
    for (name, tactics) in VARIANTS.iter().filter(|(name, _)| name.contains(&wanted)) {
        let (scores, milliseconds) = play(tactics);
        let gains: Vec<f64> =
            scores.iter().zip(&base).map(|(ours, theirs)| ours - theirs).collect();
        better.extend((summarise(name, &gains, milliseconds) > 0.0).then_some(*name));
    }
    assert!(better.is_empty(), "{better:?}");
}
