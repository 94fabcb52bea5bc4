//! Runs the real example programs.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Transcript {
    pub success: bool,
    pub output: String,
    pub errors: String,
}

/// The command for an example, which is built first if it is not up to date.
pub fn example(name: &str) -> Command {
    static BUILT: LazyLock<Mutex<HashMap<String, PathBuf>>> = LazyLock::new(Mutex::default);
    Command::new(BUILT.lock().unwrap().entry(name.to_owned()).or_insert_with(|| build(name)))
}

fn build(name: &str) -> PathBuf {
    // With this test's own features, the build that `cargo test` made is reused.
    let optional = [("serde", cfg!(feature = "serde")), ("rayon", cfg!(feature = "rayon"))];
    let features = optional.iter().filter(|(_, on)| *on).flat_map(|(name, _)| ["--features", name]);
    let built = Command::new(env!("CARGO"))
        .args(["build", "--message-format=json", "--example", name])
        .args(features)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    messages
        .filter_map(|message| message.ok()?["executable"].as_str().map(PathBuf::from))
        .last()
        .unwrap()
}

/// Runs an example to its end on the given standard input.
pub fn run(name: &str, arguments: &[&str], input: &[u8]) -> Transcript {
    let mut command = example(name);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let ended = std::thread::scope(|scope| {
        // A program may end before it has read all of its input.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Transcript {
        success: ended.status.success(),
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
    }
}

/// Writes a file in the tests' scratch folder, and gives its path.
pub fn scratch_file(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}
