//! Imports point one way: between the modules of `src/`, and between its files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path from the crate's root, such as `["view", "cell"]`.
type Names = Vec<String>;

/// Each file's module, with its code less comments and tests.
fn modules(path: &Path, module: Names, found: &mut BTreeMap<Names, String>) {
    for entry in fs::read_dir(path).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_own = name == "mod" || name == "lib";
        let inner = module.iter().cloned().chain((!is_own).then_some(name)).collect();
        if path.is_dir() {
            modules(&path, inner, found);
        } else {
            let source = fs::read_to_string(path).unwrap();
            let library = source.split("#[cfg(test)]\nmod tests").next().unwrap();
            let lines = library.lines().map(|line| line.split("//").next().unwrap());
            found.insert(inner, lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

fn crate_modules() -> BTreeMap<Names, String> {
    let mut all = BTreeMap::new();
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../src"), Vec::new(), &mut all);
    // A module that only tests compile may use any layer.
    let is_for_tests = |module: &Names| {
        let declaration = |(name, parent): (&String, &[String])| {
            all[parent].contains(&format!("#[cfg(test)]\nmod {name};"))
        };
        module.split_last().is_some_and(declaration)
    };
    all.clone().into_iter().filter(|(module, _)| !is_for_tests(module)).collect()
}

/// The paths in the code of `module`, from the crate's root, with lists spelt out. Those of
/// re-exports come apart from all others.
fn paths(module: &[String], code: &str, are_exports: bool) -> Vec<Names> {
    let mut found = Vec::new();
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    for statement in code.split(';') {
        let is_export = statement.contains("pub use ") || statement.contains(") use ");
        let ends =
            statement.match_indices("::").map(|(at, _)| at).filter(|_| is_export == are_exports);
        for end in ends {
            let start = statement[..end].trim_end_matches(is_name).len();
            let rest = &statement[start..];
            if statement[..start].ends_with(':') || start == end {
                continue;
            }
            let (stem, tail) =
                rest.split_at(rest.find(|c| !is_name(c) && c != ':').unwrap_or(rest.len()));
            let list = tail.strip_prefix('{').and_then(|list| list.split('}').next());
            for item in list.unwrap_or("").split(',') {
                let mut path = module.to_vec();
                let item = item.split_whitespace().next().unwrap_or("");
                for name in stem.split("::").chain(item.split("::")) {
                    match name {
                        "crate" => path.clear(),
                        "super" => drop(path.pop()),
                        "self" | "" => {}
                        _ => path.push(name.to_owned()),
                    }
                }
                found.push(path);
            }
        }
    }
    found
}

/// The module whose file defines what `path` names.
fn home(all: &BTreeMap<Names, String>, path: &[String]) -> Names {
    let len = (0..=path.len()).rfind(|&len| all.contains_key(&path[..len])).unwrap();
    let module = &path[..len];
    let exports = paths(module, &all[module], true);
    match exports.iter().find(|export| len < path.len() && export.last() == Some(&path[len])) {
        Some(export) if export[..] != path[..=len] => home(all, export),
        _ => module.to_vec(),
    }
}

#[test]
fn no_module_imports_a_later_layer() {
    let all = crate_modules();
    let declared = all[&Vec::new()].lines().map(|line| line.trim_start_matches("pub "));
    let layers: Vec<_> =
        declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert!(layers.len() > 10);
    for (module, code) in all.iter().filter(|(module, _)| !module.is_empty()) {
        let layer = layers.iter().position(|layer| *layer == module[0]).unwrap();
        for path in [true, false].into_iter().flat_map(|it| paths(module, code, it)) {
            // A re-export at the root would hide its layer, so it is refused too.
            assert!(layers[..=layer].contains(&&*path[0]), "{module:?} uses {path:?}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let all = crate_modules();
    let mut imports = BTreeSet::new();
    for (module, code) in &all {
        // A file also imports what it re-exports, if it names that again.
        let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_used = |path: &Names| {
            let name = path.last().unwrap();
            name.starts_with(char::is_uppercase)
                && words.clone().filter(|word| word == name).count() > 1
        };
        let exports = paths(module, code, true).into_iter().filter(is_used);
        let homes =
            paths(module, code, false).into_iter().chain(exports).map(|path| home(&all, &path));
        imports.extend(homes.map(|home| (module.join("/"), home.join("/"))));
    }
    assert!(imports.contains(&("view/apply".into(), "view/snapshot".into())));
    let is_mutual = |(a, b): &&(String, String)| a < b && imports.contains(&(b.clone(), a.clone()));
    let pairs: Vec<_> =
        imports.iter().filter(is_mutual).map(|(a, b)| format!("{a} and {b}")).collect();
    assert!(pairs.is_empty(), "{pairs:#?}");
}

#[test]
fn paths_are_read_from_the_root() {
    let module = ["a".to_owned(), "b".to_owned()];
    let code = "use crate::c::{self, D}; pub use e::F; let g = super::H::new();";
    let read = |are_exports| paths(&module, code, are_exports).into_iter().map(|it| it.join(" "));
    assert!(read(false).eq(["c", "c D", "a H new"]));
    assert!(read(true).eq(["a b e F"]));
}
