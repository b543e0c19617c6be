//! Text drawing, in the game's proportional pixel font. The font has the Latin letters of most European languages,
//! Greek, Cyrillic and the common typographic marks. Any other character shows as a box.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use unicode_normalization::char::is_combining_mark;

use super::art::FONT;
use super::canvas::{Canvas, Point, Sprite};
use super::palette::{Color, INK};
use crate::game::files::text::composed;

/// `LINE` is the distance in pixels from one line of text to the next.
pub const LINE: i32 = 12;

/// This module names the icons in the font, such as arrows and a padlock. They use the code points of Latin-1's control
/// characters.
pub mod glyph {
    pub const LEFT: char = '\u{80}';
    pub const RIGHT: char = '\u{81}';
    pub const UP: char = '\u{82}';
    pub const DOWN: char = '\u{83}';
    pub const PLAY: char = '\u{84}';
    pub const PAUSE: char = '\u{85}';
    pub const TICK: char = '\u{86}';
    pub const LOCK: char = '\u{87}';
    pub const COG: char = '\u{88}';
    pub const CLOCK: char = '\u{89}';
    pub const STAR: char = '\u{8a}';
    /// `SHAPES` holds the font's six shape icons: a triangle, a square, a diamond, a ring, a cross and a plus.
    pub const SHAPES: [char; 6] = ['\u{8b}', '\u{8c}', '\u{8d}', '\u{8e}', '\u{8f}', '\u{90}'];
    /// `BARS` holds the font's icons of one bar, two bars and three bars.
    pub const BARS: [char; 3] = ['\u{91}', '\u{92}', '\u{93}'];
    pub const BOLT: char = '\u{94}';
    pub const REWIND: char = '\u{95}';
    pub const HEART: char = '\u{96}';
}

/// `TYPOGRAPHIC` lists the quotes, dashes and other marks that word processors insert. In the font's sprite sheet they
/// come right after the last icon.
const TYPOGRAPHIC: [char; 9] = ['‘', '’', '“', '”', '„', '–', '—', '…', '€'];
/// `EXTRA_CHARS` lists, in order, the characters that the font's sprite sheet holds after those of Latin-1.
const EXTRA_CHARS: &str = include_str!("../../../../assets/art/font.txt");

/// Returns the index of a character's cell in the font's sprite sheet, or `None` if the font lacks the character.
fn cell_of(c: char) -> Option<usize> {
    static CELLS: LazyLock<BTreeMap<char, usize>> = LazyLock::new(|| {
        let typographic = TYPOGRAPHIC.into_iter().zip(glyph::HEART as usize + 1 - 32..);
        typographic.chain(EXTRA_CHARS.lines().flat_map(str::chars).zip(256 - 32..)).collect()
    });
    match c {
        ' '..='ÿ' => Some(c as usize - 32),
        // U+02BC is the apostrophe of Ukrainian.
        '\u{2bc}' => cell_of('’'),
        _ => CELLS.get(&c).copied(),
    }
}

/// Returns whether the font can draw a character.
pub fn has(c: char) -> bool {
    cell_of(c).is_some()
}

/// A `Shape` lists the pixels to colour for one letter of the font at one size, and those of its outline. A list is
/// quick to draw because most of a letter's image is transparent.
struct Shape {
    body: Vec<Point>,
    outline: Vec<Point>,
}

impl Shape {
    fn of(sprite: Sprite, scale: i32) -> Self {
        let all = (0..sprite.size.1 * scale).flat_map(|y| (0..sprite.size.0 * scale).map(move |x| (x, y)));
        let body: Vec<Point> = all.filter(|&(x, y)| sprite.row(y / scale)[(x / scale) as usize] != 0).collect();
        let shifted = |(dx, dy): Point| body.iter().map(move |&(x, y)| (x + dx, y + dy));
        let offsets = [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)];
        let mut outline: Vec<Point> = offsets.into_iter().flat_map(shifted).collect();
        outline.sort_unstable_by_key(|&(x, y)| (y, x));
        outline.dedup();
        Self { body, outline }
    }
}

struct Glyph {
    sprite: Sprite<'static>,
    /// This array caches the lists of pixels that draw this letter at normal and at double size. Each is built when it
    /// is first drawn.
    shapes: [OnceLock<Shape>; 2],
}

impl Glyph {
    fn of(c: char) -> &'static Self {
        static GLYPHS: LazyLock<Vec<Glyph>> = LazyLock::new(|| {
            let glyph = |index| Glyph { sprite: FONT.trimmed(index % 16, index / 16), shapes: Default::default() };
            (0..256 - 32 + EXTRA_CHARS.lines().flat_map(str::chars).count() as i32).map(glyph).collect()
        });
        // A combining accent that has not joined its letter draws nothing, because it gets the empty cell of the space.
        &GLYPHS[cell_of(c).unwrap_or_else(|| if is_combining_mark(c) { 0 } else { 127 - 32 })]
    }

    fn shape(&self, scale: i32) -> &Shape {
        self.shapes[scale as usize - 1].get_or_init(|| Shape::of(self.sprite, scale))
    }
}

/// Returns how many pixels a character takes up in a line, including the gap after it.
fn advance(c: char) -> i32 {
    match Glyph::of(c).sprite.size.0 {
        _ if c == ' ' => 4,
        0 => 0,
        width => width + 1,
    }
}

