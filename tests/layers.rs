//! No files or folders of the game use each other in a circle, at any depth.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Uses that would make no circle, but would tie a part to something that it must not know.
const FORBIDDEN: [(&str, &str); 4] =
    [("world/sim", "timing"), ("world/sim", "game/files"), ("platform", "game/world"), ("view", "game/net")];
/// The simulation may use this one module of `timing`, because it counts frames in integers and knows no real time.
const CLOCK_TREE: &str = "src/timing/clocks";

/// The module that `name` comes from in `folder`: a file or a subfolder, which `mod.rs` may re-export it from.
fn home_of(folder: &Path, name: &str) -> PathBuf {
    let index = fs::read_to_string(folder.join("mod.rs")).unwrap_or(format!("mod {name};"));
    let words = |statement: &str| statement.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    let re_export = index.split("pub use ").skip(1).find(|rest| words(rest.split(';').next().unwrap()));
    let module = if index.contains(&format!("mod {name};")) { Some(name) } else { re_export };
    // Anything else is defined in `mod.rs` itself, which uses all of its folder.
    folder.join(module.unwrap_or_else(|| panic!("{folder:?} uses {name} of its own mod.rs")).split(':').next().unwrap())
}

/// Every path from `crate` or `super` in the code under `path`, apart from tests, as a path under `src`.
fn uses(path: &Path) -> Vec<PathBuf> {
    if ["tests", "testing", "frozen"].iter().any(|name| path.file_stem().unwrap().to_string_lossy().ends_with(name)) {
        return Vec::new();
    } else if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| uses(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = lines.map(str::trim).filter(|line| !line.starts_with("//")).collect();
    let folder = path.ancestors().nth(if path.ends_with("mod.rs") { 2 } else { 1 }).unwrap();
    let mut found = Vec::new();
    for (prefix, root) in [("crate::", Path::new("src")), ("super::", folder)] {
        for rest in code.split(prefix).skip(1) {
            let (stem, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap());
            let names = rest.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap().trim_end_matches(','));
            found.extend(names.split(',').map(|name| root.join(format!("{stem}{}", name.trim()).replace("::", "/"))));
        }
    }
    found
}

fn assert_no_circle_in(folder: &Path) {
    let mut graph = BTreeMap::<PathBuf, BTreeSet<PathBuf>>::new();
    for part in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let names =
            uses(&part).into_iter().filter_map(|used| Some(used.strip_prefix(folder).ok()?.iter().next()?.to_owned()));
        graph.insert(part.with_extension(""), names.map(|name| home_of(folder, name.to_str().unwrap())).collect());
        if part.is_dir() && !part.ends_with("tests") {
            assert_no_circle_in(&part);
        }
    }
    // Taking away each part that uses none of those that are left leaves only circles and their users.
    while let Some(part) = graph.keys().find(|&part| graph[part].iter().all(|it| it == part || !graph.contains_key(it)))
    {
        graph.remove(&part.clone());
    }
    assert!(graph.is_empty(), "there is a circle among {graph:#?}");
}

#[test]
fn game_has_no_circle_and_no_forbidden_use() {
    assert_no_circle_in(Path::new("src/game"));
    for (part, forbidden) in FORBIDDEN {
        let is_forbidden =
            |used: &PathBuf| used.starts_with(Path::new("src").join(forbidden)) && !used.starts_with(CLOCK_TREE);
        assert_eq!(uses(&Path::new("src/game").join(part)).into_iter().find(is_forbidden), None, "in {part}");
    }
    assert_eq!(uses(&Path::new(CLOCK_TREE).with_extension("rs")), [] as [PathBuf; 0], "in the clock tree");
}
