//! One line of an INI file. An error here never quotes the line, which may hold the password.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

const COMMENT_MARKS: [char; 2] = ['#', ';'];

/// Opening and closing. Word processors put in the curly ones.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// A `key = value` line.
pub struct Entry<'a> {
    pub key: &'a str,
    /// Without its quotes.
    pub value: String,
    /// Where the value stands in the line, quotes included.
    pub span: Range<usize>,
    /// A comment begins straight after an unquoted value, so it may be meant as part of it.
    pub touches_comment: bool,
}

impl Entry<'_> {
    /// Keys match in any case.
    pub fn is_for(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}

/// The entry on a line, or `None` for a blank line, a comment or a `[section]`.
pub fn entry(line: &str) -> Result<Option<Entry<'_>>> {
    let code = before_comment(line).trim();
    if code.is_empty() || code.starts_with("//") {
        return Ok(None);
    }
    if code.starts_with('[') {
        ensure!(code.ends_with(']'), "expected a [section] on a line of its own");
        return Ok(None);
    }
    let separator =
        before_comment(line).find(['=', ':']).context("expected key = value, a [section] or a # comment")?;
    let rest = line[separator + 1..].trim_start();
    let start = line.len() - rest.len();

    let (value, length, touches_comment) = match QUOTES.into_iter().find(|&(open, _)| rest.starts_with(open)) {
        Some((_, close)) => {
            let (value, length) = unquote(rest, close)?;
            ensure!(before_comment(&rest[length..]).trim().is_empty(), "expected only a comment after the quotes");
            (value, length, false)
        }
        None => {
            let value = before_comment(rest).trim_end();
            let touches_comment = rest[value.len()..].starts_with(COMMENT_MARKS)
                && (!value.is_empty() || rest[1..].starts_with(|c: char| !c.is_whitespace()));
            (value.to_owned(), value.len(), touches_comment)
        }
    };
    Ok(Some(Entry { key: line[..separator].trim(), value, span: start..start + length, touches_comment }))
}

fn before_comment(text: &str) -> &str {
    text.split_once(COMMENT_MARKS).map_or(text, |(code, _)| code)
}

/// The value in the quotes that `text` begins with, and its length there in bytes. Inside, a
/// closing quote is written twice.
fn unquote(text: &str, close: char) -> Result<(String, usize)> {
    let mut value = String::new();
    let mut chars = text.char_indices().skip(1).peekable();
    while let Some((at, c)) = chars.next() {
        if c == close && chars.next_if(|&(_, next)| next == close).is_none() {
            return Ok((value, at + c.len_utf8()));
        }
        value.push(c);
    }
    bail!("the closing {close} is missing")
}

/// The value as a file must have it: in quotes, if it would not read back the same without.
pub fn quote(value: &str) -> String {
    let bare = !value.is_empty()
        && value == value.trim()
        && !value.contains(COMMENT_MARKS)
        && !value.starts_with(QUOTES.map(|(open, _)| open));
    if bare { value.to_owned() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}
