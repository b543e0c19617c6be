//! A level file's sections and its heading.

use xxhash_rust::xxh3::Xxh3;

use super::clocks::read_clock;
use super::fields::Word;
use super::limits::MAX_FILE_BYTES;
use super::map;
use super::mistakes::{Mistake, Mistakes, Parsed};
use super::objects::Objects;
use crate::sim::{Level, Rules, Theme};
use crate::text;

/// The highest `version` that a file may give.
fn format_version(rules: Rules) -> i32 {
    match rules {
        Rules::V1 => 1,
    }
}

/// Reads decoded text for a new game. The mistakes come in the order of the file.
pub fn parse(source: &str) -> Result<Level, Vec<Mistake>> {
    parse_under(Rules::NEWEST, source)
}

/// Reads a level as these rules do: for a replay, which keeps the reading that it was made with.
pub fn parse_under(rules: Rules, source: &str) -> Result<Level, Vec<Mistake>> {
    let mut mistakes = Mistakes::default();
    match read(rules, source, &mut mistakes) {
        Ok(level) if mistakes.0.is_empty() => Ok(level),
        result => {
            mistakes.0.extend(result.err());
            mistakes.0.sort_by_key(|mistake| (mistake.line, mistake.column));
            Err(mistakes.0)
        }
    }
}

fn read(rules: Rules, source: &str, mistakes: &mut Mistakes) -> Parsed<Level> {
    let top = Word { text: "", line: 1, column: 1 };
    if source.len() > MAX_FILE_BYTES {
        return Err(top.mistake(format!("a level has at most {MAX_FILE_BYTES} bytes")));
    }
    let [heading, rows, clocks, objects] = sections(source)?;
    let mut level = Level::empty(source, rules);
    level.id = content_hash([&rows, &clocks, &objects]);
    for line in heading {
        mistakes.collect(read_heading(line, &mut level))?;
    }
    for line in clocks {
        mistakes.collect(read_clock(line, &mut level))?;
    }
    if rows.is_empty() {
        return Err(top.mistake("there is no [map] section with rows in it"));
    }
    let markers = map::read(&rows, &mut level, mistakes)?;
    Objects::new(&mut level, markers).read(&objects, mistakes)?;
    Ok(level)
}

/// The lines of the heading, `[map]`, `[clocks]` and `[objects]`, without comments.
fn sections(source: &str) -> Parsed<[Vec<Word<'_>>; 4]> {
    const NAMES: [&str; 4] = ["level", "map", "clocks", "objects"];
    let mut sections: [Vec<Word>; 4] = Default::default();
    let mut current = 0;
    for (index, text) in source.split('\n').enumerate() {
        let line = Word { text, line: index + 1, column: 1 }.trim();
        // In the map, `#` is a wall.
        let is_row = NAMES[current] == "map" && !line.text.starts_with('[');
        let line = line.without_comment(if is_row { &[';'] } else { &[';', '#'] });
        if let Some(name) = line.text.strip_prefix('[') {
            current = Word { text: name.trim_end_matches(']').trim(), ..line }.one_of("section", NAMES.into_iter())?;
        } else if !line.text.is_empty() {
            sections[current].push(line);
        }
    }
    Ok(sections)
}

/// Records are filed under this, so it must never change for a given text.
fn content_hash(sections: [&[Word]; 3]) -> u64 {
    let mut hash = Xxh3::new();
    for section in sections {
        for line in section {
            line.text.split_whitespace().for_each(|word| hash.update(word.as_bytes()));
            hash.update(b"\n");
        }
        hash.update(b"\n");
    }
    hash.digest()
}

fn read_heading(line: Word, level: &mut Level) -> Parsed<()> {
    let (key, value) =
        line.name_and_rest().ok_or_else(|| line.mistake("expected `key = value`, or a section such as [map]"))?;
    let value = value.unquoted();
    let newest = format_version(level.rules);
    match key.one_of("key", ["version", "name", "theme"].into_iter())? {
        _ if value.text.is_empty() => {}
        0 if value.whole(1..=i32::MAX)? > newest => {
            return Err(
                value.mistake(format!("this level needs a newer Tickhopper, as this one reads version {newest}"))
            );
        }
        0 => {}
        1 => level.name = text::plain(value.text, 32),
        _ => {
            level.theme = [Theme::Cellar, Theme::Works, Theme::Belfry]
                [value.one_of("theme", ["cellar", "works", "belfry"].into_iter())?]
        }
    }
    Ok(())
}
