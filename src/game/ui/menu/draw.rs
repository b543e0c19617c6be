//! Drawing the top screen of the menus.

use std::time::Duration;

use super::context::MenuContext;
use super::layer::Layer;
use super::screens::Screen;
use super::stack::Menus;
use crate::game::modes::ModeInfo;
use crate::game::view::menu::{page, title};
use crate::game::view::{self, Canvas, Region, WIDTH, cursor_image};
use crate::game::world::party::Phase;
use crate::game::world::sim::{ClockId, World};

/// Menus are centred on this x coordinate over the title screen's picture of a tower, in the free space beside it.
const BESIDE_TOWER: i32 = 215;

impl Menus {
    /// Draws the topmost menu screen over the title screen's picture, for when no game is running. `seconds` is the
    /// time that drives their animation.
    pub fn draw_alone(&mut self, canvas: &mut Canvas, context: MenuContext, seconds: f64) {
        title::draw_tower(canvas, seconds, self.shows_ending());
        let layer = self.layer_to_draw(context.now);
        if matches!(layer.screen, Screen::Title) {
            title::draw_logo(canvas, seconds);
        }
        layer.draw(canvas, context, seconds, BESIDE_TOWER);
    }

    /// Moves an idle menu on from `last_seconds`, in the picture that it had then, and returns the regions that have
    /// changed. It returns `None` if the whole picture must be drawn again, as it is at least once a second, to show
    /// anything that has come from the disk.
    pub fn animate(&self, canvas: &mut Canvas, last_seconds: f64, seconds: f64) -> Option<Vec<Region>> {
        let opened_at = self.top().opened_at?;
        let has_cursor_moved = cursor_image(last_seconds - opened_at) != cursor_image(seconds - opened_at);
        match self.top().screen {
            Screen::Title if last_seconds.floor() != seconds.floor() => None,
            Screen::Title => {
                let mut changed = title::redraw_art(canvas, last_seconds, seconds);
                changed.extend(
                    has_cursor_moved.then(|| title::redraw_cursor(canvas, self.top().cursor, seconds - opened_at)),
                );
                Some(changed)
            }
            _ => (!has_cursor_moved).then(Vec::new),
        }
    }

    /// Draws the topmost menu screen over a running game. `world` supplies the time for its animation, which goes on
    /// even while the game is paused.
    pub fn draw_over_game(&mut self, canvas: &mut Canvas, context: MenuContext, world: &World) {
        let seconds = view::seconds(world.clocks.get(ClockId::DEFAULT).time);
        if context.game.and_then(ModeInfo::multiplayer).is_some_and(|info| info.party.phase == Phase::Ending) {
            title::draw_tower(canvas, seconds, true);
            self.top_mut().draw(canvas, context, seconds, BESIDE_TOWER);
        } else {
            page::dim(canvas);
            self.layer_to_draw(context.now).draw(canvas, context, seconds, WIDTH / 2);
        }
    }

    fn layer_to_draw(&mut self, now: Duration) -> &mut Layer {
        let index = self.stack.len() - 1 - usize::from(self.has_just_begun_opening(now));
        &mut self.stack[index]
    }
}
