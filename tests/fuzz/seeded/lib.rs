//! Runs each fuzz target on sound inputs and on seeded mutations of them. This needs no fuzzer
//! and no nightly toolchain.
#![cfg(test)]

#[path = "../../replays/encoders.rs"]
mod encoders;
mod mutate;
mod seeds;

#[path = "../targets"]
mod targets {
    pub mod graphs;
    pub mod layouts;
    pub mod moves;
    pub mod plain;
    pub mod replays;
    pub mod saved;
    pub mod snapshot;
}

use std::panic::catch_unwind;

use mutate::Mutator;

/// Every seed must be accepted, and so must one mutation in twenty. A target that stopped at
/// the magic bytes or the checksum would otherwise pass without having tested anything.
fn run(check: fn(&[u8]) -> bool, seeds: &[Vec<u8>], mutations: usize) {
    let accepts = |input: &[u8]| {
        catch_unwind(|| check(input))
            .unwrap_or_else(|_| panic!("the input was b\"{}\"", input.escape_ascii()))
    };
    for seed in seeds {
        assert!(accepts(seed), "the seed b\"{}\" was refused", seed.escape_ascii());
    }
    let mut mutator = Mutator::new(seeds);
    let accepted = (0..mutations).filter(|_| accepts(&mutator.next_input())).count();
    println!("{} seeds; {accepted} of {mutations} mutations were accepted", seeds.len());
    assert!(accepted >= mutations / 20);
}

#[test]
fn layouts() {
    run(targets::layouts::check, &seeds::layouts(), 1000);
}

#[test]
fn plain() {
    run(|bytes| targets::plain::check(&String::from_utf8_lossy(bytes)), &seeds::plain(), 3000);
}

#[test]
fn snapshot() {
    run(targets::snapshot::check, &seeds::positions(), 3000);
}

#[test]
fn saved() {
    run(targets::saved::check, &seeds::saved_games(), 3000);
}

#[test]
fn graphs() {
    run(targets::graphs::check, &seeds::graphs(), 5000);
}

#[test]
fn moves() {
    run(targets::moves::check, &seeds::moves(), 200);
}

#[test]
fn replays() {
    run(targets::replays::check, &encoders::all(), 3000);
}
