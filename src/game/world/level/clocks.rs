//! The `[clocks]` section, and the words that name a clock or a scale.

use super::fields::Fields;
use super::heading::require_version_2;
use super::kinds::CLOCK_SETTINGS;
use super::limits::MAX_CLOCKS;
use super::mistakes::Parsed;
use super::word::Word;
use crate::game::files::text;
use crate::game::world::sim::{ClockDef, ClockId, FRAME, Level, MAX_SCALE, Rules, Span};

pub fn read_clock(line: Word, level: &mut Level) -> Parsed<()> {
    let (name, rest) = line.name_and_rest().ok_or_else(|| line.mistake("expected a clock such as `Lifts: scale=1`"))?;
    let name = name.unquoted();
    if name.text.is_empty() || text::composed(name.text) != text::plain(name.text, 16) {
        return Err(name.mistake("a clock's name has 1 to 16 plain characters"));
    }
    if level.clocks.iter().any(|clock| name.is(&clock.name)) {
        return Err(name.mistake(format!("there is a clock {} already", name.quoted())));
    }
    if level.clocks.len() == ClockDef::built_in().len() + MAX_CLOCKS {
        return Err(name.mistake(format!("a level has at most {MAX_CLOCKS} clocks")));
    }
    let fields = Fields::read(name, rest, CLOCK_SETTINGS)?;
    let (scale, parent) = (scale(fields.value("scale"), level)?, clock(fields.value("parent"), level)?);
    let countdown_ignores_bullet_time = match level.rules {
        Rules::V1 => false,
        Rules::V2 => ClockDef::ignores_bullet_time(&level.clocks, parent),
    };
    level.clocks.push(ClockDef { name: name.text.into(), parent, scale, countdown_ignores_bullet_time });
    Ok(())
}

pub fn scale(word: Word, level: &Level) -> Parsed<Span> {
    const MOST: i64 = MAX_SCALE / FRAME * 1000;
    if word.number(FRAME, 0..=MOST).is_err() && word.number(FRAME, -MOST..=0).is_ok() {
        require_version_2(word, "a scale below 0", level)?;
    }
    word.number(FRAME, -MOST..=MOST)
}

/// A clock that a switch or a bell may set.
pub fn settable_clock(word: Word, level: &Level) -> Parsed<ClockId> {
    let clock = clock(word, level)?;
    if clock.is_reserved() {
        return Err(word.mistake(format!("only the game sets {}", word.quoted())));
    }
    Ok(clock)
}

/// A clock that has been declared and that a pause stops.
pub fn clock(word: Word, level: &Level) -> Parsed<ClockId> {
    match ClockId(word.one_of("clock", level.clocks.iter().map(|clock| clock.name.as_str()))? as u8) {
        ClockId::DEFAULT => Err(word.mistake("a pause does not stop `Default`; use `Pauseable`")),
        clock => Ok(clock),
    }
}
