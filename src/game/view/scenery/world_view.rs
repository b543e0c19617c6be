//! The picture of the world: one pane that fills the screen, or in split screen a pane for each player.

use super::forecast::Forecast;
use super::options::DrawOptions;
use super::pane::Pane;
use super::roster::Roster;
use crate::game::view::paint::canvas::{Canvas, HEIGHT, Point, Region, Sprite, WIDTH};
use crate::game::view::paint::palette;
use crate::game::world::sim::{Event, Vec2, World};
use crate::timing::TimeFactor;

/// A `WorldView` draws the world for the players on this machine, splitting the screen if there are several.
#[derive(Default)]
pub struct WorldView {
    regions: Vec<Region>,
    panes: Vec<Pane>,
    /// In split screen, each player's view is drawn on this spare canvas and then copied to its part of the screen.
    scratch: Option<Canvas>,
}

impl WorldView {
    /// Moves the cameras and starts the visual effects for this frame's `events`. Call it once a frame, whether or not
    /// the frame is drawn.
    pub fn update(&mut self, world: &World, roster: &Roster, events: &[Event]) {
        let regions = split(roster.local_players, world.level().size());
        if regions != self.regions {
            self.panes = regions.iter().map(|&(_, size)| Pane::new(size)).collect();
            self.regions = regions;
        }
        for (pane, local) in self.panes.iter_mut().zip(roster.local_slots()) {
            pane.update(world, &Roster { local, ..*roster }, events);
        }
    }

    /// Returns how many pixels a position in the world lies outside the nearest player's view, or 0 if it is on screen.
    pub fn distance_off_screen(&self, pos: Vec2) -> i32 {
        self.panes.iter().map(|pane| pane.distance_off_screen(pos)).min().unwrap_or(0)
    }

    /// Returns the x on screen of a position in the world, as the pane with the index `pane` shows it, or with `None`
    /// as the nearest pane does. It is off the screen if the position is.
    pub fn screen_x(&self, pos: Vec2, pane: Option<usize>) -> i32 {
        let nearest = || (0..self.panes.len()).min_by_key(|&nth| self.panes[nth].distance_off_screen(pos));
        pane.or_else(nearest).map_or(WIDTH / 2, |nth| self.regions[nth].0.0 + self.panes[nth].x_in_view(pos))
    }

    /// Draws the world for every player on this machine. Moving things are drawn where `forecast` puts them.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        world: &World,
        roster: &Roster,
        forecast: &Forecast,
        time: &TimeFactor,
        options: DrawOptions,
    ) {
        if let [pane] = &mut self.panes[..] {
            pane.animate(world, time);
            return pane.draw(canvas, world, roster, forecast, options);
        }
        let scratch = self.scratch.get_or_insert_with(Canvas::new);
        for (nth, (pane, &(at, size))) in self.panes.iter_mut().zip(&self.regions).enumerate() {
            let roster = Roster { local: roster.local + nth, ..*roster };
            pane.animate(world, time);
            pane.draw(
                scratch,
                world,
                &roster,
                forecast,
                DrawOptions { key_names: &options.key_names[nth..], ..options },
            );
            canvas.copy(Sprite { pixels: scratch.pixels(), stride: WIDTH as usize, size }, at);
            canvas.frame(at, size, palette::INK);
            canvas.frame((at.0 + 1, at.1 + 1), (size.0 - 2, size.1 - 2), palette::PLAYERS[roster.local]);
        }
    }
}

/// Divides the screen among `players` players in a level of the size `level`. Two players are side by side in a tall
/// level, and one above the other in a wide level.
fn split(players: usize, level: Vec2) -> Vec<Region> {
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
            for local_players in 2..=4 {
                let mut run = Timeline::new(&Replay::built_in(index).unwrap()).unwrap();
                let (mut world, mut view) = (World::new(run.world().level().clone(), 0), WorldView::default());
                while run.position() < run.length() {
                    run.seek(run.position() + 1, &mut Vec::new());
                    let mut inputs = run.inputs().to_owned();
                    inputs[1..local_players].fill(Input::PRESENT);
                    world.step(&inputs, &mut Vec::new());
                    view.update(&world, &Roster { local_players, ..Roster::SOLO }, &[]);
                    for (pane, player) in view.panes.iter().zip(world.players.iter().flatten()) {
                        let is_in_pane = pane.distance_off_screen(player.middle()) == 0;
                        assert!(player.life != Life::Alive || is_in_pane, "{index}");
                    }
                }
                assert!(world.closing_in.is_some() && view.panes.len() == local_players);
            }
        }
    }
}
