//! Turns names that people have chosen into file names.

/// Returns the letters and digits of a name in lower case, with a `-` between words, for use in a file name.
pub fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Turns any name, even an untrusted one, into a file name without an extension that is safe on every system.
pub fn safe_stem(name: &str) -> String {
    let stem = slug(&name.chars().take(40).collect::<String>());
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_reserved { format!("level-{stem}").trim_end_matches('-').into() } else { stem }
}
