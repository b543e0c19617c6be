//! Reads files that people edit, in whatever editor they have, and cleans up text for showing.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;

pub use super::encoding::{HAS_ZERO_BYTES, decode_verbatim, encode, encoding_warning, ensure_rewritable};
use super::retry_if_locked;

/// Reads a whole file into memory. Fails if the path is a folder, or if the file is larger than `limit_bytes`.
pub fn read_limited(path: &Path, limit_bytes: u64) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(!path.is_dir(), "{name} is a folder, not a file");
    let mut bytes = Vec::new();
    retry_if_locked(|| File::open(path))
        .and_then(|file| file.take(limit_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit_bytes, "{name} is larger than the limit of {limit_bytes} bytes");
    Ok(bytes)
}

/// Decodes a text file's bytes, and [`normalize`]s its line ends and spaces.
pub fn decode(bytes: &[u8]) -> String {
    normalize(&decode_verbatim(bytes).0)
}

/// Returns the text with every line end as `\n`, other whitespace except tabs as plain spaces, and no zero-width
/// spaces.
pub fn normalize(text: &str) -> String {
    let ordinary = |c: char| match c {
        '\r' => Some('\n'),
        '\n' | '\t' => Some(c),
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => None,
        _ => Some(if c.is_whitespace() { ' ' } else { c }),
    };
    text.replace("\r\n", "\n").chars().filter_map(ordinary).collect()
}

/// Returns the text with each letter and its combining accents joined into one character where Unicode has one (NFC).
/// NFC splits a few characters instead, so text that it would lengthen is returned unchanged, to stay within any limit.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || unicode_normalization::is_nfc(text) || text.nfc().count() > text.chars().count() {
        text.into()
    } else {
        text.nfc().collect()
    }
}

/// Makes untrusted text safe to show on one line. It removes control and invisible characters, joins accents to their
/// letters, trims the ends, and cuts the text to `max_chars` characters.
pub fn plain(text: &str, max_chars: usize) -> String {
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).collect();
    let cut: String = composed(visible.trim_start()).chars().take(max_chars).collect();
    cut.trim_end().to_owned()
}

/// Returns whether a character is a control character, or one that only affects layout, joining or the direction of
/// writing.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{FFFE}' | '\u{FFFF}'
            | '\u{E0000}'..='\u{E007F}')
}

/// Returns the known word that is spelt most like `word`, ignoring case, to suggest as a correction. Returns `None` if
/// no known word is similar.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MIN_SIMILARITY: f64 = 0.35;
    // The cost of a comparison grows with the length.
    let word = plain(word, 64).to_lowercase();
    let similarity = |other: &str| strsim::normalized_damerau_levenshtein(&word, &other.to_lowercase());
    let scored = known.into_iter().map(|other| (similarity(other), other));
    let (score, best) = scored.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (score >= MIN_SIMILARITY).then_some(best)
}

/// Returns a count followed by a noun, with an "s" added unless the count is one: "1 player", "2 players".
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

/// Returns the text with its first letter in upper case, so that a log message can be shown on the screen.
pub fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at(usize::from(text.starts_with(|c: char| c.is_ascii_lowercase())));
    format!("{}{rest}", first.to_uppercase())
}
