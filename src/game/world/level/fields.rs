//! Reading the `key=value` pairs on the line of an object or a clock.

use super::kinds::{Setting, ValueType};
use super::mistakes::Parsed;
use super::word::Word;

/// A `Pair` is one `key=value` on a line of a level file. The value still has any quotes that it was written with.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: Word<'a>,
    pub value: Word<'a>,
}

impl<'a> Pair<'a> {
    /// Splits the first `key=value` off `text`, and returns that pair and the rest of the text.
    pub fn first(text: Word<'a>) -> Parsed<(Self, Word<'a>)> {
        let (key, after) = text.first_word()?;
        if !after.text.starts_with('=') {
            return Err(after.mistake(format!("expected `=` and a value after {}", key.quoted())));
        }
        let (value, rest) = after.split_at(1).1.trim().first_word()?;
        Ok((Self { key: key.unquoted(), value }, rest))
    }
}

/// A `Fields` holds the `key=value` pairs on one line of a level file, such as an object's, and reads their values.
pub struct Fields<'a> {
    /// This is the word that the `key=value` pairs on a line of a level file describe, such as `saw`. An error about a
    /// missing value points at it.
    owner: Word<'a>,
    pairs: Vec<Pair<'a>>,
}

impl<'a> Fields<'a> {
    /// Reads the `key=value` pairs in `rest`, which follows the word `owner` on its line. It fails on a key that is not
    /// among the `known` settings, or that is given twice.
    pub fn read(owner: Word<'a>, mut rest: Word<'a>, known: &[Setting]) -> Parsed<Self> {
        let mut fields = Self { owner, pairs: Vec::new() };
        while !rest.text.is_empty() {
            let key = rest.first_word()?.0.unquoted();
            let setting = known[key.one_of("setting", known.iter().map(|setting| setting.key))?];
            if fields.get(setting).is_some() {
                return Err(key.mistake(format!("`{}` is given twice", setting.key)));
            }
            let (pair, after) = Pair::first(rest)?;
            fields.pairs.push(pair);
            rest = after;
        }
        Ok(fields)
    }

    /// Returns the value that this line of a level file gives for a setting, without its quotes, or `None` if it gives
    /// none.
    pub fn get(&self, setting: Setting) -> Option<Word<'a>> {
        let value = self.pairs.iter().find(|pair| pair.key.is(setting.key))?.value;
        // A comma may end a list of pairs, and it may end a sign's sentence.
        let is_bare_text = matches!(setting.value_type, ValueType::Text(_)) && value.unquoted().text == value.text;
        Some(if is_bare_text { value } else { value.without_trailing_commas().unquoted() })
    }

    /// Returns the value that this line of a level file gives for a setting, or else the setting's default. It fails if
    /// a required setting is left out.
    pub fn value(&self, setting: Setting) -> Parsed<Word<'a>> {
        let owner = self.owner;
        match self.get(setting) {
            Some(value) => Ok(value),
            None if setting.is_required => Err(owner.mistake(format!("{} needs `{}=`", owner.quoted(), setting.key))),
            None => Ok(Word { text: setting.default, ..owner }),
        }
    }

    /// Reads a setting's value as one integer, and checks it against the setting's range. A whole number is returned
    /// as it is, a decimal in the simulation's units, and a choice as the index of the chosen word.
    pub fn number(&self, setting: Setting) -> Parsed<i64> {
        let (value, thousandths) = (self.value(setting)?, |limit: f64| (limit * 1000.0).round() as i64);
        match setting.value_type {
            ValueType::Whole(min, max) => Ok(value.whole(min..=max)?.into()),
            ValueType::Decimal { unit, min, max } => value.number(unit, thousandths(min)..=thousandths(max)),
            ValueType::Choice { noun, words } => Ok(value.one_of(noun, words.iter().copied())? as i64),
            _ => unreachable!("`{}` is not one number", setting.key),
        }
    }

    /// Reads a setting's value as two whole numbers, as in `3,-2`, and checks both against the setting's range.
    pub fn pair(&self, setting: Setting) -> Parsed<(i32, i32)> {
        self.value(setting)?.pair(setting.range())
    }
}
