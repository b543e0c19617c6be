//! Imports point one way, as the diagram in `docs/architecture.md` has them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use only those before it.
const ORDER: &str = "timing sim files text limits ini binding key pad cheat output spool logging platform level replay \
    search party net trace report config audio view store controls mode menu editor app cli tools launch program fuzz lab";
/// Imports that the order would allow, and that would tie a part to what it should not know.
const FORBIDDEN: [(&str, &str); 3] = [("sim", "timing"), ("platform", "sim"), ("view", "net")];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The files of a module, without its tests.
fn files(path: &Path) -> Vec<PathBuf> {
    let is_test = |path: &PathBuf| ["tests", "fake", "frozen"].iter().any(|name| path.file_stem().unwrap() == *name);
    match fs::read_dir(path) {
        Ok(entries) => {
            entries.map(|it| it.unwrap().path()).filter(|it| !is_test(it)).flat_map(|it| files(&it)).collect()
        }
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The names that follow `prefix` in a file's code: `a` in `crate::a::b`, and both in `crate::{a, b}`.
fn names_after(prefix: &str, file: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let first_word = |path: &str| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().into();
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).filter(|name: &String| !name.is_empty()).collect()
}

#[test]
fn module_uses_only_those_below_it() {
    let order: Vec<_> = ORDER.split_whitespace().collect();
    for entry in fs::read_dir(source("")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert!(order.contains(&name.as_str()) || ["lib", "main", "testing"].contains(&name.as_str()), "{name}");
    }
    for (place, module) in order.iter().enumerate() {
        for file in files(&source(module)) {
            for used in names_after("crate::", &file) {
                let is_allowed = order[..=place].contains(&used.as_str()) && !FORBIDDEN.contains(&(module, &used));
                assert!(is_allowed, "{} uses {used}", file.display());
            }
        }
    }
}

#[test]
fn files_of_these_modules_import_each_other_in_no_circle() {
    for module in ["config", "level", "menu", "mode", "report", "store", "view"] {
        let stem = |file: &PathBuf| file.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut uses: BTreeMap<_, _> =
            files(&source(module)).iter().map(|file| (stem(file), names_after("super::", file))).collect();
        // `mod.rs` uses the others, so none may use an item of its own.
        uses.remove("mod");
        let mut untied = BTreeSet::new();
        while let Some(file) = uses.iter().find(|(_, used)| used.is_subset(&untied)).map(|(file, _)| file.clone()) {
            uses.remove(&file);
            untied.insert(file);
        }
        assert!(uses.is_empty(), "in {module}: {uses:?}");
    }
}
