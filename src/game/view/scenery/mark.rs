//! How a clock is told from the others: by a colour, and for those who cannot rely on colour, by a symbol.

use crate::game::view::paint::canvas::{Canvas, Point, Sprite, mix};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{BLUE, CYAN, Color, GOLD, GREEN, MIST, PAPER, PINK, VIOLET};
use crate::game::view::paint::widgets::scale_label;
use crate::game::world::sim::{ClockDef, ClockId, Span, World};

/// What a clock's things, zones and levers wear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub color: Color,
    shape: Option<char>,
    ignores_bullet_time: bool,
    runs_backward: bool,
}

impl Mark {
    /// The ordinary clock, `Tower`, has no mark.
    pub fn of(world: &World, clock: ClockId) -> Option<Self> {
        let color = Self::color_of(clock)?;
        let shape = match clock.index() {
            slow @ 3..=5 => Some(glyph::BARS[slow - 3]),
            own @ 6.. => Some(glyph::SHAPES[(own - 6) % glyph::SHAPES.len()]),
            _ => None,
        };
        let defs = &world.level().clocks;
        let ignores_bullet_time = ClockDef::ignores_bullet_time(defs, clock);
        Some(Self { color, shape, ignores_bullet_time, runs_backward: world.clocks.runs_backward(defs, clock) })
    }

    pub fn color_of(clock: ClockId) -> Option<Color> {
        match clock {
            ClockId::DEFAULT | ClockId::TOWER => None,
            ClockId::PAUSEABLE => Some(PAPER),
            ClockId(slow @ 3..=5) => Some([CYAN, BLUE, VIOLET][usize::from(slow - 3)]),
            ClockId(own) => Some([GREEN, PINK, GOLD, PAPER][usize::from(own - 6) % 4]),
        }
    }

    /// For a zone or a lever, which shows even where its clock has no mark.
    pub fn or_plain(world: &World, clock: ClockId) -> Self {
        Self::of(world, clock).unwrap_or(Self {
            color: MIST,
            shape: None,
            ignores_bullet_time: false,
            runs_backward: false,
        })
    }

    fn symbols(self) -> String {
        self.shape.into_iter().chain(self.ignores_bullet_time.then_some(glyph::BOLT)).collect()
    }

    /// The symbols, and a scale of the clock.
    pub fn label(self, scale: Span) -> String {
        format!("{} {}", self.symbols(), scale_label(scale))
    }

    /// Draws the symbols around a point.
    pub fn draw(self, canvas: &mut Canvas, (x, y): Point) {
        let mut symbols = self.symbols();
        symbols.extend(self.runs_backward.then_some(glyph::REWIND));
        canvas.text((x, y - 5), pen(self.color).centred().outlined(), &symbols);
    }
}

/// A sprite in the colour of its mark, if it has one.
pub fn marked(canvas: &mut Canvas, sprite: Sprite, at: Point, mirrored: bool, mark: Option<Mark>) {
    if let Some(mark) = mark {
        canvas.halo(sprite, at, mirrored, mark.color);
    }
    canvas.blit_with(sprite, at, mirrored, |_, pixel| mark.map_or(pixel, |mark| mix(pixel, mark.color, 56)));
}

/// The pieces of one thing, inside one outline.
pub fn marked_pieces<'a>(
    canvas: &mut Canvas,
    pieces: impl Iterator<Item = (Sprite<'a>, Point)> + Clone,
    mark: Option<Mark>,
) {
    if let Some(mark) = mark {
        pieces.clone().for_each(|(piece, at)| canvas.halo(piece, at, false, mark.color));
    }
    pieces.for_each(|(piece, at)| canvas.blit(piece, at));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;

    #[test]
    fn no_two_clocks_of_a_built_in_level_have_the_same_symbols() {
        for level in level::built_in() {
            let world = World::new(level.clone(), 0);
            let symbols = |index| Mark::or_plain(&world, ClockId(index as u8)).symbols();
            let all: std::collections::BTreeSet<_> = (1..level.clocks.len()).map(symbols).collect();
            assert_eq!(all.len(), level.clocks.len() - 1, "{}", level.name);
        }
    }

    #[test]
    fn bolt_is_on_each_clock_that_is_not_under_the_tower() {
        let text = "[map]\nPE\n[clocks]\nA: parent=Pauseable\nB: parent=A\nC: parent=Slow";
        let world = World::new(level::parse(text).unwrap().into(), 0);
        let has_bolt = |id| Mark::or_plain(&world, ClockId(id)).symbols().contains(glyph::BOLT);
        assert_eq!([1, 2, 3, 6, 7, 8].map(has_bolt), [true, false, false, true, true, false]);
    }
}
