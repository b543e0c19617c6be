//! Works out the encoding of a text file, decodes the file, and encodes edited text the same way.
//!
//! The `encoding_rs` crate recognises byte-order marks and converts the text. It does not guess, so two fixed rules
//! here cover the files whose mark is missing or wrong. They must not change, or give way to a statistical detector:
//! every file that a released version opens has to open as the same text.

use encoding_rs::{Encoding as Charset, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The character encoding and byte-order mark of a text file, with which the file can be read and then saved in the
/// same form.
pub struct Encoding {
    /// The byte-order mark that the file begins with, which is empty if the file has none.
    byte_order_mark: Vec<u8>,
    charset: &'static Charset,
}

impl Encoding {
    /// Detects the encoding of a text file from its bytes. The result is UTF-8 or UTF-16, with or without a byte-order
    /// mark, or else Windows-1252.
    pub fn of(bytes: &[u8]) -> Self {
        let (mut charset, mark_length) = Charset::for_bom(bytes).unwrap_or_else(|| (guess_unmarked(bytes), 0));
        // This holds even after a UTF-8 mark, which an editor that knows only Windows-1252 leaves in place.
        // `Charset::decode` would trust the mark, and turn each accented letter into U+FFFD.
        if charset == UTF_8 && str::from_utf8(bytes).is_err() {
            charset = WINDOWS_1252;
        }
        Self { byte_order_mark: bytes[..mark_length].to_vec(), charset }
    }

    /// Decodes a file's bytes into text. The byte-order mark is dropped, and line ends are left as they are.
    pub fn decode(&self, bytes: &[u8]) -> String {
        let bytes = bytes.strip_prefix(self.byte_order_mark.as_slice()).unwrap_or(bytes);
        self.charset.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Encodes text into a file's bytes, with the byte-order mark if the file had one. Text that the encoding cannot
    /// represent, which can happen only with Windows-1252, is all written as UTF-8 instead.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.clone();
        // `encoding_rs` has no encoder for UTF-16, and would write UTF-8, so the standard library does that part.
        if self.charset == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.charset == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, is_lossy) = self.charset.encode(text);
            bytes.extend(if is_lossy { text.as_bytes() } else { &encoded });
        }
        bytes
    }
}

/// Guesses whether a file with no byte-order mark is UTF-16 or UTF-8. In UTF-16 one byte of each ASCII character is
/// zero, while other text has no zeros. So a file counts as UTF-16 if over a quarter of its first 512 pairs of bytes
/// have a zero on the same side.
fn guess_unmarked(bytes: &[u8]) -> &'static Charset {
    let pairs = || bytes.chunks_exact(2).take(512);
    let zeros_at = |side: usize| pairs().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    if zeros_at(1) * 4 > pairs().count() {
        UTF_16LE
    } else if zeros_at(0) * 4 > pairs().count() {
        UTF_16BE
    } else {
        UTF_8
    }
}
