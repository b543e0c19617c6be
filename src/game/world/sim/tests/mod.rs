mod assists;
mod backward;
mod clocks;
mod decay;
mod feel;
mod properties;
mod rules;

use std::sync::Arc;

use super::*;

const RUN: Input = Input::RIGHT;
const LEAP: Input = Input(Input::RIGHT.0 | Input::JUMP.0);

/// This test fixture is a single-player game on a small level, with every event that has happened in it so far.
#[derive(Clone)]
struct Play {
    world: World,
    events: Vec<Event>,
}

impl Play {
    /// Starts a game on a level whose map is `rows`. `rest` is the level text that follows the `[objects]` heading.
    fn new(rows: &[&str], rest: &str) -> Self {
        Self::under(Rules::NEWEST, rows, rest)
    }

    fn under(rules: Rules, rows: &[&str], rest: &str) -> Self {
        let roof = format!("E{}\n{}", "#".repeat(rows[0].len() - 1), "#".repeat(rows[0].len()));
        let text = format!("version = {}\n[map]\n{roof}\n{}\n[objects]\n{rest}", rules.number(), rows.join("\n"));
        let level = crate::game::world::level::parse(&text).unwrap();
        let mut play = Self { world: World::new(Arc::new(level), 0), events: Vec::new() };
        play.hold(Input::NONE, 1);
        play
    }

    /// Starts a game in a hall 40 tiles wide, with a floor under eleven rows of air. The first of those rows begins
    /// with `top`, and the last with `bottom`.
    fn hall(top: &str, bottom: &str, rest: &str) -> Self {
        let pad = |row: &str| format!("{row:.<40}");
        let rows = [vec![pad(top)], vec![pad(""); 9], vec![pad(bottom), "#".repeat(40)]].concat();
        Self::new(&rows.iter().map(String::as_str).collect::<Vec<_>>(), rest)
    }

    fn hold(&mut self, input: Input, frames: usize) -> &mut Self {
        for _ in 0..frames {
            self.world.step(&input.alone(), &mut self.events);
        }
        self
    }

    /// Holds `input` until `done` returns true, and returns the number of steps that it took.
    fn hold_until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> usize {
        (1..2000).find(|_| done(self.hold(input, 1))).expect("the condition never came true")
    }

    fn player(&self) -> Player {
        self.world.players[0].unwrap()
    }

    fn saw(&self, kind: EventKind) -> bool {
        self.events.iter().any(|event| event.kind == kind)
    }

    /// Returns how high the player jumps, in pixels, with the jump key held for `frames`.
    fn jump_height(&mut self, frames: usize) -> f64 {
        let floor = self.player().pos.y;
        let top = (0..200).map(|frame| self.hold(Input::JUMP.when(frame < frames), 1).player().pos.y).min();
        f64::from(floor - top.unwrap()) / f64::from(PIXEL)
    }
}
