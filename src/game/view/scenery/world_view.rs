//! The picture of a world: one pane that fills the screen, or on a couch a pane for each player.

use super::options::Look;
use super::pane::Pane;
use super::roster::Cast;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, Sprite, WIDTH};
use crate::game::view::paint::palette;
use crate::game::world::sim::{Event, Vec2, World};
use crate::timing::TimeFactor;

/// A pane's top left corner, and its size.
type Place = (Point, Point);

#[derive(Default)]
pub struct Stage {
    places: Vec<Place>,
    panes: Vec<Pane>,
    /// Where each pane of a split screen is drawn, before it is copied to its place.
    scratch: Option<Canvas>,
}

impl Stage {
    /// Call once a frame, drawn or not, with what happened in it.
    pub fn update(&mut self, world: &World, cast: &Cast, events: &[Event]) {
        let places = split(cast.players_here, world.level().size());
        if places != self.places {
            self.panes = places.iter().map(|&(_, size)| Pane::new(size)).collect();
            self.places = places;
        }
        for (pane, local) in self.panes.iter_mut().zip(cast.slots_here()) {
            pane.update(world, &Cast { local, ..*cast }, events);
        }
    }

    /// In pixels, from the nearest pane; 0 for a place on screen.
    pub fn distance_off_screen(&self, pos: Vec2) -> i32 {
        self.panes.iter().map(|pane| pane.distance_off_screen(pos)).min().unwrap_or(0)
    }

    /// Draws the world `blend` of the way from the last frame to this one.
    pub fn draw(&mut self, canvas: &mut Canvas, world: &World, cast: &Cast, blend: f64, time: &TimeFactor, look: Look) {
        if let [pane] = &mut self.panes[..] {
            return pane.draw(canvas, world, cast, blend, time, look);
        }
        let scratch = self.scratch.get_or_insert_with(Canvas::new);
        for (nth, (pane, &(at, size))) in self.panes.iter_mut().zip(&self.places).enumerate() {
            let cast = Cast { local: cast.local + nth, ..*cast };
            pane.draw(scratch, world, &cast, blend, time, Look { key_names: &look.key_names[nth..], ..look });
            canvas.copy(Sprite { pixels: scratch.pixels(), stride: WIDTH as usize, size }, at);
            canvas.frame(at, size, palette::INK);
            canvas.frame((at.0 + 1, at.1 + 1), (size.0 - 2, size.1 - 2), palette::PLAYERS[cast.local]);
        }
    }
}

/// Two players' panes have the level's shape: side by side in a tall level, and one above the other in a wide one.
fn split(players: usize, level: Vec2) -> Vec<Place> {
    const HALF: Point = (WIDTH / 2, HEIGHT / 2);
    let is_tall = i64::from(level.y) * i64::from(WIDTH) > i64::from(level.x) * i64::from(HEIGHT);
    let lower_half = ((0, HALF.1), (WIDTH, HALF.1));
    match players {
        1 => vec![((0, 0), (WIDTH, HEIGHT))],
        2 if is_tall => vec![((0, 0), (HALF.0, HEIGHT)), ((HALF.0, 0), (HALF.0, HEIGHT))],
        2 => vec![((0, 0), (WIDTH, HALF.1)), lower_half],
        3 => vec![((0, 0), HALF), ((HALF.0, 0), HALF), lower_half],
        _ => [(0, 0), (HALF.0, 0), (0, HALF.1), HALF].map(|at| (at, HALF)).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::world::level;
    use crate::game::world::replay::{Replay, Timeline};
    use crate::game::world::sim::{Input, Life};

    #[test]
    fn each_player_stays_in_their_pane_while_one_climbs_the_whole_level_and_the_others_stand() {
        for index in 0..level::built_in_stems().len() {
            for players_here in 2..=4 {
                let mut run = Timeline::new(&Replay::built_in(index).unwrap()).unwrap();
                let (mut world, mut stage) = (World::new(run.world().level().clone(), 0), Stage::default());
                while run.position() < run.length() {
                    run.seek(run.position() + 1, &mut Vec::new());
                    let mut inputs = run.inputs().to_owned();
                    inputs[1..players_here].fill(Input::PRESENT);
                    world.step(&inputs, &mut Vec::new());
                    stage.update(&world, &Cast { players_here, ..Cast::SOLO }, &[]);
                    for (pane, player) in stage.panes.iter().zip(world.players.iter().flatten()) {
                        assert!(
                            player.life != Life::Alive || pane.distance_off_screen(player.middle()) == 0,
                            "{index}"
                        );
                    }
                }
                assert!(world.closing_in.is_some() && stage.panes.len() == players_here);
            }
        }
    }
}
