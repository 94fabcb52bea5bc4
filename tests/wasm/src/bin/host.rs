//! Prints the host's hash of the no-guess boards, for the module to compare with its own.

#[path = "../no_guess.rs"]
mod no_guess;

fn main() {
    println!("{}", no_guess::fingerprint_of_all());
}
