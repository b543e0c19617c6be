//! Bytes to text and back. A file is UTF-8, or what its byte-order mark names, and the game writes only UTF-8.
//!
//! Any other file is a *legacy* file. Releases have opened those as Windows-1252, so they still open that way, with a
//! warning. That may garble them, so they are never overwritten.

use std::fmt::Display;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

const UTF_8_MARK: &str = "\u{FEFF}";
pub const HAS_ZERO_BYTES: &str = "it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8";

/// Returns a file's text with its line ends as they are, and whether it began with a byte-order mark.
pub fn decode_verbatim(bytes: &[u8]) -> (String, bool) {
    let text = match UTF_8.decode(bytes) {
        (_, encoding, true) if encoding == UTF_8 => {
            WINDOWS_1252.decode_without_bom_handling(bytes.strip_prefix(UTF_8_MARK.as_bytes()).unwrap_or(bytes)).0
        }
        (text, ..) => text,
    };
    (text.into_owned(), Encoding::for_bom(bytes).is_some())
}

pub fn encode(text: &str, has_mark: bool) -> Vec<u8> {
    [if has_mark { UTF_8_MARK } else { "" }, text].concat().into_bytes()
}

/// Returns a warning if the file called `name` is a legacy file, and an error if it cannot be read as text at all.
pub fn encoding_warning(name: impl Display, bytes: &[u8]) -> Result<Option<String>> {
    // In UTF-16, one byte of each ASCII character is zero.
    ensure!(!bytes.iter().take(2).any(|&byte| byte == 0), "{name}: {HAS_ZERO_BYTES}");
    let (text, _, has_errors) = UTF_8.decode(bytes);
    Ok(has_errors.then(|| {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.replace("\r\n", "\n").split(['\n', '\r']).count();
        format!(
            "{name}:{line}: this line is not UTF-8, so letters may be wrong. Save the file as UTF-8 in a text editor"
        )
    }))
}

/// Fails if writing a file's text back would garble it.
pub fn ensure_rewritable(name: impl Display, bytes: &[u8]) -> Result<()> {
    match encoding_warning(name, bytes)? {
        Some(warning) => bail!(warning),
        None => Ok(()),
    }
}
