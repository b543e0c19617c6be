//! Parses one line of an INI file. An error from here never quotes the line, because it may hold the password.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

const COMMENT_MARKS: [char; 2] = ['#', ';'];

/// The pairs of opening and closing quotation marks that may surround a value in an INI file. The curly ones are
/// accepted because word processors insert them.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// One parsed `key = value` line of an INI file.
pub struct Entry<'a> {
    pub key: &'a str,
    /// The value of the `key = value` line, with any surrounding quotes removed.
    pub value: String,
    /// The range of bytes that the value occupies in its line, including any quotes.
    pub span: Range<usize>,
    /// Set when a `#` or `;` directly follows an unquoted value. It starts a comment, but the user may have meant it as
    /// part of the value.
    pub touches_comment: bool,
}

impl Entry<'_> {
    /// Returns whether this `key = value` line has the given key, ignoring case.
    pub fn is_for(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}

/// Parses one line of an INI file. Returns `None` for a blank line, a comment or a `[section]` heading.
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

/// Parses the quoted value at the start of `text`. Returns the value without its quotes, and the number of bytes that
/// it occupied with them. Inside the value, a doubled closing quote stands for one.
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

/// Returns a value as it must be written in an INI file: in quotes if it would not otherwise read back the same.
pub fn quote(value: &str) -> String {
    let bare = !value.is_empty()
        && value == value.trim()
        && !value.contains(COMMENT_MARKS)
        && !value.starts_with(QUOTES.map(|(open, _)| open));
    if bare { value.to_owned() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}
