//! Reading and changing a document's named lines: the heading's keys, the clocks and the objects.

use std::ops::Range;

use super::document::Document;
use super::fields::Pair;
use super::kinds::ObjectKind;
use super::objects::kind_of;
use super::sections::{self, Section};
use super::word::Word;
use crate::game::world::sim::{Cell, Rules};

/// A clock's or an object's line, as far as it can be read.
#[derive(Clone, Default)]
pub struct Entry {
    pub name: String,
    /// Of an object.
    pub kind: Option<&'static ObjectKind>,
    pub(super) pairs: Vec<Written>,
    /// Where the comment, or else the line's end, is next. All places here count characters.
    end: usize,
}

/// A `key=value` of a line.
#[derive(Clone)]
pub(super) struct Written {
    key: String,
    value: String,
    key_at: usize,
    /// With its quotes.
    value_at: Range<usize>,
}

fn place(word: Word) -> Range<usize> {
    word.column - 1..word.column - 1 + word.text.chars().count()
}

fn as_word(text: &str) -> Word<'_> {
    Word { text, line: 1, column: 1, reading: Rules::NEWEST }
}

impl Entry {
    pub(super) fn read(line: &str, section: Section) -> Self {
        let line = sections::without_comment(as_word(line).trim(), section);
        let mut entry = Self { end: place(line).end, ..Self::default() };
        let Some((name, mut rest)) = line.name_and_rest() else { return entry };
        entry.name = name.unquoted().text.into();
        let mut add = |key: Word, value: Word| {
            let (key_at, value_at) = (key.column - 1, place(value));
            let value = if section == Section::Heading { value.unquoted_text() } else { value.unquoted() };
            entry.pairs.push(Written { key: key.text.into(), value: value.text.into(), key_at, value_at });
        };
        if section == Section::Heading {
            add(name, rest);
            return entry;
        }
        if section == Section::Objects {
            let Ok((kind, after)) = rest.first_word() else { return entry };
            entry.kind = kind_of(kind).ok();
            rest = after;
        }
        while let Ok((Pair { key, value }, after)) = Pair::first(rest) {
            add(key, Word { text: value.text.trim_end_matches(','), ..value });
            rest = after;
        }
        entry
    }

    fn find(&self, key: &str) -> Option<&Written> {
        self.pairs.iter().find(|pair| as_word(&pair.key).is(key))
    }

    /// The value that the line gives.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).map(|pair| pair.value.as_str())
    }

    /// An object's value or default, if it is a number, to the nearest whole one.
    pub fn whole(&self, key: &str) -> Option<i32> {
        let default = || Some(self.kind?.settings().into_iter().find(|setting| setting.key == key)?.default);
        let halves = as_word(self.get(key).or_else(default)?).number(2, -1_024_000..=1_024_000).ok()?;
        Some(((halves + halves.signum()) / 2) as i32)
    }

    /// A value such as `3,-2` or `4x2`.
    pub fn pair(&self, key: &str) -> Option<Cell> {
        as_word(self.get(key)?).pair(-1024..=1024).ok()
    }

    /// The cell that `at=` names.
    pub fn at(&self) -> Option<Cell> {
        self.pair("at").map(|(column, row)| (column - 1, row - 1))
    }

    /// `line` is the one that it was read from. With an empty value, the key goes.
    pub(super) fn line_with(&self, line: &str, key: &str, value: &str) -> String {
        let chars: Vec<char> = line.chars().collect();
        let value = quoted(value, " \t=;#");
        let (gone, new) = match self.find(key) {
            None if value.is_empty() => return line.into(),
            None => (self.end..self.end, format!(" {key}={value}")),
            Some(pair) if value.is_empty() => {
                let gap = chars[..pair.key_at].iter().rev().take_while(|c| " \t,".contains(**c)).count();
                (pair.key_at - gap..pair.value_at.end, value)
            }
            Some(pair) => (pair.value_at.clone(), value),
        };
        spliced(&chars, gone, &new)
    }
}

fn spliced(chars: &[char], gone: Range<usize>, new: &str) -> String {
    chars[..gone.start].iter().copied().chain(new.chars()).chain(chars[gone.end..].iter().copied()).collect()
}

