//! Text, in the proportional pixel font. It has Latin-1; anything else shows as a box.

use std::sync::LazyLock;

use super::art::FONT;
use super::canvas::{Canvas, Point, Sprite};
use super::palette::{Color, INK};

/// From one line to the next.
pub const LINE: i32 = 12;

/// Pictures that the font keeps where Latin-1 has control codes.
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
}

static GLYPHS: LazyLock<Vec<Sprite>> =
    LazyLock::new(|| (0..224).map(|index| FONT.trimmed(index % 16, index / 16)).collect());

fn sprite(c: char) -> Sprite<'static> {
    *GLYPHS.get((c as usize).wrapping_sub(32)).unwrap_or(&GLYPHS[127 - 32])
}

fn advance(c: char) -> i32 {
    if c == ' ' { 4 } else { sprite(c).size.0 + 1 }
}

pub fn width(text: &str) -> i32 {
    text.chars().map(advance).sum()
}

/// Breaks text into lines of at most `limit` pixels: at spaces, and inside a word that is too long.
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

/// How a line of text looks.
#[derive(Clone, Copy)]
pub struct Pen {
    color: Color,
    scale: i32,
    /// The halves of the text that lie left of the given point.
    halves_before: i32,
    outlined: bool,
}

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

    /// For text with no panel behind it.
    pub const fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }
}

impl Canvas {
    /// Gives the x at which more text would follow.
    pub fn text(&mut self, (x, y): Point, pen: Pen, text: &str) -> i32 {
        let left = x - width(text) * pen.scale * pen.halves_before / 2;
        if pen.outlined {
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
                self.glyphs((left + dx, y + dy), pen.scale, INK, text);
            }
        }
        self.glyphs((left, y), pen.scale, pen.color, text)
    }

    fn glyphs(&mut self, (mut x, y): Point, scale: i32, color: Color, text: &str) -> i32 {
        for c in text.chars() {
            let glyph = sprite(c);
            if scale == 1 {
                self.blit_with(glyph, (x, y), false, |_, _| color);
            } else {
                for row in 0..glyph.size.1 {
                    for (column, _) in (0..).zip(glyph.row(row)).filter(|&(_, &pixel)| pixel != 0) {
                        self.fill((x + column * scale, y + row * scale), (scale, scale), color);
                    }
                }
            }
            x += advance(c) * scale;
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_within_the_limit() {
        let text = "a path: /an/unbroken/word/far/wider/than/the/line\nПривет";
        let lines = wrap(text, 60);
        assert!(lines.iter().all(|line| width(line) <= 60));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}
