//! Reads files that people edit, in whatever editor they have, and cleans up text for showing.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use super::patiently;

/// Reads a whole file into memory. Fails if the path is a folder, or if the file is larger than `limit_bytes`.
pub fn read_limited(path: &Path, limit_bytes: u64) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(!path.is_dir(), "{name} is a folder, not a file");
    let mut bytes = Vec::new();
    patiently(|| File::open(path))
        .and_then(|file| file.take(limit_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit_bytes, "{name} is larger than the limit of {limit_bytes} bytes");
    Ok(bytes)
}

/// Decodes a text file's bytes, in whichever [`Encoding`] they appear to be, and [`normalize`]s its line ends and
/// spaces.
pub fn decode(bytes: &[u8]) -> String {
    normalize(&Encoding::of(bytes).decode(bytes))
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
    const LEAST_LIKENESS: f64 = 0.35;
    // The cost of a comparison grows with the length.
    let word = plain(word, 64).to_lowercase();
    known
        .into_iter()
        .map(|other| (strsim::normalized_damerau_levenshtein(&word, &other.to_lowercase()), other))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, other)| other)
}

/// How a file spells its text, so that it can be written back the same way.
#[derive(Clone, Copy)]
pub struct Encoding {
    byte_order_mark: &'static [u8],
    charset: Charset,
}

#[derive(Clone, Copy)]
enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// UTF-8 or UTF-16, with or without a byte-order mark; failing those, Windows-1252.
    pub fn of(bytes: &[u8]) -> Self {
        let eight_bit = || if str::from_utf8(bytes).is_ok() { Charset::Utf8 } else { Charset::Windows1252 };
        // In UTF-16 one byte of each ASCII character is 0, and other text has no zeros at all.
        let pairs = || bytes.chunks_exact(2).take(512);
        let zeros_at = |side: usize| pairs().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
        let (byte_order_mark, charset): (&[u8], _) = match bytes {
            [0xEF, 0xBB, 0xBF, ..] => (b"\xEF\xBB\xBF", eight_bit()),
            [0xFF, 0xFE, ..] => (b"\xFF\xFE", Charset::Utf16Le),
            [0xFE, 0xFF, ..] => (b"\xFE\xFF", Charset::Utf16Be),
            _ if zeros_at(1) * 4 > pairs().count() => (b"", Charset::Utf16Le),
            _ if zeros_at(0) * 4 > pairs().count() => (b"", Charset::Utf16Be),
            _ => (b"", eight_bit()),
        };
        Self { byte_order_mark, charset }
    }

    /// The text as it stands, line ends and all, without the byte-order mark.
    pub fn decode(self, bytes: &[u8]) -> String {
        let bytes = bytes.strip_prefix(self.byte_order_mark).unwrap_or(bytes);
        let text = match self.charset {
            Charset::Utf8 => String::from_utf8_lossy(bytes),
            Charset::Utf16Le => UTF_16LE.decode_without_bom_handling(bytes).0,
            Charset::Utf16Be => UTF_16BE.decode_without_bom_handling(bytes).0,
            Charset::Windows1252 => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        };
        text.into_owned()
    }

    /// The reverse of [`Self::decode`]. Text that Windows-1252 cannot hold is written as UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend(text.bytes()),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => {
                let (encoded, _, lossy) = WINDOWS_1252.encode(text);
                bytes.extend(if lossy { text.as_bytes() } else { &encoded });
            }
        }
        bytes
    }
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