/// In quotes if it has any of `needy`, or a quote of its own.
fn quoted(value: &str, needy: &str) -> String {
    let value = value.trim();
    if value.contains('"') && !value.contains('»') {
        format!("«{value}»")
    } else if value.contains(|c| needy.contains(c) || "\"“”„«»「‘‚'".contains(c)) {
        format!("\"{}\"", value.replace('"', "'"))
    } else {
        value.into()
    }
}

impl Document {
    pub(super) fn line_of(&self, section: Section, name: &str) -> Option<usize> {
        let named = &self.outline.named[section as usize];
        // Of a key that is given twice, the last counts.
        let is_it = |known: &str| if section == Section::Heading { as_word(known).is(name) } else { known == name };
        named.iter().rfind(|(known, _)| is_it(known)).map(|&(_, line)| line)
    }

    pub fn entry(&self, section: Section, name: &str) -> Option<Entry> {
        Some(Entry::read(&self.line(self.line_of(section, name)?), section))
    }

    /// The value of a key of the heading, or "".
    pub fn heading(&self, key: &str) -> String {
        self.entry(Section::Heading, key).and_then(|entry| Some(entry.get(key)?.into())).unwrap_or_default()
    }

    /// With an empty value, the line goes.
    pub fn set_heading(&mut self, key: &str, value: &str) {
        let value = quoted(value, ";#");
        match self.line_of(Section::Heading, key) {
            None if value.is_empty() => {}
            None => self.add(Section::Heading, format!("{key} = {value}")),
            Some(_) if value.is_empty() => self.remove(Section::Heading, key),
            Some(index) => {
                let line = self.line(index);
                let new = match Entry::read(&line, Section::Heading).pairs.pop() {
                    Some(pair) => spliced(&Vec::from_iter(line.chars()), pair.value_at, &value),
                    None => format!("{key} = {value}"),
                };
                self.set_line(index, new);
            }
        }
    }

    /// Sets a key of a clock or an object. With an empty value, the key goes.
    pub fn set(&mut self, section: Section, name: &str, key: &str, value: &str) {
        if let Some(index) = self.line_of(section, name) {
            let line = self.line(index);
            self.set_line(index, Entry::read(&line, section).line_with(&line, key, value));
        }
    }

    /// After the section's last line. The section is made if there is none.
    pub fn add(&mut self, section: Section, line: String) {
        self.add_all(section, vec![line]);
    }

    pub(super) fn add_all(&mut self, section: Section, mut lines: Vec<String>) {
        if lines.is_empty() {
            return;
        }
        let (named, opened_at) = (&self.outline.named[section as usize], self.outline.opened_at);
        let index = match named.last().map(|&(_, line)| line).max(opened_at[section as usize]) {
            Some(last) => last + 1,
            None if section == Section::Heading => opened_at.into_iter().flatten().min().unwrap_or(0),
            None => {
                lines.insert(0, format!("[{}]", section.name()));
                match opened_at[Section::Objects as usize] {
                    Some(objects) => {
                        lines.push(String::new());
                        objects
                    }
                    None => {
                        lines.insert(0, String::new());
                        self.line_count()
                    }
                }
            }
        };
        (index..).zip(lines).for_each(|(index, line)| self.insert_line(index, line));
        self.survey();
    }

    pub fn remove(&mut self, section: Section, name: &str) {
        self.remove_lines(Vec::from_iter(self.line_of(section, name)));
        self.survey();
    }

    /// `stem1`, or the first after it that no line of the section has.
    pub fn free_name(&self, section: Section, stem: &str) -> String {
        let taken: std::collections::BTreeSet<_> = self.names(section).map(str::to_lowercase).collect();
        (1..).map(|nth| format!("{stem}{nth}")).find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
    }

    /// Renames a clock, wherever it is named. `new` has none of the characters that shape a line.
    pub fn rename_clock(&mut self, old: &str, new: &str) {
        let Some(index) = self.line_of(Section::Clocks, old) else { return };
        self.set_line(index, self.line(index).replacen(old, new, 1));
        self.survey();
        for section in [Section::Clocks, Section::Objects] {
            for name in self.names(section).map(String::from).collect::<Vec<_>>() {
                let entry = self.entry(section, &name).unwrap_or_default();
                for key in ["clock", "set", "starts", "parent"] {
                    if entry.get(key).is_some_and(|value| as_word(value).is(old)) {
                        self.set(section, &name, key, new);
                    }
                }
            }
        }
    }
}
