//! The words of a line, each with its place in the file, and the values that they stand for.

use std::ops::RangeInclusive;

use super::mistakes::{Mistake, Parsed};
use crate::text;

/// A piece of one line.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

impl<'a> Word<'a> {
    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { line: self.line, column: self.column, message: message.into() }
    }

    /// Safe and short enough for a message.
    pub fn quoted(self) -> String {
        format!("`{}`", text::plain(self.text, 40))
    }

    /// Names match in any case, and with spaces, `_` or `-` anywhere.
    pub fn is(self, name: &str) -> bool {
        let letters = |text: &'_ str| {
            text.chars().filter(|c| !" _-".contains(*c)).flat_map(char::to_lowercase).collect::<String>()
        };
        self.text.len() <= 256 && letters(self.text) == letters(name)
    }

    /// The parts before and from a byte offset.
    pub fn split_at(self, offset: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(offset);
        (Self { text: head, ..self }, Self { text: tail, column: self.column + head.chars().count(), ..self })
    }

    pub fn trim(self) -> Self {
        let (_, rest) = self.split_at(self.text.len() - self.text.trim_start().len());
        Self { text: rest.text.trim_end(), ..rest }
    }

    /// The trimmed parts around the first `=` or `:`.
    pub fn name_and_rest(self) -> Option<(Self, Self)> {
        let (name, rest) = self.split_at(self.text.find(['=', ':'])?);
        Some((name.trim(), rest.split_at(1).1.trim()))
    }

    /// Up to the first of `starts` that is not in quotes.
    pub fn without_comment(self, starts: &[char]) -> Self {
        let mut quoted = false;
        let comment = self.text.find(|c| {
            quoted ^= is_quote(c);
            !quoted && starts.contains(&c)
        });
        self.split_at(comment.unwrap_or(self.text.len())).0.trim()
    }

    pub fn unquoted(self) -> Self {
        Self { text: self.text.trim_matches(is_quote), ..self }
    }

    /// The first word, or quoted phrase, and the rest.
    pub fn first_word(self) -> Parsed<(Self, Self)> {
        let mut quoted = false;
        let mut previous = ' ';
        let end = self.text.find(|c: char| {
            quoted ^= is_quote(c);
            // `move=3, 0` is one word.
            let joined = previous == ',';
            previous = if c.is_whitespace() { previous } else { c };
            !quoted && (c == '=' || c.is_whitespace() && !joined)
        });
        if quoted {
            return Err(self.mistake("this quote is never closed"));
        }
        let (word, rest) = self.split_at(end.unwrap_or(self.text.len()));
        Ok((word.unquoted(), rest.trim()))
    }

    /// The trimmed parts between commas.
    pub fn list(mut self) -> Vec<Self> {
        let mut parts = Vec::new();
        while let Some(comma) = self.text.find(',') {
            let (part, rest) = self.split_at(comma);
            parts.push(part.trim());
            self = rest.split_at(1).1;
        }
        parts.push(self.trim());
        parts
    }

    /// The position of this word among `names`.
    pub fn one_of<'n>(self, what: &str, names: impl Iterator<Item = &'n str> + Clone) -> Parsed<usize> {
        names.clone().position(|name| self.is(name)).ok_or_else(|| {
            let hint = match text::nearest(&text::plain(self.text, 40), names.clone()) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("expected {}", names.take(20).collect::<Vec<_>>().join(", ")),
            };
            self.mistake(format!("unknown {what} {}; {hint}", self.quoted()))
        })
    }

    /// A number such as `2`, `-0.5`, `0,5` or `1/3`, times `unit`. The range is in thousandths.
    pub fn number(self, unit: i64, range: RangeInclusive<i64>) -> Parsed<i64> {
        let fraction = || {
            let (top, bottom): (i32, i32) = match self.text.split_once('/') {
                Some((top, bottom)) => (top.parse().ok()?, bottom.parse().ok().filter(|&bottom| bottom > 0)?),
                None => {
                    let (whole, decimals) = self.text.split_once(['.', ',']).unwrap_or((self.text, ""));
                    let decimals =
                        decimals.bytes().all(|c| c.is_ascii_digit()).then(|| &decimals[..decimals.len().min(5)])?;
                    (format!("{whole}{decimals}").parse().ok()?, 10_i32.pow(decimals.len() as u32))
                }
            };
            let (top, bottom) = (i64::from(top), i64::from(bottom));
            (range.start() * bottom..=range.end() * bottom).contains(&(top * 1000)).then(|| top * unit / bottom)
        };
        let [low, high] = [range.start(), range.end()].map(|&thousandths| thousandths as f64 / 1000.0);
        fraction().ok_or_else(|| self.mistake(format!("expected a number from {low} to {high}, not {}", self.quoted())))
    }

    pub fn whole(self, range: RangeInclusive<i32>) -> Parsed<i32> {
        self.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.mistake(format!(
                "expected a whole number from {} to {}, not {}",
                range.start(),
                range.end(),
                self.quoted()
            ))
        })
    }

    /// Two whole numbers, as in `3,-2` or `3x2`.
    pub fn pair(self, range: RangeInclusive<i32>) -> Parsed<(i32, i32)> {
        let comma = self.text.find([',', 'x']);
        let (first, rest) = self.split_at(comma.ok_or_else(|| self.mistake("expected two numbers, such as 3,2"))?);
        Ok((first.trim().whole(range.clone())?, rest.split_at(1).1.trim().whole(range)?))
    }
}

/// Word processors put curly ones in.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// The `key=value` pairs of a line.
pub struct Fields<'a> {
    owner: Word<'a>,
    pairs: Vec<(Word<'a>, Word<'a>)>,
}

impl<'a> Fields<'a> {
    /// Reads the pairs that follow `owner`, whose keys must be among `known`.
    pub fn read(owner: Word<'a>, mut rest: Word<'a>, known: &[&str]) -> Parsed<Self> {
        let mut fields = Self { owner, pairs: Vec::new() };
        while !rest.text.is_empty() {
            let (key, after) = rest.first_word()?;
            let name = known[key.one_of("setting", known.iter().copied())?];
            if fields.get(name).is_some() {
                return Err(key.mistake(format!("`{name}` is given twice")));
            }
            if !after.text.starts_with('=') {
                return Err(after.mistake(format!("expected `=` and a value after `{name}`")));
            }
            let (value, after) = after.split_at(1).1.trim().first_word()?;
            fields.pairs.push((key, value));
            rest = after;
        }
        Ok(fields)
    }

    pub fn get(&self, name: &str) -> Option<Word<'a>> {
        self.pairs.iter().find(|(key, _)| key.is(name)).map(|&(_, value)| value)
    }

    pub fn need(&self, name: &str) -> Parsed<Word<'a>> {
        self.get(name).ok_or_else(|| self.owner.mistake(format!("{} needs `{name}=`", self.owner.quoted())))
    }

    /// The value given, or else one written here, which is read the same way.
    pub fn or(&self, name: &str, default: &'static str) -> Word<'a> {
        self.get(name).unwrap_or(Word { text: default, ..self.owner })
    }
}
