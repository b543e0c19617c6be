//! Finding a level's text that the font cannot draw.

use std::collections::BTreeSet;

use super::font;
use crate::game::files::text;
use crate::game::world::sim::{Cell, Level, Tile};

const MOST_NAMED: usize = 6;

/// A warning for each such text, with the place of a sign.
pub fn lettering_warnings(level: &Level) -> Vec<(Option<Cell>, String)> {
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
        let lacking: BTreeSet<char> = text::composed(text).chars().filter(|&c| !font::has(c)).collect();
        let named: Vec<_> = lacking.iter().take(MOST_NAMED).map(|&c| format!("{c} (U+{:04X})", c as u32)).collect();
        let more = if lacking.len() > MOST_NAMED { " and more" } else { "" };
        (!named.is_empty()).then(|| (cell, format!("{what} has text that the font lacks: {}{more}", named.join(", "))))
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
            lettering_warnings(&level),
            [(None, "the author has text that the font lacks: 塔 (U+5854)".into()), (Some((2, 0)), sign.into())]
        );
        assert!(level::built_in().iter().all(|level| lettering_warnings(level).is_empty()));
    }
}
