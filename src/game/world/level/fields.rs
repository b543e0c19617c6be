//! The `key=value` pairs of a line.

use super::kinds::Setting;
use super::mistakes::Parsed;
use super::word::Word;

/// One `key=value`. The value has its quotes.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub key: Word<'a>,
    pub value: Word<'a>,
}

impl<'a> Pair<'a> {
    /// The first pair of `text`, and the rest.
    pub fn first(text: Word<'a>) -> Parsed<(Self, Word<'a>)> {
        let (key, after) = text.first_word()?;
        if !after.text.starts_with('=') {
            return Err(after.mistake(format!("expected `=` and a value after {}", key.quoted())));
        }
        let (value, rest) = after.split_at(1).1.trim().first_word()?;
        Ok((Self { key: key.unquoted(), value }, rest))
    }
}

pub struct Fields<'a> {
    owner: Word<'a>,
    known: &'a [Setting],
    pairs: Vec<Pair<'a>>,
}

impl<'a> Fields<'a> {
    /// Reads the pairs that follow `owner`, whose keys must be among `known`.
    pub fn read(owner: Word<'a>, mut rest: Word<'a>, known: &'a [Setting]) -> Parsed<Self> {
        let mut fields = Self { owner, known, pairs: Vec::new() };
        while !rest.text.is_empty() {
            let key = rest.first_word()?.0.unquoted();
            let name = known[key.one_of("setting", known.iter().map(|setting| setting.key))?].key;
            if fields.get(name).is_some() {
                return Err(key.mistake(format!("`{name}` is given twice")));
            }
            let (pair, after) = Pair::first(rest)?;
            fields.pairs.push(pair);
            rest = after;
        }
        Ok(fields)
    }

    /// The value, if one is given.
    pub fn get(&self, name: &str) -> Option<Word<'a>> {
        let value = self.pairs.iter().find(|pair| pair.key.is(name))?.value;
        // A comma may end a list of pairs, and it may end a sign's sentence.
        let is_text = name == "text" && value.unquoted().text == value.text;
        Some(if is_text { value } else { Word { text: value.text.trim_end_matches(','), ..value }.unquoted() })
    }

    pub fn need(&self, name: &str) -> Parsed<Word<'a>> {
        self.get(name).ok_or_else(|| self.owner.mistake(format!("{} needs `{name}=`", self.owner.quoted())))
    }

    /// The value given, or else the setting's default, which is read the same way.
    pub fn value(&self, name: &str) -> Word<'a> {
        let default = || self.known.iter().find(|setting| setting.key == name).map_or("", |setting| setting.default);
        self.get(name).unwrap_or_else(|| Word { text: default(), ..self.owner })
    }

    /// The place of a value among the words that its setting takes.
    pub fn choice(&self, name: &str, what: &str, words: &[&str]) -> Parsed<usize> {
        self.value(name).one_of(what, words.iter().copied())
    }
}
