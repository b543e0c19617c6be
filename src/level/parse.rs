//! A level file's sections and its heading.

use xxhash_rust::xxh3::Xxh3;

use super::clocks::read_clock;
use super::fields::Word;
use super::heading;
use super::limits::MAX_FILE_BYTES;
use super::map;
use super::mistakes::{Mistake, Mistakes, Parsed};
use super::objects::Objects;
use crate::sim::{Level, Rules, Tile};

/// Reads decoded text for a new game. The mistakes come in the order of the file.
pub fn parse(source: &str) -> Result<Level, Vec<Mistake>> {
    parse_under(Rules::NEWEST, source)
}

/// Reads a level as the game did when these rules were its newest: for a replay, which keeps the
/// reading that it was made with.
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
    let (sections, fault) = sections(source);
    let [heading, rows, clocks, objects] = sections;
    // The version comes first, because a newer one explains whatever else is wrong.
    let mut level = Level::empty(source, heading::version(&heading, rules)?);
    fault?;
    level.id = content_hash([&rows, &clocks, &objects], level.rules);
    for line in heading {
        mistakes.collect(heading::read_line(line, &mut level))?;
    }
    for line in clocks {
        mistakes.collect(read_clock(line, &mut level))?;
    }
    if rows.is_empty() {
        return Err(top.mistake("there is no [map] section with rows in it"));
    }
    let markers = map::read(&rows, &mut level, mistakes)?;
    Objects::new(&mut level, markers).read(&objects, mistakes)?;
    if !level.tiles.contains(&Tile::Exit) && !level.has_bell() {
        return Err(rows[0].mistake("the map has no exit `E`"));
    }
    Ok(level)
}

/// The lines of the heading, `[map]`, `[clocks]` and `[objects]`, without comments. They end at
/// a section that is unknown, whose mistake comes with them.
fn sections(source: &str) -> ([Vec<Word<'_>>; 4], Parsed<()>) {
    const NAMES: [&str; 4] = ["level", "map", "clocks", "objects"];
    let mut sections: [Vec<Word>; 4] = Default::default();
    let mut current = 0;
    for (index, text) in source.split('\n').enumerate() {
        let line = Word { text, line: index + 1, column: 1 }.trim();
        // In the map, `#` is a wall.
        let is_row = NAMES[current] == "map" && !line.text.starts_with('[');
        let line = line.without_comment(if is_row { &[';'] } else { &[';', '#'] });
        if let Some(name) = line.text.strip_prefix('[') {
            let name = Word { text: name.trim_end_matches(']').trim(), ..line };
            match name.one_of("section", NAMES.into_iter()) {
                Ok(section) => current = section,
                Err(mistake) => return (sections, Err(mistake)),
            }
        } else if !line.text.is_empty() {
            sections[current].push(line);
        }
    }
    (sections, Ok(()))
}

/// Records are filed under this, so it must never change for a given text.
fn content_hash(sections: [&[Word]; 3], rules: Rules) -> u64 {
    let mut hash = Xxh3::new();
    if rules > Rules::V1 {
        hash.update(&rules.number().to_le_bytes());
    }
    for section in sections {
        for line in section {
            line.text.split_whitespace().for_each(|word| hash.update(word.as_bytes()));
            hash.update(b"\n");
        }
        hash.update(b"\n");
    }
    hash.digest()
}
