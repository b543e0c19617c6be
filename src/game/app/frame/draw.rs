//! Drawing a frame's picture, layer by layer.

use super::smooth::Picture;
use super::{Game, trouble};
use crate::game::app::App;
use crate::game::app::display::Display;
use crate::game::ui::menu::MenuContext;
use crate::game::view::DrawOptions;
use crate::game::view::overlays::hud::{self, MessageSpot};

impl Game {
    /// Draws one picture of the game, and shows it in the window. With no visible window it draws nothing, but still
    /// waits out any artificial drawing delay that the setting `load_draw_ms` asks for.
    pub fn draw(&mut self, app: &mut App) {
        let began = app.now();
        if app.can_draw() {
            let blend = match self.smoother {
                Some(smoother) => app.pacer.timing.blend(smoother.shown_at(began, self.last_picture)),
                None => 1.0,
            };
            self.paint(app, blend);
            let is_replay = self.mode.info().is_replay();
            app.present(if is_replay { MessageSpot::ABOVE_REPLAY_BAR } else { MessageSpot::UNDER_GAME });
        }
        app.simulate_load(began, app.settings().load_draw_ms);
        self.last_picture = Picture { began, ended: app.now() };
    }

    /// Draws the extra pictures that the setting `smooth` asks for, between the last frame and the next. They use only
    /// time in which the loop would otherwise sleep, so they are the first thing to go when the machine is slow.
    pub fn draw_between_frames(&mut self, app: &mut App) {
        let Some(smoother) = self.smoother else { return };
        let now = app.now();
        let deadline = now + app.pacer.timing.time_to_next_frame(now);
        while app.can_draw()
            && let Some(begin) = smoother.next_picture(app.now(), deadline, self.last_picture)
            // Asking this also keeps the next frame's draw from being skipped, should this picture end a little late.
            && !app.pacer.is_frame_due()
        {
            app.pacer.clock.wait_until(begin, app.pacer.wait);
            self.draw(app);
        }
    }

    /// Draws the world and all that lies over it into the canvas. `blend` says how far to show each moving thing from
    /// its previous position (0) to its present one (1).
    fn paint(&mut self, app: &mut App, blend: f64) {
        let (world, roster, settings) = (self.mode.world(), self.mode.roster(), app.config.settings());
        let (info, timer) = (self.mode.info(), self.run_timer(app));
        let Display { canvas, time_factor, .. } = &mut app.display;
        let key_names = match &self.seats {
            Some(seats) => seats.key_names(&app.controls, settings),
            None => vec![app.controls.solo_key_names(settings)],
        };
        let look = DrawOptions { screen_shake: settings.screen_shake, key_names: &key_names };
        self.world_view.draw(canvas, world, &roster, blend, time_factor, look);
        hud::draw(canvas, world, &roster, timer);
        if let Some(multiplayer) = info.multiplayer() {
            hud::draw_party(canvas, multiplayer.party, world, info.frame_speed(settings));
        }
        self.mode.draw(canvas, &app.controls.labels);
        if settings.show_inputs {
            hud::inputs(canvas, self.shown_input);
        }
        if self.wants_speed_test {
            hud::speed_test(canvas, app.pacer.timing.stats().actual_fps);
        }
        self.instruments.draw(app, &*self.mode, timer);
        if let Some(menus) = &mut self.menus {
            let (now, settings, labels) = (app.now(), app.config.settings(), &app.controls.labels);
            let (store, game) = (&app.store, Some(info));
            let context = MenuContext { now, settings, labels, store, suspended_level: None, game };
            menus.draw_over_game(&mut app.display.canvas, context, world);
        }
        trouble::draw(&mut app.display.canvas, info.trouble());
    }
}
