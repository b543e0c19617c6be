//! Warnings about text in a level that the font cannot draw.

use std::collections::BTreeSet;

use super::font;
use crate::game::files::text;
use crate::game::world::sim::{Cell, Level, Tile};

/// A warning that a level's text has characters which the font cannot draw lists at most this many of them.
const MAX_LISTED: usize = 6;

/// Returns a warning for each piece of a level's text that has characters which the font cannot draw. A warning about a
/// sign comes with the sign's cell in the map.
pub fn missing_glyph_warnings(level: &Level) -> Vec<(Option<Cell>, String)> {
    let mut texts = vec![(None, "the name".to_owned(), &level.name), (None, "the author".to_owned(), &level.author)];
    texts.extend(level.clocks.iter().map(|clock| (None, "a clock's name".to_owned(), &clock.name)));
    for (index, tile) in (0..).zip(&level.tiles) {
        if let Tile::Sign(sign) = *tile {
            let (column, row) = (index % level.width, index / level.width);
            let what = format!("the sign in column {}, row {} of the map", column + 1, row + 1);
            texts.push((Some((column, row)), what, &level.signs[usize::from(sign)]));
        }
    }
    let warning = |(cell, what, text): (_, String, &String)| {
        let missing: BTreeSet<char> = text::composed(text).chars().filter(|&c| !font::has(c)).collect();
        let listed: Vec<_> = missing.iter().take(MAX_LISTED).map(|&c| format!("{c} (U+{:04X})", c as u32)).collect();
        let more = if missing.len() > MAX_LISTED { " and more" } else { "" };
        let message = format!("{what} has text that the font lacks: {}{more}", listed.join(", "));
        if missing.is_empty() { None } else { Some((cell, message)) }
    };
    texts.into_iter().filter_map(warning).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;

    #[test]
    fn only_what_the_font_lacks_is_named() {
        let text = "name = Wiez\u{307}a “Ω” Ж\nauthor = 塔\n[map]\nP.1.E\n#####\n[clocks]\nZe\u{301}ro: scale=1\n\
            [objects]\n1: sign text=\"Up ☃☃\"\nz: zone size=1x1 at=4,1 clock=Zéro\n";
        let level = level::parse(text).unwrap();
        assert_eq!(level.name, "Wieża “Ω” Ж");
        let sign = "the sign in column 3, row 1 of the map has text that the font lacks: ☃ (U+2603)";
        assert_eq!(
            missing_glyph_warnings(&level),
            [(None, "the author has text that the font lacks: 塔 (U+5854)".into()), (Some((2, 0)), sign.into())]
        );
        assert!(level::built_in().iter().all(|level| missing_glyph_warnings(level).is_empty()));
    }
}
