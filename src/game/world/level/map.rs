//! Reading a level's `[map]` section, which has one character for each tile.

use super::limits::{MAX_CHECKPOINTS, MAX_COGS, MAX_HEIGHT, MAX_OBJECTS, MAX_WIDTH};
use super::mistakes::{Mistakes, Parsed};
use super::sections::Row;
use super::word::Word;
use crate::game::world::sim::{ClockId, Dir, Level, Rules, TILE, Tile, Vec2};

/// A `Marker` is a lower-case letter or a digit in a level file's map. It places there the object that has this
/// character as its name in the file's `[objects]` section.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub word: Word<'a>,
    pub cell: (i32, i32),
}

/// Reads the rows of a map into the level's tiles, start and checkpoints. It returns the markers (the letters and
/// digits that stand for objects) in reading order.
pub fn read<'a>(rows: &[Row<'a>], width: usize, level: &mut Level, mistakes: &mut Mistakes) -> Parsed<Vec<Marker<'a>>> {
    if width > MAX_WIDTH {
        return Err(rows[0].word.mistake(format!("a map is at most {MAX_WIDTH} tiles wide, and this one is {width}")));
    }
    if let Some(row) = rows.get(MAX_HEIGHT) {
        return Err(row.word.mistake(format!("a map is at most {MAX_HEIGHT} tiles high")));
    }
    level.width = width as i32;
    level.height = rows.len() as i32;
    level.tiles = vec![Tile::Air; width * rows.len()];
    level.zones = vec![ClockId::DEFAULT; level.tiles.len()];
    level.spawns = vec![Vec2::ZERO];

    let mut markers = Vec::new();
    let mut start = None;
    for (y, &Row { word: row, padded_length }) in rows.iter().enumerate() {
        let length = row.text.chars().count();
        if length > width || padded_length < width {
            let end = Word { column: row.column + length.min(width), ..row };
            mistakes.collect(Err(end.mistake(format!("this row has {length} tiles, and the first has {width}"))))?;
        }
        for (x, (offset, symbol)) in row.text.char_indices().take(width).enumerate() {
            let word = Word { text: &row.text[offset..offset + symbol.len_utf8()], column: row.column + x, ..row };
            let cell = (x as i32, y as i32);
            let feet = Vec2::tiles(cell.0, cell.1) + Vec2::new(TILE / 2, TILE);
            let check_limit = |count: usize, limit: usize, what: &str| match count < limit {
                true => Ok(count as u16),
                false => Err(word.mistake(format!("a level has at most {limit} {what}"))),
            };
            level.tiles[y * width + x] = match symbol {
                '.' => continue,
                ' ' if level.reading > Rules::V1 => continue,
                '#' => Tile::Wall,
                '=' => Tile::Ledge,
                '^' => Tile::Spikes(Dir::Up),
                '>' => Tile::Spikes(Dir::Right),
                'v' => Tile::Spikes(Dir::Down),
                '<' => Tile::Spikes(Dir::Left),
                'S' => Tile::Spring,
                'W' => Tile::Winder,
                'E' => Tile::Exit,
                'o' => {
                    level.cogs += 1;
                    Tile::Cog(check_limit(level.cogs - 1, MAX_COGS, "cogs")?)
                }
                'C' => {
                    level.spawns.push(feet);
                    Tile::Checkpoint(check_limit(level.spawns.len() - 2, MAX_CHECKPOINTS, "checkpoints")? + 1)
                }
                'P' => {
                    level.spawns[0] = feet;
                    if let Some(line) = start.replace(word.line) {
                        mistakes.collect(Err(word.mistake(format!("line {line} has a start `P` already"))))?;
                    }
                    continue;
                }
                _ if is_marker(symbol) => {
                    check_limit(markers.len(), MAX_OBJECTS, "objects")?;
                    markers.push(Marker { word, cell });
                    if level.rules == Rules::V1 || !is_among_ledges(row.text, offset) {
                        continue;
                    }
                    Tile::Ledge
                }
                _ => {
                    let message = format!(
                        "unknown tile {symbol:?}; expected one of . # = ^ > v < o P C E S W, or a marker, which is a small letter or a digit"
                    );
                    mistakes.collect(Err(word.mistake(message)))?;
                    continue;
                }
            };
        }
    }
    if start.is_none() {
        mistakes.collect(Err(rows[0].word.mistake("the map has no start `P`")))?;
    }
    Ok(markers)
}

/// Returns whether a character on the map stands for an object, as a small letter or a digit does.
pub fn is_marker(symbol: char) -> bool {
    symbol.is_ascii_lowercase() || symbol.is_ascii_digit()
}

/// Returns whether the letter that places an object, at byte `offset` of a map row, has a ledge tile (`=`) on both
/// sides, looking past any other such letters next to it.
pub fn is_among_ledges(row: &str, offset: usize) -> bool {
    let (before, after) = row.split_at(offset);
    before.trim_end_matches(is_marker).ends_with('=') && after.trim_start_matches(is_marker).starts_with('=')
}
