//! Compares the crate's public API with `released.txt`. Run it through `.ci/api`.
//!
//! A line that has gone is a break. A new line fails too, until `--record` adds it,
//! so that nothing becomes public by accident. Recording never removes a line.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Lines = BTreeSet<String>;

const HERE: &str = env!("CARGO_MANIFEST_DIR");
/// The serde forms of other features' types show only in the last of these.
const FEATURES: &str = "default encoding endless entropy formats graph rayon replay serde simd solver std tatham \
    default,serde";
/// The crates that a signature may name.
const OURS: [&str; 6] = ["minegrid", "core", "alloc", "std", "serde", "serde_core"];

fn main() -> Result<ExitCode> {
    let file = Path::new(HERE).join("released.txt");
    let released: Lines = fs::read_to_string(&file)?.lines().map(String::from).collect();
    let as_released: BTreeMap<String, &String> =
        released.iter().map(|it| (meaning(it), it)).collect();
    let spell = |line: String| as_released.get(&meaning(&line)).map_or(line, |&it| it.clone());
    let current: Lines = current_api()?.into_iter().map(spell).collect();

    let is_broken = report("released, but gone or changed", released.difference(&current))
        | report("names another crate", current.iter().filter(|line| names_another_crate(line)));
    if is_broken {
        return Ok(ExitCode::FAILURE);
    }
    if env::args().any(|argument| argument == "--record") {
        fs::write(&file, current.iter().map(|line| format!("{line}\n")).collect::<String>())?;
    } else if report("new; `.ci/api --record` promises it", current.difference(&released)) {
        return Ok(ExitCode::FAILURE);
    }
    println!("the public API is as recorded: {} lines", current.len());
    Ok(ExitCode::SUCCESS)
}

/// A derived method spells out `Self` and calls its hasher `__H`, and a written one does not.
fn meaning(line: &str) -> String {
    let path = line.split_once("fn ").and_then(|(_, rest)| rest.split(['(', '<']).next());
    let owner = path.and_then(|path| path.rsplit_once("::")).map_or("Self", |(owner, _)| owner);
    line.replace("Self", owner).replace("__H", "H")
}

/// Prints the lines under a heading, and says whether there were any.
fn report<'a>(heading: &str, lines: impl Iterator<Item = &'a String>) -> bool {
    let listing: String = lines.map(|line| format!("  {line}\n")).collect();
    if !listing.is_empty() {
        eprint!("{heading}:\n{listing}");
    }
    !listing.is_empty()
}

/// What is there with no feature, and what each feature adds, marked with its name.
fn current_api() -> Result<Lines> {
    let bare = api_with("")?;
    let mut lines = bare.clone();
    for feature in FEATURES.split(' ') {
        let with_feature = api_with(feature)?;
        if let Some(line) = bare.difference(&with_feature).next() {
            return Err(format!("the feature {feature} takes away: {line}").into());
        }
        lines.extend(with_feature.difference(&bare).map(|line| format!("[{feature}] {line}")));
        let implied = cargo("tree", feature, &["--depth=0", "--edges=normal", "--format={f}"])?;
        lines.extend(implied.trim().split(',').map(|name| format!("[{feature}] enables {name}")));
    }
    Ok(lines)
}

/// What a command of Cargo prints for the crate with just this feature.
fn cargo(command: &str, feature: &str, arguments: &[&str]) -> Result<String> {
    let ended = Command::new(env!("CARGO"))
        .current_dir(Path::new(HERE).join("../.."))
        // Rustdoc's JSON is unstable, which is why the compiler is pinned.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", "target/api")
        .args([command, "--quiet", "--locked", "-p", "minegrid"])
        .args(["--no-default-features", "--features", feature])
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()?;
    if !ended.status.success() {
        return Err(format!("cargo {command} failed with the feature {feature:?}").into());
    }
    Ok(String::from_utf8(ended.stdout)?)
}

fn api_with(feature: &str) -> Result<Lines> {
    cargo("rustdoc", feature, &["--lib", "--", "-Zunstable-options", "--output-format=json"])?;
    let json = Path::new(HERE).join("../../target/api/doc/minegrid.json");
    let api = public_api::Builder::from_rustdoc_json(&json).omit_blanket_impls(true).build()?;
    // Cargo must not take this file for the next feature's.
    fs::remove_file(json)?;
    // No program on stable Rust can name these two traits.
    let is_unstable = |line: &str| line.contains("::Freeze") || line.contains("::Structural");
    Ok(api.items().map(ToString::to_string).filter(|line| !is_unstable(line)).collect())
}

fn names_another_crate(line: &str) -> bool {
    let paths = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    let mut roots = paths.filter_map(|path| Some(path.split_once("::")?.0));
    roots.any(|root| root.starts_with(char::is_lowercase) && !OURS.contains(&root))
}
