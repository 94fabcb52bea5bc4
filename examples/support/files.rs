//! Saving and loading. Every error names its file.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use minegrid::format::{self, Board, LoadError};
use minegrid::{Minefield, MinefieldBuilder};

/// A file is read whole, so a wrong one must not fill memory.
pub const LONGEST_FILE: u64 = 1 << 30;

/// Loads a saved game, or starts a game on a board in any of the library's formats.
pub fn load(path: &Path) -> Result<Minefield, String> {
    let load = || -> Result<Minefield, Box<dyn Error>> {
        let bytes = read(path)?;
        match Minefield::from_bytes(&bytes) {
            Err(LoadError::NotASavedGame) => begin(format::read_boards(&bytes)?),
            saved => Ok(saved?),
        }
    };
    load().map_err(|error| format!("cannot load {}: {error}", path.display()))
}

/// A board that names its first click may need a guess from any other, so that is made.
fn begin(boards: Vec<Board>) -> Result<Minefield, Box<dyn Error>> {
    let [board] = <[Board; 1]>::try_from(boards)
        .map_err(|boards| format!("the file holds {} boards, not one", boards.len()))?;
    let mut game = MinefieldBuilder::from_layout(board.layout).build()?;
    if let Some(start) = board.start {
        game.reveal(start)?;
    }
    Ok(game)
}

/// Reads a regular file. Anything else, such as a pipe, could keep a game waiting for ever.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        about if !about.is_file() => Err(io::Error::other("it is not a file")),
        about if about.len() == 0 => Err(io::Error::other("it is empty")),
        about if about.len() > LONGEST_FILE => Err(too_long(LONGEST_FILE)),
        _ => fs::read(path),
    }
}

/// Reads a file or a pipe to its end, unless it holds more than `longest` bytes.
pub fn read_at_most(input: impl Read, longest: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let len = input.take(longest + 1).read_to_end(&mut bytes)?;
    if len as u64 > longest { Err(too_long(longest)) } else { Ok(bytes) }
}

fn too_long(longest: u64) -> io::Error {
    io::Error::other(format!("it is longer than {} MiB", longest >> 20))
}

/// Saves a game. If that fails at any point, a file that was at `path` is unharmed.
pub fn save(game: &Minefield, path: &Path) -> Result<(), String> {
    save_with(path, |file| game.write_to(file))
}

/// As [`save`], for whatever `fill` writes.
pub fn save_with(
    path: &Path,
    fill: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<(), String> {
    replace(path, fill).map_err(|error| format!("cannot save {}: {error}", path.display()))
}

fn replace(path: &Path, fill: impl Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = follow_links(path)?;
    let previous = fs::metadata(&path).ok();
    if previous.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is not a file that can be written"));
    }
    // The draft lies beside the target, since a rename is one step only within a file system.
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}.tmp", std::process::id()));
    let file = File::create_new(&draft)?;
    let write = || {
        if let Some(old) = previous {
            file.set_permissions(old.permissions())?;
        }
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Where `path` leads, even if nothing is there yet, so that a link stays a link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    // Linux follows no more links than this.
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
