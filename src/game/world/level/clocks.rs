//! Reading a level's `[clocks]` section, and the values that name a clock or give its scale.

use super::fields::Fields;
use super::heading::require_version;
use super::kinds::{CLOCK_SETTINGS, PARENT, SCALE, Setting};
use super::limits::{MAX_CLOCK_NAME_CHARS, MAX_CLOCKS};
use super::mistakes::Parsed;
use super::word::Word;
use crate::game::files::text;
use crate::game::world::sim::{ClockDef, ClockId, Level, Rules, Span};

/// Reads one line of a level file's `[clocks]` section, and adds the clock (a source of game time with its own speed)
/// that it declares to the level.
pub fn read_clock(line: Word, level: &mut Level) -> Parsed<()> {
    let (name, rest) = line.name_and_rest().ok_or_else(|| line.mistake("expected a clock such as `Lifts: scale=1`"))?;
    let name = name.unquoted();
    if name.text.is_empty() || text::composed(name.text) != text::plain(name.text, MAX_CLOCK_NAME_CHARS) {
        return Err(name.mistake(format!("a clock's name has 1 to {MAX_CLOCK_NAME_CHARS} plain characters")));
    }
    if level.clocks.iter().any(|clock| name.is(&clock.name)) {
        return Err(name.mistake(format!("there is a clock {} already", name.quoted())));
    }
    if level.clocks.len() == ClockDef::built_in().len() + MAX_CLOCKS {
        return Err(name.mistake(format!("a level has at most {MAX_CLOCKS} clocks")));
    }
    let fields = Fields::read(name, rest, CLOCK_SETTINGS)?;
    let (scale, parent) = (scale(&fields, SCALE, level)?, clock(fields.value(PARENT)?, level)?);
    let countdown_ignores_bullet_time = match level.rules {
        Rules::V1 => false,
        Rules::V2 => ClockDef::ignores_bullet_time(&level.clocks, parent),
    };
    level.clocks.push(ClockDef { name: name.text.into(), parent, scale, countdown_ignores_bullet_time });
    Ok(())
}

/// Reads a level-file setting that gives a time scale: how fast time passes for a group of objects, where `FRAME` is
/// normal speed. A negative scale (time running backward) is an error unless the file declares version 2 or later.
pub fn scale(fields: &Fields, setting: Setting, level: &Level) -> Parsed<Span> {
    let (word, scale) = (fields.value(setting)?, fields.number(setting)?);
    // The sign is checked on the text, because a tiny negative scale rounds to 0.
    if word.number(1, 0..=i32::MAX.into()).is_err() {
        require_version(Rules::V2, word, "a scale below 0", level)?;
    }
    Ok(scale)
}

/// Returns the clock (a time source for a group of objects) that `word` names in a level file, for a lever or a bell to
/// change its speed. It fails if the clock is unknown, or is one whose speed only the game may set.
pub fn settable_clock(word: Word, level: &Level) -> Parsed<ClockId> {
    let clock = clock(word, level)?;
    if clock.is_reserved() {
        return Err(word.mistake(format!("only the game sets {}", word.quoted())));
    }
    Ok(clock)
}

/// Returns the clock (a time source for a group of objects) that `word` names in a level file. It fails if the clock
/// has not been declared, or is the root, `Default`, which objects may not use because pausing does not stop it.
pub fn clock(word: Word, level: &Level) -> Parsed<ClockId> {
    match ClockId(word.one_of("clock", level.clocks.iter().map(|clock| clock.name.as_str()))? as u8) {
        ClockId::DEFAULT => Err(word.mistake("a pause does not stop `Default`; use `Pauseable`")),
        clock => Ok(clock),
    }
}
