//! Sorting a file's lines into its sections, without their comments.

use super::mistakes::Mistake;
use super::word::Word;
use crate::game::world::sim::Rules;

/// A `Section` is one part of a level file. The heading comes first and needs no header; the others begin with a header
/// line such as `[map]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Heading,
    Map,
    Clocks,
    Objects,
}

impl Section {
    const ALL: [Self; 4] = [Self::Heading, Self::Map, Self::Clocks, Self::Objects];

    pub fn name(self) -> &'static str {
        ["level", "map", "clocks", "objects"][self as usize]
    }
}

/// A `Row` is one line of tiles in a level file's `[map]` section.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// This is the text of the map row, from the map's left edge to the last tile that is not a space.
    pub word: Word<'a>,
    /// This is the map row's length in characters, including its trailing spaces, which count as air where the map
    /// needs them.
    pub padded_length: usize,
}

/// A `Sections` holds the lines of a level file, sorted into their sections and without their comments.
#[derive(Default)]
pub struct Sections<'a> {
    /// For each section of the level file, this lists its lines. The map's list is empty, since its lines are in
    /// `rows`.
    pub lines: [Vec<Word<'a>>; 4],
    /// For each section of the level file, this is the line number, from 1, of its last header, such as `[map]`.
    pub opened_at: [Option<usize>; 4],
    pub rows: Vec<Row<'a>>,
    pub width: usize,
    /// This is the error to report if the level file has a section header with an unknown name. No line after that
    /// header is read.
    pub unknown_section: Option<Mistake>,
}

impl<'a> Sections<'a> {
    /// Sorts the lines of a level file into sections, as the game did when `reading` was the newest version of its
    /// rules.
    pub fn of(source: &'a str, reading: Rules) -> Self {
        let mut sections = Self::default();
        let mut current = Section::Heading;
        let mut map_lines = Vec::new();
        for (index, text) in source.split('\n').enumerate() {
            let whole = Word { text, line: index + 1, column: 1, reading };
            if current == Section::Map && !text.trim_start().starts_with('[') {
                map_lines.push(whole);
                continue;
            }
            let line = without_comment(whole.trim(), current);
            if let Some(name) = line.text.strip_prefix('[') {
                let name = Word { text: name.trim_end_matches(']').trim(), ..line };
                match name.one_of("section", Section::ALL.map(Section::name).into_iter()) {
                    Ok(section) => current = Section::ALL[section],
                    Err(mistake) => {
                        sections.unknown_section = Some(mistake);
                        break;
                    }
                }
                sections.opened_at[current as usize] = Some(line.line);
            } else if !line.text.is_empty() {
                sections.lines[current as usize].push(line);
            }
        }
        sections.take_rows(&map_lines);
        sections
    }

    /// Works out the map's rows and its width from the lines of the `[map]` section.
    fn take_rows(&mut self, lines: &[Word<'a>]) {
        // In the map, `#` is a wall.
        let tiles_of = |line: &Word<'a>| line.split_at(line.text.find(';').unwrap_or(line.text.len())).0;
        let is_drawn = |line: &Word| !line.text.split(';').next().unwrap_or_default().trim().is_empty();
        let (Some(first), Some(last)) = (lines.iter().position(is_drawn), lines.iter().rposition(is_drawn)) else {
            return;
        };
        let drawn = || lines.iter().filter(|line| is_drawn(line));
        let length = |word: Word| word.text.chars().count();

        if lines[first].reading == Rules::V1 {
            let row = |line| tiles_of(line).trim();
            self.rows = drawn().map(row).map(|word| Row { word, padded_length: length(word) }).collect();
            self.width = self.rows[0].padded_length;
            return;
        }
        let indent_of = |line: &Word| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
        let indent = drawn().map(indent_of).min().unwrap_or(0);
        let row = |line: &Word<'a>| {
            let tiles = tiles_of(line);
            let tiles = tiles.split_at(indent.min(indent_of(&tiles))).1;
            Row { word: Word { text: tiles.text.trim_end(), ..tiles }, padded_length: length(tiles) }
        };
        // The first row gives the width. Spaces at its end count only as far as another row has tiles.
        let first_row = row(&lines[first]);
        let lengths = drawn().map(|line| length(row(line).word));
        self.width = lengths.filter(|&length| length <= first_row.padded_length).max().unwrap_or(0);
        let is_row =
            |line: &&Word<'a>| is_drawn(line) || (row(line).padded_length >= self.width && !line.text.contains(';'));
        self.rows = lines[first..=last].iter().filter(is_row).map(row).collect();
    }
}

/// Returns a line of a level file without its comment, which begins at a `;` or `#` outside quotes. In a level's name
/// or author, only a `#` that stands alone begins a comment.
pub fn without_comment(line: Word, section: Section) -> Word {
    let is_a_name = section == Section::Heading
        && line.reading > Rules::V1
        && line.name_and_rest().is_some_and(|(key, _)| key.is("name") || key.is("author"));
    // A name may have a number sign: `Level #1`.
    let stands_alone = |before: &str, after: &str| {
        before.ends_with([' ', '\t']) && after.chars().next().is_none_or(char::is_whitespace)
    };
    line.without_comment(|before, c, after| c == ';' || (c == '#' && (!is_a_name || stands_alone(before, after))))
}
