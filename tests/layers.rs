//! A module of `src/` uses only those that `lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The first name of each path that leads to the crate's root, from a file so many
/// modules deep. Comments may link to anything.
fn roots(source: &str, depth: usize) -> Vec<String> {
    let code: String = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let name = |path: &str| path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

#[test]
fn no_module_imports_a_later_layer() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let declared = root.lines().map(|line| line.trim_start_matches("pub "));
    let layers: Vec<_> =
        declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(layers.len() > 10);

    for (index, layer) in layers.iter().enumerate() {
        for file in files(src.join(layer)) {
            let parts = file.strip_prefix(&src).unwrap().iter().count();
            let depth = parts - usize::from(file.ends_with("mod.rs"));
            let source = fs::read_to_string(&file).unwrap();
            let library = source.split("#[cfg(test)]").next().unwrap();
            for used in roots(library, depth) {
                // A re-export at the root would hide its layer, so it is refused too.
                assert!(layers[..=index].contains(&&*used), "{file:?} uses crate::{used}");
            }
        }
    }
}

#[test]
fn paths_are_found_in_code_and_not_in_comments() {
    let source = "use crate::a::B; // crate::c\nuse super::super::d::E;\nuse super::F;";
    assert_eq!(roots(source, 2), ["a", "d"]);
}

/// In `format`, a file's bytes pass one way too.
#[test]
fn no_part_of_the_formats_imports_a_later_one() {
    let format = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/format");
    let root = fs::read_to_string(format.join("mod.rs")).unwrap();
    let parts: Vec<_> =
        root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(parts.len() > 10);
    for (index, part) in parts.iter().enumerate() {
        for file in files(format.join(part)) {
            let depth = file.strip_prefix(&format).unwrap().iter().count()
                - usize::from(file.ends_with("mod.rs"));
            let source = fs::read_to_string(&file)
                .unwrap()
                .replace("crate::format::", &"super::".repeat(depth));
            let paths = source.replace("crate::", "");
            let opening = "super::".repeat(depth) + "{";
            let lists = paths.split(&opening).skip(1);
            let listed = lists
                .flat_map(|list| list.split('}').next().unwrap().split(", ").map(str::to_owned));
            for used in
                roots(&paths, depth).into_iter().chain(listed).filter(|name| !name.is_empty())
            {
                assert!(parts[..=index].contains(&&*used), "{file:?} uses format::{used}");
            }
        }
    }
}
