//! The words of a line, each with its place in the file, and the values that they stand for.

use std::ops::RangeInclusive;

use super::mistakes::{Mistake, Parsed};
use crate::game::files::text;
use crate::game::world::sim::Rules;

/// Each opening quote, and those that close it, the likeliest first.
const QUOTES: [(char, &str); 10] = [
    ('"', "\"”“"),
    ('“', "”\"“"),
    ('”', "”\""),
    ('„', "“”\""),
    ('«', "»"),
    ('»', "«»"),
    ('「', "」"),
    ('‘', "’"),
    ('‚', "‘’"),
    ('\'', "'"),
];
/// The closing quote is looked for among this many characters.
const LONGEST_QUOTE: usize = 400;

/// A piece of one line.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
    /// The file is read as the game did when these rules were its newest.
    pub reading: Rules,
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
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| !" _-".contains(*c)).flat_map(char::to_lowercase)
        }
        self.text.len() <= 256 && letters(self.text).eq(letters(name))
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

    /// The byte offset of the first character outside quotes for which `is_it` holds. `Err` if a
    /// quote is still open at the end.
    fn find_outside_quotes(self, mut is_it: impl FnMut(usize, char) -> bool) -> Result<Option<usize>, ()> {
        let mut quoted = false;
        let mut phrase_ends = 0;
        let mut begins_a_value = true;
        for (offset, c) in self.text.char_indices() {
            if begins_a_value && !quoted && offset >= phrase_ends {
                phrase_ends = offset + Self { text: &self.text[offset..], ..self }.quoted_phrase().map_or(0, str::len);
            }
            begins_a_value = matches!(c, '=' | ':') || (begins_a_value && c.is_whitespace());
            if offset >= phrase_ends {
                quoted ^= is_quote(c);
                if !quoted && is_it(offset, c) {
                    return Ok(Some(offset));
                }
            }
        }
        if quoted { Err(()) } else { Ok(None) }
    }

    /// The phrase that it begins with, in any language's quotes, and with them.
    fn quoted_phrase(self) -> Option<&'a str> {
        let mut chars = self.text.char_indices();
        let opener = chars.next().filter(|_| self.reading > Rules::V1)?.1;
        let ends_a_value = |end: usize| self.text[end..].chars().next().is_none_or(|c| " \t,;#:=".contains(c));
        QUOTES.iter().find(|quotes| quotes.0 == opener)?.1.chars().find_map(|closer| {
            let closers = chars.clone().take(LONGEST_QUOTE).filter(|&(_, c)| c == closer);
            closers
                .map(|(offset, _)| offset + closer.len_utf8())
                .find(|&end| ends_a_value(end))
                .map(|end| &self.text[..end])
        })
    }

    /// Up to the first character outside quotes that `begins_one`, which is also told what comes before and after.
    pub fn without_comment(self, begins_one: impl Fn(&str, char, &str) -> bool) -> Self {
        let around = |offset: usize, c: char| begins_one(&self.text[..offset], c, &self.text[offset + c.len_utf8()..]);
        self.split_at(self.find_outside_quotes(around).ok().flatten().unwrap_or(self.text.len())).0.trim()
    }

    pub fn unquoted(self) -> Self {
        let mut inside = self.text.chars();
        if self.quoted_phrase() == Some(self.text) && inside.next().and(inside.next_back()).is_some() {
            return Self { text: inside.as_str(), ..self };
        }
        Self { text: self.text.trim_matches(is_quote), ..self }
    }

    /// As `unquoted`, but the quotes of `Eddie "Fast"` are part of the text.
    pub fn unquoted_text(self) -> Self {
        let inside = self.unquoted();
        let is_wrapped = match inside.text.split_once(is_quote) {
            Some((before, _)) => self.text.starts_with(is_quote) && before.ends_with(' '),
            None => true,
        };
        if is_wrapped || self.reading == Rules::V1 || self.quoted_phrase() == Some(self.text) { inside } else { self }
    }

    /// The first word or quoted phrase, with its quotes, and the rest. A comma between it and a further
    /// `key=` belongs to neither.
    pub fn first_word(self) -> Parsed<(Self, Self)> {
        let mut previous = ' ';
        let mut last_comma = None;
        let end = self.find_outside_quotes(|offset, c| {
            // `move=3, 0` is one word.
            let joined = previous == ',';
            previous = if c.is_whitespace() { previous } else { c };
            last_comma = if c == ',' { Some(offset) } else { last_comma };
            c == '=' || (c.is_whitespace() && !joined)
        });
        let end = end.map_err(|()| self.mistake("this quote is never closed"))?;
        let (word, rest) = self.split_at(end.unwrap_or(self.text.len()));
        Ok(match last_comma {
            Some(comma) if rest.trim().text.starts_with('=') => {
                let (word, rest) = self.split_at(comma);
                (word, rest.split_at(1).1.trim())
            }
            _ => (word, rest.trim()),
        })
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
        let composed = Word { text: &text::composed(self.text), ..self };
        let but_for_accents = || names.clone().position(|name| composed.is(&text::composed(name)));
        names.clone().position(|name| self.is(name)).or_else(but_for_accents).ok_or_else(|| {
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

/// These count anywhere in a line. Word processors put the curly ones in.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}
