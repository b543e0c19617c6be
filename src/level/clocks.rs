//! The `[clocks]` section, and the words that name a clock or a scale.

use super::fields::{Fields, Word};
use super::limits::MAX_CLOCKS;
use super::mistakes::Parsed;
use crate::sim::{ClockDef, ClockId, FRAME, Level, MAX_SCALE, Span};
use crate::text;

pub fn read_clock(line: Word, level: &mut Level) -> Parsed<()> {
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
