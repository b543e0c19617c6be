//! Changes one value in a settings file, and leaves every other byte as it is.

use super::settings::Setting;
use crate::game::files::text;
use crate::game::storage::ini;

/// Returns the bytes of a settings file with `key` set to `value`, keeping the file's comments and layout.
/// The last line that has the key is changed, or a line is added if there is none.
pub fn with_value(file: &[u8], key: &str, value: &str) -> Vec<u8> {
    let (text, has_mark) = text::decode_verbatim(file);
    let value = ini::quote(value);

    let mut lines: Vec<String> = text.split_inclusive(['\r', '\n']).map(str::to_owned).collect();
    if !lines.iter_mut().rev().any(|line| replace_value(line, key, &value)) {
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        if !text.is_empty() && !text.ends_with(['\r', '\n']) {
            lines.push(line_end.to_owned());
        }
        lines.push(format!("{key} = {value}{line_end}"));
    }
    text::encode(&lines.concat(), has_mark)
}

/// Replaces the value on a line of the settings file if the line sets `key`. Returns whether it did.
fn replace_value(line: &mut String, key: &str, value: &str) -> bool {
    let Ok(Some(entry)) = ini::entry(line.trim_end_matches(['\r', '\n'])) else { return false };
    if Setting::find(entry.key).is_none_or(|setting| setting.key != key) {
        return false;
    }
    let gap = if entry.touches_comment || line[entry.span.start..].starts_with(['#', ';']) { " " } else { "" };
    line.replace_range(entry.span, &format!("{value}{gap}"));
    true
}
