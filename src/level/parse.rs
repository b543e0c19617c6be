//! A level file's sections, its heading and its clocks.

use xxhash_rust::xxh3::Xxh3;

use super::fields::{Fields, Mistake, Parsed, Word};
use super::objects::Objects;
use super::{MAX_CLOCKS, MAX_FILE_BYTES, map};
use crate::sim::{ClockDef, ClockId, FRAME, Level, MAX_SCALE, Span, Theme};
use crate::text;

const FORMAT_VERSION: i32 = 1;
/// Reading stops at this many.
const MAX_MISTAKES: usize = 20;

/// The mistakes found so far.
#[derive(Default)]
pub struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// Notes a mistake, and fails once there are too many to go on.
    pub fn note(&mut self, result: Parsed<()>) -> Parsed<()> {
        match result {
            Err(mistake) if self.0.len() + 1 >= MAX_MISTAKES => return Err(mistake),
            Err(mistake) => self.0.push(mistake),
            Ok(()) => {}
        }
        Ok(())
    }
}

/// Reads decoded text. The mistakes come in the order of the file.
pub fn parse(source: &str) -> Result<Level, Vec<Mistake>> {
    let mut mistakes = Mistakes::default();
    match read(source, &mut mistakes) {
        Ok(level) if mistakes.0.is_empty() => Ok(level),
        result => {
            mistakes.0.extend(result.err());
            mistakes.0.sort_by_key(|mistake| (mistake.line, mistake.column));
            Err(mistakes.0)
        }
    }
}

fn read(source: &str, mistakes: &mut Mistakes) -> Parsed<Level> {
    let top = Word { text: "", line: 1, column: 1 };
    if source.len() > MAX_FILE_BYTES {
        return Err(top.mistake(format!("a level has at most {MAX_FILE_BYTES} bytes")));
    }
    let [heading, rows, clocks, objects] = sections(source)?;
    let mut level =
        Level { source: source.into(), name: "Untitled".into(), clocks: ClockDef::built_in(), ..Level::default() };
    level.id = content_hash([&rows, &clocks, &objects]);
    for line in heading {
        mistakes.note(read_heading(line, &mut level))?;
    }
    for line in clocks {
        mistakes.note(read_clock(line, &mut level))?;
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
    match key.one_of("key", ["version", "name", "theme"].into_iter())? {
        _ if value.text.is_empty() => {}
        0 if value.whole(1..=i32::MAX)? > FORMAT_VERSION => {
            return Err(value
                .mistake(format!("this level needs a newer Tickhopper, as this one reads version {FORMAT_VERSION}")));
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

fn read_clock(line: Word, level: &mut Level) -> Parsed<()> {
    let (name, rest) = line.name_and_rest().ok_or_else(|| line.mistake("expected a clock such as `Lifts: scale=1`"))?;
    let name = name.unquoted();
    if name.text.is_empty() || name.text != text::plain(name.text, 16) {
        return Err(name.mistake("a clock's name has 1 to 16 plain characters"));
    }
    if level.clocks.iter().any(|clock| name.is(&clock.name)) {
        return Err(name.mistake(format!("there is a clock {} already", name.quoted())));
    }
    if level.clocks.len() == MAX_CLOCKS {
        return Err(name.mistake(format!("a level has at most {MAX_CLOCKS} clocks")));
    }
    let fields = Fields::read(name, rest, &["scale", "parent"])?;
    let (scale, parent) = (scale(fields.or("scale", "1"))?, clock(fields.or("parent", "Tower"), level)?);
    level.clocks.push(ClockDef { name: name.text.into(), parent, scale });
    Ok(())
}

pub fn scale(word: Word) -> Parsed<Span> {
    word.number(FRAME, 0..=MAX_SCALE / FRAME * 1000)
}

/// A clock that has been declared and that a pause stops.
pub fn clock(word: Word, level: &Level) -> Parsed<ClockId> {
    match ClockId(word.one_of("clock", level.clocks.iter().map(|clock| clock.name.as_str()))? as u8) {
        ClockId::DEFAULT => Err(word.mistake("a pause does not stop `Default`; use `Pauseable`")),
        clock => Ok(clock),
    }
}