/// Returns the width in pixels of a line of text at normal size.
pub fn width(text: &str) -> i32 {
    composed(text).chars().map(advance).sum()
}

/// Returns the columns of pixels that a line of text is drawn as, without the blank ones at its ends. Texts that look
/// alike give the same.
pub fn look_of(text: &str) -> Vec<u32> {
    let mut columns = Vec::new();
    for c in composed(text).chars() {
        let sprite = Glyph::of(c).sprite;
        let is_set = |x: i32, y: i32| x < sprite.size.0 && sprite.row(y)[x as usize] != 0;
        columns.extend((0..advance(c)).map(|x| (0..sprite.size.1).map(|y| u32::from(is_set(x, y)) << y).sum::<u32>()));
    }
    columns.truncate(columns.iter().rposition(|&column| column != 0).map_or(0, |last| last + 1));
    columns.into_iter().skip_while(|&column| column == 0).collect()
}

/// Breaks text into lines that are at most `limit` pixels wide. It breaks at spaces, and inside a word only if the word
/// is too long for a line.
pub fn wrap(text: &str, limit: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        loop {
            let mut used = 0;
            let too_far = rest.char_indices().find(|&(offset, c)| {
                used += advance(c);
                used > limit && offset > 0
            });
            let Some((end, _)) = too_far else { break };
            let (line, tail) = rest.split_at(rest[..end].rfind(' ').filter(|&space| space > 0).unwrap_or(end));
            lines.push(line);
            rest = tail.trim_start();
        }
        lines.push(rest);
    }
    lines
}

/// A `Pen` is the style in which a line of text is drawn: its colour, size, alignment and outline.
#[derive(Clone, Copy)]
pub struct Pen {
    color: Color,
    scale: i32,
    /// This is the text's alignment, as the number of half-widths by which the text is shifted left of the point where
    /// it is drawn: 0 for left-aligned, 1 for centred and 2 for right-aligned.
    halves_before: i32,
    outlined: bool,
}

/// Returns a text style of this colour that is left-aligned, of normal size and without an outline.
pub const fn pen(color: Color) -> Pen {
    Pen { color, scale: 1, halves_before: 0, outlined: false }
}

impl Pen {
    pub const fn centred(self) -> Self {
        Self { halves_before: 1, ..self }
    }

    pub const fn right(self) -> Self {
        Self { halves_before: 2, ..self }
    }

    pub const fn big(self) -> Self {
        Self { scale: 2, ..self }
    }

    /// Returns this text style with a dark outline added, which keeps text readable when it has no panel behind it.
    pub const fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }
}

impl Canvas {
    /// Draws one line of text, and returns the x coordinate at which more text would follow.
    pub fn text(&mut self, (x, y): Point, pen: Pen, text: &str) -> i32 {
        let text = &composed(text);
        let left = x - width(text) * pen.scale * pen.halves_before / 2;
        let mut draw = |part: fn(&Shape) -> &[Point], color: Color| {
            let mut x = left;
            for c in text.chars() {
                self.dots((x, y), part(Glyph::of(c).shape(pen.scale)), color);
                x += advance(c) * pen.scale;
            }
            x
        };
        // All outlines come first, so that none covers the letter before it.
        if pen.outlined {
            draw(|shape| &shape.outline, INK);
        }
        draw(|shape| &shape.body, pen.color)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_typographic_mark_has_a_shape_of_its_own() {
        let shapes = TYPOGRAPHIC.into_iter().chain(['字', ' ']).map(|c| Glyph::of(c).shape(1).body.clone());
        assert_eq!(shapes.collect::<std::collections::BTreeSet<_>>().len(), TYPOGRAPHIC.len() + 2);
    }

    #[test]
    fn polish_greek_and_cyrillic_are_drawn_and_a_combining_accent_joins_its_letter() {
        let alphabets = "ĄĆĘŁŃŚŹŻąćęłńśźż".chars().chain('Α'..='Ρ').chain('Σ'..='ώ').chain('Ѐ'..='џ');
        assert!(alphabets.chain(EXTRA_CHARS.lines().flat_map(str::chars)).all(|c| has(c) && advance(c) > 1));
        let drawn = |text: &str| {
            let mut canvas = Canvas::new();
            canvas.text((20, 0), pen(INK + 1).centred(), text);
            canvas.pixels().to_vec()
        };
        assert!(drawn("Zoe\u{308} и\u{306}") == drawn("Zoë й") && drawn("й") != drawn("и"));
        assert!(drawn("а\u{301}б") == drawn("аб") && !has('字'));
    }

    #[test]
    fn romanian_hungarian_and_welsh_letters_differ_from_those_that_they_resemble() {
        let letters = "SŞȘsşșTŢȚtţțOÓÖŐoóöőUÚÜŰuúüűN№WẀẂẄŴwẁẃẅŵYỲÝŸŶyỳýÿŷ";
        let shapes: std::collections::BTreeSet<_> = letters.chars().map(|c| &Glyph::of(c).shape(1).body).collect();
        assert!(letters.chars().all(has));
        assert_eq!(shapes.len(), letters.chars().count());
    }

    #[test]
    fn wrapping_keeps_every_letter_within_the_limit() {
        let text = "a path: /an/unbroken/word/far/wider/than/the/line\nПривет";
        let lines = wrap(text, 60);
        assert!(lines.iter().all(|line| width(line) <= 60));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}
