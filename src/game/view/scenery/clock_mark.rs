//! The marks that show which game clock an object runs on: a colour, and a symbol for players who cannot rely on
//! colour.

use super::time_look::Pace;
use crate::game::view::paint::canvas::{Canvas, Point};
use crate::game::view::paint::font::{glyph, pen};
use crate::game::view::paint::palette::{BLUE, CYAN, Color, GOLD, GREEN, INK, MIST, PAPER, PINK, VIOLET};
use crate::game::view::paint::widgets::scale_label;
use crate::game::world::sim::{ClockDef, ClockId, FRAME, Span, World};

/// A `ClockMark` is the colour and symbols drawn on an object or a lever to show which time source it follows or
/// controls. A time source, or "clock", sets how fast time passes for a group of a level's objects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClockMark {
    pub color: Color,
    shape: Option<char>,
    ignores_bullet_time: bool,
    /// This is the scale that the level gives the clock, before any lever is pulled.
    usual_scale: Span,
    /// This is the clock's present speed, with its parents' but without pauses and bullet time.
    pub speed: Span,
}

impl ClockMark {
    /// Returns the mark of `clock`, or `None` for the two standard clocks, whose objects are drawn plain.
    pub fn of(world: &World, clock: ClockId) -> Option<Self> {
        let color = Self::color_of(clock)?;
        let shape = match clock.index() {
            slow @ 3..=5 => Some(glyph::BARS[slow - 3]),
            own @ 6.. => Some(glyph::SHAPES[(own - 6) % glyph::SHAPES.len()]),
            _ => None,
        };
        let defs = &world.level().clocks;
        let ignores_bullet_time = ClockDef::ignores_bullet_time(defs, clock);
        let speed = world.own_scale(clock);
        Some(Self { color, shape, ignores_bullet_time, usual_scale: defs[clock.index()].scale, speed })
    }

    pub fn color_of(clock: ClockId) -> Option<Color> {
        match clock {
            ClockId::DEFAULT | ClockId::TOWER => None,
            ClockId::PAUSEABLE => Some(PAPER),
            ClockId(slow @ 3..=5) => Some([CYAN, BLUE, VIOLET][usize::from(slow - 3)]),
            ClockId(own) => Some([GREEN, PINK, GOLD, PAPER][usize::from(own - 6) % 4]),
        }
    }

    /// Returns the mark of `clock`, or plain grey if it has none. Use it for what must always have one, such as a lever.
    pub fn of_or_grey(world: &World, clock: ClockId) -> Self {
        let grey = Self { color: MIST, shape: None, ignores_bullet_time: false, usual_scale: FRAME, speed: FRAME };
        Self::of(world, clock).unwrap_or(grey)
    }

    /// Draws the mark, centred on (x, y). It has a small bolt pinned to it if its clock ignores bullet time.
    pub fn draw(self, canvas: &mut Canvas, (x, y): Point) {
        const BOLT: [Point; 8] = [(2, 0), (1, 1), (0, 2), (1, 2), (2, 2), (2, 3), (1, 4), (0, 5)];
        let end = canvas.text((x, y - 5), pen(self.color).centred().outlined(), &String::from_iter(self.shape));
        if self.ignores_bullet_time {
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                canvas.dots((end - 2 + dx, y - 6 + dy), &BOLT, INK);
            }
            canvas.dots((end - 2, y - 6), &BOLT, GOLD);
        }
    }

    pub fn symbols(self) -> String {
        let mut symbols = self.shape.map(String::from).unwrap_or_default();
        if self.ignores_bullet_time {
            symbols.push(glyph::BOLT);
        }
        symbols
    }

    /// Returns the symbols, followed by those of a clock that is running backward, stopped or fast.
    pub fn symbols_with_pace(self) -> String {
        let pace: &[char] = match Pace::at(self.speed) {
            Pace::Backward => &[glyph::REWIND],
            Pace::Stopped => &[glyph::PAUSE],
            Pace::Slow | Pace::Normal => &[],
            Pace::Fast => &[glyph::PLAY; 2],
        };
        self.symbols() + &String::from_iter(pace)
    }

    /// Returns what a lever that sets this clock to `scale` does: the pace to picture it by, and a player's words.
    pub fn change_to(self, scale: Span) -> (Pace, &'static str) {
        match scale {
            ..0 => (Pace::Backward, "rewind"),
            0 => (Pace::Stopped, "stop"),
            _ if self.usual_scale == 0 => (Pace::Normal, "start"),
            _ if self.usual_scale < 0 => (Pace::Normal, "forward"),
            _ if scale > self.usual_scale => (Pace::Fast, "speed up"),
            _ if scale < self.usual_scale => (Pace::Slow, "slow down"),
            _ => (Pace::Normal, "reset"),
        }
    }

    /// Returns the label of a lever that sets this clock to `scale`: the clock's symbols, and what the lever does.
    pub fn label(self, scale: Span) -> String {
        format!("{} {}", self.symbols(), self.change_to(scale).1)
    }

    /// Returns the editor's label for a lever: the clock's symbols, and then `scale`, such as `×0.25`.
    pub fn number_label(self, scale: Span) -> String {
        format!("{} {}", self.symbols(), scale_label(scale))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;

    #[test]
    fn no_two_clocks_of_a_built_in_level_have_the_same_symbols() {
        for level in level::built_in() {
            let world = World::new(level.clone(), 0);
            let symbols = |index| ClockMark::of_or_grey(&world, ClockId(index as u8)).symbols();
            let all: std::collections::BTreeSet<_> = (1..level.clocks.len()).map(symbols).collect();
            assert_eq!(all.len(), level.clocks.len() - 1, "{}", level.name);
        }
    }

    #[test]
    fn labels_say_in_words_what_a_lever_does_to_its_clock() {
        let text = "[map]\nPE\n[clocks]\nIdle: scale=0\nBrisk: scale=2";
        let world = World::new(level::parse(text).unwrap().into(), 0);
        let [idle, brisk] = [6, 7].map(|id| ClockMark::of_or_grey(&world, ClockId(id)));
        let words = |label: String| label.split_once(' ').unwrap().1.to_owned();
        assert_eq!(words(idle.label(FRAME)), "start");
        let levers = [-8, 0, 1, 2, 4].map(|times| words(brisk.label(times * FRAME)));
        assert_eq!(levers, ["rewind", "stop", "slow down", "reset", "speed up"]);
        assert_eq!(words(brisk.number_label(-8 * FRAME)), "×-8");
    }

    #[test]
    fn bolt_is_on_each_clock_that_is_not_under_the_tower() {
        let text = "[map]\nPE\n[clocks]\nA: parent=Pauseable\nB: parent=A\nC: parent=Slow";
        let world = World::new(level::parse(text).unwrap().into(), 0);
        let has_bolt = |id| ClockMark::of_or_grey(&world, ClockId(id)).symbols().contains(glyph::BOLT);
        assert_eq!([1, 2, 3, 6, 7, 8].map(has_bolt), [true, false, false, true, true, false]);
    }
}
