//! Timing and reporting for the benchmarks beside other engines.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The middle of some values.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The median seconds of `work` on fresh copies of `state`, and one worked copy.
///
/// Copying is not timed. All copies live to the end, so no run is handed memory
/// that an earlier one has warmed: each pays for its page faults.
pub fn on_copies<S: Clone>(runs: usize, state: &S, work: impl Fn(&mut S)) -> (f64, S) {
    let run = |_| {
        let mut copy = state.clone();
        (timed(|| work(&mut copy)).0, copy)
    };
    let (times, mut copies): (Vec<f64>, Vec<S>) = (0..runs).map(run).unzip();
    (median(times), copies.pop().expect("at least one run"))
}

/// What one of this package's Python scripts prints. `PYTHON` may name the interpreter.
pub fn python(script: &str, arguments: &[i64], input: &[u8]) -> Vec<u8> {
    let mut script = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(script))
        .args(arguments.iter().map(i64::to_string))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Python");
    script.stdin.take().expect("a pipe").write_all(input).expect("Python with OpenCV");
    script.wait_with_output().expect("the script's output").stdout
}

/// Which way a ratio is given.
#[derive(Clone, Copy)]
pub enum Ratio {
    /// The other side's time over ours.
    Speed,
    /// Our time over the other side's.
    Cost,
}

/// Starts a Markdown table for [`row`].
pub fn heading(title: &str, other: &str) {
    println!("\n### {title}\n\n| work | minegrid | {other} | ratio |\n|---|--:|--:|--:|");
}

/// Prints two times in `unit`, and their ratio.
pub fn row(work: &str, ours: f64, theirs: f64, unit: &str, ratio: Ratio) {
    let (ratio, sense) = match ratio {
        Ratio::Speed => (theirs / ours, "as fast"),
        Ratio::Cost => (ours / theirs, "the time"),
    };
    let [ours, theirs, ratio] = [ours, theirs, ratio].map(three_digits);
    println!("| {work} | {ours} {unit} | {theirs} {unit} | {ratio}× {sense} |");
}

/// A value to three significant digits.
pub fn three_digits(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).max(0.0) as usize)
}

/// A board as ms_toollib takes it: rows of numbers, with -1 for a mine.
pub fn toollib_board(layout: &minegrid::MineLayout) -> Vec<Vec<i32>> {
    let mut numbers = layout.numbers().expect("enough memory").map(|&number| i32::from(number));
    layout.mine_positions().for_each(|pos| numbers[pos] = -1);
    numbers.rows().map(<[i32]>::to_vec).collect()
}
